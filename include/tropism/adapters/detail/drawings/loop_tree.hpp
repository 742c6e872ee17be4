#pragma once
// Boxes over loops and, within each, over runs of its edges. Unlike a Region's tree it keeps runs
// together, so that a whole run answers for its share of a winding number, however the loops cross.

#include <algorithm>
#include <numeric>
#include <tropism/adapters/detail/drawings/drawing.hpp>
#include <tropism/geometry/detail/exact_cross.hpp>

namespace tropism::detail::drawings {

class LoopTree {
 public:
  /// There is at least one loop, and each ends with its first point again.
  explicit LoopTree(const Loops& loops) : loops_(loops) {
    std::vector<Middle> middles;
    std::size_t edges = 0;
    for (std::uint32_t i = 0; i < loops.size(); ++i) {
      const Box2 box = box_of(loops[i]);
      middles.push_back({box.low + box.high, i});
      edges += loops[i].size();
    }
    nodes_.reserve(4 * edges / leaf_size + 2 * loops.size());
    add_loops(middles);
    work_left_ = 500'000'000 + 200 * static_cast<std::int64_t>(edges);
  }

  const Box2& bounds() const { return nodes_[0].box; }

  /// Where an edge has another's corner within a margin of it, or else another edge crosses it.
  struct Contact {
    std::uint32_t loop, edge, other_loop;
    Vec2 point;
    bool is_crossing;
  };

  /// Calls `visit(contact)` for each, except at the corners between edges.
  void for_each_contact(double margin, const auto& visit) {
    for (std::uint32_t i = 0; i < nodes_.size(); ++i)
      nodes_[i].second == 0 ? compare_leaves(nodes_[i], nodes_[i], margin, visit)
                            : compare(i + 1, nodes_[i].second, margin, visit);
  }

  /// How often the loops for which `counts(loop)` holds wind round `point`, which is on none of
  /// them.
  int winding(const Vec2& point, const auto& counts, std::uint32_t index = 0) {
    spend(1);
    const Node& node = nodes_[index];
    const bool is_near = node.box.contains(point);
    if (node.loop == no_index ? !is_near : !counts(node.loop)) return 0;
    if (is_near && node.second != 0)
      return winding(point, counts, index + 1) + winding(point, counts, node.second);
    const Points& loop = loops_[node.loop];
    const auto rise = [&](std::uint32_t from, std::uint32_t to) {
      return int{loop[to][1] > point[1]} - int{loop[from][1] > point[1]};
    };
    if (!is_near) return node.box.low[0] > point[0] ? rise(node.first, node.last) : 0;
    int sum = 0;
    for (std::uint32_t i = node.first; i < node.last; ++i)
      if (const int up = rise(i, i + 1); up != 0 && side(loop[i], loop[i + 1], point) == up)
        sum += up;
    return sum;
  }

  /// For any work that tangled loops can multiply.
  void spend(std::int64_t work) {
    work_left_ -= work;
    if (work_left_ < 0) fail({"its outlines overlap in too many places to work out a region"});
  }

 private:
  static constexpr std::uint32_t leaf_size = 8;

  /// A fork's first child follows it.
  struct Node {
    Box2 box;
    std::uint32_t loop;         ///< no_index if there are several
    std::uint32_t first, last;  ///< points
    std::uint32_t second;       ///< 0 for a leaf
  };

  struct Middle {
    Vec2 at;
    std::uint32_t loop;
  };

  void add_fork(const Node& node, const auto& add_first, const auto& add_second) {
    const std::size_t index = nodes_.size();
    nodes_.push_back(node);
    add_first();
    const std::size_t second = nodes_.size();
    add_second();
    const Box2& box = nodes_[second].box;
    nodes_[index].box = nodes_[index + 1].box.including(box.low).including(box.high);
    nodes_[index].second = static_cast<std::uint32_t>(second);
  }

