#pragma once
// A network as plain data, and the three classic random ones. Those are undirected, with no
// self-links or repeats, and take time in proportion to their nodes and links.

#include <cstdint>
#include <string>
#include <tropism/random/random.hpp>
#include <vector>

namespace tropism {

/// Nodes are numbered from 0. An undirected link is listed once.
struct EdgeList {
  struct Entry {
    std::uint32_t from = 0, to = 0;
    double weight = 1;

    bool operator==(const Entry&) const = default;
    void fields(auto& field) {
      field("from", from);
      field("to", to);
      field("weight", weight);
    }
  };

  std::size_t node_count = 0;
  std::vector<Entry> links = {};
  std::vector<std::string> names = {};  ///< empty, or one for each node
  bool is_directed = false;

  bool operator==(const EdgeList&) const = default;

  void validate() const {
    if (node_count > UINT32_MAX)
      detail::fail({"a network may have ", UINT32_MAX, " nodes, not ", node_count});
    if (!names.empty() && names.size() != node_count)
      detail::fail({"names has ", names.size(), " entries, but node_count is ", node_count});
    for (const Entry& link : links)
      if (link.from >= node_count || link.to >= node_count)
        detail::fail({"a link joins nodes ", link.from, " and ", link.to, ", but node_count is ",
                      node_count, " and they are numbered from 0"});
  }

  void fields(auto& field) {
    field("node_count", node_count);
    field("links", links);
    field("names", names);
    field("is_directed", is_directed);
  }
};

/// Links each pair with the one chance that gives a node `mean_links` on average. It leaps over the
/// pairs that are not linked, as Batagelj and Brandes do (2005).
inline EdgeList erdos_renyi(std::size_t nodes, double mean_links, Random& random) {
  EdgeList list{nodes};
  list.validate();
  const double others = nodes == 0 ? 0 : static_cast<double>(nodes - 1);
  require_between("mean_links", mean_links, 0, others);
  if (mean_links == 0) return list;
  const double expected = static_cast<double>(nodes) * mean_links / 2;
  list.links.reserve(static_cast<std::size_t>(expected + 4 * std::sqrt(expected)));
  const double rate = -detail::logarithm_of_complement(mean_links / others);
  std::uint64_t from = 0;
  for (std::uint64_t to = 1;; ++from) {
    const double leap = random.exponential(1) / rate;
    if (!(leap < 0x1p63)) return list;
    for (from += static_cast<std::uint64_t>(leap); from >= to && to < nodes; ++to) from -= to;
    if (to == nodes) return list;
    list.links.push_back({static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(to)});
  }
}

/// A ring in which each node is linked to its `links_each` nearest, an even number. Then the far
/// end of each link moves to a random node, with the chance `rewiring`.
inline EdgeList watts_strogatz(std::size_t nodes, std::size_t links_each, double rewiring,
                               Random& random) {
  EdgeList list{nodes};
  list.validate();
  if (links_each % 2 != 0 || links_each >= nodes)
    detail::fail({"links_each must be even and less than the ", nodes, " nodes, not ", links_each});
  require_between("rewiring", rewiring, 0, 1);
  const std::size_t half = links_each / 2;  // each node is the `from` of this many, side by side
  list.links.reserve(nodes * half);
  for (std::uint32_t node = 0; node < nodes; ++node)
    for (std::uint64_t lap = 1; lap <= half; ++lap)
      list.links.push_back({node, static_cast<std::uint32_t>((node + lap) % nodes)});

  const auto leads = [&](std::size_t from, std::size_t to) {
    for (std::size_t lap = 0; lap < half; ++lap)
      if (list.links[from * half + lap].to == to) return true;
    return false;
  };
  std::vector<std::size_t> degrees(nodes, links_each);
  for (std::size_t lap = 0; lap < half; ++lap) {
    for (std::size_t node = 0; node < nodes; ++node) {
      if (!random.chance(rewiring) || degrees[node] == nodes - 1) continue;
      std::size_t other = node;
      while (other == node || leads(node, other) || leads(other, node)) other = random.below(nodes);
      std::uint32_t& end = list.links[node * half + lap].to;
      --degrees[end];
      ++degrees[other];
      end = static_cast<std::uint32_t>(other);
    }
  }
  return list;
}

/// Each node after the first `new_links` links to that many earlier ones, which it chooses in
/// proportion to the links that they have.
inline EdgeList barabasi_albert(std::size_t nodes, std::size_t new_links, Random& random) {
  EdgeList list{nodes};
  list.validate();
  if (new_links == 0 || new_links >= nodes)
    detail::fail(
        {"new_links must be at least 1 and less than the ", nodes, " nodes, not ", new_links});
  list.links.reserve((nodes - new_links) * new_links);
  const auto first = static_cast<std::uint32_t>(new_links);
  for (std::uint32_t other = 0; other < first; ++other) list.links.push_back({first, other});
  std::vector<std::uint32_t> last_chooser(nodes, 0);
  for (std::uint32_t node = first + 1; node < nodes; ++node) {
    const std::size_t earlier = list.links.size();
    while (list.links.size() < earlier + new_links) {
      const std::size_t end = random.below(2 * earlier);
      const std::uint32_t other = end % 2 == 0 ? list.links[end / 2].from : list.links[end / 2].to;
      if (std::exchange(last_chooser[other], node) != node) list.links.push_back({node, other});
    }
  }
  return list;
}

}  // namespace tropism
