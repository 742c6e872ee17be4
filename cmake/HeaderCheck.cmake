# The target header-check compiles each header alone, under stricter warnings than the programs.

find_package(PkgConfig REQUIRED)
pkg_check_modules(adapted IMPORTED_TARGET QUIET cairo mpich)

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include
  ${PROJECT_SOURCE_DIR}/include/*.hpp)
set(sources "")
foreach(header IN LISTS headers)
  string(MAKE_C_IDENTIFIER ${header} name)
  file(CONFIGURE OUTPUT alone/${name}.cpp CONTENT "#include <${header}>\n")
  list(APPEND sources ${PROJECT_BINARY_DIR}/alone/${name}.cpp)
endforeach()

add_library(header-check OBJECT ${sources})
target_link_libraries(header-check PRIVATE tropism_development)
target_include_directories(header-check SYSTEM PRIVATE ${adapted_INCLUDE_DIRS})
target_compile_options(header-check PRIVATE -O0 -Wconversion -fopenmp)
target_precompile_headers(header-check PRIVATE <Eigen/Core>)
