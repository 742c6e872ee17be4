set_source_files_properties(vicsek.cpp PROPERTIES
  COMPILE_DEFINITIONS PICTURE_FOLDER="${PROJECT_SOURCE_DIR}/build/pictures")
