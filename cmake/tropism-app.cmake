# tropism::app makes a model into a program. It is a static library that is built in the user's
# project, and only if it is linked. That needs CLI11. Without Cairo, --out refuses .png, .pdf and
# video, and without Clipper, --strut gives only solids.

function(tropism_add_app include_folder sample_folder)
  if(TARGET tropism::app OR NOT CMAKE_CXX_COMPILER_LOADED)
    return()
  endif()
  get_filename_component(folder ${include_folder}/tropism/app/detail ABSOLUTE)
  get_filename_component(sample_folder ${sample_folder} ABSOLUTE)
  # Any driver needs the first of these. The terminal's is the rest.
  set(sources app.cpp footprint.cpp option_table.cpp results.cpp settings_file.cpp words.cpp
    terminal/checkpoints.cpp terminal/command_line.cpp terminal/driver.cpp terminal/making.cpp
    terminal/output.cpp)
  list(TRANSFORM sources PREPEND ${folder}/)
  add_library(tropism_detail_app STATIC EXCLUDE_FROM_ALL ${sources})
  add_library(tropism::app ALIAS tropism_detail_app)
  target_link_libraries(tropism_detail_app PUBLIC tropism::tropism)
  target_compile_definitions(tropism_detail_app PRIVATE "TROPISM_SAMPLE_FOLDER=\"${sample_folder}\"")
  # One parse of the library serves all but the two files that have options of their own, below.
  set_target_properties(tropism_detail_app PROPERTIES POSITION_INDEPENDENT_CODE ON
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

  find_path(tropism_CLI11_INCLUDE_DIR CLI/CLI.hpp)
  mark_as_advanced(tropism_CLI11_INCLUDE_DIR)
  if(TARGET CLI11::CLI11)
    target_link_libraries(tropism_detail_app PRIVATE CLI11::CLI11)
  elseif(tropism_CLI11_INCLUDE_DIR)
    target_include_directories(tropism_detail_app SYSTEM PRIVATE ${tropism_CLI11_INCLUDE_DIR})
  endif()

  foreach(adapter IN ITEMS cairo cutting)
    if(TARGET tropism::${adapter})
      string(TOUPPER ${adapter} macro)
      target_link_libraries(tropism_detail_app PRIVATE tropism::${adapter})
      target_compile_definitions(tropism_detail_app PRIVATE TROPISM_APP_${macro})
    endif()
  endforeach()

  if(NOT MSVC)  # these are slow to optimise, and gain nothing by it
    set_source_files_properties(${folder}/terminal/command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)
    set_source_files_properties(${folder}/terminal/output.cpp PROPERTIES
      COMPILE_OPTIONS $<$<CONFIG:Release,RelWithDebInfo>:-O1>)
  endif()
endfunction()
