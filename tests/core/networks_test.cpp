// Links, against a map that is told of every change.

#include <map>
#include <tropism/core/network.hpp>
#include <tropism/io/checkpoint.hpp>

#include "fuzz/checkpoints.hpp"
#include "support/helpers.hpp"

namespace networks_test {

/// The value of each link, by its ends' handles.
using Ledger = std::map<std::pair<std::uint64_t, std::uint64_t>, int>;
Ledger* ledgers = nullptr;  // if there are any: the undirected one, and then the directed

template <class Kind>
std::uint64_t code_of(tp::Handle<Kind> handle) {
  return std::uint64_t{handle.index} << 32 | handle.generation;
}

/// A negative value cuts the link.
template <class Kind>
void note(tp::Handle<Kind> from, tp::Handle<Kind> to, int value) {
  constexpr bool directed = Kind::Links::is_directed;
  for (int way = 0; ledgers != nullptr && way < (directed ? 1 : 2); ++way, std::swap(from, to)) {
    const std::pair ends(code_of(from), code_of(to));
    value < 0 ? void(ledgers[directed].erase(ends)) : void(ledgers[directed][ends] = value);
  }
}

/// It links to friends of friends, cuts links, breeds, sleeps, dies and kills.
template <class Kind>
void meddle(tp::Handle<Kind> own, tp::Handle<Kind> known, tp::Handle<Kind> heard_of, auto& step) {
  auto& random = step.random();
  const int value = static_cast<int>(random.below(100));
  if (random.chance(0.4)) {
    step.link(heard_of, value);
    step.request([=](auto&) { note(own, heard_of, value); });
  }
  if (random.chance(0.2)) {
    step.unlink(known);
    step.request([=](auto&) { note(own, known, -1); });
  }
  if (random.chance(0.04))
    step.request([=](auto& turn) {
      const auto child = turn.spawn(Kind{});
      turn.link(child, value), note(own, child, value);
      turn.link(child, known), note(child, known, 1);
      if (value < 20) turn.unlink(child, known), note(child, known, -1);
      if (value > 90) turn.remove(child);
    });
  if (random.chance(0.1)) step.sleep_for(3);
  if (random.chance(0.02)) step.remove();
  if (random.chance(0.02)) step.remove(known);
}

template <class Kind>
std::pair<tp::Handle<Kind>, tp::Handle<Kind>> acquaintances(const auto& around) {
  const auto pick = [&](const tp::Linked<Kind>& linked) {
    return linked.any() ? linked[around.now() % linked.count()].handle() : tp::Handle<Kind>();
  };
  const tp::Handle<Kind> known = pick(around.linked());
  return {known, pick(around.linked(known))};
}

/// Parallel, and so large that a thousand are moved into cell order and have their fields copied.
struct Person : tp::IAgent<Person> {
  using Links = tp::Undirected<float>;
  tp::Vec2 position = {0, 0};
  std::uint8_t mood = 0;
  std::array<char, 190> ballast = {};

  auto interact(const auto& around) const {
    around.any_within(1);
    auto mood_of = around.linked().field(&Person::mood).begin();
    auto place_of = around.linked().field(&Person::position).with_values().begin();
    for (const auto& [other, value] : around.linked().with_values()) {
      const auto [place, same_value] = *place_of++;
      if (*mood_of++ != other.mood || place != other.position || same_value != value)
        throw tp::Error("a field is not that of the member");
    }
    return acquaintances<Person>(around);
  }
  void update(std::pair<tp::Handle<Person>, tp::Handle<Person>> found, auto& step) {
    position = step.random().point_in(tp::Box2{{0, 0}, {50, 50}});
    mood = static_cast<std::uint8_t>(step.random().below(256));
    meddle(handle(), found.first, found.second, step);
  }
  void fields(auto& field) {
    field("mood", mood);
    field("ballast", ballast);
  }
};

struct Page : tp::IDynamics<Page> {
  using Links = tp::Directed<int>;

