#pragma once
// Needs: libpolyclipping-dev

#include <polyclipping/clipper.hpp>
#include <tropism/geometry/region.hpp>

namespace tropism::detail::cutting {

using Int = ClipperLib::cInt;
using IntPoint = ClipperLib::IntPoint;
using IntPath = ClipperLib::Path;
using IntPaths = ClipperLib::Paths;

inline constexpr double most_points = 30'000'000;

inline void require_room_for(double points) {
  if (!(points <= most_points))
    fail(
        {"the outlines need more than 30,000,000 points: raise the tolerance, or use fewer "
         "shapes"});
}

inline Vec2 real(const IntPoint& at) {
  return {static_cast<double>(at.X), static_cast<double>(at.Y)};
}
inline Int nearest_even(double value) { return 2 * std::llround(value / 2); }
inline IntPoint even_point(const Vec2& at) { return {nearest_even(at[0]), nearest_even(at[1])}; }

inline bool is_before(const IntPoint& a, const IntPoint& b) {
  return a.X != b.X ? a.X < b.X : a.Y < b.Y;
}

inline bool is_path_before(const IntPath& a, const IntPath& b) {
  return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end(), is_before);
}

/// Whether `point` is within `reach` of the edge from `a` to `b`.
inline bool is_near(const IntPoint& a, const IntPoint& b, const IntPoint& point, double reach) {
  const Vec2 span = real(b) - real(a), offset = real(point) - real(a);
  const double share = a == b ? 0 : std::clamp(dot(offset, span) / squared_length(span), 0.0, 1.0);
  return squared_length(offset - span * share) <= reach * reach;
}

/// Two grids, centred on the work. Results lie on pixels, which are a few of a Region's hairlines
/// wide. Clipper works in far finer units, so that snapping to pixels hides its rounding.
class Grid {
 public:
  static constexpr int pixel_bits = 15;
  static constexpr Int units_in_pixel = Int{1} << pixel_bits;

  /// `bounds` holds the input and the result.
  explicit Grid(const Box2& bounds) {
    const double farthest = (std::max)(length(bounds.low), length(bounds.high));
    if (!(farthest <= 1e60)) fail({"the outlines reach ", farthest, ", which is not within 1e60"});
    pixel_ = std::ldexp(1.0, std::ilogb((std::max)(4 * hairline(bounds), 1e-60)) + 1);
    for (int axis = 0; axis < 2; ++axis)
      origin_[axis] = std::round((bounds.low[axis] + bounds.high[axis]) / 2 / pixel_) * pixel_;
  }

  double pixel() const { return pixel_; }
  double units(double size) const { return size / pixel_ * units_in_pixel; }
  IntPoint point(const Vec2& at) const {
    return even_point({units(at[0] - origin_[0]), units(at[1] - origin_[1])});
  }

  IntPaths paths(const Region::Lines& loops) const {
    IntPaths result(loops.size());
    for (std::size_t i = 0; i < loops.size(); ++i) {
      result[i].reserve(loops[i].size() + 1);
      for (const Vec2& at : loops[i]) result[i].push_back(point(at));
    }
    return result;
  }

  /// From loops in pixels. Nothing is rounded.
  Region region(IntPaths loops) const {
    Region::Lines lines(loops.size());
    for (std::size_t i = 0; i < loops.size(); ++i) {
      lines[i].reserve(loops[i].size());
      for (const IntPoint& at : std::exchange(loops[i], {}))
        lines[i].emplace_back(origin_ + real(at) * pixel_);
    }
    return Region(std::move(lines));
  }

 private:
  Vec2 origin_;
  double pixel_;
};

}  // namespace tropism::detail::cutting
