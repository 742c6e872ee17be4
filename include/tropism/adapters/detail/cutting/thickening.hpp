#pragma once
// Needs: libpolyclipping-dev

#include <tropism/adapters/detail/cutting/overlay.hpp>
#include <tropism/adapters/detail/cutting/swelling.hpp>
#include <tropism/core/scene.hpp>
#include <tropism/io/detail/pictures/painter.hpp>

namespace tropism::detail::cutting {

/// Each figure that shows, with an image as boxes.
inline void for_each_flat(const Scene& scene, FigureSink visit) {
  scene.for_each([&](const Figure& figure, const FigureOrigin&) {
    if (is_clear(figure)) return;
    if (figure.dimension != 2)
      fail({"thicken takes a flat scene, but this one has shapes in 3D: use solidify"});
    figure.form == Form::image ? for_each_run(*figure.image, visit) : visit(figure);
  });
}

/// A box that holds the thickened scene, unless that is empty.
inline std::optional<Box2> thickened_bounds(const Scene& scene, double width) {
  std::optional<Box2> bounds;
  for_each_flat(scene, [&](const Figure& figure) {
    const bool is_arrow = figure.form == Form::arrow;
    const double reach = width / 2 + std::abs(figure.radius) + std::abs(figure.end_radius) +
                         (is_arrow ? length(figure.points[1]) : 0);
    for (const Vec3& point : is_arrow ? figure.points.first(1) : figure.points) {
      if (!std::isfinite(point[0] + point[1] + reach))
        fail({"thicken met a shape that is not finite, at ", point_text<2>({point[0], point[1]})});
      const Box2 box = Box2{{point[0], point[1]}, {point[0], point[1]}}.grown(reach);
      bounds = bounds.value_or(box).including(box.low).including(box.high);
    }
  });
  return bounds;
}

/// Gathers figures as loops whose windings are nowhere negative, so that their sum is the union.
class Thickening {
 public:
  Thickening(const Grid& grid, double width, double tolerance)
      : grid_(grid), radius_(grid.units(width / 2)), tolerance_(grid.units(tolerance)) {}

  void add(const Figure& figure) {
    const std::span<const Vec3> points = figure.points;
    const double radius = grid_.units(std::abs(figure.radius));
    switch (figure.form) {
      case Form::sphere:
        if (figure.style.is_filled) return discs_.push_back({at(points[0]), radius});
        return rings_.push_back({at(points[0]), radius});
      case Form::tube:
        return add_strut(
            {at(points[0]), (std::max)(radius, radius_)},
            {at(points[1]), (std::max)(grid_.units(std::abs(figure.end_radius)), radius_)});
      case Form::arrow: {
        const Vec3 &ahead = points[1], aside(-ahead[1], ahead[0], 0);
        if (squared_length(ahead) == 0) return add_line(points.first(1), false);
        std::vector<Vec3> dart;
        for (const auto& [forward, across] : dart_outline)
          dart.emplace_back(points[0] + ahead * forward + aside * across);
        return add_outline(dart, figure.style, simple_);
      }
      case Form::box: {
        const Vec3 low = points[0].cwiseMin(points[1]), high = points[0].cwiseMax(points[1]);
        const Vec3 corners[] = {low, {high[0], low[1], 0}, high, {low[0], high[1], 0}};
        return add_outline(corners, figure.style, simple_);
      }
      case Form::polygon:
      case Form::region:
        return for_each_loop(figure, [&](std::span<const Vec3> loop) {
          add_outline(loop, figure.style, figure.form == Form::region ? region_loops_ : polygons_);
        });
      default: return add_line(points, false);
    }
  }

  IntPaths loops() && {
    Swelling swelling(tolerance_);
    for (const Disc& disc : distinct(std::move(discs_))) swelling.add(disc);
    for (const Disc& ring : distinct(std::move(rings_))) {
      swelling.add(Disc{ring.centre, ring.radius + radius_});
      if (ring.radius > radius_) swelling.add(Disc{ring.centre, ring.radius - radius_}, true);
    }
    swelling.add(std::move(struts_));
    IntPaths result = std::move(swelling).loops();
    for (IntPath& loop : region_loops_) result.push_back(std::move(loop));
    for (IntPath& loop : distinct(std::move(simple_), is_path_before))
      result.push_back(std::move(loop));
    for (IntPath& loop : distinct(std::move(polygons_), is_path_before))
      for (IntPath& part :
           Overlay(ClipperLib::ctUnion, ClipperLib::pftNonZero)({std::move(loop)})) {
        for (IntPoint& point : part) point = even_point(real(point));
        result.push_back(std::move(part));
      }
    return result;
  }

 private:
  template <class Item, class Before = std::less<>>
  static std::vector<Item> distinct(std::vector<Item> items, Before before = {}) {
    std::sort(items.begin(), items.end(), before);
    items.erase(std::unique(items.begin(), items.end()), items.end());
    return items;
  }

  IntPoint at(const Vec3& point) const { return grid_.point({point[0], point[1]}); }

  void add_strut(const Disc& a, const Disc& b) {
    if (length(real(b.centre) - real(a.centre)) > std::abs(a.radius - b.radius))
      struts_.emplace_back(a, b);
    else
      discs_.push_back(a.radius > b.radius ? a : b);
  }

  void add_line(std::span<const Vec3> points, bool is_closed) {
    const std::size_t before = struts_.size();
    IntPoint last = at(is_closed ? points.back() : points.front());
    for (const Vec3& point : points)
      if (const IntPoint next = at(point); next != last)
        struts_.push_back({{std::exchange(last, next), radius_}, {next, radius_}});
    if (struts_.size() == before) discs_.push_back({last, radius_});
  }

  void add_outline(std::span<const Vec3> points, const Style& style, IntPaths& filled) {
    if (!style.is_filled || points.size() < 3) return add_line(points, true);
    IntPath& loop = filled.emplace_back();
    for (const Vec3& point : points) loop.push_back(at(point));
  }

  Grid grid_;
  double radius_, tolerance_;
  std::vector<Strut> struts_;
  std::vector<Disc> discs_, rings_;
  IntPaths region_loops_, simple_;  ///< with the inside on their left
  IntPaths polygons_;               ///< which may run either way, and cross themselves
};

}  // namespace tropism::detail::cutting
