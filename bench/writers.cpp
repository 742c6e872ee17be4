// Each writer on a million segments: its time beside that for a quarter as many, and its memory.
// Needs: libcairo2-dev

#include <filesystem>

#include "../tests/support/every_writer.hpp"
#include "support/child.hpp"
#include "support/table.hpp"

namespace {

constexpr std::size_t million = 1'000'000;

double seconds_to_write(const writers::Writer& writer, const writers::Walk& walk) {
  const std::string path = PROGRAM_FOLDER "/walk" + writer.ending;
  const double seconds = bench::seconds_of([&] { writer.write(path, walk, {}); });
  bench::check(std::filesystem::file_size(path) > 1000, path + " is nearly empty");
  std::filesystem::remove(path);
  return seconds;
}

/// The peak of a child process that writes `walk`, in MB.
double peak_memory(const writers::Writer& writer, const writers::Walk& walk) {
  return bench::peak_bytes_of([&] { seconds_to_write(writer, walk); }) / 1e6;
}

void declare(const writers::Writer& writer, int dimension) {
  const std::string name = writer.ending + (dimension == 3 ? " in 3D" : "");
  bench::measure(
      name,
      [=] {
        return seconds_to_write(writer, {million, dimension});
      },
      2);
  bench::measure(
      name + ", a quarter",
      [=] {
        return seconds_to_write(writer, {million / 4, dimension});
      },
      2);
  bench::ratio(name + ": a million segments / 250,000", name, name + ", a quarter",
               bench::at_most(5));
  bench::quantity(name + ": memory for a million segments, above that for 100", " MB", [=] {
    return peak_memory(writer, {million, dimension}) - peak_memory(writer, {100, dimension});
  });
}

}  // namespace

void bench::declare_benchmarks() {
  for (const writers::Writer& writer : writers::all()) declare(writer, 2);
  declare(writers::all().front(), 3);
}
