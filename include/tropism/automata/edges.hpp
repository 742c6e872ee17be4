#pragma once
// An edge policy says what lies outside a lattice: `State beyond(site, const auto& automaton)`.
// If it has `wraps` and that is true, writes outside the lattice wrap too. If it has `may_be_open`,
// an axis of size 0 has no edges.

#include <cstdint>
#include <tropism/automata/detail/coordinates.hpp>
#include <tropism/geometry/require.hpp>

namespace tropism {

namespace detail {

template <class Edges>
bool edges_wrap([[maybe_unused]] const Edges& edges) {
  if constexpr (requires { edges.wraps; }) {
    return edges.wraps;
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

/// Chosen at run time: an axis of size 0 is unbounded, and the others wrap or have dead borders.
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
