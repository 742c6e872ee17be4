#pragma once
// The k nearest points, at any distance.
//
// A walk of the trees from near to far is always right, but mispredicts at every turn. So a search
// first guesses a radius from its thread's last answers, and gathers all that is inside: from the
// cells if they suit, so that most flocks need no trees, and otherwise by a sweep of the trees. If
// that is at least k, and not a crowd, the answer is among them. No guess can reach a result.

#include <tropism/space/detail/kd_forest.hpp>
#include <tropism/space/detail/kd_gauge.hpp>

namespace tropism::detail {

template <int Dim, class Scalar, bool Sized>
class NearestSearch {
  using Trees = IndexTrees<Dim, Scalar, false>;
  using Tree = typename Trees::Forest::Tree;
  using Memory = NearestMemory<Dim, Scalar>;
  using Near = typename Memory::Near;

 public:
  /// The centre has been checked.
  NearestSearch(const Index<Dim, Scalar, Sized>& index, NearestMemory<Dim, Scalar>& memory,
                const Vec<Dim, Scalar>& centre, Id self)
      : index_(index), memory_(memory), centre_(centre), self_(self) {}

  /// Replaces `found` by the `count` nearest, or all there are, in order of distance and then key.
  TROPISM_NOINLINE void find(std::size_t count, Buffer<Id>& found) {
    found.clear();
    if (count == 0) return;
    auto& guess = memory_.guesses[count < 8 ? count : 0];
    if (guess.radius < 0) guess.radius = index_.grid.cell_size;
    const bool was_guessed = count <= most_guessed && gather(count, guess.radius, found);
    if (!was_guessed) walk(count < max_ids ? count : max_ids);
    sort();
    const Buffer<Near>& caught = memory_.caught;
    found.resize_raw(count < caught.size() ? count : caught.size());
    for (std::size_t i = 0; i < found.size(); ++i) found[i] = caught[i].id;
    if (found.empty()) return;

    const auto last = static_cast<double>(caught[found.size() - 1].distance2);
    guess.sum_of_distances2 += last;
    if (++guess.answers < 16 && was_guessed) return;
    const double usual = was_guessed ? guess.sum_of_distances2 / guess.answers : last;
    const double spare = enough_for(count) / static_cast<double>(count) - 1;
    guess = {std::sqrt(usual * (1 + (Dim == 2 ? 1 : 0.6) * spare))};
  }

 private:
  static constexpr std::size_t most_guessed = 100, most_swept = 32 + 4 * most_guessed;

  enum class Haul { done, too_many, unsuited };

  /// Returns whether some radius near this one held enough.
  TROPISM_INLINE bool gather(std::size_t count, double radius, Buffer<Id>& scratch) {
    const std::size_t most = 32 + 4 * count;
    double too_small = 0, too_large = 0;
    for (std::size_t tries = 1; tries <= 6 && radius < 1e15; ++tries) {
      memory_.caught.clear();
      Haul haul = sift_cells(radius, most, tries * (1500 + 60 * count), scratch);
      if (haul == Haul::unsuited) {
        if (tries == 1 && self_ != no_id) radius = local_radius(count, radius);
        haul = sweep_trees(radius, most);
      }
      if (haul == Haul::done && memory_.caught.size() >= count) return true;
      if (radius == 0) break;
      (haul == Haul::done ? too_small : too_large) = radius;
      radius = too_large != 0 ? (too_small + too_large) / 2 : radius * (Dim == 2 ? 1.5 : 1.3);
    }
    return false;
  }

