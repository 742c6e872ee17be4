// Space colonisation, packing and scattering on one thread, as they grow.

#include <tropism/behaviors/filling.hpp>

#include "../tests/support/filling_scenes.hpp"
#include "support/table.hpp"

namespace tp = tropism;
using filling_scenes::plate;

namespace {

/// From the attractors to the finished radii, for each node.
double colony_seconds(double side, double influence, double exact_within = 0) {
  const tp::Region site = plate(side);
  tp::Random random;
  const auto attractors = tp::scatter_in(site, random, {.spacing = 5});
  tp::ColonyWorld<tp::Region> world({.threads = 1},
                                    tp::ColonySettings<tp::Region>{.place = site,
                                                                   .step = 2,
                                                                   .kill_distance = 3,
                                                                   .influence = influence,
                                                                   .exact_within = exact_within});
  const double seconds = bench::seconds_of([&] {
    tp::Colony<tp::Region>::populate(world, attractors, {{side / 2, 0}});
    while (world.count_awake() != 0) world.step();
  });
  bench::check(world.shared().attractors_left() < attractors.size() / 1000,
               "the growth stopped short");
  return seconds / static_cast<double>(world.count());
}

std::vector<tp::Sphere<2>> perforations(const tp::Region& site) {
  const auto tone = [](const tp::Vec2& p) {
    return 0.5 + 0.5 * tp::sine(p[0] / 90) * tp::sine(p[1] / 130);
  };
  tp::Random random;
  return tp::pack_circles(site, random,
                          {.radius = [&](auto p) { return 3 + 9 * tone(p); }, .gap = 2});
}

std::vector<tp::Sphere<3>> spheres(double side) {
  tp::Random random;
  return tp::pack_spheres(filling_scenes::boxes({{{0, 0, 0}, {side, side, side}}}), random,
                          {.radius = 1});
}

std::vector<tp::Vec2> points(double side) {
  tp::Random random;
  return tp::scatter_in(plate(side), random, {.spacing = 5});
}

double seconds_for_each(const auto& make) {
  std::size_t count = 0;
  const double seconds = bench::seconds_of([&] { count = make().size(); });
  return seconds / static_cast<double>(count);
}

void tenfold(const std::string& name, const std::string& label, double side, int dimension,
             const std::function<double(double)>& seconds) {
  bench::measure(
      name + "/1", [=] { return seconds(side); }, 3);
  bench::measure(
      name + "/10", [=] { return seconds(side * std::pow(10, 1.0 / dimension)); }, 3);
  bench::ratio(label, name + "/10", name + "/1", bench::at_most(1.3));
}

}  // namespace

void bench::declare_benchmarks() {
  tenfold("near", "Colony, influence 30, for each node: 600,000 / 60,000", 1000, 2,
          [](double side) { return colony_seconds(side, 30); });
  tenfold("far", "Colony, influence the whole site, for each node: 600,000 / 60,000", 1000, 2,
          [](double side) { return colony_seconds(side, side); });
  ratio("Colony of 60,000, for each node: influence 1,000 / 30", "far/1", "near/1", at_most(2));
  measure(
      "exact", [] { return colony_seconds(1000, 1000, tp::infinity); }, 1);
  ratio("The same, with no sampling of far attractors", "exact", "near/1");

  tenfold("circles", "pack_circles, radii 3 to 12, for each: 40,000 / 4,000", 1100, 2,
          [](double side) { return seconds_for_each([=] { return perforations(plate(side)); }); });
  tenfold("spheres", "pack_spheres, for each: 10,000 / 1,000", 20, 3,
          [](double side) { return seconds_for_each([=] { return spheres(side); }); });
  tenfold("points", "scatter_in, for each: 300,000 / 30,000", 1000, 2,
          [](double side) { return seconds_for_each([=] { return points(side); }); });

  quantity("Covered by those circles, each with half the gap", "%", [] {
    const tp::Region site = plate(1100);
    double covered = 0;
    for (const auto& circle : perforations(site))
      covered += tp::pi * std::pow(circle.radius + 1, 2);
    return 100 * covered / site.area();
  });
  quantity("Filled by 12,000 equal spheres in a cube", "%", [] {
    return 100 * static_cast<double>(spheres(45).size()) * 4 / 3 * tp::pi / std::pow(45, 3);
  });
}