  void update(auto& turn) {
    const auto [known, heard_of] = acquaintances<Page>(turn);
    meddle(handle(), known, heard_of, turn);
  }
};

using Town = tp::World<Person, Page>;

template <class Kind>
std::vector<tp::Handle<Kind>> populate(Town& town, const tp::EdgeList& list) {
  auto nodes = tp::add_network(town, list, tp::kind<Kind>);
  for (const auto& link : list.links) {
    note(nodes[link.from], nodes[link.to], static_cast<int>(link.weight));
    if (!list.is_directed) note(nodes[link.to], nodes[link.from], static_cast<int>(link.weight));
  }
  return nodes;
}

Town busy_town(std::size_t threads) {
  Town town(threaded({}, threads));
  populate<Person>(town, tp::barabasi_albert(1600, 3, town.random()));
  populate<Page>(town, tp::erdos_renyi(200, 4, town.random()));
  return town;
}

template <class Kind>
void compare(const Town& town) {
  constexpr bool directed = Kind::Links::is_directed;
  const auto find = [&](std::uint64_t code) {
    return town.find(tp::Handle<Kind>{std::uint32_t(code >> 32), std::uint32_t(code)});
  };
  Ledger& expected = ledgers[directed];
  std::erase_if(expected,
                [&](auto link) { return !find(link.first.first) || !find(link.first.second); });
  Ledger found[2];
  bool in_order = true;
  std::size_t count = 0;
  for (const Kind& member : town.all(tp::kind<Kind>)) {
    const auto linked = town.linked(member.handle()).with_values();
    for (const bool is_incoming : {false, true}) {
      const auto range = is_incoming ? linked.incoming() : linked;
      std::uint64_t last_key = 0, index = 0;
      for (const auto& [other, value] : range) {
        in_order &= std::exchange(last_key, other.key()) < other.key() &&
                    &range[index++].other == &other && range.value(other.handle()) == value;
        const std::uint64_t own = code_of(member.handle()), far_end = code_of(other.handle());
        found[is_incoming][is_incoming ? std::pair(far_end, own) : std::pair(own, far_end)] =
            static_cast<int>(value);
        count += !is_incoming && (directed || own <= far_end) ? 1U : 0U;
      }
      in_order &= index == range.count();
    }
  }
  REQUIRE(in_order);
  REQUIRE((found[0] == expected && found[1] == expected));
  REQUIRE(town.count_links(tp::kind<Kind>) == count);
}

struct Bookkeeper {
  Ledger both[2];
  Bookkeeper() { ledgers = both; }
  ~Bookkeeper() { ledgers = nullptr; }
};

TEST_CASE("links follow their members through sorts, sleep, births and deaths") {
  const Bookkeeper keeper;
  Town town = busy_town(3);
  for (int step = 0; step < 25; ++step, town.step()) {
    compare<Person>(town);
    compare<Page>(town);
  }
  CHECK(town.count(tp::kind<Person>) > 1200);
  CHECK(town.count_links() > 1500);
  CHECK(town.count_links(tp::kind<Page>) > 150);
}

TEST_CASE("a network has one hash on any threads, and across a checkpoint") {
  const ScratchFolder folder;
  Town straight = busy_town(1), stopped = busy_town(3);
  straight.run(12);
  stopped.run(6);
  tp::save_checkpoint(folder / "town", stopped);
  Town resumed = tp::load_checkpoint<Town>(folder / "town");
  CHECK(resumed.hash() == stopped.hash());
  resumed.run(6);
  CHECK(resumed.hash() == straight.hash());
  CHECK(tp::edge_list_of(resumed) == tp::edge_list_of(straight));
}

TEST_CASE("the hash covers a link, its value and its direction") {
  Town town;
  const auto a = town.add(Page{}), b = town.add(Page{});
  const std::uint64_t apart = town.hash();
  CHECK(town.link(a, b, 5));
  const std::uint64_t five = town.hash();
  CHECK_FALSE(town.link(a, b, 6));
  CHECK((five != apart && town.hash() != five && town.linked(a).value(b) == 6));
  CHECK((town.linked(a).contains(b) && !town.linked(b).contains(a) && !town.unlink(b, a)));
  CHECK((town.unlink(a, b) && town.hash() == apart));
  town.link(b, a, 5);
  CHECK(town.hash() != five);
  town.remove(b);
  CHECK((!town.link(a, b) && !town.linked(b).any() && !town.linked(a).incoming().any()));
  CHECK_THROWS_WITH(town.linked(a)[0], mentions("link 0 was asked for, of 0"));
}

TEST_CASE("a damaged link in a checkpoint is refused") {
  const ScratchFolder folder;
  Town town;
  const auto page = town.add(Page{});
  town.link(page, page, 7);
  tp::save_checkpoint(folder / "town", town);
  std::string bytes = read_file(folder / "town");
  CHECK(bytes[8] == 3);
  char& end = bytes[bytes.size() - 16];
  REQUIRE(end == 1);
  for (const char wrong : {'\2', '\3'}) {  // a stale handle, and a second member
    end = wrong;
    std::ofstream(folder / "town", std::ios::binary) << fuzz::resealed(bytes);
    CHECK_THROWS_WITH(tp::load_checkpoint<Town>(folder / "town"), mentions("that is not in it"));
  }
}

TEST_CASE("hubs grow and shrink, and a loop over one may change it") {
  const Bookkeeper keeper;
  Town town;
  tp::EdgeList star{.node_count = 2000, .is_directed = true};
  for (std::uint32_t leaf = 0; leaf < 1000; ++leaf) star.links.push_back({0, leaf, 2});
  const auto nodes = populate<Page>(town, star);
  tp::Random random(3);
  for (const double share_made : {0.9, 0.5, 0.0, 0.0, 0.7}) {
    for (int i = 0; i < 15'000; ++i) {
      auto from = nodes[random.below(2)], to = nodes[random.below(nodes.size())];
      if (random.chance(0.3)) std::swap(from, to);
      const bool was_there = keeper.both[1].contains({code_of(from), code_of(to)});
      const int value = random.chance(share_made) ? i : -1;
      if (value < 0 ? town.unlink(from, to) != was_there : town.link(from, to, i) == was_there)
        FAIL("change " << i << " gave the wrong answer");
      note(from, to, value);
    }
    compare<Page>(town);
  }

  // Each visit cuts its own link and the next, and adds another elsewhere.
  std::vector<tp::Handle<Page>> before, visited, expected;
  for (const Page& other : town.linked(nodes[0])) before.push_back(other.handle());
  REQUIRE(before.size() > 1000);
  for (std::size_t i = 0; i < before.size(); i += 2) expected.push_back(before[i]);
  for (const Page& other : town.linked(nodes[0])) {
    const std::size_t next = 2 * visited.size() + 1;
    visited.push_back(other.handle());
    if (next < before.size()) town.unlink(nodes[0], before[next]), note(nodes[0], before[next], -1);
    town.unlink(nodes[0], other.handle()), note(nodes[0], other.handle(), -1);
    town.link(nodes[2], other.handle()), note(nodes[2], other.handle(), 1);
  }
  CHECK((visited == expected));
  town.remove(nodes[1]);
  compare<Page>(town);
}

TEST_CASE("an edge list goes into a world and comes back") {
  using Entries = std::vector<tp::EdgeList::Entry>;
  const auto round_trip = []<class Kind>(tp::KindTag<Kind> tag, const tp::EdgeList& list) {
    Town town;
    town.remove(town.add(Kind{}));  // so that slots are not numbers
    tp::add_network(town, list, tag);
    tp::EdgeList back = tp::edge_list_of(town, tag);
    CHECK((back.node_count == 4 && back.is_directed == Kind::Links::is_directed));
    std::sort(back.links.begin(), back.links.end(),
              [](auto a, auto b) { return std::pair(a.from, a.to) < std::pair(b.from, b.to); });
    return back.links;
  };
  tp::EdgeList list{4, {{1, 0, 2}, {2, 2, 3}, {0, 1, 4}, {2, 1, 5}}};
  const Entries undirected = {{0, 1, 4}, {1, 2, 5}, {2, 2, 3}};
  CHECK(round_trip(tp::kind<Person>, list) == undirected);
  CHECK(round_trip(tp::kind<Page>, list) ==
        Entries{{0, 1, 4}, {1, 0, 4}, {1, 2, 5}, {2, 1, 5}, {2, 2, 3}});
  list.is_directed = true;
  CHECK(round_trip(tp::kind<Person>, list) == undirected);
  CHECK(round_trip(tp::kind<Page>, list) == Entries{{0, 1, 4}, {1, 0, 2}, {2, 1, 5}, {2, 2, 3}});

  Town town;
  list.links.push_back({3, 0, 0.5});
  CHECK_THROWS_WITH(tp::add_network(town, list, tp::kind<Page>),
                    mentions("from node 3 to node 0 has the weight 0.5"));
  list.links.back().to = 4;
  CHECK_THROWS_WITH(tp::add_network(town, list), mentions("node_count is 4"));
  CHECK((town.count() == 0 && town.count_links(tp::kind<Page>) == 0));
}

/// By Lehmer's generator, which is easy to repeat in Python.
tp::EdgeList scribble(std::uint32_t nodes, int links, std::uint64_t state) {
  const auto draw = [&](std::uint32_t count) {
    return static_cast<std::uint32_t>((state = state * 48271 % 2147483647) % count);
  };
  tp::EdgeList list{.node_count = nodes, .is_directed = true};
  while (links-- > 0) list.links.push_back({draw(nodes), draw(nodes), double(draw(20))});
  return list;
}

/// Floyd and Warshall's. `how` is 0 for hops, 1 for weights and 2 for hops either way.
auto all_distances(const tp::EdgeList& list, int how) {
  const std::size_t size = list.node_count;
  std::vector<std::vector<double>> table(size, std::vector<double>(size, tp::infinity));
  for (const auto& link : list.links) {
    table[link.from][link.to] = how == 1 ? link.weight : 1;
    if (how == 2) table[link.to][link.from] = 1;
  }
  for (std::size_t via = 0; via < size; ++via) table[via][via] = 0;
  for (std::size_t via = 0; via < size; ++via)
    for (auto& row : table)
      for (std::size_t to = 0; to < size; ++to)
        row[to] = std::min(row[to], row[via] + table[via][to]);
  return table;
}

TEST_CASE("paths and components are those of brute force") {
  for (int seed = 1; seed <= 8; ++seed) {
    const tp::EdgeList list = scribble(30, 12 * seed, std::uint64_t(seed));
    Town town;
    const auto nodes = tp::add_network(town, list, tp::kind<Page>);
    for (const int how : {0, 1}) {
      const auto table = all_distances(list, how);
      bool agree = true;
      for (std::size_t from = 0; from < 30; ++from) {
        const auto paths = how == 0 ? tp::ShortestPaths(town, nodes[from])
                                    : tp::ShortestPaths(town, nodes[from], std::identity());
        for (std::size_t to = 0; to < 30; ++to) {
          const auto route = paths.route_to(nodes[to]);
          double walked = route.empty() ? tp::infinity : 0;
          for (std::size_t i = 1; i < route.size(); ++i) {
            const int weight = town.linked(route[i - 1]).value(route[i]).value();
            walked += how == 0 ? 1 : weight;
          }
          agree &= paths.distance_to(nodes[to]) == table[from][to] && walked == table[from][to] &&
                   (route.empty() || (route.front() == nodes[from] && route.back() == nodes[to]));
        }
      }
      CHECK(agree);
    }
    std::vector<std::vector<tp::Handle<Page>>> groups;
    for (const auto& row : all_distances(list, 2)) {
      std::vector<tp::Handle<Page>> group;
      for (std::size_t to = 0; to < 30; ++to)
        if (row[to] != tp::infinity) group.push_back(nodes[to]);
      if (std::find(groups.begin(), groups.end(), group) == groups.end()) groups.push_back(group);
    }
    std::stable_sort(groups.begin(), groups.end(),
                     [](const auto& a, const auto& b) { return a.size() > b.size(); });
    CHECK((tp::components(town, tp::kind<Page>) == groups));
  }
}

TEST_CASE("a negative length is refused, an infinite one is closed, and the gone reach nobody") {
  Town town;
  const auto nodes = tp::add_network(town, {2, {{0, 1, -2}}}, tp::kind<Page>);
  CHECK_THROWS_WITH(tp::ShortestPaths(town, nodes[0], std::identity()), mentions("not -2"));
  CHECK(tp::ShortestPaths(town, nodes[0], [](int) { return tp::infinity; })
            .route_to(nodes[1])
            .empty());
  town.remove(nodes[0]);
  CHECK(tp::ShortestPaths(town, nodes[0]).distance_to(nodes[0]) == tp::infinity);
}

/// Links; components and the three largest; pairs with a way, and the sums of its hops and weights.
template <class Kind>
std::vector<double> summary() {
  Town town;
  const auto nodes = tp::add_network(town, scribble(500, 600, 1), tp::kind<Kind>);
  const auto groups = tp::components(town, tp::kind<Kind>);
  double pairs = 0, hops = 0, weights = 0;
  for (const auto from : nodes) {
    const tp::ShortestPaths by_hops(town, from), by_weight(town, from, std::identity());
    for (const auto to : nodes)
      if (by_hops.distance_to(to) != tp::infinity)
        ++pairs, hops += by_hops.distance_to(to), weights += by_weight.distance_to(to);
  }
  return {double(town.count_links(tp::kind<Kind>)),
          double(groups.size()),
          double(groups[0].size()),
          double(groups[1].size()),
          double(groups[2].size()),
          pairs,
          hops,
          weights};
}

TEST_CASE("paths and components are those that networkx 2.8 gave") {
  CHECK(summary<Person>() == std::vector<double>{598, 52, 441, 4, 3, 194564, 1341014, 10548228});
  CHECK(summary<Page>() == std::vector<double>{599, 52, 441, 4, 3, 14276, 115101, 1078282});
}

struct Surveyor : tp::IAgent<Surveyor> {
  using Links = tp::Directed<tp::Vec2>;
  tp::Vec2 position = {0, 0};
  tp::Handle<Surveyor> mate = {};

