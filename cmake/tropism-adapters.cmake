# The opt-in targets for adapters/. Each exists where its libraries are installed. Its HEADERS, if
# any, become a static library that is built in the user's project, and only if it is linked.

# Clipper's functions take std::vector, so it links only with the standard library that it was
# built for. Sets `result` to false if -stdlib has chosen another.
function(tropism_can_link_clipper result)
  set(${result} TRUE PARENT_SCOPE)
  if(NOT "${CMAKE_CXX_COMPILER_ARG1} ${CMAKE_CXX_FLAGS}" MATCHES "-stdlib=")
    return()
  endif()
  include(CheckCXXSourceCompiles)
  set(CMAKE_REQUIRED_INCLUDES ${tropism_polyclipping_INCLUDE_DIR})
  set(CMAKE_REQUIRED_LIBRARIES ${tropism_polyclipping_LIBRARY})
  check_cxx_source_compiles("#include <polyclipping/clipper.hpp>
    int main() { return ClipperLib::Area(ClipperLib::Path()) != 0; }" tropism_polyclipping_LINKS)
  set(${result} "${tropism_polyclipping_LINKS}" PARENT_SCOPE)
endfunction()

# tropism_add_adapter(NAME HEADERS HEADER... NEEDS THEIR_HEADER THEIR_LIBRARY...)
function(tropism_add_adapter name)
  cmake_parse_arguments(PARSE_ARGV 1 own "" "" "HEADERS;NEEDS")
  if(TARGET tropism::${name} OR NOT CMAKE_CXX_COMPILER_LOADED)
    return()
  endif()
  set(folders "")
  set(libraries "")
  while(own_NEEDS)
    list(POP_FRONT own_NEEDS header library)
    find_path(tropism_${library}_INCLUDE_DIR ${header})
    find_library(tropism_${library}_LIBRARY ${library})
    mark_as_advanced(tropism_${library}_INCLUDE_DIR tropism_${library}_LIBRARY)
    if(NOT tropism_${library}_INCLUDE_DIR OR NOT tropism_${library}_LIBRARY)
      return()
    endif()
    if(library STREQUAL "polyclipping")
      tropism_can_link_clipper(can_link)
      if(NOT can_link)
        return()
      endif()
    endif()
    list(APPEND folders ${tropism_${library}_INCLUDE_DIR})
    list(APPEND libraries ${tropism_${library}_LIBRARY})
  endwhile()

  if(NOT own_HEADERS)
    add_library(tropism::${name} INTERFACE IMPORTED GLOBAL)
    target_include_directories(tropism::${name} INTERFACE ${folders})
    target_link_libraries(tropism::${name} INTERFACE tropism::tropism ${libraries})
    return()
  endif()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/tropism-${name}.cpp)
  list(TRANSFORM own_HEADERS REPLACE "(.+)" "#include <tropism/adapters/\\1>\n")
  string(JOIN "" includes ${own_HEADERS})
  file(CONFIGURE OUTPUT ${source} CONTENT "#define TROPISM_COMPILING_ADAPTER\n${includes}")
  add_library(tropism_${name} STATIC EXCLUDE_FROM_ALL ${source})
  add_library(tropism::${name} ALIAS tropism_${name})
  target_include_directories(tropism_${name} SYSTEM PUBLIC ${folders})
  target_link_libraries(tropism_${name} PUBLIC tropism::tropism ${libraries})
  string(TOUPPER ${name} macro)
  target_compile_definitions(tropism_${name} INTERFACE TROPISM_LINKS_${macro})
  set_target_properties(tropism_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
endfunction()

tropism_add_adapter(drawings HEADERS read_region.hpp read_paths.hpp read_floor_plan.hpp
  NEEDS pugixml.hpp pugixml polyclipping/clipper.hpp polyclipping)

tropism_add_adapter(images HEADERS read_image.hpp NEEDS stb/stb_image.h stb)

tropism_add_adapter(meshes HEADERS read_mesh.hpp
  NEEDS assimp/Importer.hpp assimp minizip/unzip.h minizip)

tropism_add_adapter(cutting HEADERS cutting.hpp NEEDS polyclipping/clipper.hpp polyclipping)

tropism_add_adapter(cairo NEEDS cairo/cairo-pdf.h cairo)
