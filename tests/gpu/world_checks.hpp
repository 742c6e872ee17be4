#pragma once
// A GpuWorld among the host's other tools, and when things go wrong.

#include <filesystem>
#include <fstream>
#include <random>

#include "checking.hpp"
#include "meadow.hpp"

namespace gpu_checks {

using Grazer = meadow::Grazer<2, double>;
using Stone = meadow::Stone<2, double>;

inline meadow::World<2, double> pasture() {
  meadow::World<2, double> world({.space = tp::torus(20, 20)});
  for (int i = 0; i < 300; ++i)
    world.add(Grazer{{}, world.random().point_in(tp::Box2{{0, 0}, {20, 20}})});
  return world;
}

/// The bytes of the world's checkpoint. `use(path)` may read it first.
std::string checkpoint_of(const auto& world, const auto& use) {
  const auto path = std::filesystem::temp_directory_path() /
                    ("tropism-gpu-" + std::to_string(std::random_device()()));
  tp::save_checkpoint(path, world);
  use(path);
  std::ifstream file(path, std::ios::binary);
  std::string bytes(std::istreambuf_iterator<char>(file), {});
  std::filesystem::remove(path);
  return bytes;
}

template <class System>
void moving_midway() {
  auto cpu = pasture(), start = pasture();
  cpu.run(3), start.run(3);
  std::vector<std::pair<tp::Handle<Grazer>, std::uint64_t>> held;
  for (const Grazer& grazer : start.all()) held.emplace_back(grazer.handle(), grazer.key());

  auto gpu = on_gpu<System>(std::move(start));
  const auto both = [&](const auto& change) { change(cpu), change(gpu); };
  both([](auto& world) { world.run(4); });
  both([](auto& world) {
    world.add(Stone{{}, {25, 3}});
    world.add(Grazer{{}, {4, 4}});
    world.clear_marks();
    world.settings().radius = 2;
    world.shared().wind[1] = 0.3;
    world.run(2);
  });
  expect_same(cpu, gpu, "after changes between steps");
  const auto meddle = [](meadow::World<2, double>& world) {
    world.wake(tp::Box2{{0, 0}, {10, 20}});
    world.edit(*world.all().begin()).position = {-1, 7};
    world.remove(world.at({9, 9}).within(9).nearest()->other.handle());
    return world.at({5, 5}).within(3).count();
  };
  expect(gpu.on_host(meddle) == meddle(cpu), {"queries on the host to see the device's steps"});
  both([](auto& world) { world.run(2); });

  using Gpu = decltype(gpu);
  const std::string saved = checkpoint_of(cpu, [&](const auto& path) {
    Gpu resumed = tp::load_checkpoint<Gpu>(path);
    auto again = tp::load_checkpoint<decltype(cpu)>(path);
    resumed.run(3), again.run(3);
    expect_same(again, resumed, "after a checkpoint");
  });
  expect(checkpoint_of(gpu, [](const auto&) {}) == saved, {"the CPU's checkpoint, byte for byte"});

  both([](auto& world) { world.step(); });
  auto back = std::move(gpu).to_world();
  cpu.run(3), back.run(3);
  expect(back.hash() == cpu.hash(), {"the same hash back on the CPU"});
  std::size_t survivors = 0;
  for (const auto& [handle, key] : held) {
    const bool lives = std::any_of(cpu.all().begin(), cpu.all().end(),
                                   [key = key](const Grazer& one) { return one.key() == key; });
    const Grazer* const found = back.find(handle);
    expect(lives ? found != nullptr && found->key() == key : found == nullptr,
           {"a handle to find its own member or none"});
    survivors += lives ? 1 : 0;
  }
  expect(survivors > 0 && survivors < held.size(), {"some handles to live, and some to go stale"});
}

struct Eastward {
  TROPISM_DEVICE double operator()(const Grazer& grazer) const {
    return grazer.velocity[0] * 1e9 + grazer.position[1];
  }
};

template <class System>
void sums_and_storage() {
  auto cpu = pasture();
  auto gpu = on_gpu<System>(pasture());
  expect(tp::sum_of(gpu, tp::kind<meadow::Spring<2, double>>, &meadow::Spring<2, double>::left)
                 .count() == 0,
         {"an empty sum"});
  cpu.run(5), gpu.run(5);
  const std::size_t before = meter_of(gpu).bytes_out;
  const tp::ExactSum sum = tp::sum_of(gpu, tp::kind<Grazer>, Eastward{});
  expect(meter_of(gpu).bytes_out - before == sizeof sum, {"only the total to be copied"});
  expect(sum.value() == tp::sum_of(cpu, tp::kind<Grazer>, Eastward{}).value(), {"the CPU's sum"});
  expect(sum.count() == cpu.count(tp::kind<Grazer>), {"a term for each living member"});
  expect(tp::sum_of(gpu, tp::kind<Grazer>, &Grazer::seen).value() ==
             tp::sum_of(cpu, tp::kind<Grazer>, &Grazer::seen).value(),
         {"the CPU's sum of a data member"});
  expect(tp::sum_of(gpu, tp::kind<Grazer>, &Grazer::velocity).value() ==
             tp::sum_of(cpu, tp::kind<Grazer>, &Grazer::velocity).value(),
         {"the CPU's sum of vectors"});
  cpu.step(), gpu.step();
  expect_same(cpu, gpu, "after storage() has sorted");
}

template <class System>
void steady_steps() {
  auto gpu = on_gpu<System>(pasture());
  gpu.settings() = {.birth = 0, .death = 0, .rest = 0, .ink = 0};
  gpu.run(2);
  const auto& meter = meter_of(gpu);
  const std::size_t allocations = meter.allocations, copies = meter.copies_out,
                    bytes = meter.bytes_out;
  gpu.run(10, [](const auto& world) {
    return world.count() + world.count_awake() + world.mark_count() == 600;
  });
  expect(gpu.now() == 12 && meter.allocations == allocations, {"no allocation"});
  expect(meter.copies_out - copies == 10, {"one copy back in each step"});
  expect(meter.bytes_out - bytes < std::size_t{10} * 3 * 4500, {"a few kilobytes for each kind"});
}

/// Fails each allocation of a run in turn.
template <class System>
void full_device() {
  for (std::size_t allowed = 0;; ++allowed) {
    auto cpu = pasture();
    auto gpu = on_gpu<System>(pasture());
    cpu.settings().birth = gpu.settings().birth = 0.35;
    meter_of(gpu).most_allocations = allowed;
    try {
      gpu.run(3);
      return expect(allowed > 10, {"a run to allocate"});
    } catch (const tp::Error&) {
      cpu.run(gpu.now());
      expect_same(cpu, gpu, "on a full device");
    }
    meter_of(gpu).most_allocations = ~std::size_t{0};
    cpu.step(), gpu.step();
    expect_same(cpu, gpu, "once there is room again");
  }
}

template <class System>
void wanting_less() {
  auto gpu = on_gpu<System>(pasture());
  const meadow::Rules quiet{.birth = 0, .death = 0, .rest = 0, .ink = 0};
  gpu.settings() = quiet;
  gpu.run(2);
  meter_of(gpu).most_allocations = 0;
  gpu.settings().birth = 0.9;
  expect_error("full", [&] { gpu.step(); });
  gpu.settings() = quiet;
  const std::size_t before = meter_of(gpu).bytes_allocated;
  meter_of(gpu).most_allocations = ~std::size_t{0};
  gpu.step();
  expect(meter_of(gpu).bytes_allocated - before < 1000 * sizeof(Grazer),
         {"no room to be made for the children of a failed step"});
}

enum class Slip { none, position, child, mark, radius, centre, below, flood };

/// Number 7 slips in step 2.
struct Klutz : tp::IAgent<Klutz, 2, float> {
  using Shared = Slip;
  Vec position = Vec::Zero();

