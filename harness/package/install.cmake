# The installed tree. PREFIX/lib/mpirepro has the shape of the build folder, and every program finds
# its parts from its own place in there. So the tree can be moved, and no compiler or loader meets
# mpi.h or libmpi_abi unasked. Files are copied as they were built: run paths are relative already,
# and stacks need the debug information.
set(root lib/mpirepro)
set(CMAKE_INSTALL_MESSAGE NEVER)

function(install_link target name folder)
  set(link "${CMAKE_CURRENT_BINARY_DIR}/links/${folder}/${name}")
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/links/${folder}")
  file(CREATE_LINK "${target}" "${link}" SYMBOLIC)
  install(FILES "${link}" DESTINATION "${folder}")
endfunction()

function(install_library target folder)
  install(FILES $<TARGET_FILE:${target}> DESTINATION "${root}/${folder}")
  get_target_property(version ${target} SOVERSION)
  if(NOT version STREQUAL "version-NOTFOUND")
    install(FILES $<TARGET_LINKER_FILE:${target}> DESTINATION "${root}/${folder}")
  endif()
endfunction()

foreach(command mpirepro minimpi-info mpicc.minimpi mpicxx.minimpi mpiexec.minimpi
                mpicc.mpirepro mpicxx.mpirepro mpiexec.mpirepro)
  install(PROGRAMS "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${command}" DESTINATION ${root}/bin)
  install_link(../${root}/bin/${command} ${command} bin)
  if(command MATCHES "^mpi.*[.]")
    install_link(mpirepro.1.gz ${command}.1.gz share/man/man1)
  endif()
endforeach()
foreach(library minimpi minimpi_passthrough minimpi_rpath_filter mpirepro_agent mpirepro_api)
  install_library(${library} lib)
endforeach()
install(FILES "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/instrument.specs" DESTINATION ${root}/lib)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/minimpi/include" "${PROJECT_BINARY_DIR}/api"
                  "${PROJECT_BINARY_DIR}/mpi" DESTINATION ${root})
install(DIRECTORY "${PROJECT_BINARY_DIR}/cmake" DESTINATION ${root} PATTERN run-test EXCLUDE)
install(PROGRAMS run-test DESTINATION ${root}/cmake)

set(root_from_pkgconfig ../mpirepro)
configure_file("${PROJECT_SOURCE_DIR}/minimpi/tools/minimpi.pc.in" minimpi.pc @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/minimpi.pc" DESTINATION lib/pkgconfig)

install(FILES "${manual}" DESTINATION share/man/man1)
install(FILES "${PROJECT_SOURCE_DIR}/README.md" DESTINATION share/doc/mpirepro)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" DESTINATION share/doc/mpirepro)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/ci" DESTINATION share/doc/mpirepro USE_SOURCE_PERMISSIONS
  FILES_MATCHING PATTERN *.yml PATTERN slurm-explore)

# share/mpirepro has the shape of the checkout. moved-sources tells where the files went that the
# debug information names: the old folder on one line, and the new one on the next.
set(sources share/mpirepro)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/minimpi" DESTINATION ${root}/${sources}
  FILES_MATCHING PATTERN *.[ch]pp PATTERN *.h PATTERN tests EXCLUDE PATTERN bench EXCLUDE)
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/moved-sources"
  "${PROJECT_SOURCE_DIR}/minimpi\n${sources}/minimpi\n"
  "${PROJECT_SOURCE_DIR}/repro\n${sources}/repro\n"
  "${PROJECT_BINARY_DIR}/lib/mpirepro\nlib/mpirepro\n")
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/moved-sources" DESTINATION ${root}/${sources})

if(NOT MPIREPRO_CASES)
  return()
endif()
install_link(../../../${root}/${sources}/repro repro share/doc/mpirepro)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/fixtures/reports/originals"
  DESTINATION ${root}/${sources}/fixtures/reports)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/fixtures/sysfs" DESTINATION ${root}/${sources}/fixtures)
install_library(minimpi_instrumented lib/mpirepro/instrumented)
get_target_property(names cases CASE_NAMES)
foreach(name IN LISTS names)
  set(built lib/mpirepro/cases/${name})
  install(DIRECTORY "${PROJECT_SOURCE_DIR}/repro/${name}" DESTINATION ${root}/${sources}/repro)
  install(DIRECTORY "${PROJECT_BINARY_DIR}/${built}/" DESTINATION ${root}/${built} PATTERN program EXCLUDE)
  install(PROGRAMS $<TARGET_FILE:case_${name}> DESTINATION ${root}/${built})
endforeach()
