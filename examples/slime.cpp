// Slime mould: cells follow a scent that they lay themselves, and so gather into a web of veins.

#include <algorithm>
#include <tropism/app.hpp>
#include <tropism/space/cell_field.hpp>

namespace tp = tropism;

using Scent = tp::CellField<float>;

struct Mould : tp::IAgent<Mould> {
  using Shared = Scent;
  struct Settings {
    double sniff_distance = 8, sniff_angle = 0.4, turn = 0.8;

    void validate() const {
      tp::require_positive("sniff-distance", sniff_distance);
      tp::require_between("sniff-angle", sniff_angle, 0, tp::pi);
      tp::require_between("turn", turn, 0, tp::pi);
    }
    void fields(auto& field) {
      field("sniff_distance", sniff_distance);
      field("sniff_angle", sniff_angle);
      field("turn", turn);
    }
  };

  Vec position = {0, 0}, velocity = {1, 0};

  /// The turn towards the strongest scent.
  double interact(const auto& around) const {
    const Settings& settings = around.settings();
    const auto sniff = [&](double angle) {
      const Vec nose = position + settings.sniff_distance * tp::rotated(velocity, angle);
      return around.shared()[around.shared().shape().site_of(nose)];
    };
    const float left = sniff(settings.sniff_angle), right = sniff(-settings.sniff_angle);
    if (sniff(0) >= std::max(left, right)) return 0;
    return left > right ? settings.turn : -settings.turn;
  }

  void update(double turn, auto& step) {
    velocity = tp::rotated(velocity, turn + step.random().uniform(-0.3, 0.3));
    position += velocity;
  }

  void show(auto&) const {}  // the scent shows where they are
  void fields(auto& field) { field("velocity", velocity); }
};

/// Takes up each cell's scent, spreads it, and lets it fade, by a rule of its own. For plain
/// diffusion, step.deposit() and diffuse() are shorter and quicker: see colony.cpp.
struct Ground : tp::IDynamics<Ground> {
  using Shared = Scent;
  float fade = 0.15F;

  void update(auto& turn) {
    Scent& scent = turn.shared();
    const auto& shape = scent.shape();
    Scent laid = scent;
    for (const Mould& mould : turn.all(tp::kind<Mould>)) laid[shape.site_of(mould.position)] += 1;
    turn.parallel_for(shape.cell_count(), [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) {
        const tp::Site2 site = shape.site_of(i);
        float sum = 4 * laid[site];
        for (const tp::Site2& side : {tp::Site2(1, 0), tp::Site2(0, 1)})
          sum += laid[shape.moved(site, side)] + laid[shape.moved(site, -side)];
        scent[site] = (1 - fade) * sum / 8;
      }
    });
  }

  void show(auto& canvas) const {
    canvas.shared().draw(canvas, [](double scent) {
      const double glow = scent / (scent + 6);
      return tp::Colour(0.05 + 1.3 * glow, 0.07 + 0.95 * glow, 0.13 + 0.6 * glow * glow * glow);
    });
  }
  void fields(auto& field) { field("fade", fade); }
};

int main(int argc, char** argv) {
  Mould::Settings settings;
  Ground ground;
  int count = 40000, size = 360;

  tp::App app("slime", "Slime mould follows its own scent into a web of veins.", {.steps = 120});
  app.option("--count", count, "Cells of mould", tp::Footprint::of<Mould>());
  app.option("--size", size, "The side of the dish, which wraps round");
  app.settings(settings);
  app.describe("--sniff-distance", "How far ahead a cell smells");
  app.describe("--sniff-angle", "How far to each side, in radians");
  app.describe("--turn", "Towards the stronger side, in radians");
  app.option("--fade", ground.fade, "The share of the scent lost in each step");
  app.picture.background = tp::Colour::hex(0x0d1221);
  app.picture.show_space = false;

  return app.run(argc, argv, [&] {
    tp::require_at_least("count", count, 1);
    tp::require_between("size", size, 1, 10000);
    tp::require_between("fade", ground.fade, 0, 1);
    tp::World<Mould, Ground> world(app.world({.space = tp::torus(size, size)}), settings,
                                   Scent({size, size, tp::Edge::periodic}));
    world.add(ground);
    const tp::Box2 dish{{0, 0}, {size, size}};
    for (int i = 0; i < count; ++i)
      world.add(Mould{{}, world.random().point_in(dish), world.random().direction()});
    return world;
  });
}
