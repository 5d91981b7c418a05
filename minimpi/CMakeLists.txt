# The MPI runtime: libmpi_abi, its tools and its tests.
set(minimpi_patterns api core transport p2p coll rma datatype comm attribute info error topology
  check control)
list(TRANSFORM minimpi_patterns APPEND "/*.cpp")
file(GLOB MINIMPI_SOURCES CONFIGURE_DEPENDS ${minimpi_patterns})

# What every build of these sources shares. A search forks ranks thousands of times a second, and
# each shared library makes a fork dearer: so the C++ runtime is linked in, and hidden.
add_library(minimpi_settings INTERFACE)
set_target_properties(minimpi_settings PROPERTIES MINIMPI_SOURCES "${MINIMPI_SOURCES}")
target_include_directories(minimpi_settings INTERFACE . include)
target_compile_definitions(minimpi_settings INTERFACE MINIMPI_VERSION="${PROJECT_VERSION}")
target_compile_options(minimpi_settings INTERFACE
  -g -fvisibility=hidden -fvisibility-inlines-hidden -fno-semantic-interposition -fno-plt)
target_link_options(minimpi_settings INTERFACE
  -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL LINKER:--gc-sections
  LINKER:--as-needed LINKER:-z,now LINKER:-Bsymbolic-functions)
target_link_libraries(minimpi_settings INTERFACE -l:libatomic.a)

# Compiled once, and linked into every copy of the library.
add_library(minimpi_stand_ins OBJECT unsupported/stand_ins.cpp)
target_include_directories(minimpi_stand_ins PRIVATE . include)
target_compile_options(minimpi_stand_ins PRIVATE
  -O1 -fno-lto -fvisibility=hidden -ffunction-sections -Wno-unused-parameter -Wno-shadow)
target_link_libraries(minimpi_settings INTERFACE minimpi_stand_ins $<TARGET_OBJECTS:minimpi_stand_ins>)

add_library(minimpi SHARED ${MINIMPI_SOURCES})
target_link_libraries(minimpi PRIVATE minimpi_settings)
target_include_directories(minimpi PUBLIC include)
set_target_properties(minimpi PROPERTIES OUTPUT_NAME mpi_abi SOVERSION 1
  UNITY_BUILD ${MPIREPRO_UNITY} UNITY_BUILD_BATCH_SIZE 24)

if(MPIREPRO_SANITIZE)
  # Public, because ASan's runtime must be the first library of every program that loads this one.
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(minimpi PUBLIC ${sanitizers} PRIVATE -O1)
  target_link_options(minimpi PUBLIC ${sanitizers})
  set(minimpi_has_lto OFF)
else()
  include(CheckIPOSupported)
  check_ipo_supported(RESULT minimpi_has_lto LANGUAGES CXX)
endif()
set_target_properties(minimpi PROPERTIES INTERPROCEDURAL_OPTIMIZATION_RELEASE ${minimpi_has_lto})

if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/tools/CMakeLists.txt")
  add_subdirectory(tools)
endif()
if(MPIREPRO_TESTS AND EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/tests/CMakeLists.txt")
  add_subdirectory(tests)
endif()
