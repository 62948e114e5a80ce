cmake_minimum_required(VERSION 4.4)

file(STRINGS include/farness/version.hpp version_lines REGEX "define FARNESS_VERSION_[A-Z]+ ")
string(REGEX MATCHALL "[0-9]+" version_parts "${version_lines}")
list(JOIN version_parts . version)
project(farness VERSION ${version} DESCRIPTION "Distance metrics for C++20" LANGUAGES CXX)

# Cross compilers lag behind, and the tests for AArch64 and Windows use Debian's.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16
   AND NOT CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "farness needs GCC 16 or later, but found ${CMAKE_CXX_COMPILER_VERSION}")
endif()

include(cmake/dependencies.cmake)
farness_need_eigen()
find_package(Threads REQUIRED)

add_library(farness INTERFACE)
add_library(farness::farness ALIAS farness)
target_include_directories(farness INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
if(NOT PROJECT_IS_TOP_LEVEL)
  # To another project these are system headers, which its warning flags leave alone.
  target_include_directories(farness SYSTEM INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
endif()
target_compile_features(farness INTERFACE cxx_std_20)
target_link_libraries(farness INTERFACE Eigen3::Eigen Threads::Threads)

if(PROJECT_IS_TOP_LEVEL OR FARNESS_INSTALL)
  include(cmake/install.cmake)
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

option(BUILD_TESTING "Build the tests" ON)
option(FARNESS_EXAMPLES "Build the examples even without the tests" OFF)
option(FARNESS_BENCHMARKS "Build the benchmarks" OFF)

include(cmake/own_programs.cmake)
if(BUILD_TESTING)
  enable_testing()
endif()
if(BUILD_TESTING OR FARNESS_EXAMPLES)
  add_subdirectory(examples)
endif()
if(BUILD_TESTING)
  add_subdirectory(tests)  # after the examples, since it tests the tool among them
endif()
if(FARNESS_BENCHMARKS)
  add_subdirectory(bench)
endif()
