set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(MPI_CXX_FOUND AND MPIEXEC_EXECUTABLE)
  set(libraries MPI::MPI_CXX)
  set_source_files_properties(ranks.cpp PROPERTIES
    COMPILE_DEFINITIONS MPIEXEC="${MPIEXEC_EXECUTABLE}")
else()
  set(missing "MPI (Debian's mpich and libmpich-dev)")
endif()
