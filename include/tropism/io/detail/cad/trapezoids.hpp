#pragma once
// Covers a region with faces that have no holes, by a sweep upwards. Between two neighbouring
// edges a face stays open until either ends, or another comes between them.

#include <algorithm>
#include <tropism/geometry/figure.hpp>
#include <tuple>

namespace tropism::detail {

class Trapezoids {
 public:
  /// It gets three or four corners, counter-clockwise.
  using Sink = Callback<void(std::span<const Vec3>)>;

  Trapezoids(const Figure& region, Sink sink) : sink_(sink) {
    std::vector<Side> sides;
    for_each_loop(region, [&](std::span<const Vec3> loop) {
      for (std::size_t i = 0; i < loop.size(); ++i) {
        const Vec3 &from = loop[i], &to = loop[(i + 1) % loop.size()];
        if (from[1] < to[1]) sides.push_back({&from, &to, false, from[1]});
        if (from[1] > to[1]) sides.push_back({&to, &from, true, to[1]});
      }
    });
    std::vector<std::tuple<double, bool, Side*>> events;  // at one height, ends come before starts
    for (Side& side : sides) {
      events.emplace_back((*side.low)[1], true, &side);
      events.emplace_back((*side.high)[1], false, &side);
    }
    std::sort(events.begin(), events.end());
    for (const auto& [y, starts, side] : events) {
      const auto place = starts ? std::upper_bound(active_.begin(), active_.end(), side, is_left_of)
                                : std::find(active_.begin(), active_.end(), side);
      if (place != active_.begin()) close(place - 1, y);
      if (!starts) close(place, y);
      starts ? active_.insert(place, side) : active_.erase(place);
    }
  }

 private:
  struct Side {
    const Vec3 *low, *high;
    bool opens;    ///< the inside is to its right
    double since;  ///< the height up to which that is covered

    Vec3 at(double y) const {
      if (y == (*high)[1]) return *high;
      const double share = (y - (*low)[1]) / ((*high)[1] - (*low)[1]);
      return {(*low)[0] + share * ((*high)[0] - (*low)[0]), y, 0};
    }
  };

  /// Edges may touch but never cross, so the middle of the heights that they share decides. Of two
  /// that lie along each other, the one that closes the inside is first.
  static bool is_left_of(const Side* a, const Side* b) {
    const double y =
        (std::fmax((*a->low)[1], (*b->low)[1]) + std::fmin((*a->high)[1], (*b->high)[1])) / 2;
    return std::pair(a->at(y)[0], a->opens) < std::pair(b->at(y)[0], b->opens);
  }

  void close(std::vector<Side*>::iterator place, double y) {
    Side& left = **place;
    const double since = std::exchange(left.since, y);
    if (!left.opens || since == y || place + 1 == active_.end()) return;
    const Side& right = **(place + 1);
    Vec3 corners[] = {left.at(since), right.at(since), right.at(y), left.at(y)};
    const Vec3* end = std::unique(corners, corners + 4);
    if (end[-1] == corners[0]) --end;
    if (end - corners >= 3) sink_({corners, static_cast<std::size_t>(end - corners)});
  }

  Sink sink_;
  std::vector<Side*> active_;  ///< from left to right
};

}  // namespace tropism::detail
