// Needs: libthrust-dev

#include <tropism/gpu/world.hpp>

#include "use.hpp"

namespace api {

struct Mote : tp::IAgent<Mote> {
  using Settings = double;
  using Shared = int;
  Vec position = Vec::Zero();
  float size = 1;

  TROPISM_DEVICE bool interact(const auto& around) const {
    return around.any_within(around.settings());
  }
  TROPISM_DEVICE void update(bool, auto&) {}
  void fields(auto& field) { field("size", size); }
};

using OnCuda = tp::GpuWorld<Mote>;

template <class System>
void gpu_worlds(tp::BasicGpuWorld<System, Mote>& world) {
  const tp::Handle<Mote> handle =
      world.on_host([](tp::World<Mote>& own) { return own.add(Mote{}); });
  world.add(Mote{});
  world.step();
  world.run(1);
  are<std::size_t>(world.count_sleeping());
  are<std::uint64_t>(world.run(1, [](auto&) { return false; }), world.now(), world.hash(),
                     world.random().bits(), world.count(), world.count(tp::kind<Mote>),
                     world.count_awake(), world.mark_count());
  world.clear_marks();
  world.settings() = world.shared(tp::kind<Mote>) = 1;
  use(world.world_settings().seed, world.space().x, world.all().count(), world.find(handle)->size);
  world.for_each_figure([](const tp::Figure&, const tp::FigureOrigin&) {});
  world.for_each_shapeless([](const tp::FigureOrigin&) {});
  use(world.kind_counts(), world.kind_name(0), tp::Scene(world));

  const tp::DeviceSpan<Mote> motes = world.storage(tp::kind<Mote>);
  use(motes.device_pointer, motes.size, tp::sum_of(world, tp::kind<Mote>, &Mote::size).value());
  use(tp::World<Mote>(std::move(world).to_world()));
}

inline void on_the_host() {
  tp::HostGpuWorld<Mote> world({.seed = 1}, 2.0, 3);
  world = tp::HostGpuWorld<Mote>(tp::World<Mote>());
  tp::save_checkpoint("a", world);
  world = tp::load_checkpoint<tp::HostGpuWorld<Mote>>("a");
  gpu_worlds(world);
}

}  // namespace api
