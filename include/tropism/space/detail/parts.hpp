#pragma once
// What goes into and comes out of a term of sum(), laid out as a flat row of numbers. A part is a
// number, a condition (whose sum is a count), a vector, or a Bundle or array of parts.

#include <array>
#include <tropism/space/terms.hpp>

namespace tropism::detail {

/// Each has its `size` in numbers and the type of its `Total`, and can:
///   add(row, part, mask)   add a term's result to a row of Lanes;
///   zero() and add_one(total, part)   do the same for one asker, in a Total;
///   total(row, stride)     read one asker's total from a row of scalars;
///   write(row, stride, part) and in_lanes<Real>(row, stride)   pass an argument through one.
template <class T, class Scalar>
struct SumPart {
  static_assert(sizeof(T) == 0,
                "sum() takes and adds up only numbers, conditions, vectors, and arrays of those. "
                "For several at once, return tp::terms(a, b, ...).");
};

template <class T, class Scalar>
using SumPartOf = SumPart<std::remove_cvref_t<T>, Scalar>;

template <class Scalar>
struct NumberPart {
  static constexpr std::size_t size = 1;
  using Total = Scalar;

  template <class Real>
  TROPISM_INLINE static void add(Real* row, const auto& part,
                                 const typename Real::Condition& mask) {
    *row = *row + in_every_lane<Real>(part).only_if(mask);
  }
  TROPISM_INLINE TROPISM_DEVICE static Total zero() { return 0; }
  TROPISM_INLINE TROPISM_DEVICE static void add_one(Total& total, const Lanes<Scalar, 1>& part) {
    total += part.raw;
  }
  TROPISM_INLINE TROPISM_DEVICE static Total total(const Scalar* row, std::size_t) { return *row; }
  TROPISM_INLINE TROPISM_DEVICE static void write(Scalar* row, std::size_t, auto part) {
    *row = static_cast<Scalar>(part);
  }
  template <class Real>
  TROPISM_INLINE TROPISM_DEVICE static Real in_lanes(const Scalar* row, std::size_t) {
    return Real::load(row);
  }
};

/// Its row holds an integer's bits.
template <class Scalar>
struct CountPart : NumberPart<Scalar> {
  using Total = std::size_t;

  template <class Real>
  TROPISM_INLINE static void add(Real* row, const auto& part,
                                 const typename Real::Condition& mask) {
    *row = Real::of_bits(row->bits().raw - (mask && typename Real::Condition(part)).raw);
  }
  TROPISM_INLINE TROPISM_DEVICE static Total zero() { return 0; }
  TROPISM_INLINE TROPISM_DEVICE static void add_one(Total& total, const Mask<Scalar, 1>& part) {
    total -= static_cast<Total>(part.raw);
  }
  TROPISM_INLINE TROPISM_DEVICE static Total total(const Scalar* row, std::size_t) {
    WholeOf<Scalar> count;
    std::memcpy(&count, row, sizeof count);
    return static_cast<Total>(count);
  }
  template <class Real>
  TROPISM_INLINE TROPISM_DEVICE static auto in_lanes(const Scalar* row, std::size_t) {
    return Real::load(row) != 0;
  }
};

template <int Dim, class Scalar>
struct VectorPart {
  static constexpr std::size_t size = Dim;
  using Total = Vec<Dim, Scalar>;

