// The flocking model, unchanged, on a GPU. Try --count 1000000 --extent 2000 --no-output, and then
// flocking with the same options and --hash. It is compiled as CUDA where there is nvcc.
// Needs: libthrust-dev

#include <tropism/app/gpu.hpp>
#include <tropism/models/flocking.hpp>

namespace tp = tropism;

template <class World>
void fly(tp::App& app, const tp::FlockingSettings& settings) {
  app.simulate([&] {
    World world(app.world(settings.world()), settings);
    tp::Bird<>::populate(world);
    return world;
  });
}

int main(int argc, char** argv) {
  tp::FlockingSettings settings;
  bool shuffled = false;

  tp::GpuApp app("flocking-gpu", "The flocking model, on a GPU.",
                 {.steps = 100, .model = "flocking"});
  app.option("--count", settings.count, "Birds", tp::Footprint::of<tp::Bird<>>());
  app.settings(settings);
  app.describe("--extent", "The side of the periodic square");
  app.describe("--radius", "How far a bird sees");
  app.describe("--crowding-radius", "Closer birds repel");
  for (const char* rule : {"--cohesion", "--separation", "--alignment"})
    app.describe(rule, "Its weight");
  app.describe("--speed", "For each step");
  app.flag("--shuffled", shuffled, "Birds move one at a time, in a fresh random order");

  return app.guard(argc, argv, [&] {
    if (shuffled) throw tp::Error("--shuffled is sequential, so it cannot run on a GPU");
    if (app.is_on_host()) return fly<tp::HostGpuWorld<tp::Bird<>>>(app, settings);
#if defined(__NVCC__)
    fly<tp::GpuWorld<tp::Bird<>>>(app, settings);
#endif
  });
}
