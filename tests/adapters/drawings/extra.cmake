# Without the libraries the suite is empty.
if(TARGET tropism::drawings)
  set(libraries tropism::drawings tropism::cutting)
  target_compile_definitions(test-${suite} PRIVATE HAS_DRAWINGS)
endif()
target_compile_options(test-${suite} PRIVATE -O0)

# Debian's Python modules serve only its own interpreter, which may not be the first on the path.
find_program(READERS_PYTHON python3 HINTS /usr/bin)
if(READERS_PYTHON AND TARGET tropism::drawings)
  add_test(NAME ${suite}-shapely
    COMMAND ${READERS_PYTHON} -B ${CMAKE_CURRENT_LIST_DIR}/shapely_test.py)
  set_tests_properties(${suite}-shapely PROPERTIES LABELS ${suite} TIMEOUT ${time_limit}
    SKIP_REGULAR_EXPRESSION "OK \\(skipped="
    ENVIRONMENT PROGRAM_FOLDER=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endif()
