#pragma once
// The k nearest points, at any distance.
//
// A walk from near to far is always right, but mispredicts at every turn. So a search first guesses
// a radius from its thread's last answers, and sweeps up all that is inside without branching. If
// that is at least k, and not a crowd, the answer is among them. No guess can reach a result.

#include <tropism/space/detail/kd_forest.hpp>

namespace tropism::detail {

/// For each 4-bit mask, the numbers of its set bits, and how many there are.
inline constexpr struct FourLanes {
  alignas(16) Id of[16][4] = {};
  Id count[16] = {};

  constexpr FourLanes() {
    for (Id mask = 0; mask < 16; ++mask)
      for (Id lane = 0; lane < 4; ++lane)
        if ((mask >> lane & 1) != 0) of[mask][count[mask]++] = lane;
  }
} four_lanes;

/// Appends `first + lane` for each of four values that is at most `limit`. It may write four.
template <class Scalar>
TROPISM_INLINE Id* append_at_most(const Scalar* values, Scalar limit, Id first, Id* out) {
#if defined(TROPISM_TYPED_PACKS)
  Pack<Scalar, 16 / sizeof(Scalar)> packs[sizeof(Scalar) / 4];
  std::memcpy(packs, values, sizeof packs);
  const auto front = reinterpret_cast<Pack<int, 4>>(packs[0] <= limit);
  const auto back = reinterpret_cast<Pack<int, 4>>(packs[sizeof(Scalar) / 8] <= limit);
  const Id mask =
      bits_of(sizeof(Scalar) == 4 ? front : __builtin_shufflevector(front, back, 0, 2, 4, 6));
  Pack<Id, 4> lanes;
  std::memcpy(&lanes, four_lanes.of[mask], sizeof lanes);
  lanes += first;
  std::memcpy(out, &lanes, sizeof lanes);
  return out + four_lanes.count[mask];
#else
  for (Id lane = 0; lane < 4; ++lane) {
    *out = first + lane;
    out += values[lane] <= limit;
  }
  return out;
#endif
}

template <int Dim, class Scalar, bool Sized>
class NearestSearch {
  using Trees = IndexTrees<Dim, Scalar, false>;
  using Tree = typename Trees::Forest::Tree;
  using Near = typename NearestMemory<Scalar>::Near;

 public:
  /// The centre has been checked.
  NearestSearch(const Index<Dim, Scalar, Sized>& index, NearestMemory<Scalar>& memory,
                const Vec<Dim, Scalar>& centre, Id self)
      : index_(index), trees_(Trees::of(index)), memory_(memory), centre_(centre), self_(self) {}

  /// Replaces `found` by the `count` nearest, or all there are, in order of distance and then key.
  TROPISM_NOINLINE void find(std::size_t count, Buffer<Id>& found) {
    count = count < trees_.size() ? count : trees_.size();
    found.clear();
    if (count == 0) return;
    double& usual = memory_.usual_distance2[count < 8 ? count : 0];
    const bool was_guessed = count <= most_guessed && guess(count, usual);
    if (!was_guessed) walk(count);
    const Buffer<Near>& near = memory_.near;
    found.resize_raw(count < near.size() ? count : near.size());
    for (std::size_t i = 0; i < found.size(); ++i) found[i] = near[i].id;
    if (found.empty()) return;
    const auto last = static_cast<double>(near[found.size() - 1].distance2);
    usual = was_guessed ? usual + (last - usual) / 8 : last;
  }

 private:
  static constexpr std::size_t most_guessed = 100, most_swept = 32 + 4 * most_guessed;

  /// The squared distance to each lane. It rounds as a Neighbour's does, and rounding keeps order,
  /// so it is exact for a point, and for a box is never above that of a point inside.
  template <bool Wraps, class Block>
  TROPISM_INLINE void gauge(const Block& block, Scalar* __restrict distances2) const {
    const auto most = [](Scalar a, Scalar b) { return a > b ? a : b; };
    for (std::size_t lane = 0; lane < Block::width; ++lane) {
      Scalar sum = 0;
      TROPISM_UNROLL
      for (std::size_t axis = 0; axis < Block::axes; ++axis) {
        const Scalar centre = centre_.data()[axis];
        const Scalar before = block.low(axis)[lane] - centre;
        const Scalar after = centre - block.high(axis)[lane];
        Scalar gap = before;
        if constexpr (Block::has_boxes || Wraps) gap = most(before, after);
        if constexpr (Wraps) {
          const Scalar round = index_.grid.seam.period[axis] + (before < after ? before : after);
          gap = round < gap ? round : gap;
        }
        if constexpr (Block::has_boxes) gap = most(gap, 0);
        sum = axis == 0 ? gap * gap : sum + gap * gap;
      }
      distances2[lane] = sum;
    }
  }

