// A balloon on a string, in gusts of wind: Verlet particles that a user's type extends.

#include <tropism/app.hpp>
#include <tropism/physics/spring.hpp>

namespace tp = tropism;

struct Knot : tp::IParticle<Knot> {
  using IParticle::IParticle;
  double radius = 0;  // the last knot is the balloon

  // Wind and lift. The base adds gravity and drag, and moves the knot.
  tp::Vec2 interact(const auto& around) const {
    const auto time = static_cast<double>(around.now());
    const double gust = tp::sine(time / 30 - position[1] / 22);
    return radius > 0 ? tp::Vec2(-0.5 * tp::cosine(time / 130), 0.7) : tp::Vec2(0.035 * gust, 0);
  }

  tp::Sphere<2> balloon() const { return {position + tp::Vec2(0, radius), radius}; }

  void show(auto& canvas) const {
    if (radius == 0) return;
    canvas.draw(balloon(), tp::Colour::hex(0xd8433b));
    canvas.draw(tp::Sphere{position + tp::Vec2(-0.35, 1.4) * radius, radius / 5},
                tp::Colour(1, 1, 1, 0.55));
  }

  void fields(auto& field) {
    IParticle::fields(field);
    field("radius", radius);
  }
};

using String = tp::Spring<Knot>;

// Leaves a faint copy of the string and the balloon every few steps.
struct Strobe : tp::IDynamics<Strobe> {
  void update(auto& turn) {
    if (turn.now() % 8 != 7 || turn.now() < 110) return;
    const auto ink = tp::Colour::hsv(0.35 + static_cast<double>(turn.now()) / 700, 0.7, 0.8);
    for (const String& string : turn.all(tp::kind<String>)) {
      const Knot& end = *turn.find(string.b);
      turn.draw(tp::Segment{turn.find(string.a)->position, end.position},
                {{ink.red, ink.green, ink.blue, 0.6}, 0.6});
      if (end.radius > 0) turn.draw(end.balloon(), {{ink.red, ink.green, ink.blue, 0.12}});
    }
  }
  void fields(auto&) {}
};

int main(int argc, char** argv) {
  Knot::Settings air{.gravity = {0, -0.01}, .drag = 0.02};
  tp::SpringSettings springs{.relaxations = 60};
  int count = 40;

  tp::App app("rope", "A balloon on a string of Verlet particles.", {.steps = 440, .pauses = true});
  app.refuse("--seed");
  app.refuse("--rng");
  app.option("--count", count, "Knots in the string");
  app.option("--drag", air.drag, "The share of speed lost in each step");
  app.option("--relaxations", springs.relaxations, "More make the string stiffer");

  return app.run(argc, argv, [&] {
    tp::require_between("count", count, 2, 1e6);
    tp::World<Knot, String, Strobe> world(app.world(), air, springs);
    const double gap = 160.0 / (count - 1);
    tp::Handle<Knot> below;
    for (int i = 0; i < count; ++i) {
      const bool is_balloon = i == count - 1;
      Knot knot({0, i * gap}, is_balloon ? 8 : 40.0 / count);
      knot.locked = i == 0;
      knot.radius = is_balloon ? 13 : 0;
      const auto above = world.add(knot);
      if (below) world.add(String(below, above, gap));
      below = above;
    }
    world.add(Strobe{});
    return world;
  });
}
