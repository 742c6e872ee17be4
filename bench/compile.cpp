// What including the library costs a user's build.

#include <cstdlib>

#include "support/table.hpp"

namespace {

/// `input` is a shell command that prints the source.
double compile_seconds(const std::string& input, const std::string& flags = "") {
  const std::string command = input +
                              " | '" COMPILER
                              "' -std=c++20 -O2 -ffp-contract=off -I'" PROJECT_FOLDER
                              "/include' -I'" EIGEN_FOLDER "' -x c++ -c - -o /dev/null " +
                              flags;
  return bench::seconds_of([&] { bench::check(std::system(command.c_str()) == 0, command); });
}

}  // namespace

void bench::declare_benchmarks() {
  constexpr const char* hello = "cat '" PROJECT_FOLDER "/examples/hello.cpp'";
  measure("hello", [] { return compile_seconds(hello); });
  measure("hello, compiled", [] { return compile_seconds(hello, "-DTROPISM_COMPILED"); });
  measure("eigen", [] {
    return compile_seconds(R"(printf '#include <Eigen/Core>\n#include <Eigen/Geometry>\n')");
  });
  ratio("Compiling at -O2: hello.cpp / Eigen's Core and Geometry alone", "hello", "eigen",
        at_most(3.5));
  ratio("The same with tropism::compiled", "hello, compiled", "eigen", at_most(2.5));
}
