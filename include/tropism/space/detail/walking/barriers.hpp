#pragma once
// Where a walker's centre may go. A closed fence runs round each wall, a hair inside the clearance,
// so one exact ray tells whether a straight leg keeps clear. From inside a fence nothing is seen.

#include <tropism/geometry/require.hpp>
#include <tropism/space/detail/walking/plan.hpp>

namespace tropism::detail {

class Barriers {
 public:
  /// Arcs are made of sides no longer than `spacing`.
  Barriers(const Region& region, Region::Lines walls, double clearance, double spacing)
      : region_(region), walls_({}, std::move(walls)), spacing_(spacing) {
    const Box2& box = region.bounds();
    const double farthest = box.low.cwiseAbs().cwiseMax(box.high.cwiseAbs()).maxCoeff();
    hair_ = std::fmax(1e-6 * length(box.high - box.low), 1e-10 * farthest);
    clearance_ = std::fmax(clearance, hair_);
    Region::Lines fences;
    for (const auto& wall : walls_.walls()) fences.push_back(around(wall, clearance_ * 0.999));
    fences_ = Region({}, std::move(fences));
  }

  const Region& region() const { return region_; }
  const Region& walls() const { return walls_; }
  const Region& fences() const { return fences_; }
  /// Never 0, so that a thin wall has two sides.
  double clearance() const { return clearance_; }

  bool sees(const Vec2& from, const Vec2& to) const {
    return coincide(from, to) || !fences_.first_hit(Segment2{from, to});
  }

  std::optional<Hit<2>> wall_too_near(const Vec2& point) const {
    return walls_.nearest(point, clearance_ * 0.9999);
  }

  bool is_free(const Vec2& point) const { return !wall_too_near(point) && region_.contains(point); }

  /// A wall that `from` is on does not count.
  bool has_wall_between(const Vec2& from, const Vec2& to) const {
    return walls_.first_hit(Segment2{from + capped(to - from, hair_ / 2), to}).has_value();
  }

  /// A place close to `point` that has its clearance, if pushing it from each wall finds one.
  std::optional<Vec2> pushed_clear(const Vec2& point) const {
    Vec2 place = point;
    for (int push = 0; push < 12; ++push) {
      const auto wall = wall_too_near(place);
      if (!wall && push > 0 && has_wall_between(point, place)) break;
      if (!wall) return place;
      Vec2 out = wall->normal;
      if (wall->distance > hair_ / 4) {
        out = (place - wall->point) / wall->distance;
      } else if (!region_.contains(wall->point + out * hair_)) {
        out = -out;
      }
      place = wall->point + out * clearance_;
    }
    return {};
  }

  /// Visits free points along the clearance's edge: at every corner, and at most `spacing` apart.
  void for_each_post(const auto& visit) const {
    for (const auto& wall : walls_.walls()) {
      const std::vector<Vec2> ring = around(wall, clearance_);
      for (std::size_t i = 1; i < ring.size(); ++i)
        for_each_step(ring[i - 1], ring[i], [&](const Vec2& point) {
          if (is_free(point)) visit(point);
        });
    }
  }

  /// From `a`, in equal steps of `spacing` at most, and stopping short of `b`.
  void for_each_step(const Vec2& a, const Vec2& b, const auto& visit) const {
    const double steps = std::ceil(length(b - a) / spacing_);
    for (std::size_t i = 0; static_cast<double>(i) < steps; ++i)
      visit(Vec2(a + (b - a) * (static_cast<double>(i) / steps)));
  }

 private:
  /// Up one side of a wall and down the other. It rounds each outer corner, and at an inner one
  /// goes by the wall's own point, so that it winds round everything within `radius`.
  std::vector<Vec2> around(const std::vector<Vec2>& wall, double radius) const {
    std::vector<Vec2> tour = wall, ring;
    tour.insert(tour.end(), wall.rbegin() + 1, wall.rend() - 1);
    const double most_turn = clearance_ == hair_ ? 1.6 : std::fmin(0.4, spacing_ / clearance_);
    for (std::size_t i = 0, count = tour.size(); i < count; ++i) {
      const Vec2 &before = tour[(i + count - 1) % count], &after = tour[(i + 1) % count];
      const Vec2 from = with_length(normal_of(Facet<2>{before, tour[i]}), radius);
      const Vec2 to = with_length(normal_of(Facet<2>{tour[i], after}), radius);
      ring.emplace_back(tour[i] + from);
      if (side(before, tour[i], after) < 0) {
        ring.push_back(tour[i]);
      } else {
        const double turn = arctangent(std::abs(cross(from, to)), dot(from, to));
        const int steps = static_cast<int>(std::ceil(turn / most_turn));
        for (int k = 1; k < steps; ++k)
          ring.emplace_back(tour[i] + rotated(from, turn * k / steps));
      }
      ring.emplace_back(tour[i] + to);
    }
    ring.push_back(ring.front());
    return ring;
  }

  Region region_, walls_, fences_;
  double spacing_, hair_, clearance_;
};

}  // namespace tropism::detail
