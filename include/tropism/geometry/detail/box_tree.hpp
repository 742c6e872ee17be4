#pragma once
// A fixed tree of boxes over segments or triangles. Its bounds never overstate a distance, even
// after rounding, so its shape cannot reach a result.

#include <algorithm>
#include <array>
#include <cstdint>
#include <tropism/detail/heap.hpp>
#include <tropism/geometry/detail/box_tree_node.hpp>
#include <vector>

namespace tropism::detail {

/// For an empty vector. Huge pages spare most of its page faults, and its readers' TLB misses.
template <class Item>
void resize_large(std::vector<Item>& items, std::size_t count) {
  items.reserve(count);
  advise_huge_pages(items.data(), count * sizeof(Item));
  items.resize(count);
}

template <int Dim>
class BoxTree {
  using Node = BoxTreeNode<Dim>;

 public:
  static constexpr double no_limit = (std::numeric_limits<double>::max)();

  BoxTree() = default;

  /// `facet(i)` gives each of `count` items, and there is at least one.
  BoxTree(std::uint32_t count, const auto& facet) {
    const std::vector<Range> ranges = divide(count, facet);
    resize_large(nodes_, ranges.size());
    for (std::size_t i = ranges.size(); i-- > 0;) {
      const auto [first, size] = ranges[i];
      Facet<Dim> own[leaf_size];
      for (std::uint32_t k = 0; k < size; ++k) own[k] = facet(items_[first + k]);
      nodes_[i].first = first;
      nodes_[i].count = size;
      size != 0 ? nodes_[i].fit({own, size}) : nodes_[i].fit(nodes_[first], nodes_[first + 1]);
    }
  }

  bool empty() const { return nodes_.empty(); }
  const Box<Dim>& bounds() const { return nodes_[0].box; }

  /// Calls `visit(item, fetch(item))` for those that `way` may meet within `limit`, which `visit`
  /// may lower. A leaf's items are fetched together, so that their cache misses overlap.
  void search_along(const Segment<Dim>& way, const double& limit, const auto& fetch,
                    const auto& visit) const {
    const typename Node::Probe probe(way);
    search(
        limit, [&](const Node& node) { return node.entry(probe); }, fetch, visit);
  }

  /// The same for those that may be within the root of `limit` of `point`.
  void search_near(const Vec<Dim>& point, const double& limit, const auto& fetch,
                   const auto& visit) const {
    search(
        limit, [&](const Node& node) { return node.squared_gap(point); }, fetch, visit);
  }

 private:
  /// Enters each node whose `bound(node)` is at most `limit`, the lower of two children first.
  TROPISM_FLATTEN void search(const double& limit, const auto& bound, const auto& fetch,
                              const auto& visit) const {
    struct Waiting {
      const Node* node;
      double bound;
    } stack[most_depth + 1];
    int size = 0;
    if (!empty()) stack[size++] = {nodes_.data(), bound(nodes_[0])};
    while (size > 0) {
      Waiting next = stack[--size];
      while (next.bound <= limit && next.node->count == 0) {
        const Node* const children = &nodes_[next.node->first];
        prefetch_under(children[0]);
        prefetch_under(children[1]);
        next = {children, bound(children[0])};
        Waiting other = {children + 1, bound(children[1])};
        if (other.bound < next.bound) std::swap(next, other);
        stack[size] = other;
        size += other.bound <= limit ? 1 : 0;
      }
      if (!(next.bound <= limit)) continue;
      const std::uint32_t* const items = &items_[next.node->first];
      decltype(fetch(0U)) fetched[leaf_size];
      for (std::uint32_t i = 0; i < next.node->count; ++i) fetched[i] = fetch(items[i]);
      for (std::uint32_t i = 0; i < next.node->count; ++i) visit(items[i], fetched[i]);
    }
  }

  static constexpr std::uint32_t leaf_size = 8;
  /// Below `free_depth`, ranges are halved by count, which bounds the depth.
  static constexpr int free_depth = 64, most_depth = free_depth + 32;

  struct Range {
    std::uint32_t first, count;
  };
  struct Middle {
    std::array<float, std::size_t{Dim}> at;
    std::uint32_t item;
  };

  TROPISM_INLINE void prefetch_under(const Node& node) const {
    if (node.count != 0) return TROPISM_PREFETCH(&items_[node.first]);
    const char* const children = reinterpret_cast<const char*>(&nodes_[node.first]);
    TROPISM_UNROLL
    for (std::size_t at = 0; at < 2 * sizeof(Node); at += 64) TROPISM_PREFETCH(children + at);
  }

  /// Orders the items, and gives each node's `first` and `count`. Children follow their parent.
  std::vector<Range> divide(std::uint32_t count, const auto& facet) {
    Box<Dim> all = box_of(facet(0));
    for (std::uint32_t i = 1; i < count; ++i) all = all.including(facet(i)[0]);
    const Vec<Dim> origin = (all.low + all.high) * 0.5;
    const double scale = 1 / (length(all.high - all.low) + 0x1p-1000);
    std::vector<Middle> middles;
    resize_large(middles, count);
    for (std::uint32_t i = 0; i < count; ++i) {
      const Box<Dim> box = box_of(facet(i));
      const Vec<Dim> at = ((box.low + box.high) * 0.5 - origin) * scale;
      for (int axis = 0; axis < Dim; ++axis)
        middles[i].at[static_cast<std::size_t>(axis)] =
            static_cast<float>(std::clamp(at[axis], -1e30, 1e30));
      middles[i].item = i;
    }
    std::vector<Range> ranges = {{0, count}};
    split(ranges, 0, middles.data(), 0);
    resize_large(items_, count);
    for (std::uint32_t i = 0; i < count; ++i) items_[i] = middles[i].item;
    return ranges;
  }

  static void split(std::vector<Range>& ranges, std::size_t node, Middle* middles, int depth) {
    const auto [first, count] = ranges[node];
    if (count <= leaf_size) return;
    std::uint32_t before = depth < free_depth ? part_at_centre(middles + first, count) : 0;
    if (before == 0 || before == count) before = count / 2;
    const std::size_t children = ranges.size();
    ranges[node] = {static_cast<std::uint32_t>(children), 0};
    ranges.push_back({first, before});
    ranges.push_back({first + before, count - before});
    split(ranges, children, middles, depth + 1);
    split(ranges, children + 1, middles, depth + 1);
  }

  /// Moves to the front those in the lower half of the widest axis, and counts them.
  static std::uint32_t part_at_centre(Middle* middles, std::uint32_t count) {
    auto low = middles->at, high = low;
    for (std::uint32_t i = 1; i < count; ++i) {
      TROPISM_UNROLL
      for (std::size_t axis = 0; axis < Dim; ++axis) {
        low[axis] = (std::min)(low[axis], middles[i].at[axis]);
        high[axis] = (std::max)(high[axis], middles[i].at[axis]);
      }
    }
    std::size_t widest = 0;
    for (std::size_t axis = 1; axis < Dim; ++axis)
      if (high[axis] - low[axis] > high[widest] - low[widest]) widest = axis;
    const float centre = (low[widest] + high[widest]) / 2;
    std::uint32_t before = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
      const bool is_lower = middles[i].at[widest] < centre;
      std::swap(middles[i], middles[before]);
      before += is_lower ? 1 : 0;
    }
    return before;
  }

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> items_;
};

}  // namespace tropism::detail
