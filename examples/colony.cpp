// A colony of cells that grow, divide and push. They use oxygen faster than it diffuses in from
// the walls, so those in the middle starve.

#include <algorithm>
#include <cstdio>
#include <tropism/app.hpp>
#include <tropism/space/field.hpp>

namespace tp = tropism;

using Oxygen = tp::Field<3>;

struct Cell : tp::IAgent<Cell, 3> {
  using Shared = Oxygen;
  struct Settings {
    double uptake = 0.2, need = 0.25;
    void fields(auto& field) { field("uptake", uptake), field("need", need); }
  };

  Vec position = {0, 0, 0};
  double radius = 0.5;
  bool is_alive = true;

  struct Felt {
    Vec push = Vec::Zero();
    double pressure = 0;
  };

  Felt interact(const auto& around) const {
    Felt felt;
    for (const auto& [other, offset, distance2] : around.within(radius + 0.63)) {
      const double overlap = std::max(0.0, radius + other.radius - std::sqrt(distance2));
      felt.push -= tp::with_length(offset, 0.4 * overlap);
      felt.pressure += overlap;
    }
    return felt;
  }

  void update(const Felt& felt, auto& step) {
    const double oxygen = step.shared()(position);
    is_alive = is_alive && oxygen >= step.settings().need;
    if (is_alive) step.deposit(step.shared(), position, -step.settings().uptake * oxygen);
    if (is_alive && felt.pressure < 1) radius += step.random().uniform(0, 0.03) * oxygen;
    position += felt.push;
    if (radius < 0.63) return;  // twice a newborn's volume
    const Vec apart = 0.3 * step.random().direction_like(position);
    step.spawn(Cell{.position = position + apart});
    *this = Cell{.position = position - apart};
  }

  void show(auto& canvas) const {
    if (position[0] > 0 && position[1] < 0) return;  // a quarter is cut away
    const double fed = std::clamp(2.5 * canvas.shared()(position) - 0.6, 0.0, 1.0);
    const tp::Colour living = tp::blend(tp::Colour::hex(0xb5304a), tp::Colour::hex(0xffd166), fed);
    canvas.draw(tp::Sphere<3>{position, radius}, is_alive ? living : tp::Colour::hex(0x46506b));
  }
  void fields(auto& field) { field("radius", radius), field("is_alive", is_alive); }
};

struct Medium : tp::IDynamics<Medium> {
  using Shared = Oxygen;
  using Settings = tp::Diffusion;

  void update(auto& turn) { turn.shared().diffuse(turn.settings(), 1, turn); }
  void fields(auto&) {}
};

int main(int argc, char** argv) {
  Cell::Settings settings;
  tp::Diffusion diffusion{.rate = 4, .edges = tp::fixed_at(1)};
  int count = 8, size = 44;

  tp::App app("colony", "Cells grow, divide and push, and starve where oxygen runs short.",
              {.steps = 230});
  app.option("--count", count, "Cells at the start", tp::Footprint::of<Cell>());
  app.option("--size", size, "The side of the tank, in cells' widths");
  app.option("--rate", diffusion.rate, "How fast oxygen diffuses");
  app.settings(settings);
  app.describe("--uptake", "What a cell uses in a step, at full oxygen", 0, 0.4);
  app.describe("--need", "The share of full oxygen below which a cell dies", 0, 1);
  app.picture.show_space = false;

  const auto make_world = [&] {
    tp::require_between("size", size, 4, 1000);
    tp::require_between("count", count, 1, std::pow(size, 3) / 2);
    const tp::Axis side = tp::walled(-size / 2.0, size / 2.0);
    const tp::Box3 cube{tp::Vec3::Constant(side.low), tp::Vec3::Constant(side.high)};
    Oxygen oxygen(cube, {size / 2, size / 2, size / 2}, [](const tp::Vec3&) { return 1; });
    tp::World<Cell, Medium> world(app.world({.cell_size = 1.3, .space = {side, side, side}}),
                                  settings, diffusion, std::move(oxygen));
    world.add(Medium{});
    const double spread = tp::exponential(tp::logarithm(count) / 3) / size;
    for (int i = 0; i < count; ++i)
      world.add(Cell{.position = spread * world.random().point_in(cube)});
    return world;
  };
  const auto tally = [](const auto& world, const auto& note) {
    double living = 0, dead = 0;
    for (const Cell& cell : world.all()) ++(cell.is_alive ? living : dead);
    note("living", living);
    note("dead", dead);
  };
  const auto report = [&](const auto& world) {
    tally(world, [](const char* name, double cells) { std::printf("%s: %.0f\n", name, cells); });
    const auto oxygen = world.shared().values();
    std::printf("least oxygen: %.3f\n", *std::min_element(oxygen.begin(), oxygen.end()));
  };
  return app.run(argc, argv, make_world, report, tally);
}
