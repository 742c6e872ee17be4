#pragma once

#include <cstring>
#include <span>
#include <tropism/space/detail/diffusion/diffuse.hpp>
#include <tropism/space/detail/diffusion/hexagon_steps.hpp>
#include <tropism/space/lattice_shape.hpp>
#include <vector>

namespace tropism {

namespace detail {

/// How many bytes equal `byte` in the first `columns` (at most 8) of the rows (at most 31) that
/// start at `first`, `first + stride`... `last`. It reads eight bytes of each, all at once.
TROPISM_INLINE std::size_t count_in_block(const unsigned char* first, const unsigned char* last,
                                          std::size_t stride, std::size_t columns,
                                          unsigned char byte) {
  static constexpr unsigned char window[16] = {255, 255, 255, 255, 255, 255, 255, 255};
  constexpr std::uint64_t ones = 0x0101010101010101, low_bits = 0x7f * ones;
  const auto word_at = [](const unsigned char* bytes) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
  };
  std::uint64_t tallies = 0;  // a byte for each column
  for (const unsigned char* row = first;; row += stride) {
    const std::uint64_t difference = word_at(row) ^ ones * byte;
    tallies += ~(((difference & low_bits) + low_bits) | difference) >> 7 & ones;
    if (row == last) break;
  }
  tallies &= word_at(window + 8 - columns);
  return static_cast<std::size_t>(tallies * ones >> 56);
}

}  // namespace detail

/// A value for each cell of a lattice, such as grass or a scent.
template <class T, int Dim = 2>
class CellField {
  static_assert(!std::is_same_v<T, bool>, "A CellField of flags takes std::uint8_t, not bool.");

 public:
  CellField() = default;
  explicit CellField(const LatticeShape<Dim>& shape, const T& value = {})
      : shape_(shape), values_(shape.cell_count(), value) {}

  const LatticeShape<Dim>& shape() const { return shape_; }

  TROPISM_INLINE T& operator[](const Site<Dim>& site) { return values_[shape_.index_of(site)]; }
  TROPISM_INLINE const T& operator[](const Site<Dim>& site) const {
    return values_[shape_.index_of(site)];
  }

  /// In the order of LatticeShape::index_of.
  std::span<T> values() { return values_; }
  std::span<const T> values() const { return values_; }

  /// How many other cells equal `value` in the square, or the hexagon, within `radius` of `site`.
  TROPISM_INLINE std::size_t count_within(const Site<Dim>& site, int radius, const T& value) const {
    const std::size_t own = (*this)[site] == value ? 1 : 0;
    if constexpr (Dim == 2 && sizeof(T) == 1 && (std::is_integral_v<T> || std::is_enum_v<T>)) {
      if (radius >= 0 && radius <= 3 && !shape_.wraps() && !shape_.is_hexagonal()) [[likely]] {
        const auto low = [&](int axis) {
          return static_cast<unsigned>(site[axis] > radius ? site[axis] - radius : 0);
        };
        const auto high = [&](int axis) {
          const int edge = shape_.size()[axis] - 1;
          return static_cast<unsigned>(site[axis] + radius < edge ? site[axis] + radius : edge);
        };
        const auto width = static_cast<unsigned>(shape_.size()[0]);
        const auto* bytes = reinterpret_cast<const unsigned char*>(values_.data());
        if (const unsigned last = high(1) * width + low(0); last + 8 <= values_.size()) [[likely]]
          return detail::count_in_block(bytes + low(1) * width + low(0), bytes + last, width,
                                        high(0) - low(0) + 1, static_cast<unsigned char>(value)) -
                 own;
      }
    }
    return count_around(site, radius, value);
  }

  /// Spreads and decays doubles or floats, among cells whose centres are 1 apart. `threads` is a
  /// Turn or a World, and changes no result.
  template <class Threads = detail::diffusion::OneThread>
  void diffuse(const Diffusion& settings, double time_step, Threads&& threads = {}) {
    namespace diffusion = detail::diffusion;
    const auto side_of = [this](int axis) {
      return diffusion::Side{shape_.size()[axis], 1, shape_.edges()[axis]};
    };
    if constexpr (Dim == 2) {
      if (shape_.is_hexagonal())
        return diffusion::diffuse<2, diffusion::HexagonSteps>(values_.data(), side_of, scratch_,
                                                              settings, time_step, threads);
    }
    diffusion::diffuse<Dim>(values_.data(), side_of, scratch_, settings, time_step, threads);
  }

  /// For a show(): draws each cell in `colour_of(value)`.
  void draw(auto& canvas, const auto& colour_of) const requires(Dim == 2) {
    const auto colour_at = [&](int x, int y) -> Colour { return colour_of((*this)[{x, y}]); };
    const Site2& size = shape_.size();
    if (!shape_.is_hexagonal()) {
      canvas.draw(Image{{Vec2::Zero(), size.cast<double>()}, size[0], size[1], colour_at});
    } else if constexpr (requires { canvas.draw(Polygon<2>{}, Colour{}); }) {
      for (int y = 0; y < size[1]; ++y)
        for (int x = 0; x < size[0]; ++x) {
          const auto corners = detail::hexagon_corners(shape_.centre_of({x, y}));
          canvas.draw(Polygon<2>{corners}, colour_at(x, y));
        }
    } else {
      detail::fail({"hexagons need a canvas that can draw a Polygon in a Colour"});
    }
  }

  void fields(auto& field) {
    field("shape", shape_);
    field("values", values_);
  }

  void loaded() const {
    shape_.loaded();
    if (values_.size() != shape_.cell_count())
      detail::fail(
          {"a lattice of ", shape_.cell_count(), " cells has ", values_.size(), " values"});
  }

 private:
  TROPISM_NOINLINE std::size_t count_around(Site<Dim> site, int radius, T value) const {
    std::size_t found = 0;
    if (shape_.is_hexagonal()) {
      shape_.for_each_within(site, radius, [&](const Site<Dim>& other) {
        found += (*this)[other] == value ? 1U : 0U;
      });
      return found;
    }
    shape_.for_each_run(site, radius, [&](std::size_t first, std::size_t count) {
      for (std::size_t i = first; i < first + count; ++i) found += values_[i] == value ? 1U : 0U;
    });
    return found - ((*this)[site] == value ? 1 : 0);
  }

  LatticeShape<Dim> shape_;
  std::vector<T> values_;
  detail::diffusion::Scratch scratch_;
};

}  // namespace tropism
