#include <set>
#include <tropism/space/edge_list.hpp>

#include "support/helpers.hpp"

namespace edge_list_test {

using Neighbours = std::vector<std::set<std::uint32_t>>;

/// Requires that there is no self-link or repeat.
Neighbours neighbours_in(const tp::EdgeList& list) {
  list.validate();
  Neighbours all(list.node_count);
  bool is_simple = true;
  for (const auto& link : list.links)
    is_simple &= all[link.from].insert(link.to).second && all[link.to].insert(link.from).second;
  REQUIRE(is_simple);
  return all;
}

double clustering(const Neighbours& all) {
  double sum = 0;
  for (const auto& near_ones : all) {
    const auto count = static_cast<double>(near_ones.size());
    for (const std::uint32_t a : near_ones)
      for (const std::uint32_t b : near_ones)
        sum += all[a].contains(b) ? 1 / (count * (count - 1)) : 0;
  }
  return sum / static_cast<double>(all.size());
}

double share_with(std::size_t links, const Neighbours& all) {
  const auto has = [&](const auto& each) { return each.size() == links; };
  return static_cast<double>(std::count_if(all.begin(), all.end(), has)) /
         static_cast<double>(all.size());
}

TEST_CASE("Erdos-Renyi links each pair with one chance") {
  tp::Random random(2);
  int seen[5][5] = {};
  for (int run = 0; run < 10000; ++run)
    for (const auto& link : tp::erdos_renyi(5, 1.2, random).links) ++seen[link.from][link.to];
  for (int a = 0; a < 5; ++a)
    for (int b = 0; b < 5; ++b) CHECK(seen[a][b] == Approx(a < b ? 3000 : 0).epsilon(0.05));

  const Neighbours all = neighbours_in(tp::erdos_renyi(20000, 3, random));
  for (unsigned k = 0; k < 8; ++k)
    CHECK(share_with(k, all) ==
          Approx(std::pow(3, k) * std::exp(-3) / std::tgamma(k + 1)).margin(0.01));
  CHECK(share_with(29, neighbours_in(tp::erdos_renyi(30, 29, random))) == 1);
  for (const std::size_t nodes : {0U, 1U, 9U})
    CHECK(tp::erdos_renyi(nodes, 0, random) == tp::EdgeList{nodes});
  // Of 5e13 pairs.
  CHECK(tp::erdos_renyi(10'000'000, 0.002, random).links.size() == Approx(10000).epsilon(0.04));
}

TEST_CASE("Watts-Strogatz loses its clustering as it is rewired") {
  tp::Random random(3);
  const Neighbours ring = neighbours_in(tp::watts_strogatz(100, 10, 0, random));
  CHECK(share_with(10, ring) == 1);
  CHECK(clustering(ring) == Approx(2.0 / 3).epsilon(1e-12));
  for (const double rewiring : {0.1, 0.4, 1.0}) {
    const tp::EdgeList list = tp::watts_strogatz(2000, 10, rewiring, random);
    CHECK(list.links.size() == 10000);
    // A triangle lasts if none of its three links moves.
    CHECK(clustering(neighbours_in(list)) ==
          Approx(2.0 / 3 * std::pow(1 - rewiring, 3)).margin(0.02));
  }
  for (const std::size_t nodes : {7U, 8U})  // there is nowhere to move to, or hardly anywhere
    CHECK(neighbours_in(tp::watts_strogatz(nodes, 6, 1, random)).size() == nodes);
}

TEST_CASE("Barabasi-Albert has its power law") {
  tp::Random random(4);
  const tp::EdgeList list = tp::barabasi_albert(20000, 3, random);
  CHECK(list.links.size() == 3 * (20000 - 3));
  const Neighbours all = neighbours_in(list);
  for (unsigned k = 3; k < 12; ++k)
    CHECK(share_with(k, all) == Approx(2.0 * 3 * 4 / (k * (k + 1) * (k + 2))).margin(0.008));
  CHECK(tp::barabasi_albert(2, 1, random).links.size() == 1);
}

TEST_CASE("a bad network or parameter is named") {
  tp::Random random;
  CHECK_THROWS_WITH(tp::erdos_renyi(5, 4.5, random), mentions("mean_links must be from 0 to 4"));
  CHECK_THROWS_WITH(tp::watts_strogatz(9, 3, 0, random), mentions("links_each must be even"));
  CHECK_THROWS_WITH(tp::watts_strogatz(4, 4, 0, random), mentions("less than the 4 nodes"));
  CHECK_THROWS_WITH(tp::watts_strogatz(9, 4, 2, random), mentions("rewiring"));
  CHECK_THROWS_WITH(tp::barabasi_albert(9, 0, random), mentions("new_links"));
  CHECK_THROWS_WITH(tp::barabasi_albert(~std::size_t{0}, 1, random), mentions("nodes"));
  CHECK_THROWS_WITH((tp::EdgeList{2, {{0, 2}}}.validate()), mentions("nodes 0 and 2"));
  CHECK_THROWS_WITH((tp::EdgeList{2, {}, {"a"}}.validate()), mentions("names has 1"));
}

}  // namespace edge_list_test
