#pragma once
// What each awake member's interact returned, until its update.

#include <optional>
#include <tropism/detail/buffer.hpp>

namespace tropism::detail {

/// It is told the findings' type at each call, as that is known only once the world is complete.
class FindingStore {
  template <class Finding>
  static constexpr bool is_plain = std::is_trivially_destructible_v<Finding>;
  template <class Finding>
  using Place = std::conditional_t<is_plain<Finding>, Finding, std::optional<Finding>>;

 public:
  /// Borrows the memory of an empty buffer, which must be left alone until close().
  template <class Finding, class Item>
  void open(Buffer<Item>& lender, std::size_t count) {
    constexpr std::size_t alignment = alignof(Place<Finding>);
    lender.reserve((count * sizeof(Place<Finding>) + alignment) / sizeof(Item) + 1);
    char* const bytes = reinterpret_cast<char*>(lender.data());
    first_ = bytes + (0 - reinterpret_cast<std::uintptr_t>(bytes)) % alignment;
    if constexpr (!is_plain<Finding>) {
      for (count_ = 0; count_ < count; ++count_) ::new (&place<Finding>(count_)) Place<Finding>();
      destroy_ = [](const FindingStore& store) {
        for (std::size_t i = 0; i < store.count_; ++i) store.place<Finding>(i).reset();
      };
    }
  }

  void close() {
    if (destroy_ != nullptr) std::exchange(destroy_, nullptr)(*this);
  }

  template <class Finding>
  TROPISM_INLINE void put(std::size_t index, Finding&& finding) const {
    if constexpr (is_plain<Finding>) {
      ::new (&place<Finding>(index)) Finding(std::forward<Finding>(finding));
    } else {
      place<Finding>(index).emplace(std::forward<Finding>(finding));
    }
  }

  template <class Finding>
  TROPISM_INLINE Finding& get(std::size_t index) const {
    if constexpr (is_plain<Finding>) {
      return place<Finding>(index);
    } else {
      return *place<Finding>(index);
    }
  }

 private:
  template <class Finding>
  TROPISM_INLINE Place<Finding>& place(std::size_t index) const {
    return static_cast<Place<Finding>*>(first_)[index];
  }

  void* first_ = nullptr;
  std::size_t count_ = 0;
  void (*destroy_)(const FindingStore&) = nullptr;
};

}  // namespace tropism::detail
