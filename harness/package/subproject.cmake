# mpirepro inside another project, as through FetchContent. It gets a build of its own and shows only
# imported targets. So the parent keeps its settings, target names and versions of our dependencies,
# and its sanitizers or coverage cannot get into the agent, which would not work with them.
include(ExternalProject)
include("${CMAKE_CURRENT_LIST_DIR}/targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/testing.cmake")

set(MPIREPRO_CMAKE_ARGS "" CACHE STRING "Further arguments for configuring mpirepro's own build")
set(root "${PROJECT_BINARY_DIR}/build")

# What says which compiler and which libraries to use is passed on.
set(inherited "")
foreach(variable CMAKE_C_COMPILER CMAKE_CXX_COMPILER CMAKE_C_COMPILER_LAUNCHER
                 CMAKE_CXX_COMPILER_LAUNCHER CMAKE_TOOLCHAIN_FILE CMAKE_PREFIX_PATH Boost_ROOT)
  if(${variable})
    list(APPEND inherited "-D${variable}:STRING=${${variable}}")
  endif()
endforeach()
foreach(flags C_FLAGS CXX_FLAGS EXE_LINKER_FLAGS SHARED_LINKER_FLAGS MODULE_LINKER_FLAGS)
  list(APPEND inherited "-DCMAKE_${flags}:STRING=") # or they would come from the environment
endforeach()
string(REPLACE " Multi-Config" "" generator "${CMAKE_GENERATOR}")
set(build "${CMAKE_COMMAND}" --build "${root}" --target)
if(generator MATCHES Makefiles)
  set(build "$(MAKE)" -C "${root}") # which shares the parent's -j
endif()

ExternalProject_Add(mpirepro_build
  SOURCE_DIR "${PROJECT_SOURCE_DIR}" BINARY_DIR "${root}"
  CMAKE_GENERATOR "${generator}"
  CMAKE_CACHE_ARGS ${inherited}
  CMAKE_ARGS -DCMAKE_BUILD_TYPE=Release -DMPIREPRO_CASES=OFF ${MPIREPRO_CMAKE_ARGS}
  BUILD_COMMAND ${build} mpirepro_tools
  BUILD_ALWAYS ON
  BUILD_BYPRODUCTS "${root}/lib/libmpi_abi.so.1" "${root}/lib/libminimpi_passthrough.so"
  INSTALL_COMMAND "")

# Built only for a project that links it.
add_custom_target(mpirepro_build_api COMMAND ${build} mpirepro_api
  BYPRODUCTS "${root}/lib/libmpirepro_api.so" VERBATIM)
add_dependencies(mpirepro_build_api mpirepro_build)

# The include folder of an imported target has to exist before the build.
file(MAKE_DIRECTORY "${root}/include" "${root}/api/include")
_mpirepro_import_targets("${root}")
foreach(target mpirepro mpiexec minimpi instrument)
  add_dependencies(mpirepro::${target} mpirepro_build)
endforeach()
add_dependencies(mpirepro::api mpirepro_build_api)
