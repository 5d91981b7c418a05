# The launcher, the compiler wrappers and the files that they find beside them.

add_library(minimpi_passthrough SHARED passthrough.cpp)
target_include_directories(minimpi_passthrough PRIVATE ..)
target_compile_options(minimpi_passthrough PRIVATE -fno-exceptions)
target_link_libraries(minimpi_passthrough PRIVATE atomic)
target_link_options(minimpi_passthrough PRIVATE LINKER:--as-needed)
configure_file(instrument.specs "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/instrument.specs" COPYONLY)

add_library(minimpi_rpath_filter MODULE rpath_filter.cpp)
target_include_directories(minimpi_rpath_filter PRIVATE ..)
target_compile_options(minimpi_rpath_filter PRIVATE
  -ffreestanding -fno-exceptions -fno-sanitize=all -fno-stack-protector)
target_link_options(minimpi_rpath_filter PRIVATE -nostdlib -fno-sanitize=all)

file(GLOB launcher_sources CONFIGURE_DEPENDS mpiexec/*.cpp)
add_executable(mpiexec.minimpi ${launcher_sources})
target_include_directories(mpiexec.minimpi PRIVATE ..)
target_compile_definitions(mpiexec.minimpi PRIVATE MINIMPI_VERSION="${PROJECT_VERSION}")
# Loading the C++ runtime would take a fifth of a short job's time, and makes each fork dearer.
target_link_options(mpiexec.minimpi PRIVATE
  -static-libstdc++ -static-libgcc LINKER:--gc-sections LINKER:--as-needed LINKER:-z,now)
add_dependencies(mpiexec.minimpi minimpi_rpath_filter)

function(add_compiler_wrapper wrapper language compiler_variable default_compiler)
  configure_file(compiler_wrapper.sh.in "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${wrapper}" @ONLY)
endfunction()
add_compiler_wrapper(mpicc.minimpi C MINIMPI_CC cc)
add_compiler_wrapper(mpicxx.minimpi C++ MINIMPI_CXX c++)
set(root_from_pkgconfig ../..)
configure_file(minimpi.pc.in "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/pkgconfig/minimpi.pc" @ONLY)

file(GLOB_RECURSE public_headers CONFIGURE_DEPENDS
  RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/.." ../include/*.h)
foreach(header IN LISTS public_headers)
  configure_file("../${header}" "${PROJECT_BINARY_DIR}/${header}" COPYONLY)
endforeach()

add_executable(minimpi-info info.cpp)
target_compile_options(minimpi-info PRIVATE -g)
target_link_libraries(minimpi-info PRIVATE minimpi ${CMAKE_DL_LIBS})
target_link_options(minimpi-info PRIVATE LINKER:--as-needed)
