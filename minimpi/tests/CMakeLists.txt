# Unit tests in one Catch2 binary, and MPI programs that each run at several rank counts.

add_library(test_support INTERFACE)
target_include_directories(test_support INTERFACE .)
target_link_libraries(test_support INTERFACE Catch2::Catch2WithMain)
target_compile_definitions(test_support INTERFACE
  MINIMPI_BUILD_DIR="${PROJECT_BINARY_DIR}" MINIMPI_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}"
  MINIMPI_CMAKE="${CMAKE_COMMAND}")

# The library hides its internals, so the unit tests link its objects.
file(GLOB unit_sources CONFIGURE_DEPENDS *.cpp)
add_executable(minimpi_tests ${unit_sources} $<TARGET_OBJECTS:minimpi>)
target_include_directories(minimpi_tests PRIVATE .. ../include)
target_compile_options(minimpi_tests PRIVATE -O0 -fno-lto)
target_link_libraries(minimpi_tests PRIVATE test_support atomic)
set_target_properties(minimpi_tests PROPERTIES
  INTERPROCEDURAL_OPTIMIZATION_RELEASE ${minimpi_has_lto}
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
add_dependencies(minimpi_tests minimpi minimpi_passthrough mpiexec.minimpi minimpi-info)
# One test, because listing the cases at build time would run minimpi's static initialisers.
add_test(NAME minimpi/unit COMMAND minimpi_tests)
set_tests_properties(minimpi/unit PROPERTIES TIMEOUT 300)

find_package(Threads REQUIRED)
file(GLOB programs CONFIGURE_DEPENDS programs/*.c)
foreach(source IN LISTS programs)
  cmake_path(GET source STEM name)
  file(STRINGS "${source}" first_line LIMIT_COUNT 1)
  if(NOT first_line MATCHES "^// ranks:(( [0-9]+)+)")
    message(FATAL_ERROR "${source} must begin with its rank counts, as in `// ranks: 1 2 5`")
  endif()
  string(REGEX MATCHALL "[0-9]+" rank_counts "${CMAKE_MATCH_1}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")

  add_executable(program_${name} "${source}")
  target_compile_options(program_${name} PRIVATE -g -O1)
  target_link_libraries(program_${name} PRIVATE minimpi Threads::Threads m)
  set_target_properties(program_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/programs")
  add_dependencies(program_${name} mpiexec.minimpi)
  foreach(ranks IN LISTS rank_counts)
    add_test(NAME minimpi/${name}/${ranks}
      COMMAND mpiexec.minimpi -n ${ranks} $<TARGET_FILE:program_${name}>)
    set_tests_properties(minimpi/${name}/${ranks} PROPERTIES TIMEOUT 120)
  endforeach()
endforeach()

# Every row of the benchmark checks its results, so the shortest run of them is a test.
file(GLOB bench_sources CONFIGURE_DEPENDS ../bench/*.c)
add_executable(minimpi_bench ${bench_sources})
target_compile_options(minimpi_bench PRIVATE -g -O1)
target_link_libraries(minimpi_bench PRIVATE minimpi Threads::Threads)
set_target_properties(minimpi_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
add_dependencies(minimpi_bench mpiexec.minimpi)
add_test(NAME minimpi/bench COMMAND sh -c [["$0" -n 2 "$1" multiple 0.1 $("$1" list | cut -f3)]]
  $<TARGET_FILE:mpiexec.minimpi> $<TARGET_FILE:minimpi_bench>)
set_tests_properties(minimpi/bench PROPERTIES TIMEOUT 120)
