#pragma once
// A query's result on a GPU. A thread has no room for a list, so this holds the question, and each
// verb walks the cells again. Its public functions are those of Neighbours.

#include <tropism/core/detail/pool.hpp>
#include <tropism/gpu/detail/cell_table.hpp>
#include <tropism/gpu/detail/refusals.hpp>
#include <tropism/space/neighbours.hpp>

namespace tropism::detail::gpu {

template <class Kind>
struct DeviceQuery {
  static constexpr int dimension = Kind::dimension;
  using Scalar = typename Kind::Scalar;

  const Grid<dimension, Scalar>* grid;
  const CellTable<dimension, Scalar>* table;
  const Kind* members;
  typename Kind::Vec centre;
  Scalar radius;
  double reach;
  bool near_seam;
  Id self;
  std::uint64_t key;  ///< the asker's
};

struct KeepAll {
  TROPISM_DEVICE bool operator()(const auto&...) const { return true; }
};

template <class First, class Second>
struct KeepBoth {
  First first;
  Second second;

  template <class Other, class Vec, class Scalar>
  TROPISM_DEVICE bool operator()(const Other& other, const Vec& offset, Scalar distance2) const {
    return first(other, offset, distance2) && second(other, offset, distance2);
  }
};

template <int Dim, class Scalar>
struct KeepInCone {
  Cone<Dim, Scalar> cone;

  TROPISM_DEVICE bool operator()(const auto&, const Vec<Dim, Scalar>& offset, Scalar) const {
    return cone.contains(offset);
  }
};

template <class Kind, class Keep = KeepAll>
class DeviceNeighbours : public RefusedVerbs<DeviceNeighbours<Kind, Keep>> {
  using Walk = Rows<Kind::dimension, typename Kind::Scalar>;

 public:
  static constexpr int dimension = Kind::dimension;
  using Scalar = typename Kind::Scalar;
  using Vec = tropism::Vec<dimension, Scalar>;
  using value_type = Neighbour<const Kind&, dimension, Scalar>;

  /// Threads that step through it drift apart, so for_each() is faster.
  class iterator {
   public:
    iterator() = default;
    TROPISM_DEVICE explicit iterator(const DeviceNeighbours& owner)
        : owner_(&owner), rows_(owner.rows()) {
      seek();
    }

    TROPISM_DEVICE value_type operator*() const { return owner_->neighbour(rows_.begin); }
    TROPISM_DEVICE iterator& operator++() {
      ++rows_.begin;
      seek();
      return *this;
    }
    TROPISM_DEVICE bool operator==(const iterator& other) const {
      return owner_ == other.owner_ && (owner_ == nullptr || rows_.begin == other.rows_.begin);
    }

   private:
    TROPISM_INLINE TROPISM_DEVICE void seek() {
      do {
        for (; rows_.begin < rows_.end; ++rows_.begin)
          if (owner_->is_near(rows_.begin) && owner_->keeps(**this)) return;
      } while (owner_->advance(rows_));
      owner_ = nullptr;
    }

    const DeviceNeighbours* owner_ = nullptr;
    Walk rows_;
  };

  TROPISM_DEVICE DeviceNeighbours(const DeviceQuery<Kind>& query, const Keep& keep)
      : query_(query), keep_(keep) {}

  TROPISM_DEVICE iterator begin() const { return iterator(*this); }
  TROPISM_DEVICE iterator end() const { return {}; }

  TROPISM_INLINE TROPISM_DEVICE std::size_t count() const {
    if (!is_counted_) for_each([](const auto&...) {});
    return count_;
  }

  TROPISM_INLINE TROPISM_DEVICE bool any() const {
    if (!is_counted_) for_each([](const auto&...) { return false; });
    return count_ != 0;
  }

