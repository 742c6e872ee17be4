// The segregation curve of Schelling's model: hundreds of runs, one table, and its chart.

#include <tropism/app/sweep.hpp>
#include <tropism/models/schelling.hpp>

namespace tp = tropism;

int main(int argc, char** argv) {
  tp::SchellingSettings town{.side = 40, .count = 1400};
  std::size_t points = 21;

  tp::SweepApp app("sweep", "Schelling's segregation against the residents' tolerance.",
                   {.steps = 60, .seeds = 8});
  app.option("--side", town.side, "Of the lattice", {.bytes = 16, .most = 9e8, .power = 2});
  app.option("--count", town.count, "Residents, in two equal groups",
             tp::Footprint::of<tp::Resident>());
  app.option("--points", points, "Tolerances, evenly spaced from 0 to 1");

  return app.guard(argc, argv, [&] {
    town.validate();
    tp::require_between("--points", static_cast<double>(points), 2, 1e6);
    const std::vector<tp::SweepParameter> grid = {{"radius", {1, 2, 3}},
                                                  {"tolerance", tp::evenly_spaced(0, 1, points)}};

    const tp::SweepTable table = tp::run_sweep(
        app.sweep(grid),
        [&](tp::Trial& trial) {
          tp::SchellingSettings rule = town;
          rule.radius = trial.number<int>("radius");
          rule.tolerance = trial.number("tolerance");
          tp::World<tp::Resident> world(trial.world(), rule);
          tp::Resident::populate(world);
          world.run(app.steps());
          const tp::SchellingCensus census = tp::schelling_census(world);
          trial.report("segregation", census.segregation);
          trial.report("content", census.content);
        },
        app.sweep_settings());

    tp::Chart chart = table.chart("tolerance", "segregation");
    chart.title = "Schelling's segregation curve";
    chart.x_label = "share of strangers that a resident tolerates";
    chart.y_label = "share of neighbours alike";
    app.write(table, chart);
  });
}
