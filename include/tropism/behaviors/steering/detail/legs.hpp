#pragma once
// The straight legs of a constrained move, which is worked out in doubles.

#include <tropism/geometry/shapes.hpp>

namespace tropism::detail {

/// A move ends early once it has met this many walls, edges or corners.
inline constexpr int most_legs = 10'000;

struct IgnoreLegs {
  TROPISM_DEVICE void operator()(const auto&) const {}
};

template <class Body>
using BodyVec = std::remove_cvref_t<decltype(std::declval<Body&>().position)>;

/// Tells legs that join exactly, and at least one.
template <int Dim, class Scalar>
class LegTeller {
 public:
  explicit LegTeller(const Vec<Dim>& start) : last_(start.template cast<Scalar>()) {}

  void pass(const Vec<Dim>& corner, const auto& tell) {
    const Segment<Dim, Scalar> leg{last_, corner.template cast<Scalar>()};
    if (leg.a == leg.b) return;
    tell(leg);
    last_ = leg.b;
    has_told_ = true;
  }

  void finish(auto& body, const Vec<Dim>& end, const Vec<Dim>& velocity, const auto& tell) {
    pass(end, tell);
    if (!has_told_) tell(Segment{last_, last_});
    body.position = last_;
    body.velocity = velocity.template cast<Scalar>();
  }

 private:
  Vec<Dim, Scalar> last_;
  bool has_told_ = false;
};

}  // namespace tropism::detail
