#pragma once
// Which path an automaton takes. The bit-parallel ones are for exactly the built-in policies, since
// a type derived from one of them may do anything.

#include <tropism/automata/detail/packed_store.hpp>
#include <tropism/automata/detail/plain_store.hpp>
#include <tropism/automata/detail/tiled_plane.hpp>
#include <tropism/core/detail/traits.hpp>

namespace tropism::detail {

template <class Rule, class Neighbourhood, class Outside>
auto choose_storage() {
  constexpr int dimension = Neighbourhood::dimension;
  constexpr bool plain_edges =
      is_among<Outside, Edges, WrappedEdges, ConstantEdges<>, UnboundedEdges, AnyEdges>;
  constexpr bool life = plain_edges && is_among<Rule, LifeRule>;
  constexpr bool elementary = plain_edges && is_among<Rule, WolframRule>;
  if constexpr (life && is_among<Neighbourhood, VonNeumann, Moore, Hexagonal, AnyNeighbourhood>) {
    return std::type_identity<TiledPlane>();
  } else if constexpr ((life && is_among<Neighbourhood, Moore3>) ||
                       (elementary && is_among<Neighbourhood, LeftRight>)) {
    return std::type_identity<BoxedCells<dimension, PackedStore>>();
  } else {
    return std::type_identity<BoxedCells<dimension, PlainStore<StateOf<Rule>>>>();
  }
}

template <class Rule, class Neighbourhood, class Outside>
using StorageFor = typename decltype(choose_storage<Rule, Neighbourhood, Outside>())::type;

}  // namespace tropism::detail
