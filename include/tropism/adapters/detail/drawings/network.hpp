#pragma once
// Loose curves as a graph. Curve c has the ends 2c and 2c + 1, and an end also stands for the way
// along its curve from there. Ends that were welded share a joint.

#include <tropism/adapters/detail/drawings/welding.hpp>
#include <tropism/geometry/detail/exact_cross.hpp>

namespace tropism::detail::drawings {

class Network {
 public:
  /// `curves` are open.
  Network(std::vector<Curve> curves, double gap)
      : curves_(std::move(curves)), states_(curves_.size(), State::loose) {
    Points ends;
    ends.reserve(2 * curves_.size());
    for (const Curve& curve : curves_)
      ends.insert(ends.end(), {curve.points.front(), curve.points.back()});
    joints_ = weld(ends, gap);
    for (std::size_t c = 0; c < curves_.size(); ++c)
      if (joints_[2 * c] == joints_[2 * c + 1] && diagonal(box_of(curves_[c].points)) <= 2 * gap)
        states_[c] = State::taken;  // a speck on a joint
  }

  /// Takes out the loops. Where lines divide a shape, as rooms do a house, its loop is its outside.
  std::vector<Curve> take_loops() {
    link();
    set_aside_branches();
    link();
    set_aside_divisions();
    link();
    std::vector<Curve> loops;
    for (std::uint32_t end = 0; end < joints_.size(); end += 2)
      if (is_loose(end)) loops.push_back(walk(end, true));
    std::replace(states_.begin(), states_.end(), State::aside, State::loose);
    return loops;
  }

  /// Takes what is left, joined wherever just two ends meet. Each runs as its first curve does.
  std::vector<Curve> take_chains() {
    link();
    std::vector<Curve> chains;
    for (std::uint32_t end = 0; end < joints_.size(); end += 2) {
      if (!is_loose(end)) continue;
      std::uint32_t start = end;
      while (is_pair(start)) {
        start = next_[start] ^ 1;
        if (start == end) break;
      }
      chains.push_back(walk(start, false));
    }
    return chains;
  }

  /// The ends that meet no other.
  Points open_ends() {
    link();
    Points points;
    for (std::uint32_t end = 0; end < joints_.size(); ++end)
      if (is_loose(end) && next_[end] == end) points.push_back(point(end, 0));
    return points;
  }

 private:
  enum class State : char { loose, aside, taken };

  bool is_loose(std::uint32_t end) const { return states_[end / 2] == State::loose; }
  bool is_pair(std::uint32_t end) const { return next_[end] != end && next_[next_[end]] == end; }

  const Vec2& point(std::uint32_t end, std::size_t steps) const {
    const Points& points = curves_[end / 2].points;
    return points[end % 2 == 0 ? steps : points.size() - 1 - steps];
  }

  /// Puts each joint's loose ends in a ring, clockwise, and counts them.
  void link() {
    next_.resize(joints_.size());
    degrees_.assign(joints_.size(), 0);
    firsts_.assign(joints_.size(), no_index);
    for (std::uint32_t end = 0; end < joints_.size(); ++end) {
      if (!is_loose(end)) continue;
      std::uint32_t& first = firsts_[joints_[end]];
      if (degrees_[joints_[end]]++ == 0) next_[end] = first = end;
      next_[end] = std::exchange(next_[first], end);
    }
    std::vector<std::pair<double, std::uint32_t>> ring;
    for (std::uint32_t joint = 0; joint < joints_.size(); ++joint) {
      if (degrees_[joint] < 3) continue;
      ring.clear();
      for (std::uint32_t end = firsts_[joint]; ring.size() < degrees_[joint]; end = next_[end])
        ring.emplace_back(-heading(point(end, 1) - point(end, 0)), end);
      std::sort(ring.begin(), ring.end());
      for (std::size_t i = 0; i < ring.size(); ++i)
        next_[ring[i].second] = ring[(i + 1) % ring.size()].second;
    }
  }

  /// The first loose end of a ring from `end` on, or no_index. It unlinks those that it passes.
  std::uint32_t loose_from(std::uint32_t end) {
    if (degrees_[joints_[end]] == 0) return no_index;
    std::uint32_t found = end;
    while (!is_loose(found)) found = next_[found];
    while (end != found) end = std::exchange(next_[end], found);
    return found;
  }

  void remove(std::uint32_t end, State state) {
    states_[end / 2] = state;
    --degrees_[joints_[end]];
    --degrees_[joints_[end ^ 1]];
  }

  /// Whatever leads only to an open end.
  void set_aside_branches() {
    for (std::uint32_t first = 0; first < joints_.size(); ++first) {
      for (std::uint32_t end = first;
           end != no_index && is_loose(end) && degrees_[joints_[end]] == 1;
           end = loose_from(end ^ 1))
        remove(end, State::aside);
    }
  }

  /// Of each part with a joint of an odd number of ends, all but the face that encloses most.
  void set_aside_divisions() {
    const auto is_odd = [](std::uint32_t degree) { return degree % 2 != 0; };
    if (std::none_of(degrees_.begin(), degrees_.end(), is_odd)) return;
    DisjointSets parts(joints_.size());
    for (std::uint32_t end = 0; end < joints_.size(); end += 2)
      if (is_loose(end)) parts.unite(joints_[end], joints_[end + 1]);
    struct Outside {
      bool is_needed = false;
      double area = infinity;
      std::uint32_t face = no_index;
    };
    std::vector<Outside> outsides(joints_.size());
    std::vector<std::uint32_t> faces(joints_.size(), no_index);  // on each way's left
    for (std::uint32_t first = 0; first < joints_.size(); ++first) {
      if (!is_loose(first)) continue;
      Outside& outside = outsides[parts.least_with(joints_[first])];
      outside.is_needed |= is_odd(degrees_[joints_[first]]);
      if (faces[first] != no_index) continue;
      double area = 0;
      for (std::uint32_t end = first; faces[end] == no_index; end = next_[end ^ 1]) {
        faces[end] = first;
        area += swept_area(curves_[end / 2].points, point(first, 0)) * (end % 2 == 0 ? 1 : -1);
      }
      if (area < outside.area) outside = {outside.is_needed, area, first};
    }
    for (std::uint32_t end = 0; end < joints_.size(); end += 2) {
      const Outside& outside = outsides[parts.least_with(joints_[end])];
      if (is_loose(end) && outside.is_needed &&
          (faces[end] == outside.face) == (faces[end + 1] == outside.face))
        states_[end / 2] = State::aside;
    }
  }

  /// Takes curves from `start` on, until they close or, unless it `passes_forks`, stop or branch.
  Curve walk(std::uint32_t start, bool passes_forks) {
    Curve result{{point(start, 0)}};
    for (std::uint32_t end = start; end != no_index;) {
      for (std::size_t i = 1; i < curves_[end / 2].points.size(); ++i)
        if (!coincide(point(end, i), result.points.back())) result.points.push_back(point(end, i));
      remove(end, State::taken);
      result.is_closed = joints_[end ^ 1] == joints_[start] && result.points.size() > 3;
      if (joints_[end ^ 1] == joints_[start] || !(passes_forks || is_pair(end ^ 1))) break;
      end = passes_forks ? loose_from(end ^ 1) : next_[end ^ 1];
    }
    if (result.is_closed) result.points.pop_back();
    return result;
  }

  std::vector<Curve> curves_;
  std::vector<State> states_;
  std::vector<std::uint32_t> joints_, next_;     ///< for each end
  std::vector<std::uint32_t> degrees_, firsts_;  ///< for each joint
};

}  // namespace tropism::detail::drawings
