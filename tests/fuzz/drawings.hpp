#pragma once
// What must hold for any bytes given to the SVG and DXF readers: they are refused in one line, or
// else they give curves, and a region that lies within the curves' bounds.

#include <stdexcept>
#include <tropism/adapters/detail/drawings/parse.hpp>

namespace fuzz {

/// Returns whether `bytes` gave a region.
inline bool check_drawing(const std::string& bytes) {
  namespace drawings = tropism::detail::drawings;
  const auto expect = [](bool condition, const std::string& what) {
    if (!condition) throw std::logic_error(what);
  };
  const tropism::DrawingSettings settings{.layer = bytes.size() % 8 == 0 ? "0,a" : "",
                                          .walls = bytes.size() % 4 != 1,
                                          .max_bytes = 100'000,
                                          .max_points = 3000,
                                          .note = [](const std::string&) {}};
  const auto read = [&](const auto& make) { return drawings::parse("x", bytes, settings, make); };
  try {
    const tropism::Region region = read([](auto& outlines) { return outlines.region(); });
    tropism::Box2 bounds = drawings::empty_box();
    for (const drawings::Curve& curve : read([](auto& outlines) { return outlines.chains(); }))
      bounds = drawings::box_of(curve.points, bounds);
    const double size = drawings::diagonal(bounds);
    expect(region.area() >= 0 && region.area() <= size * size, "the area is out of bounds");
    return true;
  } catch (const tropism::Error& error) {
    const std::string message = error.what();
    expect(message.starts_with('x') && message.find('\n') == message.npos, message);
    // These are a Region's own, and mean that it was handed bad loops.
    for (const char* start : {"x: a region's", "x: loop ", "x: wall "})
      expect(!message.starts_with(start), message);
    return false;
  }
}

}  // namespace fuzz
