#pragma once
// Exact sums, taken on the device. Their order cannot show, so threads share the terms any way.

#include <algorithm>
#include <tropism/core/exact_vector_sum.hpp>
#include <tropism/gpu/detail/memory.hpp>

namespace tropism::detail::gpu {

/// Whether nvcc can hand a `Term` to a kernel. For an unmarked lambda it gives pages of errors.
template <class Term>
constexpr bool can_be_launched() {
#if defined(__NVCC__)
  return std::string_view(__PRETTY_FUNCTION__).find("lambda [") == std::string_view::npos ||
         __nv_is_extended_host_device_lambda_closure_type(Term);
#else
  return true;
#endif
}

/// A data member as a function. nvcc writes a kernel's template arguments out for the host
/// compiler, and misspells a pointer to a member whose type is a class, so none may be among them.
template <class Value, class Owner>
struct MemberTerm {
  Value Owner::*member;

  TROPISM_DEVICE const Value& operator()(const Owner& owner) const { return owner.*member; }
};

template <class Value, class Owner>
MemberTerm<Value, Owner> as_function(Value Owner::*member) {
  return {member};
}

template <class Term>
Term as_function(const Term& term) {
  return term;
}

/// Thread `i` of `stride` adds every `stride`th term from the `i`th on.
template <class Item, class Term>
struct AddTerms {
  const Item* items;
  std::size_t count, stride;
  Term term;
  int axis;  ///< of a term that is a vector
  ExactSum* sums;

  template <class Value>
  TROPISM_DEVICE double part_of(const Value& value) const {
    if constexpr (Vector<Value>) {
      return static_cast<double>(value[axis]);
    } else {
      return static_cast<double>(value);
    }
  }

  TROPISM_DEVICE void operator()(std::size_t thread) const {
    ExactSum sum;
    for (std::size_t i = thread; i < count; i += stride) {
      if constexpr (std::is_same_v<Item, ExactSum>) {
        sum += items[i];
      } else {
        sum += part_of(term(items[i]));
      }
    }
    ::new (sums + thread) ExactSum(sum);
  }
};

/// Of `term`, or of one axis of it, over `count` items on the device. `sums` is scratch space.
template <class System, class Item, class Term>
ExactSum add_terms(System& system, const Item* items, std::size_t count, const Term& term, int axis,
                   DeviceArray<ExactSum, System>& sums) {
  constexpr std::size_t most_threads = 1 << 15, fan_in = 8;
  std::size_t threads = (std::min)(count / fan_in + 1, most_threads);
  sums.reserve(threads);
  system.for_each(threads, [&](Launch on) {
    return AddTerms<Item, Term>{items, count, threads, term, axis, sums.in(on)};
  });
  while (threads > 1) {
    const std::size_t parts = std::exchange(threads, (threads + fan_in - 1) / fan_in);
    system.for_each(threads, [&](Launch on) {
      return AddTerms<ExactSum, std::nullptr_t>{sums.in(on), parts, threads, {}, 0, sums.in(on)};
    });
  }
  ExactSum total;
  sums.read(&total, 1);
  return total;
}

}  // namespace tropism::detail::gpu
