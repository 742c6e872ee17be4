#include <tropism/models/flocking.hpp>
#include <tropism/models/lotka_volterra.hpp>
#include <tropism/models/predator_prey.hpp>
#include <tropism/models/schelling.hpp>

#include "use.hpp"

namespace api {

using tp::lotka_volterra::Predator;
using tp::lotka_volterra::Prey;
using tp::predator_prey::Grass;
using tp::predator_prey::Sheep;
using tp::predator_prey::Wolf;
using Models =
    tp::World<tp::Bird<>, tp::Resident, Sheep, Wolf, Grass, Prey, Predator, tp::LotkaVolterra<>>;

inline void flocking() {
  const tp::FlockingSettings settings{.count = 1,
                                      .extent = 1,
                                      .radius = 1,
                                      .crowding_radius = 1,
                                      .cohesion = 1,
                                      .separation = 1,
                                      .alignment = 1,
                                      .speed = 1};
  Models world(settings.world({.seed = 1}), settings);
  tp::Bird<>::populate(world);
  world.step();
  use(tp::Bird<tp::Order::shuffled>{.position = {0, 0}, .velocity = {1, 0}});
}

inline void schelling(Models& world) {
  const tp::SchellingSettings rule{
      .side = 1, .count = 1, .radius = 1, .minimum = 1, .tolerance = 0.5};
  tp::Resident::populate(world);
  const tp::Resident resident{.site = {0, 0}, .group = 1};
  const tp::SingleLattice<std::uint8_t>& town = world.shared(tp::kind<tp::Resident>);
  use(resident.alike(town, rule), resident.strangeness(town, rule),
      resident.is_content(town, tp::SchellingSettings::large()));
  const tp::SchellingCensus census = tp::schelling_census(world);
  use(census.content, census.segregation);
}

inline void predator_prey(Models& world, const Sheep& sheep, const Wolf& wolf) {
  const tp::PredatorPreySettings::Species species{.count = 1, .gain = 1, .breeding = 1};
  check(tp::PredatorPreySettings{.side = 1, .regrowth = 1, .sheep = species, .wolves = species},
        tp::PredatorPreySettings::large());
  tp::populate_meadow(world);
  const tp::predator_prey::Meadow& meadow = world.shared(tp::kind<Grass>);
  use(meadow.wait[sheep.site], meadow.flock.count(wolf.site), sheep.energy, wolf.energy);
  static_assert(std::is_same_v<tp::PredatorPreyWorld, tp::World<Sheep, Wolf, Grass>>);
}

inline void lotka_volterra(Models& world) {
  const tp::LotkaVolterraSettings rule{
      .a = 1, .b = 1, .c = 1, .d = 1, .time_step = 1, .agents_per_unit = 1};
  const tp::Vec2 at = tp::LotkaVolterra<tp::ForwardEuler>{.densities = {1, 1}}.densities;
  const auto rate = [&](const tp::Vec2& state) { return rule.rate(state); };
  use(rule.invariant(at), tp::ForwardEuler::advance(at, 1, rate),
      tp::RungeKutta4::advance(at, 1, rate));
  tp::populate_lotka_volterra(world, at);
}

}  // namespace api
