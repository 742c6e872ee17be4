#pragma once
// Places for the nodes of a network, and lines for its links.

#include <tropism/core/network.hpp>
#include <tropism/physics/link.hpp>

namespace tropism {

namespace detail {

/// A weak pull to the origin keeps the parts of a network that are not joined from drifting apart.
template <int Dim>
struct LayoutNode : IGraphNode<LayoutNode<Dim>, Dim> {
  using Base = IGraphNode<LayoutNode, Dim>;
  using Base::Base;

  typename Base::Vec interact(const auto& around) const {
    return Base::interact(around) - 0.08 * unit(this->position);
  }
};

}  // namespace detail

/// A place for each node, by `steps` of a force-directed graph from a seeded start. Linked nodes
/// end a few units apart. Weights and directions play no part.
template <int Dim = 2>
std::vector<Vec<Dim, double>> lay_out(const EdgeList& list, std::uint64_t steps = 300) {
  using Node = detail::LayoutNode<Dim>;
  list.validate();
  typename Node::Settings settings;
  settings.repulsion = 2;
  settings.drag = 0.1;
  settings.time_step = 0.5;
  World<Node, Link<Node>> world({.cell_size = settings.range}, settings);
  std::vector<double> masses(list.node_count, 1);  // a hub must be heavy to stay steady
  for (const EdgeList::Entry& link : list.links) {
    ++masses[link.from];
    ++masses[link.to];
  }
  const auto start = [&, radius = 2 * std::sqrt(static_cast<double>(list.node_count))] {
    const Vec<Dim, double> direction = world.random().template direction<Dim>();
    return Vec<Dim, double>(direction * (radius * std::sqrt(world.random().uniform())));
  };
  std::vector<Handle<Node>> nodes;
  nodes.reserve(list.node_count);
  for (const double mass : masses) nodes.push_back(world.add(Node(start(), mass)));
  for (const EdgeList::Entry& link : list.links)
    if (link.from != link.to) world.add(Link<Node>(nodes[link.from], nodes[link.to], 1));
  world.run(steps);
  std::vector<Vec<Dim, double>> places;
  places.reserve(list.node_count);
  for (const Node& node : world.all()) places.push_back(node.position);
  return places;
}

/// For an agent's show(): a line for each of its links. An undirected one is drawn by its elder
/// end, so that it lies under both. Across a periodic edge, each end gets its own half.
template <class Kind>
void draw_links(const Kind& member, auto& canvas, const Style& style = {}) {
  struct {
    Handle<Kind> a, b;
  } tie{member.handle(), {}};
  for (const Kind& other : canvas.linked(tie.a)) {
    tie.b = other.handle();
    if (Kind::Links::is_directed ? tie.a != tie.b : member.serial() < other.serial())
      detail::show_tie(tie, canvas, style);
  }
}

}  // namespace tropism
