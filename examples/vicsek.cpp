// Vicsek's flock: each particle takes its neighbours' mean heading, plus noise. Below some noise
// they all go one way. Try --noise 2 to see that order arise.

#include <tropism/app/sweep.hpp>
#include <tropism/core/sums.hpp>

namespace tp = tropism;

struct Particle : tp::IAgent<Particle> {
  struct Settings {
    std::size_t count = 400, k = 12;
    double side = 10, radius = 1, speed = 0.2;
    double noise = 2;  ///< the width of the range of random turns
    bool is_metric = true;
  };

  Vec position = {0, 0}, velocity = {1, 0};  // of length 1

  Vec interact(const auto& around) const {
    const Settings& rule = around.settings();
    const auto heading = [](const Particle& other, auto, auto) { return other.velocity; };
    const auto mates = rule.is_metric ? around.within(rule.radius) : around.nearest(rule.k);
    return velocity + mates.sum(heading);
  }

  void update(const Vec& headings, auto& step) {
    const Settings& rule = step.settings();
    const double turn = rule.noise * step.random().uniform(-0.5, 0.5);
    velocity = tp::rotated(headings.isZero(0) ? velocity : tp::unit(headings), turn);
    position += rule.speed * velocity;
  }
};

/// Order is the length of the mean velocity. The result is its mean over the run's second half.
void run_flock(tp::Trial& trial, Particle::Settings rule, std::uint64_t steps) {
  rule.is_metric = trial.text("neighbours") == "metric";
  rule.noise = trial.number("noise");
  const tp::Box2 square{{0, 0}, {rule.side, rule.side}};
  tp::World<Particle> world(
      trial.world({.cell_size = rule.radius, .space = tp::torus(rule.side, rule.side)}), rule);
  for (std::size_t i = 0; i < rule.count; ++i)
    world.add(Particle{{}, world.random().point_in(square), world.random().direction()});

  tp::ExactSum late;
  while (world.now() < steps) {
    world.step();
    const double order =
        tp::length(tp::sum_of(world, tp::kind<Particle>, &Particle::velocity).mean());
    trial.record("order", world.now(), order);
    if (world.now() > steps / 2) late += order;
  }
  trial.report("order", late.mean());
}

int main(int argc, char** argv) {
  Particle::Settings rule;
  std::string neighbours = "both";
  std::size_t points = 13;

  tp::SweepApp app("vicsek", "Vicsek's flock: its order against the noise.",
                   {.steps = 400, .seeds = 4});
  app.option("--count", rule.count, "Particles", tp::Footprint::of<Particle>());
  app.option("--side", rule.side, "Of the periodic square");
  app.option("--speed", rule.speed, "Distance in a step");
  app.choice("--neighbours", neighbours, {"metric", "nearest", "both"},
             "Those within --radius, or the --k nearest");
  app.option("--radius", rule.radius, "Of metric neighbours");
  app.option("--k", rule.k, "How many of the nearest");
  app.option("--points", points, "Noises, evenly spaced from 0 to 2 pi");
  app.option("--noise", rule.noise, "If given, the only noise; the chart is then against time");

  return app.guard(argc, argv, [&] {
    tp::require_positive("--count", static_cast<double>(rule.count));
    tp::require_positive("--steps", static_cast<double>(app.steps()));
    tp::require_between("--k", static_cast<double>(rule.k), 0, 1e6);
    tp::require_between("--side", rule.side, 1e-6, 1e9);
    tp::require_between("--speed", rule.speed, 0, 1e9);
    tp::require_between("--radius", rule.radius, 1e-6, 1e9);
    tp::require_between("--points", static_cast<double>(points), 2, 1e6);
    tp::require_between("--noise", rule.noise, 0, 100);
    const bool is_of_time = app.was_given("--noise");
    std::vector<tp::SweepParameter> grid = {{"neighbours", {"metric", "nearest"}},
                                            {"noise", tp::evenly_spaced(0, 2 * tp::pi, points)}};
    if (neighbours != "both") grid[0].values = {neighbours};
    if (is_of_time) grid[1].values = {rule.noise};

    const tp::SweepTable table = tp::run_sweep(
        app.sweep(grid), [&](tp::Trial& trial) { run_flock(trial, rule, app.steps()); },
        app.sweep_settings());

    tp::Chart chart = is_of_time ? table.series_chart("order") : table.chart("noise", "order");
    chart.title = "Order in Vicsek's flock";
    chart.y_label = "length of the mean heading";
    if (!is_of_time) chart.x_label = "noise, in radians";
    app.write(table, chart);
  });
}
