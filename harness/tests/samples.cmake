# Builds each program of fixtures/programs/ as tests/samples/NAME, and the correct twin of a faulty
# one as NAME-fixed. They are built as a user's would be, through the compiler wrappers.
function(add_sample name source)
  set(wrapper "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/mpicxx.minimpi")
  if(source MATCHES "\\.c$")
    set(wrapper "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/mpicc.minimpi")
  endif()
  set(program "${PROJECT_BINARY_DIR}/tests/${name}")
  add_custom_command(OUTPUT "${program}"
    COMMAND "${CMAKE_COMMAND}" -E env "MINIMPI_CC=${CMAKE_C_COMPILER}" "MINIMPI_CXX=${CMAKE_CXX_COMPILER}"
            "${wrapper}" -g -pthread "${source}" -o "${program}" ${ARGN} -lm
    DEPENDS "${source}" "${wrapper}" COMMENT "Building tests/${name}" VERBATIM)
  set_property(TARGET samples APPEND PROPERTY SOURCES "${program}")
endfunction()

add_custom_target(samples)
add_dependencies(samples minimpi minimpi_passthrough)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/tests/samples" "${PROJECT_BINARY_DIR}/tests/subjects")
file(GLOB sample_sources CONFIGURE_DEPENDS
  "${PROJECT_SOURCE_DIR}/fixtures/programs/*.c" "${PROJECT_SOURCE_DIR}/fixtures/programs/*.cpp")
foreach(source IN LISTS sample_sources)
  cmake_path(GET source STEM name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
  file(READ "${source}" opening LIMIT 400)
  if(NOT opening MATCHES "^// ranks: [0-9]+(; fault: [^;\n]+)?(; flags: ([^\n]+))?\n")
    message(FATAL_ERROR "${source} must begin `// ranks: N[; fault: KIND][; flags: FLAGS]`")
  endif()
  set(fault "${CMAKE_MATCH_1}")
  separate_arguments(flags UNIX_COMMAND "${CMAKE_MATCH_3}")
  add_sample(samples/${name} "${source}" ${flags})
  if(fault)
    add_sample(samples/${name}-fixed "${source}" ${flags} -DFIXED)
  endif()
endforeach()

# The programs that only the tests run, as tests/subjects/NAME.
file(GLOB subject_sources CONFIGURE_DEPENDS subjects/*.c)
foreach(source IN LISTS subject_sources)
  cmake_path(GET source STEM name)
  add_sample(subjects/${name} "${source}")
endforeach()

# Each program of fixtures/misuse/ holds its faulty and correct forms, as tests/samples/misuse-NAME.
file(GLOB misuse_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/fixtures/misuse/*.c")
foreach(source IN LISTS misuse_sources)
  cmake_path(GET source STEM name)
  file(STRINGS "${source}" flags LIMIT_COUNT 1 REGEX "^// flags: ")
  string(REPLACE "// flags: " "" flags "${flags}")
  separate_arguments(flags UNIX_COMMAND "${flags}")
  add_sample(samples/misuse-${name} "${source}" ${flags})
  add_custom_command(OUTPUT "${PROJECT_BINARY_DIR}/tests/samples/misuse-${name}" APPEND
    DEPENDS "${PROJECT_SOURCE_DIR}/fixtures/misuse/scenario.h")
endforeach()