  template <class Real>
  TROPISM_INLINE static void add(Real* row, const auto& part,
                                 const typename Real::Condition& mask) {
    const LaneVec<Dim, Real> value = in_every_lane<Real>(part);
    row[0] = row[0] + value[0].only_if(mask);
    row[1] = row[1] + value[1].only_if(mask);
    if constexpr (Dim == 3) row[2] = row[2] + value[2].only_if(mask);
  }
  TROPISM_INLINE TROPISM_DEVICE static Total zero() { return Total::Zero(); }
  TROPISM_INLINE TROPISM_DEVICE static void add_one(Total& total,
                                                    const LaneVec<Dim, Lanes<Scalar, 1>>& part) {
    total += of(part[0].raw, part[1].raw, part[Dim - 1].raw);
  }
  TROPISM_INLINE TROPISM_DEVICE static Total total(const Scalar* row, std::size_t stride) {
    return of(row[0], row[stride], row[(Dim - 1) * stride]);
  }
  TROPISM_INLINE TROPISM_DEVICE static Total of(Scalar x, Scalar y, Scalar last) {
    Total result;
    result[0] = x;
    result[1] = y;
    result[Dim - 1] = last;
#if defined(TROPISM_VECTOR_KERNELS)
    if constexpr (sizeof(Scalar) == 8) {  // Eigen reads these two at once, which would stall
      const double first = x, second = y;
      const Pack<double, 2> pair = {first, second};
      std::memcpy(result.data(), &pair, sizeof pair);
    }
#endif
    return result;
  }
  TROPISM_INLINE TROPISM_DEVICE static void write(Scalar* row, std::size_t stride,
                                                  const auto& part) {
    row[0] = static_cast<Scalar>(part[0]);
    row[stride] = static_cast<Scalar>(part[1]);
    if constexpr (Dim == 3) row[2 * stride] = static_cast<Scalar>(part[2]);
  }
  template <class Real>
  TROPISM_INLINE TROPISM_DEVICE static auto in_lanes(const Scalar* row, std::size_t stride) {
    return LaneVec<Dim, Real>::of(
        [&](int axis) { return Real::load(row + static_cast<std::size_t>(axis) * stride); });
  }
};

/// only_if(holds, value), left for the sum to fold into its own mask.
template <class Condition, class Value>
struct Gated {
  Condition holds;
  Value value;
};

template <class Condition, class Value, class Scalar>
struct SumPart<Gated<Condition, Value>, Scalar> : SumPart<Value, Scalar> {
  TROPISM_INLINE static void add(auto* row, const Gated<Condition, Value>& part,
                                 const Condition& mask) {
    SumPart<Value, Scalar>::add(row, part.value, mask && part.holds);
  }
};

template <std::size_t Index, class Item, std::size_t Count>
TROPISM_INLINE TROPISM_DEVICE Item& item_of(std::array<Item, Count>& items) {
  return items[Index];
}
template <std::size_t Index, class Item, std::size_t Count>
TROPISM_INLINE TROPISM_DEVICE const Item& item_of(const std::array<Item, Count>& items) {
  return items[Index];
}

/// Two ways to hold a list of parts.
struct AsBundle {
  template <class... Items>
  TROPISM_INLINE TROPISM_DEVICE static auto of(const Items&... items) {
    return terms(items...);
  }
};
struct AsArray {
  template <class Item, class... Others>
  TROPISM_INLINE TROPISM_DEVICE static auto of(const Item& first, const Others&... others) {
    return std::array<Item, 1 + sizeof...(Others)>{first, others...};
  }
};

template <class Scalar, class Holder, class Indices, class... Items>
struct ListPart;

template <class Scalar, class Holder, std::size_t... Index, class... Items>
struct ListPart<Scalar, Holder, std::index_sequence<Index...>, Items...> {
  static constexpr std::size_t size = (std::size_t{0} + ... + SumPartOf<Items, Scalar>::size);
  using Total = decltype(Holder::of(SumPartOf<Items, Scalar>::zero()...));
  /// Where an item's numbers begin.
  template <std::size_t At>
  static constexpr std::size_t start = (std::size_t{0} + ... +
                                        (Index < At ? SumPartOf<Items, Scalar>::size : 0));

