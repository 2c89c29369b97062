cmake_minimum_required(VERSION 3.24)
project(Carmine VERSION 0.1.0 LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# Assertions guard invariants of the compiler, so a release keeps them.
set(CMAKE_C_FLAGS_RELEASE -O2)
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Werror)
add_compile_definitions(_GNU_SOURCE)
include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)

include(cmake/dependencies.cmake)
include(cmake/toolkit.cmake)
configure_file(support/config.h.in generated/support/config.h)
enable_testing()

foreach(part support include ptx codegen frontend driver runtime emulator tools tests)
  add_subdirectory(${part})
endforeach()
