#pragma once
// A tree of points or boxes, which is built at once, and from which items can then be erased but
// not added.
//
// It is complete, so it needs no links: lane j of block i holds the bounds of block i * width + j
// of the level below, and level 0 holds the items. An empty lane has low above high, or is a point
// at infinity.

#include <limits>
#include <span>
#include <tropism/space/detail/kd_order.hpp>

namespace tropism::detail {

/// Answers are in order of distance, and then of key.
struct KdRank {
  double distance = std::numeric_limits<double>::infinity();
  std::uint64_t key = ~std::uint64_t{0};

  friend bool operator<(const KdRank& a, const KdRank& b) {
    return a.distance < b.distance || (a.distance == b.distance && a.key < b.key);
  }
};

/// Points or boxes side by side, so that a loop over them becomes vector instructions.
template <int Dim, class Scalar, bool Boxes, std::size_t Width>
struct KdBlock {
  static constexpr bool has_boxes = Boxes;
  static constexpr std::size_t width = Width, axes = Dim, coordinates = Boxes ? 2 * axes : axes;

  alignas(16) Scalar at[coordinates][Width];

  const Scalar* low(std::size_t axis) const { return at[axis]; }
  const Scalar* high(std::size_t axis) const { return at[coordinates - axes + axis]; }
  bool holds(std::size_t lane) const { return at[0][lane] != beyond; }

  void vacate(std::size_t lane) {
    for (std::size_t i = 0; i < coordinates; ++i) at[i][lane] = i < axes ? beyond : -beyond;
  }

  static constexpr Scalar beyond = std::numeric_limits<Scalar>::infinity();
};

template <int Dim, class Scalar, bool Boxes>
class KdTree {
 public:
  using Leaf = KdBlock<Dim, Scalar, Boxes, Boxes ? 8 : 16>;
  using Node = KdBlock<Dim, Scalar, true, 8>;
  using Item = KdItem<Scalar, Leaf::coordinates>;
  static constexpr std::size_t most_levels = 11;

  /// It reorders the items, which are finite. `keys` is by id, here and below.
  TROPISM_NOINLINE void build(std::span<Item> items, const std::uint64_t* keys) {
    order_.arrange(items.data(), items.data() + items.size(), Leaf::width);
    size_ = items.size();
    leaves_.resize_raw((size_ + Leaf::width - 1) / Leaf::width);
    ids_.resize_raw(leaves_.size() * Leaf::width);
    for (std::size_t place = 0; place < size_; ++place) {
      ids_[place] = items[place].id;
      TROPISM_UNROLL
      for (std::size_t i = 0; i < Leaf::coordinates; ++i)
        leaves_[place / Leaf::width].at[i][place % Leaf::width] = items[place].at[i];
    }
    for (std::size_t place = size_; place < ids_.size(); ++place) vacate(place);

    nodes_.resize_raw(0);
    top_ = 0;
    for (std::size_t below = leaves_.size(); top_ == 0 || below > 1;) {
      const std::size_t count = (below + Node::width - 1) / Node::width;
      starts_[++top_] = nodes_.size();
      nodes_.resize_raw(nodes_.size() + count);
      least_keys_.resize_raw(nodes_.size() * Node::width);
      for (std::size_t lane = 0; lane < Node::width && count != 0; ++lane) {
        nodes_.back().vacate(lane);
        least_keys_.end()[-1 - static_cast<std::ptrdiff_t>(lane)] = KdRank().key;
      }
      for (std::size_t block = 0; block < below; ++block) fit(top_ - 1, block, keys);
      below = count;
    }
  }

  /// The bounds shrink at once, so that no search pays for what has gone.
  TROPISM_NOINLINE void erase(std::size_t place, const std::uint64_t* keys) {
    vacate(place);
    --size_;
    std::size_t block = place / Leaf::width;
    for (std::size_t level = 0; level < top_; ++level, block /= Node::width)
      fit(level, block, keys);
  }

  /// Moves an item if it stays inside the bounds of its leaf, and returns whether it did.
  bool nudge(std::size_t place, const Item& item) {
    const std::size_t leaf = place / Leaf::width, lane = leaf % Node::width;
    const Node& node = nodes(1)[leaf / Node::width];
    bool stays = true;
    for (std::size_t i = 0; i < Leaf::coordinates; ++i)
      stays &= item.at[i] >= node.low(i % Node::axes)[lane] &&
               item.at[i] <= node.high(i % Node::axes)[lane];
    for (std::size_t i = 0; stays && i < Leaf::coordinates; ++i)
      leaves_[leaf].at[i][place % Leaf::width] = item.at[i];
    return stays;
  }

  std::size_t size() const { return size_; }
  std::size_t places() const { return ids_.size(); }
  std::size_t capacity() const { return ids_.capacity(); }

  /// no_id for an empty place.
  Id id_at(std::size_t place) const { return ids_[place]; }

