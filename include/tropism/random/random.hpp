#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <tropism/geometry/colour.hpp>
#include <tropism/geometry/detail/fault.hpp>
#include <tropism/geometry/shapes.hpp>
#include <tropism/random/detail/mix.hpp>
#include <utility>

namespace tropism {

enum class Rng {
  counter,  ///< SplitMix64. In a world, each agent has its own stream in each phase.
  java,     ///< java.util.Random. In a world, all agents share one stream, in creation order.
};

/// A stream of random numbers, with distributions that give the same values on every platform.
/// C++ leaves the order of function arguments open, so draw in separate statements.
class Random {
 public:
  TROPISM_DEVICE explicit Random(std::uint64_t seed = 1, Rng rng = Rng::counter)
      : state_(rng == Rng::java ? (seed ^ java_multiplier) & java_mask : detail::mix(seed)),
        rng_(rng) {}

  TROPISM_INLINE TROPISM_DEVICE std::uint64_t bits() {
    if (rng_ == Rng::counter) [[likely]]
      return detail::mix(state_ += detail::golden_gamma);
    return java_bits(32, 32);
  }

  /// In [0, 1).
  TROPISM_INLINE TROPISM_DEVICE double uniform() {
    const std::uint64_t whole = rng_ == Rng::counter ? bits() >> 11 : java_bits(26, 27);
    return static_cast<double>(static_cast<std::int64_t>(whole)) * 0x1p-53;
  }

  TROPISM_DEVICE double uniform(double low, double high) { return uniform() * (high - low) + low; }

  /// Draws nothing when the outcome is certain.
  TROPISM_INLINE TROPISM_DEVICE bool chance(double probability) {
    return probability >= 1 || (probability > 0 && uniform() < probability);
  }

  /// A whole number from 0 to `count` - 1.
  template <std::integral Integer>
  TROPISM_DEVICE Integer below(Integer count) {
    if (count <= 0) detail::fail_anywhere("below() needs a positive count, not ", count);
    return static_cast<Integer>(uniform() * static_cast<double>(count));
  }

  /// Gaussian, by Marsaglia's polar method.
  TROPISM_DEVICE double normal(double mean = 0, double deviation = 1) {
    const Vec2 point = in_ball<2>();
    const double size2 = squared_length(point);
    return mean + deviation * point[0] * std::sqrt(-2 * logarithm(size2) / size2);
  }

  /// Draws x, then y, then z.
  template <int Dim, class Scalar>
  TROPISM_DEVICE Vec<Dim, Scalar> point_in(const Box<Dim, Scalar>& box) {
    Vec<Dim, Scalar> point;
    for (int axis = 0; axis < Dim; ++axis)
      point[axis] = static_cast<Scalar>(
          uniform(static_cast<double>(box.low[axis]), static_cast<double>(box.high[axis])));
    return point;
  }

  /// A unit vector; all directions are equally likely.
  template <int Dim = 2, class Scalar = double>
  TROPISM_DEVICE Vec<Dim, Scalar> direction() {
    return unit(in_ball<Dim>()).template cast<Scalar>();
  }

  /// Draws red, then green, then blue, each in 256 levels.
  TROPISM_DEVICE Colour colour() {
    const double red = below(256) / 255.0;
    const double green = below(256) / 255.0;
    return {red, green, below(256) / 255.0};
  }

  /// Fisher and Yates's, from the back.
  template <class Range>
  void shuffle(Range&& items) {
    using std::swap;
    const auto first = std::begin(items);
    auto count = static_cast<std::ptrdiff_t>(std::size(items));
    for (; count > 1 && (rng_ == Rng::java || count > 1 << 16); --count)
      swap(first[count - 1], first[below(count)]);
    // For so few, half a draw is as good as a whole one.
    const auto place_last = [first](std::ptrdiff_t among, std::uint64_t half) {
      const std::uint64_t chosen = half * static_cast<std::uint64_t>(among) >> 32;
      swap(first[among - 1], first[static_cast<std::ptrdiff_t>(chosen)]);
    };
    std::uint64_t state = state_;
    for (; count > 1; count -= 2) {
      const std::uint64_t halves = detail::mix(state += detail::golden_gamma);
      place_last(count, halves >> 32);
      if (count > 2) place_last(count - 1, halves & 0xffffffff);
    }
    state_ = state;
  }

  void fields(auto& field) {
    field("state", state_);
    field("rng", rng_);
  }

 private:
  static constexpr std::uint64_t java_multiplier = 0x5DEECE66D;
  static constexpr std::uint64_t java_mask = (std::uint64_t{1} << 48) - 1;

  TROPISM_DEVICE std::uint64_t java_bits(int count) {
    state_ = (state_ * java_multiplier + 11) & java_mask;
    return state_ >> (48 - count);
  }

  /// Two draws, end to end.
  TROPISM_NOINLINE TROPISM_DEVICE std::uint64_t java_bits(int high_count, int low_count) {
    const std::uint64_t high = java_bits(high_count);
    return high << low_count | java_bits(low_count);
  }

  /// Inside the unit ball, and not its centre.
  template <int Dim>
  TROPISM_DEVICE Vec<Dim> in_ball() {
    for (;;) {
      Vec<Dim> point;
      for (int axis = 0; axis < Dim; ++axis) point[axis] = uniform(-1, 1);
      if (const double size2 = squared_length(point); size2 > 0 && size2 < 1) return point;
    }
  }

  std::uint64_t state_;
  Rng rng_;
};

/// The way that the agent with `key` leaves one with `other_key` on the same spot: a unit vector,
/// and the opposite of the other's.
template <int Dim, class Scalar = double>
TROPISM_COLD TROPISM_DEVICE Vec<Dim, Scalar> parting_direction(std::uint64_t key,
                                                               std::uint64_t other_key) {
  const bool first = key < other_key;
  Random random(first ? detail::mix(key, other_key) : detail::mix(other_key, key));
  Vec<Dim, Scalar> direction = random.direction<Dim, Scalar>();
  direction *= first ? 1 : -1;
  return direction;
}

}  // namespace tropism
