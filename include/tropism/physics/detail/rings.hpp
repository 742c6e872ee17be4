#pragma once
// Tests on closed rings of vertices in world coordinates. Those between rings and points are exact,
// so they do not depend on which shape is named first.

#include <tropism/physics/placed.hpp>

namespace tropism::detail {

/// The vertices of a 2D shape, on the stack unless there are many.
class Ring {
 public:
  template <class Scalar>
  explicit Ring(const PlacedOutline<Scalar>& outline) {
    const auto local = outline.shape->vertices();
    fill(local.size(), [&](std::size_t i) { return outline.transform(local[i]); });
  }

  template <class Scalar>
  explicit Ring(const OrientedBox<2, Scalar>& box) {
    fill(4, [&](std::size_t i) { return box.corner(static_cast<int>(i ^ i >> 1)); });
  }

  template <class Scalar>
  explicit Ring(const Box<2, Scalar>& box) {
    fill(4, [&](std::size_t i) {
      return Vec<2, Scalar>((i == 1 || i == 2 ? box.high : box.low)[0],
                            (i >= 2 ? box.high : box.low)[1]);
    });
  }

  Ring(const Ring&) = delete;
  Ring& operator=(const Ring&) = delete;

  std::span<const Vec2> vertices() const { return {points_, count_}; }

  /// By the parity of the sides that pass to the right of `point`. The boundary is inside.
  bool contains(const Vec2& point) const {
    if (count_ == 0 || !box_.contains(point)) return false;
    bool inside = false;
    for (std::size_t i = 0; i < count_; ++i) {
      const Vec2& a = points_[i];
      const Vec2& b = points_[i + 1];
      if ((a[1] > point[1]) != (b[1] > point[1])) {
        const int where = side(a, b, point);
        if (where == 0) return true;
        inside ^= (where > 0) == (b[1] > a[1]);
      } else if (a[1] == point[1] &&
                 (a == point || (b[1] == point[1] && (a[0] < point[0]) != (b[0] < point[0])))) {
        return true;
      }
    }
    return inside;
  }

  bool meets(const Vec2& centre, double radius) const {
    if (!box_.meets(bounding_box(Sphere{centre, radius}))) return false;
    for (std::size_t i = 0; i < count_; ++i) {
      const Vec2 along = points_[i + 1] - points_[i];
      const Vec2 to_centre = centre - points_[i];
      if (squared_length(to_centre) <= radius * radius) return true;
      const double passed = dot(to_centre, along);
      const double size2 = squared_length(along);
      const double aside = cross(along, to_centre);
      if (passed > 0 && passed < size2 && aside * aside <= radius * radius * size2) return true;
    }
    return contains(centre);
  }

  /// Either two sides meet, or one ring is wholly inside the other.
  bool meets(const Ring& other) const {
    if (count_ == 0 || other.count_ == 0 || !box_.meets(other.box_)) return false;
    Box2 boxes[batch];
    std::size_t sides[batch];
    for (std::size_t next = 0; next < other.count_;) {
      std::size_t kept = 0;
      for (; next < other.count_ && kept < batch; ++next) {
        boxes[kept] = other.box_of_side(next);
        sides[kept] = next;
        kept += boxes[kept].meets(box_) ? 1U : 0U;
      }
      for (std::size_t i = 0; i < count_ && kept != 0; ++i) {
        const Box2 own = box_of_side(i);
        if (!own.meets(other.box_)) continue;
        for (std::size_t j = 0; j < kept; ++j)
          if (own.meets(boxes[j]) && straddle(points_ + i, other.points_ + sides[j])) return true;
      }
    }
    return contains(other.points_[0]) || other.contains(points_[0]);
  }

 private:
  static constexpr std::size_t batch = 64;

  template <class VertexAt>
  void fill(std::size_t count, const VertexAt& vertex_at) {
    if (count > batch) {
      many_.resize(count + 1);
      points_ = many_.data();
    }
    count_ = count;
    Vec2 low = Vec2::Constant(infinity);
    Vec2 high = -low;
    for (std::size_t i = 0; i < count; ++i) {
      points_[i] = vertex_at(i).template cast<double>();
      low = low.cwiseMin(points_[i]);
      high = high.cwiseMax(points_[i]);
    }
    box_ = {low, high};
    if (count != 0) points_[count] = points_[0];
  }

  Box2 box_of_side(std::size_t i) const {
    return {points_[i].cwiseMin(points_[i + 1]), points_[i].cwiseMax(points_[i + 1])};
  }

  /// Whether two sides whose boxes meet share a point.
  static bool straddle(const Vec2* s, const Vec2* t) {
    return side(s[0], s[1], t[0]) * side(s[0], s[1], t[1]) <= 0 &&
           side(t[0], t[1], s[0]) * side(t[0], t[1], s[1]) <= 0;
  }

  Vec2 few_[batch + 1];
  std::vector<Vec2> many_;
  Vec2* points_ = few_;  ///< the first is repeated after the last
  std::size_t count_ = 0;
  Box2 box_;
};

}  // namespace tropism::detail
