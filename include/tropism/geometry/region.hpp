#pragma once

#include <tropism/geometry/detail/facets.hpp>
#include <tropism/geometry/detail/loop_check.hpp>
#include <tropism/geometry/figure.hpp>

namespace tropism {

namespace detail {
/// adapters/cutting.hpp specialises it.
template <class Place>
struct RegionCutting {
  static_assert(sizeof(Place) == 0,
                "A Region's offset() and border() need <tropism/adapters/cutting.hpp>.");
};
}  // namespace detail

/// A fixed part of the plane: pieces with holes, and open lines as walls. Walls count for
/// distances and rays, but have no inside. Any number of threads may query it at once.
class Region : public detail::Facets<2> {
 public:
  using Lines = std::vector<std::vector<Vec2>>;

  /// Empty: it contains nothing, and a world refuses it.
  Region() = default;

  /// Loops may come in any order and direction. One inside another is a hole, one inside a hole is
  /// a piece again, and so on. They may touch, but it throws if they cross. A point that repeats
  /// the one before it is dropped.
  explicit Region(Lines loops, Lines walls = {})
      : loops_(std::move(loops)), walls_(std::move(walls)) {
    loaded();
  }

  /// As a template, it leaves `Region({...})` to mean loops.
  template <std::same_as<Box2> Rectangle>
  explicit Region(const Rectangle& box)
      : Region(Lines{{box.low, {box.high[0], box.low[1]}, box.high, {box.low[0], box.high[1]}}}) {}

  /// In the order given. Outlines run counter-clockwise and holes clockwise, so the inside is on
  /// the left. The first point is not repeated.
  const Lines& loops() const { return loops_; }
  const Lines& walls() const { return walls_; }

  /// The loops' edges in order, and then the walls'. A Hit's index is one of these.
  std::size_t edge_count() const { return corners_.size(); }
  Segment2 edge(std::size_t index) const {
    if (index >= edge_count()) detail::fail({"no edge ", index, " in a region of ", edge_count()});
    const auto [a, b] = facet(index);
    return {a, b};
  }

  /// Calls `visit(index, nearest_point)` for each edge within `reach` of `point`, in no set order.
  void for_each_edge_within(const Vec2& point, double reach, const auto& visit) const {
    if (!(reach >= 0)) detail::fail({"reach must not be negative, but is ", reach});
    const double reach2 = reach * reach;
    tree_.search_near(point, reach2, all_facets(), [&](std::size_t index, const auto& ends) {
      const Vec2 nearest = detail::nearest_between<2>(ends[0], ends[1], point);
      if (squared_length(nearest - point) <= reach2) visit(index, nearest);
    });
  }

  double area() const { return content_; }
  std::size_t pieces() const { return loops_.size() - holes_; }
  std::size_t holes() const { return holes_; }

  /// Larger by `distance` all round, with round corners, or smaller if that is negative. An arc's
  /// sides stray by `tolerance` at most; at 0, by 1/800 of its radius. Walls are left out. This
  /// and border() need adapters/cutting.hpp.
  template <class Self = Region>
  [[nodiscard]] Region offset(double distance, double tolerance = 0) const {
    return detail::RegionCutting<Self>::offset(*this, distance, tolerance);
  }

  /// The band of that width just inside its outlines and round its holes.
  template <class Self = Region>
  [[nodiscard]] Region border(double width, double tolerance = 0) const {
    return detail::RegionCutting<Self>::border(*this, width, tolerance);
  }

  /// Makes it a Scene, and a shape: one figure for all the loops, and a polyline for each wall.
  void for_each_figure(const auto& visit) const {
    std::vector<Vec3> points;
    std::vector<std::uint32_t> ends;
    for (const auto& loop : loops_) {
      for (const Vec2& point : loop) points.push_back(detail::in_3d(point));
      ends.push_back(static_cast<std::uint32_t>(points.size()));
    }
    if (!ends.empty())
      visit(Figure{.form = Form::region, .dimension = 2, .points = points, .loop_ends = ends}, {});
    for (const auto& wall : walls_)
      detail::emit(Polyline<2>{wall}, {}, [&](const Figure& figure) { visit(figure, {}); });
  }

  void fields(auto& field) {
    field("loops", loops_);
    field("walls", walls_);
  }

  void loaded() {
    for (std::size_t i = 0; i < loops_.size(); ++i) tidy(loops_[i], "loop", i, true);
    for (std::size_t i = 0; i < walls_.size(); ++i) tidy(walls_[i], "wall", i, false);
    list_edges();
    if (nest()) list_edges();
    if (loops_.empty()) return;
    if (const auto crossing = detail::find_crossing(tree_, solid_facets(), corners_, solid_count_))
      detail::fail({"a region's loops must not cross or overlap, but they do near ",
                    detail::point_text(*crossing)});
  }

