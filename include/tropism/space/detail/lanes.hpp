#pragma once
// The values that a term of sum() computes with: one for each of `Width` askers. Every operation is
// IEEE's own in each lane, so the width cannot reach a result.

#include <bit>
#include <tropism/geometry/vector.hpp>
#include <tropism/space/detail/packs.hpp>

namespace tropism::detail {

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
};

#if defined(TROPISM_VECTOR_KERNELS)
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

  TROPISM_INLINE static Register of_copies(Number number) {
#if defined(TROPISM_X86_KERNELS) && !defined(__clang__)
    if constexpr (sizeof(Raw) == 32) return broadcast(number);
#endif
    return Raw(number - Raw{});
  }

#if defined(TROPISM_X86_KERNELS)
 private:
  /// GCC would build it from halves if it first met it in code without AVX.
  [[gnu::target("avx2")]] static Register broadcast(Number number) { return Raw(number - Raw{}); }
#endif
};
#endif

template <class Bool>
Bool refuse_branch() {
  static_assert(sizeof(Bool) == 0,
                "A term of sum() serves several askers at once, so it cannot branch on offset or "
                "distance2: use tp::only_if(condition, value).");
  return false;
}

/// A condition: all ones in the lanes where it holds.
template <class Scalar, std::size_t Width>
struct Mask : Register<WholeOf<Scalar>, Width> {
  using Base = Register<WholeOf<Scalar>, Width>;
  using Raw = typename Base::Raw;

  TROPISM_INLINE TROPISM_DEVICE explicit Mask(const Base& bits) : Base(bits) {}
  template <std::same_as<bool> Bool>
  TROPISM_INLINE TROPISM_DEVICE Mask(Bool holds) : Base(Base::of_copies(-WholeOf<Scalar>{holds})) {}

  /// From the result of comparing two registers.
  TROPISM_INLINE TROPISM_DEVICE static Mask of(const auto& comparison) {
    if constexpr (Width == 1) {
      return comparison;
    } else {
      return Mask(Base(reinterpret_cast<Raw>(comparison)));
    }
  }

  TROPISM_INLINE TROPISM_DEVICE friend Mask operator&&(const Mask& a, const Mask& b) {
    return Mask(Base(a.raw & b.raw));
  }
  TROPISM_INLINE TROPISM_DEVICE friend Mask operator||(const Mask& a, const Mask& b) {
    return Mask(Base(a.raw | b.raw));
  }
  TROPISM_INLINE TROPISM_DEVICE friend Mask operator&&(const Mask& a, std::same_as<bool> auto b) {
    return a && Mask(b);
  }
  TROPISM_INLINE TROPISM_DEVICE friend Mask operator&&(std::same_as<bool> auto a, const Mask& b) {
    return b && a;
  }
  TROPISM_INLINE TROPISM_DEVICE friend Mask operator||(const Mask& a, std::same_as<bool> auto b) {
    return a || Mask(b);
  }
  TROPISM_INLINE TROPISM_DEVICE friend Mask operator||(std::same_as<bool> auto a, const Mask& b) {
    return b || a;
  }
  TROPISM_INLINE TROPISM_DEVICE friend Mask operator!(const Mask& a) { return Mask(Base(~a.raw)); }

  template <std::same_as<bool> Bool>
  explicit operator Bool() const {
    return refuse_branch<Bool>();
  }
};

template <class T>
concept Arithmetic = std::is_arithmetic_v<T>;

/// A number.
template <class ScalarType, std::size_t Width>
struct Lanes : Register<ScalarType, Width> {
  using Base = Register<ScalarType, Width>;
  using Raw = typename Base::Raw;
  using Number = ScalarType;
  using Condition = Mask<Number, Width>;

  TROPISM_INLINE TROPISM_DEVICE explicit Lanes(const Base& numbers) : Base(numbers) {}
  TROPISM_INLINE TROPISM_DEVICE Lanes(Arithmetic auto number)
      : Base(Base::of_copies(static_cast<Number>(number))) {}
  TROPISM_INLINE TROPISM_DEVICE Lanes() : Base(Raw{}) {}