  bool guess(std::size_t count, double usual) {
    const auto wanted = static_cast<double>(count);
    const double spare = (2 * std::sqrt(wanted) + 1) / wanted;  // two deviations
    double limit = usual * (1 + (Dim == 2 ? 1 : 0.6) * spare);
    for (int tries = 0; tries < 2 && limit < 1e30; ++tries, limit *= 2) {
      const auto limit2 = static_cast<Scalar>(limit);
      const bool wraps =
          index_.grid.wraps &&
          index_.grid.near_seam(centre_, index_.grid.widened(std::sqrt(limit) * 1.001));
      bool is_few = true;
      memory_.near.clear();
      trees_.for_each_tree(index_, [&](const auto&, const Tree& tree, const auto& naming) {
        is_few = is_few && (wraps ? sweep<true>(tree, naming, limit2, 32 + 4 * count)
                                  : sweep<false>(tree, naming, limit2, 32 + 4 * count));
      });
      if (!is_few) return false;
      if (memory_.near.size() < count) continue;
      sort();
      return true;
    }
    return false;
  }

  /// Adds all within the limit, a level at a time. Returns false at once if there are too many.
  template <bool Wraps>
  TROPISM_NOINLINE bool sweep(const Tree& tree, const typename Trees::Naming& naming, Scalar limit2,
                              std::size_t most) const {
    Id lists[2][most_swept + Tree::Leaf::width + 4];
    Id *begin = lists[0], *end = begin, *spare = lists[1];
    *end++ = 0;
    const NearestSearch own = *this;  // which no store can alias
    const auto descend = [&]<class Block>(const Block* blocks) {
      Id* out = spare;
      for (const Id* at = begin; at != end && out <= spare + most; ++at) {
        const Id block = *at;
        Scalar distances2[Block::width];
        own.template gauge<Wraps>(blocks[block], distances2);
        TROPISM_UNROLL
        for (Id lane = 0; lane < Block::width; lane += 4)
          out = append_at_most(distances2 + lane, limit2, block * Id{Block::width} + lane, out);
      }
      std::swap(begin, spare);
      end = out;
      return end <= begin + most;
    };
    for (std::size_t level = tree.top(); level != 0; --level)
      if (!descend(tree.nodes(level))) return false;
    if (!descend(tree.leaves())) return false;

    Buffer<Near>& near = memory_.near;
    near.reserve(near.size() + most);
    Near* out = near.end();
    for (const Id* at = begin; at != end; ++at) {
      const auto item = tree.item_at(*at);
      KdBlock<Dim, Scalar, false, 1> point;
      for (int axis = 0; axis < Dim; ++axis) point.at[axis][0] = item.at[axis];
      own.template gauge<Wraps>(point, &out->distance2);
      const Id id = out->id = naming(item.id);
      out += id != own.self_;
    }
    near.resize_within_capacity(static_cast<std::size_t>(out - near.begin()));
    return true;
  }

  TROPISM_NOINLINE void walk(std::size_t count) {
    Buffer<Near>& near = memory_.near;
    near.clear();
    KdRank limit;
    std::size_t full = count;
    trees_.for_each_tree(index_, [&](const auto& forest, const Tree& tree, const auto& naming) {
      const auto visit = [&](std::size_t place, Scalar distance2) {
        const Id own = tree.id_at(place), id = naming(own);
        const auto distance = static_cast<double>(distance2);
        if (id == self_ || (distance == limit.distance && forest.key_of(own) > limit.key)) return;
        near.push({distance2, id});
        if (near.size() < full) return;
        sort();
        near.truncate(count);
        limit = {static_cast<double>(near.back().distance2), index_.key_of(near.back().id)};
        full = 2 * count;
      };
      tree.template walk<Scalar>(
          [this](const auto& block, Scalar* distances2) { gauge<true>(block, distances2); }, limit,
          visit);
    });
    sort();
  }

  /// A few are first put almost in order without a branch, by counting those before each.
  TROPISM_NOINLINE void sort() const {
    Buffer<Near>&near = memory_.near, &spare = memory_.spare;
    const std::size_t count = near.size();
    spare.resize_raw(count);
    if (count <= 32) {
      std::int32_t rough[32];
      for (std::int32_t& value : rough) value = INT32_MAX;
      for (std::size_t i = 0; i < count; ++i) {
        const double distance2 = lesser(static_cast<double>(near[i].distance2), 1e38);
        rough[i] = (std::bit_cast<std::int32_t>(static_cast<float>(distance2)) & ~31) |
                   static_cast<std::int32_t>(i);
      }
      for (std::size_t i = 0; i < count; ++i)
        spare[count_below(rough, rough[i]) + (count > 16 ? count_below(rough + 16, rough[i]) : 0)] =
            near[i];
      near.swap(spare);
      bool is_strict = true;
      for (std::size_t i = 1; i < count; ++i)
        is_strict &= near[i - 1].distance2 < near[i].distance2;
      if (is_strict) return;
    }
    merge_sort(near.begin(), near.end(), spare.data(), [this](const Near& a, const Near& b) {
      return a.distance2 != b.distance2 ? a.distance2 < b.distance2
                                        : index_.key_of(a.id) < index_.key_of(b.id);
    });
  }

  const Index<Dim, Scalar, Sized>& index_;
  const Trees& trees_;
  NearestMemory<Scalar>& memory_;
  Vec<Dim, Scalar> centre_;
  Id self_;
};

}  // namespace tropism::detail
