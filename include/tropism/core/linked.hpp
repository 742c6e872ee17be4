#pragma once

#include <optional>
#include <tropism/core/detail/findings.hpp>
#include <tropism/core/detail/link_lookahead.hpp>

namespace tropism {

/// The members at the far ends of one member's links, in key order. It lasts until the world next
/// steps. Links may be made and cut while going through it: a loop goes on from the last key.
/// `Field` and `WithValues` are set by field() and with_values().
template <class Kind, class Field = std::nullptr_t, bool WithValues = false>
class Linked {
  using Table = typename Kind::Links;
  using Value = typename Table::Value;
  using Id = detail::Id;
  static constexpr bool is_whole = std::is_null_pointer_v<Field>;
  using Picked = std::conditional_t<is_whole, std::type_identity<const Kind&>,
                                    std::invoke_result<Field, const Kind&>>;
  using Other = std::remove_reference_t<typename Picked::type>;

 public:
  /// What with_values() gives.
  struct Link {
    Other& other;
    Value value;
  };
  using reference = std::conditional_t<WithValues, Link, Other&>;

  class iterator;

  /// Made by linked().
  Linked(const detail::Pool<Kind>& pool, std::size_t row, detail::LinkLookahead<Kind> ahead,
         Field field = {}, Other* column = nullptr)
      : pool_(&pool), row_(row), ahead_(ahead), field_(field), column_(column) {}

  TROPISM_INLINE iterator begin() const { return iterator(*this); }
  iterator end() const { return {}; }

  std::size_t count() const { return rows().size(row_); }
  bool any() const { return count() != 0; }

  reference operator[](std::size_t index) const {
    if (index >= count()) detail::fail({"link ", index, " was asked for, of ", count()});
    return item_at(rows().at(row_, index));
  }

  bool contains(Handle<Kind> other) const { return place_of(other) != nullptr; }

  /// That of the link to `other`, if there is one.
  std::optional<Value> value(Handle<Kind> other) const {
    const Id* const place = place_of(other);
    return place != nullptr ? std::optional(rows().value(place)) : std::nullopt;
  }

  /// Those that link to the member. If links are undirected, they are the same.
  Linked incoming() const { return {*pool_, row_ | Table::is_directed, ahead_, field_, column_}; }

  /// `for (const auto& [other, value] : around.linked().with_values())`
  Linked<Kind, Field, true> with_values() const {
    static_assert(!std::is_empty_v<Value>,
                  "These links have no values: name a type, as in tp::Undirected<float>.");
    return {*pool_, row_, ahead_, field_, column_};
  }

  /// One data member of each: `for (double x : around.linked().field(&Person::opinion))`. In a
  /// large network that is faster than reading it from the members.
  template <class Type, class Owner>
  TROPISM_INLINE Linked<Kind, Type Owner::*, WithValues> field(Type Owner::*member) const {
    return {*pool_, row_, ahead_, member, pool_->links.columns.find(*pool_, member)};
  }

 private:
  const auto& rows() const { return pool_->links.rows; }

  TROPISM_INLINE Other* column() const { return is_whole ? nullptr : column_; }

  const Id* place_of(Handle<Kind> other) const {
    return pool_->find(other) != detail::no_id ? rows().find(row_, other.index) : nullptr;
  }

  TROPISM_INLINE Other& other_in(Id slot) const {
    if constexpr (is_whole) {
      return pool_->in_slot(slot);
    } else {
      if (column_ != nullptr) [[likely]]
        return column_[slot];
      return pool_->in_slot(slot).*field_;
    }
  }

  TROPISM_INLINE reference item_at(const Id* place) const {
    if constexpr (WithValues) {
      return {other_in(*place), rows().value(place)};
    } else {
      return other_in(*place);
    }
  }

  Linked() = default;

  const detail::Pool<Kind>* pool_ = nullptr;
  std::size_t row_ = 0;
  detail::LinkLookahead<Kind> ahead_;
  Field field_ = {};
  Other* column_ = nullptr;
};

template <class Kind, class Field, bool WithValues>
class Linked<Kind, Field, WithValues>::iterator {
 public:
  using reference = typename Linked::reference;
  using value_type = std::remove_cvref_t<reference>;
  using difference_type = std::ptrdiff_t;
  using iterator_category =
      std::conditional_t<WithValues, std::input_iterator_tag, std::forward_iterator_tag>;

  iterator() = default;
  TROPISM_INLINE explicit iterator(const Linked& range)
      : range_(range), is_hub_(range.rows().is_hub(range.row_)) {
    range.ahead_.at_start(*range.pool_, range.row_, range.column());
    enter(range.rows().first_run(range.row_));
  }

  TROPISM_INLINE reference operator*() const {
    range_.ahead_.at_link(*range_.pool_, at_, range_.column());
    return range_.item_at(at_);
  }
  Other* operator->() const requires(!WithValues) { return &**this; }

  TROPISM_INLINE iterator& operator++() {
    const bool is_stale = edition_ != range_.rows().edition();
    if (!is_stale && ++at_ != end_) [[likely]] {
      last_ = *at_;
    } else if (is_stale || is_hub_) [[unlikely]] {
      is_hub_ = true;  // it may have become one
      enter(range_.rows().run_after(range_.row_, last_));
    } else {
      at_ = nullptr;
    }
    return *this;
  }
  iterator operator++(int) {
    const iterator before = *this;
    ++*this;
    return before;
  }
  friend bool operator==(const iterator& a, const iterator& b) { return a.at_ == b.at_; }

 private:
  TROPISM_INLINE void enter(std::span<const Id> run) {
    edition_ = range_.rows().edition();
    at_ = run.empty() ? nullptr : run.data();
    end_ = run.data() + run.size();
    if (at_ != nullptr) last_ = *at_;
  }

  Linked range_;
  const Id *at_ = nullptr, *end_ = nullptr;
  Id last_ = 0;
  std::uint64_t edition_ = 0;
  bool is_hub_ = false;
};

template <class Kind, class Field, bool WithValues>
inline constexpr bool detail::borrows_scratch<Linked<Kind, Field, WithValues>> = true;

}  // namespace tropism
