#pragma once
// The two inner loops of a radius query, once for each instruction set.
//
// `gather` copies rows of cells into one list of candidates, as floats relative to a nearby origin.
// `sift` keeps the candidates inside an outer radius, and reports whether any of those was outside
// an inner one. The band between the two is wider than all rounding, and the caller settles such
// a query with the exact test. So a kernel's own rounding never reaches a result.
//
// Kernels read and write whole vectors: every array has `kernel_padding` spare items at its end.

#include <bit>
#include <cstring>
#include <tropism/detail/buffer.hpp>
#include <tropism/detail/text.hpp>
#include <tropism/space/kernel.hpp>

namespace tropism::detail {

inline constexpr std::size_t kernel_padding = 32;
inline constexpr std::size_t look_ahead = 31;  // how far past a row its next cells are fetched
inline constexpr float far_away = 1e18F;       // pads the candidates; its square is still finite

template <class Number>
struct Columns {
  Number* axes[3];
  Id* ids;
};

template <class Scalar>
struct Row {
  Id begin, end;
  Scalar origin[3];
};

template <class Scalar>
struct GatherJob {
  Columns<Scalar> from;
  Columns<float> to;
  const Row<Scalar>* rows;
  std::size_t row_count;
  Scalar scale;
};

struct Probe {
  float centre[3];
  float inner2, outer2;
  Id self;
};

struct Sifted {
  Id count;
  bool doubtful;
};

template <int Dim, class Scalar>
void gather_scalar(const GatherJob<Scalar>& job) {
  std::size_t count = 0;
  for (const Row<Scalar>* row = job.rows; row != job.rows + job.row_count; ++row) {
    for (Id i = row->begin; i < row->end; ++i, ++count) {
      for (int axis = 0; axis < Dim; ++axis)
        job.to.axes[axis][count] =
            static_cast<float>((job.from.axes[axis][i] - row->origin[axis]) * job.scale);
      job.to.ids[count] = job.from.ids[i];
    }
  }
}

template <int Dim>
Sifted sift_scalar(const Columns<float>& in, std::size_t count, const Probe& probe, Id* out) {
  Sifted result{0, false};
  for (std::size_t i = 0; i < count; ++i) {
    float distance2 = 0;
    for (int axis = 0; axis < Dim; ++axis) {
      const float along = in.axes[axis][i] - probe.centre[axis];
      distance2 += along * along;
    }
    const bool kept = (distance2 <= probe.outer2) & (in.ids[i] != probe.self);
    out[result.count] = in.ids[i];
    result.count += Id{kept};
    result.doubtful |= kept & (distance2 > probe.inner2);
  }
  return result;
}

#if defined(TROPISM_VECTOR_KERNELS)

template <class Number, std::size_t Lanes>
using Pack [[gnu::vector_size(Lanes * sizeof(Number))]] = Number;

template <class Number>
TROPISM_INLINE Columns<Number> copy_of(const Columns<Number>& columns) {
  return {{columns.axes[0], columns.axes[1], columns.axes[2]}, columns.ids};
}

/// How many of 16 values are below `limit`.
TROPISM_INLINE Id count_below(const std::int32_t* values, std::int32_t limit) {
  Pack<int, 4> sum = {};
  TROPISM_UNROLL
  for (int i = 0; i < 16; i += 4) {
    Pack<int, 4> four;
    std::memcpy(&four, values + i, sizeof four);
    sum -= four < limit;
  }
  const auto halves = reinterpret_cast<Pack<std::uint64_t, 2>>(sum);
  const std::uint64_t pair = halves[0] + halves[1];
  return static_cast<Id>(pair + (pair >> 32));
}

template <std::size_t Bytes, int Dim, class Scalar>
TROPISM_INLINE void gather_packs(const GatherJob<Scalar>& shared_job) {
  constexpr std::size_t lanes = Bytes / sizeof(Scalar);
  // Most rows take one round of this many, so the processor can predict the loop.
  constexpr std::size_t stride = 4 * lanes < kernel_padding ? 4 * lanes : kernel_padding;
  // Copied, as the stores below could alias it; by members, as it has just been written so.
  const GatherJob<Scalar> job{copy_of(shared_job.from), copy_of(shared_job.to), shared_job.rows,
                              shared_job.row_count, shared_job.scale};
  std::size_t count = 0;
  for (const Row<Scalar>* next = job.rows; next != job.rows + job.row_count; ++next) {
    const Row<Scalar> row{
        next->begin, next->end, {next->origin[0], next->origin[1], next->origin[Dim - 1]}};

    TROPISM_PREFETCH(job.from.ids + row.end + look_ahead);
    for (int axis = 0; axis < Dim; ++axis)
      TROPISM_PREFETCH(job.from.axes[axis] + row.end + look_ahead);
    for (std::size_t round = 0; round < row.end - row.begin; round += stride) {
      TROPISM_UNROLL
      for (std::size_t pack = 0; pack < stride; pack += lanes) {
        const std::size_t from = row.begin + round + pack;
        const std::size_t to = count + round + pack;
        TROPISM_UNROLL
        for (int axis = 0; axis < Dim; ++axis) {
          Pack<Scalar, lanes> wide;
          std::memcpy(&wide, job.from.axes[axis] + from, sizeof wide);
          const auto narrow =
              __builtin_convertvector((wide - row.origin[axis]) * job.scale, Pack<float, lanes>);
          std::memcpy(job.to.axes[axis] + to, &narrow, sizeof narrow);
        }
        std::memcpy(job.to.ids + to, job.from.ids + from, lanes * sizeof(Id));
      }
    }
    count += row.end - row.begin;
  }
}

/// The ids and squared distances of the candidates from `first` on.
template <std::size_t Lanes, int Dim>
struct Batch {
  Pack<float, Lanes> distance2;
  Pack<int, Lanes> ids;

