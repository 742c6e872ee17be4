# Without zlib, --pattern refuses a .gz file.
find_package(ZLIB QUIET)
if(TARGET ZLIB::ZLIB)
  set(libraries ZLIB::ZLIB)
  set_source_files_properties(life.cpp PROPERTIES COMPILE_DEFINITIONS HAS_ZLIB)
endif()