  tp::Vec2 interact(const auto& around) const { return around.find(mate)->position; }
  void update(const tp::Vec2& theirs, auto& step) {
    step.link(mate, theirs - position);
    position = {-1, -1};
  }
};

TEST_CASE("a link that is asked for gets the value that its expression had then") {
  tp::World<Surveyor> world;
  const auto first = world.add(Surveyor{.position = {1, 2}});
  const auto second = world.add(Surveyor{.position = {5, 9}, .mate = first});
  world.edit(first)->mate = second;
  world.step();
  CHECK((world.linked(first).value(second) == tp::Vec2(4, 7)));
  CHECK((world.linked(second).value(first) == tp::Vec2(-4, -7)));
}

TEST_CASE("adding many small networks seldom moves the links of the others") {
  Town town;
  const auto& rows = tp::detail::WorldDoor::state(town).pool<Person>().links.rows;
  int moves = 0;
  for (int household = 0; household < 3000; ++household) {
    const auto* const before = rows.first_run(0).data();
    tp::add_network(town, {3, {{0, 1}, {1, 2}, {2, 0}}});
    moves += rows.first_run(0).data() != before ? 1 : 0;
  }
  CHECK(town.count_links(tp::kind<Person>) == 9000);
  CHECK(moves < 30);
}

}  // namespace networks_test
