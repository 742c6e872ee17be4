// A step of a million nodes with ten links each, on one thread: each takes the mean of its
// neighbours' opinions. The plain loop goes over compressed rows, and reads a flat array.

#include <tropism/core/network.hpp>

#include "support/table.hpp"

#if defined(__GLIBC__)
#include <malloc.h>
#endif

namespace tp = tropism;

namespace {

constexpr std::size_t population = 1'000'000;
constexpr int steps = 2;

const tp::EdgeList& network() {
  tp::Random random(1);
  static const tp::EdgeList list = tp::erdos_renyi(population, 10, random);
  return list;
}

double first_opinion(std::size_t node) { return static_cast<double>(node % 1000); }

struct Plain {
  std::vector<std::uint32_t> starts, others;
  std::vector<double> opinions, next;

  Plain() : starts(population + 2), others(2 * network().links.size()), next(population) {
    for (const auto& link : network().links) ++starts[link.from + 2], ++starts[link.to + 2];
    for (std::size_t i = 1; i < starts.size(); ++i) starts[i] += starts[i - 1];
    for (const auto& link : network().links) {
      others[starts[link.from + 1]++] = link.to;
      others[starts[link.to + 1]++] = link.from;
    }
    for (std::size_t node = 0; node < population; ++node) opinions.push_back(first_opinion(node));
  }

  void step() {
    for (std::size_t node = 0; node < population; ++node) {
      double sum = opinions[node];
      for (std::uint32_t i = starts[node]; i < starts[node + 1]; ++i) sum += opinions[others[i]];
      next[node] = sum / (starts[node + 1] - starts[node] + 1);
    }
    opinions.swap(next);
  }
};

/// The same loop over structs as large as a member, for which memory is the limit.
struct PlainStructs : Plain {
  struct Node {
    std::uint64_t identity[4];
    double opinion;
  };
  std::vector<Node> nodes;

  PlainStructs() : nodes(population) {
    for (std::size_t node = 0; node < population; ++node) nodes[node].opinion = opinions[node];
  }

  void step() {
    for (std::size_t node = 0; node < population; ++node) {
      double sum = nodes[node].opinion;
      for (std::uint32_t i = starts[node]; i < starts[node + 1]; ++i)
        sum += nodes[others[i]].opinion;
      next[node] = sum / (starts[node + 1] - starts[node] + 1);
    }
    for (std::size_t node = 0; node < population; ++node) nodes[node].opinion = next[node];
  }
};

enum class Reads { field, members };

template <Reads How, class Table = tp::Undirected<float>>
struct Person : tp::IDynamics<Person<How, Table>> {
  using Links = Table;
  double opinion = 0;

  double interact(const auto& around) const {
    const auto friends = around.linked();
    double sum = opinion;
    if constexpr (How == Reads::field) {
      for (const double other : friends.field(&Person::opinion)) sum += other;
    } else {
      for (const Person& other : friends) sum += other.opinion;
    }
    return sum / static_cast<double>(friends.count() + 1);
  }
  void update(double mean, auto&) { opinion = mean; }
};

template <class Kind>
tp::World<Kind> world_of(const tp::EdgeList& list) {
  tp::World<Kind> world({.threads = 1});
  tp::add_network(world, list, [](std::size_t node) { return Kind{{}, first_opinion(node)}; });
  world.run(steps);
  return world;
}

/// The two add up in different orders.
template <class Kind>
tp::World<Kind> checked_world() {
  tp::World<Kind> world = world_of<Kind>(network());
  Plain plain;
  for (int i = 0; i < steps; ++i) plain.step();
  for (const Kind& person : world.all())
    bench::check(std::fabs(person.opinion - plain.opinions[person.serial()]) < 1e-9,
                 "the plain loop gives other opinions");
  return world;
}

/// It is made at its first run.
void measure_steps(const std::string& name, auto make) {
  const auto model = std::make_shared<std::optional<decltype(make())>>();
  const auto run = [model, make] {
    if (!*model) model->emplace(make());
    return bench::seconds_of([&] {
             for (int i = 0; i < steps; ++i) (*model)->step();
           }) /
           steps;
  };
  bench::measure(name, run, 5);
}

#if defined(__GLIBC__) && __GLIBC_MINOR__ >= 33
/// On the heap, with both of its ends: beyond what the same members take in a kind with no links.
template <class Table>
double bytes_for_a_link() {
  struct Loner : tp::IDynamics<Loner> {
    double opinion = 0;
  };
  const tp::EdgeList& list = network();
  const auto held = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
  const double start = held();
  tp::World<Loner> loners({.threads = 1});
  for (std::size_t i = 0; i < population; ++i) loners.add(Loner{});
  const double between = held();
  const auto world = world_of<Person<Reads::field, Table>>(list);
  return (held() - between - (between - start)) / static_cast<double>(world.count_links());
}
#define COUNTS_BYTES
#endif

/// Links each of `count` members to one hub, and then removes them.
double hub_seconds(std::size_t count) {
  using Kind = Person<Reads::field>;
  tp::World<Kind> world({.threads = 1});
  return bench::seconds_of([&] {
           const auto hub = world.add(Kind{});
           for (std::size_t i = 0; i < count; ++i) world.link(hub, world.add(Kind{}));
           for (const Kind& leaf : world.all())
             if (leaf.handle() != hub) world.remove(leaf.handle());
         }) /
         static_cast<double>(count);
}

}  // namespace

void bench::declare_benchmarks() {
  measure_steps("plain", [] { return Plain(); });
  measure_steps("structs", [] { return PlainStructs(); });
  measure_steps("field", checked_world<Person<Reads::field>>);
  measure_steps("members", checked_world<Person<Reads::members>>);
  measure_steps("moved", [] {
    auto world = checked_world<Person<Reads::members>>();
    world.remove(world.add(Person<Reads::members>{}));
    world.step();
    return world;
  });
  measure(
      "fill",
      [] {
        const tp::EdgeList& list = network();
        tp::World<Person<Reads::field>> world;
        return seconds_of([&] { tp::add_network(world, list); });
      },
      2);
  measure("large hub", [] { return hub_seconds(100'000); });
  measure("small hub", [] { return hub_seconds(1000); });

  ratio("1M nodes, 10 links each: a step that reads a field / a plain loop", "field", "plain",
        at_most(2));
  ratio("  a step that reads the members / the same", "members", "plain", at_most(2));
  ratio("  that step / a plain loop over structs of the same size", "members", "structs");
  ratio("  the same, once a member has died", "moved", "structs");
  milliseconds("  adding them from an EdgeList", "fill");
#if defined(COUNTS_BYTES)
  quantity("  a link with no value", " B", bytes_for_a_link<tp::Undirected<>>, at_most(24));
  quantity("  a link with a float", " B", bytes_for_a_link<tp::Undirected<float>>, at_most(24));
  quantity("  a link with a double", " B", bytes_for_a_link<tp::Undirected<double>>);
#endif
  ratio("Making and cutting a link: at a hub of 100,000 / of 1,000", "large hub", "small hub");
}
