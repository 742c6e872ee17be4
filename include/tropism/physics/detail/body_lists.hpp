#pragma once
// Finding the bodies that touch in plain lists, through a spatial hash made for the purpose.

#include <algorithm>
#include <tropism/detail/sort.hpp>
#include <tropism/physics/detail/bodies.hpp>
#include <tropism/space/spatial_hash.hpp>
#include <vector>

namespace tropism::detail {

template <class Bodies>
concept BodyList = requires(const Bodies& bodies) {
  std::size(bodies);
  &bodies[0];
};

template <class Bodies>
auto checked_box(const Bodies& bodies, std::size_t index) {
  auto box = box_of_body(bodies[index]);
  if (!(box.low.allFinite() && box.high.allFinite() && (box.low.array() <= box.high.array()).all()))
    fail({"body ", index, " must be finite, and must not have a negative size"});
  return box;
}

/// Twice the median width, which one huge body does not spoil. Points get their spacing instead.
template <class Bodies>
double cell_size_for(const Bodies& bodies) {
  const std::size_t count = std::size(bodies);
  std::vector<double> widths, places;
  for (std::size_t i = 0; i < count; i += 1 + count / 256) {
    const auto [low, high] = checked_box(bodies, i);
    widths.push_back(static_cast<double>((high - low).maxCoeff()));
    places.push_back(static_cast<double>(low[0] / 2 + low[1] / 4));
  }
  std::sort(widths.begin(), widths.end());
  std::sort(places.begin(), places.end());
  const double median = widths[widths.size() / 2];
  const double spread = places[places.size() * 3 / 4] - places[places.size() / 4];
  const double size = median > 0 ? 2 * median : 4 * spread / std::sqrt(static_cast<double>(count));
  return size > 1e-30 && size < 1e30 ? size : 1;
}

/// A list's indices block by block, so that each search finds in the cache what the last one read.
template <class Bodies, class Hash>
std::vector<std::uint32_t> order_by_block(const Bodies& bodies, const Hash& hash) {
  if (std::size(bodies) > 0xffff'ffff) fail({"a list must have fewer than 2^32 bodies"});
  // For each axis. Far blocks may share a number, so that in 2D the sort needs only one round.
  constexpr int bits =
      (std::min)(32 / int{decltype(checked_box(bodies, 0).low)::RowsAtCompileTime}, max_digit_bits);
  std::vector<std::uint64_t> items(std::size(bodies));
  for (std::size_t i = 0; i < items.size(); ++i) {
    std::uint64_t block = 0;
    for (const std::int64_t cell : hash.cell_of(checked_box(bodies, i).low))
      block = block << bits | static_cast<std::uint64_t>(cell >> 3) % (1U << bits);
    items[i] = block << 32 | i;
  }
  radix_sort(items, [](std::uint64_t item) { return item >> 32; });
  std::vector<std::uint32_t> order(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) order[i] = static_cast<std::uint32_t>(items[i]);
  return order;
}

/// Calls `visit(index)` in `order`, fetching the bodies of the next block meanwhile.
template <class Bodies, class Visit>
void visit_in_order(const Bodies& bodies, const std::vector<std::uint32_t>& order,
                    const Visit& visit) {
  for (std::size_t at = 0; at < order.size(); ++at) {
    if (at + 128 < order.size()) TROPISM_PREFETCH(&bodies[order[at + 128]]);
    visit(order[at]);
  }
}

/// Calls `visit(i, j)` for each two that touch, in no useful order. `Within` one list, i < j.
template <bool Within, class Firsts, class Seconds, class Visit>
void for_each_touch(const Firsts& firsts, const Seconds& seconds, const Space& space,
                    const Visit& visit) {
  if (std::size(firsts) == 0 || std::size(seconds) == 0) return;
  using Area = decltype(box_of_body(seconds[0]));
  SpatialHash<Area> hash({.cell_size = cell_size_for(seconds), .space = space});
  const std::vector<std::uint32_t> order = order_by_block(seconds, hash);
  {
    std::vector<Area> boxes;
    boxes.reserve(order.size());
    visit_in_order(seconds, order,
                   [&](std::uint32_t j) { boxes.push_back(box_of_body(seconds[j])); });
    hash.build(boxes);
  }
  const NoWorld nowhere;
  std::size_t done = 0;
  visit_in_order(firsts, Within ? order : order_by_block(firsts, hash), [&](std::uint32_t i) {
    const Prober prober(firsts[i], nowhere, space);
    const auto found = hash.overlapping(prober.area());
    for (const std::uint32_t place : found.indices()) {
      const std::uint32_t j = order[place];
      if ((Within && place >= done) || !prober.hits(seconds[j])) continue;
      visit(Within ? (std::min)(i, j) : i, Within ? (std::max)(i, j) : j);
    }
    ++done;
  });
}

}  // namespace tropism::detail
