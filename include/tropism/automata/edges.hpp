#pragma once
// An automaton's edges are a tp::Edges, as a lattice's are, or else a policy that says what lies
// outside: `State beyond(site, const auto& automaton)`. If that has `wraps` and it is true, writes
// outside the lattice wrap too. If it has `may_be_open`, an axis of size 0 has no edges.

#include <cstdint>
#include <tropism/automata/detail/coordinates.hpp>
#include <tropism/geometry/require.hpp>

namespace tropism {

namespace detail {

/// Whatever a policy puts beyond an edge that does not wrap, that edge counts as walled.
template <class Outside>
Edges as_edges([[maybe_unused]] const Outside& outside) {
  if constexpr (std::is_same_v<Outside, Edges>) {
    return outside;
  } else if constexpr (requires { outside.wraps; }) {
    return outside.wraps ? Edge::periodic : Edge::walled;
  } else {
    return Edge::walled;
  }
}

/// `sides` on each periodic axis of an automaton, and 0 on the others: for wrapped().
template <std::size_t Dim>
std::array<int, Dim> periods_of(const auto& outside, std::array<int, Dim> sides) {
  for (std::size_t axis = 0; axis < Dim; ++axis)
    if (as_edges(outside)[static_cast<int>(axis)] != Edge::periodic) sides[axis] = 0;
  return sides;
}

/// Whether a built-in policy puts live cells beyond its walls.
bool has_live_border([[maybe_unused]] const auto& edges) {
  if constexpr (requires { edges.value; }) {
    return edges.value == 1;
  } else {
    return false;
  }
}

}  // namespace detail

/// A ring or a torus.
struct WrappedEdges {
  static constexpr bool wraps = true;

  template <class Lattice>
  typename Lattice::State beyond(const auto& site, const Lattice& lattice) const {
    using detail::coordinates_of;
    return lattice[detail::site_from(
        detail::wrapped(coordinates_of(site), coordinates_of(lattice.size())))];
  }
};

/// Everything outside holds `value`.
template <class State = std::uint8_t>
struct ConstantEdges {
  State value = {};

  State beyond(const auto&, const auto&) const { return value; }
  void fields(auto& field) { field("value", value); }
};

/// Cells that lack some neighbours follow `rule`, which is handed those that they have.
template <class Rule>
struct EdgeRule {
  Rule rule = {};

  template <class Lattice>
  typename Lattice::State beyond(const auto&, const Lattice&) const {
    return {};
  }
  void validate() const { validate_if_able(rule); }
  void fields(auto& field) { field("rule", rule); }
};

/// No edges: the lattice's size is 0 on every axis, and it grows with its pattern.
struct UnboundedEdges {
  static constexpr bool may_be_open = true;

  template <class Lattice>
  typename Lattice::State beyond(const auto&, const Lattice&) const {
    return {};
  }
};

/// What a pattern file can describe: an axis of size 0 is unbounded, and the others all wrap or
/// all have dead borders.
struct AnyEdges {
  static constexpr bool may_be_open = true;
  bool wraps = false;

  template <class Lattice>
  typename Lattice::State beyond(const auto& site, const Lattice& lattice) const {
    return wraps ? WrappedEdges{}.beyond(site, lattice) : typename Lattice::State{};
  }
  void fields(auto& field) { field("wraps", wraps); }
};

}  // namespace tropism
