#pragma once
// The checks in this folder run on the host in gpu_test.cpp, and on a GPU in device/. That
// has no Catch2, so they throw.

#include <tropism/gpu/world.hpp>

namespace gpu_checks {

namespace tp = tropism;

inline void expect(bool holds, std::initializer_list<tp::detail::Piece> what) {
  if (!holds) throw std::logic_error("expected " + tp::detail::join(what));
}

/// The message of the Error that `work` throws.
inline std::string error_of(tp::Callback<void()> work) {
  try {
    work();
  } catch (const tp::Error& error) {
    return error.what();
  }
  throw std::logic_error("expected an error");
}

inline void expect_error(const std::string& text, tp::Callback<void()> work) {
  const std::string message = error_of(work);
  expect(message.find(text) != std::string::npos, {"'", text, "' in '", message, "'"});
}

/// Counts what the back end asks of a System, and can play a full device.
template <class System>
struct Metered : System {
  std::size_t allocations = 0, bytes_allocated = 0, copies_out = 0, bytes_out = 0;
  std::size_t most_allocations = ~std::size_t{0};

  void* allocate(std::size_t bytes) {
    if (allocations >= most_allocations) throw tp::Error("the GPU is full");
    ++allocations;
    bytes_allocated += bytes;
    return System::allocate(bytes);
  }

  void copy_out(void* to, const void* from, std::size_t bytes) {
    ++copies_out;
    bytes_out += bytes;
    System::copy_out(to, from, bytes);
  }
};

template <class System, class... Kinds>
tp::BasicGpuWorld<Metered<System>, Kinds...> on_gpu(tp::World<Kinds...> world) {
  return tp::BasicGpuWorld<Metered<System>, Kinds...>(std::move(world));
}

auto& meter_of(const auto& world) { return tp::detail::GpuDoor::device(world).system; }

/// Unlike the hash, it depends on the order of marks and members.
inline std::uint64_t digest_of(const tp::Scene& scene) {
  std::uint64_t bits = 0;
  scene.for_each([&](const tp::Figure& figure, const tp::FigureOrigin& origin) {
    bits = tp::detail::mix(bits + origin.kind, origin.key + origin.step + figure.points.size());
    bits = tp::detail::mix(bits, std::bit_cast<std::uint64_t>(figure.points.back()[0]));
  });
  return bits;
}

/// The counts come first, as they must be right without fetching anything.
void expect_same(auto& cpu, const auto& gpu, const std::string& when) {
  expect(gpu.now() == cpu.now(), {"the same step ", when});
  expect(gpu.count() == cpu.count(), {cpu.count(), " members, not ", gpu.count(), ", ", when});
  expect(gpu.count_awake() == cpu.count_awake(), {"as many awake ", when});
  expect(gpu.mark_count() == cpu.mark_count(), {"as many marks ", when});
  expect(gpu.hash() == cpu.hash(), {"the same hash ", when});
  expect(digest_of(gpu) == digest_of(cpu), {"the same figures in the same order ", when});
}

/// Runs two worlds from `make()`, one of them on the System.
template <class System>
void expect_same_run(const auto& make, std::uint64_t steps, const std::string& name) {
  auto cpu = make();
  auto gpu = on_gpu<System>(make());
  for (const std::uint64_t more : {std::uint64_t{1}, steps / 3, steps - steps / 3}) {
    cpu.run(more);
    gpu.run(more);
    expect_same(cpu, gpu, tp::detail::join({"in ", name, " at step ", cpu.now()}));
  }
}

}  // namespace gpu_checks
