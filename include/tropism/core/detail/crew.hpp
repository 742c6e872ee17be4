#pragma once

#include <chrono>
#include <exception>
#include <tropism/core/world_settings.hpp>
#include <tropism/space/detail/team.hpp>

namespace tropism::detail {

/// How long one item of some recurring work took. It decides how the work is split, and no result.
struct Pace {
  double nanoseconds = 50;
};

/// Splits work into tasks for the executor, and carries their exceptions back.
class Crew {
 public:
  using Block = Callback<void(std::size_t task, Id begin, Id end)>;

  explicit Crew(const WorldSettings& settings)
      : pool_(settings.threads), executor_(settings.executor), grain_(settings.grain) {}

  std::size_t max_tasks() const { return pool_.size() == 1 ? 1 : 16 * pool_.size(); }

  /// A power of two or max_tasks(), so that the count seldom changes from step to step.
  std::size_t tasks_for(std::size_t items, Pace pace) const {
    constexpr double worth_a_task = 25'000;  // nanoseconds
    const double worth = grain_ != 0 ? static_cast<double>(items) / static_cast<double>(grain_)
                                     : static_cast<double>(items) * pace.nanoseconds / worth_a_task;
    if (grain_ == 0 && worth < 4) return 1;
    std::size_t tasks = 1;
    while (static_cast<double>(2 * tasks) <= worth && 2 * tasks <= items && tasks < max_tasks())
      tasks *= 2;
    return tasks < max_tasks() ? tasks : max_tasks();
  }

  /// For work that is best split into one task for each thread.
  Team team_for(std::size_t items, Pace pace) const {
    const std::size_t tasks = tasks_for(items, pace);
    return {tasks < pool_.size() ? tasks : pool_.size(), runner_};
  }

  /// Calls `block` on `tasks` equal parts of [0, items), and times the first.
  void split(std::size_t items, std::size_t tasks, Pace& pace, Block block);

  template <class Work>
  void parallel_for(std::size_t count, Pace& pace, const Work& work) {
    static_assert(std::is_invocable_v<const Work&, std::size_t, std::size_t>,
                  "parallel_for calls work(begin, end) with a range of indices.");
    if (count >= max_ids) fail({"parallel_for takes a count below ", max_ids});
    split(count, tasks_for(count, pace), pace,
          [&](std::size_t, std::size_t begin, std::size_t end) { work(begin, end); });
  }

  /// If tasks throw, the lowest one's exception is rethrown once all have ended.
  void run(std::size_t count, Task task);

 private:
  struct Runner {
    Crew* crew;
    void operator()(std::size_t count, Task task) const { crew->run(count, task); }
  };

  ThreadPool pool_;
  Executor executor_;
  std::size_t grain_;
  Runner runner_{this};
};

#if TROPISM_BODIES

TROPISM_NOINLINE TROPISM_BODY void Crew::split(std::size_t items, std::size_t tasks, Pace& pace,
                                               Block block) {
  if (items == 0) return;
  if (pool_.size() == 1) return block(0, 0, static_cast<Id>(items));
  run(tasks, [&](std::size_t task) {
    const Id end = part_begin(items, task + 1, tasks);
    if (task != 0) return block(task, part_begin(items, task, tasks), end);
    const auto start = std::chrono::steady_clock::now();
    block(0, 0, end);
    const auto elapsed = static_cast<double>(
        std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count());
    // One slow step may be the scheduler's doing, so the estimate rises gradually.
    pace.nanoseconds = std::fmin(elapsed / end + 0.1, 2 * pace.nanoseconds);
  });
}

TROPISM_NOINLINE TROPISM_BODY void Crew::run(std::size_t count, Task task) {
  if (count == 1) return task(0);
  std::mutex mutex;
  std::exception_ptr failure;
  std::size_t failed = count;
  const auto guarded = [&](std::size_t index) {
    TROPISM_TRY { task(index); }
    TROPISM_CATCH_ALL {
      const std::lock_guard lock(mutex);
      if (index > failed) return;
      failed = index;
      failure = std::current_exception();
    }
  };
  executor_ ? executor_(count, guarded) : pool_(count, guarded);
  if (failure) std::rethrow_exception(failure);
}

#endif

}  // namespace tropism::detail
