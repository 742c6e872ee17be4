// Predators hunt prey, which graze on food. Each meal feeds exactly one mouth.

#include <cstdio>
#include <tropism/app.hpp>
#include <tropism/behaviors/boids.hpp>
#include <tropism/behaviors/steering.hpp>
#include <tropism/physics/collisions.hpp>

namespace tp = tropism;

const tp::Box2 meadow{{0, 0}, {1500, 1000}};

struct Food : tp::IAgent<Food> {
  Vec position = {0, 0};

  void update(auto& step) { step.settle(); }
  void show(auto& canvas) const {
    canvas.draw(tp::Sphere{position, 3.5}, tp::Colour::hex(0x7fb069));
  }
  void fields(auto& field) { field("position", position); }
};

/// Keeps food growing, up to what the meadow can bear.
struct Sower : tp::IDynamics<Sower> {
  std::size_t rate = 3;

  void update(auto& turn) {
    const std::size_t grown = turn.all(tp::kind<Food>).count();
    for (std::size_t i = 0; i < rate && grown + i < 1000; ++i)
      turn.spawn(Food{.position = turn.random().point_in(meadow)});
  }
  void fields(auto& field) { field("rate", rate); }
};

/// It eats what it touches, starves when its energy is gone, and divides when that reaches 2.
template <class Self, class Meal, class Steering>
struct Animal : tp::IVehicle<Self, Steering> {
  using Base = tp::IVehicle<Self, Steering>;

  struct Shared {
    std::size_t born = 0, starved = 0, meals = 0;

    void fields(auto& field) {
      field("born", born);
      field("starved", starved);
      field("meals", meals);
    }
  };

  double energy = 1;

  auto shape() const { return tp::Sphere{this->position, Self::radius}; }
  tp::Box2 bounds() const { return tp::bounding_box(shape()); }

  auto interact(const auto& around) const {
    const auto meal = tp::touching(*this, around, tp::kind<Meal>).nearest();
    return std::pair(Base::interact(around), meal ? meal->other.handle() : tp::Handle<Meal>());
  }

  void update(const std::pair<tp::Vec2, tp::Handle<Meal>>& seen, auto& step) {
    Base::update(seen.first, step);
    tp::eat(*this, step, seen.second, [this](const Meal&, auto& turn) {
      energy += Self::nourishment;
      ++turn.shared().meals;
    });
    energy -= Self::hunger;
    if (energy <= 0) {
      step.remove();
      step.request([](auto& turn) { ++turn.shared().starved; });
    } else if (energy >= 2) {
      energy /= 2;
      step.spawn(born_at(this->position, step.random()));
      step.request([](auto& turn) { ++turn.shared().born; });
    }
  }

  static Self born_at(const tp::Vec2& place, tp::Random& random) {
    Self animal;
    animal.position = place;
    animal.velocity = random.direction();
    return animal;
  }

  void fields(auto& field) {
    Base::fields(field);
    field("energy", energy);
  }
};

struct Predator;
using Graze = tp::Priority<tp::Evade<Predator>, tp::Pursue<Food>, tp::Wander>;
struct Prey : Animal<Prey, Food, tp::Weighted<Graze, tp::Separate, tp::Tail>> {
  static constexpr double radius = 5, nourishment = 0.2, hunger = 0.0015;
};

using Stalk = tp::Priority<tp::Pursue<Prey>, tp::Wander>;
struct Predator : Animal<Predator, Prey, tp::Weighted<Stalk, tp::Separate, tp::Tail>> {
  static constexpr double radius = 9, nourishment = 0.15, hunger = 0.002;
};

int main(int argc, char** argv) {
  Prey::Settings prey{
      .max_speed = 2.4, .max_force = 0.14, .size = 14, .colour = tp::Colour::hex(0x2a6f97)};
  prey.steering.get<tp::Evade<Predator>>().radius = 60;
  prey.steering.get<tp::Pursue<Food>>().radius = 30;
  prey.steering.get<tp::Tail>() = {.points = 14, .width = 0.9};
  Predator::Settings predator{
      .max_speed = 2.7, .max_force = 0.16, .size = 30, .colour = tp::Colour::hex(0xd1361f)};
  predator.steering.get<tp::Pursue<Prey>>().radius = 80;
  predator.steering.get<tp::Tail>() = {.points = 40, .width = 1.8};
  std::size_t count = 150;
  std::size_t predators = 6;
  Sower sower;

  tp::App app("hunt", "Predators hunt prey, which graze on food.", {.steps = 2000});
  app.option("--count", count, "Prey at the start", tp::Footprint::of<Prey>());
  app.option("--predators", predators, "At the start", tp::Footprint::of<Predator>());
  app.option("--food", sower.rate, "New in each step, while there is less than 1000");
  app.option("--prey-speed", prey.max_speed, "At most, for each step");
  app.option("--predator-speed", predator.max_speed, "At most, for each step");

  const auto make_world = [&] {
    tp::require_positive("prey-speed", prey.max_speed);
    tp::require_positive("predator-speed", predator.max_speed);
    const tp::Space torus = tp::torus(meadow.high[0], meadow.high[1]);
    tp::World<Food, Prey, Predator, Sower> world(app.world({.cell_size = 60, .space = torus}), prey,
                                                 predator);
    tp::Random& random = world.random();
    for (int i = 0; i < 600; ++i) world.add(Food{.position = random.point_in(meadow)});
    for (std::size_t i = 0; i < count; ++i)
      world.add(Prey::born_at(random.point_in(meadow), random));
    for (std::size_t i = 0; i < predators; ++i)
      world.add(Predator::born_at(random.point_in(meadow), random));
    world.add(sower);
    return world;
  };
  const auto report = [](const auto& world) {
    const auto print = [&](const char* name, auto kind) {
      const auto& [born, starved, meals] = world.shared(kind);
      std::printf("%s: %zu alive, %zu born, %zu starved, %zu meals\n", name, world.count(kind),
                  born, starved, meals);
    };
    print("prey", tp::kind<Prey>);
    print("predators", tp::kind<Predator>);
  };
  return app.run(argc, argv, make_world, report, [](const auto& world, tp::Plot& plot) {
    plot("food", world.count(tp::kind<Food>));
    plot("prey", world.count(tp::kind<Prey>));
    plot("predators", world.count(tp::kind<Predator>));
  });
}
