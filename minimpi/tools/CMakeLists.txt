# The launcher, the compiler wrappers and the files that they find beside them.

add_library(minimpi_passthrough SHARED passthrough.cpp)
target_include_directories(minimpi_passthrough PRIVATE ..)
target_compile_options(minimpi_passthrough PRIVATE -fno-exceptions)
target_link_libraries(minimpi_passthrough PRIVATE atomic)
target_link_options(minimpi_passthrough PRIVATE LINKER:--as-needed)
configure_file(instrument.specs "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/instrument.specs" COPYONLY)
