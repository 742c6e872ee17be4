#pragma once
// The two ways of avoiding obstacles. Each is shown the obstacles one at a time, by the offset of
// the centre and the radius, and then gives its force.

#include <tropism/behaviors/steering/motion.hpp>
#include <tropism/geometry/shapes.hpp>

namespace tropism::detail {

/// Turning away from one obstacle can lead into the next. So as a last resort a vehicle brakes in a
/// straight line, as soon as doing so would take it within half its clearance of any.
template <class M>
class Dodger {
 public:
  using Scalar = typename M::Scalar;
  using Vec = typename M::Vec;

 protected:
  Dodger(const M& motion, double clearance)
      : motion_(motion),
        forward_(unit(motion.velocity)),
        speed_(length(motion.velocity)),
        clearance_(static_cast<Scalar>(clearance)),
        stopping_(speed_ * speed_ * static_cast<Scalar>(motion.mass / (2 * motion.max_force))) {}

  /// From a centre to the nearest point of the next `reach` of the vehicle's way.
  Vec miss(const Vec& centre, Scalar reach) const {
    const Scalar along = dot(centre, forward_);
    return forward_ * (along < 0 ? 0 : along > reach ? reach : along) - centre;
  }

  void check_stopping(const Vec& centre, Scalar radius) {
    const Scalar keep = radius + clearance_ / 2;
    must_brake_ |= squared_length(miss(centre, stopping_)) < keep * keep && stopping_ > 0 &&
                   dot(centre, forward_) > 0;
  }

  /// Round the next `reach` of its way.
  Box<M::dimension, Scalar> corridor(Scalar reach) const {
    const Vec end = motion_.position + forward_ * (reach > stopping_ ? reach : stopping_);
    return bounding_box(Segment{motion_.position, end}).grown(static_cast<double>(clearance_));
  }

  Vec force_along(const Vec& direction) const {
    return must_brake_ ? brake(motion_) : with_length(direction, motion_.max_speed);
  }

  const M& motion_;
  Vec forward_;
  Scalar speed_, clearance_, stopping_;
  bool must_brake_ = false;
};

template <class M>
class FeelerDodger : Dodger<M> {
  using Scalar = typename M::Scalar;
  using Vec = typename M::Vec;

 public:
  FeelerDodger(const M& motion, double lookahead, double clearance)
      : Dodger<M>(motion, clearance), reach_(this->speed_ * static_cast<Scalar>(lookahead)) {}

  auto area() const { return this->corridor(reach_); }

  void see(const Vec& centre, Scalar radius) {
    this->check_stopping(centre, radius);
    const Vec push = this->miss(centre, reach_);
    const Scalar keep = radius + this->clearance_;
    if (squared_length(push) > keep * keep) return;
    const Scalar gap = length(centre) - radius;
    if (found_ && gap >= gap_) return;
    found_ = true;
    gap_ = gap;
    push_ = push;
  }

  Vec force() const {
    if (!found_) return this->must_brake_ ? this->force_along(push_) : push_;
    const Vec side = sideways(this->forward_, push_);
    const Vec away = unit(push_);
    const bool head_on = dot(away, side) < Scalar(0.05) && dot(away, this->forward_) <= 0;
    return this->force_along(head_on ? Vec(away + side) : away);
  }

 private:
  Scalar reach_, gap_ = 0;
  bool found_ = false;
  Vec push_ = Vec::Zero();
};

template <class M>
class ViewDodger : Dodger<M> {
  using Scalar = typename M::Scalar;
  using Vec = typename M::Vec;

 public:
  ViewDodger(const M& motion, double range, double view, double clearance)
      : Dodger<M>(motion, clearance), range_(static_cast<Scalar>(range)), gap_(range_) {
    if (view >= pi || this->speed_ == 0) return;
    const SineCosine edge = sine_cosine(view);
    sine_ = static_cast<Scalar>(edge.sine);
    cosine_ = static_cast<Scalar>(edge.cosine);
  }

  /// Round the cone, with a margin for rounding.
  auto area() const {
    auto box = this->corridor(0);
    for (int axis = 0; axis < M::dimension; ++axis) {
      const Scalar along = this->forward_[axis];
      const Scalar across = std::sqrt(std::abs(1 - along * along)) * sine_;
      const auto reach = [&](Scalar towards) {
        const Scalar share = towards >= cosine_ ? 1 : towards * cosine_ + across;
        return (share + Scalar(0.001)) * range_ + this->clearance_;
      };
      const Scalar low = this->motion_.position[axis] - reach(-along);
      const Scalar high = this->motion_.position[axis] + reach(along);
      box.low[axis] = low < box.low[axis] ? low : box.low[axis];
      box.high[axis] = high > box.high[axis] ? high : box.high[axis];
    }
    return box;
  }

  void see(const Vec& centre, Scalar radius) {
    this->check_stopping(centre, radius);
    const Scalar keep = radius + this->clearance_;
    const Scalar gap = length(centre) - keep;
    if (gap > gap_ || (gap > 0 && !in_view(centre, keep))) return;
    found_ = true;
    gap_ = gap;
    centre_ = centre;
  }

  /// Back and to the side if it is ahead, and otherwise straight away.
  Vec force() const {
    if (!found_) return this->must_brake_ ? this->force_along(centre_) : centre_;
    const Vec away = -unit(centre_);
    const bool behind = dot(away, this->forward_) > 0;
    return this->force_along(behind ? away : Vec(away + sideways(this->forward_, away)));
  }

 private:
  /// Whether the cone touches a sphere whose surface is in range.
  bool in_view(const Vec& centre, Scalar radius) const {
    const Scalar along = dot(centre, this->forward_);
    const Scalar across = length(centre - this->forward_ * along);
    const Scalar outside = across * cosine_ - along * sine_;
    const Scalar down_the_edge = along * cosine_ + across * sine_;
    const Scalar beyond = down_the_edge > range_ ? down_the_edge - range_ : 0;
    return outside <= 0 ||
           (down_the_edge > 0 && outside * outside + beyond * beyond <= radius * radius);
  }

  Scalar range_, gap_;
  Scalar sine_ = 0, cosine_ = -1;  ///< of the half angle
  bool found_ = false;
  Vec centre_ = Vec::Zero();
};

}  // namespace tropism::detail
