# mpiexec.mpirepro. It reads its command line with minimpi's launcher's own parser.
add_executable(mpiexec.mpirepro main.cpp input_replay.cpp search.cpp
  "${PROJECT_SOURCE_DIR}/minimpi/tools/mpiexec/command_line.cpp")
target_link_libraries(mpiexec.mpirepro PRIVATE mpirepro_core nlohmann_json::nlohmann_json)
target_compile_definitions(mpiexec.mpirepro PRIVATE MPIREPRO_VERSION="${PROJECT_VERSION}")
# It only waits for other processes.
target_compile_options(mpiexec.mpirepro PRIVATE -O0)
set_target_properties(mpiexec.mpirepro PROPERTIES UNITY_BUILD ${MPIREPRO_UNITY})
add_dependencies(mpiexec.mpirepro mpirepro mpiexec.minimpi)
