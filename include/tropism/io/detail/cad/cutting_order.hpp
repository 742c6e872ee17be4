#pragma once
// A part that is cut free may move, so whatever lies inside an outline comes before it. What lies
// inside has its bounds inside too, so bounds alone give such an order.

#include <algorithm>
#include <numeric>
#include <tropism/geometry/detail/box_tree.hpp>
#include <tuple>

namespace tropism::detail {

/// What the order needs to know of a closed outline.
struct Enclosure {
  Box2 box;
  double area;  ///< not negative

  static Enclosure of(const auto& loop) {
    const Vec2 first(loop[0][0], loop[0][1]);
    Enclosure result{{first, first}, 0};
    Vec2 last = first;
    for (const auto& point : loop) {
      const Vec2 next(point[0], point[1]);
      result.box = result.box.including(next);
      result.area += cross(last - first, next - first) / 2;
      last = next;
    }
    result.area = std::abs(result.area);
    return result;
  }
};

/// Their indices, each after those that it holds. It goes to and fro in bands, for short hops.
inline std::vector<std::size_t> inside_first(std::span<const Enclosure> outlines) {
  double low = infinity, high = -infinity;
  for (const Enclosure& own : outlines) {
    low = std::fmin(low, own.box.high[1]);
    high = std::fmax(high, own.box.high[1]);
  }
  const double bands = std::sqrt(static_cast<double>(outlines.size()) / 3);
  std::vector<std::tuple<double, double, double, std::size_t>> ranks;
  ranks.reserve(outlines.size());
  for (const auto& [box, area] : outlines) {
    const double band = high > low ? std::floor((box.high[1] - low) / (high - low) * bands) : 0;
    ranks.emplace_back(band, std::fmod(band, 2) == 0 ? box.high[0] : -box.low[0], area,
                       ranks.size());
  }
  std::sort(ranks.begin(), ranks.end());
  std::vector<std::size_t> order;
  order.reserve(ranks.size());
  for (const auto& rank : ranks) order.push_back(std::get<3>(rank));
  return order;
}

/// Orders strokes that belong to groups, such as a pen's layers. Groups take turns, those with the
/// largest outlines last, and one has another turn only if its outlines must wait for some other's.
class CuttingOrder {
 public:
  explicit CuttingOrder(std::size_t group_count) : largest_(group_count, -1) {}

  void add_line(std::size_t group, std::span<const Vec2> points) {
    for (std::size_t i = points.size() > 1 ? 1 : 0; i < points.size() && largest_.size() > 1; ++i)
      parts_.push_back({{points[i > 0 ? i - 1 : 0], points[i]}, groups_.size(), true});
    lines_.push_back(groups_.size());
    groups_.push_back(group);
  }

  void add_outline(std::size_t group, const Enclosure& outline) {
    if (largest_.size() > 1)
      parts_.push_back({{outline.box.low, outline.box.high}, groups_.size(), false});
    largest_[group] = std::fmax(largest_[group], outline.area);
    outlines_.push_back(outline);
    closed_.push_back(groups_.size());
    groups_.push_back(group);
  }

  std::size_t group_of(std::size_t stroke) const { return groups_[stroke]; }

  /// The strokes, numbered as they were added.
  std::vector<std::size_t> strokes() const {
    const std::vector<std::size_t> places = places_of_groups();
    const std::size_t round = places.size();
    std::vector<std::size_t> order = lines_, turns(groups_.size());
    for (const std::size_t line : lines_) turns[line] = places[groups_[line]];
    const auto ends = [this](std::uint32_t i) { return parts_[i].ends; };
    BoxTree<2> tree;
    if (!parts_.empty()) tree = BoxTree<2>(static_cast<std::uint32_t>(parts_.size()), ends);
    for (const std::size_t index : inside_first(outlines_)) {
      const Box2& box = outlines_[index].box;
      std::size_t latest = 0;
      const double reach = squared_length(box.high - box.low) / 4 * (1 + 1e-9);
      tree.search_near((box.low + box.high) / 2, reach, ends,
                       [&](std::uint32_t i, const Facet<2>& own) {
                         if (parts_[i].is_open ? box.meets(box_of(own))
                                               : box.contains(own[0]) && box.contains(own[1]))
                           latest = (std::max)(latest, turns[parts_[i].stroke]);
                       });
      const std::size_t stroke = closed_[index];
      turns[stroke] = latest + (places[groups_[stroke]] + round - latest % round) % round;
      order.push_back(stroke);
    }
    std::stable_sort(order.begin(), order.end(),
                     [&](std::size_t a, std::size_t b) { return turns[a] < turns[b]; });
    return order;
  }

 private:
  /// The diagonal of an outline's bounds, or one side of an open line.
  struct Part {
    Facet<2> ends;
    std::size_t stroke;
    bool is_open;
  };

  std::vector<std::size_t> places_of_groups() const {
    std::vector<std::size_t> order(largest_.size()), places(largest_.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::stable_sort(order.begin(), order.end(),
                     [this](std::size_t a, std::size_t b) { return largest_[a] < largest_[b]; });
    for (std::size_t i = 0; i < order.size(); ++i) places[order[i]] = i;
    return places;
  }

  std::vector<double> largest_;      ///< each group's area, or -1
  std::vector<std::size_t> groups_;  ///< of each stroke
  std::vector<std::size_t> lines_, closed_;
  std::vector<Enclosure> outlines_;  ///< of the closed
  std::vector<Part> parts_;
};

}  // namespace tropism::detail
