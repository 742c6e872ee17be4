include(${PROJECT_SOURCE_DIR}/cmake/MpiProgram.cmake)
