#pragma once
// Users name a cell by a Site, or in a row by an int. Inside it is an array in every dimension.

#include <array>
#include <cstddef>
#include <tropism/space/lattice_shape.hpp>

namespace tropism::detail {

/// No coordinate of a cell is farther from 0 than this, so that a neighbour's fits an int.
inline constexpr int max_site = 2'000'000'000;

template <int Dim>
using CellIndex = std::array<int, static_cast<std::size_t>(Dim)>;

inline CellIndex<1> coordinates_of(int site) { return {site}; }
inline CellIndex<2> coordinates_of(const Site2& site) { return {site[0], site[1]}; }
inline CellIndex<3> coordinates_of(const Site3& site) { return {site[0], site[1], site[2]}; }

inline int site_from(const CellIndex<1>& at) { return at[0]; }
inline Site2 site_from(const CellIndex<2>& at) { return {at[0], at[1]}; }
inline Site3 site_from(const CellIndex<3>& at) { return {at[0], at[1], at[2]}; }

/// An axis of size 0 is unbounded, here and below.
template <std::size_t Dim>
bool is_inside(const std::array<int, Dim>& at, const std::array<int, Dim>& size) {
  for (std::size_t axis = 0; axis < Dim; ++axis)
    if (size[axis] != 0 && (at[axis] < 0 || at[axis] >= size[axis])) return false;
  return true;
}

template <std::size_t Dim>
std::array<int, Dim> wrapped(std::array<int, Dim> at, const std::array<int, Dim>& size) {
  for (std::size_t axis = 0; axis < Dim; ++axis) {
    if (size[axis] == 0) continue;
    at[axis] %= size[axis];
    if (at[axis] < 0) at[axis] += size[axis];
  }
  return at;
}

}  // namespace tropism::detail
