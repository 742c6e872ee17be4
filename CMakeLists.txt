cmake_minimum_required(VERSION 3.21)
project(tropism VERSION 0.1.0 DESCRIPTION "Fast, reproducible agent simulation" LANGUAGES CXX)

include(cmake/Dependencies.cmake)
tropism_require_eigen()
find_package(Threads REQUIRED)

add_library(tropism INTERFACE)
add_library(tropism::tropism ALIAS tropism)
target_include_directories(tropism INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(tropism INTERFACE cxx_std_20)
target_link_libraries(tropism INTERFACE Eigen3::Eigen Threads::Threads)

# Agents are compiled with the user's flags, and a fused multiply-add changes their results.
# Set TROPISM_ALLOW_FMA to give up the same bits everywhere.
if(NOT TROPISM_ALLOW_FMA)
  target_compile_options(tropism INTERFACE
    $<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:-ffp-contract=off>)
endif()

if(PROJECT_IS_TOP_LEVEL)
  option(TROPISM_EXAMPLES "Build the examples" ON)
  option(TROPISM_TESTS "Build the tests" ON)
  option(TROPISM_BENCHMARKS "Build the benchmarks" OFF)
  include(cmake/Development.cmake)
  if(TROPISM_EXAMPLES)
    add_subdirectory(examples)
  endif()
  if(TROPISM_TESTS)
    enable_testing()
    add_subdirectory(tests)
  endif()
  if(TROPISM_BENCHMARKS)
    add_subdirectory(bench)
  endif()
endif()
