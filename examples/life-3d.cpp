// A Life-like rule on cubes, each with 26 neighbours, grown from a small soup.

#include <iostream>
#include <tropism/app.hpp>
#include <tropism/automata/automaton.hpp>

namespace tp = tropism;

int main(int argc, char** argv) {
  using Cubes = tp::Automaton<tp::LifeRule, tp::Moore3, tp::WrappedEdges>;
  std::string birth = "4,6,8-9", survival = "2,6,9";
  int states = 10, size = 96, soup = 12;
  double density = 0.2;
  bool lopsided = false;

  tp::App app("life-3d", "Life-like and Generations automata in 3D.", {.steps = 28, .seed = 3});
  app.option("--birth", birth, "The counts of live neighbours that make a cell, such as 4,6-8");
  app.option("--survival", survival, "Likewise; --birth 6 --survival 5-7 --states 2 has gliders");
  app.option("--states", states, "Above 2, dying cells fade");
  app.option("--size", size, "The side of the space, which wraps round",
             {.most = 1 << 28, .power = 3});
  app.slider("--size", 12, 160);
  app.option("--soup", soup, "The side of the random cube in its middle");
  app.option("--density", density, "Of that cube");
  app.flag("--lopsided", lopsided, "Do not mirror the soup");

  const auto make_world = [&] {
    tp::require_positive("--size", size);
    tp::require_between("--soup", soup, 1, size);
    tp::require_between("--density", density, 0, 1);
    tp::World<Cubes> world(app.world());
    Cubes cubes({size, size, size},
                {tp::neighbour_counts(birth), tp::neighbour_counts(survival), states});
    cubes.appearance.palette = {
        {tp::Colour::hex(0xf6e7c1), tp::Colour::hex(0xe8743f), tp::Colour::hex(0x1d7a8c)}};
    cubes.fill([&](const tp::Site3& site) {
      const tp::Site3 image = site.cwiseMin(tp::Site3::Constant(size - 1) - site);
      if (!lopsided && image != site) return cubes[image] == 1;
      const tp::Site3 within = site - tp::Site3::Constant((size - soup) / 2);
      return within.minCoeff() >= 0 && within.maxCoeff() < soup && world.random().chance(density);
    });
    world.add(std::move(cubes));
    return world;
  };
  return app.run(argc, argv, make_world, [](const auto& world) {
    std::cout << "population: " << world.only().population() << '\n';
  });
}
