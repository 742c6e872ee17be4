#include <tropism/core/network.hpp>

#include "use.hpp"

namespace api {

/// What Step and Turn both offer.
template <class Kind>
void relinks(auto& step, tp::Handle<Kind> from, tp::Handle<Kind> to) {
  step.link(to), step.link(to, 2), step.link(from, to), step.link(from, to, 2);
  step.unlink(to), step.unlink(from, to);
}

struct Junction : tp::IDynamics<Junction> {
  using Links = tp::Directed<float>;
  double load = 0;

  // A Turn looks in the same way.
  void interact(const auto& around) const {
    are<tp::Linked<Junction>>(around.linked(), around.linked(handle()));
    use(tp::ShortestPaths(around, handle()));
  }
  void update(auto& step) {
    relinks(step, handle(), handle());
    step.request([this](auto& turn) { relinks(turn, handle(), handle()); });
  }
  // Canvas
  void show(auto& canvas) const { use(canvas.linked(handle())); }
};

struct Acquaintance : tp::IDynamics<Acquaintance> {
  using Links = tp::Undirected<>;
};

inline void ranges_of_links(const tp::Linked<Junction>& linked, tp::Handle<Junction> handle) {
  for (const Junction& other : linked.incoming()) use(other, linked[0]);
  for (const double load : linked.field(&Junction::load)) use(load);
  for (const auto& [other, value] : linked.with_values()) use(other.load, value);
  const decltype(linked.with_values())::Link link = linked.with_values()[0];
  use(link.other, link.value, linked.begin() == linked.end());
  are<std::size_t>(linked.count());
  are<bool>(linked.any(), linked.contains(handle));
  are<std::optional<float>>(linked.value(handle));
}

// An MpiWorld and a BasicGpuWorld have the same functions, but refuse a kind with links.
inline void worlds_link(tp::World<Junction>& world, tp::Handle<Junction> a) {
  world.step();
  are<bool>(world.link(a, a), world.link(a, a, 2), world.unlink(a, a));
  are<tp::Linked<Junction>>(world.linked(a));
  are<std::size_t>(world.count_links(), world.count_links(tp::kind<Junction>));
}

inline void networks(tp::World<Junction>& world, const tp::EdgeList& list) {
  using Handles = std::vector<tp::Handle<Junction>>;
  const Handles nodes = tp::add_network(world, list, [](std::size_t) { return Junction{}; });
  are<Handles>(tp::add_network(world, list), tp::add_network(world, list, tp::kind<Junction>));
  are<tp::EdgeList>(tp::edge_list_of(world), tp::edge_list_of(world, tp::kind<Junction>));
  are<std::vector<Handles>>(tp::components(world), tp::components(world, tp::kind<Junction>));
  const tp::ShortestPaths paths(world, nodes[0], [](float length) { return length; });
  are<double>(paths.distance_to(nodes[1]));
  are<Handles>(paths.route_to(nodes[1]));
}

}  // namespace api
