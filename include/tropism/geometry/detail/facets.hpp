#pragma once
// What a Region and a Mesh share: edges or triangles in plain arrays, a tree over them, and the
// questions that both answer.

#include <tropism/detail/text.hpp>
#include <tropism/geometry/detail/box_tree.hpp>
#include <tropism/geometry/detail/winding.hpp>
#include <tropism/geometry/ray.hpp>

namespace tropism::detail {

template <int Dim>
std::string point_text(const Vec<Dim>& point) {
  std::string text;
  for (int axis = 0; axis < Dim; ++axis) text += join({axis == 0 ? "(" : ", ", point[axis]});
  return text + ")";
}

template <int Dim>
class Facets {
  using Point = Vec<Dim>;

 public:
  static constexpr int dimension = Dim;

  const Box<Dim>& bounds() const {
    validate();
    return tree_.bounds();
  }

  /// Its boundary counts as inside. Nothing is rounded.
  template <Vector V = Point>
  bool contains(const V& point) const {
    require_inside();
    return Winding<Dim>::holds(tree_, solid_facets(), checked(point));
  }

  /// To the nearest edge, wall or triangle: negative inside.
  template <Vector V = Point>
  double signed_distance(const V& point) const {
    const bool is_inside = contains(point);
    const double distance = nearest(point).distance;
    return is_inside && distance != 0 ? -distance : distance;
  }

  /// Of several at one distance, the one that most squarely faces `point`, and then the first.
  template <Vector V = Point>
  Hit<Dim> nearest(const V& point) const {
    validate();
    const std::optional<Hit<Dim>> hit = find_nearest(checked(point), infinity);
    if (!hit) fail({"the mesh has no nearest point, as none of its triangles has any area"});
    return *hit;
  }

  /// The same, if it is within `reach`. This is quicker.
  template <Vector V = Point>
  std::optional<Hit<Dim>> nearest(const V& point, double reach) const {
    if (!(reach >= 0)) fail({"reach must not be negative, but is ", reach});
    return find_nearest(checked(point), reach);
  }

  /// The first point that it shares with the edges, walls or triangles. A touch counts, so one that
  /// starts on them hits at a distance of 0.
  template <class Scalar>
  std::optional<Hit<Dim>> first_hit(const Segment<Dim, Scalar>& way) const {
    return find_hit({checked(way.a), checked(way.b)});
  }

  template <class Scalar>
  std::optional<Hit<Dim>> first_hit(const Ray<Dim, Scalar>& ray) const {
    const Point origin = checked(ray.origin), direction = checked(ray.direction);
    const double size = direction.cwiseAbs().maxCoeff();
    if (size == 0) fail({"a ray's direction must not be zero"});
    if (tree_.empty()) return {};
    const Box<Dim>& box = tree_.bounds();
    // Scaling by a power of two keeps the direction exact.
    const double reach = length(box.low - origin) + length(box.high - box.low);
    const int shift = std::ilogb(reach) - std::ilogb(size) + 2;
    Point end = origin;
    for (int axis = 0; axis < Dim; ++axis) end[axis] += std::ldexp(direction[axis], shift);
    return find_hit({origin, end});
  }

  bool empty() const { return tree_.empty(); }

  void validate() const {
    if (empty()) fail({"the ", noun, " is empty"});
  }

 protected:
  static constexpr const char* noun = Dim == 2 ? "region" : "mesh";
  /// Products of four coordinates must not overflow.
  static constexpr double most_coordinate = 1e60;
  static constexpr std::size_t most_facets = 1'000'000'000;

  static bool is_usable(const Point& point) {
    bool usable = true;
    for (int axis = 0; axis < Dim; ++axis) usable &= std::abs(point[axis]) <= most_coordinate;
    return usable;
  }

  TROPISM_INLINE Facet<Dim> facet(std::size_t index) const {
    Facet<Dim> corners;
    TROPISM_UNROLL
    for (std::size_t i = 0; i < Dim; ++i) corners[i] = points_[corners_[index][i]];
    return corners;
  }

  auto all_facets() const {
    return [this](std::uint32_t index) { return facet(index); };
  }

  /// Gives a facet if it bounds the inside.
  auto solid_facets() const {
    return [this](std::uint32_t index) {
      return index < solid_count_ ? std::optional(facet(index)) : std::nullopt;
    };
  }