  TROPISM_DEVICE bool slips(const auto& context, Slip how) const {
    return serial() == 7 && context.now() == 2 && context.shared() == how;
  }

  TROPISM_DEVICE float interact(const auto& around) const {
    const Vec centre = slips(around, Slip::centre) ? lost() : position;
    return static_cast<float>(
        around.at(centre).within(slips(around, Slip::radius) ? -0.1 : 2).count());
  }

  TROPISM_DEVICE void update(float crowd, auto& step) {
    position[1] +=
        crowd + static_cast<float>(step.random().below(slips(step, Slip::below) ? -3 : 2));
    step.draw(slips(step, Slip::mark) ? lost() : position);
    if (slips(step, Slip::position)) position = lost();
    if (slips(step, Slip::child)) step.spawn(Klutz{{}, lost()});
    while (slips(step, Slip::flood)) step.spawn(*this);
    if (serial() == 9) step.spawn(*this);
  }

  TROPISM_DEVICE static Vec lost() { return {0.1F, std::numeric_limits<float>::infinity()}; }
};

inline tp::World<Klutz> klutzes(Slip slip,
                                const tp::WorldSettings& settings = {.max_population = 1000}) {
  tp::World<Klutz> world(settings, slip);
  for (int i = 0; i < 200; ++i) world.add(Klutz{{}, {static_cast<float>(i), 0}});
  return world;
}

template <class System>
void errors() {
  const std::pair<Slip, const char*> cases[] = {
      {Slip::position, "Klutz #7 at step 2: position is not finite: (0.1, inf)"},
      {Slip::child, "Klutz born to #7 at step 2: position is not finite: (0.1, inf)"},
      {Slip::mark, "Klutz #7 at step 2: drew a shape that is not finite"},
      {Slip::radius, "a query's radius must not be negative or NaN, but is -0.1"},
      {Slip::centre, "Klutz #7 at step 2: a query's centre is not finite"},
      {Slip::below, "below() needs a positive count, not -3"},
      {Slip::flood, " at step 2 would take the population past max_population, 1000"}};
  for (const auto& [slip, message] : cases) {
    auto cpu = klutzes(slip);
    auto gpu = on_gpu<System>(klutzes(slip));
    expect_error(message, [&] { gpu.run(5); });
    cpu.run(2);
    expect_same(cpu, gpu, "after a failed step");
    cpu.shared() = gpu.shared() = Slip::none;
    cpu.run(2), gpu.run(2);
    expect_same(cpu, gpu, "once it is mended");
  }

  auto gpu = on_gpu<System>(klutzes(Slip::none, {.max_population = 203}));
  gpu.step();
  expect_error("position is not finite", [&] { gpu.add(Klutz{{}, Klutz::lost()}); });
  expect_error("a new Klutz at step 3 would take the population past max_population, 203",
               [&] { gpu.run(5); });
  expect_error("max_population", [&] { gpu.add(Klutz{}); });
  expect(gpu.count() == 203 && gpu.all().count() == 203, {"the population to stop at its limit"});

  auto java = klutzes(Slip::none, {.rng = tp::Rng::java});
  expect_error("Rng::java", [&] { decltype(gpu) refused(std::move(java)); });
  expect(java.count() == 200, {"a refused world to be kept"});  // NOLINT(bugprone-use-after-move)
}

}  // namespace gpu_checks
