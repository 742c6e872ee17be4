#pragma once

#include <algorithm>
#include <map>
#include <tropism/core/scene.hpp>
#include <tuple>

namespace tropism::detail {

/// Makes polylines of the segments that one maker draws end to end. A trail's colour may change
/// from step to step, and its polyline has the first; within a step, colours stay apart.
class SegmentChains {
 public:
  /// Ends within `gap` meet, if that is small beside the segment.
  SegmentChains(double gap, FigureSink sink) : gap_(gap), sink_(sink) {}

  void add(const Figure& segment, const FigureOrigin& origin) {
    const auto [entry, is_new] =
        places_.try_emplace({origin.key, origin.is_mark, segment.dimension}, makers_.size());
    std::vector<Chain>& chains = is_new ? makers_.emplace_back() : makers_[entry->second];
    const Colour& colour = segment.style.colour;
    auto found = chains.end();
    for (const bool any_colour : {false, true})
      for (auto chain = chains.begin(); chain != chains.end() && found == chains.end(); ++chain)
        if ((any_colour ? chain->step != origin.step : chain->colour == colour) &&
            extend(chain->points, segment))
          found = chain;
    if (found == chains.end()) {
      if (chains.size() == most_open) hand_over(chains.back()), chains.pop_back();
      chains.push_back({{segment.points[0], segment.points[1]}, segment.dimension, segment.style});
      found = chains.end() - 1;
    }
    found->colour = colour;
    found->step = origin.step;
    std::rotate(chains.begin(), found, found + 1);
  }

  void finish() const {
    for (const std::vector<Chain>& chains : makers_)
      for (auto chain = chains.rbegin(); chain != chains.rend(); ++chain) hand_over(*chain);
  }

 private:
  static constexpr std::size_t most_open = 16;  ///< for each maker

  struct Chain {
    std::vector<Vec3> points;
    int dimension;
    Style style;
    Colour colour = {};  ///< of its last segment
    std::uint64_t step = 0;
  };

  /// Segments may also come last first, as those of a Tail do.
  bool extend(std::vector<Vec3>& points, const Figure& segment) const {
    const Vec3 &a = segment.points[0], &b = segment.points[1];
    const double gap = std::fmin(gap_, 1e-3 * length(b - a));
    const auto meet = [gap](const Vec3& p, const Vec3& q) { return length(p - q) <= gap; };
    if (points.size() == 2 && !meet(points[1], a) && meet(points[0], b))
      std::swap(points[0], points[1]);
    const bool is_forwards = meet(points.back(), a);
    if (!is_forwards && !meet(points.back(), b)) return false;
    if (a != b) points.push_back(is_forwards ? b : a);
    return true;
  }

  void hand_over(const Chain& chain) const {
    sink_({chain.points.size() > 2 ? Form::polyline : Form::segment, chain.dimension, chain.points,
           0, chain.style});
  }

  double gap_;
  FigureSink sink_;
  std::vector<std::vector<Chain>> makers_;  ///< each one's open chains, the latest first
  std::map<std::tuple<std::uint64_t, bool, int>, std::size_t> places_;
};

}  // namespace tropism::detail