  /// Tests 32 candidates and then visits those that passed. A warp so spends its visits on threads
  /// that have a neighbour, and not on the five candidates in six that are too far.
  template <class Visit>
  TROPISM_INLINE TROPISM_DEVICE void for_each(Visit&& visit) const {
    static_assert(std::is_invocable_v<Visit&, const Kind&, const Vec&, const Scalar&>,
                  "for_each takes a function of three arguments: (other, offset, distance2).");
    Id seen = 0;
    for (Walk walk = rows(); advance(walk);) {
      for (Id first = walk.begin; first < walk.end; first += 32) {
        for (std::uint32_t found = sift(first, walk.end); found != 0; found &= found - 1) {
          const value_type next = neighbour(first + lowest_bit(found));
          if (!keeps(next)) continue;
          ++seen;
          if (goes_on(visit, next.other, next.offset, next.distance2)) continue;
          if (!is_counted_) count_ = seen;
          return;
        }
      }
    }
    count_ = seen;
    is_counted_ = true;
  }

  template <class Term, class... Values>
  TROPISM_INLINE TROPISM_DEVICE auto sum(const Term& term, const Values&... values) const {
    return Sum<dimension, Scalar, Kind, Term, Values...>::over(*this, term, values...);
  }

  TROPISM_DEVICE Vec centre() const { return query_.centre + mean_over(*this, OffsetOf{}); }
  TROPISM_DEVICE Vec mean_velocity() const { return mean_over(*this, VelocityOf{}); }
  TROPISM_DEVICE Vec separation() const {
    return separation_from<PoolSource<Kind>>(*this, query_.key);
  }

  using RefusedVerbs<DeviceNeighbours>::nearest;
  TROPISM_DEVICE std::optional<value_type> nearest() const {
    return nearest_among<PoolSource<Kind>>(*this);
  }

  template <class Test>
  TROPISM_DEVICE DeviceNeighbours<Kind, KeepBoth<Keep, Test>> where(const Test& test) const {
    return {query_, {keep_, test}};
  }

  TROPISM_DEVICE auto ahead(const Vec& direction, double half_angle) const {
    require_non_negative("half_angle", half_angle);
    return where(KeepInCone<dimension, Scalar>{{direction, half_angle}});
  }

 private:
  TROPISM_INLINE TROPISM_DEVICE Walk rows() const {
    return {*query_.grid, *query_.table, query_.centre, query_.reach};
  }

  TROPISM_INLINE TROPISM_DEVICE bool advance(Walk& walk) const {
    return walk.advance(*query_.grid, *query_.table, query_.centre, query_.reach);
  }

  TROPISM_INLINE TROPISM_DEVICE bool is_near(Id id) const {
    return is_within(*query_.grid, query_.centre, query_.table->spots[id].point(), query_.radius,
                     query_.near_seam) &
           (id != query_.self);
  }

  /// A bit for each of up to 32 candidates.
  TROPISM_INLINE TROPISM_DEVICE std::uint32_t sift(Id first, Id end) const {
    const Id count = end - first < 32 ? end - first : 32;
    std::uint32_t found = 0;
    for (Id i = 0; i < count; ++i) found |= std::uint32_t{is_near(first + i)} << i;
    return found;
  }

  TROPISM_INLINE TROPISM_DEVICE value_type neighbour(Id id) const {
    Vec offset = query_.table->spots[id].point() - query_.centre;
    if (query_.near_seam) offset = query_.grid->seam.shortest(offset);
    return {query_.members[id], offset, squared_length(offset)};
  }

  TROPISM_INLINE TROPISM_DEVICE bool keeps(const value_type& next) const {
    return keep_(next.other, next.offset, next.distance2);
  }

  TROPISM_INLINE TROPISM_DEVICE static Id lowest_bit(std::uint32_t bits) {
#if defined(__CUDA_ARCH__)
    return static_cast<Id>(__ffs(static_cast<int>(bits)) - 1);
#else
    return static_cast<Id>(std::countr_zero(bits));
#endif
  }

  DeviceQuery<Kind> query_;
  Keep keep_;
  mutable Id count_ =
      0;  ///< all of them once a walk has ended, and until then as many as were seen
  mutable bool is_counted_ = false;
};

}  // namespace tropism::detail::gpu

template <class Kind, class Keep>
inline constexpr bool
    tropism::detail::borrows_scratch<tropism::detail::gpu::DeviceNeighbours<Kind, Keep>> = true;
