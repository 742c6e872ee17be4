// For inspect, which must notice a hook that is not marked, fused arithmetic, and a dropped call.

#include <tropism/gpu/detail/act.hpp>

double on_the_host(double);
inline constexpr auto by_way_of_a_lambda = [](auto x) { return on_the_host(x); };

struct Mote : tropism::IAgent<Mote> {
  Vec position;

  TROPISM_DEVICE void interact(const auto&) const {
#if defined(HIDE_A_HOST_CALL)
    decltype(by_way_of_a_lambda){}(position[0]);
#endif
  }

#if !defined(CALL_THE_HOST)
  TROPISM_DEVICE
#endif
  void update(auto&) { position[0] += position[0] * position[1]; }
};

namespace gpu = tropism::detail::gpu;

__global__ void act_once(const gpu::Act<gpu::Frame<Mote>, Mote>* act) { (*act)(0); }
