#pragma once
// One kind's members on the device, and the stage that sorts them by cell and key.

#include <tropism/core/detail/traits.hpp>
#include <tropism/gpu/detail/cell_table.hpp>
#include <tropism/gpu/detail/ordering.hpp>

namespace tropism::detail::gpu {

/// A member's tag is its bucket and then its key. The removed come after the last bucket.
template <class Kind, int Dim, class Scalar>
struct TagMembers {
  Grid<Dim, Scalar> grid;
  Buckets<Dim> buckets;
  int bucket_bits;
  Words words;
  const Kind* members;
  std::uint64_t* out;

  TROPISM_DEVICE void operator()(std::size_t index) const {
    const Identity& identity = Door::identity(members[index]);
    typename Buckets<Dim>::Place place{0, false};
    if (identity.removed != 0) {
      place.bucket = ~Id{0};
    } else if constexpr (Agent<Kind>) {
      place = buckets.place(grid.cell_of(members[index].position));
    }
    const std::uint64_t bucket = std::uint64_t{place.bucket} << (64 - bucket_bits);
    out[index] = words.word(place.shared ? bucket : bucket | identity.key >> bucket_bits, index);
  }
};

/// A thread moves one piece of a member, so that a warp's reads and writes are contiguous.
template <class Kind, int Dim, class Scalar>
struct GatherMembers {
  static constexpr std::size_t piece_size = sizeof(Kind) % 16 == 0 ? 16 : 8;
  static constexpr std::size_t pieces = sizeof(Kind) / piece_size;
  struct alignas(piece_size) [[gnu::may_alias]] Piece {
    std::uint64_t bits[piece_size / 8];
  };

  Words words;
  const std::uint64_t* sorted;
  const Kind* from;
  Kind* to;
  Spot<Dim, Scalar>* spots;

  TROPISM_DEVICE void operator()(std::size_t piece) const {
    const Kind* const member = from + words.index(sorted[piece / pieces]);
    reinterpret_cast<Piece*>(to)[piece] = reinterpret_cast<const Piece*>(member)[piece % pieces];
    if constexpr (Agent<Kind>) {
      if (piece % pieces == 0) spots[piece / pieces] = Spot<Dim, Scalar>::of(member->position);
    }
  }
};

struct FindStarts {
  const std::uint64_t* sorted;
  Id count;
  int bucket_bits;
  Id* starts;

  TROPISM_DEVICE void operator()(std::size_t bucket) const {
    starts[bucket] = first_not_before(
        0, count, [&](Id id) { return sorted[id] >> (64 - bucket_bits) < bucket; });
  }
};

template <class System, class Kind, int Dim, class Scalar>
class DevicePool {
 public:
  /// The members, and where the next stage writes them.
  DeviceArray<Kind, System> members, spare;
  Id size = 0;  ///< the removed included, until the next sort
  Id living = 0, awake = 0;
  bool is_sorted = false;
  Sample<Dim, Scalar> sample;

  explicit DevicePool(System& system)
      : members(system), spare(system), system_(&system), starts_(system), spots_(system) {}

  /// Whether a step would call any of them.
  bool acts() const { return Interacts<Kind> && awake != 0; }

  CellTable<Dim, Scalar> table(Launch on) const {
    return {buckets_, starts_.in(on), spots_.in(on), living};
  }

  /// Also drops the removed. `words` is scratch space. If it throws, the members are as they were.
  void sort(const Grid<Dim, Scalar>& grid, DeviceArray<std::uint64_t, System>& words) {
    if (!is_sorted && living != 0) {
      words.reserve(size);
      spare.reserve(living);
      if constexpr (Agent<Kind>) fit_buckets(grid);
      arrange(grid, words);
      members.swap(spare);
    }
    size = living;
    is_sorted = true;
  }

 private:
  void fit_buckets(const Grid<Dim, Scalar>& grid) {
    buckets_.fit(grid, {sample.points, sizeof sample.points[0]}, 0, sample.size, living);
    starts_.reserve(std::max<std::size_t>(4 * std::size_t{living} + 256, buckets_.count() + 1));
    spots_.reserve(living);
  }

  void arrange(const Grid<Dim, Scalar>& grid, DeviceArray<std::uint64_t, System>& words) {
    using Gather = GatherMembers<Kind, Dim, Scalar>;
    const Words layout(size);
    const auto bucket_bits = static_cast<int>(std::bit_width(buckets_.count() + 1));
    system_->for_each(size, [&](Launch on) {
      return TagMembers<Kind, Dim, Scalar>{grid,   buckets_,       bucket_bits,
                                           layout, members.in(on), words.in(on)};
    });
    system_->sort(words, size, [&](Launch on) {
      const Kind* const first = members.in(on);
      WordOrder<Dim, Scalar> order{
          layout, {&Door::identity(*first).key, sizeof(Kind)}, {}, grid.cells_per_unit};
      if constexpr (Agent<Kind>) order.points = {&first->position, sizeof(Kind)};
      return order;
    });
    system_->for_each(living * Gather::pieces, [&](Launch on) {
      return Gather{layout, words.in(on), members.in(on), spare.in(on), spots_.in(on)};
    });
    system_->for_each(Agent<Kind> ? buckets_.count() + 1 : 0, [&](Launch on) {
      return FindStarts{words.in(on), living, bucket_bits, starts_.in(on)};
    });
  }

  System* system_;
  Buckets<Dim> buckets_;
  DeviceArray<Id, System> starts_;
  DeviceArray<Spot<Dim, Scalar>, System> spots_;
};

}  // namespace tropism::detail::gpu
