#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <tropism/detail/fault.hpp>
#include <tropism/detail/warning.hpp>
#include <tropism/geometry/colour.hpp>
#include <tropism/geometry/require.hpp>
#include <tropism/geometry/shapes.hpp>
#include <tropism/random/detail/counts.hpp>
#include <tropism/random/detail/mix.hpp>
#include <utility>

namespace tropism {

namespace detail {
template <int Dim>
class Facets;
}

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
        mode_(static_cast<std::uint64_t>(rng)) {}

  TROPISM_INLINE TROPISM_DEVICE std::uint64_t bits() {
    if (!is_java()) [[likely]]
      return detail::mix(state_ += detail::golden_gamma);
    return java_bits(32, 32);
  }

  /// In [0, 1).
  TROPISM_INLINE TROPISM_DEVICE double uniform() {
    const std::uint64_t whole = !is_java() ? bits() >> 11 : java_bits(26, 27);
    return static_cast<double>(static_cast<std::int64_t>(whole)) * 0x1p-53;
  }

  TROPISM_DEVICE double uniform(double low, double high) { return uniform() * (high - low) + low; }

  /// In [0, 1), with 24 bits: Java's nextFloat().
  TROPISM_DEVICE float uniform_float() {
    const std::uint64_t whole = is_java() ? java_bits(24) : bits() >> 40;
    return static_cast<float>(static_cast<std::int32_t>(whole)) * 0x1p-24F;
  }

  /// In [low, high): Processing's random(low, high). An empty range gives `low` and draws nothing.
  TROPISM_DEVICE float uniform_float(float low, float high) {
    if (!(low < high)) return low;
    const float width = high - low;
    if (!std::isfinite(width))
      detail::fail_anywhere("uniform_float() needs a finite range, not ", low, " to ", high);
    for (;;) {  // rounding can land on the open end
      const float part = uniform_float() * width;
      if (part < width && part + low < high) return part + low;
    }
  }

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

  /// Gaussian, by Marsaglia's polar method. With Rng::java it is nextGaussian(), which makes two at
  /// a time and keeps the second for the next call.
  TROPISM_DEVICE double normal(double mean = 0, double deviation = 1) {
    if (is_java()) [[unlikely]]
      return mean + deviation * java_gaussian();
    const Vec2 point = in_ball<2>();
    const double size2 = squared_length(point);
    return mean + deviation * point[0] * std::sqrt(-2 * logarithm(size2) / size2);
  }

  /// A number whose logarithm is normal(log_mean, log_deviation).
  TROPISM_DEVICE double log_normal(double log_mean = 0, double log_deviation = 1) {
    require_finite("log_normal()'s log_mean", log_mean);
    require_non_negative("log_normal()'s log_deviation", log_deviation);
    return tropism::exponential(normal(log_mean, log_deviation));
  }

  /// The wait for an event whose rate is 1 / `mean`.
  TROPISM_DEVICE double exponential(double mean) {
    require_non_negative("exponential()'s mean", mean);
    return mean * std::abs(logarithm(1 - uniform()));
  }

  /// How many independent events happen, when `mean` are expected.
  template <class = void>  // so that only its callers compile it
  TROPISM_DEVICE std::int64_t poisson(double mean) {
    require_between("poisson()'s mean", mean, 0, detail::most_drawn_count);
    return static_cast<std::int64_t>(detail::poisson_count(*this, mean));
  }

  /// How many of `trials` succeed.
  template <std::integral Integer>
  TROPISM_DEVICE Integer binomial(Integer trials, double probability) {
    const auto all = static_cast<double>(trials);
    require_between("binomial()'s trials", all, 0, detail::most_drawn_count);
    require_between("binomial()'s probability", probability, 0, 1);
    const bool is_likely = probability > 0.5;
    const double rare =
        detail::binomial_count(*this, all, is_likely ? 1 - probability : probability);
    return static_cast<Integer>(is_likely ? all - rare : rare);
  }

