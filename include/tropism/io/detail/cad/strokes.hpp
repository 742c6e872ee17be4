#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <tropism/geometry/callback.hpp>
#include <vector>

namespace tropism::detail {

/// A point on paper, in micrometres.
struct PenPoint {
  std::int32_t x, y;
  friend bool operator==(const PenPoint&, const PenPoint&) = default;
};

/// Joins lines that share an end into as few strokes as it can, and draws no line twice. To bound
/// its memory it joins them in batches.
class StrokeJoiner {
 public:
  using Sink = Callback<void(std::span<const PenPoint>)>;
  static constexpr std::size_t batch = 1 << 17;

  explicit StrokeJoiner(Sink sink) : sink_(sink) {}

  void add(PenPoint from, PenPoint to) {
    ways_.push_back({rank_of(from), rank_of(to)});
    ways_.push_back({rank_of(to), rank_of(from)});
    if (ways_.size() == 2 * batch) flush();
  }

  /// A stroke from a point with an odd number of lines left must end at another, so starting at
  /// those first gives a tree the fewest strokes. Loops are left, and come afterwards.
  void flush() {
    std::sort(ways_.begin(), ways_.end());
    ways_.erase(std::unique(ways_.begin(), ways_.end()), ways_.end());
    used_.assign(ways_.size(), false);
    take_dots();
    for (const bool only_odd : {true, false}) {
      for (std::size_t first = 0, end = 0; first < ways_.size(); first = end) {
        std::size_t left = 0;
        for (; end < ways_.size() && ways_[end].from == ways_[first].from; ++end)
          left += used_[end] ? 0U : 1U;
        if (only_odd ? left % 2 == 1 : left > 0) walk(ways_[first].from);
      }
    }
    ways_.clear();
  }

 private:
  /// Each line is two of these, one from each end.
  struct Way {
    std::uint64_t from, to;
    friend bool operator==(const Way&, const Way&) = default;
    friend bool operator<(const Way& a, const Way& b) {
      return a.from != b.from ? a.from < b.from : a.to < b.to;
    }
  };

  /// Points are ranked along bands 8 mm high, to and fro, which keeps the pen's hops short.
  static std::uint64_t rank_of(PenPoint point) {
    const auto x = static_cast<std::uint32_t>(point.x);
    const auto y = static_cast<std::uint32_t>(point.y);
    return std::uint64_t{y >> 13} << 45 | std::uint64_t{(y >> 13 & 1) != 0 ? ~x : x} << 13 |
           (y & 8191);
  }

  static PenPoint point_of(std::uint64_t rank) {
    const auto x = static_cast<std::uint32_t>(rank >> 13);
    return {static_cast<std::int32_t>((rank >> 45 & 1) != 0 ? ~x : x),
            static_cast<std::int32_t>(rank >> 45 << 13 | (rank & 8191))};
  }

  /// A line of no length is a stroke of one point, unless another line ends there.
  void take_dots() {
    for (std::size_t i = 0; i < ways_.size(); ++i) {
      const std::uint64_t at = ways_[i].from;
      if (ways_[i].to != at) continue;
      used_[i] = true;
      const bool is_shared =
          (i > 0 && ways_[i - 1].from == at) || (i + 1 < ways_.size() && ways_[i + 1].from == at);
      const PenPoint dot[] = {point_of(at)};
      if (!is_shared) sink_(dot);
    }
  }

  std::size_t index_of(const Way& way) const {
    return static_cast<std::size_t>(std::lower_bound(ways_.begin(), ways_.end(), way) -
                                    ways_.begin());
  }

  /// The cosine of the turn at `b`.
  static double straightness(PenPoint a, PenPoint b, PenPoint c) {
    const double ux = b.x - a.x, uy = b.y - a.y, vx = c.x - b.x, vy = c.y - b.y;
    return (ux * vx + uy * vy) / std::sqrt((ux * ux + uy * uy) * (vx * vx + vy * vy));
  }

  static bool goes_straight_on(PenPoint a, PenPoint b, PenPoint c) {
    return std::int64_t{b.x - a.x} * (c.y - b.y) == std::int64_t{b.y - a.y} * (c.x - b.x) &&
           straightness(a, b, c) > 0;
  }

  /// Takes the straightest of up to 16 ways on, until there is none.
  void walk(std::uint64_t at) {
    stroke_.assign(1, point_of(at));
    for (;;) {
      const std::size_t size = stroke_.size();
      std::size_t best = ways_.size();
      double straightest = -2;
      int tried = 0;
      for (std::size_t i = index_of({at, 0}); i < ways_.size() && ways_[i].from == at; ++i) {
        if (used_[i]) continue;
        const double score =
            size > 1 ? straightness(stroke_[size - 2], stroke_.back(), point_of(ways_[i].to)) : 0;
        if (score > straightest) best = i;
        straightest = std::fmax(straightest, score);
        if (++tried == 16) break;
      }
      if (best == ways_.size()) return sink_(stroke_);
      used_[best] = used_[index_of({ways_[best].to, at})] = true;
      at = ways_[best].to;
      if (size > 1 && goes_straight_on(stroke_[size - 2], stroke_.back(), point_of(at)))
        stroke_.pop_back();
      stroke_.push_back(point_of(at));
    }
  }

  Sink sink_;
  std::vector<Way> ways_;
  std::vector<bool> used_;
  std::vector<PenPoint> stroke_;
};

}  // namespace tropism::detail
