if(TARGET tropism::cairo)
  set(libraries tropism::cairo)
  set_source_files_properties(${source} PROPERTIES COMPILE_DEFINITIONS HAS_CAIRO)
endif()
