# Each function finds the system's package, or else downloads a pinned, checksummed release.

# Unpacks a release without running its CMake files, and sets `source` to its folder.
function(tropism_download name url sha256)
  include(FetchContent)
  if(POLICY CMP0135)
    cmake_policy(SET CMP0135 NEW)
  endif()
  message(NOTICE "tropism: ${name} is not installed; using ${url}")
  FetchContent_Declare(${name} URL ${url} URL_HASH SHA256=${sha256} SOURCE_SUBDIR unused)
  FetchContent_MakeAvailable(${name})
  set(source ${${name}_SOURCE_DIR} PARENT_SCOPE)
endfunction()

function(tropism_import_headers target folder)
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE ${folder})
endfunction()

function(tropism_require_eigen)
  if(NOT TARGET Eigen3::Eigen)
    find_package(Eigen3 QUIET NO_MODULE)  # asking for 3.4 would reject 5
  endif()
  if(NOT TARGET Eigen3::Eigen)
    tropism_download(eigen https://gitlab.com/libeigen/eigen/-/archive/3.4.0/eigen-3.4.0.tar.gz
      8586084f71f9bde545ee7fa6d00288b264a2b7ac3607b974e54d13e7162c1c72)
    tropism_import_headers(Eigen3::Eigen ${source})
  elseif(Eigen3_VERSION AND Eigen3_VERSION VERSION_LESS 3.4)
    message(FATAL_ERROR "tropism needs Eigen 3.4 or later, but found ${Eigen3_VERSION}")
  endif()
endfunction()

function(tropism_require_cli11)
  find_package(CLI11 2 QUIET)
  if(NOT TARGET CLI11::CLI11)
    tropism_download(cli11 https://github.com/CLIUtils/CLI11/archive/refs/tags/v2.3.2.tar.gz
      aac0ab42108131ac5d3344a9db0fdf25c4db652296641955720a4fbe52334e22)
    tropism_import_headers(CLI11::CLI11 ${source}/include)
  endif()
endfunction()

function(tropism_require_catch2)
  find_package(Catch2 QUIET)
  if(NOT TARGET Catch2::Catch2)
    tropism_download(catch2 https://github.com/catchorg/Catch2/archive/refs/tags/v2.13.10.tar.gz
      d54a712b7b1d7708bc7a819a8e6e47b2fde9536f487b89ccbca295072a7d9943)
    tropism_import_headers(Catch2::Catch2 ${source}/single_include)
  endif()
endfunction()

function(tropism_require_benchmark)
  find_package(benchmark QUIET)
  if(NOT TARGET benchmark::benchmark)
    tropism_download(benchmark https://github.com/google/benchmark/archive/refs/tags/v1.8.3.tar.gz
      6bc180a57d23d4d9515519f92b0c83d61b05b5bab188961f36ac7b06b0d9e9ce)
    set(BENCHMARK_ENABLE_TESTING OFF CACHE BOOL "")
    set(BENCHMARK_ENABLE_INSTALL OFF CACHE BOOL "")
    add_subdirectory(${source} ${CMAKE_BINARY_DIR}/benchmark EXCLUDE_FROM_ALL)
  endif()
endfunction()

function(tropism_require_nanoflann)
  find_path(NANOFLANN_INCLUDE_DIR nanoflann.hpp)
  if(NANOFLANN_INCLUDE_DIR)
    tropism_import_headers(nanoflann::nanoflann ${NANOFLANN_INCLUDE_DIR})
  else()
    tropism_download(nanoflann https://github.com/jlblancoc/nanoflann/archive/refs/tags/v1.5.5.tar.gz
      fd28045eabaf0e7f12236092f80905a1750e0e6b580bb40eadd64dc4f75d641d)
    tropism_import_headers(nanoflann::nanoflann ${source}/include)
  endif()
endfunction()

# An option that is on by default if `package` is installed, so that installing never downloads it.
function(tropism_option_needing name what package)
  if(NOT DEFINED ${name})
    find_package(${package} QUIET)
    if(NOT ${package}_FOUND)
      message(STATUS "Skipping ${what}, which need ${package}; -D${name}=ON downloads it")
    endif()
    option(${name} "Build ${what}" ${${package}_FOUND})
  endif()
endfunction()
