#pragma once

#include <cstdint>
#include <string>

namespace tropism {

struct AppSettings {
  std::uint64_t steps = 100;       ///< without --steps
  std::uint64_t seed = 1;          ///< without --seed
  bool grows = false;              ///< say so if nothing is left awake
  std::string own_extension = {};  ///< of a format that the program writes itself
  std::string model = {};          ///< the program whose checkpoints it shares, if another
  bool finishes = false;           ///< stop early once nothing is left awake
  bool pauses = false;             ///< a live page pauses at `steps`, as one that `grows` does
};

}  // namespace tropism
