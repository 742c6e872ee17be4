target_compile_options(test-${suite} PRIVATE -O0)

# Each adapter is checked if its library is installed.
set(libraries Threads::Threads)
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
find_package(OpenMP QUIET COMPONENTS CXX)
find_package(TBB QUIET)
find_package(ZLIB QUIET)
foreach(library IN ITEMS tropism::cairo MPI::MPI_CXX OpenMP::OpenMP_CXX TBB::tbb ZLIB::ZLIB
    tropism::cutting tropism::drawings tropism::images tropism::meshes)
  if(TARGET ${library})
    list(APPEND libraries ${library})
    string(REGEX REPLACE "^tropism::|::.*" "" package ${library})
    string(TOUPPER ${package} package)
    target_compile_definitions(test-${suite} PRIVATE HAS_${package})
  endif()
endforeach()

find_package(Python3 COMPONENTS Interpreter QUIET)
if(Python3_FOUND)
  set(folders "$<TARGET_PROPERTY:test-${suite},INCLUDE_DIRECTORIES>")
  foreach(name IN ITEMS layout surface)
    add_test(NAME ${suite}-${name}
      COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_LIST_DIR}/${name}_test.py)
    set_tests_properties(${suite}-${name} PROPERTIES LABELS ${suite} TIMEOUT 600
      SKIP_REGULAR_EXPRESSION "^Skipped: "
      ENVIRONMENT "INCLUDE_FLAGS='-I$<JOIN:${folders},' '-I>'")
  endforeach()
endif()
