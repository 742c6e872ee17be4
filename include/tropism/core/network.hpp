#pragma once
// Links between the members of a kind. See docs/networks.md.

#include <limits>
#include <tropism/core/detail/link_table.hpp>
#include <tropism/core/network_search.hpp>
#include <tropism/space/edge_list.hpp>

namespace tropism {

/// A kind has links if it declares `using Links =` one of these. Each link then carries a `Value`.
template <class Value = detail::NoValue>
using Undirected = detail::LinkTable<Value, false>;
template <class Value = detail::NoValue>
using Directed = detail::LinkTable<Value, true>;

namespace detail {

template <class Table>
typename Table::Value link_value_of([[maybe_unused]] const EdgeList::Entry& link) {
  using Value = typename Table::Value;
  if constexpr (std::is_arithmetic_v<Value>) {
    const auto low = static_cast<double>(std::numeric_limits<Value>::lowest());
    const auto high = static_cast<double>((std::numeric_limits<Value>::max)());
    const double weight = link.weight;
    if (std::is_integral_v<Value>
            ? weight < low || weight >= high + 1 || weight != std::floor(weight)
            : std::isfinite(weight) && std::fabs(weight) > high)
      fail({"the link from node ", link.from, " to node ", link.to, " has the weight ", weight,
            ", which the type of its value cannot hold"});
    return static_cast<Value>(weight);
  } else {
    return Table::default_value();
  }
}

/// Takes the members of a network that could not be finished out of their world.
template <class AnyWorld, class Kind>
struct HalfMadeNetwork {
  AnyWorld& world;
  std::vector<Handle<Kind>> nodes = {};

  ~HalfMadeNetwork() {
    for (const Handle<Kind> node : nodes) world.remove(node);
  }
};

}  // namespace detail

/// Adds the member `make(n)` for each node n, and their links. Returns their handles, by node.
/// Weights become the links' values, if those are numbers. A link that is listed again keeps its
/// last weight. An undirected list links a directed kind both ways. If it throws, none stay.
template <class... Kinds, std::invocable<std::size_t> Make>
auto add_network(World<Kinds...>& world, const EdgeList& list, const Make& make) {
  using Kind = std::remove_cvref_t<std::invoke_result_t<const Make&, std::size_t>>;
  auto& pool = detail::WorldDoor::state(world).template pool<Kind>();
  detail::HalfMadeNetwork<World<Kinds...>, Kind> made{world};
  if constexpr (detail::Networked<Kind>) {
    using Table = typename Kind::Links;
    list.validate();
    made.nodes.reserve(list.node_count);
    while (made.nodes.size() < list.node_count)
      made.nodes.push_back(world.add(make(made.nodes.size())));
    pool.links.fill(pool, made.nodes, [&](const auto& visit) {
      for (const EdgeList::Entry& link : list.links) {
        const auto value = detail::link_value_of<Table>(link);
        visit(link.from, link.to, value);
        if (Table::is_directed && !list.is_directed) visit(link.to, link.from, value);
      }
    });
  } else {
    pool.links.link(pool);
  }
  return std::exchange(made.nodes, {});
}

/// The same with default members.
template <class First, class... Others, class Kind = First>
std::vector<Handle<Kind>> add_network(World<First, Others...>& world, const EdgeList& list,
                                      KindTag<Kind> = {}) {
  return add_network(world, list, [](std::size_t) { return Kind(); });
}

/// A kind's members, numbered in creation order, and their links, in order of `from` and then of
/// key. An undirected one is from the elder. Weights are 1 unless the values are numbers.
template <class First, class... Others, class Kind = First>
EdgeList edge_list_of(const World<First, Others...>& world, KindTag<Kind> tag = {}) {
  using Table = typename Kind::Links;
  const auto& pool = detail::WorldDoor::state(world).template pool<Kind>();
  EdgeList list{.is_directed = Table::is_directed};
  std::vector<std::uint32_t> numbers(pool.roster.slots.size());
  for (const Kind& member : world.all(tag))
    numbers[member.handle().index] = static_cast<std::uint32_t>(list.node_count++);
  list.links.reserve(pool.links.count());
  for (const Kind& member : world.all(tag)) {
    const detail::Id slot = member.handle().index;
    pool.links.for_each(slot, [&](detail::Id other, [[maybe_unused]] const auto& value) {
      if (!Table::is_directed && numbers[other] < numbers[slot]) return;
      list.links.push_back({numbers[slot], numbers[other]});
      if constexpr (std::is_arithmetic_v<typename Table::Value>)
        list.links.back().weight = static_cast<double>(value);
    });
  }
  return list;
}

}  // namespace tropism