  /// Listing a crowd's strips takes as long as it is large, so that is done once for each sort.
  TROPISM_INLINE Haul sift_cells(double radius, std::size_t most, std::size_t most_tested,
                                 Buffer<Id>& ids) {
    const std::uint64_t version = index_.sorted.version();
    if (!index_.is_all_sorted() || memory_.crowded_version == version ||
        index_.sorted.is_sparse() || radius * index_.grid.cells_per_unit > 5)
      return Haul::unsuited;
    auto& candidates = memory_.candidates;
    if (!candidates.is_ready(version, centre_, static_cast<Scalar>(radius))) {
      candidates.prepare(index_.haystack(), centre_, static_cast<Scalar>(radius));
      if (candidates.cost() > most_tested) {
        memory_.crowded_version = version;
        return Haul::unsuited;
      }
    }
    // Askers mostly come by cell, and each meets about one new point, just past the last strip.
    Id& ahead = memory_.fetched;
    if (++ahead - candidates.end() > 128) ahead = candidates.end() + 48;
    if (ahead < index_.sorted.size()) TROPISM_PREFETCH(&index_.points[index_.sorted.ids()[ahead]]);
    ids.clear();
    candidates.sift(index_.haystack(), centre_, self_, ids);
    if (ids.size() > most) return Haul::too_many;
    memory_.caught.resize_raw(ids.size());
    Near* out = memory_.caught.data();
    const auto points = index_.points;
    const Vec<Dim, Scalar> centre = centre_;
    if (candidates.near_seam()) {
      for (const Id id : ids) *out++ = {measure<true>(points[id].data(), centre), id};
    } else {
      for (const Id id : ids) *out++ = {measure<false>(points[id].data(), centre), id};
    }
    return Haul::done;
  }

  /// Among crowds the last answers say little, so it goes by the asker's own leaf, if it has one.
  TROPISM_INLINE double local_radius(std::size_t count, double otherwise) const {
    const auto diagonal2 = static_cast<double>(Trees::of(index_).diagonal2_at(index_, self_));
    if (!(diagonal2 >= 0 && diagonal2 < 1e30)) return otherwise;
    const double leaves = enough_for(count) / Tree::Leaf::width;
    // Of a ball that holds so many leaves' worth, if a leaf is at most twice as long as it is wide.
    return std::sqrt(diagonal2 *
                     (Dim == 2 ? 0.2 * leaves : 0.12 * std::sqrt(leaves) + 0.04 * leaves));
  }

  /// How many a ball should hold on average, so that it seldom has fewer than `count`.
  static double enough_for(std::size_t count) {
    const auto wanted = static_cast<double>(count);
    return wanted + 2 * std::sqrt(wanted) + 1;
  }

  TROPISM_NOINLINE Haul sweep_trees(double radius, std::size_t most) const {
    const auto limit2 = static_cast<Scalar>(radius * radius);
    const bool wraps = index_.grid.near_seam(centre_, index_.grid.widened(radius));
    bool is_few = true;
    Trees::of(index_).for_each_tree(index_, [&](const auto&, const Tree& tree, const auto& naming) {
      is_few = is_few && (wraps ? sweep<true>(tree, naming, limit2, most)
                                : sweep<false>(tree, naming, limit2, most));
    });
    return is_few ? Haul::done : Haul::too_many;
  }

  template <bool Wraps>
  TROPISM_INLINE Scalar measure(const Scalar* point, const Vec<Dim, Scalar>& centre) const {
    Scalar sum = 0;
    TROPISM_UNROLL
    for (int axis = 0; axis < Dim; ++axis) {
      Scalar along = point[axis] - centre[axis];
      if constexpr (Wraps) along = index_.grid.seam.shortest(axis, along);
      sum = axis == 0 ? along * along : sum + along * along;
    }
    return sum;
  }

  /// Adds all within the limit, a level at a time. Returns false at once if there are too many.
  template <bool Wraps>
  TROPISM_NOINLINE bool sweep(const Tree& tree, const typename Trees::Naming naming, Scalar limit2,
                              std::size_t most) const {
    const KdGauge<Dim, Scalar, Wraps> gauge(centre_, index_.grid.seam);
    Id begin[most_swept + Tree::Leaf::width], masks[most_swept], firsts[most_swept];
    Id* end = begin;
    *end++ = 0;
    const auto descend = [&]<class Block>(const Block* blocks) {
      const auto count = static_cast<std::size_t>(end - begin);
      for (std::size_t i = 0; i < count; ++i) {
        masks[i] = gauge.lanes_within(blocks[begin[i]], limit2);
        firsts[i] = begin[i] * Id{Block::width};
      }
      end = begin;
      for (std::size_t i = 0; i < count && end <= begin + most; ++i)
        end = append_lanes<Block::width>(masks[i], firsts[i], end);
      return end <= begin + most;
    };
    for (std::size_t level = tree.top(); level != 0; --level)
      if (!descend(tree.nodes(level))) return false;
    if (!descend(tree.leaves())) return false;

    Buffer<Near>& caught = memory_.caught;
    caught.reserve(caught.size() + most);
    Near *out = caught.end(), *own = nullptr;
    const Vec<Dim, Scalar> centre = centre_;
    const Id self = self_;
    for (const Id* at = begin; at != end; ++at) {
      const auto item = tree.item_at(*at);
      const Id id = naming(item.id);
      own = id == self ? out : own;
      *out++ = {measure<Wraps>(item.at, centre), id};
    }
    if (own != nullptr) *own = *--out;
    caught.resize_within_capacity(static_cast<std::size_t>(out - caught.begin()));
    return true;
  }

