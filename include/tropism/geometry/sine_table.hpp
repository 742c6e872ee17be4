#pragma once
// Where a rotation gets its sine and cosine. Both policies give the same bits on every platform.

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <tropism/geometry/vector.hpp>

namespace tropism {

/// Gives the sine and cosine of an angle in radians.
template <class Policy>
concept SinePolicy = !Vector<Policy> && requires(const Policy& policy, double angle) {
  { policy(angle) } -> std::same_as<SineCosine>;
};

/// The default: within 2 ulp.
struct PreciseSine {
  SineCosine operator()(double angle) const { return sine_cosine(angle); }
};

/// The nearest of `Entries` angles round the circle, corrected to second order. All tables of one
/// size share one constant array of 10 bytes an entry, which the first call fills.
template <std::size_t Entries = 1024>
class SineTable {
  static_assert(std::has_single_bit(Entries) && Entries >= 16 && Entries <= 65536,
                "A SineTable's size must be a power of two from 16 to 65536.");
  static constexpr double spacing = 2 * pi / Entries;
  static constexpr std::size_t quarter = Entries / 4;

 public:
  /// The absolute error at any angle: the first term left out, and the rounding of the angle.
  static constexpr double max_error = spacing * spacing * spacing / 48 + 4e-10;

  TROPISM_INLINE SineCosine operator()(double angle) const {
    if (!(std::abs(angle) <= 1e6)) [[unlikely]]
      return beyond_table(angle);
    static const Sines sines = filled();
    constexpr double shifter = 0x1.8p52;  // adding it leaves the nearest integer in the low bits
    const double place = angle * (1 / spacing);
    const std::int64_t nearest =
        std::bit_cast<std::int64_t>(place + shifter) - std::bit_cast<std::int64_t>(shifter);
    const std::size_t entry = static_cast<std::size_t>(nearest) % Entries;
    const double rest = (place - static_cast<double>(nearest)) * spacing;
    const double rest_cosine = 1 - rest * rest / 2;
    const double s = sines[entry];
    const double c = sines[entry + quarter];
    return {s * rest_cosine + c * rest, c * rest_cosine - s * rest};
  }

 private:
  using Sines = std::array<double, Entries + quarter>;

  TROPISM_COLD static SineCosine beyond_table(double angle) { return sine_cosine(angle); }

  TROPISM_COLD static Sines filled() {
    Sines sines;
    for (std::size_t i = 0; i < sines.size(); ++i) {
      const SineCosine part = sine_cosine(static_cast<double>(i % quarter) * spacing);
      const double circle[] = {part.sine, part.cosine, -part.sine, -part.cosine};
      sines[i] = circle[i / quarter % 4];
    }
    return sines;
  }
};

/// Turned counter-clockwise about +z: `rotated(v, angle, SineTable<>{})`.
template <Vector V, SinePolicy Sines>
VecOf<V> rotated(const V& v, double angle, const Sines& sines) {
  const auto [s, c] = sines(angle);
  const VecOf<V>& from = v;
  VecOf<V> result = from;
  result[0] = static_cast<ScalarOf<V>>(c) * from[0] - static_cast<ScalarOf<V>>(s) * from[1];
  result[1] = static_cast<ScalarOf<V>>(s) * from[0] + static_cast<ScalarOf<V>>(c) * from[1];
  return result;
}

}  // namespace tropism
