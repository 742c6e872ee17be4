# The suite's own test, which is added after this file is read, runs the program as a single rank.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(MPI_CXX_FOUND AND MPIEXEC_EXECUTABLE)
  set(libraries MPI::MPI_CXX)
  target_compile_definitions(test-${suite} PRIVATE HAS_MPI)
  # The ranks talk through shared memory alone. Open MPI needs leave to start more than one a core.
  # UCX's memory hooks crash the thread sanitizer.
  set(environment UCX_TLS=self,sm UCX_MEM_EVENTS=no OMPI_MCA_rmaps_base_oversubscribe=1
    PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe)
  foreach(ranks 2 3 4)
    add_test(NAME ${suite}-${ranks}
      COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks} $<TARGET_FILE:test-${suite}>)
    set_tests_properties(${suite}-${ranks} PROPERTIES LABELS ${suite} TIMEOUT ${time_limit} RUN_SERIAL ON
      ENVIRONMENT "${environment}")
  endforeach()
  set(property "ENVIRONMENT \"${environment}\"")
else()
  message(STATUS "Skipping the tests of ${suite}, which need MPI")
  set(property "DISABLED ON")
endif()
cmake_language(EVAL CODE "cmake_language(DEFER CALL set_tests_properties ${suite} PROPERTIES ${property})")
