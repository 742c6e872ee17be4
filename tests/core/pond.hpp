#pragma once
// A model with every sort of state that a world can hold, for the tests of a host's loop.

#include <tropism/core/network.hpp>
#include <vector>

#include "support/helpers.hpp"

namespace pond {

struct Weather {
  double wind = 0.3;
  void fields(auto& field) { field("wind", wind); }
};

/// Parallel. It flocks, links, sleeps, draws, breeds and dies.
struct Bee : tp::IAgent<Bee> {
  using Settings = Weather;
  using Links = tp::Undirected<float>;

  tp::Vec2 position = {0, 0};
  tp::Handle<Bee> nearest = {};

  struct Seen {
    tp::Vec2 push;
    tp::Handle<Bee> first;
  };

  Seen interact(const auto& around) const {
    Seen seen{{0, 0}, {}};
    for (const auto& [other, offset, distance2] : around.within(2)) {
      seen.push -= offset / 16;
      if (!seen.first) seen.first = other.handle();
    }
    for (const Bee& other : around.linked(handle())) seen.push += tp::unit(other.position) / 8;
    return seen;
  }

  void update(const Seen& seen, auto& step) {
    position += seen.push + step.random().direction() * step.settings().wind;
    nearest = seen.first;
    const double lot = step.random().uniform(0, 1);
    if (lot < 0.02) step.spawn(Bee{.position = position});
    if (lot < 0.04) step.draw(position);
    if (lot > 0.04 && lot < 0.08) step.sleep_for(step.random().uniform(1, 9));
    if (lot > 0.5 && lot < 0.55 && nearest) step.link(nearest, lot);
    if (lot > 0.98) step.remove();
  }

  void fields(auto& field) { field("nearest", nearest); }
};

struct Larder {
  std::vector<std::uint64_t> eaten;
  void fields(auto& field) { field("eaten", eaten); }
};

/// In place and sized, and it owns memory. It eats bees.
struct Toad : tp::IAgent<Toad> {
  using Shared = Larder;
  static inline bool copies_fail = false;

  struct Fragile {
    Fragile() = default;
    Fragile(const Fragile&) { check(); }
    Fragile(Fragile&&) = default;
    Fragile& operator=(const Fragile&) {
      check();
      return *this;
    }
    Fragile& operator=(Fragile&&) = default;
    static void check() {
      if (copies_fail) throw tp::Error("no copy");
    }
  };

  tp::Vec2 position = {0, 0};
  std::vector<tp::Vec2> meals = {};
  Fragile fragile = {};

  tp::Box2 bounds() const { return {position - tp::Vec2(1, 1), position + tp::Vec2(1, 1)}; }

  void update(auto& turn) {
    position += turn.random().direction() * (turn.any_within(3) ? 2 : 1);
    const auto bee = turn.nearest(tp::kind<Bee>);
    if (!bee || !turn.random().chance(0.2)) return;
    meals.push_back(position);
    turn.shared().eaten.push_back(bee->other.key());
    turn.remove(bee->other.handle());
  }

  void fields(auto& field) { field("meals", meals); }
};

using World = tp::World<Bee, Toad>;

inline double side_for(int bees) { return 2 * std::ceil(std::sqrt(bees)); }

/// From 5000 bees, each step reorders their storage.
inline World make(int bees, tp::WorldSettings settings = {.threads = 1}) {
  const double side = side_for(bees);
  settings.cell_size = 2;
  settings.space = tp::torus(side, side);
  World world(settings);
  const tp::Box2 all{{0, 0}, {side, side}};
  for (int i = 0; i < bees; ++i) world.add(Bee{.position = world.random().point_in(all)});
  for (int i = 0; i < 6; ++i) world.add(Toad{.position = world.random().point_in(all)});
  return world;
}

/// What a host may do between steps. It leaves notes that only the next step acts on.
inline void meddle(World& world) {
  std::vector<tp::Handle<Bee>> bees;
  for (const Bee& bee : world.all()) bees.push_back(bee.handle());
  const auto any = [&] { return bees[world.random().below(bees.size())]; };
  world.edit(any())->position += tp::Vec2(-7, 1000);
  for (int i = 0; i < 8; ++i) world.wake(any());
  const tp::Handle<Bee> from = any();
  world.link(from, any(), 2);
  for (int i = 0; i < 4; ++i) world.remove(any());
  world.add(Bee{.position = world.random().direction()});
  world.settings().wind = world.random().uniform(0, 1);
}

}  // namespace pond
