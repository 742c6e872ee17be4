cmake_minimum_required(VERSION 3.21)
project(tropism VERSION 0.1.0 DESCRIPTION "Fast, reproducible agent simulation" LANGUAGES CXX)

include(cmake/Dependencies.cmake)
tropism_require_eigen()
find_package(Threads REQUIRED)

add_library(tropism INTERFACE)
add_library(tropism::tropism ALIAS tropism)
set(as_system "")
if(NOT PROJECT_IS_TOP_LEVEL)
  set(as_system SYSTEM)  # so that a parent's warnings stay its own
endif()
target_include_directories(tropism ${as_system} INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(tropism INTERFACE cxx_std_20)
target_link_libraries(tropism INTERFACE Eigen3::Eigen Threads::Threads)

# Agents are compiled with the user's flags, and a fused multiply-add changes their results.
# Set TROPISM_ALLOW_FMA to give up the same bits everywhere.
if(NOT TROPISM_ALLOW_FMA)
  target_compile_options(tropism INTERFACE
    $<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:-ffp-contract=off>)
endif()

include(cmake/tropism-gpu.cmake)
include(cmake/tropism-adapters.cmake)
include(cmake/tropism-compiled.cmake)
tropism_add_compiled(${PROJECT_SOURCE_DIR}/include)

if(PROJECT_IS_TOP_LEVEL OR TROPISM_INSTALL)
  include(cmake/Install.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Package.cmake)
  tropism_option_needing(TROPISM_EXAMPLES "the examples" CLI11)
  tropism_option_needing(TROPISM_TESTS "the tests" Catch2)
  option(TROPISM_BENCHMARKS "Build the benchmarks" OFF)
  option(TROPISM_HEADER_CHECK "Compile each header alone" OFF)
  include(cmake/Development.cmake)
  if(TROPISM_HEADER_CHECK)
    include(cmake/HeaderCheck.cmake)
  endif()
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
