#pragma once
// What is indoors in a drawing, in metres.

#include <optional>
#include <tropism/geometry/region.hpp>
#include <tropism/geometry/require.hpp>

namespace tropism::detail::drawings {

inline Vec2 extent_of(const Region& region) { return region.bounds().high - region.bounds().low; }

class Building {
 public:
  static constexpr double most_across = 1000;

  Building(Region drawn, std::optional<bool> solid) : drawn_(std::move(drawn)) {
    if (solid == false && drawn_.loops().empty())
      fail({"it has no closed shape to take as the floor"});
    const double most = solid ? (*solid ? 0 : infinity) : largest_courtyard();
    const bool is_clearly_floor = extent().prod() - drawn_.area() < most && most > 0;
    const double walled = is_clearly_floor ? 0 : walled_area();
    has_floor_ = walled < most;
    floor_area_ = has_floor_ ? drawn_.area() : walled;
  }

  const Region& drawn() const { return drawn_; }
  Vec2 extent() const { return extent_of(drawn_); }
  /// Otherwise its closed shapes are thick walls or columns.
  bool has_floor() const { return has_floor_; }
  double floor_area() const { return floor_area_; }

  bool is_solid(const Vec2& point) const { return !has_floor_ && is_in_a_shape(point); }

  bool is_indoors(const Vec2& point) const { return is_indoors(point, drawn_); }

  /// As it would be with these `walls` in place of the drawing's lines.
  bool is_indoors(const Vec2& point, const Region& walls) const {
    return has_floor_ ? is_in_a_shape(point) : !is_in_a_shape(point) && is_walled(point, walls);
  }

 private:
  bool is_in_a_shape(const Vec2& point) const {
    return !drawn_.loops().empty() && drawn_.contains(point);
  }

  /// Whether three quarters of the view is wall.
  static bool is_walled(const Vec2& point, const Region& walls) {
    int open = 0;
    for (int i = 0; i < 16 && open <= 4; ++i) {
      const Vec2 end = point + rotated(Vec2(2 * most_across, 0), (i + 0.5) * pi / 8);
      open += walls.first_hit(Segment2{point, end}) ? 0 : 1;
    }
    return open <= 4;
  }

  /// The floor's area if the shapes are solid. Its samples are spread by the golden ratio, as a
  /// grid of them could fall along the walls.
  double walled_area() const {
    constexpr int samples = 1000;
    int indoors = 0;
    for (int i = 0; i < samples; ++i) {
      const Vec2 share((i + 0.5) / samples, std::fmod((i + 0.5) * 0.6180339887, 1.0));
      const Vec2 point = drawn_.bounds().low + extent().cwiseProduct(share);
      indoors += !is_in_a_shape(point) && is_walled(point, drawn_) ? 1 : 0;
    }
    return extent().prod() * indoors / samples;
  }

  /// How large a space the shapes may surround, and still be a floor. It is 0 if they are too thin
  /// for one, or small beside the drawing.
  double largest_courtyard() const {
    if (drawn_.loops().empty()) return 0;
    double perimeter = 0;
    for (const auto& loop : drawn_.loops())
      for (std::size_t i = 0; i < loop.size(); ++i)
        perimeter += length(Vec2(loop[i] - loop[(i + 1) % loop.size()]));
    const double thickness = 2 * drawn_.area() / perimeter;
    if (thickness <= 0.6 || extent_of(Region(drawn_.loops())).prod() <= extent().prod() / 2)
      return 0;
    return drawn_.area() * (thickness < 1.5 ? 1 : 4);
  }

  Region drawn_;
  bool has_floor_ = false;
  double floor_area_ = 0;
};

}  // namespace tropism::detail::drawings
