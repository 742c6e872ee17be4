#pragma once
// dx/dt = ax - bxy and dy/dt = dxy - cy for prey x and predators y: as equations, and as agents.

#include <tropism/core/world.hpp>

namespace tropism {

struct LotkaVolterraSettings {
  double a = 1.5, b = 1, c = 3, d = 1;
  double time_step = 0.002;
  double agents_per_unit = 5000;  ///< how many Prey or Predators make one unit of x or y

  /// dx/dt and dy/dt.
  Vec2 rate(const Vec2& at) const {
    return {a * at[0] - b * at[0] * at[1], d * at[0] * at[1] - c * at[1]};
  }

  /// Constant along an exact solution.
  double invariant(const Vec2& at) const {
    return d * at[0] - c * logarithm(at[0]) + b * at[1] - a * logarithm(at[1]);
  }

  void validate() const {
    require_non_negative("a", a);
    require_non_negative("b", b);
    require_non_negative("c", c);
    require_non_negative("d", d);
    require_non_negative("time_step", time_step);
    require_at_least("agents_per_unit", agents_per_unit, 1);
  }

  void fields(auto& field) {
    field("a", a);
    field("b", b);
    field("c", c);
    field("d", d);
    field("time_step", time_step);
    field("agents_per_unit", agents_per_unit);
  }
};

/// An integrator gives the state a time `h` later, from `rate(state)`. This one spirals outwards.
struct ForwardEuler {
  static Vec2 advance(const Vec2& state, double h, const auto& rate) {
    return state + rate(state) * h;
  }
};

struct RungeKutta4 {
  static Vec2 advance(const Vec2& state, double h, const auto& rate) {
    const Vec2 k1 = rate(state);
    const Vec2 k2 = rate(state + k1 * (h / 2));
    const Vec2 k3 = rate(state + k2 * (h / 2));
    const Vec2 k4 = rate(state + k3 * h);
    return state + (k1 + k2 * 2 + k3 * 2 + k4) * (h / 6);
  }
};

/// The equations, as a dynamic.
template <class Integrator = RungeKutta4>
struct LotkaVolterra : IDynamics<LotkaVolterra<Integrator>> {
  using Settings = LotkaVolterraSettings;

  Vec2 densities = Vec2::Ones();  ///< x and y

  void update(auto& turn) {
    const Settings& rule = turn.settings();
    densities = Integrator::advance(densities, rule.time_step,
                                    [&](const Vec2& at) { return rule.rate(at); });
    if (!(densities[0] >= 0 && densities[1] >= 0 && std::isfinite(densities[0] + densities[1])))
      detail::fail({"the Lotka-Volterra densities are negative or not finite at step ", turn.now(),
                    ": they must start at 0 or more, and time_step may be too long"});
  }

  void fields(auto& field) { field("densities", densities); }
};

namespace lotka_volterra {

struct Predator;

/// In a step of length h, it breeds with chance ah and is eaten with chance byh.
struct Prey : IDynamics<Prey> {
  using Settings = LotkaVolterraSettings;

  double interact(const auto& around) const {
    return static_cast<double>(around.all(kind<Predator>).count());
  }

  void update(double predators, auto& step) {
    const Settings& rule = step.settings();
    if (step.random().chance(rule.a * rule.time_step)) step.spawn(Prey{});
    if (step.random().chance(rule.b * rule.time_step * predators / rule.agents_per_unit))
      step.remove();
  }

  void fields(auto&) {}
};

/// In a step of length h, it breeds with chance dxh and dies with chance ch.
struct Predator : IDynamics<Predator> {
  using Settings = LotkaVolterraSettings;

  double interact(const auto& around) const {
    return static_cast<double>(around.all(kind<Prey>).count());
  }

  void update(double prey, auto& step) {
    const Settings& rule = step.settings();
    if (step.random().chance(rule.d * rule.time_step * prey / rule.agents_per_unit))
      step.spawn(Predator{});
    if (step.random().chance(rule.c * rule.time_step)) step.remove();
  }

  void fields(auto&) {}
};

}  // namespace lotka_volterra

/// Adds the Prey and Predators that make up `densities`.
template <class... Kinds>
void populate_lotka_volterra(World<Kinds...>& world, const Vec2& densities = Vec2::Ones()) {
  using lotka_volterra::Prey, lotka_volterra::Predator;
  const Vec2 counts = densities * world.settings(kind<Prey>).agents_per_unit;
  const auto most = static_cast<double>(world.world_settings().max_population);
  require_between("the number of prey", counts[0], 0, most);
  require_between("the number of predators", counts[1], 0, most);
  for (auto left = std::llround(counts[0]); left > 0; --left) world.add(Prey{});
  for (auto left = std::llround(counts[1]); left > 0; --left) world.add(Predator{});
}

}  // namespace tropism
