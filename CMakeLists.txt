cmake_minimum_required(VERSION 3.25)
project(mpirepro VERSION 0.1.0 LANGUAGES C CXX)

option(MPIREPRO_TESTS "Build the tests" OFF)
option(MPIREPRO_SANITIZE "Build minimpi and its test programs with ASan and UBSan" OFF)
option(MPIREPRO_UNITY "Compile sources in batches" ON)
option(MPIREPRO_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${MPIREPRO_WERROR})

find_package(fmt REQUIRED)
if(MPIREPRO_TESTS)
  find_package(Catch2 REQUIRED)
  include(Catch)
  enable_testing()
endif()

add_subdirectory(minimpi)
add_subdirectory(repro)
add_subdirectory(harness)

# All that scripts/reproduce needs, and that users build their own programs with.
add_custom_target(reproduce)
add_dependencies(reproduce mpirepro cases minimpi mpiexec.minimpi minimpi-info)
