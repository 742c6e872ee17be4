#pragma once
// A neighbourhood is a struct with a `dimension` and `offsets()`: a list of
// std::array<int, dimension>, for the cells whose states a rule is handed, in that order. They may
// reach any distance.

#include <array>
#include <cstddef>
#include <span>
#include <tropism/geometry/require.hpp>

namespace tropism {

/// The two beside a cell in a row.
struct LeftRight {
  static constexpr int dimension = 1;
  static constexpr std::array<std::array<int, 1>, 2> offsets() { return {{{-1}, {1}}}; }
};

/// Each is its number of neighbours. `wolfram` has the three cells of the row before: the left one
/// four times and the middle one twice, so that their count is a bit of an elementary rule's
/// number.
enum class Adjacency { von_neumann = 4, hexagonal = 6, wolfram = 7, moore = 8 };

namespace detail {

/// Each of the counting neighbourhoods is the start of this list.
inline constexpr std::array<int, 2> flat_offsets[] = {{0, -1},  {-1, 0}, {1, 0},  {0, 1},
                                                      {-1, -1}, {1, 1},  {1, -1}, {-1, 1}};

inline constexpr std::array<int, 2> wolfram_offsets[] = {{-1, -1}, {-1, -1}, {-1, -1}, {-1, -1},
                                                         {0, -1},  {0, -1},  {1, -1}};

template <Adjacency Kind>
struct FlatNeighbourhood {
  static constexpr int dimension = 2;
  static constexpr Adjacency adjacency = Kind;

  static constexpr auto offsets() {
    std::array<std::array<int, 2>, static_cast<std::size_t>(Kind)> list = {};
    for (std::size_t i = 0; i < list.size(); ++i) list[i] = flat_offsets[i];
    return list;
  }
};

}  // namespace detail

/// The four cells that share a side.
struct VonNeumann : detail::FlatNeighbourhood<Adjacency::von_neumann> {};
/// The eight that share a side or a corner.
struct Moore : detail::FlatNeighbourhood<Adjacency::moore> {};
/// Moore's without (1, -1) and (-1, 1), as in Golly. Such a lattice is drawn as hexagons.
struct Hexagonal : detail::FlatNeighbourhood<Adjacency::hexagonal> {};

/// One of those three or Adjacency::wolfram, chosen at run time.
struct AnyNeighbourhood {
  static constexpr int dimension = 2;
  Adjacency adjacency = Adjacency::moore;

  std::span<const std::array<int, 2>> offsets() const {
    if (adjacency == Adjacency::wolfram) return detail::wolfram_offsets;
    return {detail::flat_offsets, static_cast<std::size_t>(adjacency)};
  }

  void validate() const {
    if (const int count = static_cast<int>(adjacency); count != 4 && (count < 6 || count > 8))
      detail::fail({"adjacency must be von_neumann, hexagonal, wolfram or moore, not ", count});
  }
  void fields(auto& field) { field("adjacency", adjacency); }
};

/// The 26 cells that touch a cube.
struct Moore3 {
  static constexpr int dimension = 3;

  static constexpr std::array<std::array<int, 3>, 26> offsets() {
    std::array<std::array<int, 3>, 26> list = {};
    std::size_t count = 0;
    for (int i = 0; i < 27; ++i)
      if (i != 13) list[count++] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
    return list;
  }
};

}  // namespace tropism