  TROPISM_INLINE Item item_at(std::size_t place) const {
    Item item;
    TROPISM_UNROLL
    for (std::size_t i = 0; i < Leaf::coordinates; ++i)
      item.at[i] = leaves_[place / Leaf::width].at[i][place % Leaf::width];
    item.id = ids_[place];
    return item;
  }

  /// Of the bounds of the leaf that holds a place.
  TROPISM_INLINE Scalar diagonal2_at(std::size_t place) const {
    const std::size_t leaf = place / Leaf::width, lane = leaf % Node::width;
    const Node& node = nodes(1)[leaf / Node::width];
    Scalar sum = 0;
    TROPISM_UNROLL
    for (std::size_t axis = 0; axis < Node::axes; ++axis) {
      const Scalar side = node.high(axis)[lane] - node.low(axis)[lane];
      sum += side * side;
    }
    return sum;
  }

  /// The level that has one block. The tree must not be empty.
  std::size_t top() const { return top_; }
  const Node* nodes(std::size_t level) const { return nodes_.data() + starts_[level]; }
  const Leaf* leaves() const { return leaves_.data(); }

  /// Calls `visit(place, distance)` for each item that may rank before `limit`, which it may
  /// lower, and goes to the likeliest first. `gauge(block, distances)` gives each lane a distance
  /// that nothing in it is below, or NaN to pass it by.
  template <class Distance>
  void walk(const auto& gauge, const KdRank& limit, const auto& visit) const {
    struct Waiting {
      double distance;
      std::uint64_t key;
      std::size_t level, block;

      KdRank rank() const { return {distance, key}; }
    };
    Waiting stack[most_levels * Node::width];
    Waiting* end = stack;
    if (size_ != 0) *end++ = {0, 0, top_, 0};
    while (end != stack) {
      const Waiting next = *--end;
      if (limit < next.rank()) continue;
      Distance distances[Leaf::width];
      if (next.level == 0) {
        gauge(leaves_[next.block], distances);
        for (std::size_t lane = 0; lane < Leaf::width; ++lane)
          if (static_cast<double>(distances[lane]) <= limit.distance &&
              leaves_[next.block].holds(lane))
            visit(next.block * Leaf::width + lane, distances[lane]);
        continue;
      }
      const std::size_t node = starts_[next.level] + next.block;
      gauge(nodes_[node], distances);
      Waiting* const first = end;
      for (std::size_t lane = 0; lane < Node::width; ++lane) {
        const auto distance = static_cast<double>(distances[lane]);
        if (!(distance <= limit.distance) || !nodes_[node].holds(lane)) continue;
        const Waiting child{distance, least_keys_[node * Node::width + lane], next.level - 1,
                            next.block * Node::width + lane};
        Waiting* at = end++;
        for (; at != first && at[-1].rank() < child.rank(); --at) *at = at[-1];
        *at = child;
      }
    }
  }

 private:
  void vacate(std::size_t place) {
    ids_[place] = no_id;
    leaves_[place / Leaf::width].vacate(place % Leaf::width);
  }

  /// Sets the lane that stands for a block in the level above.
  TROPISM_NOINLINE void fit(std::size_t level, std::size_t block, const std::uint64_t* keys) {
    const std::size_t parent = starts_[level + 1] * Node::width + block;
    std::uint64_t least = KdRank().key;
    if (level == 0) {
      bound(leaves_[block], parent);
      for (const Id id : std::span(&ids_[block * Leaf::width], Leaf::width))
        if (id != no_id) least = keys[id] < least ? keys[id] : least;
    } else {
      const std::size_t node = starts_[level] + block;
      bound(nodes_[node], parent);
      for (const std::uint64_t key : std::span(&least_keys_[node * Node::width], Node::width))
        least = key < least ? key : least;
    }
    least_keys_[parent] = least;
  }

  template <class Block>
  TROPISM_INLINE void bound(const Block& block, std::size_t parent) {
    for (std::size_t axis = 0; axis < Block::axes; ++axis) {
      Scalar low = Block::beyond, high = -Block::beyond;
      for (std::size_t lane = 0; lane < Block::width; ++lane) {
        if (!block.holds(lane)) continue;
        low = low < block.low(axis)[lane] ? low : block.low(axis)[lane];
        high = high > block.high(axis)[lane] ? high : block.high(axis)[lane];
      }
      nodes_[parent / Node::width].at[axis][parent % Node::width] = low;
      nodes_[parent / Node::width].at[Block::axes + axis][parent % Node::width] = high;
    }
  }

  KdOrder<Scalar, Leaf::coordinates> order_;
  Buffer<Leaf> leaves_;
  Buffer<Id> ids_;
  Buffer<Node> nodes_;
  Buffer<std::uint64_t> least_keys_;  ///< for each lane of a node, so that ties can be cut short
  std::size_t starts_[most_levels + 1] = {};
  std::size_t top_ = 0, size_ = 0;
};

}  // namespace tropism::detail
