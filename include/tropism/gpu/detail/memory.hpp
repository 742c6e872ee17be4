#pragma once
// Device memory, which host code can copy to and from but cannot read.
//
// The back end is written once, over a System. That has allocate(), release(), the three copies,
// for_each() and sort(). Work is queued in order, and only copy_out() and wait() wait for it.

#include <tropism/detail/buffer.hpp>

namespace tropism::detail::gpu {

/// Proof that an address is wanted for a launch's arguments. Only a System can make one.
class Launch {
  friend class Launcher;
  explicit Launch() = default;
};

/// The base of a System.
class Launcher {
 protected:
  static Launch launch() { return Launch(); }
};

/// Room for items that are copied as bytes. The System must outlive it.
template <class T, class System>
class DeviceArray {
 public:
  explicit DeviceArray(System& system) : system_(&system) {}
  DeviceArray(const DeviceArray&) = delete;
  DeviceArray& operator=(const DeviceArray&) = delete;
  ~DeviceArray() { system_->release(items_, capacity_ * sizeof(T)); }

  std::size_t capacity() const { return capacity_; }
  T* in(Launch) const { return items_; }
  /// For a user's own kernels.
  const T* lend() const { return items_; }

  /// Keeps the first `kept` items, also if it throws.
  void reserve(std::size_t count, std::size_t kept = 0) {
    if (count <= capacity_) return;
    constexpr std::size_t doubles_below = (64 << 20) / sizeof(T);
    if (kept == 0) DeviceArray(*system_).swap(*this);
    DeviceArray larger(*system_);
    const std::size_t capacity = count + (count < doubles_below ? count : count / 8);
    larger.items_ = static_cast<T*>(system_->allocate(capacity * sizeof(T)));
    larger.capacity_ = capacity;
    if (kept != 0) system_->copy_within(larger.items_, items_, kept * sizeof(T));
    swap(larger);
  }

  void write(const T* items, std::size_t count, std::size_t first = 0) {
    if (count != 0) system_->copy_in(items_ + first, items, count * sizeof(T));
  }

  void read(T* items, std::size_t count) const {
    if (count != 0) system_->copy_out(items, items_, count * sizeof(T));
  }

  void swap(DeviceArray& other) noexcept {
    std::swap(items_, other.items_);
    std::swap(capacity_, other.capacity_);
  }

 private:
  System* system_;
  T* items_ = nullptr;
  std::size_t capacity_ = 0;
};

}  // namespace tropism::detail::gpu
