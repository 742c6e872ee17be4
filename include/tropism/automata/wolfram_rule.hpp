#pragma once

#include <tropism/geometry/require.hpp>

namespace tropism {

/// One of Wolfram's 256 elementary rules. Any struct with the same call can take its place.
struct WolframRule {
  int number = 30;

  bool operator()(bool left, bool centre, bool right) const {
    return (number >> (4 * left + 2 * centre + right) & 1) != 0;
  }
  static constexpr int states = 2;

  void validate() const { require_between("rule", number, 0, 255); }
  void fields(auto& field) { field("number", number); }
};

}  // namespace tropism
