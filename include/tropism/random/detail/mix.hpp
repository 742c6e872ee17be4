#pragma once

#include <cstdint>

namespace tropism::detail {

inline constexpr std::uint64_t golden_gamma = 0x9e3779b97f4a7c15;

/// SplitMix64's finaliser: a bijection in which every input bit reaches every output bit.
constexpr std::uint64_t mix(std::uint64_t x) {
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

/// Folds `value` into a running digest. The order of values matters.
constexpr std::uint64_t mix(std::uint64_t digest, std::uint64_t value) {
  return mix(mix(digest + golden_gamma) ^ value);
}

}  // namespace tropism::detail
