#pragma once

#include <algorithm>
#include <map>
#include <tropism/core/scene.hpp>
#include <tuple>

namespace tropism::detail {

/// Makes polylines of the segments that one maker draws end to end in one colour.
class SegmentChains {
 public:
  /// Ends within `gap` meet, if that is small beside the segment.
  SegmentChains(double gap, FigureSink sink) : gap_(gap), sink_(sink) {}

  void add(const Figure& segment, std::uint64_t maker) {
    const auto [entry, is_new] = places_.try_emplace(
        {maker, segment.style.colour.packed(), segment.dimension}, chains_.size());
    if (is_new) chains_.push_back({segment.dimension, segment.style, {}});
    Chain& chain = chains_[entry->second];
    const Vec3 &a = segment.points[0], &b = segment.points[1];
    const double gap = std::fmin(gap_, 1e-3 * length(b - a));
    const auto goes_on = [&] {
      const bool from_a = length(chain.points.back() - a) <= gap;
      if (!from_a && length(chain.points.back() - b) > gap) return false;
      if (a != b) chain.points.push_back(from_a ? b : a);
      return true;
    };
    if (!is_new) {
      if (goes_on()) return;
      if (chain.points.size() == 2) {  // it may be drawn backwards, as a Tail is
        std::swap(chain.points[0], chain.points[1]);
        if (goes_on()) return;
        std::swap(chain.points[0], chain.points[1]);
      }
      hand_over(chain);
    }
    chain.points = {a, b};
  }

  void finish() const {
    for (const Chain& chain : chains_) hand_over(chain);
  }

 private:
  struct Chain {
    int dimension;
    Style style;
    std::vector<Vec3> points;
  };

  void hand_over(const Chain& chain) const {
    sink_({chain.points.size() > 2 ? Form::polyline : Form::segment, chain.dimension, chain.points,
           0, chain.style});
  }

  double gap_;
  FigureSink sink_;
  std::vector<Chain> chains_;  ///< the latest of each maker and colour
  std::map<std::tuple<std::uint64_t, std::uint32_t, int>, std::size_t> places_;
};

}  // namespace tropism::detail
