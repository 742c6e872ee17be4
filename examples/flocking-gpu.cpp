// The flocking model, unchanged, on a GPU. Try --count 1000000 --extent 2000 --no-output, and then
// flocking with the same options and --hash. It is compiled as CUDA where there is nvcc.
// Needs: libthrust-dev

#include <tropism/gpu/world.hpp>
#include <tropism/models/flocking.hpp>

#include "support/flocking_options.hpp"
#include "support/gpu_example.hpp"

template <class World>
void fly(Example& example, const tp::FlockingSettings& settings) {
  example.simulate([&] {
    World world(example.world(settings.world()), settings);
    tp::Bird<>::populate(world);
    return world;
  });
}

int main(int argc, char** argv) {
  tp::FlockingSettings settings;
  bool shuffled = false;

  GpuExample example("flocking-gpu", "The flocking model, on a GPU.",
                     {.steps = 100, .model = "flocking"});
  add_flocking_options(example, settings, shuffled);

  return example.guard(argc, argv, [&] {
    if (shuffled) throw tp::Error("--shuffled is sequential, so it cannot run on a GPU");
    if (example.is_on_host()) return fly<tp::HostGpuWorld<tp::Bird<>>>(example, settings);
#if defined(__NVCC__)
    fly<tp::GpuWorld<tp::Bird<>>>(example, settings);
#endif
  });
}
