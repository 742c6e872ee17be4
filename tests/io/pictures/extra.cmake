# Needs: libcairo2-dev
if(TARGET tropism::cairo)
  set(libraries tropism::cairo)
  target_compile_definitions(test-${suite} PRIVATE HAS_CAIRO)
endif()

# The scripts give specimen files to other programs. Debian's Python modules serve only its own
# interpreter, which may not be the first on the path.
find_program(READERS_PYTHON python3 HINTS /usr/bin)
if(READERS_PYTHON AND TARGET tropism::cairo)
  foreach(name IN ITEMS readers player models)
    add_test(NAME ${suite}-${name}
      COMMAND ${READERS_PYTHON} -B ${CMAKE_CURRENT_LIST_DIR}/${name}_test.py)
    set_tests_properties(${suite}-${name} PROPERTIES LABELS ${suite} TIMEOUT ${time_limit}
      SKIP_REGULAR_EXPRESSION "OK \\(skipped="
      ENVIRONMENT PROGRAM_FOLDER=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  endforeach()
endif()
