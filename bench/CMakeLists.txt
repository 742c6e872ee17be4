tropism_require_benchmark()
tropism_require_nanoflann()

add_library(bench_peer OBJECT support/peer.cpp)
target_link_libraries(bench_peer PRIVATE nanoflann::nanoflann)
target_compile_features(bench_peer PRIVATE cxx_std_20)
target_compile_options(bench_peer PRIVATE -O3 -march=native)

add_library(bench_support STATIC support/table.cpp $<TARGET_OBJECTS:bench_peer>)
target_link_libraries(bench_support PUBLIC tropism_development benchmark::benchmark)
get_target_property(eigen_folders Eigen3::Eigen INTERFACE_INCLUDE_DIRECTORIES)
list(GET eigen_folders 0 eigen_folder)
target_compile_definitions(bench_support INTERFACE
  COMPILER="${CMAKE_CXX_COMPILER}" PROJECT_FOLDER="${PROJECT_SOURCE_DIR}"
  PROGRAM_FOLDER="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" EIGEN_FOLDER="${eigen_folder}")

# Each NAME.cpp is a program, bench-NAME. support/NAME.cmake may set `libraries` or `missing`.
add_custom_target(benchmarks)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  set(libraries "")
  set(missing "")
  include(${CMAKE_CURRENT_SOURCE_DIR}/support/${name}.cmake OPTIONAL)
  if(missing)
    message(STATUS "Skipping the benchmark ${name}, which needs ${missing}")
    continue()
  endif()
  add_executable(bench-${name} ${source})
  target_link_libraries(bench-${name} PRIVATE bench_support ${libraries})
  add_dependencies(benchmarks bench-${name})
endforeach()
