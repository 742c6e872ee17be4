#pragma once

#include <cstddef>
#include <iterator>
#include <tropism/core/detail/pool.hpp>

namespace tropism {

/// The living members of a kind, in creation order. Removing members while going through it is
/// safe. It lasts until the world next steps or adds.
template <class Kind>
class Members {
 public:
  class iterator {
   public:
    using value_type = Kind;
    using difference_type = std::ptrdiff_t;
    using iterator_category = std::forward_iterator_tag;
    using reference = const Kind&;
    using pointer = const Kind*;

    iterator() = default;
    iterator(const Members& range, std::size_t at)
        : pool_(range.pool_), at_(at), end_(range.end_), except_(range.except_) {
      skip_absent();
    }

    const Kind& operator*() const { return pool_->members[id()]; }
    const Kind* operator->() const { return &**this; }
    iterator& operator++() {
      ++at_;
      skip_absent();
      return *this;
    }
    iterator operator++(int) {
      const iterator before = *this;
      ++*this;
      return before;
    }
    friend bool operator==(const iterator& a, const iterator& b) { return a.at_ == b.at_; }

   private:
    detail::Id id() const { return pool_->roster.id_of(pool_->roster.order[at_]); }

    void skip_absent() {
      while (at_ < end_ &&
             (id() >= pool_->size() || id() == except_ || pool_->identity(id()).removed != 0))
        ++at_;
    }

    const detail::Pool<Kind>* pool_ = nullptr;
    std::size_t at_ = 0, end_ = 0;
    detail::Id except_ = detail::no_id;
  };

  /// Made by all().
  explicit Members(const detail::Pool<Kind>& pool, detail::Id except = detail::no_id)
      : pool_(&pool), end_(pool.roster.order.size()), except_(except) {}

  iterator begin() const { return {*this, 0}; }
  iterator end() const { return {*this, end_}; }

  std::size_t count() const {
    return pool_->living -
           (except_ != detail::no_id && pool_->identity(except_).removed == 0 ? 1 : 0);
  }

 private:
  const detail::Pool<Kind>* pool_;
  std::size_t end_;
  detail::Id except_;
};

}  // namespace tropism