  /// Once `points_` and `corners_` are set.
  void build_tree() {
    tree_ = {};
    totals_.clear();
    if (corners_.empty()) return;
    tree_ = BoxTree<Dim>(static_cast<std::uint32_t>(corners_.size()), all_facets());
    resize_large(totals_, corners_.size());
    double total = 0;
    for (std::size_t i = 0; i < corners_.size(); ++i)
      totals_[i] = total += length(normal_of(facet(i))) / (Dim - 1);
  }

  void require_inside() const {
    if (!why_no_inside_.empty()) fail({why_no_inside_});
  }

  std::vector<Point> points_;
  std::vector<std::array<std::uint32_t, std::size_t{Dim}>> corners_;
  BoxTree<Dim> tree_;
  std::vector<double> totals_;   ///< the length or area of the facets up to and with each
  std::size_t solid_count_ = 0;  ///< the facets before this one bound the inside, and face outwards
  double content_ = 0;           ///< the inside's area or volume
  std::string why_no_inside_;

 private:
  template <Vector V>
  static Point checked(const V& given) {
    static_assert(V::RowsAtCompileTime == Dim, "A Region takes 2D points, and a Mesh 3D ones.");
    Point point = given.template cast<double>();
    if (!is_usable(point))
      fail({"a ", noun, " was asked about ", point_text(point), ", which is not within ",
            most_coordinate});
    return point;
  }

  /// The best so far of the points that facets offer, by a rank and then by the rule for ties.
  struct Best {
    const Facets& facets;
    Point asker;
    double rank;
    std::optional<std::uint32_t> index = {};
    Point point = Point::Zero();

    void offer(std::uint32_t other, const Point& at, double other_rank) {
      if (other_rank > rank || (other_rank == rank && index && !wins_tie(other, at))) return;
      rank = other_rank;
      index = other;
      point = at;
    }

    TROPISM_NOINLINE bool wins_tie(std::uint32_t other, const Point& at) const {
      const double ours = std::abs(dot(unit(normal_of(facets.facet(*index))), asker - point));
      const double theirs = std::abs(dot(unit(normal_of(facets.facet(other))), asker - at));
      return theirs > ours || (theirs == ours && other < *index);
    }

    /// `outward` is from the point towards the asker's side.
    Hit<Dim> hit(const Point& outward) const {
      Point normal = unit(normal_of(facets.facet(*index)));
      if (squared_length(normal) == 0) normal = unit(outward);
      if (*index >= facets.solid_count_ && dot(normal, outward) < 0) normal *= -1;
      return {point, normal, length(point - asker), *index};
    }
  };

  std::optional<Hit<Dim>> find_nearest(const Point& point, double reach) const {
    Best best{*this, point, reach * reach * (1 + 0x1p-50)};
    tree_.search_near(point, best.rank, all_facets(),
                      [&](std::uint32_t index, const Facet<Dim>& own) {
                        if (const auto at = nearest_on(own, point, best.rank))
                          best.offer(index, *at, squared_length(*at - point));
                      });
    if (!best.index || std::sqrt(best.rank) > reach) return {};
    return best.hit(point - best.point);
  }

  std::optional<Hit<Dim>> find_hit(const Segment<Dim>& way) const {
    Best best{*this, way.a, BoxTree<Dim>::no_limit};
    tree_.search_along(way, best.rank, all_facets(),
                       [&](std::uint32_t index, const Facet<Dim>& own) {
                         if (const auto at = first_shared(own, way))
                           best.offer(index, *at, length(*at - way.a));
                       });
    if (!best.index) return {};
    return best.hit(way.a - way.b);
  }

  /// For Random::point_in(). It tries points of the bounds until one is inside.
  friend Point random_point_in(const Facets& place, auto& random) {
    const Box<Dim>& box = place.bounds();
    place.require_inside();
    if (!(place.content_ > 1e-8 * (box.high - box.low).prod()))
      fail({"the ", noun, " fills less than 1e-8 of its bounds: too little to find a point in"});
    for (;;)
      if (Point point = random.point_in(box); place.contains(point)) return point;
  }

  /// For Random::point_on().
  friend Point random_point_on(const Facets& place, auto& random) {
    place.validate();
    const std::vector<double>& totals = place.totals_;
    const double share = random.uniform(0, totals.back());
    const auto found = std::upper_bound(totals.begin(), totals.end() - 1, share);
    const Facet<Dim> corners = place.facet(static_cast<std::size_t>(found - totals.begin()));
    Point point = corners[0] + (corners[1] - corners[0]) * random.uniform();
    if constexpr (Dim == 3) point = corners[2] + (point - corners[2]) * std::sqrt(random.uniform());
    return point;
  }
};

}  // namespace tropism::detail
