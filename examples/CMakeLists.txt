tropism_require_cli11()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(example_support STATIC ${support_sources})
target_link_libraries(example_support PUBLIC tropism_development PRIVATE CLI11::CLI11 ${shared_index})
target_compile_definitions(example_support PRIVATE
  PICTURE_FOLDER="${PROJECT_SOURCE_DIR}/build/pictures")
target_compile_definitions(example_support PUBLIC SAMPLE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/samples")
set_source_files_properties(support/command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)
set_source_files_properties(support/output.cpp PROPERTIES COMPILE_OPTIONS -O1)

# Without Cairo, --out refuses .png, .pdf and video. Without Clipper, --strut gives only solids.
foreach(adapter IN ITEMS cairo cutting)
  if(TARGET tropism::${adapter})
    string(TOUPPER ${adapter} macro)
    target_link_libraries(example_support PRIVATE tropism::${adapter})
    target_compile_definitions(example_support PRIVATE HAS_${macro})
  endif()
endforeach()

# Holds the precompiled header that the examples share.
file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(example_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
target_link_libraries(example_headers PRIVATE example_support ${shared_index})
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
  target_link_libraries(${name} PRIVATE example_support ${shared_index} ${adapters} ${libraries})
  if(NOT libraries)
    target_precompile_headers(${name} REUSE_FROM example_headers)
  endif()
  add_dependencies(examples ${name})
endforeach()