  template <class Real>
  TROPISM_INLINE static void add([[maybe_unused]] Real* row, [[maybe_unused]] const auto& part,
                                 [[maybe_unused]] const typename Real::Condition& mask) {
    (SumPartOf<Items, Scalar>::add(row + start<Index>, item_of<Index>(part), mask), ...);
  }
  TROPISM_INLINE TROPISM_DEVICE static Total zero() {
    return Holder::of(SumPartOf<Items, Scalar>::zero()...);
  }
  TROPISM_INLINE TROPISM_DEVICE static void add_one([[maybe_unused]] Total& total,
                                                    [[maybe_unused]] const auto& part) {
    (SumPartOf<Items, Scalar>::add_one(item_of<Index>(total), item_of<Index>(part)), ...);
  }
  TROPISM_INLINE TROPISM_DEVICE static Total total([[maybe_unused]] const Scalar* row,
                                                   [[maybe_unused]] std::size_t stride) {
    return Holder::of(SumPartOf<Items, Scalar>::total(row + start<Index> * stride, stride)...);
  }
  TROPISM_INLINE TROPISM_DEVICE static void write(Scalar* row, std::size_t stride,
                                                  const auto& part) {
    write_each(row, stride, item_of<Index>(part)...);
  }
  TROPISM_INLINE TROPISM_DEVICE static void write_each([[maybe_unused]] Scalar* row,
                                                       [[maybe_unused]] std::size_t stride,
                                                       const Items&... items) {
    (SumPartOf<Items, Scalar>::write(row + start<Index> * stride, stride, items), ...);
  }
  template <class Real>
  TROPISM_INLINE TROPISM_DEVICE static auto in_lanes([[maybe_unused]] const Scalar* row,
                                                     [[maybe_unused]] std::size_t stride) {
    return Holder::of(
        SumPartOf<Items, Scalar>::template in_lanes<Real>(row + start<Index> * stride, stride)...);
  }
};

template <class Scalar, class... Items>
using ListOf = ListPart<Scalar, AsBundle, std::index_sequence_for<Items...>, Items...>;

template <class Scalar, class Item, class Indices>
struct ArrayPart;
template <class Scalar, class Item, std::size_t... Index>
struct ArrayPart<Scalar, Item, std::index_sequence<Index...>>
    : ListPart<Scalar, AsArray, std::index_sequence<Index...>,
               std::conditional_t<Index == 0, Item, Item>...> {};

template <Arithmetic T, class Scalar>
struct SumPart<T, Scalar>
    : std::conditional_t<std::is_same_v<T, bool>, CountPart<Scalar>, NumberPart<Scalar>> {};
template <class Scalar, std::size_t Width>
struct SumPart<Lanes<Scalar, Width>, Scalar> : NumberPart<Scalar> {};
template <class Scalar, std::size_t Width>
struct SumPart<Mask<Scalar, Width>, Scalar> : CountPart<Scalar> {};
template <Vector V, class Scalar>
struct SumPart<V, Scalar> : VectorPart<V::RowsAtCompileTime, Scalar> {};
template <int Dim, class Real, class Scalar>
struct SumPart<LaneVec<Dim, Real>, Scalar> : VectorPart<Dim, Scalar> {};
template <class Indices, class... Items, class Scalar>
struct SumPart<BundleOf<Indices, Items...>, Scalar> : ListOf<Scalar, Items...> {};
template <class Item, std::size_t Count, class Scalar>
struct SumPart<std::array<Item, Count>, Scalar>
    : ArrayPart<Scalar, Item, std::make_index_sequence<Count>> {};

/// Stands for `other` in a term that does not read it, which can then serve every kind.
struct Anybody {
  Anybody() = default;
  TROPISM_DEVICE Anybody(const auto&) {}
};

/// The types of one call of sum(term, values...) among `Other`s.
template <int Dim, class Scalar, class Other, class Term, class... Values>
struct Sum {
  using One = Lanes<Scalar, 1>;
  using Arguments = ListOf<Scalar, Values...>;
  template <class Value, class Real = One>
  using Passed = decltype(SumPartOf<Value, Scalar>::template in_lanes<Real>(nullptr, 0));

  static_assert(std::is_empty_v<Term>,
                "A term of sum() captures nothing: pass the numbers and vectors that it needs "
                "after it, and take each as a further `auto` argument.");
  static_assert(std::is_invocable_v<const Term&, const Other&, const LaneVec<Dim, One>&, const One&,
                                    const Passed<Values>&...>,
                "A term of sum() takes (other, auto offset, auto distance2), and then an `auto` "
                "for each value that is passed after it.");

  template <class Real>
  using ResultWith = std::invoke_result_t<const Term&, const Other&, const LaneVec<Dim, Real>&,
                                          const Real&, const Passed<Values, Real>&...>;
  using Result = SumPartOf<ResultWith<One>, Scalar>;
  using Total = typename Result::Total;

  /// For one asker, over anything with for_each().
  TROPISM_CALLS_EITHER_SIDE
  TROPISM_INLINE TROPISM_DEVICE static Total over(const auto& found, const Term& term,
                                                  const Values&... values) {
    Scalar numbers[Arguments::size + 1];
    Arguments::write_each(numbers, 1, values...);
    Total total = Result::zero();
    found.for_each(Adder{total, term, Arguments::template in_lanes<One>(numbers, 1)});
    return total;
  }

  /// Calls the term with a Bundle of its further arguments.
  TROPISM_INLINE TROPISM_DEVICE static decltype(auto) call(const Term& term, const Other& other,
                                                           const auto& offset,
                                                           const auto& distance2,
                                                           const auto& passed) {
    return call(term, other, offset, distance2, passed, std::index_sequence_for<Values...>());
  }

 private:
  template <std::size_t... Index>
  TROPISM_INLINE TROPISM_DEVICE static decltype(auto) call(const Term& term, const Other& other,
                                                           const auto& offset,
                                                           const auto& distance2,
                                                           [[maybe_unused]] const auto& passed,
                                                           std::index_sequence<Index...>) {
    return term(other, offset, distance2, item_of<Index>(passed)...);
  }

  struct Adder {
    Total& total;
    const Term& term;
    Bundle<Passed<Values>...> passed;

    TROPISM_INLINE TROPISM_DEVICE void operator()(const Other& other,
                                                  const Vec<Dim, Scalar>& offset,
                                                  Scalar distance2) const {
      Result::add_one(total, call(term, other, LaneVec<Dim, One>(offset), One(distance2), passed));
    }
  };
};

}  // namespace tropism::detail
