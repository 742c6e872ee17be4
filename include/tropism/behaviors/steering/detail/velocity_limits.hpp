#pragma once
// Choosing a velocity within a disc and some half-planes, by incremental linear programming: the
// best so far stands until a half-plane excludes it, and the new best is then on that one's edge.

#include <algorithm>
#include <tropism/geometry/vector.hpp>
#include <vector>

namespace tropism::detail {

/// Allows the velocities for which dot(velocity, normal) <= bound.
struct VelocityLimit {
  Vec2 normal;
  double bound;

  double excess(const Vec2& velocity) const { return dot(velocity, normal) - bound; }
};

/// `v` times `along`, plus `v` turned a quarter to the left times `across`.
TROPISM_INLINE Vec2 along_and_across(const Vec2& v, double along, double across) {
  return {unfused(v[0] * along) - unfused(v[1] * across),
          unfused(v[1] * along) + unfused(v[0] * across)};
}

/// Normals are unit vectors. The first limits are firm, and the rest give way if they must.
class VelocityLimits {
 public:
  explicit VelocityLimits(double max_speed) : max_speed_(max_speed), slack_(max_speed * 1e-13) {}
  VelocityLimits(const VelocityLimits&) = delete;
  VelocityLimits& operator=(const VelocityLimits&) = delete;

  std::size_t size() const { return size_; }
  bool are_all_firm() const { return firm_ == size_; }
  const VelocityLimit& operator[](std::size_t index) const { return limits_[index]; }

  TROPISM_INLINE void add(const VelocityLimit& limit) {
    if (size_ == capacity_) [[unlikely]]
      grow();
    limits_[size_++] = limit;
  }

  /// Before any add(). Firm limits that cannot all be met are eased until standing still meets
  /// them.
  void add_firm(const VelocityLimit& limit) {
    add(limit);
    firm_ = size_;
  }

  /// The allowed velocity nearest to `wish`. If there is none, the one within the firm limits whose
  /// largest excess over the others is least.
  Vec2 nearest_to(const Vec2& wish) {
    const auto limit_at = [this](std::size_t i) -> const VelocityLimit& { return limits_[i]; };
    const auto place_on = [&](const Vec2& normal) { return cross(normal, wish); };
    Vec2 best = capped(wish, max_speed_);
    std::size_t met = meet(size_, limit_at, place_on, best);
    if (met < firm_) {
      for (std::size_t i = 0; i < firm_; ++i) limits_[i].bound = (std::max)(limits_[i].bound, 0.0);
      best = capped(wish, max_speed_);
      met = meet(size_, limit_at, place_on, best);
      if (met < firm_) return Vec2::Zero();
    }
    return met == size_ ? best : least_excess(met, best, wish);
  }

 private:
  /// Moves `best` into each limit in turn, and returns how many it could. `place_on(normal)` is how
  /// far to the left along an edge the ideal point is.
  TROPISM_INLINE std::size_t meet(std::size_t count, const auto& limit_at, const auto& place_on,
                                  Vec2& best) const {
    for (std::size_t i = 0; i < count; ++i) {
      const VelocityLimit& edge = limit_at(i);
      if (edge.excess(best) <= slack_) continue;
      if (edge.bound < -max_speed_) return i;
      double high = std::sqrt((std::max)(max_speed_ * max_speed_ - edge.bound * edge.bound, 0.0));
      double low = -high;
      for (std::size_t j = 0; j < i; ++j) {
        const VelocityLimit& earlier = limit_at(j);
        const double slope = cross(edge.normal, earlier.normal);
        const double room = earlier.bound + slack_ - edge.bound * dot(edge.normal, earlier.normal);
        if (slope == 0) [[unlikely]] {
          if (room < 0) return i;
          continue;
        }
        // The infinity drops the end that this limit does not cut, without a branch.
        const double end = room / slope, side = std::copysign(infinity, slope);
        high = (std::min)(high, (std::max)(end, -side));
        low = (std::max)(low, (std::min)(end, -side));
      }
      if (low > high) return i;
      best =
          along_and_across(edge.normal, edge.bound, std::clamp(place_on(edge.normal), low, high));
    }
    return count;
  }

  /// The same method, with the excess as a third unknown. `best` meets the limits before `first`.
  /// Where limit i is the worst, each earlier one's being no worse is a half-plane.
  TROPISM_NOINLINE Vec2 least_excess(std::size_t first, Vec2 best, const Vec2& wish) const {
    double least = 0;
    for (std::size_t i = first; i < size_; ++i) {
      const VelocityLimit& worst = limits_[i];
      if (worst.excess(best) <= least + slack_) continue;
      const auto limit_at = [&](std::size_t j) -> VelocityLimit {
        if (j < firm_) return limits_[j];
        const Vec2 normal = limits_[j].normal - worst.normal;
        const double size = length(normal);
        if (size < 1e-9) return {worst.normal, infinity};
        return {normal / size, (limits_[j].bound - worst.bound) / size};
      };
      const auto place_on = [&](const Vec2& normal) {
        const double gain = cross(worst.normal, normal);
        return std::abs(gain) < 1e-12 ? cross(normal, wish) : std::copysign(infinity, gain);
      };
      Vec2 next = worst.normal * -max_speed_;
      if (meet(i, limit_at, place_on, next) == i) best = next;  // only rounding can fail it
      least = worst.excess(best);
    }
    return best;
  }

  TROPISM_NOINLINE void grow() {
    if (spilled_.empty()) spilled_.assign(limits_, limits_ + size_);
    spilled_.resize(capacity_ *= 2, limits_[0]);
    limits_ = spilled_.data();
  }

  static constexpr std::size_t usual_most = 128;

  double max_speed_, slack_;
  VelocityLimit usual_[usual_most];
  std::vector<VelocityLimit> spilled_;
  VelocityLimit* limits_ = usual_;
  std::size_t size_ = 0, firm_ = 0, capacity_ = usual_most;
};

}  // namespace tropism::detail
