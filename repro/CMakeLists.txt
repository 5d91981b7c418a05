# Builds each case: its program, and a copy of minimpi with its defect.patch applied.
#
#   lib/mpirepro/instrumented/   minimpi as it is, for the fixed side of every case
#   lib/mpirepro/cases/NAME/     program, minimpi with the defect, and the patch that was used
find_package(Threads REQUIRED)
find_program(PATCH_PROGRAM patch REQUIRED)
get_target_property(all_sources minimpi_settings MINIMPI_SOURCES)
set(output "${PROJECT_BINARY_DIR}/lib/mpirepro")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/mpirepro")
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/share/mpirepro/repro" SYMBOLIC)

# A tail call would erase the caller of a jump to address 0, and the optimiser would turn a read
# through a pointer that it knows to be null into a trap.
add_library(instrumented_settings INTERFACE)
target_link_libraries(instrumented_settings INTERFACE minimpi_settings minimpi_passthrough)
target_compile_options(instrumented_settings INTERFACE
  -O1 -fno-lto -fno-optimize-sibling-calls -fno-delete-null-pointer-checks
  "$<$<CXX_COMPILER_ID:GNU>:-specs=${PROJECT_SOURCE_DIR}/minimpi/tools/instrument.specs>"
  $<$<CXX_COMPILER_ID:Clang>:-fsanitize=thread>)

file(GLOB case_files CONFIGURE_DEPENDS */case.toml)
foreach(case_file IN LISTS case_files)
  cmake_path(GET case_file PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  file(GLOB parts CONFIGURE_DEPENDS "${folder}/defect.patch" "${folder}/program.c")
  list(LENGTH parts part_count)
  if(part_count EQUAL 2)
    list(APPEND names ${name})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/defect.patch")
    file(STRINGS "${folder}/defect.patch" touched REGEX "^\\+\\+\\+ b/minimpi/.*\\.[ch]pp")
    list(TRANSFORM touched REPLACE "^\\+\\+\\+ b/(.*\\.[ch]pp).*" "${PROJECT_SOURCE_DIR}/\\1")
    list(REMOVE_DUPLICATES touched)
    foreach(source IN LISTS touched)
      if(source IN_LIST all_sources)
        list(APPEND touched_by_${name} "${source}")
        list(APPEND touched_by_any "${source}")
      elseif(source MATCHES "\\.hpp$" AND EXISTS "${source}")
        list(APPEND touched_by_${name} "${source}")
        set(${name}_changes_a_header TRUE)
      endif()
    endforeach()
  endif()
endforeach()
list(REMOVE_DUPLICATES touched_by_any)

# Every copy shares the objects of the files that its own patch leaves alone.
set(untouched ${all_sources})
list(REMOVE_ITEM untouched ${touched_by_any} "")
add_library(instrumented_common OBJECT ${untouched})
target_link_libraries(instrumented_common PRIVATE instrumented_settings)
set_target_properties(instrumented_common PROPERTIES UNITY_BUILD ${MPIREPRO_UNITY} UNITY_BUILD_MODE GROUP)
# A file's batch does not depend on the patches, so a new case leaves most batches as they are.
foreach(source IN LISTS untouched)
  list(FIND all_sources "${source}" index)
  math(EXPR batch "${index} / 26")
  set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${batch})
endforeach()
foreach(source IN LISTS touched_by_any)
  file(RELATIVE_PATH relative "${PROJECT_SOURCE_DIR}" "${source}")
  string(MAKE_C_IDENTIFIER "instrumented_${relative}" target)
  add_library(${target} OBJECT "${source}")
  target_link_libraries(${target} PRIVATE instrumented_settings)
  list(APPEND unpatched_targets ${target})
endforeach()

add_custom_target(cases)
function(add_minimpi_copy target folder)
  add_library(${target} SHARED ${ARGN})
  target_link_libraries(${target} PRIVATE instrumented_settings)
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX COMPILE_WARNING_AS_ERROR OFF
    OUTPUT_NAME mpi_abi SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY "${folder}")
  add_dependencies(cases ${target})
endfunction()

function(add_shared_objects target replaced)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:instrumented_common>)
  foreach(source object IN ZIP_LISTS touched_by_any unpatched_targets)
    if(NOT source IN_LIST replaced)
      target_sources(${target} PRIVATE $<TARGET_OBJECTS:${object}>)
    endif()
  endforeach()
endfunction()

# Any file may include a patched header, so no object can be shared.
function(add_sources_anew target folder replaced)
  set(others ${all_sources})
  list(REMOVE_ITEM others ${replaced})
  target_sources(${target} PRIVATE ${others})
  target_include_directories(${target} BEFORE PRIVATE "${folder}/minimpi")
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${MPIREPRO_UNITY} UNITY_BUILD_BATCH_SIZE 24)
endfunction()

add_minimpi_copy(minimpi_instrumented "${output}/instrumented")
add_shared_objects(minimpi_instrumented "")

foreach(name IN LISTS names)
  set(folder "${CMAKE_CURRENT_SOURCE_DIR}/${name}")
  set(built "${output}/cases/${name}")
  set(relative_sources "")
  foreach(source IN LISTS touched_by_${name})
    file(RELATIVE_PATH relative "${PROJECT_SOURCE_DIR}" "${source}")
    list(APPEND relative_sources "${relative}")
  endforeach()
  list(TRANSFORM relative_sources PREPEND "${built}/" OUTPUT_VARIABLE copies)
  add_custom_command(OUTPUT ${copies} "${built}/patch-error.txt" "${built}/defect.patch"
    COMMAND "${CMAKE_COMMAND}" "-DPATCH_PROGRAM=${PATCH_PROGRAM}" "-DPATCH=${folder}/defect.patch"
            "-DFROM=${PROJECT_SOURCE_DIR}" "-DTO=${built}" "-DSOURCES=${relative_sources}"
            -P "${CMAKE_CURRENT_SOURCE_DIR}/apply_defect.cmake"
    DEPENDS "${folder}/defect.patch" apply_defect.cmake ${touched_by_${name}}
    COMMENT "Applying the defect of ${name}" VERBATIM)
  add_minimpi_copy(defect_${name} "${built}" ${copies} "${built}/patch-error.txt")
  set_property(TARGET defect_${name} PROPERTY CXX_COMPILER_LAUNCHER
    sh "${CMAKE_CURRENT_SOURCE_DIR}/compile_defect.sh" "${built}" ${CMAKE_CXX_COMPILER_LAUNCHER})
  if(${name}_changes_a_header)
    add_sources_anew(defect_${name} "${built}" "${touched_by_${name}}")
  else()
    add_shared_objects(defect_${name} "${touched_by_${name}}")
  endif()

  add_executable(case_${name} "${folder}/program.c")
  target_compile_options(case_${name} PRIVATE -g -O1 -UNDEBUG)
  target_link_libraries(case_${name} PRIVATE minimpi Threads::Threads)
  # A RUNPATH, unlike an RPATH, lets LD_LIBRARY_PATH pick the copy of minimpi.
  target_link_options(case_${name} PRIVATE -pie LINKER:--enable-new-dtags)
  set_target_properties(case_${name} PROPERTIES OUTPUT_NAME program RUNTIME_OUTPUT_DIRECTORY "${built}")
  add_dependencies(cases case_${name})
endforeach()
set_target_properties(cases PROPERTIES CASE_NAMES "${names}")
