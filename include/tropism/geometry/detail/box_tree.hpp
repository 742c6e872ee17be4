#pragma once
// A fixed tree of boxes over segments or triangles. Its bounds never overstate a distance, even
// after rounding, so its shape cannot reach a result.

#include <algorithm>
#include <array>
#include <cstdint>
#include <tropism/geometry/detail/facet.hpp>
#include <vector>

namespace tropism::detail {

template <int Dim>
struct BoxTreeNode {
  using Point = Vec<Dim>;

  Box<Dim> box;
  /// A leaf's items are `count` from `first`. A fork has a count of 0, and two children there.
  std::uint32_t first, count;
  /// Its items also lie in a disc about the box's centre, from `low` to `high` along `axis`. On a
  /// slanted surface a box is as thick as it is wide, and far too many would tie for nearest.
  Point axis;
  double low, high, radius;

  Point centre() const { return (box.low + box.high) * 0.5; }

  /// At most the squared distance from `point` to any item. It may stop short once over `enough`.
  TROPISM_INLINE double squared_gap(const Point& point, double enough) const {
    constexpr double under = 1 - 0x1p-40;
    const Point outside = (box.low - point).cwiseMax(point - box.high).cwiseMax(0.0);
    const double to_box = under * squared_length(outside);
    if (to_box > enough) return to_box;
    const Point offset = point - centre();
    const double along = dot(offset, axis);
    const double above = (std::max)({along - high, low - along, 0.0});
    const double beside = (std::max)(length(offset - axis * along) - radius, 0.0);
    return (std::max)(to_box, under * (above * above + beside * beside));
  }
};

/// A segment, made ready to be tested against many boxes.
template <int Dim>
class BoxProbe {
 public:
  explicit BoxProbe(const Segment<Dim>& way) : start_(way.a) {
    const Vec<Dim> span = way.b - way.a;
    length_ = length(span);
    for (int axis = 0; axis < Dim; ++axis) rate_[axis] = 1 / span[axis];
  }

  /// At most the distance at which it enters `box`, or infinity if it never does.
  TROPISM_INLINE double entry(const Box<Dim>& box) const {
    double in = 0, out = 1;
    TROPISM_UNROLL
    for (int axis = 0; axis < Dim; ++axis) {
      const bool is_forward = rate_[axis] > 0;
      // Along a face these are not numbers, which the comparisons pass over.
      const double enters = ((is_forward ? box.low : box.high)[axis] - start_[axis]) * rate_[axis];
      const double leaves = ((is_forward ? box.high : box.low)[axis] - start_[axis]) * rate_[axis];
      in = enters > in ? enters : in;
      out = leaves < out ? leaves : out;
    }
    in *= 1 - 0x1p-30;
    return in <= out ? in * length_ : infinity;
  }

 private:
  Vec<Dim> start_, rate_;
  double length_;
};

template <int Dim>
class BoxTree {
 public:
  using Node = BoxTreeNode<Dim>;
  static constexpr double no_limit = (std::numeric_limits<double>::max)();

  BoxTree() = default;

  /// `facet(i)` gives each of `count` items, and there is at least one.
  BoxTree(std::uint32_t count, const auto& facet) {
    const std::vector<Range> ranges = divide(count, facet);
    nodes_.resize(ranges.size());
    for (std::size_t i = ranges.size(); i-- > 0;) {
      Node& node = nodes_[i];
      node.first = ranges[i].first;
      node.count = ranges[i].count;
      node.count != 0 ? fit_leaf(node, facet) : fit_fork(node);
    }
  }

  bool empty() const { return nodes_.empty(); }
  const Box<Dim>& bounds() const { return nodes_[0].box; }

  /// Calls `visit(item)` in each leaf whose `bound(node)`, and whose ancestors', is at most
  /// `limit`, trying the lower of two children first. `visit` may lower the limit.
  void search(const double& limit, const auto& bound, const auto& visit) const {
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
        next = {children, bound(children[0])};
        Waiting other = {children + 1, bound(children[1])};
        if (other.bound < next.bound) std::swap(next, other);
        stack[size] = other;
        size += other.bound <= limit ? 1 : 0;
      }
      if (next.bound <= limit)
        for (std::uint32_t i = 0; i < next.node->count; ++i) visit(items_[next.node->first + i]);
    }
  }

 private:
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

  /// Orders the items, and gives each node's `first` and `count`. Children follow their parent.
  std::vector<Range> divide(std::uint32_t count, const auto& facet) {
    Box<Dim> all = box_of(facet(0));
    for (std::uint32_t i = 1; i < count; ++i) all = all.including(facet(i)[0]);
    const Vec<Dim> origin = (all.low + all.high) * 0.5;
    const double scale = 1 / (length(all.high - all.low) + 0x1p-1000);
    std::vector<Middle> middles(count);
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
    items_.resize(count);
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

  /// The sum of two normals, whichever way each is wound.
  static Vec<Dim> merged(const Vec<Dim>& a, const Vec<Dim>& b) {
    return a + b * (dot(a, b) < 0 ? -1.0 : 1.0);
  }

  static void begin_disc(Node& node, const Vec<Dim>& normal) {
    node.axis = unit(normal);
    if (squared_length(node.axis) == 0) node.axis[0] = 1;
    node.low = infinity;
    node.high = -infinity;
    node.radius = 0;
  }

  /// Widens the disc to hold what lies from `low` to `high` above `point`, and `radius` beside it.
  static void cover(Node& node, const Vec<Dim>& point, double low, double high, double radius) {
    const Vec<Dim> offset = point - node.centre();
    const double along = dot(offset, node.axis);
    node.low = (std::min)(node.low, along + low);
    node.high = (std::max)(node.high, along + high);
    node.radius = (std::max)(node.radius, length(offset - node.axis * along) + radius);
  }

  static void allow_for_rounding(Node& node) {
    const double slack = 0x1p-48 * (length(node.box.low) + length(node.box.high));
    node.low -= slack;
    node.high += slack;
    node.radius = (std::min)(node.radius, length(node.box.high - node.box.low) / 2) + slack;
  }

  void fit_leaf(Node& node, const auto& facet) const {
    Facet<Dim> own[leaf_size];
    Vec<Dim> normal = Vec<Dim>::Zero();
    node.box = box_of(facet(items_[node.first]));
    for (std::uint32_t i = 0; i < node.count; ++i) {
      own[i] = facet(items_[node.first + i]);
      normal = merged(normal, normal_of(own[i]));
      for (const Vec<Dim>& corner : own[i]) node.box = node.box.including(corner);
    }
    begin_disc(node, normal);
    for (std::uint32_t i = 0; i < node.count; ++i)
      for (const Vec<Dim>& corner : own[i]) cover(node, corner, 0, 0, 0);
    allow_for_rounding(node);
  }

  void fit_fork(Node& node) const {
    const Node* const children = &nodes_[node.first];
    node.box = children[0].box.including(children[1].box.low).including(children[1].box.high);
    begin_disc(
        node, merged(children[0].axis * children[0].radius, children[1].axis * children[1].radius));
    for (const Node* child : {children, children + 1}) {
      const double agreement = dot(node.axis, child->axis);
      const double tilt = length(node.axis - child->axis * agreement);
      const double ends[] = {child->low * agreement, child->high * agreement};
      cover(node, child->centre(), (std::min)(ends[0], ends[1]) - tilt * child->radius,
            (std::max)(ends[0], ends[1]) + tilt * child->radius,
            child->radius + tilt * (std::max)(-child->low, child->high));
    }
    allow_for_rounding(node);
  }

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> items_;
};

}  // namespace tropism::detail
