#include "../world_checks.hpp"
#include "main.hpp"

namespace gpu_checks {

/// Its wild numbers have every exponent.
struct Calculator : tp::IDynamics<Calculator> {
  std::uint64_t bits = 0;
  std::array<int, 4> past = {};

  TROPISM_DEVICE void interact(const auto&) const {}

  TROPISM_DEVICE void update(auto& step) {
    const double wild = std::bit_cast<double>(step.random().bits()),
                 tame = step.random().normal(0, 9);
    const tp::Axis ring = tp::periodic(-1.5, 7.25);
    use_the_standard_library(step.random());
    const auto single = static_cast<float>(tame * 1e-39);
    const double results[] = {tp::sine(wild),
                              tp::cosine(tame),
                              tp::logarithm(wild),
                              tp::exponential(40 * tame),
                              tp::arctangent(wild, tame),
                              ring.confined(wild),
                              ring.confined(static_cast<float>(tame)),
                              single / 3,
                              std::sqrt(single),
                              tp::Colour::hsv(tame, 0.5, 1).red};
    for (const double result : results)
      bits = tp::detail::mix(bits, std::isnan(result) ? 0 : std::bit_cast<std::uint64_t>(result));
  }

  TROPISM_DEVICE void use_the_standard_library(tp::Random& random) {
    const auto before = past;
    std::copy(past.begin() + 1, past.end(), past.begin());
    past.back() = random.below(2);
    bits += past == before ? 1 : 0;
    random.shuffle(past);
    bits += static_cast<std::uint64_t>(std::popcount(bits) + std::countr_zero(bits) +
                                       std::countl_zero(static_cast<std::uint32_t>(bits)));
    std::sort(past.begin(), past.begin() + random.below(5));
    std::rotate(past.begin(), past.begin() + random.below(4), past.end());
  }

  void fields(auto& field) {
    field("bits", bits);
    field("past", past);
  }
};

void elementary_functions() {
  const auto make = [] {
    tp::World<Calculator> world;
    for (int i = 0; i < 100'000; ++i) world.add(Calculator{});
    return world;
  };
  expect_same_run<Cuda>(make, 9, "elementary functions");
}

__global__ void copy_positions(tp::DeviceSpan<Grazer> grazers, double* to) {
  for (std::size_t i = 0; i < grazers.size; ++i) to[i] = grazers.device_pointer[i].position[0];
}

void own_kernel() {
  auto gpu = on_gpu<Cuda>(pasture());
  gpu.run(5);
  const tp::DeviceSpan<Grazer> grazers = gpu.storage();
  std::vector<double> copied(grazers.size), expected;
  double* on_device = nullptr;
  cudaMalloc(&on_device, copied.size() * sizeof(double));
  copy_positions<<<1, 1>>>(grazers, on_device);
  cudaMemcpy(copied.data(), on_device, copied.size() * sizeof(double), cudaMemcpyDeviceToHost);
  cudaFree(on_device);
  for (const Grazer& grazer : gpu.all()) expected.push_back(grazer.position[0]);
  expect(std::is_permutation(copied.begin(), copied.end(), expected.begin(), expected.end()),
         {"the living members"});
  const auto west = tp::sum_of(
      gpu, tp::kind<Grazer>, [] TROPISM_DEVICE(const Grazer& one) { return one.position[0] < 10; });
  expect(west.value() == static_cast<double>(std::count_if(expected.begin(), expected.end(),
                                                           [](double x) { return x < 10; })),
         {"a lambda to count"});
}

void really_full() {
  auto cpu = pasture();
  auto gpu = on_gpu<Cuda>(pasture());
  gpu.step();
  cpu.step();
  std::vector<void*> taken;
  for (std::size_t bytes = std::size_t{1} << 36; bytes >= 1 << 20; bytes /= 2)
    for (void* memory = nullptr; cudaMalloc(&memory, bytes) == cudaSuccess;)
      taken.push_back(memory);
  cudaGetLastError();
  cpu.settings().birth = gpu.settings().birth = 0.9;
  const std::string message = error_of([&] { gpu.run(4); });
  cpu.run(gpu.now() - 1);
  expect_same(cpu, gpu, "on a full GPU");
  for (void* memory : taken) cudaFree(memory);
  expect(message.starts_with("the GPU is full"), {"a full GPU, not: ", message});
  cpu.step(), gpu.step();
  expect_same(cpu, gpu, "once there is room again");
}

}  // namespace gpu_checks

int main() {
  using namespace gpu_checks;
  return run_checks({{"moving midway", moving_midway<Cuda>},
                     {"sums", sums_and_storage<Cuda>},
                     {"steady steps", steady_steps<Cuda>},
                     {"errors", errors<Cuda>},
                     {"each allocation failing", full_device<Cuda>},
                     {"wanting less", wanting_less<Cuda>},
                     {"elementary functions", elementary_functions},
                     {"a kernel of one's own", own_kernel},
                     {"a full GPU", really_full}});
}
