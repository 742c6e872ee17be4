#pragma once
// ORCA's half-planes. Each is a long chain of dependent sums with a choice that cannot be
// predicted, so they are worked out several at a time, and choices are factors of 0 or 1.

#include <tropism/behaviors/steering/detail/walkers.hpp>

namespace tropism::detail {

/// The relative velocities that collide within the horizon are a cone, cut off by an arc. Each of
/// the two makes half of the least change that reaches its boundary. Two that overlap already get
/// one step to part.
class OrcaLimits {
 public:
  OrcaLimits(VelocityLimits& limits, const WalkerDisc& self, double horizon, double time_step)
      : limits_(limits), self_(self), horizon_rate_(1 / horizon), step_rate_(1 / time_step) {}

  /// Its limit is added by the next flush(), or sooner.
  TROPISM_INLINE void heed(const WalkerDisc& other) {
    if (count_ == width) flush();
    x_[count_] = other.place[0];
    y_[count_] = other.place[1];
    vx_[count_] = other.velocity[0];
    vy_[count_] = other.velocity[1];
    radius_[count_++] = other.radius;
  }

  TROPISM_NOINLINE void flush() {
    const double own_vx = self_.velocity[0], own_vy = self_.velocity[1];
    const Row touching = radius_ + self_.radius, distance2 = x_ * x_ + y_ * y_;
    const Row leg2 = distance2 - touching * touching, apart = positive(leg2);
    const Row rate = apart * horizon_rate_ + (1 - apart) * step_rate_;
    const Row wx = own_vx - vx_ - x_ * rate,
              wy = own_vy - vy_ - y_ * rate;  // from the arc's centre
    const Row ahead = wx * x_ + wy * y_, size2 = wx * wx + wy * wy;
    const Row on_leg = apart * positive(ahead * ahead.abs() + touching * touching * size2);
    const Row on_arc = 1 - on_leg;
    Row root = on_leg * leg2 + on_arc * size2;
    for (int i = 0; i < width; ++i) root[i] = std::sqrt(root[i]);  // Eigen's may be approximate
    const Row leg = root * (2 * positive(wx * y_ - wy * x_) - 1);
    const Row size = on_leg * distance2 + on_arc * root, scale = 1 / size.cwiseMax(least_size);
    const Row in_x = (on_leg * (x_ * touching - y_ * leg) - on_arc * wx) * scale;
    const Row in_y = (on_leg * (y_ * touching + x_ * leg) - on_arc * wy) * scale;
    const Row bound =
        in_x * (own_vx - wx * 0.5) + in_y * (own_vy - wy * 0.5) - touching * rate * 0.5;
    for (int i = 0; i < count_; ++i) {
      if (size[i] >= least_size) [[likely]] {
        limits_.add({{in_x[i], in_y[i]}, bound[i]});
      } else {  // at the arc's very centre
        const Vec2 inward = unit(Vec2(x_[i], y_[i]));
        limits_.add({inward, dot(self_.velocity, inward) - touching[i] * rate[i] / 2});
      }
    }
    count_ = 0;
  }

 private:
  static constexpr int width = 10;
  static constexpr double least_size = 1e-50;
  using Row = Eigen::Array<double, width, 1>;

  /// 1 or 0, by the sign bit.
  TROPISM_INLINE static Row positive(Row values) {
    for (int i = 0; i < width; ++i) values[i] = 0.5 + std::copysign(0.5, values[i]);
    return values;
  }

  VelocityLimits& limits_;
  const WalkerDisc& self_;
  double horizon_rate_, step_rate_;
  Row x_ = Row::Ones(), y_ = Row::Ones(), vx_ = Row::Ones(), vy_ = Row::Ones(),
      radius_ = Row::Ones();
  int count_ = 0;
};

}  // namespace tropism::detail
