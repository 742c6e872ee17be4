#pragma once
// Space, cut across one axis into a slab for each rank. No result depends on where the cuts are.

#include <algorithm>
#include <bit>
#include <tropism/adapters/detail/communicator.hpp>
#include <tropism/space/space.hpp>

namespace tropism::detail {

struct Interval {
  double low, high;
};

class Slabs {
 public:
  int axis() const { return axis_; }
  bool is_cut() const { return is_cut_; }

  std::size_t owner(double x) const {
    return static_cast<std::size_t>(std::upper_bound(cuts_.begin(), cuts_.end(), x) -
                                    cuts_.begin());
  }

  /// Whatever lies strictly inside this concerns no other rank.
  Interval inside(std::size_t rank, const Space& space) const {
    const Axis& line = space[axis_];
    const bool wraps = line.edge == Edge::periodic && !cuts_.empty();
    return {rank > 0 ? cuts_[rank - 1]
            : wraps  ? line.low
                     : -infinity,
            rank < cuts_.size() ? cuts_[rank]
            : wraps             ? line.high
                                : infinity};
  }

  /// Calls `visit(rank)` once for each slab that meets an interval round a confined coordinate.
  void for_each_meeting(Interval span, const Space& space, const auto& visit) const {
    const Axis& line = space[axis_];
    const std::size_t count = cuts_.size() + 1;
    std::size_t first = owner(span.low);
    std::size_t last = owner(span.high) + count;  // both are taken modulo `count`
    if (line.edge == Edge::periodic && span.low <= line.low) {
      first = owner(span.low + (line.high - line.low));
    } else {
      first += count;
    }
    if (line.edge == Edge::periodic && span.high >= line.high)
      last = owner(span.high - (line.high - line.low)) + 2 * count;
    for (std::size_t rank = first; rank <= last && rank < first + count; ++rank)
      visit(rank % count);
  }

  /// Gives each rank about as many members. `samples` has, for each axis, coordinates that stand
  /// for this rank's `population`.
  void cut(const Communicator& ranks, std::span<std::vector<double>> samples,
           std::size_t population) {
    cut(ranks.size(), samples.size(),
        [&](std::size_t axis) { return shared_quantiles(ranks, samples[axis], population); });
  }

  /// The same, from samples of the whole population, without a word to other ranks.
  void cut(std::size_t rank_count, std::span<const std::vector<double>> samples) {
    cut(rank_count, samples.size(), [&](std::size_t axis) {
      std::vector<Quantile> all;
      for (const double coordinate : samples[axis]) all.push_back({coordinate, 1});
      return merged(std::move(all));
    });
  }

 private:
  struct Quantile {
    double coordinate, members;  ///< once merged, `members` counts all up to here
  };

  void cut(std::size_t rank_count, std::size_t axes,
           Callback<std::vector<Quantile>(std::size_t axis)> quantiles_on) {
    double widest = -1;
    for (std::size_t axis = axes; axis-- > 0;) {
      const std::vector<Quantile> all = quantiles_on(axis);
      const double spread = coordinate_at(all, 0.9) - coordinate_at(all, 0.1);
      if (!(spread > 1.5 * widest)) continue;  // the last axis is that of storage, so it is best
      widest = spread;
      axis_ = static_cast<int>(axis);
      cuts_.clear();
      for (std::size_t rank = 1; rank < rank_count; ++rank)
        cuts_.push_back(
            coordinate_at(all, static_cast<double>(rank) / static_cast<double>(rank_count)));
    }
    is_cut_ = true;
  }

  static std::vector<Quantile> shared_quantiles(const Communicator& ranks,
                                                std::vector<double>& sample,
                                                std::size_t population) {
    std::sort(sample.begin(), sample.end());
    const std::size_t count = sample.size() < 256 ? sample.size() : 256;
    ByteWriter out;
    for (std::size_t i = 0; i < count; ++i) {
      const double weight = static_cast<double>(population) / static_cast<double>(count);
      out.fixed(std::bit_cast<std::uint64_t>(sample[(2 * i + 1) * sample.size() / (2 * count)]), 8);
      out.fixed(std::bit_cast<std::uint64_t>(weight), 8);
    }
    const Parcels parcels = ranks.share(out.view());
    std::vector<Quantile> all;
    for (ByteReader in(parcels.bytes); in.remaining() != 0;)
      all.push_back({std::bit_cast<double>(in.fixed(8)), std::bit_cast<double>(in.fixed(8))});
    return merged(std::move(all));
  }

  static std::vector<Quantile> merged(std::vector<Quantile> all) {
    std::stable_sort(all.begin(), all.end(), [](const Quantile& a, const Quantile& b) {
      return a.coordinate < b.coordinate;
    });
    for (std::size_t i = 1; i < all.size(); ++i) all[i].members += all[i - 1].members;
    return all;
  }

  static double coordinate_at(const std::vector<Quantile>& all, double share) {
    if (all.empty()) return 0;
    return std::partition_point(all.begin(), all.end() - 1,
                                [&](const Quantile& quantile) {
                                  return quantile.members <= share * all.back().members;
                                })
        ->coordinate;
  }

  int axis_ = 0;
  std::vector<double> cuts_;  ///< ascending; slab n begins at cut n - 1
  bool is_cut_ = false;
};

}  // namespace tropism::detail
