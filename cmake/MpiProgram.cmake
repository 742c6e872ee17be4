# For the program in `source`, which starts itself under mpiexec. Sets `libraries` or `missing`.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(MPI_CXX_FOUND AND MPIEXEC_EXECUTABLE)
  set(libraries MPI::MPI_CXX)
  set_source_files_properties(${source} PROPERTIES
    COMPILE_DEFINITIONS MPIEXEC="${MPIEXEC_EXECUTABLE}")
else()
  set(missing "MPI (Debian's mpich and libmpich-dev)")
endif()