  TROPISM_INLINE TROPISM_DEVICE static Lanes load(const Number* first) {
    return Lanes(Base::load(first));
  }

  TROPISM_INLINE TROPISM_DEVICE typename Condition::Base bits() const {
    if constexpr (Width == 1) {
      return std::bit_cast<WholeOf<Number>>(this->raw);
    } else {
      return reinterpret_cast<typename Condition::Raw>(this->raw);
    }
  }
  TROPISM_INLINE TROPISM_DEVICE static Lanes of_bits(const typename Condition::Raw& bits) {
    if constexpr (Width == 1) {
      return std::bit_cast<Number>(bits);
    } else {
      return Lanes(Base(reinterpret_cast<Raw>(bits)));
    }
  }

  /// +0 in the other lanes, even in place of a NaN.
  TROPISM_INLINE TROPISM_DEVICE Lanes only_if(const Condition& holds) const {
    return of_bits(bits().raw & holds.raw);
  }

  TROPISM_INLINE TROPISM_DEVICE friend Lanes operator+(const Lanes& a, const Lanes& b) {
    return Lanes(Base(a.raw + b.raw));
  }
  TROPISM_INLINE TROPISM_DEVICE friend Lanes operator-(const Lanes& a, const Lanes& b) {
    return Lanes(Base(a.raw - b.raw));
  }
  TROPISM_INLINE TROPISM_DEVICE friend Lanes operator*(const Lanes& a, const Lanes& b) {
    return Lanes(Base(a.raw * b.raw));
  }
  TROPISM_INLINE TROPISM_DEVICE friend Lanes operator/(const Lanes& a, const Lanes& b) {
    return Lanes(Base(a.raw / b.raw));
  }
  TROPISM_INLINE TROPISM_DEVICE friend Lanes operator-(const Lanes& a) {
    return Lanes(Base(-a.raw));
  }

  TROPISM_INLINE TROPISM_DEVICE friend Condition operator<(const Lanes& a, const Lanes& b) {
    return Condition::of(a.raw < b.raw);
  }
  TROPISM_INLINE TROPISM_DEVICE friend Condition operator<=(const Lanes& a, const Lanes& b) {
    return Condition::of(a.raw <= b.raw);
  }
  TROPISM_INLINE TROPISM_DEVICE friend Condition operator>(const Lanes& a, const Lanes& b) {
    return b < a;
  }
  TROPISM_INLINE TROPISM_DEVICE friend Condition operator>=(const Lanes& a, const Lanes& b) {
    return b <= a;
  }
  TROPISM_INLINE TROPISM_DEVICE friend Condition operator==(const Lanes& a, const Lanes& b) {
    return Condition::of(a.raw == b.raw);
  }
  TROPISM_INLINE TROPISM_DEVICE friend Condition operator!=(const Lanes& a, const Lanes& b) {
    return Condition::of(a.raw != b.raw);
  }

  TROPISM_INLINE TROPISM_DEVICE friend Lanes abs(const Lanes& a) {
    return of_bits(a.bits().raw & ~Lanes(-0.0).bits().raw);
  }
  TROPISM_INLINE TROPISM_DEVICE friend Lanes min(const Lanes& a, const Lanes& b) {
    return choose(b < a, b, a);
  }
  TROPISM_INLINE TROPISM_DEVICE friend Lanes max(const Lanes& a, const Lanes& b) {
    return choose(a < b, b, a);
  }
  TROPISM_INLINE TROPISM_DEVICE friend Lanes sqrt(const Lanes& a) {
    Lanes result = a;
    if constexpr (Width == 1) {
      result.raw = std::sqrt(a.raw);
    } else {
      take_roots<Number, Width>(&result.raw);
    }
    return result;
  }

 private:
  TROPISM_INLINE TROPISM_DEVICE static Lanes choose(const Condition& holds, const Lanes& yes,
                                                    const Lanes& no) {
    return of_bits((yes.bits().raw & holds.raw) | (no.bits().raw & ~holds.raw));
  }
};

/// A vector, with a `Real`, which is some Lanes, for each axis.
template <int Dim, class Real>
struct LaneVec {
  using Plain = Vec<Dim, typename Real::Number>;

