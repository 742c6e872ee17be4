#pragma once
// Several values as one, for structured bindings. It stands in for std::tuple, whose constructors
// nvcc drops without a word if they would copy an Eigen vector.

#include <tropism/detail/compiler.hpp>
#include <utility>

namespace tropism::detail {

template <std::size_t Index, class Item>
struct Bundled {
  Item item;
};

template <std::size_t Index, class Item>
TROPISM_INLINE TROPISM_DEVICE Item& item_of(Bundled<Index, Item>& place) {
  return place.item;
}
template <std::size_t Index, class Item>
TROPISM_INLINE TROPISM_DEVICE const Item& item_of(const Bundled<Index, Item>& place) {
  return place.item;
}

template <class Indices, class... Items>
struct BundleOf;

template <std::size_t... Index, class... Items>
struct BundleOf<std::index_sequence<Index...>, Items...> : Bundled<Index, Items>... {
  template <std::size_t At>
  TROPISM_INLINE TROPISM_DEVICE auto& get() & {
    return item_of<At>(*this);
  }
  template <std::size_t At>
  TROPISM_INLINE TROPISM_DEVICE const auto& get() const& {
    return item_of<At>(*this);
  }
  template <std::size_t At>
  TROPISM_INLINE TROPISM_DEVICE auto&& get() && {
    return std::move(item_of<At>(*this));
  }
};

template <class... Items>
using Bundle = BundleOf<std::index_sequence_for<Items...>, Items...>;

}  // namespace tropism::detail

template <class Indices, class... Items>
struct std::tuple_size<tropism::detail::BundleOf<Indices, Items...>>
    : std::integral_constant<std::size_t, sizeof...(Items)> {};

template <std::size_t At, class Indices, class... Items>
struct std::tuple_element<At, tropism::detail::BundleOf<Indices, Items...>> {
  using type = std::remove_cvref_t<decltype(tropism::detail::item_of<At>(
      std::declval<tropism::detail::BundleOf<Indices, Items...>&>()))>;
};
