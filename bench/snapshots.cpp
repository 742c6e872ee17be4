// Saving and restoring 10,000 flocking vehicles, through a ring of eight, against copying their
// bytes.

#include <cstring>
#include <tropism/behaviors/steering.hpp>
#include <tropism/io/checkpoint.hpp>

#include "support/table.hpp"

namespace tp = tropism;

namespace {

using Fish = tp::Vehicle<tp::Separate, tp::Align, tp::Cohere>;
using Sea = tp::World<Fish>;

constexpr std::size_t count = 10'000, ring_size = 8, frames = 200;

Sea stocked_sea() {
  Sea sea({.cell_size = 50, .space = tp::torus(3000, 3000), .threads = 1});
  for (std::size_t i = 0; i < count; ++i) {
    const tp::Vec2 position = sea.random().point_in(tp::Box2{{0, 0}, {3000, 3000}});
    sea.add(Fish(position, sea.random().direction()));
  }
  sea.step();
  return sea;
}

/// The mean time of `work(slot)`, each after a step as in a game, once the ring is warm.
double seconds_in_a_frame(Sea& sea, const auto& work) {
  double seconds = 0;
  for (std::size_t frame = 0; frame < ring_size + frames; ++frame) {
    sea.step();
    const double own = bench::seconds_of([&] { work(frame % ring_size); });
    if (frame >= ring_size) seconds += own;
  }
  return seconds / frames;
}

double memcpy_seconds() {
  Sea sea = stocked_sea();
  std::vector<std::vector<char>> ring(ring_size, std::vector<char>(count * sizeof(Fish)));
  const double seconds = seconds_in_a_frame(sea, [&](std::size_t slot) {
    const auto bytes = std::as_bytes(sea.storage());
    std::memcpy(ring[slot].data(), bytes.data(), bytes.size());
  });
  bench::check(ring[0] != ring[1], "nothing was copied");
  return seconds;
}

double save_seconds() {
  Sea sea = stocked_sea();
  tp::Snapshot ring[ring_size];
  const double seconds = seconds_in_a_frame(sea, [&](std::size_t slot) { sea.save(ring[slot]); });
  const std::uint64_t hash = sea.hash();
  sea.restore(ring[0]);
  sea.run(ring_size - 1);
  bench::check(sea.hash() == hash, "the rollback ended elsewhere");
  return seconds;
}

double restore_seconds() {
  Sea sea = stocked_sea();
  tp::Snapshot ring[ring_size];
  for (tp::Snapshot& snapshot : ring) {
    sea.step();
    sea.save(snapshot);
  }
  const std::uint64_t hash = sea.hash();
  const double seconds =
      seconds_in_a_frame(sea, [&](std::size_t slot) { sea.restore(ring[slot]); });
  bench::check(sea.hash() == hash, "the last snapshot was not restored");
  return seconds;
}

double checkpoint_seconds() {
  Sea sea = stocked_sea();
  std::vector<std::byte> bytes;
  const double seconds =
      seconds_in_a_frame(sea, [&](std::size_t) { bytes = tp::checkpoint_bytes(sea); });
  bench::check(tp::load_checkpoint<Sea>(bytes).hash() == sea.hash(), "the checkpoint differs");
  return seconds;
}

}  // namespace

void bench::declare_benchmarks() {
  measure("snapshots/memcpy", memcpy_seconds);
  measure("snapshots/save", save_seconds);
  measure("snapshots/restore", restore_seconds);
  measure("snapshots/checkpoint", checkpoint_seconds, 2);
  ratio("Saving a snapshot of 10,000 vehicles / memcpy", "snapshots/save", "snapshots/memcpy",
        at_most(4));
  ratio("Restoring it / memcpy", "snapshots/restore", "snapshots/memcpy", at_most(4));
  ratio("A checkpoint of them in memory / memcpy", "snapshots/checkpoint", "snapshots/memcpy");
}
