tropism_require_cli11()

target_link_libraries(tropism_app PRIVATE CLI11::CLI11 ${shared_index})
target_compile_definitions(tropism_app PRIVATE
  TROPISM_EXAMPLE_PICTURES="${PROJECT_SOURCE_DIR}/build/pictures")

add_library(example_support INTERFACE)
target_link_libraries(example_support INTERFACE tropism_development tropism::app ${shared_index})

# Holds the precompiled header that the examples share.
file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(example_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
target_link_libraries(example_headers PRIVATE example_support)
target_precompile_headers(example_headers PRIVATE
  <Eigen/Core> <filesystem> <mutex> <thread> ${shared_headers})

# Each NAME.cpp is a program. If it needs more than the library, support/NAME.cmake sets
# `adapters` or `libraries`, or sets `missing` to what is not installed.
add_custom_target(examples)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  set(libraries "")
  set(adapters "")
  set(missing "")
  include(${CMAKE_CURRENT_SOURCE_DIR}/support/${name}.cmake OPTIONAL)
  list(TRANSFORM adapters PREPEND tropism::)
  foreach(adapter IN LISTS adapters)
    if(NOT TARGET ${adapter})
      set(missing "the libraries of ${adapter}")
    endif()
  endforeach()
  if(missing)
    message(STATUS "Skipping the example ${name}, which needs ${missing}")
    continue()
  endif()
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE example_support ${adapters} ${libraries})
  if(NOT libraries)
    target_precompile_headers(${name} REUSE_FROM example_headers)
  endif()
  add_dependencies(examples ${name})
endforeach()

if(TROPISM_TESTS)
  add_executable(own-app ${PROJECT_SOURCE_DIR}/tests/examples/own_app.cpp)
  target_link_libraries(own-app PRIVATE example_support)
  target_precompile_headers(own-app REUSE_FROM example_headers)
  add_dependencies(examples own-app)
endif()
