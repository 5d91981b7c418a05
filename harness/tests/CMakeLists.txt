# The harness's tests, in one Catch2 binary beside mpirepro, so that it finds the agent as that does.
file(GLOB test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(harness_tests ${test_sources})
target_link_libraries(harness_tests PRIVATE mpirepro_core test_support nlohmann_json::nlohmann_json)
target_compile_definitions(harness_tests PRIVATE MPIREPRO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(harness_tests PRIVATE -O0)
set_source_files_properties(stack_reader_test.cpp PROPERTIES COMPILE_OPTIONS "-g;-O2")
add_dependencies(harness_tests reproduce samples)
catch_discover_tests(harness_tests TEST_PREFIX harness/ PROPERTIES TIMEOUT 300)

include(samples.cmake)
