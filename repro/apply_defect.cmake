# Copies SOURCES from the folder FROM to the folder TO, and applies PATCH to the copies.
# A patch that does not apply leaves them unchanged, and says why in TO/patch-error.txt.

function(copy_sources)
  foreach(source IN LISTS SOURCES)
    file(READ "${FROM}/${source}" text)
    file(WRITE "${TO}/${source}" "${text}")
  endforeach()
endfunction()

file(GLOB compiler_errors "${TO}/*.errors")
file(REMOVE_RECURSE "${TO}/minimpi" ${compiler_errors})
file(MAKE_DIRECTORY "${TO}")
copy_sources()
file(COPY_FILE "${PATCH}" "${TO}/defect.patch")
execute_process(
  COMMAND "${PATCH_PROGRAM}" --strip=1 --fuzz=0 --forward --batch --no-backup-if-mismatch
          --reject-file=- --input=${PATCH}
  WORKING_DIRECTORY "${TO}" RESULT_VARIABLE status OUTPUT_VARIABLE said ERROR_VARIABLE said)

set(error "It changes none of minimpi's .cpp and .hpp files, which are all that a defect may touch.\n${said}")
foreach(source IN LISTS SOURCES)
  file(SHA256 "${FROM}/${source}" before)
  file(SHA256 "${TO}/${source}" after)
  if(NOT status EQUAL 0)
    set(error "${said}")
  elseif(NOT before STREQUAL after)
    set(error "")
  endif()
endforeach()
if(NOT error STREQUAL "")
  copy_sources()
endif()
file(WRITE "${TO}/patch-error.txt" "${error}")