 private:
  static void tidy(std::vector<Vec2>& line, const char* name, std::size_t index, bool is_loop) {
    for (const Vec2& point : line)
      if (!is_usable(point))
        detail::fail({name, " ", index, " of a region has the point ", detail::point_text(point),
                      ", which is not within ", most_coordinate});
    line.erase(std::unique(line.begin(), line.end(), detail::coincide), line.end());
    if (is_loop && line.size() > 1 && detail::coincide(line.front(), line.back())) line.pop_back();
    const std::size_t least = is_loop ? 3 : 2;
    if (line.size() < least)
      detail::fail({name, " ", index, " of a region needs ", least, " different points"});
    if (is_loop && detail::signed_area(line) == 0)
      detail::fail({"loop ", index, " of a region, from ", detail::point_text(line[0]),
                    ", has no area or crosses itself"});
  }

  void list_edges() {
    std::size_t count = 0;
    for (const Lines* lines : {&loops_, &walls_})
      for (const auto& line : *lines) count += line.size();
    if (count > most_facets) detail::fail({"a region may have ", most_facets, " points at most"});
    points_.clear();
    corners_.clear();
    points_.reserve(count);
    corners_.reserve(count);
    detail::advise_huge_pages(points_.data(), count * sizeof points_[0]);
    detail::advise_huge_pages(corners_.data(), count * sizeof corners_[0]);
    const auto add = [this](const std::vector<Vec2>& line, bool is_loop) {
      const auto first = static_cast<std::uint32_t>(points_.size());
      points_.insert(points_.end(), line.begin(), line.end());
      const auto last = static_cast<std::uint32_t>(points_.size() - 1);
      for (std::uint32_t i = first; i < last; ++i) corners_.push_back({i, i + 1});
      if (is_loop) corners_.push_back({last, first});
    };
    for (const auto& loop : loops_) add(loop, true);
    solid_count_ = corners_.size();
    for (const auto& wall : walls_) add(wall, false);
    build_tree();
  }

  /// Finds the holes and the area, and winds each loop. Returns whether it reversed any.
  bool nest() {
    struct Loop {
      std::size_t index, first_edge;
      double area, rank;
    };
    std::vector<Loop> order;
    for (std::size_t i = 0, edge = 0; i < loops_.size(); edge += loops_[i++].size()) {
      double farthest = -infinity;
      for (const Vec2& point : loops_[i])
        farthest = (std::max)(farthest, dot(point, detail::Winding<2>::direction()));
      const double area = detail::signed_area(loops_[i]);
      order.push_back({i, edge, area, farthest + std::sqrt(std::abs(area))});
    }
    // So each comes after those that hold it, and mostly after those that its ray will meet.
    std::stable_sort(order.begin(), order.end(),
                     [](const Loop& a, const Loop& b) { return a.rank > b.rank; });
    enum Way : char { unknown, as_given, reversed };
    std::vector<Way> ways(corners_.size(), unknown);
    const auto known = [&](std::uint32_t index) -> std::optional<detail::Facet<2>> {
      if (ways[index] == unknown) return {};
      const auto [a, b] = facet(index);
      return ways[index] == as_given ? detail::Facet<2>{a, b} : detail::Facet<2>{b, a};
    };
    const auto are_alike = [](const Loop& a, const Loop& b) {
      return std::abs(a.rank - b.rank) <= 1e-13 * std::abs(a.rank) &&
             std::abs(std::abs(a.area / b.area) - 1) <= 1e-12;
    };
    bool has_reversed = false, was_hole = false;
    holes_ = 0;
    for (const Loop& loop : order) {
      std::vector<Vec2>& points = loops_[loop.index];
      const Vec2 probe = detail::just_inside(points, loop.area, tree_.bounds());
      const bool is_hole = detail::Winding<2>::holds(tree_, known, probe);
      if (&loop != order.data() && is_hole != was_hole && are_alike(loop, (&loop)[-1]))
        detail::fail(
            {"loops ", (&loop)[-1].index, " and ", loop.index, " of a region are the same"});
      was_hole = is_hole;
      const Way way = is_hole == (loop.area < 0) ? as_given : reversed;
      std::fill_n(&ways[loop.first_edge], points.size(), way);
      if (way == reversed) std::reverse(points.begin() + 1, points.end());
      has_reversed |= way == reversed;
      holes_ += is_hole ? 1 : 0;
    }
    content_ = 0;
    for (const auto& loop : loops_) content_ += detail::signed_area(loop);
    return has_reversed;
  }

  Lines loops_, walls_;
  std::size_t holes_ = 0;
};

}  // namespace tropism
