#pragma once
// The first sized member on a course.
//
// A member is hit no sooner than its box is entered, so no shape's rounding can make the answer
// depend on the trees. In periodic space the course is taken in legs of under half a period, each
// of which can meet only the nearest image of a box that is as narrow.

#include <tropism/space/detail/kd_forest.hpp>
#include <tropism/space/detail/strikes.hpp>
#include <tropism/space/ray_hit.hpp>

namespace tropism::detail {

template <int Dim, class Scalar>
class RaySearch {
  using Trees = IndexTrees<Dim, Scalar, true>;

 public:
  /// Is given a member, the course in its frame, and where that enters its box.
  using Test = Callback<std::optional<Strike<Dim>>(Id, const Course<Dim>&, const Strike<Dim>&)>;

  /// Searches. A ray ends once it has gone a whole period along any axis.
  TROPISM_NOINLINE RaySearch(const Index<Dim, Scalar, true>& index, const Course<Dim>& course,
                             Id self, Test test)
      : course_(course), test_(test) {
    double lap = infinity;
    for (int axis = 0; axis < Dim; ++axis) {
      period_[axis] = static_cast<double>(index.grid.seam.period[axis]);
      lap = lesser(period_[axis] / std::abs(course.ahead[axis]), lap);
    }
    limit_.distance = course.reach == infinity ? lap : course.reach;
    if (limit_.distance > most_laps * lap)
      fail({"a segment may go round periodic space at most ", most_laps, " times"});

    const Trees& trees = Trees::of(index);
    do {
      from_ = to_;
      to_ = lesser(from_ + 0.45 * lap, limit_.distance);
      trees.for_each_tree(index, [&](const auto& forest, const auto& tree, const auto& naming) {
        tree.template walk<double>(*this, limit_, [&](std::size_t place, double) {
          const auto item = tree.item_at(place);
          if (const Id id = naming(item.id); id != self)
            try_images({Vec<Dim, Scalar>(item.at), Vec<Dim, Scalar>(item.at + Dim)}, id,
                       forest.key_of(item.id), course_, 0);
        });
      });
    } while (to_ < limit_.distance);
  }

  /// How far the course went.
  double distance() const { return limit_.distance; }
  Vec<Dim, Scalar> end() const {
    return (course_.origin + course_.ahead * distance()).template cast<Scalar>();
  }

  template <class Source>
  auto result(const Source& source) const {
    std::optional<RayHit<typename Source::Other, Dim, Scalar>> hit;
    if (first_ != no_id)
      hit.emplace(typename decltype(hit)::value_type{source.other(first_), end(),
                                                     normal_.template cast<Scalar>(),
                                                     static_cast<Scalar>(distance())});
    return hit;
  }

  /// The gauge of a walk: where this leg enters each lane.
  template <class Block>
  TROPISM_NOINLINE void operator()(const Block& block, double* distances) const {
    Passage passages[Block::width];
    for (int axis = 0; axis < Dim; ++axis) {
      const Scalar* const lows = block.low(static_cast<std::size_t>(axis));
      const Scalar* const highs = block.high(static_cast<std::size_t>(axis));
      const bool wraps = period_[axis] != infinity;
      for (std::size_t lane = 0; lane < Block::width; ++lane) {
        const auto low = static_cast<double>(lows[lane]), high = static_cast<double>(highs[lane]);
        if (wraps && is_wide(axis, low, high)) continue;
        const double origin = wraps ? origin_for(axis, low, high, 0) : course_.origin[axis];
        passages[lane].clip(low - origin, high - origin, course_.stride[axis]);
      }
    }
    for (std::size_t lane = 0; lane < Block::width; ++lane) {
      const double enter = passages[lane].enter * course_.stride_length;
      const bool meets = passages[lane].exists() && enter <= to_ &&
                         passages[lane].leave * course_.stride_length >= from_;
      distances[lane] = meets ? enter : std::numeric_limits<double>::quiet_NaN();
    }
  }

 private:
  static constexpr int most_laps = 1000;

  bool is_wide(int axis, double low, double high) const { return high - low >= period_[axis] / 2; }

  /// The origin, moved by the periods that bring this leg nearest to a box, and `more`.
  double origin_for(int axis, double low, double high, int more) const {
    const double middle = course_.origin[axis] +
                          (course_.ahead[axis] == 0 ? 0 : course_.ahead[axis] * (from_ + to_) / 2);
    const double periods = std::floor((low / 2 + high / 2 - middle) / period_[axis] + 0.5);
    return course_.origin[axis] + (periods + more) * period_[axis];
  }

  /// On each periodic axis from `axis` on: the nearest image, or five of a wide box.
  void try_images(const Box<Dim, Scalar>& box, Id id, std::uint64_t key, const Course<Dim>& course,
                  int axis) {
    while (axis < Dim && period_[axis] == infinity) ++axis;
    if (axis < Dim) {
      const auto low = static_cast<double>(box.low[axis]),
                 high = static_cast<double>(box.high[axis]);
      const int most = is_wide(axis, low, high) ? 2 : 0;
      Course<Dim> moved = course;
      for (int more = -most; more <= most; ++more) {
        moved.origin[axis] = origin_for(axis, low, high, more);
        try_images(box, id, key, moved, axis + 1);
      }
      return;
    }
    const auto entry = strike(course, box);
    if (!entry || limit_ < KdRank{entry->distance, key}) return;
    const auto hit = test_(id, course, *entry);
    if (!hit) return;
    const KdRank rank{greater(hit->distance, entry->distance), key};
    if (limit_ < rank) return;
    limit_ = rank;
    first_ = id;
    normal_ = hit->normal;
  }

  Course<Dim> course_;
  Test test_;
  double period_[static_cast<std::size_t>(Dim)];
  double from_ = 0, to_ = 0;  ///< the leg
  KdRank limit_;
  Id first_ = no_id;
  Vec<Dim> normal_ = Vec<Dim>::Zero();
};

}  // namespace tropism::detail