  TROPISM_NOINLINE void walk(std::size_t count) {
    Buffer<Near>& caught = memory_.caught;
    caught.clear();
    KdRank limit;
    std::size_t full = count;
    Trees::of(index_).for_each_tree(
        index_, [&](const auto& forest, const Tree& tree, const auto& naming) {
          const auto visit = [&](std::size_t place, Scalar distance2) {
            const Id own = tree.id_at(place), id = naming(own);
            const auto distance = static_cast<double>(distance2);
            if (id == self_ || (distance == limit.distance && forest.key_of(own) > limit.key))
              return;
            caught.push({distance2, id});
            if (caught.size() < full) return;
            sort();
            caught.truncate(count);
            limit = {static_cast<double>(caught.back().distance2), index_.key_of(caught.back().id)};
            full = 2 * count;
          };
          tree.template walk<Scalar>(KdGauge<Dim, Scalar, true>(centre_, index_.grid.seam), limit,
                                     visit);
        });
  }

  /// Almost sorts without a branch, by counting those that are roughly before each.
  template <std::int32_t Most>
  TROPISM_INLINE static void rank(const Near* caught, std::int32_t count, Near* out) {
    std::int32_t rough[std::size_t{Most}] = {}, ranks[std::size_t{Most}] = {};
    for (std::int32_t i = 0; i < count; ++i) {
      const auto distance2 = static_cast<float>(caught[i].distance2);
      rough[i] = (std::bit_cast<std::int32_t>(distance2) & -Most) | i;
    }
#if defined(TROPISM_TYPED_PACKS)
    Pack<std::int32_t, 4> all[std::size_t{Most} / 4], sums[std::size_t{Most} / 4] = {};
    std::memcpy(all, rough, sizeof all);
    for (std::int32_t i = 0; i < count; ++i) {
      TROPISM_UNROLL
      for (std::int32_t j = 0; j < Most / 4; ++j) sums[j] -= all[j] > rough[i];
    }
    std::memcpy(ranks, sums, sizeof ranks);
#else
    for (std::int32_t i = 0; i < count; ++i)
      for (std::int32_t j = 0; j < count; ++j) ranks[j] += rough[j] > rough[i] ? 1 : 0;
#endif
    for (std::int32_t i = 0; i < count; ++i) out[ranks[i]] = caught[i];
  }

  TROPISM_NOINLINE void sort() const {
    Buffer<Near>& caught = memory_.caught;
    Buffer<Near>& spare = memory_.spare;
    const std::size_t count = caught.size();
    spare.resize_raw(count);
    if (count <= 32) {
      const auto few = static_cast<std::int32_t>(count);
      few <= 16 ? rank<16>(caught.data(), few, spare.data())
                : rank<32>(caught.data(), few, spare.data());
      caught.swap(spare);
      bool is_strict = true;
      for (std::size_t i = 1; i < count; ++i)
        is_strict &= caught[i - 1].distance2 < caught[i].distance2;
      if (is_strict) return;
    }
    merge_sort(caught.begin(), caught.end(), spare.data(), [this](const Near& a, const Near& b) {
      return a.distance2 != b.distance2 ? a.distance2 < b.distance2
                                        : index_.key_of(a.id) < index_.key_of(b.id);
    });
  }

  const Index<Dim, Scalar, Sized>& index_;
  Memory& memory_;
  Vec<Dim, Scalar> centre_;
  Id self_;
};

}  // namespace tropism::detail
