# The opt-in targets for the readers in adapters/. Each exists where its libraries are installed.

# tropism_add_reader(NAME HEADER LIBRARY [HEADER LIBRARY]...)
function(tropism_add_reader name)
  if(TARGET tropism::${name})
    return()
  endif()
  set(folders "")
  set(libraries "")
  while(ARGN)
    list(POP_FRONT ARGN header library)
    find_path(TROPISM_${library}_INCLUDE_DIR ${header})
    find_library(TROPISM_${library}_LIBRARY ${library})
    mark_as_advanced(TROPISM_${library}_INCLUDE_DIR TROPISM_${library}_LIBRARY)
    if(NOT TROPISM_${library}_INCLUDE_DIR OR NOT TROPISM_${library}_LIBRARY)
      return()
    endif()
    list(APPEND folders ${TROPISM_${library}_INCLUDE_DIR})
    list(APPEND libraries ${TROPISM_${library}_LIBRARY})
  endwhile()
  add_library(tropism::${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(tropism::${name} INTERFACE ${folders})
  target_link_libraries(tropism::${name} INTERFACE tropism::tropism ${libraries})
endfunction()

tropism_add_reader(drawings pugixml.hpp pugixml polyclipping/clipper.hpp polyclipping)

tropism_add_reader(images stb/stb_image.h stb)

tropism_add_reader(meshes assimp/Importer.hpp assimp minizip/unzip.h minizip)

tropism_add_reader(cairo cairo/cairo-pdf.h cairo)
