# hello takes no options, so the gallery gets its player from a copy that writes one.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
file(READ ${source} text)
string(REPLACE "write_svg(\"twigs.svg\"" "write_html(\"twigs.html\"" text "${text}")
file(CONFIGURE OUTPUT hello-player.cpp CONTENT "#include <tropism/io/html.hpp>\n@text@" @ONLY)
add_executable(hello-player EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/hello-player.cpp)
target_link_libraries(hello-player PRIVATE tropism_development)
