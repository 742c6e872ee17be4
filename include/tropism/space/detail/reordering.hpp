#pragma once
// Putting what a search found into the world's order. Such lists are short and in no order, so a
// sort would mostly wait on wrong branches. Instead each id gets a 31-bit tag, and its place is the
// number of smaller tags.

#include <tropism/space/detail/grid.hpp>
#include <tropism/space/detail/packs.hpp>
#include <tropism/space/detail/workspace.hpp>

namespace tropism::detail {

inline constexpr Id most_tags = 128;

#if defined(TROPISM_VECTOR_KERNELS)

template <std::size_t Lanes>
TROPISM_INLINE void count_smaller(const std::int32_t* tags, Id count, std::int32_t* smaller) {
  for (Id first = 0; first < count; first += 16) {
    Pack<int, Lanes> own[16 / Lanes], sums[16 / Lanes] = {};
    TROPISM_UNROLL
    for (std::size_t part = 0; part < 16 / Lanes; ++part)
      std::memcpy(&own[part], tags + first + part * Lanes, sizeof *own);
    for (Id i = 0; i < count; ++i) {
      TROPISM_UNROLL
      for (std::size_t part = 0; part < 16 / Lanes; ++part) sums[part] -= own[part] > tags[i];
    }
    TROPISM_UNROLL
    for (std::size_t part = 0; part < 16 / Lanes; ++part)
      std::memcpy(smaller + first + part * Lanes, &sums[part], sizeof *sums);
  }
}

#else

template <std::size_t Lanes>
void count_smaller(const std::int32_t* tags, Id count, std::int32_t* smaller) {
  for (Id i = 0; i < count; ++i) {
    smaller[i] = 0;
    for (Id other = 0; other < count; ++other) smaller[i] += tags[other] < tags[i] ? 1 : 0;
  }
}

#endif
#if defined(TROPISM_X86_KERNELS)

[[gnu::target("avx2")]] inline void count_smaller_avx2(const std::int32_t* tags, Id count,
                                                       std::int32_t* smaller) {
  using Ints = Pack<int, 8>;
  for (Id first = 0; first < count; first += 16) {
    Ints low, high, below_low = {}, below_high = {};
    std::memcpy(&low, tags + first, sizeof low);
    std::memcpy(&high, tags + first + 8, sizeof high);
    for (Id i = 0; i < count; ++i) {
      below_low -= low > tags[i];
      below_high -= high > tags[i];
    }
    std::memcpy(smaller + first, &below_low, sizeof low);
    std::memcpy(smaller + first + 8, &below_high, sizeof high);
  }
}

#endif

/// `tags` has one for each id, and room for 16 more. If two are equal, it changes nothing and
/// returns false.
TROPISM_NOINLINE inline bool order_by_tags(std::span<Id> ids, std::int32_t* tags,
                                           [[maybe_unused]] Kernel kernel) {
  const auto count = static_cast<Id>(ids.size());
  std::int32_t places[most_tags + 16];
  std::memset(tags + count, 0, 16 * sizeof *tags);
#if defined(TROPISM_X86_KERNELS)
  kernel >= Kernel::avx2 ? count_smaller_avx2(tags, count, places)
                         : count_smaller<4>(tags, count, places);
#else
  count_smaller<4>(tags, count, places);
#endif
  Id ordered[most_tags], sum = 0;
  for (Id i = 0; i < count; ++i) {
    ordered[places[i]] = ids[i];
    sum += static_cast<Id>(places[i]);
  }
  if (sum != count * (count - 1) / 2) return false;
  std::memcpy(ids.data(), ordered, ids.size_bytes());
  return true;
}

/// By `ranks[id - first]`, which all differ.
inline void order_by_rank(std::span<Id> ids, const Id* ranks, Id first, Kernel kernel,
                          Ranking<std::uint64_t>& ranking) {
  if (ids.size() < 2) return;
  if (ids.size() > most_tags)
    return sort_ids(ids, ranking,
                    [&](Id id) { return std::pair(ranks[id - first], std::uint64_t{0}); });
  std::int32_t tags[most_tags + 16];
  for (std::size_t i = 0; i < ids.size(); ++i)
    tags[i] = static_cast<std::int32_t>(ranks[ids[i] - first]);
  order_by_tags(ids, tags, kernel);
}

/// By cell and then key. Without keys, an id is its own.
template <int Dim, class Scalar>
TROPISM_NOINLINE void order_by_cell(std::span<Id> ids, const Grid<Dim, Scalar>& grid,
                                    const Strided<Vec<Dim, Scalar>> points,
                                    const Strided<std::uint64_t> keys, Kernel kernel,
                                    Ranking<Cell<Dim>>& ranking) {
  if (keys && ids.size() > 6 && ids.size() <= most_tags) {
    Cell<Dim> cells[most_tags], low = grid.cell_of(points[ids[0]]), high = low;
    for (std::size_t i = 0; i < ids.size(); ++i) {
      cells[i] = grid.cell_of(points[ids[i]]);
      TROPISM_UNROLL
      for (int axis = 0; axis < Dim; ++axis) {
        low.at[axis] = cells[i].at[axis] < low.at[axis] ? cells[i].at[axis] : low.at[axis];
        high.at[axis] = cells[i].at[axis] > high.at[axis] ? cells[i].at[axis] : high.at[axis];
      }
    }
    int bits[static_cast<std::size_t>(Dim)], key_bits = 31;
    for (int axis = 0; axis < Dim; ++axis)
      key_bits -= bits[axis] = static_cast<int>(
          std::bit_width(static_cast<std::uint64_t>(high.at[axis] - low.at[axis])));
    if (key_bits > 0) {
      std::int32_t tags[most_tags + 16];
      for (std::size_t i = 0; i < ids.size(); ++i) {
        std::int64_t tag = 0;
        TROPISM_UNROLL
        for (int axis = Dim - 1; axis >= 0; --axis)
          tag = tag << bits[axis] | (cells[i].at[axis] - low.at[axis]);
        tags[i] = static_cast<std::int32_t>(tag << key_bits) |
                  static_cast<std::int32_t>(keys[ids[i]] >> (64 - key_bits));
      }
      if (order_by_tags(ids, tags, kernel)) return;
    }
  }
  sort_ids(ids, ranking,
           [&](Id id) { return std::pair(grid.cell_of(points[id]), keys ? keys[id] : id); });
}

}  // namespace tropism::detail
