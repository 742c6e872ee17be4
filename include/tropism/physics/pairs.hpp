#pragma once
// Every two bodies that touch and pass the filter, each pair once, in the order of their keys.

#include <algorithm>
#include <functional>
#include <tropism/physics/detail/bodies.hpp>
#include <tropism/space/spatial_hash.hpp>
#include <vector>

namespace tropism {

/// Two handles or, without a world, two indices, which are then their own keys.
template <class First = std::uint32_t, class Second = First>
struct TouchingPair {
  First first = {};
  Second second = {};
  std::uint64_t first_key = 0, second_key = 0;

  std::pair<std::uint64_t, std::uint64_t> keys() const { return {first_key, second_key}; }

  void fields(auto& field) {
    field("first", first);
    field("second", second);
    field("first_key", first_key);
    field("second_key", second_key);
  }
};

namespace detail {

template <class Pair>
void sort_pairs(std::vector<Pair>& pairs) {
  const auto before = [](const Pair& a, const Pair& b) { return a.keys() < b.keys(); };
  if (!std::is_sorted(pairs.begin(), pairs.end(), before))
    std::sort(pairs.begin(), pairs.end(), before);
}

template <class Bodies>
concept BodyList = requires(const Bodies& bodies) {
  std::size(bodies);
  bodies[0];
};

/// Twice the median width, which one huge body does not spoil. Points get the spacing instead.
template <class Area>
double cell_size_for(const std::vector<Area>& boxes) {
  std::vector<double> widths;
  Area all = boxes[0];
  for (std::size_t i = 0; i < boxes.size(); i += 1 + boxes.size() / 256) {
    widths.push_back(static_cast<double>((boxes[i].high - boxes[i].low).maxCoeff()));
    all = all.including(boxes[i].low);
  }
  if (!std::all_of(widths.begin(), widths.end(), [](double x) { return x >= 0; })) return 1;
  std::sort(widths.begin(), widths.end());
  const double median = widths[widths.size() / 2];
  const double size = median > 0 ? 2 * median
                                 : static_cast<double>((all.high - all.low).maxCoeff()) /
                                       std::sqrt(static_cast<double>(boxes.size()));
  return size > 1e-30 && size < 1e30 ? size : 1;
}

template <bool within, class Firsts, class Seconds>
std::vector<TouchingPair<>> pairs_of_lists(const Firsts& firsts, const Seconds& seconds,
                                           const Space& space) {
  std::vector<TouchingPair<>> pairs;
  if (std::size(firsts) == 0 || std::size(seconds) == 0) return pairs;
  using Area = decltype(box_of_body(seconds[0]));
  std::vector<Area> boxes;
  boxes.reserve(std::size(seconds));
  for (const auto& body : seconds) boxes.push_back(box_of_body(body));
  SpatialHash<Area> hash({.cell_size = cell_size_for(boxes), .space = space});
  hash.build(boxes);
  const NoWorld nowhere;
  for (std::uint32_t i = 0; i < std::size(firsts); ++i) {
    const Prober prober(firsts[i], nowhere, space);
    const auto found = hash.overlapping(prober.area());
    for (const std::uint32_t j : found.indices())
      if ((!within || i < j) && prober.hits(seconds[j])) pairs.push_back({i, j, i, j});
  }
  sort_pairs(pairs);
  return pairs;
}

}  // namespace detail

/// Within one list of shapes, or of structs with a shape() and perhaps a filter. first < second.
template <detail::BodyList Bodies>
std::vector<TouchingPair<>> touching_pairs(const Bodies& bodies, const Space& space = {}) {
  return detail::pairs_of_lists<true>(bodies, bodies, space);
}

/// Across two lists.
template <detail::BodyList Firsts, detail::BodyList Seconds>
std::vector<TouchingPair<>> touching_pairs(const Firsts& firsts, const Seconds& seconds,
                                           const Space& space = {}) {
  return detail::pairs_of_lists<false>(firsts, seconds, space);
}

/// Within one kind, where the first has the lower key, or across two. `source` is a World between
/// steps, or what a dynamic's interact is handed. The list is complete before anybody responds.
template <class Source, class First, class Second = First>
std::vector<TouchingPair<Handle<First>, Handle<Second>>> touching_pairs(Source& source,
                                                                        KindTag<First> firsts,
                                                                        KindTag<Second> = {}) {
  // Agents are stored near their neighbours, so searching in storage order saves cache misses.
  std::vector<const First*> bodies;
  bodies.reserve(source.all(firsts).count());
  for (const First& body : source.all(firsts)) bodies.push_back(&body);
  std::sort(bodies.begin(), bodies.end(), std::less<>());

  std::vector<TouchingPair<Handle<First>, Handle<Second>>> pairs;
  for (const First* body : bodies) {
    const detail::Prober prober(*body, source, source.space());
    for (const auto& found : source.at(body->position).overlapping(kind<Second>, prober.area())) {
      const Second& other = found.other;
      if ((!std::is_same_v<First, Second> || body->key() < other.key()) && prober.hits(other))
        pairs.push_back({body->handle(), other.handle(), body->key(), other.key()});
    }
  }
  detail::sort_pairs(pairs);
  return pairs;
}

}  // namespace tropism
