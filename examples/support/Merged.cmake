# For tests/run. Examples instantiate much the same templates, so in a shared translation unit they
# compile in under half the time. Each NAME is a link to one program, which runs the example that it
# is called as. `tests/portability/run copied-examples` checks that each builds alone.

set(examples_in_a_unit 21)

# Sets `result` to a unit that has these examples, each in a namespace below all their #includes.
function(merged_unit result)
  set(includes "")
  set(body "")
  foreach(name IN LISTS ARGN)
    set(source ${CMAKE_CURRENT_SOURCE_DIR}/${name}.cpp)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
    file(STRINGS ${source} own REGEX "^#include")
    list(APPEND includes ${own})
    string(MAKE_C_IDENTIFIER example_${name} space)
    string(APPEND body "namespace ${space} {\n#include \"${source}\"\n}\n")
  endforeach()
  list(JOIN includes "\n" includes)
  set(${result} ${CMAKE_CURRENT_BINARY_DIR}/merged-from-${ARGV1}.cpp)
  file(CONFIGURE OUTPUT ${${result}} CONTENT "@includes@\n@body@" @ONLY)
  set(${result} ${${result}} PARENT_SCOPE)
endfunction()

function(add_merged_examples)
  set(declarations "")
  set(calls "")
  foreach(name IN LISTS ARGN)
    string(MAKE_C_IDENTIFIER example_${name} space)
    string(APPEND declarations "namespace ${space} { int main(int, char**); }\n")
    string(APPEND calls "  if (name == \"${name}\") return ${space}::main(argc, argv);\n")
  endforeach()
  file(CONFIGURE OUTPUT merged-main.cpp @ONLY CONTENT [[
@declarations@
int main(int argc, char** argv) {
  const std::string name = std::filesystem::path(argv[0]).filename();
@calls@
  std::fprintf(stderr, "there is no example named %s\n", name.c_str());
  return 2;
}
]])
  add_executable(merged-examples ${CMAKE_CURRENT_BINARY_DIR}/merged-main.cpp)
  target_link_libraries(merged-examples PRIVATE example_support)
  target_precompile_headers(merged-examples REUSE_FROM example_headers)
  add_dependencies(examples merged-examples)

  math(EXPR last "${ARGC} - 1")
  foreach(first RANGE 0 ${last} ${examples_in_a_unit})
    list(SUBLIST ARGN ${first} ${examples_in_a_unit} names)
    merged_unit(unit ${names})
    target_sources(merged-examples PRIVATE ${unit})
  endforeach()
  foreach(name IN LISTS ARGN)
    add_custom_command(TARGET merged-examples POST_BUILD
      COMMAND ${CMAKE_COMMAND} -E create_symlink merged-examples ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name})
  endforeach()
endfunction()
