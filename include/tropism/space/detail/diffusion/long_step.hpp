#pragma once
// Backward Euler steps along one axis, which may be of any length. Eliminating a line's tridiagonal
// system comes to pouring along it and back: a carry takes up each cell's contents, and leaves a
// share of what it then holds. Shares are from 0 to 1, so nothing turns negative, and the carry
// loses just what it leaves, so the rounding of a share cannot leak mass.

#include <tropism/space/detail/diffusion/block.hpp>

namespace tropism::detail::diffusion {

template <class T>
class LongStep {
 public:
  /// Scales the values by `kept`, and then takes `repeats` steps of `time` each.
  LongStep(const Block<T>& block, const Line& axis, double time, double kept, int repeats)
      : block_(block),
        axis_(axis),
        bundles_((block.size / axis.count + bundle - 1) / bundle),
        parts_(block.parts_for(bundles_)),
        cells_(block.scratch.template room_for<double>((parts_ * bundle + 2) * axis.count)),
        first_shares_(cells_ + parts_ * bundle * axis.count),
        second_shares_(first_shares_ + axis.count),
        kept_(kept),
        repeats_(repeats) {
    // By then the line has settled, and a longer time would only cost precision.
    const auto count = static_cast<double>(axis.count);
    const double hops = std::fmin(axis.hops * time, 1000 * count * count);
    axis.wraps ? factor_ring(hops) : factor_line(hops);
  }

  void take() const { block_.run(*this, parts_); }

  template <std::size_t Bytes>
  TROPISM_INLINE void run(std::size_t part) const {
    const std::size_t count = axis_.count, stride = axis_.stride, lines = block_.size / count;
    double* const cells = cells_ + part * bundle * count;
    const double kept = kept_;
    for (std::size_t index = part_begin(bundles_, part, parts_);
         index < part_begin(bundles_, part + 1, parts_); ++index) {
      T* starts[bundle];  // the last bundle is filled up with its last line
      for (std::size_t lane = 0; lane < bundle; ++lane) {
        const std::size_t line = index * bundle + lane < lines ? index * bundle + lane : lines - 1;
        starts[lane] = block_.values + line / stride * stride * count + line % stride;
      }
      for (std::size_t i = 0; i < count; ++i)
        for (std::size_t lane = 0; lane < bundle; ++lane)
          cells[i * bundle + lane] = starts[lane][i * stride] * kept;
      for (int repeat = 0; repeat < repeats_; ++repeat) solve<lanes_in<double, Bytes>>(cells);
      for (std::size_t i = 0; i < count; ++i)
        for (std::size_t lane = 0; lane < bundle; ++lane) {
          const double value = cells[i * bundle + lane];
          starts[lane][i * stride] = std::abs(value) < faintest<T> ? 0 : static_cast<T>(value);
        }
    }
  }

 private:
  static constexpr std::size_t bundle = 16;  ///< lines that are solved side by side

  /// The first shares are for the way out, and the second for the way back.
  void factor_line(double hops) {
    for (int end = 0; end < 2; ++end) leaks_[end] = axis_.is_fixed[end] ? 2 * hops : 0;
    const std::size_t last = axis_.count - 1;
    double behind = 0;  // what the rows before add to a row's sum
    for (std::size_t i = 0; i <= last; ++i) {
      const double own = 1 + (i == 0 ? leaks_[0] : 0) + (i == last ? leaks_[1] : 0);
      first_shares_[i] = i == last ? 1 : (own + behind) / (own + behind + hops);
      second_shares_[last - i] = own / (own + behind);
      behind = hops * first_shares_[i];
    }
  }

  /// Each way round, the first shares are for the first lap, and the second for all later laps.
  void factor_ring(double hops) {
    const double share = 2 / (1 + std::sqrt(1 + 4 * hops));
    double ahead = 0;
    for (std::size_t i = axis_.count; i-- > 0;) {
      ahead = 1 + (1 - share) * ahead;
      first_shares_[i] = share;
      second_shares_[i] = 1 / ahead;
    }
  }

  template <std::size_t Width>
  TROPISM_INLINE void solve(double* cells) const {
    double* const ends[2] = {cells, cells + (axis_.count - 1) * bundle};
    for (int end = 0; end < 2; ++end)
      for (std::size_t lane = 0; lane < bundle; ++lane)
        ends[end][lane] += leaks_[end] * axis_.level[end];
    for (int end = 0; end < 2; ++end) {
      const std::ptrdiff_t step = end == 0 ? std::ptrdiff_t{bundle} : -std::ptrdiff_t{bundle};
      double carry[bundle] = {};
      pour<Width, true>(ends[end], step, end == 0 || axis_.wraps ? first_shares_ : second_shares_,
                        carry);
      if (axis_.wraps) pour<Width, false>(ends[end], step, second_shares_, carry);
    }
    for (int end = 0; end < (axis_.count == 1 ? 1 : 2); ++end) {
      const double stays = 1 / (1 + leaks_[end] + (axis_.count == 1 ? leaks_[1] : 0));
      for (std::size_t lane = 0; lane < bundle; ++lane) ends[end][lane] *= stays;
    }
  }

  template <std::size_t Width, bool TakesUp>
  TROPISM_INLINE void pour(double* first, std::ptrdiff_t step, const double* shares,
                           double* carry) const {
    using R = Register<double, Width>;
    typename R::Raw held[bundle / Width];
    TROPISM_UNROLL
    for (std::size_t k = 0; k < bundle / Width; ++k) held[k] = R::load(carry + k * Width).raw;
    for (std::ptrdiff_t i = 0, count = static_cast<std::ptrdiff_t>(axis_.count); i < count; ++i) {
      const R share = R::of_copies(shares[i]);
      TROPISM_UNROLL
      for (std::size_t k = 0; k < bundle / Width; ++k) {
        double* const cell = first + i * step + k * Width;
        if constexpr (TakesUp) held[k] += R::load(cell).raw;
        R left(held[k] * share.raw);
        held[k] -= left.raw;
        if constexpr (!TakesUp) left.raw += R::load(cell).raw;
        left.store(cell);
      }
    }
    TROPISM_UNROLL
    for (std::size_t k = 0; k < bundle / Width; ++k) R(held[k]).store(carry + k * Width);
  }

  const Block<T>& block_;
  const Line& axis_;
  std::size_t bundles_, parts_;
  double *cells_, *first_shares_, *second_shares_;
  double kept_, leaks_[2] = {};
  int repeats_;
};

}  // namespace tropism::detail::diffusion
