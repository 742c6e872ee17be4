// Reading a drawing and building its region, beside the same with a tenth of the edges.
// Needs: libpolyclipping-dev libpugixml-dev

#include <fstream>
#include <memory>
#include <tropism/adapters/read_region.hpp>

#include "support/table.hpp"

namespace {

namespace tp = tropism;
using tp::detail::join;

struct Sample {
  std::string text;
  std::size_t holes = 0;
};

std::string svg(const std::string& body) {
  return "<svg xmlns=\"http://www.w3.org/2000/svg\">\n" + body + "</svg>\n";
}

std::string dxf(const std::string& body) {
  return "0\nSECTION\n2\nENTITIES\n" + body + "0\nENDSEC\n0\nEOF\n";
}

double rounded(double value) { return std::round(value * 1e6) / 1e6; }

/// A shore with a bay for every 100 edges.
tp::Vec2 shore(std::size_t i, std::size_t edges) {
  const auto count = static_cast<double>(edges);
  const double angle = 2 * tp::pi * static_cast<double>(i % edges) / count;
  const tp::Vec2 at = tp::rotated(tp::Vec2(count + 100 * tp::sine(angle * count / 100), 0), angle);
  return {rounded(at[0]), rounded(at[1])};
}

Sample one_path(std::size_t edges) {
  std::string data;
  for (std::size_t i = 0; i < edges; ++i)
    data += join({i == 0 ? "M" : "L", shore(i, edges)[0], " ", shore(i, edges)[1]});
  return {svg("<path d=\"" + data + "Z\"/>\n")};
}

Sample shuffled_lines(std::size_t edges) {
  std::string body;
  for (std::size_t n = 0; n < edges; ++n) {
    const std::size_t i = n * 7919 % edges;
    const tp::Vec2 a = shore(i + n % 2, edges);
    const tp::Vec2 b = shore(i + 1 - n % 2, edges);
    body +=
        join({"0\nLINE\n8\n0\n10\n", a[0], "\n20\n", a[1], "\n11\n", b[0], "\n21\n", b[1], "\n"});
  }
  return {dxf(body)};
}

/// `outline(side)` spells the plate, and `hole(x, y)` each hole. No two are level.
Sample plate(std::size_t count, const auto& outline, const auto& hole) {
  const auto columns = static_cast<std::size_t>(std::sqrt(static_cast<double>(count))) + 1;
  std::string body = outline(10 * columns + 10);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t row = i / columns;
    body += hole(10.0 * static_cast<double>(i % columns + 1),
                 rounded(10.0 * static_cast<double>(row + 1) + tp::sine(static_cast<double>(i))));
  }
  return {body, count};
}

Sample round_holes(std::size_t edges) {
  const auto circle = [](double x, double y, double radius) {
    return join({"0\nCIRCLE\n8\n0\n10\n", x, "\n20\n", y, "\n40\n", radius, "\n"});
  };
  const Sample body = plate(
      edges / 160, [&](std::size_t side) { return circle(0, 0, 1.5 * static_cast<double>(side)); },
      [&](double x, double y) { return circle(x, y, 3); });
  return {dxf(body.text), body.holes};
}

/// A square hole may have a second square that abuts it, which Clipper must unite with it, or one
/// that touches its corner.
enum class Partner { none, abutting, at_corner };

Sample square_holes(std::size_t edges, Partner partner) {
  const bool paired = partner != Partner::none;
  const char* const second = partner == Partner::abutting ? "m3 1v3h3v-3z" : "m3 3v3h3v-3z";
  const Sample data = plate(
      edges / (paired ? 8 : 4),
      [](std::size_t side) {
        return join({"M0 0H", side, "V", side, "H0Z"});
      },
      [&](double x, double y) {
        return join({"M", x, " ", y, "v3h3v-3z", paired ? second : ""});
      });
  return {svg("<path d=\"" + data.text + "\"/>\n"),
          data.holes * (partner == Partner::at_corner ? 2 : 1)};
}

/// Is written when it is first read, and deleted at the end.
class SampleFile {
 public:
  SampleFile(std::function<Sample()> make, std::string path)
      : make_(std::move(make)), path_(std::move(path)) {}
  SampleFile(const SampleFile&) = delete;
  SampleFile& operator=(const SampleFile&) = delete;
  ~SampleFile() { std::remove(path_.c_str()); }

  double seconds_to_read() {
    if (make_) {
      const Sample sample = std::exchange(make_, nullptr)();
      std::ofstream(path_, std::ios::binary) << sample.text;
      holes_ = sample.holes;
    }
    tp::Region region;
    const double seconds = bench::seconds_of([&] { region = tp::read_region(path_); });
    bench::check(region.holes() == holes_, path_ + " has the wrong number of holes");
    return seconds;
  }

 private:
  std::function<Sample()> make_;
  std::string path_;
  std::size_t holes_ = 0;
};

void declare(const std::string& name, const std::function<Sample(std::size_t)>& make) {
  for (const std::size_t edges : {100'000U, 1'000'000U}) {
    const std::string title = join({name, " ", edges});
    const auto file =
        std::make_shared<SampleFile>([=] { return make(edges); }, PROGRAM_FOLDER "/" + title);
    bench::measure(
        title, [file] { return file->seconds_to_read(); }, 3);
  }
  bench::ratio("Read " + name + ": 1M edges / 100,000", name + " 1000000", name + " 100000",
               bench::at_most(13));
}

}  // namespace

void bench::declare_benchmarks() {
  declare("one SVG outline", one_path);
  declare("one DXF outline of shuffled lines", shuffled_lines);
  declare("a DXF plate with round holes", round_holes);
  declare("an SVG plate with square holes",
          [](std::size_t n) { return square_holes(n, Partner::none); });
  declare("an SVG plate with holes to unite",
          [](std::size_t n) { return square_holes(n, Partner::abutting); });
  declare("an SVG plate with holes that touch",
          [](std::size_t n) { return square_holes(n, Partner::at_corner); });
}
