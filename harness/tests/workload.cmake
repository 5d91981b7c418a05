# The generator of correct programs as tests/workload, a short search of them, and the mutants.
find_package(Threads REQUIRED)
file(GLOB workload_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/fixtures/workload/*.c")
add_executable(workload ${workload_sources})
target_compile_options(workload PRIVATE -g)
target_link_libraries(workload PRIVATE minimpi Threads::Threads)
set_target_properties(workload PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")

add_test(NAME workload/soak
  COMMAND "${PROJECT_SOURCE_DIR}/scripts/soak" --build "${PROJECT_BINARY_DIR}" --depth 1 --time 60 --schedules 8000)
add_test(NAME workload/mutants-apply COMMAND "${PROJECT_SOURCE_DIR}/scripts/measure-mutants" --check)
set_tests_properties(workload/soak workload/mutants-apply PROPERTIES TIMEOUT 300)
