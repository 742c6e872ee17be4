// For inspect, which must notice a hook that is not marked, and arithmetic that is fused.

#include <tropism/gpu/detail/act.hpp>

struct Mote : tropism::IAgent<Mote> {
  Vec position;

  TROPISM_DEVICE void interact(const auto&) const {}
#if !defined(CALL_THE_HOST)
  TROPISM_DEVICE
#endif
  void update(auto&) { position[0] += position[0] * position[1]; }
};

namespace gpu = tropism::detail::gpu;

__global__ void act_once(const gpu::Act<gpu::Frame<Mote>, Mote>* act) { (*act)(0); }
