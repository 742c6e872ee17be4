#pragma once
// The inner loops of radius queries, once for each instruction set. They test a strip of points at
// a time by its rough coordinates, and append the ids of those that pass to a list.
//
// `sift` serves one centre. It keeps what is inside an inner radius, and stops at a strip that has
// a point between that and an outer one, for the caller to settle by the exact test. The band is
// wider than all rounding, so a kernel's own never reaches a result.
// `sift_four` keeps what is inside the outer radius, for four centres and in four lists.
// `sift_union` keeps, in one list, what is inside the outer radius of any of several centres.
//
// Kernels read and write whole vectors: every array has `kernel_padding` spare items at its end.

#include <tropism/detail/text.hpp>
#include <tropism/space/detail/packs.hpp>
#include <tropism/space/detail/rough.hpp>

namespace tropism::detail {

inline constexpr std::size_t kernel_padding = 16;

/// The points in cell order.
struct RoughColumns {
  const std::uint32_t* words[2];
  const Id* ids;
};

/// Consecutive points in cell order, with a bit of `lanes` for each.
struct Strip {
  Id first;
  std::uint32_t lanes;
};

/// Squared rough distances. One below `inner2` is surely within a radius, and one that is not below
/// `outer2` is surely not.
struct Band {
  std::int32_t inner2, outer2;
};

struct Probe : Band {
  RoughPoint centre;
  Id self;
};

/// Where a sift stopped reading and writing.
struct Sifted {
  const Strip* strip;
  Id* out;
};

#if defined(TROPISM_VECTOR_KERNELS)

/// Of a point and a centre, each as two 16-bit numbers: the sum of their squared differences.
TROPISM_INLINE Pack<int, 4> squares_128(const std::uint32_t* words, std::uint32_t centre) {
  Pack<std::uint16_t, 8> along;
  std::memcpy(&along, words, sizeof along);
  along -= reinterpret_cast<Pack<std::uint16_t, 8>>(Pack<std::uint32_t, 4>{} + centre);
#if defined(TROPISM_X86_KERNELS)
  const auto pairs = reinterpret_cast<Pack<short, 8>>(along);
  return __builtin_ia32_pmaddwd128(pairs, pairs);
#else
  const auto pairs = reinterpret_cast<Pack<unsigned, 4>>(along);
  const auto low = reinterpret_cast<Pack<int, 4>>(pairs << 16) >> 16;
  const auto high = reinterpret_cast<Pack<int, 4>>(pairs) >> 16;
  return wrapping_sum(low * low, high * high);
#endif
}

template <int Dim>
TROPISM_INLINE Pack<int, 4> distance2_128(const RoughColumns& in, Id first,
                                          const RoughPoint& centre) {
  const Pack<int, 4> flat = squares_128(in.words[0] + first, centre.words[0]);
  return Dim == 2 ? flat : wrapping_sum(flat, squares_128(in.words[1] + first, centre.words[1]));
}

TROPISM_INLINE std::uint32_t bits_of(Pack<int, 4> mask) {
#if defined(TROPISM_X86_KERNELS)
  return static_cast<std::uint32_t>(
      __builtin_ia32_movmskps(reinterpret_cast<Pack<float, 4>>(mask)));
#else
  const auto halves = reinterpret_cast<Pack<std::uint64_t, 2>>(mask & Pack<int, 4>{1, 2, 4, 8});
  const std::uint64_t pair = halves[0] | halves[1];
  return static_cast<std::uint32_t>(pair | pair >> 32);
#endif
}

TROPISM_INLINE Id* append_128(const Id* ids, std::uint32_t kept, Id* out) {
  TROPISM_UNROLL
  for (int lane = 0; lane < 4; ++lane) {
    *out = ids[lane];
    out += kept >> lane & 1;
  }
  return out;
}

template <int Dim>
Sifted sift_128(const RoughColumns& columns, const Strip* strip, const Strip* end,
                const Probe& shared_probe, Id* out) {
  const RoughColumns in = columns;
  const Probe probe = shared_probe;
  for (; strip != end; ++strip) {
    const Strip own = *strip;
    const Pack<int, 4> distance2 = distance2_128<Dim>(in, own.first, probe.centre);
    Pack<Id, 4> ids;
    std::memcpy(&ids, in.ids + own.first, sizeof ids);
    const std::uint32_t kept =
        bits_of((distance2 < probe.outer2) & (ids != probe.self)) & own.lanes;
    if ((kept & ~bits_of(distance2 < probe.inner2)) != 0) [[unlikely]]
      break;
    out = append_128(in.ids + own.first, kept, out);
  }
  return {strip, out};
}

template <int Dim, std::size_t Centres>
Id* sift_union_128(const RoughColumns& columns, const Strip* strip, const Strip* end,
                   const RoughPoint* centres, std::int32_t outer2, Id* out) {
  const RoughColumns in = columns;
  RoughPoint own[Centres];
  for (std::size_t i = 0; i < Centres; ++i) own[i] = centres[i];
  for (; strip != end; ++strip) {
    Pack<int, 4> kept = {};
    TROPISM_UNROLL
    for (const RoughPoint& centre : own)
      kept |= distance2_128<Dim>(in, strip->first, centre) < outer2;
    out = append_128(in.ids + strip->first, bits_of(kept) & strip->lanes, out);
  }
  return out;
}

#endif
#if defined(TROPISM_X86_KERNELS)
// These use the compilers' builtins, as <immintrin.h> would add a third to a small program's
// compile time.

/// For each 8-bit mask, the numbers of its set bits, a byte to each.
inline constexpr struct SetLanes {
  std::uint64_t of[256] = {};

  constexpr SetLanes() {
    for (unsigned mask = 1; mask < 256; ++mask)
      of[mask] = of[mask & (mask - 1)] << 8 | static_cast<unsigned>(std::countr_zero(mask));
  }
} set_lanes;

template <int Dim>
[[gnu::target("avx2")]] TROPISM_INLINE Pack<int, 8> distance2_avx2(const RoughColumns& in, Id first,
                                                                   const Pack<Id, 8>* centre) {
  Pack<unsigned, 8> sum = {};
  TROPISM_UNROLL
  for (int word = 0; word < Dim - 1; ++word) {
    Pack<std::uint16_t, 16> along;
    std::memcpy(&along, in.words[word] + first, sizeof along);
    const auto pairs = reinterpret_cast<Pack<short, 16>>(
        along - reinterpret_cast<Pack<std::uint16_t, 16>>(centre[word]));
    sum += reinterpret_cast<Pack<unsigned, 8>>(__builtin_ia32_pmaddwd256(pairs, pairs));
  }
  return reinterpret_cast<Pack<int, 8>>(sum);
}

[[gnu::target("avx2")]] TROPISM_INLINE std::uint32_t bits_of(Pack<int, 8> mask) {
  return static_cast<std::uint32_t>(
      __builtin_ia32_movmskps256(reinterpret_cast<Pack<float, 8>>(mask)));
}

[[gnu::target("avx2")]] TROPISM_INLINE Id* append_avx2(Pack<int, 8> ids, std::uint32_t kept,
                                                       Id* out) {
#if defined(__clang__)
  const auto lanes = __builtin_convertvector(
      std::bit_cast<Pack<std::uint8_t, 8>>(set_lanes.of[kept]), Pack<int, 8>);
#else
  const auto lanes = __builtin_ia32_pmovzxbd256(
      reinterpret_cast<Pack<char, 16>>(Pack<std::uint64_t, 2>{set_lanes.of[kept], 0}));
#endif
  const Pack<int, 8> packed = __builtin_ia32_permvarsi256(ids, lanes);
  std::memcpy(out, &packed, sizeof packed);
  return out + __builtin_popcountll(kept);
}

template <int Dim>
[[gnu::target("avx2")]] Sifted sift_avx2(const RoughColumns& columns, const Strip* strip,
                                         const Strip* end, const Probe& shared_probe, Id* out) {
  const RoughColumns in = columns;
  const Probe probe = shared_probe;
  const Pack<Id, 8> centre[] = {Pack<Id, 8>{} + probe.centre.words[0],
                                Pack<Id, 8>{} + probe.centre.words[1]};
  for (; strip != end; ++strip) {
    const Pack<int, 8> distance2 = distance2_avx2<Dim>(in, strip->first, centre);
    Pack<int, 8> ids;
    std::memcpy(&ids, in.ids + strip->first, sizeof ids);
    const std::uint32_t kept =
        bits_of((distance2 < probe.outer2) & (ids != static_cast<int>(probe.self))) & strip->lanes;
    if ((kept & bits_of(distance2 > probe.inner2 - 1)) != 0) [[unlikely]]
      break;
    out = append_avx2(ids, kept, out);
  }
  return {strip, out};
}

template <int Dim, std::size_t Centres>
[[gnu::target("avx2")]] Id* sift_union_avx2(const RoughColumns& columns, const Strip* strip,
                                            const Strip* end, const RoughPoint* centres,
                                            std::int32_t outer2, Id* out) {
  const RoughColumns in = columns;
  Pack<Id, 8> own[Centres][2];
  TROPISM_UNROLL
  for (std::size_t i = 0; i < Centres; ++i) {
    own[i][0] = Pack<Id, 8>{} + centres[i].words[0];
    own[i][1] = Pack<Id, 8>{} + centres[i].words[1];
  }
  for (; strip != end; ++strip) {
    Pack<int, 8> least = distance2_avx2<Dim>(in, strip->first, own[0]);
    TROPISM_UNROLL
    for (std::size_t i = 1; i < Centres; ++i) {
      const Pack<int, 8> next = distance2_avx2<Dim>(in, strip->first, own[i]);
      least = next < least ? next : least;
    }
    Pack<int, 8> ids;
    std::memcpy(&ids, in.ids + strip->first, sizeof ids);
    out = append_avx2(ids, bits_of(least < outer2) & strip->lanes, out);
  }
  return out;
}

/// Moves each of `ends` on. Returns a bit for each list that may have a point in the band.
template <int Dim>
[[gnu::target("avx2")]] unsigned sift_four_avx2(const RoughColumns& columns, const Strip* strip,
                                                const Strip* end, const RoughPoint* centres,
                                                const Id* selves, Band band, Id** ends) {
  using Unsigned = Pack<unsigned, 8>;
  const RoughColumns in = columns;
  Pack<Id, 8> own[4][2], self[4];
  Unsigned nearest[4];  // to the band's inner edge, from outside
  Id* out[4];
  TROPISM_UNROLL
  for (int i = 0; i < 4; ++i) {
    own[i][0] = Pack<Id, 8>{} + centres[i].words[0];
    own[i][1] = Pack<Id, 8>{} + centres[i].words[1];
    self[i] = Pack<Id, 8>{} + selves[i];
    nearest[i] = ~Unsigned{};
    out[i] = ends[i];
  }
  const auto inner2 = static_cast<unsigned>(band.inner2);
  for (; strip != end; ++strip) {
    const Strip next = *strip;
    Pack<Id, 8> ids;
    std::memcpy(&ids, in.ids + next.first, sizeof ids);
    std::uint32_t kept[4];
    TROPISM_UNROLL
    for (int i = 0; i < 4; ++i) {
      const Pack<int, 8> distance2 = distance2_avx2<Dim>(in, next.first, own[i]);
      const Unsigned beyond = reinterpret_cast<Unsigned>(distance2) - inner2;
      const Unsigned before = nearest[i];
      nearest[i] = beyond < before ? beyond : before;
      kept[i] = bits_of((distance2 < band.outer2) & (ids != self[i])) & next.lanes;
    }
    TROPISM_UNROLL
    for (int i = 0; i < 4; ++i)
      out[i] = append_avx2(reinterpret_cast<Pack<int, 8>>(ids), kept[i], out[i]);
  }
  unsigned doubts = 0;
  TROPISM_UNROLL
  for (int i = 0; i < 4; ++i) {
    ends[i] = out[i];
    doubts |= unsigned{bits_of(nearest[i] < static_cast<unsigned>(band.outer2) - inner2) != 0} << i;
  }
  return doubts;
}

template <int Dim>
[[gnu::target("avx512f,avx512bw")]] Sifted sift_avx512(const RoughColumns& columns,
                                                       const Strip* strip, const Strip* end,
                                                       const Probe& shared_probe, Id* out) {
  using Ints = Pack<int, 16>;
  using Halves = Pack<std::uint16_t, 32>;
  constexpr int below = 1, unequal = 4, at_least = 5;
  const RoughColumns in = columns;
  const Probe probe = shared_probe;
  const Ints inner2 = Ints{} + probe.inner2, outer2 = Ints{} + probe.outer2;
  const Ints self = Ints{} + static_cast<int>(probe.self);
  for (; strip != end; ++strip) {
    Pack<unsigned, 16> sum = {};
    TROPISM_UNROLL
    for (int word = 0; word < Dim - 1; ++word) {
      Halves along;
      std::memcpy(&along, in.words[word] + strip->first, sizeof along);
      const auto pairs = reinterpret_cast<Pack<short, 32>>(
          along - reinterpret_cast<Halves>(Pack<Id, 16>{} + probe.centre.words[word]));
#if defined(__clang__)
      const Ints squares = __builtin_ia32_pmaddwd512(pairs, pairs);
#else
      const Ints squares = __builtin_ia32_pmaddwd512_mask(pairs, pairs, Ints{}, 0xffff);
#endif
      sum += reinterpret_cast<Pack<unsigned, 16>>(squares);
    }
    const auto distance2 = reinterpret_cast<Ints>(sum);
    Ints ids;
    std::memcpy(&ids, in.ids + strip->first, sizeof ids);
    const auto others =
        __builtin_ia32_cmpd512_mask(ids, self, unequal, static_cast<std::uint16_t>(strip->lanes));
    const auto kept = __builtin_ia32_cmpd512_mask(distance2, outer2, below, others);
    if (__builtin_ia32_cmpd512_mask(distance2, inner2, at_least, kept) != 0) [[unlikely]]
      break;
    const Ints packed = __builtin_ia32_compresssi512_mask(ids, ids, kept);
    std::memcpy(out, &packed, sizeof packed);
    out += __builtin_popcountll(kept);
  }
  return {strip, out};
}

#endif

/// The kernel that a setting stands for on this machine.
inline Kernel resolved(Kernel kernel) {
  if (!is_available(kernel))
    fail({"kernel ", name_of(kernel), " is not available on this machine"});
  return kernel == Kernel::best ? best_kernel() : kernel;
}

/// A kernel's `sift`, which the scalar one lacks, and the points in its strips.
template <int Dim>
struct Sifter {
  Sifted (*sift)(const RoughColumns&, const Strip*, const Strip*, const Probe&, Id*) = nullptr;
  Id width = 16;

  static Sifter of([[maybe_unused]] Kernel kernel) {
#if defined(TROPISM_X86_KERNELS)
    if (kernel == Kernel::avx512) return {sift_avx512<Dim>, 16};
    if (kernel == Kernel::avx2) return {sift_avx2<Dim>, 8};
#endif
#if defined(TROPISM_VECTOR_KERNELS)
    if (kernel == Kernel::vector128) return {sift_128<Dim>, 4};
#endif
    return {};
  }
};

}  // namespace tropism::detail
