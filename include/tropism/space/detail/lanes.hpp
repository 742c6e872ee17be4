#pragma once
// The values that a term of sum() computes with: one for each of `Width` askers. Every operation is
// IEEE's own in each lane, so the width cannot reach a result.

#include <bit>
#include <tropism/geometry/vector.hpp>
#include <tropism/space/detail/register.hpp>

namespace tropism::detail {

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

  TROPISM_INLINE TROPISM_DEVICE Lanes& operator+=(const Lanes& other) {
    return *this = *this + other;
  }
  TROPISM_INLINE TROPISM_DEVICE Lanes& operator-=(const Lanes& other) {
    return *this = *this - other;
  }
  TROPISM_INLINE TROPISM_DEVICE Lanes& operator*=(const Lanes& other) {
    return *this = *this * other;
  }
  TROPISM_INLINE TROPISM_DEVICE Lanes& operator/=(const Lanes& other) {
    return *this = *this / other;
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
  TROPISM_INLINE TROPISM_DEVICE friend Lanes(min)(const Lanes& a, const Lanes& b) {
    return choose(b < a, b, a);
  }
  TROPISM_INLINE TROPISM_DEVICE friend Lanes(max)(const Lanes& a, const Lanes& b) {
    return a.at_least(b);
  }
  /// max() for the library, which cannot call that: in brackets it is not found, and without them
  /// it may be a macro.
  TROPISM_INLINE TROPISM_DEVICE Lanes at_least(const Lanes& floor) const {
    return choose(*this < floor, floor, *this);
  }
  TROPISM_INLINE TROPISM_DEVICE friend Lanes sqrt(const Lanes& a) { return Lanes(a.roots()); }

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
  TROPISM_INLINE TROPISM_DEVICE static LaneVec of(const auto& along) {
    return LaneVec(ByAxis{}, along);
  }

  template <Vector V>
  requires(V::RowsAtCompileTime == Dim) TROPISM_INLINE TROPISM_DEVICE LaneVec(const V& given) {
    const VecOf<V>& value = given;
    at[0] = value[0];
    at[1] = value[1];
    if constexpr (Dim == 3) at[2] = value[2];
  }

  TROPISM_INLINE TROPISM_DEVICE LaneVec(const Real& along_x, const Real& along_y) requires(Dim == 2)
      : at{along_x, along_y} {}
  TROPISM_INLINE TROPISM_DEVICE LaneVec(const Real& along_x, const Real& along_y,
                                        const Real& along_z) requires(Dim == 3)
      : at{along_x, along_y, along_z} {}

  TROPISM_INLINE TROPISM_DEVICE const Real& operator[](int axis) const { return at[axis]; }
  TROPISM_INLINE TROPISM_DEVICE const Real& x() const { return at[0]; }
  TROPISM_INLINE TROPISM_DEVICE const Real& y() const { return at[1]; }
  TROPISM_INLINE TROPISM_DEVICE const Real& z() const requires(Dim == 3) { return at[2]; }

  TROPISM_INLINE TROPISM_DEVICE LaneVec& operator+=(const LaneVec& other) {
    return *this = *this + other;
  }
  TROPISM_INLINE TROPISM_DEVICE LaneVec& operator-=(const LaneVec& other) {
    return *this = *this - other;
  }
  TROPISM_INLINE TROPISM_DEVICE LaneVec& operator*=(const Real& other) {
    return *this = *this * other;
  }
  TROPISM_INLINE TROPISM_DEVICE LaneVec& operator/=(const Real& other) {
    return *this = *this / other;
  }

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
  struct ByAxis {};

  TROPISM_INLINE TROPISM_DEVICE LaneVec(ByAxis, const auto& along) {
    at[0] = along(0);
    at[1] = along(1);
    if constexpr (Dim == 3) at[2] = along(2);
  }
};

/// In the kernel itself: a number or a vector as Lanes, if it is not that already.
template <class Real, class Value>
TROPISM_INLINE auto in_every_lane(const Value& value) {
  if constexpr (Arithmetic<Value>) {
    return Real(Real::broadcast(static_cast<typename Real::Number>(value)));
  } else if constexpr (Vector<Value>) {
    const VecOf<Value>& own = value;
    if constexpr (Value::RowsAtCompileTime == 2) {
      return LaneVec<2, Real>(in_every_lane<Real>(own[0]), in_every_lane<Real>(own[1]));
    } else {
      return LaneVec<3, Real>(in_every_lane<Real>(own[0]), in_every_lane<Real>(own[1]),
                              in_every_lane<Real>(own[2]));
    }
  } else {
    return value;
  }
}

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
  const double x = v[0].raw, y = v[1].raw;
  const Pack<double, 2> pair = {x, y};
  const std::int64_t mask = holds.raw;
  const auto kept =
      reinterpret_cast<Pack<double, 2>>(reinterpret_cast<Pack<std::int64_t, 2>>(pair) & mask);
  return {Real(kept[0]), Real(kept[1])};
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
