#pragma once

#include <cstddef>

namespace tropism {

/// What a policy's sense() gave for the mates in its range and view.
template <class Vec>
struct Tally {
  Vec sum = Vec::Zero();
  std::size_t count = 0;
};

}  // namespace tropism
