#pragma once
// Wolves, sheep and grass, as in the ABM Frameworks Comparison, except that a child first acts, and
// can first be eaten, in the step after its birth.

#include <tropism/core/world.hpp>
#include <tropism/space/multi_lattice.hpp>

namespace tropism {

/// The defaults are the comparison's small size.
struct PredatorPreySettings {
  struct Species {
    std::size_t count = 0;  ///< at the start
    double gain = 1;        ///< the energy in a meal
    double breeding = 0;    ///< the chance in each step

    void fields(auto& field) {
      field("count", count);
      field("gain", gain);
      field("breeding", breeding);
    }
  };

  int side = 25;
  int regrowth = 20;  ///< the steps from one meal in a cell to the next
  Species sheep = {60, 5, 0.2}, wolves = {40, 13, 0.1};

  static PredatorPreySettings large() { return {100, 10, {1000, 5, 0.4}, {500, 13, 0.2}}; }

  void validate() const {
    require_between("side", side, 1, 30'000);
    require_between("regrowth", regrowth, 1, 30'000);
    require_between("sheep.gain", sheep.gain, 0, 1e9);
    require_between("wolves.gain", wolves.gain, 0, 1e9);
    require_between("sheep.breeding", sheep.breeding, 0, 1);
    require_between("wolves.breeding", wolves.breeding, 0, 1);
  }

  void fields(auto& field) {
    field("side", side);
    field("regrowth", regrowth);
    field("sheep", sheep);
    field("wolves", wolves);
  }
};

namespace predator_prey {

struct Sheep;

struct Meadow {
  CellField<std::int16_t> wait;       ///< the steps until the grass is grown
  MultiLattice<Handle<Sheep>> flock;  ///< filled by the sheep in each step, for the wolves

  void fields(auto& field) {
    field("wait", wait);
    field("flock", flock);
  }
};

}  // namespace predator_prey

namespace detail {

/// What sheep and wolves have in common.
template <class Derived>
struct Animal : IDynamics<Derived> {
  using Settings = PredatorPreySettings;
  using Shared = predator_prey::Meadow;
  using Species = Settings::Species;
  static constexpr Order order = Order::shuffled;

  Site2 site = Site2::Zero();
  double energy = 0;

  static void scatter(auto& world, const Species& species) {
    for (std::size_t i = 0; i < species.count; ++i) {
      Derived animal;
      animal.site = world.shared(kind<Derived>).wait.shape().random_site(world.random());
      animal.energy = std::floor(world.random().uniform(0, 2 * species.gain));
      world.add(animal);
    }
  }

  TROPISM_INLINE void wander(auto& turn) {
    site = turn.shared().wait.shape().random_neighbour(site, turn.random());
    energy -= 1;
  }

  TROPISM_INLINE void starve_or_breed(auto& turn, const Species& species) {
    if (energy < 0) return turn.remove();
    if (!turn.random().chance(species.breeding)) return;
    energy /= 2;
    turn.spawn(static_cast<const Derived&>(*this));
  }

  void fields(auto& field) {
    field("site", site);
    field("energy", energy);
  }
};

}  // namespace detail

namespace predator_prey {

struct Sheep : detail::Animal<Sheep> {
  TROPISM_INLINE void interact(auto& turn) {
    const Settings& rule = turn.settings();
    wander(turn);
    if (std::int16_t& wait = turn.shared().wait[site]; wait == 0) {
      energy += rule.sheep.gain;
      wait = static_cast<std::int16_t>(rule.regrowth);
    }
    if (energy >= 0) turn.shared().flock.add(site, handle());
    starve_or_breed(turn, rule.sheep);
  }

  void show(auto& canvas) const { canvas.draw(Sphere{centre_of(site), 0.3}, Colour(1, 1, 0.97)); }
};

struct Wolf : detail::Animal<Wolf> {
  TROPISM_INLINE void interact(auto& turn) {
    wander(turn);
    const auto prey = turn.shared().flock.take_random(site, turn.random());
    if (prey && turn.remove(*prey)) energy += turn.settings().wolves.gain;
    starve_or_breed(turn, turn.settings().wolves);
  }

  void show(auto& canvas) const {
    canvas.draw(Sphere{centre_of(site), 0.4}, Colour::hex(0x3b2230));
  }
};

/// One member tends the whole meadow, once the animals have acted.
struct Grass : IDynamics<Grass> {
  using Settings = PredatorPreySettings;
  using Shared = Meadow;

  void update(auto& turn) {
    for (std::int16_t& wait : turn.shared().wait.values())
      wait = static_cast<std::int16_t>(wait > 0 ? wait - 1 : 0);
    turn.shared().flock.clear();
  }

  void show(auto& canvas) const {
    canvas.shared().wait.draw(canvas, [&](double wait) {
      const double bare = wait == 0 ? 0 : 0.3 + 0.7 * wait / canvas.settings().regrowth;
      return blend(Colour::hex(0x4f9650), Colour::hex(0xd9c08a), bare);
    });
  }

  void fields(auto&) {}
};

}  // namespace predator_prey

/// Lays out the meadow and adds the animals. The world lists Sheep before Wolf, and Grass.
template <class... Kinds>
void populate_meadow(World<Kinds...>& world) {
  using namespace predator_prey;
  const PredatorPreySettings& rule = world.settings(kind<Grass>);
  const LatticeShape<2> shape(rule.side, rule.side);
  Meadow& meadow = world.shared(kind<Grass>);
  meadow = {CellField<std::int16_t>(shape), MultiLattice<Handle<Sheep>>(shape)};
  for (std::int16_t& wait : meadow.wait.values())
    if (world.random().chance(0.5))
      wait = static_cast<std::int16_t>(1 + world.random().below(rule.regrowth));
  world.add(Grass{});
  Sheep::scatter(world, rule.sheep);
  Wolf::scatter(world, rule.wolves);
}

using PredatorPreyWorld = World<predator_prey::Sheep, predator_prey::Wolf, predator_prey::Grass>;

}  // namespace tropism
