# Defines Cairo::Cairo, if Cairo is installed.
find_path(CAIRO_INCLUDE_DIR cairo-pdf.h PATH_SUFFIXES cairo)
find_library(CAIRO_LIBRARY cairo)
if(CAIRO_INCLUDE_DIR AND CAIRO_LIBRARY AND NOT TARGET Cairo::Cairo)
  add_library(Cairo::Cairo INTERFACE IMPORTED GLOBAL)
  target_include_directories(Cairo::Cairo INTERFACE ${CAIRO_INCLUDE_DIR})
  target_link_libraries(Cairo::Cairo INTERFACE ${CAIRO_LIBRARY})
endif()
