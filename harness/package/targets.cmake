# The targets that other projects use, for a build folder or an installed lib/mpirepro.

function(_mpirepro_import_targets root)
  get_filename_component(root "${root}" REALPATH)
  add_executable(mpirepro::mpirepro IMPORTED GLOBAL)
  set_target_properties(mpirepro::mpirepro PROPERTIES IMPORTED_LOCATION "${root}/bin/mpirepro")
  add_executable(mpirepro::mpiexec IMPORTED GLOBAL)
  set_target_properties(mpirepro::mpiexec PROPERTIES IMPORTED_LOCATION "${root}/bin/mpiexec.mpirepro")

  # Reports take their source lines from -g. A RUNPATH, unlike an RPATH, yields to LD_LIBRARY_PATH.
  add_library(mpirepro::minimpi SHARED IMPORTED GLOBAL)
  set_target_properties(mpirepro::minimpi PROPERTIES
    IMPORTED_LOCATION "${root}/lib/libmpi_abi.so.1"
    IMPORTED_SONAME libmpi_abi.so.1
    INTERFACE_INCLUDE_DIRECTORIES "${root}/include"
    INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:C,CXX>:-g>"
    INTERFACE_LINK_OPTIONS LINKER:--enable-new-dtags)

  add_library(mpirepro::api SHARED IMPORTED GLOBAL)
  set_target_properties(mpirepro::api PROPERTIES
    IMPORTED_LOCATION "${root}/lib/libmpirepro_api.so"
    INTERFACE_INCLUDE_DIRECTORIES "${root}/api/include"
    INTERFACE_COMPILE_FEATURES cxx_std_17)

  # The same as `mpicc.minimpi --instrument`.
  set(gnu "$<OR:$<COMPILE_LANG_AND_ID:C,GNU>,$<COMPILE_LANG_AND_ID:CXX,GNU>>")
  set(other "$<AND:$<COMPILE_LANGUAGE:C,CXX>,$<NOT:${gnu}>>")
  add_library(mpirepro::instrument SHARED IMPORTED GLOBAL)
  set_target_properties(mpirepro::instrument PROPERTIES
    IMPORTED_LOCATION "${root}/lib/libminimpi_passthrough.so"
    IMPORTED_SONAME libminimpi_passthrough.so)
  target_compile_options(mpirepro::instrument INTERFACE
    "$<$<COMPILE_LANGUAGE:C,CXX>:-g;-fno-lto>"
    "$<${gnu}:-specs=${root}/lib/instrument.specs>"
    "$<${other}:-fsanitize=thread;-fno-sanitize-thread-func-entry-exit>")
endfunction()
