#pragma once
// Cutting a polygon into triangles by clipping its ears (Meisters, 1975). It may be concave, bent,
// or joined to its holes by edges that it runs along twice. Every corner is used, so the faces
// beside it still meet it edge to edge.

#include <span>
#include <tropism/geometry/callback.hpp>
#include <tropism/geometry/detail/exact_cross.hpp>
#include <vector>

namespace tropism::detail {

class EarClipper {
 public:
  enum class Outcome { simple, crosses_itself, too_intricate };
  using Sink = Callback<void(std::uint32_t, std::uint32_t, std::uint32_t)>;

  /// `corners` are at least three indices of `vertices`, and so are the triangles' corners.
  Outcome clip(const std::vector<Vec3>& vertices, std::span<const std::uint32_t> corners,
               Sink sink) {
    flatten(vertices, corners);
    if (is_convex()) {
      for (std::size_t i = 2; i < corners.size(); ++i) sink(corners[0], corners[i - 1], corners[i]);
      return Outcome::simple;
    }
    dents_.clear();
    for (std::size_t i = 0; i < ring_.size(); ++i)
      if (turn_at(i) <= 0) dents_.push_back(i);
    tests_ = 0;
    bool is_simple = true;
    std::size_t at = 0, misses = 0;
    for (std::size_t left = ring_.size(); left >= 3;) {
      if (++tests_ > max_tests) return Outcome::too_intricate;
      // After a lap with no ear, a flat corner will do, and after two, any.
      const int turn = turn_at(at);
      const Corner corner = ring_[at];
      if (misses++ < 2 * left && !(turn > 0 ? is_ear(at) : turn == 0 && misses > left)) {
        at = corner.next;
        continue;
      }
      is_simple &= misses <= 2 * left;
      sink(corners[corner.previous], corners[at], corners[corner.next]);
      ring_[corner.previous].next = corner.next;
      ring_[corner.next].previous = corner.previous;
      ring_[at].is_clipped = true;
      at = ring_[corner.next].next;  // Skipping one keeps the triangles from fanning into slivers.
      misses = 0;
      --left;
    }
    return is_simple ? Outcome::simple : Outcome::crosses_itself;
  }

 private:
  /// Enough for some 30,000 corners, half of them dents.
  static constexpr std::uint64_t max_tests = 500'000'000;

  struct Corner {
    Vec2 at;
    std::size_t previous, next;
    bool is_clipped;
  };

  /// Seen along the axis that it faces most, from the side where it runs counter-clockwise.
  void flatten(const std::vector<Vec3>& vertices, std::span<const std::uint32_t> corners) {
    const std::size_t count = corners.size();
    const Vec3& origin = vertices[corners[0]];
    Vec3 normal = Vec3::Zero();
    for (std::size_t i = 2; i < count; ++i)
      normal += cross(vertices[corners[i - 1]] - origin, vertices[corners[i]] - origin);
    int axis = 2;
    for (const int other : {1, 0})
      if (std::abs(normal[other]) > std::abs(normal[axis])) axis = other;
    const int u = (axis + (normal[axis] < 0 ? 2 : 1)) % 3, v = 3 - axis - u;
    ring_.clear();
    for (std::size_t i = 0; i < count; ++i)
      ring_.push_back({{vertices[corners[i]][u], vertices[corners[i]][v]},
                       (i == 0 ? count : i) - 1,
                       i + 1 == count ? 0 : i + 1,
                       false});
  }

  int turn_at(std::size_t i) const {
    return side(ring_[ring_[i].previous].at, ring_[i].at, ring_[ring_[i].next].at);
  }

  /// It always turns left, and goes round once.
  bool is_convex() const {
    int peaks = 0;
    for (std::size_t i = 0; i < ring_.size(); ++i) {
      if (turn_at(i) <= 0) return false;
      const double x = ring_[i].at[0];
      peaks += ring_[ring_[i].previous].at[0] < x && ring_[ring_[i].next].at[0] <= x ? 1 : 0;
    }
    return peaks == 1;
  }

  /// If any corner is in its triangle, one of the dents is.
  bool is_ear(std::size_t i) {
    const Vec2 &a = ring_[ring_[i].previous].at, &b = ring_[i].at, &c = ring_[ring_[i].next].at;
    const Vec2 low = a.cwiseMin(b).cwiseMin(c), high = a.cwiseMax(b).cwiseMax(c);
    for (const std::size_t dent : dents_) {
      ++tests_;
      const Vec2& p = ring_[dent].at;
      if (p[0] < low[0] || p[0] > high[0] || p[1] < low[1] || p[1] > high[1]) continue;
      if (ring_[dent].is_clipped || coincide(p, a) || coincide(p, b) || coincide(p, c)) continue;
      if (side(a, b, p) >= 0 && side(b, c, p) >= 0 && side(c, a, p) >= 0) return false;
    }
    return true;
  }

  std::vector<Corner> ring_;
  std::vector<std::size_t> dents_;  ///< the corners that did not turn left at the start
  std::uint64_t tests_ = 0;
};

}  // namespace tropism::detail
