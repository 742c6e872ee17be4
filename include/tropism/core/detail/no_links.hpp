#pragma once
// All that the core knows of networks. The rest comes with core/network.hpp.

#include <span>
#include <tropism/core/handle.hpp>
#include <tropism/detail/buffer.hpp>

namespace tropism::detail {

template <class Value, bool IsDirected>
class LinkTable;

template <class T>
inline constexpr bool is_link_table = false;
template <class Value, bool IsDirected>
inline constexpr bool is_link_table<LinkTable<Value, IsDirected>> = true;

/// Any other type called `Links` is the kind's own business.
template <class Kind>
concept Networked = is_link_table<typename Kind::Links>;

/// Stands in for the LinkTable of a kind that has none.
struct NoLinks {
  static void drop(Id) {}

  template <class Kind, template <class> class Pool>
  static std::span<const Kind> linked(const Pool<Kind>& pool, Id) {
    link(pool);
    return {};
  }
  static auto linked_to_actor(const auto& pool, Id id) { return linked(pool, id); }
  static bool unlink(const auto& pool, const auto&...) { return link(pool); }
  static bool link(const auto& pool, const auto&...) {
    return refuse<std::remove_cvref_t<decltype(pool)>>();
  }
  static std::size_t count() { return 0; }

 private:
  template <class Pool>
  static bool refuse() {
    static_assert(sizeof(Pool) == 0,
                  "To have links, a kind declares `using Links = tp::Undirected<>;` or "
                  "`tp::Directed<>`, from <tropism/core/network.hpp>.");
    return false;
  }
};

template <class Kind>
struct LinksOf {
  using type = NoLinks;
};
template <Networked Kind>
struct LinksOf<Kind> {
  using type = typename Kind::Links;
};

}  // namespace tropism::detail
