# Without the libraries the suite is empty.
if(TARGET tropism::drawings)
  set(libraries tropism::drawings)
  target_compile_definitions(test-${suite} PRIVATE HAS_DRAWINGS)
endif()
target_compile_options(test-${suite} PRIVATE -O0)
