// A school swims through a field of rocks. Avoiding them comes before everything else.

#include <tropism/app.hpp>
#include <tropism/behaviors/steering.hpp>

namespace tp = tropism;

using Rock = tp::Obstacle<>;
using Feeler = tp::AvoidByFeeler<Rock>;
using Eyes = tp::AvoidInView<Rock>;

struct Current {
  tp::Vec2 operator()(const tp::Vec2&) const { return {1, 0}; }
};

using Swim = tp::Weighted<tp::FollowFlow<Current>, tp::Separate>;
using Fish = tp::Vehicle<tp::Priority<Feeler, Eyes, Swim>, tp::Trail>;

int main(int argc, char** argv) {
  Fish::Settings settings{.max_speed = 2.5, .max_force = 0.12, .size = 14};
  settings.steering.get<tp::FollowFlow<Current>>().weight = 0.03;
  settings.steering.get<tp::Separate>() = {.radius = 14, .weight = 0.15};
  auto& feeler = settings.steering.get<Feeler>();
  auto& eyes = settings.steering.get<Eyes>();
  std::size_t count = 130;
  std::size_t rocks = 26;
  std::string sense = "feeler";

  tp::App app("obstacles", "Avoiding obstacles.", {.steps = 600, .pauses = true});
  app.option("--count", count, "Fish", tp::Footprint::of<Fish>());
  app.option("--rocks", rocks, "At most; those that would crowd the others are left out",
             tp::Footprint{});
  app.choice("--sense", sense, {"feeler", "view"}, "How they notice a rock");
  app.option("--lookahead", feeler.lookahead, "The feeler's length, in steps");
  app.option("--range", eyes.range, "How far they see, with --sense view");

  return app.run(argc, argv, [&] {
    tp::require_positive("count", static_cast<double>(count));
    Fish::Settings chosen = settings;
    (sense == "feeler" ? chosen.steering.get<Eyes>().weight
                       : chosen.steering.get<Feeler>().weight) = 0;
    tp::World<Fish, Rock> world(app.world({.cell_size = 50}), chosen);
    for (std::size_t i = 0; i < rocks; ++i) {
      const tp::Vec2 centre = world.random().point_in(tp::Box2{{220, 60}, {1150, 740}});
      const Rock rock(centre, world.random().uniform(14, 58));
      if (!world.at(centre).overlapping(tp::kind<Rock>, rock.bounds().grown(45)).any())
        world.add(rock);
    }
    for (std::size_t i = 0; i < count; ++i)
      world.add(Fish(world.random().point_in(tp::Box2{{0, 0}, {80, 800}}), {2.5, 0}));
    return world;
  });
}
