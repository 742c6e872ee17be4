#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <tropism/detail/compiler.hpp>
#include <tropism/detail/heap.hpp>
#include <type_traits>
#include <utility>

namespace tropism::detail {

struct Room {
  void* memory;
  std::size_t capacity;  ///< in items
};

inline constexpr std::size_t unmoved = SIZE_MAX;

/// Room for at least `count` items. If it lies elsewhere, the first `copied` are copied there and
/// the old is released; with `unmoved`, both are left to the caller. It compiles once for all
/// types.
TROPISM_NOINLINE inline Room more_room(Room old, std::size_t count, std::size_t item_size,
                                       std::size_t alignment, std::size_t copied) {
  if (count > PTRDIFF_MAX / 4 / item_size) fail_for_memory();
  const std::size_t capacity = count > 2 * old.capacity ? count + count / 8 + 8 : 2 * old.capacity;
  if (extend_block(old.memory, old.capacity * item_size, alignment, capacity * item_size))
    return {old.memory, capacity};
  void* const memory = allocate_block(capacity * item_size, alignment);
  if (copied != unmoved) {
    if (copied != 0) std::memcpy(memory, old.memory, copied * item_size);
    release_block(old.memory, old.capacity * item_size, alignment);
  }
  return {memory, capacity};
}

/// A growable array. Unlike std::vector it can grow without writing to the new items, so threads
/// and kernels can fill it; it needs no assignment of T; and it compiles several times faster.
template <class T>
class Buffer {
 public:
  Buffer() = default;
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Buffer() {
    if constexpr (!std::is_trivially_destructible_v<T>) truncate(0);
    release_block(data_, capacity_ * item_size, alignment);
  }

  T* data() const { return data_; }
  T* begin() const { return data_; }
  T* end() const { return data_ + size_; }
  T& operator[](std::size_t index) const { return data_[index]; }
  T& back() const { return data_[size_ - 1]; }
  std::size_t size() const { return size_; }
  std::size_t capacity() const { return capacity_; }
  bool empty() const { return size_ == 0; }

  void reserve(std::size_t count) {
    if (count > capacity_) [[unlikely]]
      grow(count);
  }

  /// New items are raw memory, which the caller constructs. Dropped items are not destroyed.
  void resize_raw(std::size_t count) {
    reserve(count);
    size_ = count;
  }

  void resize_within_capacity(std::size_t count) { size_ = count; }

  void assign(std::size_t count, const T& value) {
    clear();
    resize_raw(count);
    for (T& item : *this) ::new (&item) T(value);
  }

  void copy_from(const Buffer& other) {
    static_assert(std::is_trivially_copyable_v<T>);
    clear();
    resize_raw(other.size_);
    if (size_ != 0) std::memcpy(data_, other.data_, size_ * item_size);
  }

  /// `item` must not be one of this buffer's own.
  T& push(T&& item) {
    reserve(size_ + 1);
    T* placed = ::new (data_ + size_) T(std::move(item));
    ++size_;
    return *placed;
  }
  T& push(const T& item) { return push(T(item)); }

  T pop() {
    T item = std::move(back());
    truncate(size_ - 1);
    return item;
  }

  void truncate(std::size_t count) {
    if constexpr (!std::is_trivially_destructible_v<T>)
      for (std::size_t i = count; i < size_; ++i) data_[i].~T();
    size_ = count;
  }
  void clear() {
    if constexpr (!std::is_trivially_destructible_v<T>) truncate(0);
    size_ = 0;
  }

  void swap(Buffer& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

 private:
  static constexpr std::size_t item_size = sizeof(T);  // NOLINT(bugprone-sizeof-expression)
  static constexpr std::size_t alignment = alignof(T) > 64 ? alignof(T) : 64;

  TROPISM_NOINLINE void grow(std::size_t count) {
    constexpr bool plain = std::is_trivially_copyable_v<T>;
    const Room room =
        more_room({data_, capacity_}, count, item_size, alignment, plain ? size_ : unmoved);
    if constexpr (!plain) {
      if (room.memory != data_) {
        move_items_to(static_cast<T*>(room.memory), room.capacity);
        release_block(data_, capacity_ * item_size, alignment);
      }
    }
    data_ = static_cast<T*>(room.memory);
    capacity_ = room.capacity;
  }

  /// If a move throws, `memory` is released, and the buffer keeps all its items. Those that had
  /// been moved get their values back, if assignment cannot throw.
  void move_items_to(T* memory, std::size_t capacity) {
    constexpr bool safe = std::is_nothrow_move_constructible_v<T>;
    std::size_t moved = 0;
    TROPISM_TRY {
      for (; moved < size_; ++moved) {
        ::new (memory + moved) T(std::move(data_[moved]));
        if constexpr (safe) data_[moved].~T();
      }
    }
    TROPISM_CATCH_ALL {
      for (std::size_t i = 0; i < moved; ++i) {
        if constexpr (!safe && std::is_nothrow_move_assignable_v<T>)
          data_[i] = std::move(memory[i]);
        memory[i].~T();
      }
      release_block(memory, capacity * item_size, alignment);
      TROPISM_RETHROW;
    }
    if constexpr (!safe)
      for (T& item : *this) item.~T();
  }

  T* data_ = nullptr;
  std::size_t size_ = 0, capacity_ = 0;
};

/// As `object = {}`, which compiles a swap of every buffer in it.
template <class T>
void reset(T& object) noexcept {
  object.~T();
  ::new (&object) T();
}

/// An index into a pool or a user's span.
using Id = std::uint32_t;
inline constexpr Id no_id = ~Id{0};
inline constexpr std::size_t max_ids = std::size_t{1} << 31;

/// One member of each struct in an array, so that the spatial hash compiles once for all kinds.
template <class T>
class Strided {
 public:
  Strided() = default;
  Strided(const T* first, std::size_t stride)
      : bytes_(reinterpret_cast<const char*>(first)), stride_(stride) {}

  TROPISM_DEVICE const T& operator[](std::size_t index) const {
    return *reinterpret_cast<const T*>(bytes_ + index * stride_);
  }
  std::size_t stride() const { return stride_; }
  TROPISM_DEVICE explicit operator bool() const { return bytes_ != nullptr; }

 private:
  const char* bytes_ = nullptr;
  std::size_t stride_ = 0;
};

}  // namespace tropism::detail
