# A user's project. ROUTE says how it obtains tropism from SOURCE.
cmake_minimum_required(VERSION 3.21)
project(consumer VERSION 1 LANGUAGES CXX)
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror)

if(ROUTE STREQUAL "package")
  find_package(tropism 0.1 REQUIRED)
elseif(ROUTE STREQUAL "subdirectory")
  add_subdirectory(${SOURCE} tropism)
else()
  include(FetchContent)
  FetchContent_Declare(tropism GIT_REPOSITORY file://${SOURCE} GIT_TAG main)
  FetchContent_MakeAvailable(tropism)
endif()

add_executable(hello ${HELLO})
target_link_libraries(hello PRIVATE tropism::tropism)
add_executable(hello-compiled EXCLUDE_FROM_ALL ${HELLO})
target_link_libraries(hello-compiled PRIVATE tropism::compiled)

if(TARGET tropism::images)
  file(CONFIGURE OUTPUT tone.cpp CONTENT [[
#include <tropism/adapters/read_image.hpp>
int main(int, char** argv) { return tropism::read_image(argv[1], 1).values().size() > 1 ? 0 : 1; }
]])
  add_executable(tone EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/tone.cpp)
  target_link_libraries(tone PRIVATE tropism::images)
endif()

# Nothing but the libraries, and the one flag, may reach this project.
get_directory_property(folders SUBDIRECTORIES)
foreach(folder IN LISTS folders)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  get_directory_property(inner DIRECTORY ${folder} SUBDIRECTORIES)
  list(FILTER targets EXCLUDE REGEX "^tropism_(drawings|images|meshes|cutting)$")
  if(NOT targets STREQUAL "tropism;tropism_compiled" OR inner)
    message(FATAL_ERROR "tropism leaks the targets ${targets} ${inner}")
  endif()
endforeach()
get_cmake_property(options CACHE_VARIABLES)
list(FILTER options INCLUDE REGEX "^(TROPISM_|CPACK_|BUILD_TESTING|Catch2|CLI11)")
list(REMOVE_ITEM options TROPISM_ALLOW_FMA)
if(options OR CMAKE_BUILD_TYPE)
  message(FATAL_ERROR "tropism leaks the options ${options} ${CMAKE_BUILD_TYPE}")
endif()
get_target_property(flags tropism::tropism INTERFACE_COMPILE_OPTIONS)
if(TROPISM_ALLOW_FMA AND flags OR NOT TROPISM_ALLOW_FMA AND NOT flags MATCHES "^[^;]*-ffp-contract=off>$")
  message(FATAL_ERROR "tropism exports the flags ${flags}")
endif()
