#pragma once

#include <tropism/core/detail/state.hpp>

// A namespace of its own, so that a call with a world among its arguments finds nothing of detail.
namespace tropism::detail::worlds {

/// The functions that are the same in World, MpiWorld and BasicGpuWorld. None of them reads a
/// member, so none involves another rank or a device, except through `Own::step()`.
/// `Own::state()` gives the State.
template <class Own, class First = void, class... Others>
class AnyWorld {
 public:
  void run(std::uint64_t steps) {
    for (; steps > 0; --steps) static_cast<Own&>(*this).step();
  }

  /// Calls `observer(world)` after each step, which may return false to stop, and must then do so
  /// on every rank. Returns the number of steps taken.
  template <class Observer>
  std::uint64_t run(std::uint64_t steps, Observer&& observer) {
    static_assert(std::is_invocable_v<Observer&, Own&>, "run calls observer(world).");
    Own& world = static_cast<Own&>(*this);
    for (std::uint64_t done = 0; done < steps;) {
      world.step();
      ++done;
      if (!detail::goes_on(observer, world)) return done;
    }
    return steps;
  }

  /// The number of steps so far, which is the number of the next.
  std::uint64_t now() const { return own().state().now; }
  /// The settled members that will wake by themselves, after sleep_for() or sleep_until().
  std::size_t count_sleeping() const { return own().state().count_sleeping(); }
  const WorldSettings& world_settings() const { return own().state().settings; }
  const Space& space() const { return world_settings().space; }

  /// For setting a model up. With Rng::java it is the stream that the members go on with.
  Random& random() { return own().state().stream; }

  /// Changes take effect, and are validated, at the next step.
  template <class Kind = First>
  auto& settings(KindTag<Kind> = {}) {
    return own().state().template settings_of<Kind>();
  }
  template <class Kind = First>
  const auto& settings(KindTag<Kind> = {}) const {
    return own().state().template settings_of<Kind>();
  }

  template <class Kind = First>
  auto& shared(KindTag<Kind> = {}) {
    return own().state().template shared_of<Kind>();
  }
  template <class Kind = First>
  const auto& shared(KindTag<Kind> = {}) const {
    return own().state().template shared_of<Kind>();
  }

 private:
  const Own& own() const { return static_cast<const Own&>(*this); }
};

}  // namespace tropism::detail::worlds