  Real at[static_cast<std::size_t>(Dim)];

  /// From `along(axis)`.
  TROPISM_INLINE TROPISM_DEVICE static LaneVec of(const auto& along) { return LaneVec(along, 0); }

  template <Vector V>
  requires(V::RowsAtCompileTime == Dim) TROPISM_INLINE TROPISM_DEVICE LaneVec(const V& given) {
    const VecOf<V>& value = given;
    at[0] = value[0];
    at[1] = value[1];
    if constexpr (Dim == 3) at[2] = value[2];
  }

  TROPISM_INLINE TROPISM_DEVICE const Real& operator[](int axis) const { return at[axis]; }
  TROPISM_INLINE TROPISM_DEVICE const Real& x() const { return at[0]; }
  TROPISM_INLINE TROPISM_DEVICE const Real& y() const { return at[1]; }
  TROPISM_INLINE TROPISM_DEVICE const Real& z() const requires(Dim == 3) { return at[2]; }

  TROPISM_INLINE TROPISM_DEVICE friend LaneVec operator+(const LaneVec& a, const LaneVec& b) {
    return of([&](int axis) { return a[axis] + b[axis]; });
  }
  TROPISM_INLINE TROPISM_DEVICE friend LaneVec operator-(const LaneVec& a, const LaneVec& b) {
    return of([&](int axis) { return a[axis] - b[axis]; });
  }
  TROPISM_INLINE TROPISM_DEVICE friend LaneVec operator-(const LaneVec& a) {
    return of([&](int axis) { return -a[axis]; });
  }
  TROPISM_INLINE TROPISM_DEVICE friend LaneVec operator*(const LaneVec& a, const Real& b) {
    return of([&](int axis) { return a[axis] * b; });
  }
  TROPISM_INLINE TROPISM_DEVICE friend LaneVec operator*(const Real& a, const LaneVec& b) {
    return b * a;
  }
  TROPISM_INLINE TROPISM_DEVICE friend LaneVec operator/(const LaneVec& a, const Real& b) {
    return of([&](int axis) { return a[axis] / b; });
  }

 private:
  TROPISM_INLINE TROPISM_DEVICE LaneVec(const auto& along, int) {
    at[0] = along(0);
    at[1] = along(1);
    if constexpr (Dim == 3) at[2] = along(2);
  }
};

/// One asker's 2D vector of doubles fits one register, and is quicker kept there.
template <int Dim, class Real>
inline constexpr bool is_one_pair = false;

template <class Scalar>
void pair_only_if(Scalar, Scalar);

#if defined(TROPISM_VECTOR_KERNELS)
template <>
inline constexpr bool is_one_pair<2, Lanes<double, 1>> = true;

template <class Real>
TROPISM_INLINE TROPISM_DEVICE LaneVec<2, Real> pair_only_if(const typename Real::Condition& holds,
                                                            const LaneVec<2, Real>& v) {
  using Bits = Pack<std::int64_t, 2>;
  const auto kept = reinterpret_cast<Pack<double, 2>>(
      reinterpret_cast<Bits>(Pack<double, 2>{v[0].raw, v[1].raw}) & holds.raw);
  return LaneVec<2, Real>::of([&](int axis) { return Real(kept[axis]); });
}
#endif

/// A neighbour's own vector, such as its velocity, scaled for each asker.
template <Vector V, class Scalar, std::size_t Width>
TROPISM_INLINE TROPISM_DEVICE auto operator*(const V& v, const Lanes<Scalar, Width>& factor) {
  return LaneVec<V::RowsAtCompileTime, Lanes<Scalar, Width>>(v) * factor;
}
template <Vector V, class Scalar, std::size_t Width>
TROPISM_INLINE TROPISM_DEVICE auto operator*(const Lanes<Scalar, Width>& factor, const V& v) {
  return v * factor;
}
template <Vector V, class Scalar, std::size_t Width>
TROPISM_INLINE TROPISM_DEVICE auto operator/(const V& v, const Lanes<Scalar, Width>& divisor) {
  return LaneVec<V::RowsAtCompileTime, Lanes<Scalar, Width>>(v) / divisor;
}

}  // namespace tropism::detail
