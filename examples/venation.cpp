// Veins that spread through an outline, by space colonisation in ever finer rounds.
// Needs: libpolyclipping-dev libpugixml-dev

#include <algorithm>
#include <cstdio>
#include <tropism/adapters/cutting.hpp>
#include <tropism/adapters/read_region.hpp>
#include <tropism/app.hpp>
#include <tropism/behaviors/filling/colony.hpp>
#include <tropism/behaviors/filling/scatter.hpp>

namespace tp = tropism;

using Colony = tp::Colony<tp::Region>;
using Vein = tp::Vein<2>;

/// Whenever the veins stop, it scatters attractors more closely, as a leaf does by growing.
struct Blade : tp::IDynamics<Blade> {
  double spacing = 1;  // in the last round
  int rounds = 1;      // still to come

  void update(auto& turn) {
    if (!turn.only(tp::kind<Colony>).is_settled()) return;
    const double apart = std::ldexp(spacing, --rounds);
    const tp::Region& site = turn.settings(tp::kind<Colony>).place;
    const auto attractors =
        tp::scatter_in(site, turn.random(), {.spacing = apart, .margin = spacing / 3});
    Colony::attract(turn, attractors, /*roots_itself=*/rounds == 0 && site.pieces() > 1);
    if (rounds == 0) turn.settle();
  }

  void show(auto& canvas) const {
    canvas.draw(canvas.settings(tp::kind<Colony>).place, tp::Colour::hex(0x1c4a3a));
  }

  void fields(auto& field) {
    field("spacing", spacing);
    field("rounds", rounds);
  }
};

void print_colony(const auto& world) {
  std::size_t roots = 0;
  double length = 0, thickest = 0;
  for (const Vein& vein : world.all(tp::kind<Vein>)) {
    const Vein* parent = world.find(vein.parent);
    roots += parent == nullptr ? 1 : 0;
    length += parent == nullptr ? 0 : tp::length(vein.position - parent->position);
    thickest = std::max(thickest, vein.radius);
  }
  std::printf("nodes: %zu\nroots: %zu\nlength: %.6g\nlargest radius: %.6g\n",
              world.count(tp::kind<Vein>), roots, length, thickest);
  std::printf("attractors left: %zu\nfinished: %s\n", world.shared().attractors_left(),
              world.count_awake() == 0 ? "yes" : "no");
}

int main(int argc, char** argv) {
  std::string site_file;
  tp::DrawingSettings reading;
  int count = 7000, rounds = 4;
  tp::VeinSettings veins{
      .exponent = 3, .thin = tp::Colour::hex(0x58a868), .thick = tp::Colour::hex(0xfff3c0)};

  tp::App app("venation", "Veins that spread through an outline, by space colonisation.",
              {.steps = 100'000, .finishes = true});
  for (const char* unused : {"--view-azimuth", "--view-elevation", "--taper"}) app.refuse(unused);
  app.input("--site", site_file, "The outline, as SVG or DXF");
  app.drawing_options(reading);
  app.option("--count", count, "Roughly how many attractors, in the last round",
             {.bytes = 500, .most = 1e7});
  app.option("--rounds", rounds, "Each halves the spacing; 1 gives parallel veins", {.most = 12});
  app.option("--exponent", veins.exponent, "Of the pipe model; less makes the main veins thicker");
  app.product.extension = ".dxf";

  const auto make_world = [&] {
    tp::require_at_least("count", count, 1);
    tp::require_at_least("rounds", rounds, 1);
    const tp::Region site =
        tp::read_region(site_file.empty() ? tp::sample_file("leaf.svg") : site_file, reading);
    const double spacing = std::sqrt(0.8 * site.area() / count);
    veins.tip_radius = spacing / 14;
    tp::World<Colony, Vein, Blade> world(
        app.world(), veins,
        Colony::Settings{.place = site, .step = spacing / 2.5, .kill_distance = spacing * 0.7});

    const tp::Vec2 foot((site.bounds().low[0] + site.bounds().high[0]) / 2, site.bounds().low[1]);
    std::vector<tp::Vec2> root;  // the nearest point to it that is well inside
    for (const tp::Vec2& point :
         tp::scatter_in(site, world.random(), {.spacing = spacing, .margin = spacing / 3}))
      if (root.empty() || tp::length(point - foot) < tp::length(root[0] - foot)) root = {point};
    world.add(Blade{.spacing = spacing, .rounds = rounds});
    Colony::populate(world, {}, root);
    return world;
  };

  return app.run(argc, argv, make_world, [&](const auto& world) {
    print_colony(world);
    const double tip = world.settings(tp::kind<Vein>).tip_radius;
    app.product.strut = 4 * tip;
    app.product.outline = [&world, tip](double strut) {  // the veins, in a frame
      const tp::Scene lace = tp::Scene(world).only("Vein");
      const tp::Region& site = world.settings().place;
      const tp::Region veined = tp::intersect(tp::thicken(lace, {.width = strut}), site);
      const tp::Region part = tp::unite(veined, site.border(std::max(strut, 14 * tip)));
      return tp::fill_holes(part, strut * strut);
    };
  });
}