  /// An index into `weights`, with a chance in proportion to the weight there. It reads them twice.
  TROPISM_CALLS_EITHER_SIDE
  template <class Range = std::initializer_list<double>>
  TROPISM_DEVICE std::size_t weighted(Range&& weights) {
    double total = 0;
    for (const auto& each : weights) {
      require_non_negative("each of weighted()'s weights", static_cast<double>(each));
      total += static_cast<double>(each);
    }
    require_positive("the sum of weighted()'s weights", total);
    const double mark = uniform() * total;
    std::size_t index = 0, chosen = 0;
    total = 0;
    for (const auto& each : weights) {
      if (each > 0) chosen = index;
      total += static_cast<double>(each);
      if (total > mark) break;
      ++index;
    }
    return chosen;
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

  /// In a Region or a closed Mesh.
  template <int Dim>
  Vec<Dim> point_in(const detail::Facets<Dim>& place) {
    return random_point_in(place, *this);
  }

  /// On a Region's edges and walls, or a Mesh's triangles.
  template <int Dim>
  Vec<Dim> point_on(const detail::Facets<Dim>& place) {
    return random_point_on(place, *this);
  }

  /// A unit vector; all directions are equally likely.
  template <int Dim = 2, class Scalar = double>
  TROPISM_DEVICE Vec<Dim, Scalar> direction() {
    if constexpr (std::is_same_v<Scalar, double>) {  // a cast is slow to compile
      return unit(in_ball<Dim>());
    } else {
      return unit(in_ball<Dim>()).template cast<Scalar>();
    }
  }

  /// The same, with the dimension and scalar of `example`. In a hook, where direction<3>() would
  /// need the keyword `template`, write `step.random().direction_like(position)`.
  template <Vector V>
  TROPISM_DEVICE VecOf<V> direction_like(const V& /*example*/) {
    return direction<V::RowsAtCompileTime, ScalarOf<V>>();
  }

  /// Draws red, then green, then blue, each in 256 levels.
  TROPISM_DEVICE Colour colour() {
    const double red = below(256) / 255.0;
    const double green = below(256) / 255.0;
    return {red, green, below(256) / 255.0};
  }

  /// Fisher and Yates's, from the back.
  TROPISM_CALLS_EITHER_SIDE
  template <class Range>
  TROPISM_DEVICE void shuffle(Range&& items) {
    using std::swap;
    const auto first = std::begin(items);
    auto count = static_cast<std::ptrdiff_t>(std::size(items));
    for (; count > 1 && (is_java() || count > 1 << 16); --count)
      swap(first[count - 1], first[below(count)]);
    // For so few, half a draw is as good as a whole one.
    const auto chosen = [](std::ptrdiff_t among, std::uint64_t half) {
      return static_cast<std::ptrdiff_t>(half * static_cast<std::uint64_t>(among) >> 32);
    };
    std::uint64_t state = state_;
    for (; count > 1; count -= 2) {
      const std::uint64_t halves = detail::mix(state += detail::golden_gamma);
      swap(first[count - 1], first[chosen(count, halves >> 32)]);
      if (count > 2) swap(first[count - 2], first[chosen(count - 1, halves & 0xffffffff)]);
    }
    state_ = state;
  }

  void fields(auto& field) {
    field("state", state_);
    field("rng", mode_);
  }

 private:
  static constexpr std::uint64_t java_multiplier = 0x5DEECE66D;
  static constexpr std::uint64_t java_mask = (std::uint64_t{1} << 48) - 1;

  static constexpr auto plain_java = static_cast<std::uint64_t>(Rng::java);
  static constexpr std::uint64_t owes_gaussian = 2;

  TROPISM_INLINE TROPISM_DEVICE bool is_java() const {
    return mode_ != static_cast<std::uint64_t>(Rng::counter);
  }

  TROPISM_DEVICE std::uint64_t java_bits(int count) {
    state_ = (state_ * java_multiplier + 11) & java_mask;
    return state_ >> (48 - count);
  }

  /// Two draws, end to end.
  TROPISM_NOINLINE TROPISM_DEVICE std::uint64_t java_bits(int high_count, int low_count) {
    const std::uint64_t high = java_bits(high_count);
    return high << low_count | java_bits(low_count);
  }

  /// The second of a pair is made again from the state that gave the first.
  TROPISM_NOINLINE TROPISM_DEVICE double java_gaussian() {
    const bool is_second = (mode_ & owes_gaussian) != 0;
    const std::uint64_t present = state_;
    if (is_second) state_ = mode_ >> 2;
    const Vec2 point = in_ball<2>();
    if (is_second) state_ = present;
    mode_ = is_second ? plain_java : present << 2 | owes_gaussian | plain_java;
    const double size2 = squared_length(point);
    return point[is_second ? 1 : 0] * std::sqrt(-2 * logarithm(size2) / size2);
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
  /// The Rng. Between the two Gaussians of a Java pair, it also has `owes_gaussian`, and above that
  /// the 48 bits of state that the pair came from.
  std::uint64_t mode_;
};

namespace detail {

/// What the hooks of a 3D world draw from. It differs only in a warning.
struct RandomIn3D : Random {
  using Random::direction;
  using Random::Random;
  TROPISM_DEVICE RandomIn3D(const Random& stream) : Random(stream) {}

  TROPISM_WARNS("direction() is a 2D vector, in a 3D world: use direction_like(position).")
  TROPISM_DEVICE Vec2 direction() { return direction<2>(); }
};

template <int Dim>
using RandomIn = std::conditional_t<Dim == 3, RandomIn3D, Random>;

}  // namespace detail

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
