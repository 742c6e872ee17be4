#pragma once
// One step of a world, in four stages: sort, interact, update and commit.

#include <tropism/core/detail/commit_stage.hpp>
#include <tropism/core/detail/in_parallel.hpp>
#include <tropism/core/detail/in_turn.hpp>
#include <tropism/core/detail/sort_stage.hpp>

namespace tropism::detail {

template <class Own, class... Kinds>
class Cycle {
 public:
  explicit Cycle(Own& state) : state_(state) {}

  /// A step that throws still ends, with whatever was done before the exception.
  TROPISM_NOINLINE void step() {
    check();
    begin();
    attempt([this] {
      sort();
      interact();
      (update<Kinds>(), ...);
    });
    commit();
  }

  void validate() { (validate_if_able(part<typename SettingsOf<Kinds>::type>(state_.parts)), ...); }

  /// Brings the pools up to date with what the host has done since the last step.
  void tidy() {
    state_.end_edits();
    (state_.template pool<Kinds>().sweep(), ...);
  }

  /// The parts of step(), for a world that has more to do between them.
  void check() {
    if (state_.stepping) fail({"step() was called from inside a step"});
    validate();
    tidy();
  }

  void begin() { state_.stepping = true; }

  /// Does nothing after a failure, and keeps an exception for commit().
  void attempt(const auto& work) {
    if (!failure_.first) failure_.guard(work);
  }

  void sort() { (sort<Kinds>(), ...); }

  void interact() {
    if constexpr (!compiling_for_gpu) (Contract<Kinds>(state_).interact(), ...);
  }

  template <class Kind>
  void update() {
    if constexpr (!compiling_for_gpu) Contract<Kind>(state_).update();
  }

  void commit() {
    CommitStage<Own, Kinds...>(state_, failure_).run();
    if (failure_.first) recover_and_throw();
  }

 private:
  template <class Kind>
  using Contract =
      std::conditional_t<Parallel<Own, Kind>, InParallel<Own, Kind>, InTurn<Own, Kind>>;

  template <class Kind>
  void sort() {
    if constexpr (Parallel<Own, Kind> && Agent<Kind>)
      SortStage<Kind>(state_.template pool<Kind>(), state_.crew).run(state_.now);
  }

  /// The indexes may be half made, and positions unchecked.
  TROPISM_COLD void recover_and_throw() {
    (state_.template pool<Kinds>().tracker.start_over(), ...);
    for (const auto& desk : state_.desks)
      for (auto& searcher : desk->searchers) reset(searcher);
    (state_.template pool<Kinds>().edit_all(), ...);
    std::rethrow_exception(failure_.first);
  }

  Own& state_;
  Failure failure_;
};

template <template <class...> class AnyState, class... Kinds>
Cycle(AnyState<Kinds...>&) -> Cycle<AnyState<Kinds...>, Kinds...>;

}  // namespace tropism::detail
