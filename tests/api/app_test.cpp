#include <tropism/adapters/drawing_settings.hpp>
#include <tropism/app.hpp>
#include <tropism/app/sweep.hpp>
#include <tropism/geometry/mesh.hpp>
#include <tropism/geometry/region.hpp>
#include <tropism/models/flocking.hpp>

#include "use.hpp"

#if __has_include(<thrust/sort.h>)
#include <tropism/app/gpu.hpp>
#endif
#if defined(HAS_MPI)
#include <tropism/app/mpi.hpp>
#endif

namespace api {

inline void own_options(tp::Options& options, tp::FlockingSettings& settings, std::string& word,
                        std::vector<std::string>& words, bool& is_on, tp::Colour& ink) {
  const tp::Footprint footprint{.bytes = 16, .most = 1e6, .power = 2};
  footprint.require("--side", 100);
  options.settings(settings);
  options.settings(settings, "bird");
  options.describe("--radius", "How far a bird sees");
  options.describe("--radius", "How far a bird sees", 0, 10);
  options.option("--speed", settings.speed, "For each step");
  options.option("--count", settings.count, "Birds", tp::Footprint::of<tp::Bird<>>());
  options.option("--speed", settings.speed, "For each step", 0, 10);
  options.slider("--speed", 0.5, 2);
  options.option("--title", word, "Of the picture");
  options.option("--rule", words, "Repeatable");
  options.option("--ink", ink, "Of the lines");
  options.choice("--edges", word, {"wrapped", "dead"}, "What lies past the ends");
  static tp::Rng rng = tp::Rng::counter;
  options.choice("--streams", rng, {"counter", "java"}, "Of random numbers");
  options.flag("--fast", is_on, "Hurry");
  options.input("--site", word, "An outline");
  options.updatable_input("--pattern", word, "Cells");
  options.refuse("--taper");
  are<bool>(options.was_given("--speed"));
}

inline void own_program(int argc, char** argv, const tp::Mesh& mesh, tp::DrawingSettings& reading) {
  using World = tp::World<tp::Bird<>>;
  const tp::AppSettings defaults{.steps = 100,
                                 .seed = 1,
                                 .grows = false,
                                 .own_extension = ".rle",
                                 .model = "flocking",
                                 .finishes = false};
  are<bool>(tp::AppSettings{.pauses = true}.pauses);
  tp::App app("Flock", "Birds", defaults);
  app.picture.taper = 0.25;
  app.product = tp::Product{.extension = ".dxf",
                            .strut = 1,
                            .outline = [](double) { return tp::Region(); },
                            .solid = &mesh};
  app.max_population = 1000;
  app.drawing_options(reading);
  app.notes()(tp::sample_file("leaf.svg"));
  app.refuse_checkpoints();
  app.on_pointer<World>([](World& world, const tp::Pointer& pointer) {
    if (pointer.is_inside && pointer.is_down) world.settings().speed = pointer.place[0];
  });

  const auto make_world = [](const tp::WorldSettings& base, const tp::FlockingSettings& settings) {
    return World(base, settings);
  };
  const auto make = [&] { return World(app.world({.cell_size = 2})); };
  const auto report = [](const World&) {};
  const auto series = [](const World& world, const tp::Plot& plot) { plot("all", world.count()); };
  are<int>(tp::App("Flock", "Birds").run<tp::Bird<>>(argc, argv, make_world),
           app.run(argc, argv, make, report, series),
           app.guard(argc, argv, [&] { app.simulate(make, report, series); }));

  const World world(app.world());
  app.record(world);
  app.write(world);
  app.print_hash(world.hash());
  are<double>(app.strut(), app.steps());
  are<std::vector<std::string>>(app.own_outputs());
}

inline void own_still(int argc, char** argv) {
  const tp::StillApp plain("Dot", "A dot");
  tp::StillApp app("Dot", "A dot", tp::StillApp::Traits{.is_random = true, .is_flat = true});
  are<int>(
      app.run(argc, argv, [&](tp::Drawing& drawing) { drawing.draw(app.random().direction()); }));
}

inline void own_sweep(int argc, char** argv) {
  tp::SweepApp app("Curve", "A sweep", tp::SweepApp::Defaults{.steps = 10, .seeds = 2});
  are<int>(app.guard(argc, argv, [&] {
    const auto run = [&](tp::Trial& trial) { trial.report("steps", app.steps()); };
    const tp::SweepTable table =
        tp::run_sweep(app.sweep({{"radius", {1, 2}}}), run, app.sweep_settings());
    app.write(table, table.chart("radius", "steps"));
  }));
}

#if __has_include(<thrust/sort.h>)

inline void own_gpu_program() { are<bool>(tp::GpuApp("Flock", "Birds").is_on_host()); }

#endif
#if defined(HAS_MPI)

inline void own_mpi_program(int argc, char** argv) {
  tp::MpiApp app("Flock", "Birds", {.steps = 10});
  are<int>(app.guard(argc, argv, [&] {
    app.footprint().require("--count", 100);
    const tp::MpiSettings mpi{.range = 5};
    app.simulate(mpi, [&] { return tp::MpiWorld<tp::Bird<>>(mpi, app.world()); });
  }));
}

#endif

}  // namespace api
