#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <system_error>
#include <thread>
#include <tropism/detail/buffer.hpp>
#include <tropism/detail/text.hpp>
#include <tropism/geometry/callback.hpp>

namespace tropism {

using Task = Callback<void(std::size_t index)>;

/// Calls `task(0)` to `task(count - 1)`, in any order and on any threads, and returns when all
/// have. A world's tasks never throw and never wait for one that has not started.
using Executor = std::function<void(std::size_t count, Task task)>;

/// The number of threads that `threads = 0` stands for.
inline std::size_t hardware_threads() {
  const unsigned count = std::thread::hardware_concurrency();
  return count == 0 ? 1 : count;
}

/// The default executor. The calling thread works too, and the others start when first needed.
/// A call made while the pool is busy runs on the caller alone. Tasks must not throw.
class ThreadPool {
 public:
  explicit ThreadPool(std::size_t threads = 0)
      : size_(threads == 0 ? hardware_threads() : threads) {}
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  ~ThreadPool();

  std::size_t size() const { return size_; }

  void operator()(std::size_t count, Task task);

 private:
  void start_thread();

  /// A step's phases follow each other closely, and waking a sleeper takes longer than many do.
  template <class Condition>
  static void spin_while(std::unique_lock<std::mutex>& lock, const Condition& condition) {
    lock.unlock();
    for (int spins = 0; spins < 200 && condition(); ++spins) std::this_thread::yield();
    lock.lock();
  }

  void work(std::unique_lock<std::mutex>& lock) noexcept;

  void serve();

  std::size_t size_;
  std::mutex mutex_;  // guards everything below; the atomics are also read while spinning
  std::condition_variable work_ready_, work_done_;
  detail::Buffer<std::thread> threads_;
  const Task* task_ = nullptr;
  std::size_t count_ = 0;
  std::atomic<std::size_t> unstarted_ = 0, unfinished_ = 0;
  bool stopping_ = false;
};

#if TROPISM_BODIES

TROPISM_NOINLINE TROPISM_BODY ThreadPool::~ThreadPool() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  work_ready_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

TROPISM_NOINLINE TROPISM_BODY void ThreadPool::operator()(std::size_t count, Task task) {
  std::unique_lock lock(mutex_);
  if (task_ != nullptr || count < 2 || size_ < 2) {
    lock.unlock();
    for (std::size_t index = 0; index < count; ++index) task(index);
    return;
  }
  const std::size_t helpers = (count < size_ ? count : size_) - 1;
  threads_.reserve(helpers);
  while (threads_.size() < helpers) start_thread();
  task_ = &task;
  count_ = count;
  unstarted_ = count;
  unfinished_ = count;
  for (std::size_t i = 0; i < helpers; ++i) work_ready_.notify_one();
  work(lock);
  spin_while(lock, [this] { return unfinished_ != 0; });
  while (unfinished_ != 0) work_done_.wait(lock);
  task_ = nullptr;
}

TROPISM_COLD TROPISM_BODY void ThreadPool::start_thread() {
  detail::explaining<std::system_error>([this] { threads_.push(std::thread([this] { serve(); })); },
                                        [this](const char* cause) {
                                          detail::fail({"only ", threads_.size() + 1, " of ", size_,
                                                        " threads could start: ", cause});
                                        });
}

TROPISM_BODY void ThreadPool::work(std::unique_lock<std::mutex>& lock) noexcept {
  while (unstarted_ != 0) {
    const std::size_t index = count_ - unstarted_--;
    const Task task = *task_;
    lock.unlock();
    task(index);
    lock.lock();
    if (--unfinished_ == 0) work_done_.notify_one();
  }
}

TROPISM_BODY void ThreadPool::serve() {
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    work(lock);
    spin_while(lock, [this] { return unstarted_ == 0; });
    while (unstarted_ == 0 && !stopping_) work_ready_.wait(lock);
  }
}

#endif

}  // namespace tropism
