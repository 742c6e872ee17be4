// A sheet of particles and springs that falls over a ball, in 3D.

#include <array>
#include <tropism/app.hpp>
#include <tropism/physics/spring.hpp>
#include <tropism/space/cell_field.hpp>

namespace tp = tropism;

struct Knot : tp::IParticle<Knot, 3> {
  using IParticle::IParticle;
  void show(auto&) const {}
};

using Thread = tp::Spring<Knot>;

// Pushes knots out to its surface, and holds them back there.
struct Ball : tp::IAgent<Ball, 3> {
  tp::Vec3 position = tp::Vec3::Zero();
  double radius = 22;

  void update(auto& turn) {
    for (const auto& [knot, offset, distance2] : turn.within(tp::kind<Knot>, radius)) {
      Knot& touching = turn.edit(knot);
      touching.position = position + tp::with_length(offset, radius);
      touching.velocity *= 0.5;
    }
  }

  void show(auto&) const {}

  void fields(auto& field) {
    field("position", position);
    field("radius", radius);
  }
};

// One square of the weave, for the picture: it is shaded by the way that it faces.
struct Patch : tp::IDynamics<Patch> {
  std::array<tp::Handle<Knot>, 4> corners;
  tp::Colour colour;

  void show(auto& canvas) const {
    std::array<tp::Vec3, 4> at;
    for (std::size_t i = 0; i < 4; ++i) {
      const Knot* knot = canvas.find(corners[i]);
      if (knot == nullptr) return;
      at[i] = knot->position;
    }
    const tp::Vec3 normal = tp::unit(tp::cross(at[2] - at[0], at[3] - at[1]));
    const double light = tp::dot(normal, tp::unit(tp::Vec3(-0.3, -0.7, 0.8)));
    canvas.draw(tp::Polygon{at}, tp::blend(tp::Colour::hex(0x1c1530), colour, 0.62 + 0.38 * light));
  }

  void fields(auto& field) {
    field("corners", corners);
    field("tint", colour);
  }
};

int main(int argc, char** argv) {
  Knot::Settings air{.gravity = {0, 0, -0.02}, .drag = 0.02};
  tp::SpringSettings springs{.relaxations = 12};
  int side = 61;

  tp::App app("cloth", "A sheet of Verlet particles falls over a ball.", {.steps = 260});
  app.refuse("--seed");
  app.refuse("--rng");
  app.option("--side", side, "Knots along an edge");
  app.slider("--side", 2, 100);
  app.option("--drag", air.drag, "The share of speed lost in each step");
  app.option("--relaxations", springs.relaxations, "More make the cloth stiffer");

  return app.run(argc, argv, [&] {
    tp::require_between("side", side, 2, 2000);
    const tp::Space floor{.z = tp::walled(-36, 100)};
    tp::World<Knot, Thread, Ball, Patch> world(app.world({.cell_size = 8, .space = floor}), air,
                                               springs);
    const double gap = 100.0 / (side - 1);
    tp::CellField<tp::Handle<Knot>> knots({side, side});
    for (int y = 0; y < side; ++y)
      for (int x = 0; x < side; ++x)
        knots[{x, y}] = world.add(Knot({x * gap - 50, y * gap - 50, 24}));

    // Threads that do not touch come in a row, so that the processor can overlap their work.
    const auto weave = [&](const tp::Site2& step, double strength) {
      const double rest = gap * tp::length(step.cast<double>());
      for (int start = 0; start < 3; ++start)
        for (int cell = 0; cell < side * side; ++cell)
          if (const tp::Site2 at(cell % side, cell / side);
              (at[0] + at[1]) % 3 == start && knots.shape().contains(at + step))
            world.add(Thread(knots[at], knots[at + step], rest, strength).styled({{0, 0, 0, 0}}));
    };
    for (const tp::Site2& step : {tp::Site2(1, 0), tp::Site2(0, 1)}) weave(step, 1);
    for (const tp::Site2& step : {tp::Site2(1, 1), tp::Site2(1, -1)}) weave(step, 0.1);
    for (const tp::Site2& step : {tp::Site2(2, 0), tp::Site2(0, 2)}) weave(step, 0.1);

    const tp::Colour red = tp::Colour::hex(0xd8433b);
    const tp::Colour cream = tp::Colour::hex(0xfff4e0);
    for (int y = 0; y + 1 < side; ++y)
      for (int x = 0; x + 1 < side; ++x)
        world.add(
            Patch{{},
                  {knots[{x, y}], knots[{x + 1, y}], knots[{x + 1, y + 1}], knots[{x, y + 1}]},
                  tp::blend(cream, red, (x / 4 % 2 + y / 4 % 2) / 2.0)});
    world.add(Ball{});
    return world;
  });
}
