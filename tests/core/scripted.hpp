#pragma once
// One world type whose kinds run whatever a test gives them, so that many tests share one
// compilation.

#include <functional>
#include <tropism/core/world.hpp>

#include "support/helpers.hpp"

namespace scripted {

struct Ant;
struct Bee;
struct Clock;
using State = tp::detail::State<Ant, Bee, Clock>;
using World = tp::World<Ant, Bee, Clock>;
using AntAround = tp::Around<State, Ant>;
using AntStep = tp::Step<State, Ant>;
using BeeTurn = tp::Turn<State, Bee>;
using ClockTurn = tp::Turn<State, Clock>;

struct Script;

struct Hive {
  double honey = 0;
  void fields(auto& field) { field("honey", honey); }
};

/// Parallel.
struct Ant : tp::IAgent<Ant> {
  using Settings = Script;
  using Shared = Hive;
  tp::Vec2 position = {0, 0}, velocity = {0, 0};
  double value = 0;
  tp::Handle<Ant> mate = {};
  std::vector<int> memory = {};

  double interact(const auto& around) const {
    return around.settings().ant_interact ? around.settings().ant_interact(*this, around) : 0;
  }
  void update(double seen, auto& step) {
    if (step.settings().ant_update) step.settings().ant_update(*this, seen, step);
  }
  void fields(auto& field) {
    field("value", value);
    field("mate", mate);
    field("memory", memory);
  }
};

/// In place, shuffled.
struct Bee : tp::IAgent<Bee> {
  using Settings = Script;
  using Shared = Hive;
  static constexpr tp::Order order = tp::Order::shuffled;
  tp::Vec2 position = {0, 0};

  void interact(auto& turn) {
    if (turn.settings().bee_interact) turn.settings().bee_interact(*this, turn);
  }
  void update(auto& turn) {
    if (turn.settings().bee_update) turn.settings().bee_update(*this, turn);
  }
};

/// In place, with no position.
struct Clock : tp::IDynamics<Clock> {
  using Settings = Script;
  int ticks = 0;

  void update(auto& turn) {
    ++ticks;
    if (turn.settings().clock_update) turn.settings().clock_update(*this, turn);
  }
};

struct Script {
  std::function<double(const Ant&, const AntAround&)> ant_interact = {};
  std::function<void(Ant&, double, AntStep&)> ant_update = {};
  std::function<void(Bee&, BeeTurn&)> bee_interact = {}, bee_update = {};
  std::function<void(Clock&, ClockTurn&)> clock_update = {};
  double pace = 1;

  void validate() const { tp::require_positive("pace", pace); }
};

inline World world_of(int ants, int bees, const Script& script,
                      const tp::WorldSettings& settings = threaded({}, 3)) {
  World world(settings, script);
  for (int i = 0; i < ants; ++i) world.add(Ant{.position = {i, 0}});
  for (int i = 0; i < bees; ++i) world.add(Bee{.position = {i, 1}});
  return world;
}

}  // namespace scripted
