# The harness's tests, in one Catch2 binary beside mpirepro, so that it finds the agent as that does.
file(GLOB test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(harness_tests ${test_sources})
target_link_libraries(harness_tests PRIVATE mpirepro_core test_support nlohmann_json::nlohmann_json
  PkgConfig::harness_libraries mpirepro::api)
target_compile_definitions(harness_tests PRIVATE MPIREPRO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(harness_tests PRIVATE -O0)
set_source_files_properties(stack_reader_test.cpp PROPERTIES COMPILE_OPTIONS "-g;-O2")
add_dependencies(harness_tests reproduce samples manual)

# Catch2 and JSON take longer to compile than most test files do.
set_target_properties(harness_tests PROPERTIES UNITY_BUILD ${MPIREPRO_UNITY} UNITY_BUILD_MODE GROUP)
set_source_files_properties(exhaustive_test.cpp reset_test.cpp PROPERTIES UNITY_GROUP runners)
set_source_files_properties(api_test.cpp bad_input_test.cpp cases_test.cpp containment_test.cpp
  crash_capture_test.cpp faults_test.cpp other_libraries_test.cpp portability_test.cpp
  scripts_test.cpp strategies_test.cpp watch_test.cpp watch_jobs_test.cpp PROPERTIES UNITY_GROUP commands)
set_source_files_properties(results_test.cpp shards_test.cpp text_stays_text_test.cpp
  PROPERTIES UNITY_GROUP results)
set_source_files_properties(page_test.cpp timeline_test.cpp PROPERTIES UNITY_GROUP page)

# The tests are listed after each link, so a new case has to cause one.
file(GLOB case_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/repro/*/case.toml")
set_target_properties(harness_tests PROPERTIES LINK_DEPENDS "${case_files}")
catch_discover_tests(harness_tests TEST_SPEC "~[case]~[.]" TEST_PREFIX harness/
  PROPERTIES TIMEOUT 300 SKIP_REGULAR_EXPRESSION "Skipped:")
catch_discover_tests(harness_tests TEST_SPEC "[case]"
  PROPERTIES TIMEOUT 300 SKIP_REGULAR_EXPRESSION "Skipped:")

include(samples.cmake)
include(workload.cmake)
