#pragma once
// Every two bodies that touch and pass the filter, each pair once, in the order of their keys.

#include <tropism/physics/detail/body_lists.hpp>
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
  const auto first_key = [](const Pair& pair) { return pair.first_key; };
  radix_sort(pairs, first_key, [](const Pair& a, const Pair& b) { return a.keys() < b.keys(); });
}

template <bool Within, class Firsts, class Seconds>
std::vector<TouchingPair<>> pairs_of_lists(const Firsts& firsts, const Seconds& seconds,
                                           const Space& space) {
  std::vector<TouchingPair<>> pairs;
  for_each_touch<Within>(firsts, seconds, space, [&pairs](std::uint32_t i, std::uint32_t j) {
    pairs.push_back({i, j, i, j});
  });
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
  detail::radix_sort(bodies, [](const First* body) { return std::bit_cast<std::uintptr_t>(body); });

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
