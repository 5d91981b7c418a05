# The public C++ API. It is a shared library, so that it finds bin/mpirepro from its own place in
# lib/, and so that its callers need none of the harness's dependencies.
add_library(mpirepro_api SHARED invocation.cpp signature.cpp verbs.cpp
  ../base/draft.cpp ../base/files.cpp ../base/streams.cpp ../process/signal_names.cpp
  ../report/quoting.cpp)
add_library(mpirepro::api ALIAS mpirepro_api)
target_include_directories(mpirepro_api PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_compile_features(mpirepro_api PUBLIC cxx_std_17)
target_link_libraries(mpirepro_api PRIVATE mpirepro_child Boost::headers nlohmann_json::nlohmann_json)
# It only waits for another process.
target_compile_options(mpirepro_api PRIVATE -O0)
target_link_options(mpirepro_api PRIVATE LINKER:-z,defs
  "LINKER:SHELL:--version-script \"${CMAKE_CURRENT_SOURCE_DIR}/exports.map\"")
set_target_properties(mpirepro_api PROPERTIES EXPORT_NAME api UNITY_BUILD ${MPIREPRO_UNITY}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
add_dependencies(mpirepro_api mpirepro)
