#pragma once
// Squared distances from a point to the lanes of a tree's blocks.
//
// They round as a Neighbour's does, and rounding keeps order. So that of a point is exact, and that
// of a box is never above that of a point inside it.

#include <tropism/space/detail/grid.hpp>
#include <tropism/space/detail/kernels.hpp>

namespace tropism::detail {

/// For each 4-bit mask, the numbers of its set bits.
inline constexpr struct FourLanes {
  alignas(16) Id of[16][4] = {};

  constexpr FourLanes() {
    for (Id mask = 0; mask < 16; ++mask)
      for (Id lane = 0, count = 0; lane < 4; ++lane)
        if ((mask >> lane & 1) != 0) of[mask][count++] = lane;
  }
} four_lanes;

/// Appends `first + lane` for each set bit. It does not branch, so it may write `Width` of them.
template <std::size_t Width>
TROPISM_INLINE Id* append_lanes(Id mask, Id first, Id* out) {
#if defined(TROPISM_TYPED_PACKS)
  Id counts = mask - (mask >> 1 & 0x5555);  // of the bits in each pair, and then in each four
  counts = (counts & 0x3333) + (counts >> 2 & 0x3333);
  Pack<Id, 4> firsts = first - Pack<Id, 4>{};
  TROPISM_UNROLL
  for (std::size_t lane = 0; lane < Width; lane += 4, firsts += 4) {
    Pack<Id, 4> lanes;
    std::memcpy(&lanes, four_lanes.of[mask >> lane & 15], sizeof lanes);
    lanes += firsts;
    std::memcpy(out, &lanes, sizeof lanes);
    out += counts >> lane & 15;
  }
#else
  for (Id lane = 0; lane < Width; ++lane) {
    *out = first + lane;
    out += mask >> lane & 1;
  }
#endif
  return out;
}

/// Without `Wraps`, it ignores periodic edges.
template <int Dim, class Scalar, bool Wraps>
class KdGauge {
#if defined(TROPISM_TYPED_PACKS)
  using Several = Pack<Scalar, 16 / sizeof(Scalar)>;
#else
  using Several = Scalar;
#endif
  static constexpr std::size_t axes = Dim, at_once = sizeof(Several) / sizeof(Scalar);

 public:
  TROPISM_INLINE KdGauge(const Vec<Dim, Scalar>& centre, const Seam<Dim, Scalar>& seam) {
    TROPISM_UNROLL
    for (std::size_t axis = 0; axis < axes; ++axis) {
      centre_[axis] = centre.data()[axis] - Several{};
      period_[axis] = seam.period[axis] - Several{};
    }
  }

  template <class Block>
  TROPISM_INLINE void operator()(const Block& block, Scalar* distances2) const {
    TROPISM_UNROLL
    for (std::size_t lane = 0; lane < Block::width; lane += at_once) {
      const Several some = measure(block, lane);
      std::memcpy(distances2 + lane, &some, sizeof some);
    }
  }

  /// A bit for each lane whose squared distance is at most `limit2`.
  template <class Block>
  TROPISM_INLINE Id lanes_within(const Block& block, Scalar limit2) const {
    Id mask = 0;
#if defined(TROPISM_TYPED_PACKS)
    TROPISM_UNROLL
    for (std::size_t lane = 0; lane < Block::width; lane += 4) {
      auto kept = reinterpret_cast<Pack<int, 4>>(measure(block, lane) <= limit2);
      if constexpr (at_once == 2) {
        const auto more = reinterpret_cast<Pack<int, 4>>(measure(block, lane + 2) <= limit2);
        kept = __builtin_shufflevector(kept, more, 0, 2, 4, 6);
      }
      mask |= bits_of(kept) << lane;
    }
#else
    for (Id lane = 0; lane < Block::width; ++lane)
      mask |= Id{measure(block, lane) <= limit2} << lane;
#endif
    return mask;
  }

 private:
  TROPISM_INLINE static Several load(const Scalar* first) {
    Several some;
    std::memcpy(&some, first, sizeof some);
    return some;
  }
  TROPISM_INLINE static Several least(Several a, Several b) { return a < b ? a : b; }
  TROPISM_INLINE static Several most(Several a, Several b) { return b < a ? a : b; }

  template <class Block>
  TROPISM_INLINE Several measure(const Block& block, std::size_t lane) const {
    Several sum = {};
    TROPISM_UNROLL
    for (std::size_t axis = 0; axis < axes; ++axis) {
      const Several low = load(block.low(axis) + lane), high = load(block.high(axis) + lane);
      const Several centre = centre_[axis];
      Several gap = (Block::has_boxes ? most(low, least(high, centre)) : low) - centre;
      if constexpr (Wraps)
        gap = least(period_[axis] - most(high - centre, centre - low), most(gap, -gap));
      sum = axis == 0 ? gap * gap : sum + gap * gap;
    }
    return sum;
  }

  Several centre_[axes], period_[axes];
};

}  // namespace tropism::detail
