#pragma once

#include <cstring>
#include <span>
#include <tropism/space/lattice_shape.hpp>
#include <vector>

namespace tropism {

namespace detail {

/// How many of the first `count` (at most 8) bytes equal `byte`. It reads all eight.
TROPISM_INLINE std::size_t count_among_eight(const void* bytes, std::size_t count,
                                             unsigned char byte) {
  static constexpr unsigned char window[16] = {1, 1, 1, 1, 1, 1, 1, 1};
  constexpr std::uint64_t ones = 0x0101010101010101, low_bits = 0x7f * ones;
  std::uint64_t word = 0, wanted = 0;
  std::memcpy(&word, bytes, 8);
  std::memcpy(&wanted, window + 8 - count, 8);
  word ^= ones * byte;
  const std::uint64_t is_zero = ~(((word & low_bits) + low_bits) | word) >> 7;
  return static_cast<std::size_t>((is_zero & wanted) * ones >> 56);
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

  /// How many cells equal `value` in the square within `radius` of `site`, but for `site` itself.
  TROPISM_INLINE std::size_t count_within(const Site<Dim>& site, int radius, const T& value) const {
    std::size_t found = 0;
    shape_.for_each_run(site, radius, [&](std::size_t first, std::size_t count) {
      if constexpr (sizeof(T) == 1 && (std::is_integral_v<T> || std::is_enum_v<T>)) {
        if (count <= 8 && first + 8 <= values_.size()) {
          found +=
              detail::count_among_eight(&values_[first], count, static_cast<unsigned char>(value));
          return;
        }
      }
      for (std::size_t i = first; i < first + count; ++i) found += values_[i] == value ? 1U : 0U;
    });
    return found - ((*this)[site] == value ? 1U : 0U);
  }

  /// For a show(): draws each cell as a unit square in `colour_of(value)`.
  void draw(auto& canvas, const auto& colour_of) const requires(Dim == 2) {
    const auto colour_at = [&](int x, int y) -> Colour { return colour_of((*this)[{x, y}]); };
    const Site2& size = shape_.size();
    canvas.draw(Image{{Vec2::Zero(), size.cast<double>()}, size[0], size[1], colour_at});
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
  LatticeShape<Dim> shape_;
  std::vector<T> values_;
};

}  // namespace tropism
