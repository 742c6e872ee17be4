# tropism_add_page(NAME SOURCE... [COMMAND TEXT] [FOLDER PATH] [OPTIONS FLAG...] [EXCLUDE_FROM_ALL])
#
# The target NAME-page makes NAME.html, in which a program that uses tp::App runs. It is for an
# ordinary project, beside the native program: it calls Emscripten's em++ itself.
#   COMMAND  what the page's command line starts with; ./NAME by default
#   FOLDER   where the page goes; the current build folder by default
#   OPTIONS  for em++ as it compiles each SOURCE, such as -I and -D

function(tropism_find_page_sources include_folder)
  get_filename_component(include_folder ${include_folder} ABSOLUTE)
  get_target_property(eigen Eigen3::Eigen INTERFACE_INCLUDE_DIRECTORIES)
  set_property(GLOBAL PROPERTY tropism_page_include ${include_folder})
  set_property(GLOBAL PROPERTY tropism_page_eigen "${eigen}")
endfunction()

# _tropism_compile_for_page(SOURCE OBJECT FLAG...)
function(_tropism_compile_for_page source object)
  get_property(include GLOBAL PROPERTY tropism_page_include)
  get_property(eigen GLOBAL PROPERTY tropism_page_eigen)
  get_filename_component(name ${source} NAME)
  add_custom_command(OUTPUT ${object} DEPENDS ${source} DEPFILE ${object}.d
    COMMAND ${TROPISM_EMSCRIPTEN} -std=c++20 -DNDEBUG -ffp-contract=off -msimd128 -fwasm-exceptions
      -I${include} "-isystem$<JOIN:${eigen},;-isystem>"
      -include ${include}/tropism/app/detail/web/older_library.hpp
      ${ARGN} -MD -MF ${object}.d -c ${source} -o ${object}
    COMMENT "Compiling ${name} for a page" COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

# One object, which all the pages share.
function(_tropism_add_page_driver object)
  get_property(include GLOBAL PROPERTY tropism_page_include)
  set(sources app.cpp footprint.cpp option_table.cpp results.cpp settings_file.cpp words.cpp
    web/driver.cpp)
  list(TRANSFORM sources REPLACE "(.+)" "#include <tropism/app/detail/\\1>\n")
  string(JOIN "" includes ${sources})
  set(source ${CMAKE_BINARY_DIR}/tropism-pages/driver.cpp)
  file(CONFIGURE OUTPUT ${source} CONTENT "#define TROPISM_SAMPLE_FOLDER \"samples\"\n${includes}")
  _tropism_compile_for_page(${source} ${object} -Os)
  add_custom_target(tropism-page-driver DEPENDS ${object})
endfunction()

function(tropism_add_page name)
  cmake_parse_arguments(PARSE_ARGV 1 own "EXCLUDE_FROM_ALL" "COMMAND;FOLDER" "OPTIONS")
  if(NOT own_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "tropism_add_page(${name}) needs a source file")
  endif()
  find_program(TROPISM_EMSCRIPTEN NAMES em++ em++.bat HINTS $ENV{EMSDK}/upstream/emscripten)
  get_filename_component(beside "$ENV{EMSDK_NODE}" DIRECTORY)
  find_program(TROPISM_NODE NAMES node nodejs HINTS ${beside})
  if(NOT TROPISM_EMSCRIPTEN OR NOT TROPISM_NODE)
    message(FATAL_ERROR "tropism_add_page(${name}) needs em++ and node (Debian's emscripten)")
  endif()
  if(NOT own_COMMAND)
    set(own_COMMAND ./${name})
  endif()
  get_filename_component(page "./${name}.html" ABSOLUTE BASE_DIR ${CMAKE_CURRENT_BINARY_DIR})
  if(own_FOLDER)
    get_filename_component(page ${own_FOLDER}/${name}.html ABSOLUTE BASE_DIR ${CMAKE_CURRENT_BINARY_DIR})
  endif()
  get_filename_component(page_folder ${page} DIRECTORY)
  set(scratch ${CMAKE_BINARY_DIR}/tropism-pages/${name}-page)
  file(MAKE_DIRECTORY ${scratch})

  set(driver ${CMAKE_BINARY_DIR}/tropism-pages/driver.o)
  if(NOT TARGET tropism-page-driver)
    _tropism_add_page_driver(${driver})
  endif()
  set(objects "")
  foreach(source IN LISTS own_UNPARSED_ARGUMENTS)
    get_filename_component(source ${source} ABSOLUTE)
    list(LENGTH objects number)
    _tropism_compile_for_page(${source} ${scratch}/${number}.o -O3 ${own_OPTIONS})
    list(APPEND objects ${scratch}/${number}.o)
  endforeach()

  set(with_modules "")
  if(EXISTS /usr/share/nodejs/acorn)  # Debian's em++ needs it, and only Debian's node looks there
    set(with_modules ${CMAKE_COMMAND} -E env NODE_PATH=/usr/share/nodejs)
  endif()
  # The model's objects come first, so that the faster copy of an inline function is kept.
  add_custom_command(OUTPUT ${scratch}/program.js ${scratch}/program.wasm DEPENDS ${objects} ${driver}
    COMMAND ${with_modules} ${TROPISM_EMSCRIPTEN} ${objects} ${driver} -o ${scratch}/program.js
      -O2 -msimd128 -fwasm-exceptions -sENVIRONMENT=worker -sMODULARIZE=1 -sEXPORT_NAME=makeProgram
      -sINVOKE_RUN=0 -sALLOW_MEMORY_GROWTH=1 -sTOTAL_STACK=8MB -sINITIAL_MEMORY=32MB
      -sFORCE_FILESYSTEM=1 -sEXPORTED_FUNCTIONS=_main,_tropism_answer
      -sEXPORTED_RUNTIME_METHODS=FS,callMain
    COMMENT "Linking ${name} for a page" VERBATIM)

  get_property(include GLOBAL PROPERTY tropism_page_include)
  file(GLOB scripts ${include}/tropism/app/detail/web/*.js ${include}/tropism/app/detail/web/live.*
    ${include}/tropism/io/detail/player/web/*)
  add_custom_command(OUTPUT ${page} DEPENDS ${scratch}/program.js ${scratch}/program.wasm ${scripts}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${page_folder}
    COMMAND ${TROPISM_NODE} ${include}/tropism/app/detail/web/pack.js ${scratch}/program.js
      ${scratch}/program.wasm ${name} ${own_COMMAND} ${page}
    COMMENT "Packing ${name}.html" VERBATIM)
  set(all ALL)
  if(own_EXCLUDE_FROM_ALL)
    set(all "")
  endif()
  add_custom_target(${name}-page ${all} DEPENDS ${page})
  add_dependencies(${name}-page tropism-page-driver)
endfunction()
