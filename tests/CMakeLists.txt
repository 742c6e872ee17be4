tropism_require_catch2()

# In seconds, for each test. The thread sanitizer makes some take minutes.
set(time_limit 600)
if(TROPISM_SANITIZE)
  set(time_limit 3600)
endif()

set(TROPISM_TEST_OPTIONS "" CACHE STRING "Compiler options for the tests, but not the examples")

add_library(test_main OBJECT support/main.cpp)
target_link_libraries(test_main PUBLIC Catch2::Catch2)
target_compile_features(test_main PRIVATE cxx_std_20)
target_compile_options(test_main PRIVATE -O0)

add_library(test_support INTERFACE)
target_link_libraries(test_support INTERFACE tropism_development Catch2::Catch2)
target_include_directories(test_support INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_options(test_support INTERFACE ${TROPISM_TEST_OPTIONS})
# An unexpected exception then ends its test case, so that assertions need no try blocks.
target_compile_definitions(test_support INTERFACE CATCH_CONFIG_FAST_COMPILE
  TEST_DATA_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/data")

# Holds the precompiled header that the tests share.
file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(test_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
target_link_libraries(test_headers PRIVATE test_support ${shared_index})
target_precompile_headers(test_headers PRIVATE
  <Eigen/Core> <filesystem> <fstream> <mutex> <random> <thread> support/catch.hpp ${shared_headers})

set(header_only_suites api portability)

# Each folder of *_test.cpp files is one translation unit and one program, test-FOLDER. So each
# file keeps its names in a namespace of its own. FOLDER/extra.cmake may set `libraries`, and add
# programs and tests that carry the label ${suite}.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM sources REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  string(REPLACE "/" "-" suite ${folder})
  set(own ${sources})
  list(FILTER own INCLUDE REGEX "^${folder}/[^/]*$")
  add_executable(test-${suite} ${own})
  set(libraries "")
  include(${CMAKE_CURRENT_SOURCE_DIR}/${folder}/extra.cmake OPTIONAL)
  target_link_libraries(test-${suite} PRIVATE test_main test_support ${libraries})
  if(NOT suite IN_LIST header_only_suites)
    target_link_libraries(test-${suite} PRIVATE ${shared_index})
  endif()
  set_target_properties(test-${suite} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  if(NOT libraries AND NOT suite IN_LIST header_only_suites)
    target_precompile_headers(test-${suite} REUSE_FROM test_headers)
  endif()
  add_test(NAME ${suite} COMMAND test-${suite})
  set_tests_properties(${suite} PROPERTIES LABELS ${suite} TIMEOUT ${time_limit})
endforeach()

# These drive the built examples as a user would.
find_package(Python3 COMPONENTS Interpreter QUIET)
if(TROPISM_EXAMPLES AND Python3_FOUND)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI QUIET COMPONENTS CXX)
  get_target_property(eigen_folders Eigen3::Eigen INTERFACE_INCLUDE_DIRECTORIES)
  set(folders ${PROJECT_SOURCE_DIR}/include ${MPI_CXX_INCLUDE_DIRS}
    ${eigen_folders})
  string(REPLACE ";" "' '-I" folders "${folders}")
  set(environment PROGRAM_FOLDER=${CMAKE_RUNTIME_OUTPUT_DIRECTORY} HAS_MPI=${MPI_CXX_FOUND}
    "COMPILE='${CMAKE_CXX_COMPILER}' -std=c++20 '-I${folders}'")
  file(GLOB scripts CONFIGURE_DEPENDS examples/*_test.py)
  foreach(script IN LISTS scripts)
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME examples-${name} COMMAND Python3::Interpreter -B ${script})
    set_tests_properties(examples-${name} PROPERTIES LABELS examples TIMEOUT ${time_limit}
      SKIP_REGULAR_EXPRESSION "OK \\(skipped="
      ENVIRONMENT "${environment}")
  endforeach()
endif()
