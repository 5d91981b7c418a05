# What find_package(mpirepro) reads. docs/installing.md describes the targets and functions.
if(CMAKE_VERSION VERSION_LESS 3.25)
  set(mpirepro_FOUND FALSE)
  set(mpirepro_NOT_FOUND_MESSAGE "mpirepro needs CMake 3.25 or later")
  return()
endif()
cmake_policy(VERSION 3.25)

include("${CMAKE_CURRENT_LIST_DIR}/targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/testing.cmake")
if(NOT TARGET mpirepro::mpirepro)
  _mpirepro_import_targets("${CMAKE_CURRENT_LIST_DIR}/..")
endif()
