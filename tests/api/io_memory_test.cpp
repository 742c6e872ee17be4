#include <tropism/io/checkpoint.hpp>
#include <tropism/physics/particle.hpp>

#include "use.hpp"

namespace api {

inline void checkpoints_in_memory(const tp::World<tp::Particle<>>& world) {
  const std::vector<std::byte> bytes = tp::checkpoint_bytes(world, "note");
  use(tp::checkpoint_bytes(world), tp::load_checkpoint<tp::World<tp::Particle<>>>(bytes),
      tp::load_checkpoint<tp::World<tp::Particle<>>>(std::span(bytes), {.threads = 1}));
  are<std::string>(tp::checkpoint_note(bytes));
  are<std::string>(tp::why_unloadable<tp::World<tp::Particle<>>>(bytes));
}

}  // namespace api
