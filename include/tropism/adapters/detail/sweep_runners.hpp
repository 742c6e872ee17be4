#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <thread>
#include <tropism/io/sweep.hpp>

namespace tropism::detail {

/// The threads that do one rank's runs, while the thread that made them passes messages. Each idle
/// runner makes one request, which carries the row that it has just ended, and gets one answer.
class SweepRunners {
 public:
  using Request = std::optional<SweepRow>;
  static constexpr std::uint64_t no_more = ~std::uint64_t{0};

  SweepRunners(const Sweep& sweep, const SweepModel& model, const Executor& executor,
               std::size_t count)
      : thread_([this, &sweep, &model, &executor, count] {
          try {
            run_tasks(executor, count, count, [&](std::size_t) {
              for (std::uint64_t index = ask({}); index != no_more;)
                index = ask(run_row(sweep, static_cast<std::size_t>(index), model));
            });
          } catch (...) {
            failure_ = std::current_exception();
          }
          announce([this] { ended_ = true; });
        }) {}
  SweepRunners(const SweepRunners&) = delete;
  SweepRunners& operator=(const SweepRunners&) = delete;

  ~SweepRunners() {
    announce([this] { dismissed_ = true; });
    thread_.join();
  }

  /// Waits up to `patience` for some.
  std::vector<Request> take_requests(std::chrono::microseconds patience) {
    std::unique_lock lock(mutex_);
    asked_.wait_for(lock, patience, [this] { return !requests_.empty() || ended_; });
    return std::exchange(requests_, {});
  }

  /// With the next row's index, or no_more.
  void answer(std::uint64_t index) {
    const std::lock_guard lock(mutex_);
    answers_.push_back(index);
    answered_.notify_one();
  }

  bool have_ended() {
    const std::lock_guard lock(mutex_);
    return ended_;
  }

  /// What the executor threw, once they have ended.
  std::exception_ptr failure() const { return failure_; }

 private:
  void announce(Callback<void()> change) {
    const std::lock_guard lock(mutex_);
    change();
    asked_.notify_all();
    answered_.notify_all();
  }

  std::uint64_t ask(Request request) {
    std::unique_lock lock(mutex_);
    requests_.push_back(std::move(request));
    asked_.notify_one();
    answered_.wait(lock, [this] { return !answers_.empty() || dismissed_; });
    if (dismissed_) return no_more;
    const std::uint64_t index = answers_.front();
    answers_.pop_front();
    return index;
  }

  std::mutex mutex_;  // guards the requests, the answers and the flags
  std::condition_variable asked_, answered_;
  std::vector<Request> requests_;
  std::deque<std::uint64_t> answers_;
  bool ended_ = false, dismissed_ = false;
  std::exception_ptr failure_;
  std::thread thread_;  // last, as it uses the others
};

}  // namespace tropism::detail