  TROPISM_INLINE Batch(const Columns<float>& in, std::size_t first, const Probe& probe) {
    std::memcpy(&ids, in.ids + first, sizeof ids);
    TROPISM_UNROLL
    for (int axis = 0; axis < Dim; ++axis) {
      Pack<float, Lanes> along;
      std::memcpy(&along, in.axes[axis] + first, sizeof along);
      along -= probe.centre[axis];
      distance2 = axis == 0 ? along * along : distance2 + along * along;
    }
  }
};

template <int Dim, class Scalar>
void gather_128(const GatherJob<Scalar>& job) {
  gather_packs<16, Dim>(job);
}

template <int Dim>
Sifted sift_128(const Columns<float>& candidates, std::size_t count, const Probe& shared_probe,
                Id* out) {
  const Columns<float> in = candidates;
  const Probe probe = shared_probe;
  Pack<int, 4> doubt = {};
  std::ptrdiff_t found = 0;
  for (std::size_t i = 0; i < count; i += 4) {
    const Batch<4, Dim> batch(in, i, probe);
    const Pack<int, 4> kept =
        (batch.distance2 <= probe.outer2) & (batch.ids != static_cast<int>(probe.self));
    doubt |= kept & (batch.distance2 > probe.inner2);
    TROPISM_UNROLL
    for (int lane = 0; lane < 4; ++lane) {
      out[found] = in.ids[i + static_cast<std::size_t>(lane)];
      found -= kept[lane];
    }
  }
  return {static_cast<Id>(found), (doubt[0] | doubt[1] | doubt[2] | doubt[3]) != 0};
}

#else

inline Id count_below(const std::int32_t* values, std::int32_t limit) {
  Id count = 0;
  for (int i = 0; i < 16; ++i) count += values[i] < limit ? 1U : 0U;
  return count;
}

#endif
#if defined(TROPISM_X86_KERNELS)
// These use the compilers' builtins, as <immintrin.h> would add a third to a small program's
// compile time.

/// For each 8-bit mask, the numbers of its set bits, four bits to each.
inline constexpr struct SetLanes {
  std::uint32_t of[256] = {};

  constexpr SetLanes() {
    for (unsigned mask = 1; mask < 256; ++mask)
      of[mask] = of[mask & (mask - 1)] << 4 | static_cast<unsigned>(std::countr_zero(mask));
  }
} set_lanes;

template <int Dim, class Scalar>
[[gnu::target("avx2")]] void gather_avx2(const GatherJob<Scalar>& job) {
  gather_packs<32, Dim>(job);
}

template <int Dim>
[[gnu::target("avx2")]] Sifted sift_avx2(const Columns<float>& candidates, std::size_t count,
                                         const Probe& shared_probe, Id* out) {
  using Floats = Pack<float, 8>;
  using Ints = Pack<int, 8>;
  const Columns<float> in = candidates;
  const Probe probe = shared_probe;
  Ints doubt = {};
  std::size_t found = 0;
  for (std::size_t i = 0; i < count; i += 8) {
    const Batch<8, Dim> batch(in, i, probe);
    const Ints kept =
        (batch.distance2 <= probe.outer2) & (batch.ids != static_cast<int>(probe.self));
    doubt |= kept & (batch.distance2 > probe.inner2);
    const auto mask =
        static_cast<unsigned>(__builtin_ia32_movmskps256(reinterpret_cast<Floats>(kept)));
    const Ints lanes =
        (Ints{} + static_cast<int>(set_lanes.of[mask])) >> Ints{0, 4, 8, 12, 16, 20, 24, 28};
    const Ints packed = __builtin_ia32_permvarsi256(batch.ids, lanes);
    std::memcpy(out + found, &packed, sizeof packed);
    found += static_cast<unsigned>(__builtin_popcount(mask));
  }
  return {static_cast<Id>(found), __builtin_ia32_movmskps256(reinterpret_cast<Floats>(doubt)) != 0};
}

template <int Dim, class Scalar>
[[gnu::target("avx512f")]] void gather_avx512(const GatherJob<Scalar>& job) {
  gather_packs<64, Dim>(job);
}

template <int Dim>
[[gnu::target("avx512f")]] Sifted sift_avx512(const Columns<float>& candidates, std::size_t count,
                                              const Probe& shared_probe, Id* out) {
  using Floats = Pack<float, 16>;
  using Ints = Pack<int, 16>;
  constexpr int at_most = 2, unequal = 4, above = 14, current_rounding = 4;
  const Columns<float> in = candidates;
  const Probe probe = shared_probe;
  const Floats inner2 = probe.inner2 - Floats{};
  const Floats outer2 = probe.outer2 - Floats{};
  const Ints self = Ints{} + static_cast<int>(probe.self);
  Floats farthest = -1 - Floats{};
  std::size_t found = 0;
  for (std::size_t i = 0; i < count; i += 16) {
    const Batch<16, Dim> batch(in, i, probe);
    const auto others = __builtin_ia32_cmpd512_mask(batch.ids, self, unequal, 0xffff);
    const auto kept =
        __builtin_ia32_cmpps512_mask(batch.distance2, outer2, at_most, others, current_rounding);
#if defined(__clang__)
    farthest = __builtin_ia32_selectps_512(
        kept, __builtin_ia32_maxps512(farthest, batch.distance2, current_rounding), farthest);
#else
    farthest =
        __builtin_ia32_maxps512_mask(farthest, batch.distance2, farthest, kept, current_rounding);
#endif
    const Ints packed = __builtin_ia32_compresssi512_mask(batch.ids, batch.ids, kept);
    std::memcpy(out + found, &packed, sizeof packed);
    found += static_cast<unsigned>(__builtin_popcount(kept));
  }
  return {static_cast<Id>(found),
          __builtin_ia32_cmpps512_mask(farthest, inner2, above, 0xffff, current_rounding) != 0};
}

#endif

template <int Dim, class Scalar>
struct Kernels {
  void (*gather)(const GatherJob<Scalar>&) = gather_scalar<Dim, Scalar>;
  Sifted (*sift)(const Columns<float>&, std::size_t count, const Probe&,
                 Id* out) = sift_scalar<Dim>;

  explicit Kernels(Kernel kernel) {
    if (!is_available(kernel))
      fail({"kernel ", name_of(kernel), " is not available on this machine"});
    if (kernel == Kernel::best) kernel = best_kernel();
#if defined(TROPISM_VECTOR_KERNELS)
    if (kernel == Kernel::vector128) gather = gather_128<Dim, Scalar>, sift = sift_128<Dim>;
#endif
#if defined(TROPISM_X86_KERNELS)
    if (kernel == Kernel::avx2) gather = gather_avx2<Dim, Scalar>, sift = sift_avx2<Dim>;
    if (kernel == Kernel::avx512) gather = gather_avx512<Dim, Scalar>, sift = sift_avx512<Dim>;
#endif
  }
};

}  // namespace tropism::detail
