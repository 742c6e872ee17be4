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
    must_brake_ |= (dot(centre, forward_) > 0) & (stopping_ > 0) &
                   (squared_length(miss(centre, stopping_)) < keep * keep);
  }

  /// Round the next `reach` of its way.
  Box<M::dimension, Scalar> corridor(Scalar reach) const {
    const Vec end = motion_.position + forward_ * (reach > stopping_ ? reach : stopping_);
    return bounding_box(Segment{motion_.position, end}).grown(static_cast<double>(clearance_));
  }

  Vec force_along(const Vec& direction) const {
    if (!must_brake_) return with_length(direction, motion_.max_speed);
    return motion_.velocity * static_cast<Scalar>(-motion_.mass / motion_.time_step);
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
      : Dodger<M>(motion, clearance), gap_(static_cast<Scalar>(range)), view_(view) {}

  /// Call it before see().
  auto area() const {
    const Vec reach = Vec::Constant(gap_ + this->clearance_);
    const Vec& here = this->motion_.position;
    return this->corridor(0).including(here - reach).including(here + reach);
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
  /// Whether any of a sphere that the vehicle is outside lies in the cone.
  bool in_view(const Vec& centre, Scalar radius) const {
    if (view_ >= pi || this->speed_ == 0) return true;
    const SineCosine edge = sine_cosine(view_);
    const Scalar forwards = dot(centre, this->forward_);
    const auto along = static_cast<double>(forwards);
    const auto across = static_cast<double>(length(centre - this->forward_ * forwards));
    const double outside = across * edge.cosine - along * edge.sine;
    return outside <= 0 ||
           (outside <= static_cast<double>(radius) && along * edge.cosine + across * edge.sine > 0);
  }

  Scalar gap_;
  double view_;
  bool found_ = false;
  Vec centre_ = Vec::Zero();
};

}  // namespace tropism::detail
