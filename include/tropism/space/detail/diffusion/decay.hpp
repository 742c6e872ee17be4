#pragma once
// A short step trades, and then decays for its whole time. But what a wall brings in decays only
// from when it comes. So where a wall feeds, the trade is stretched to make up for that (it is then
// the exponential Euler method), and a step of any length leaves the steady state as it is.

#include <tropism/geometry/math.hpp>
#include <tropism/space/detail/diffusion/block.hpp>

namespace tropism::detail::diffusion {

struct Decay {
  double rate = 0;
  bool is_fed = false;

  Decay(const Line (&axes)[3], double given) : rate(std::fmin(given, 1e300)) {
    for (const Line& axis : axes) is_fed = is_fed || axis.feeds();
  }

  /// The extra short steps in a unit of time. A quarter of them would keep a stretched trade from
  /// overdrawing a cell, and all keep the stretch below 1.14.
  double haste() const { return is_fed ? 4 * rate : 0; }

  /// The share that is left after each of the `steps` of a `time`.
  double kept(double time, double steps = 1) const { return exponential(-rate * time / steps); }

  /// For a short step: (exp(x) - 1) / x, by a series that is as good for the least x.
  double stretch(double time) const {
    const double x = is_fed ? rate * time : 0;
    double sum = 1;
    for (int n = 13; n > 1 && x != 0; --n) sum = 1 + sum * x / n;
    return sum;
  }
};

}  // namespace tropism::detail::diffusion