  void add_loops(std::span<Middle> middles) {
    if (const std::uint32_t loop = middles[0].loop; middles.size() == 1)
      return add_run(loop, 0, static_cast<std::uint32_t>(loops_[loop].size() - 1));
    Box2 spread = empty_box();
    for (const Middle& middle : middles) spread = spread.including(middle.at);
    const int axis = spread.high[1] - spread.low[1] > spread.high[0] - spread.low[0] ? 1 : 0;
    const std::size_t half = middles.size() / 2;
    std::nth_element(middles.data(), middles.data() + half, middles.data() + middles.size(),
                     [axis](const Middle& a, const Middle& b) {
                       return std::pair(a.at[axis], a.loop) < std::pair(b.at[axis], b.loop);
                     });
    add_fork(
        {spread, no_index, 0, 0, 0}, [&] { add_loops(middles.first(half)); },
        [&] { add_loops(middles.subspan(half)); });
  }

  void add_run(std::uint32_t loop, std::uint32_t first, std::uint32_t last) {
    if (last - first <= leaf_size)
      return nodes_.push_back(
          {box_of({&loops_[loop][first], last - first + 1}), loop, first, last, 0});
    const std::uint32_t middle = first + (last - first) / 2;
    add_fork(
        {empty_box(), loop, first, last, 0}, [&] { add_run(loop, first, middle); },
        [&] { add_run(loop, middle, last); });
  }

  void compare(std::uint32_t i, std::uint32_t j, double margin, const auto& visit) {
    spend(1);
    const Node& a = nodes_[i];
    const Node& b = nodes_[j];
    if (!a.box.grown(margin).meets(b.box)) return;
    if (a.second == 0 && b.second == 0) return compare_leaves(a, b, margin, visit);
    const auto size = [](const Node& node) {
      return node.second == 0 ? -1 : squared_length(node.box.high - node.box.low);
    };
    if (size(a) < size(b)) std::swap(i, j);
    compare(i + 1, j, margin, visit);
    compare(nodes_[i].second, j, margin, visit);
  }

  void compare_leaves(const Node& a, const Node& b, double margin, const auto& visit) {
    const Points& own = loops_[a.loop];
    const Points& other = loops_[b.loop];
    const auto touches = [&](std::uint32_t loop, std::uint32_t edge, std::uint32_t by,
                             const Vec2& corner) {
      const bool is_near =
          distance_to_segment(corner, loops_[loop][edge], loops_[loop][edge + 1]) <= margin;
      if (is_near) visit(Contact{loop, edge, by, corner, false});
      return is_near;
    };
    for (std::uint32_t i = a.first; i < a.last; ++i) {
      const Vec2 &p = own[i], &q = own[i + 1];
      const Box2 box = Box2{p, p}.including(q).grown(margin);
      if (!box.meets(b.box)) continue;
      spend(leaf_size);
      for (std::uint32_t j = &a == &b ? i + 1 : b.first; j < b.last; ++j) {
        const Vec2 &r = other[j], &s = other[j + 1];
        if (!box.meets(Box2{r, r}.including(s))) continue;
        const auto follows = [&](std::size_t next, std::size_t last) {
          return a.loop == b.loop && next == (last + 2 == own.size() ? 0 : last + 1);
        };
        const bool leads = follows(j, i);
        const bool trails = follows(i, j);
        if ((leads || trails) && dot(q - p, s - r) > 0) continue;
        bool is_touch = !trails && touches(b.loop, j, a.loop, p);
        is_touch |= !leads && touches(b.loop, j, a.loop, q);
        is_touch |= !leads && touches(a.loop, i, b.loop, r);
        is_touch |= !trails && touches(a.loop, i, b.loop, s);
        if (!is_touch && side(p, q, r) * side(p, q, s) < 0 && side(r, s, p) * side(r, s, q) < 0) {
          const double share = std::clamp(cross(r - p, s - r) / cross(q - p, s - r), 0.0, 1.0);
          visit(Contact{a.loop, i, b.loop, p + (q - p) * share, true});
        }
      }
    }
  }

  const Loops& loops_;
  std::vector<Node> nodes_;
  std::int64_t work_left_;
};

}  // namespace tropism::detail::drawings
