# tropism::compiled is tropism::tropism with the index, the thread pool, solidify and the SVG and
# CSV writers in a static library. That is built in the user's project, with its flags, and only if
# it is linked.

function(tropism_add_compiled include_folder)
  if(TARGET tropism::compiled OR NOT CMAKE_CXX_COMPILER_LOADED)
    return()
  endif()
  add_library(tropism_compiled STATIC EXCLUDE_FROM_ALL ${include_folder}/tropism/compiled.cpp)
  add_library(tropism::compiled ALIAS tropism_compiled)
  target_link_libraries(tropism_compiled PUBLIC tropism::tropism)
  target_compile_definitions(tropism_compiled INTERFACE TROPISM_COMPILED)
  set_target_properties(tropism_compiled PROPERTIES POSITION_INDEPENDENT_CODE ON)
endfunction()
