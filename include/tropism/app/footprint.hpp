#pragma once

#include <string>

namespace tropism {

/// What the things that an option asks for take, so that too many can be refused before any is
/// made.
struct Footprint {
  double bytes = 0;   ///< of each thing, at the least
  double most = 1e8;  ///< things; by default, a world's max_population
  int power = 1;      ///< 2 if the option is the side of a square of things, and 3 of a cube

  /// For one member of each kind. A world's arrays and index take at least as much again.
  template <class... Kinds>
  static Footprint of() {
    return {2.0 * (sizeof(Kinds) + ...), 1e8 / sizeof...(Kinds)};
  }

  /// Throws, naming `what`, if `size` is past the limit or the memory that this process may have.
  void require(const std::string& what, double size) const;
};

}  // namespace tropism
