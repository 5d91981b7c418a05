# The mpirepro command, its library, the agent that it loads into ranks, and their tests.
find_package(Boost 1.81 REQUIRED CONFIG)
if(Boost_VERSION VERSION_GREATER_EQUAL 1.86)
  find_package(Boost REQUIRED CONFIG COMPONENTS process)
endif()
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(harness_libraries REQUIRED IMPORTED_TARGET re2 gumbo libdw libelf)

add_subdirectory(agent)

# clang 19 blames us for a deprecated call inside libstdc++ 12's stable_sort. g++ keeps the warning.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)

# The API starts processes too, and Boost.Process takes long to compile.
add_library(mpirepro_child OBJECT process/child.cpp)
target_include_directories(mpirepro_child PUBLIC . "${PROJECT_SOURCE_DIR}/minimpi")
target_link_libraries(mpirepro_child PUBLIC fmt::fmt Threads::Threads PRIVATE Boost::headers)
if(TARGET Boost::process)
  target_link_libraries(mpirepro_child PRIVATE Boost::process)
else()
  target_compile_definitions(mpirepro_child PRIVATE BOOST_PROCESS_USE_STD_FS)
endif()

# Each part is one translation unit, so that the standard headers are compiled once for it.
add_library(mpirepro_core STATIC)
foreach(part base bisect case cli explore files output page process report result schedule watch)
  file(GLOB part_sources CONFIGURE_DEPENDS ${part}/*.cpp)
  list(FILTER part_sources EXCLUDE REGEX "/(main|child)\\.cpp$")
  target_sources(mpirepro_core PRIVATE ${part_sources})
  set_source_files_properties(${part_sources} PROPERTIES UNITY_GROUP ${part})
endforeach()
set_source_files_properties(process/stack_reader.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(result/fingerprints.cpp
  PROPERTIES COMPILE_DEFINITIONS MPIREPRO_VERSION="${PROJECT_VERSION}")
set_target_properties(mpirepro_core PROPERTIES UNITY_BUILD ${MPIREPRO_UNITY} UNITY_BUILD_MODE GROUP)
target_include_directories(mpirepro_core PUBLIC . "${PROJECT_SOURCE_DIR}/minimpi")
target_link_libraries(mpirepro_core
  PUBLIC fmt::fmt Threads::Threads
  PRIVATE mpirepro_child Boost::headers nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus
          PkgConfig::harness_libraries)

# The page's style sheet goes into the program.
file(READ page/page.css style_sheet)
configure_file(page/style_sheet.hpp.in generated/page/style_sheet.hpp @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/page.css)
target_include_directories(mpirepro_core PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")

add_executable(mpirepro cli/main.cpp)
target_link_libraries(mpirepro PRIVATE mpirepro_core CLI11::CLI11)
target_compile_definitions(mpirepro PRIVATE MPIREPRO_VERSION="${PROJECT_VERSION}")
# Parsing a command line takes no time worth optimising for, but compiling CLI11 does.
target_compile_options(mpirepro PRIVATE -O0)
add_dependencies(mpirepro mpirepro_agent minimpi_rpath_filter)

add_subdirectory(api)
add_subdirectory(launcher)

if(MPIREPRO_TESTS)
  add_subdirectory(tests)
endif()
