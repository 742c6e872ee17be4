#pragma once
// Needs: libpolyclipping-dev

#include <algorithm>
#include <cmath>
#include <polyclipping/clipper.hpp>
#include <tropism/geometry/detail/loop_check.hpp>
#include <vector>

namespace tropism::detail {

/// Carries loops to and from Clipper's integers. The grid is centred on the work, so its fineness
/// follows the work's size and not its distance from the origin. Its step is a power of two, so the
/// way back is exact.
class ClipperGrid {
 public:
  /// `bounds` holds the input, and roughly the result too.
  explicit ClipperGrid(const Box2& bounds) {
    // Clipper finds crossings in doubles, which need some bits to spare.
    const double finest = (std::max)(
        {length(bounds.high - bounds.low) * 0x1p-41, length(bounds.low) * 0x1p-52, 0x1p-500});
    step_ = std::ldexp(1.0, std::ilogb(finest) + 1);
    for (int axis = 0; axis < 2; ++axis)
      origin_[axis] = std::round((bounds.low[axis] + bounds.high[axis]) / 2 / step_) * step_;
  }

  /// The length of one of Clipper's units.
  double step() const { return step_; }

  ClipperLib::IntPoint point(const Vec2& at) const {
    return {std::llround((at[0] - origin_[0]) / step_), std::llround((at[1] - origin_[1]) / step_)};
  }

  ClipperLib::Path path(std::span<const Vec2> loop) const {
    ClipperLib::Path result;
    result.reserve(loop.size());
    for (const Vec2& at : loop) result.push_back(point(at));
    return result;
  }

  /// Without the slivers that rounding leaves, which a Region would refuse.
  std::vector<std::vector<Vec2>> loops(const ClipperLib::Paths& paths) const {
    std::vector<std::vector<Vec2>> result;
    for (const ClipperLib::Path& path : paths) {
      std::vector<Vec2> loop;
      loop.reserve(path.size());
      for (const ClipperLib::IntPoint& at : path)
        loop.emplace_back(origin_ +
                          Vec2(static_cast<double>(at.X), static_cast<double>(at.Y)) * step_);
      if (!is_sliver(loop, 4 * step_)) result.push_back(std::move(loop));
    }
    return result;
  }

  /// Whether a loop is thinner than `width`, on average.
  static bool is_sliver(std::span<const Vec2> loop, double width) {
    double perimeter = 0;
    for (std::size_t i = 0; i < loop.size(); ++i)
      perimeter += length(loop[i] - loop[i == 0 ? loop.size() - 1 : i - 1]);
    return 2 * std::abs(signed_area(loop)) <= width * perimeter;
  }

 private:
  Vec2 origin_;
  double step_;
};

}  // namespace tropism::detail
