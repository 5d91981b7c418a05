# What other projects use: the CMake package, the manual page, and the installed tree.

# All that it takes to build and explore a program.
add_custom_target(mpirepro_tools)
add_dependencies(mpirepro_tools mpirepro mpiexec.mpirepro minimpi minimpi_passthrough mpiexec.minimpi)

# The build folder serves as a package too.
include(CMakePackageConfigHelpers)
foreach(file mpirepro-config.cmake targets.cmake testing.cmake run-test)
  configure_file(${file} "${PROJECT_BINARY_DIR}/cmake/${file}" COPYONLY)
endforeach()
# The API's headers lie apart from mpi.h, since its callers may use another MPI.
file(GLOB_RECURSE api_headers CONFIGURE_DEPENDS
  RELATIVE "${PROJECT_SOURCE_DIR}/harness" "${PROJECT_SOURCE_DIR}/harness/api/include/*.hpp")
foreach(header IN LISTS api_headers)
  configure_file("../${header}" "${PROJECT_BINARY_DIR}/${header}" COPYONLY)
endforeach()
write_basic_package_version_file("${PROJECT_BINARY_DIR}/cmake/mpirepro-config-version.cmake"
  COMPATIBILITY SameMinorVersion)

# FindMPI takes the wrappers by the launcher's suffix, or else by their plain names from the
# launcher's folder. The plain names stay out of bin/, where they would hide the system's MPI.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/mpi/bin")
foreach(wrapper mpicc mpicxx)
  file(CREATE_LINK ${wrapper}.minimpi "${PROJECT_BINARY_DIR}/bin/${wrapper}.mpirepro" SYMBOLIC)
endforeach()
foreach(tool mpicc mpicxx mpiexec)
  file(CREATE_LINK ../../bin/${tool}.mpirepro "${PROJECT_BINARY_DIR}/mpi/bin/${tool}" SYMBOLIC)
endforeach()

set(manual "${CMAKE_CURRENT_BINARY_DIR}/mpirepro.1.gz")
add_custom_command(OUTPUT "${manual}"
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/write-manual" "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" mpirepro.1
  COMMAND gzip --best --no-name --force mpirepro.1
  DEPENDS write-manual help-to-roff.awk mpirepro mpiexec.mpirepro mpiexec.minimpi
          "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/mpicc.minimpi"
  COMMENT "Writing the manual page" VERBATIM)
add_custom_target(manual ALL DEPENDS "${manual}")

include(install.cmake)
include(archives.cmake)
