#pragma once
// One vector register, and what each compiler needs in order to keep it in one.

#include <cmath>
#include <tropism/space/detail/packs.hpp>
#include <type_traits>

namespace tropism::detail {

#if defined(TROPISM_X86_KERNELS)
#define TROPISM_LANE_TARGET [[gnu::target("avx2")]]
#else
#define TROPISM_LANE_TARGET
#endif

template <class Scalar>
using WholeOf = std::conditional_t<sizeof(Scalar) == 8, std::int64_t, std::int32_t>;

/// `Width` numbers in a register.
template <class Number, std::size_t Width>
struct Register;

template <class Number>
struct Register<Number, 1> {
  using Raw = Number;
  Raw raw;

  TROPISM_INLINE TROPISM_DEVICE Register(const Raw& given) : raw(given) {}
  TROPISM_INLINE TROPISM_DEVICE static Register of_copies(Number number) { return number; }
  TROPISM_INLINE TROPISM_DEVICE static Register load(const Number* first) { return *first; }
  TROPISM_INLINE TROPISM_DEVICE void store(Number* first) const { *first = raw; }
  TROPISM_INLINE TROPISM_DEVICE Register roots() const { return std::sqrt(raw); }
};

#if defined(TROPISM_TYPED_PACKS)
template <class Number, std::size_t Width>
struct Register {
  // NOLINTBEGIN(modernize-use-using): a typedef may lower an alignment
  typedef Number Raw [[gnu::vector_size(Width * sizeof(Number)), gnu::aligned(16)]];
  typedef Number Loose
      [[gnu::vector_size(Width * sizeof(Number)), gnu::aligned(alignof(Number)), gnu::may_alias]];
  // NOLINTEND(modernize-use-using)
  Raw raw;

  TROPISM_INLINE Register(const Raw& given) : raw(given) {}
  /// With this it is passed by address. Code with and without AVX would disagree on its register.
  TROPISM_INLINE Register(const Register& other) : raw(other.raw) {}  // NOLINT(*-equals-default)
  Register& operator=(const Register&) = default;

  /// Not by memcpy, which GCC would do in halves that a whole register then has to wait for.
  TROPISM_INLINE static Register load(const Number* first) {
    return Raw(*reinterpret_cast<const Loose*>(first));
  }
  TROPISM_INLINE void store(Number* first) const { *reinterpret_cast<Loose*>(first) = raw; }

  /// The quickest of_copies(), for the kernel itself.
  TROPISM_LANE_TARGET static Register broadcast(Number number) { return Raw(number - Raw{}); }

  // A term is first compiled without AVX, and GCC then never inlines into it a function that has
  // AVX. So these two use only what any target has, in forms that it leaves whole until later.
  TROPISM_INLINE static Register of_copies(Number number) {
#if defined(__clang__)
    return Raw(number - Raw{});
#else
    const Pack<Number, 16 / sizeof(Number)> first = {number};
    return spread(first, std::make_index_sequence<Width>());
#endif
  }

  TROPISM_INLINE Register roots() const {
    Register result = *this;
#if defined(TROPISM_X86_KERNELS)
    if constexpr (sizeof(Number) == 8) {
      result.raw = __builtin_shufflevector(
          __builtin_ia32_sqrtpd(__builtin_shufflevector(raw, raw, 0, 1)),
          __builtin_ia32_sqrtpd(__builtin_shufflevector(raw, raw, 2, 3)), 0, 1, 2, 3);
    } else {
      result.raw = __builtin_shufflevector(
          __builtin_ia32_sqrtps(__builtin_shufflevector(raw, raw, 0, 1, 2, 3)),
          __builtin_ia32_sqrtps(__builtin_shufflevector(raw, raw, 4, 5, 6, 7)), 0, 1, 2, 3, 4, 5, 6,
          7);
    }
#else
    for (std::size_t lane = 0; lane < Width; ++lane) result.raw[lane] = std::sqrt(raw[lane]);
#endif
    return result;
  }

 private:
  template <std::size_t... Lane>
  TROPISM_INLINE static Register spread(const auto& first, std::index_sequence<Lane...>) {
    return Raw(__builtin_shufflevector(first, first, (0 * Lane)...));
  }
};
#endif

}  // namespace tropism::detail
