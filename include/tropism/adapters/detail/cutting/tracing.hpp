#pragma once
// From edges to simple loops. Pieces that meet at a point stay apart, and so does a hole that
// touches its outline. The loops and their first points come in an order that only the shape sets.
// Needs: libpolyclipping-dev

#include <tropism/adapters/detail/clipper_grid.hpp>
#include <tropism/adapters/detail/cutting/snapping.hpp>
#include <tropism/detail/sort.hpp>

namespace tropism::detail::cutting {

class Tracing {
 public:
  /// The edges do not cross, and as many leave each pixel as reach it. Opposite ones cancel.
  explicit Tracing(std::vector<PixelEdge> edges)
      : edges_(std::move(edges)), next_(edges_.size(), no_id), junction_(edges_.size(), no_id) {
    std::vector<End> ends;
    ends.reserve(2 * edges_.size());
    for (std::uint32_t i = 0; i < edges_.size(); ++i) {
      ends.push_back({key_of(edges_[i].to), i, false});
      ends.push_back({key_of(edges_[i].from), i, true});
    }
    radix_sort(ends, [](const End& end) { return end.key; });
    for (std::size_t first = 0, last = 0; first < ends.size(); first = last) {
      while (last < ends.size() && ends[last].key == ends[first].key) ++last;
      link({&ends[first], last - first});
    }
  }

  /// In pixels, with the inside on their left.
  IntPaths loops() && {
    IntPaths result;
    std::vector<std::uint32_t> walk, place_in_walk(junction_count_, no_id);
    const auto close_from = [&](std::size_t start) {
      const std::span<const std::uint32_t> loop = std::span(walk).subspan(start);
      for (const std::uint32_t edge : loop)
        if (junction_[edge] != no_id) place_in_walk[junction_[edge]] = no_id;
      keep(loop, result);
      walk.resize(start);
    };
    for (std::uint32_t first = 0; first < edges_.size(); ++first) {
      for (std::uint32_t i = first; next_[i] != no_id; i = std::exchange(next_[i], no_id)) {
        if (junction_[i] != no_id) {
          if (place_in_walk[junction_[i]] != no_id) close_from(place_in_walk[junction_[i]]);
          place_in_walk[junction_[i]] = static_cast<std::uint32_t>(walk.size());
        }
        walk.push_back(i);
      }
      if (!walk.empty()) close_from(0);
    }
    std::sort(result.begin(), result.end(), is_path_before);
    return result;
  }

 private:
  struct End {
    std::uint64_t key;
    std::uint32_t edge;
    bool leaves;
  };

  static std::uint64_t key_of(const Pixel& pixel) {
    return static_cast<std::uint64_t>(pixel.x + (1 << 30)) << 32 |
           static_cast<std::uint64_t>(pixel.y + (1 << 30));
  }

  IntPoint span_of(std::uint32_t edge) const {
    const auto& [from, to] = edges_[edge];
    return {to.x - from.x, to.y - from.y};
  }

  IntPoint way_of(const End& end) const {
    const IntPoint span = span_of(end.edge);
    return end.leaves ? span : IntPoint(-span.X, -span.Y);
  }

  static Int turn(const IntPoint& a, const IntPoint& b) { return a.X * b.Y - a.Y * b.X; }

  /// Sorts the ends at one pixel clockwise, and drops the pairs that cancel. The same pairs go at
  /// the edges' other ends.
  std::span<End> without_opposites(std::span<End> ends) const {
    if (ends.size() == 2) return ends.first(way_of(ends[0]) == way_of(ends[1]) ? 0 : 2);
    std::sort(ends.begin(), ends.end(), [this](const End& a, const End& b) {
      const IntPoint u = way_of(a), v = way_of(b);
      if (is_before(u, {}) != is_before(v, {})) return is_before(u, {});
      if (turn(u, v) != 0) return turn(u, v) < 0;
      return u != v ? is_before(u, v) : a.edge < b.edge;
    });
    std::size_t kept = 0;
    for (const End& end : ends) {
      if (kept > 0 && ends[kept - 1].leaves != end.leaves && way_of(ends[kept - 1]) == way_of(end))
        --kept;
      else
        ends[kept++] = end;
    }
    return ends.first(kept);
  }

  /// Each edge that arrives goes on by the sharpest turn to the left.
  void link(std::span<End> all) {
    const std::span<End> ends = without_opposites(all);
    if (ends.size() > 2) {
      for (const End& end : ends)
        if (end.leaves) junction_[end.edge] = junction_count_;
      ++junction_count_;
    }
    arrivals_.clear();
    for (int round = 0; round < 2; ++round)
      for (End& end : ends) {
        if (end.edge == no_id || (end.leaves && arrivals_.empty())) continue;
        const std::uint32_t edge = std::exchange(end.edge, no_id);
        if (end.leaves) {
          next_[arrivals_.back()] = edge;
          arrivals_.pop_back();
        } else {
          arrivals_.push_back(edge);
        }
      }
  }

  /// Unless it is a sliver. A point along a straight line goes, unless another loop touches it.
  void keep(std::span<const std::uint32_t> edges, IntPaths& loops) const {
    IntPath loop;
    std::vector<Vec2> points;
    std::uint32_t before = edges.back();
    for (const std::uint32_t edge : edges) {
      const Int bend = turn(span_of(std::exchange(before, edge)), span_of(edge));
      if (bend == 0 && junction_[edge] == no_id) continue;
      points.push_back(real(loop.emplace_back(edges_[edge].from.x, edges_[edge].from.y)));
    }
    if (ClipperGrid::is_sliver(points, 3)) return;
    std::rotate(loop.begin(), std::min_element(loop.begin(), loop.end(), is_before), loop.end());
    loops.push_back(std::move(loop));
  }

  std::vector<PixelEdge> edges_;
  std::vector<std::uint32_t> next_;
  std::vector<std::uint32_t> junction_;  ///< numbers an edge's start, if other edges leave it too
  std::vector<std::uint32_t> arrivals_;
  std::uint32_t junction_count_ = 0;
};

/// From what an Overlay gives.
inline Region region_of(IntPaths boundary, const Grid& grid) {
  std::vector<PixelEdge> edges = Snapping(std::move(boundary)).edges();
  IntPaths loops = Tracing(std::move(edges)).loops();
  return grid.region(std::move(loops));
}

}  // namespace tropism::detail::cutting
