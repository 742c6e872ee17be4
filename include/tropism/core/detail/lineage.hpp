#pragma once
// Where a member's random stream and its children's keys come from. Every back end uses these.

#include <tropism/random/random.hpp>

namespace tropism::detail {

enum class Phase : std::uint32_t { interact, update, request };

constexpr std::uint64_t seed_of_phase(std::uint64_t seed, std::uint64_t step, Phase phase) {
  return mix(mix(seed, step), static_cast<std::uint64_t>(phase));
}

TROPISM_INLINE TROPISM_DEVICE Random own_stream_of(std::uint64_t key, std::uint64_t phase_seed) {
  return Random(phase_seed ^ key);
}

/// Orders one member's deeds within a step: by phase, then by how many came before in it.
constexpr std::uint64_t sequence_of(Phase phase, std::uint32_t earlier) {
  return std::uint64_t{static_cast<std::uint32_t>(phase)} << 32 | earlier;
}

constexpr std::uint64_t key_of_child(std::uint64_t parent_key, std::uint64_t phase_seed,
                                     std::uint64_t sequence) {
  return mix(parent_key ^ phase_seed, ~sequence);
}

}  // namespace tropism::detail
