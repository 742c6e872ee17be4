#pragma once
// Holding several policies, and finding one of them by position or by type.

#include <cstddef>
#include <string>
#include <tropism/detail/compiler.hpp>
#include <type_traits>
#include <utility>

namespace tropism::detail {

template <std::size_t Index, class Type>
struct NumberedValue {
  Type value{};
};

template <std::size_t Index, class Type>
TROPISM_INLINE TROPISM_DEVICE Type& numbered(NumberedValue<Index, Type>& slot) {
  return slot.value;
}
template <std::size_t Index, class Type>
TROPISM_INLINE TROPISM_DEVICE const Type& numbered(const NumberedValue<Index, Type>& slot) {
  return slot.value;
}

/// A tuple that is an aggregate, lists its fields, and is quick to compile.
template <class Indices, class... Types>
struct NumberedValues;

template <std::size_t... Index, class... Types>
struct NumberedValues<std::index_sequence<Index...>, Types...> : NumberedValue<Index, Types>... {
  void fields([[maybe_unused]] auto& field) {
    (field(std::to_string(Index), numbered<Index>(*this)), ...);
  }
};

/// A policy made of others, which says whether the first to answer overrules the rest.
template <class Policy>
concept Combines = requires {
  typename Policy::Indices;
  Policy::first_wins;
};

template <class Wanted, class Policy>
constexpr int count_policies() {
  if constexpr (Combines<Policy> && !std::is_same_v<Wanted, Policy>) {
    return Policy::template count<Wanted>;
  } else {
    return std::is_same_v<Wanted, Policy>;
  }
}

template <class Sequence, class... Policies>
class PolicyList;

/// The public functions are those of Weighted, Priority and StopAtAny.
template <std::size_t... Index, class... Policies>
class PolicyList<std::index_sequence<Index...>, Policies...> {
 public:
  using Indices = std::index_sequence<Index...>;
  template <class Wanted>
  static constexpr int count = (count_policies<Wanted, Policies>() + ... + 0);

  PolicyList() = default;
  PolicyList(const Policies&... policies) requires(sizeof...(Policies) > 0)
      : policies_{{policies}...} {}

  /// By position.
  template <std::size_t At>
  TROPISM_INLINE TROPISM_DEVICE auto& get() {
    return numbered<At>(policies_);
  }
  template <std::size_t At>
  TROPISM_INLINE TROPISM_DEVICE const auto& get() const {
    return numbered<At>(policies_);
  }

  /// By type, however deeply it is nested.
  template <class Wanted>
  TROPISM_DEVICE const Wanted& get() const {
    static_assert(
        count<Wanted> == 1,
        "get<Policy>() needs exactly one policy of that type; get<0>() goes by position.");
    constexpr std::size_t at = ((count_policies<Wanted, Policies>() == 1 ? Index : 0) + ... + 0);
    if constexpr (std::is_same_v<decltype(get<at>()), const Wanted&>) {
      return get<at>();
    } else {
      return get<at>().template get<Wanted>();
    }
  }
  template <class Wanted>
  Wanted& get() {
    return const_cast<Wanted&>(std::as_const(*this).template get<Wanted>());
  }

  void fields(auto& field) { policies_.fields(field); }

 private:
  NumberedValues<Indices, Policies...> policies_;
};

}  // namespace tropism::detail
