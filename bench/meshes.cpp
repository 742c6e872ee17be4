// Reading a mesh and building its tree: the time for ten times the triangles, and the memory.
// Needs: libassimp-dev libminizip-dev

#include <fstream>
#include <memory>
#include <tropism/adapters/read_mesh.hpp>

#include "support/child.hpp"
#include "support/table.hpp"

namespace {

namespace tp = tropism;

/// A torus in a file, which lasts as long as this does.
class TorusFile {
 public:
  TorusFile(const std::string& format, int around, int across)
      : around_(around),
        across_(across),
        path_(PROGRAM_FOLDER "/torus " + std::to_string(around) + ' ' + format) {
    std::ofstream file(path_, std::ios::binary);
    format.ends_with(".obj") ? write_obj(file) : write_stl(file, format.starts_with("text"));
  }
  TorusFile(const TorusFile&) = delete;
  ~TorusFile() { std::remove(path_.c_str()); }

  double seconds_to_read() const {
    tp::Mesh mesh;
    const double seconds = bench::seconds_of([&] { mesh = tp::read_mesh(path_); });
    bench::check(mesh.triangles().size() == count() && mesh.is_closed(), path_ + " was misread");
    return seconds;
  }

  /// The peak of a child process that reads it, in bytes.
  double peak_memory() const {
    return bench::peak_bytes_of([this] { seconds_to_read(); });
  }

 private:
  std::uint32_t count() const { return static_cast<std::uint32_t>(2 * around_ * across_); }

  tp::Vec3f vertex(int index) const {
    const int ring = index / across_;
    const auto u = tp::sine_cosine(2 * tp::pi * ring / around_);
    const auto v = tp::sine_cosine(2 * tp::pi * (index % across_) / across_);
    const double radius = 30 + 10 * v.cosine;
    return tp::Vec3(radius * u.cosine, radius * u.sine, 10 * v.sine).cast<float>();
  }

  void for_each_triangle(const auto& visit) const {
    const auto at = [this](int i, int j) { return i % around_ * across_ + j % across_; };
    for (int i = 0; i < around_; ++i)
      for (int j = 0; j < across_; ++j) {
        visit(std::array{at(i, j), at(i + 1, j), at(i + 1, j + 1)});
        visit(std::array{at(i, j), at(i + 1, j + 1), at(i, j + 1)});
      }
  }

  static std::string text_of(const tp::Vec3f& p) {
    return tp::detail::join({p[0], " ", p[1], " ", p[2], "\n"});
  }

  void write_obj(std::ofstream& file) const {
    for (int i = 0; i < around_ * across_; ++i) file << "v " << text_of(vertex(i));
    for_each_triangle([&](std::array<int, 3> corners) {
      file << "f " << corners[0] + 1 << ' ' << corners[1] + 1 << ' ' << corners[2] + 1 << '\n';
    });
  }

  void write_stl(std::ofstream& file, bool as_text) const {
    const auto put = [&](const auto& value) {
      file.write(reinterpret_cast<const char*>(&value), sizeof value);
    };
    if (as_text) {
      file << "solid torus\n";
      for_each_triangle([&](std::array<int, 3> corners) {
        file << "facet normal 0 0 0\n outer loop\n";
        for (const int corner : corners) file << "  vertex " << text_of(vertex(corner));
        file << " endloop\nendfacet\n";
      });
      file << "endsolid\n";
      return;
    }
    file << std::string(80, ' ');
    put(count());
    for_each_triangle([&](std::array<int, 3> corners) {
      put(std::array<float, 3>{});
      for (const int corner : corners) put(vertex(corner));
      put(std::uint16_t{0});
    });
  }

  int around_, across_;
  std::string path_;
};

void declare(const std::string& format) {
  const auto large = std::make_shared<TorusFile>(format, 1000, 500);
  const auto small = std::make_shared<TorusFile>(format, 400, 125);
  bench::measure(
      format, [=] { return large->seconds_to_read(); }, 3);
  bench::measure(format + ", a tenth", [=] { return small->seconds_to_read(); });
  bench::ratio(format + ": read and build a million triangles / 100,000", format,
               format + ", a tenth", bench::at_most(13));
  bench::quantity(
      format + ": peak memory for each of a million triangles", " B",
      [=] { return (large->peak_memory() - TorusFile(format, 4, 4).peak_memory()) / 1e6; },
      bench::at_most(150));
}

}  // namespace

void bench::declare_benchmarks() {
  for (const char* format : {"binary .stl", "text .stl", "text .obj"}) declare(format);
}
