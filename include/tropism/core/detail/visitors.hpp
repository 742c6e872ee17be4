#pragma once
// What lets several threads query a const World at once.
//
// The index catches up under locks of its own, as it does for a parallel interact. That leaves the
// host's edits, which the first query applies for all, and the memory for results: each thread
// gets a desk, which stays until the world goes, as a result may still be borrowing from it.

#include <atomic>
#include <memory>
#include <mutex>
#include <thread>
#include <tropism/core/detail/state.hpp>

namespace tropism::detail {

template <class... Kinds>
class Visitors {
 public:
  /// Call before anything that may leave edits for a query to apply.
  void expect_edits() { has_edits_.store(true, std::memory_order_relaxed); }

  /// The calling thread's desk, with the state ready to be queried.
  Desk<Kinds...>& admit(State<Kinds...>& state) {
    if (has_edits_.load(std::memory_order_acquire)) [[unlikely]]
      show_edits(state);
    const std::thread::id own = std::this_thread::get_id();
    for (Seat* seat = newest_.load(std::memory_order_acquire); seat != nullptr; seat = seat->older)
      if (seat->thread == own) return seat->desk;
    return add_seat(own).desk;
  }

  void forget_searches() {
    for (const auto& seat : seats_) seat->desk.forget_searches();
  }

 private:
  struct Seat {
    std::thread::id thread;
    Seat* older = nullptr;
    Desk<Kinds...> desk;
  };

  TROPISM_NOINLINE void show_edits(State<Kinds...>& state) {
    const std::lock_guard lock(mutex_);
    if (!has_edits_.load(std::memory_order_relaxed)) return;
    (state.template pool<Kinds>().show_edits(state.now), ...);
    has_edits_.store(false, std::memory_order_release);
  }

  TROPISM_COLD Seat& add_seat(std::thread::id thread) {
    const std::lock_guard lock(mutex_);
    Seat& seat = *seats_.push(std::make_unique<Seat>());
    seat.thread = thread;
    seat.older = newest_.load(std::memory_order_relaxed);
    newest_.store(&seat, std::memory_order_release);
    return seat;
  }

  std::mutex mutex_;
  Buffer<std::unique_ptr<Seat>> seats_;
  std::atomic<Seat*> newest_ = nullptr;
  std::atomic<bool> has_edits_ = true;
};

}  // namespace tropism::detail
