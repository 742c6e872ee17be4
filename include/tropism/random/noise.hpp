#pragma once
// Smooth random functions of a 2D or 3D point, with the same bits everywhere. They keep no tables.

#include <tropism/geometry/detail/field_values.hpp>
#include <tropism/geometry/field_sum.hpp>
#include <tropism/geometry/require.hpp>
#include <tropism/random/detail/simplex.hpp>

namespace tropism {

namespace detail {

template <class AnyNoise>
TROPISM_DEVICE void validate_noise(const AnyNoise& noise) {
  require_positive("a noise's scale", noise.scale);
  require_between("a noise's octaves", noise.octaves, 1, 32);
  require_between("a noise's roughness", noise.roughness, 0, 1);
}

void noise_fields(auto& noise, auto& field) {
  field("seed", noise.seed);
  field("scale", noise.scale);
  field("octaves", noise.octaves);
  field("roughness", noise.roughness);
}

/// Over its octaves, of the amplitudes and of their squares.
struct OctaveTotals {
  double amplitudes = 0, squares = 0;
};

/// Calls `visit(corner, amplitude, frequency)` for the corners of every octave.
template <class AnyNoise, int Dim, class Visit>
TROPISM_INLINE TROPISM_DEVICE OctaveTotals for_each_octave(const AnyNoise& noise,
                                                           const Vec<Dim>& point,
                                                           const Visit& visit) {
  validate_noise(noise);
  OctaveTotals totals;
  // Simplices a little larger than the scale put a peak about that far from a trough.
  double amplitude = 1, frequency = 0.5 / noise.scale;
  std::uint64_t seed = noise.seed;
  for (int octave = 0; octave < noise.octaves; ++octave) {
    seed = mix(seed + golden_gamma);
    for_each_noise_corner<Dim>(point * frequency, seed, [&](const NoiseCorner<Dim>& corner) {
      visit(corner, amplitude, frequency);
    });
    totals.amplitudes += amplitude;
    totals.squares += amplitude * amplitude;
    amplitude *= noise.roughness;
    frequency *= 2;
  }
  return totals;
}

}  // namespace detail

/// Hills and hollows, from -1 to 1, with a mean of 0.
struct Noise {
  static constexpr bool is_field = true;

  std::uint64_t seed = 1;
  double scale = 100;      ///< about the distance from a hill to the next hollow
  int octaves = 1;         ///< layers, each with half the scale of the last
  double roughness = 0.5;  ///< each layer's height, as a share of the last's

  template <Vector V>
  TROPISM_DEVICE double operator()(const V& point) const {
    double sum = 0;
    const auto totals = detail::for_each_octave(
        *this, detail::widened(point),
        [&](const auto& corner, double amplitude, double) { sum += corner.value() * amplitude; });
    return sum * (detail::noise_gain<V::RowsAtCompileTime> / totals.amplitudes);
  }

  /// The exact derivative.
  template <Vector V>
  TROPISM_DEVICE VecOf<V> gradient(const V& point) const {
    constexpr int dim = V::RowsAtCompileTime;
    Vec<dim> sum = Vec<dim>::Zero();
    const auto totals = detail::for_each_octave(
        *this, detail::widened(point), [&](const auto& corner, double amplitude, double frequency) {
          sum += corner.gradient() * (amplitude * frequency);
        });
    return detail::field_answer<V>(sum * (detail::noise_gain<dim> / totals.amplitudes));
  }

  void validate() const { detail::validate_noise(*this); }
  void fields(auto& field) { detail::noise_fields(*this, field); }
};

/// Eddies with no sources or sinks: the curl of noise (Bridson, Hourihan and Nordenstam, 2007). Its
/// root-mean-square length is about 1.
struct CurlNoise {
  static constexpr bool is_field = true;

  std::uint64_t seed = 1;
  double scale = 100;      ///< about the width of an eddy
  int octaves = 1;         ///< layers, each with half the scale of the last
  double roughness = 0.5;  ///< each layer's speed, as a share of the last's

  template <Vector V>
  TROPISM_DEVICE VecOf<V> operator()(const V& point) const {
    constexpr int dim = V::RowsAtCompileTime;
    constexpr double gain = dim == 2 ? 27.2 : 25.3;  // measured
    Vec<dim> sum = Vec<dim>::Zero();
    const auto totals = detail::for_each_octave(
        *this, detail::widened(point),
        [&](const auto& corner, double amplitude, double) { sum += corner.curl() * amplitude; });
    return detail::field_answer<V>(sum * (gain / std::sqrt(totals.squares)));
  }

  void validate() const { detail::validate_noise(*this); }
  void fields(auto& field) { detail::noise_fields(*this, field); }
};

}  // namespace tropism
