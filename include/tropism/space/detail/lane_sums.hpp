#pragma once
// sum() for a batch of askers, with each asker in its own vector lane. Each of a group's candidates
// is shown to all its lanes, and added under a mask, so an asker's terms are added in the order of
// its neighbours and its sum has the bits of a plain loop.
//
// Every term is compiled for just one width, to keep compiles short: AVX2's on x86, and 128 bits
// elsewhere.

#include <tropism/space/detail/groups.hpp>

namespace tropism::detail {

#if defined(TROPISM_X86_KERNELS)
inline constexpr Kernel lane_kernel = Kernel::avx2;
inline constexpr Id lane_bytes = 32;
template <int Dim, std::size_t Centres>
inline constexpr auto sift_union = sift_union_avx2<Dim, Centres>;
#elif defined(TROPISM_VECTOR_KERNELS)
inline constexpr Kernel lane_kernel = Kernel::vector128;
inline constexpr Id lane_bytes = 16;
template <int Dim, std::size_t Centres>
inline constexpr auto sift_union = sift_union_128<Dim, Centres>;
#else
inline constexpr Kernel lane_kernel = Kernel::vector128;  // which is not available
#endif

#if defined(TROPISM_TYPED_PACKS)

/// Hides that a value has been loaded before, as a broadcast from memory is cheaper.
TROPISM_INLINE const Id* afresh(const Id* address) {
  asm("" : "+r"(address));
  return address;
}

template <class Real, std::size_t... Index>
TROPISM_INLINE void store_each(const Real* sums, typename Real::Number* row, std::size_t stride,
                               std::index_sequence<Index...>) {
  (sums[Index].store(row + Index * stride), ...);
}

/// Seam::shortest() in lanes.
template <int Dim, class Real>
TROPISM_INLINE auto shortest(const Seam<Dim, typename Real::Number>& seam,
                             const LaneVec<Dim, Real>& offset) {
  return LaneVec<Dim, Real>::of([&](int axis) {
    const Real size = abs(offset[axis]);
    const Real period = Real::of_bits((offset[axis].bits().raw ^ size.bits().raw) |
                                      Real(seam.period[axis]).bits().raw);
    return offset[axis] - period.only_if(size > seam.half[axis]);
  });
}

/// `rows` holds a row for each number of the arguments, and then gets one for each of the totals.
template <class Call, int Dim, class Scalar, class Other>
TROPISM_LANE_TARGET [[gnu::flatten, gnu::noinline]] void sum_groups(
    const Groups<Dim, Scalar>& batch, const Haystack<Dim, Scalar>& source, Scalar radius,
    const Strided<Other> others, const auto& term, Scalar* rows) {
  using Real = Lanes<Scalar, lane_bytes / sizeof(Scalar)>;
  using Offset = LaneVec<Dim, Real>;
  using Ids = Register<Id, lane_bytes / sizeof(Id)>;
  using Result = SumPartOf<typename Call::template ResultWith<Real>, Scalar>;
  const Real radius2 = radius * radius;
  const Strided<Vec<Dim, Scalar>> points(&source.points[0],
                                         others.stride());  // one product finds both
  const Id* next = batch.unions.data();
  std::size_t first = 0;
  for (const auto* group = batch.groups; group != batch.groups + batch.group_count;
       first += group++->size) {
    const Offset centre =
        VectorPart<Dim, Scalar>::template in_lanes<Real>(batch.centres[0] + first, batch_row);
    const Ids selves = Ids::load(batch.selves[first]);
    const bool near_seam = group->near_seam;
    Real sums[Result::size];
    const auto passed = Call::Arguments::template in_lanes<Real>(rows + first, batch_row);
    for (const Id* const end = batch.unions.data() + group->end; next != end; ++next) {
      Offset offset = in_every_lane<Real>(points[*next]) - centre;
      if (near_seam) [[unlikely]]
        offset = shortest(source.grid.seam, offset);
      const Real distance2 = squared_length(offset);
      const auto is_self = Real::Condition::of(selves.raw == Ids::broadcast(*afresh(next)).raw);
      Result::add(sums, Call::call(term, others[*next], offset, distance2, passed),
                  distance2 <= radius2 && !is_self);
    }
    store_each(sums, rows + Call::Arguments::size * batch_row + first, batch_row,
               std::make_index_sequence<Result::size>());
  }
}

#endif

/// Groups the next askers, sums for them, and returns for how many. It needs `lane_kernel`.
template <class Call, int Dim, class Scalar>
Id sum_ahead([[maybe_unused]] Groups<Dim, Scalar>& batch,
             [[maybe_unused]] const Haystack<Dim, Scalar>& source,
             [[maybe_unused]] const AskedOf<Dim, Scalar>& question,
             [[maybe_unused]] const auto& others, [[maybe_unused]] const auto& term,
             [[maybe_unused]] Scalar* rows) {
#if defined(TROPISM_TYPED_PACKS)
  constexpr std::size_t width = lane_bytes / sizeof(Scalar);
  const Id count =
      batch.template list_unions<width, lane_bytes / sizeof(Id), sift_union<Dim, width>>(source,
                                                                                         question);
  sum_groups<Call>(batch, source, static_cast<Scalar>(question.radius), others, term, rows);
  return count;
#else
  return 0;
#endif
}

}  // namespace tropism::detail
