#pragma once
// Shortest paths and components of a kind's links. Ties are broken by key or by creation order, so
// the answers are reproducible.

#include <algorithm>
#include <queue>
#include <tropism/core/world.hpp>
#include <vector>

namespace tropism {

/// The shortest ways along links from one member to all others, as they were when it was made.
/// `place` is a world, or what an interact is handed. It takes time and memory for the whole kind.
template <class Kind>
class ShortestPaths {
 public:
  /// By the number of links.
  ShortestPaths(const auto& place, Handle<Kind> start) {
    if (place.find(start) == nullptr) return;
    improve(start, {}, 0);
    std::vector<Handle<Kind>> queue = {start};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const Handle<Kind> from = queue[next];
      const double distance = stops_[from.index].distance + 1;
      for (const Kind& other : place.linked(from))
        if (improve(other.handle(), from, distance)) queue.push_back(other.handle());
    }
  }

  /// By the sum of `length_of(value)`, which must not be negative. An infinite link is closed.
  ShortestPaths(const auto& place, Handle<Kind> start, const auto& length_of) {
    if (place.find(start) == nullptr) return;
    improve(start, {}, 0);
    std::priority_queue<Candidate> queue;
    for (queue.push({0, 0, start}); !queue.empty();) {
      const Candidate from = queue.top();
      queue.pop();
      if (from.distance > stops_[from.handle.index].distance) continue;
      for (const auto& [other, value] : place.linked(from.handle).with_values()) {
        const auto length = static_cast<double>(length_of(value));
        if (!(length >= 0)) detail::fail({"a link's length must be 0 or more, not ", length});
        if (improve(other.handle(), from.handle, from.distance + length))
          queue.push({from.distance + length, other.key(), other.handle()});
      }
    }
  }

  /// Infinite if there is no way.
  double distance_to(Handle<Kind> end) const {
    const bool is_known = end.index < stops_.size() && stops_[end.index].handle == end;
    return is_known ? stops_[end.index].distance : infinity;
  }

  /// From the start to `end`, with both. It is empty if there is no way.
  std::vector<Handle<Kind>> route_to(Handle<Kind> end) const {
    std::vector<Handle<Kind>> route;
    for (; distance_to(end) != infinity; end = stops_[end.index].before) route.push_back(end);
    std::reverse(route.begin(), route.end());
    return route;
  }

 private:
  struct Stop {
    Handle<Kind> handle, before;
    double distance = infinity;
  };

  struct Candidate {
    double distance;
    std::uint64_t key;
    Handle<Kind> handle;

    /// Whether its turn comes later.
    bool operator<(const Candidate& other) const {
      return distance != other.distance ? distance > other.distance : key > other.key;
    }
  };

  bool improve(Handle<Kind> handle, Handle<Kind> before, double distance) {
    if (handle.index >= stops_.size()) stops_.resize(handle.index + std::size_t{1});
    if (!(distance < stops_[handle.index].distance)) return false;
    stops_[handle.index] = {handle, before, distance};
    return true;
  }

  std::vector<Stop> stops_;
};

/// The groups of members that are joined by links, whatever their direction. The largest comes
/// first, and of equals the one with the eldest member. Each is in creation order.
template <class First, class... Others, class Kind = First>
std::vector<std::vector<Handle<Kind>>> components(const World<First, Others...>& world,
                                                  KindTag<Kind> tag = {}) {
  std::vector<std::vector<Handle<Kind>>> groups;
  std::vector<std::size_t> numbers;  // by a handle's index: its group's, from 1
  const auto number_of = [&](Handle<Kind> handle) -> std::size_t& {
    if (handle.index >= numbers.size()) numbers.resize(handle.index + std::size_t{1});
    return numbers[handle.index];
  };
  std::vector<Handle<Kind>> open;
  const auto reach = [&](const Kind& member) {
    if (number_of(member.handle()) != 0) return;
    number_of(member.handle()) = groups.size();
    open.push_back(member.handle());
  };
  for (const Kind& member : world.all(tag)) {
    if (number_of(member.handle()) == 0) groups.emplace_back();
    for (reach(member); !open.empty();) {
      const auto linked = world.linked(open.back());
      open.pop_back();
      for (const Kind& other : linked) reach(other);
      if constexpr (Kind::Links::is_directed)
        for (const Kind& other : linked.incoming()) reach(other);
    }
    groups[number_of(member.handle()) - 1].push_back(member.handle());
  }
  std::stable_sort(groups.begin(), groups.end(),
                   [](const auto& a, const auto& b) { return a.size() > b.size(); });
  return groups;
}

}  // namespace tropism
