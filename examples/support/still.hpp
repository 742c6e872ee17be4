#pragma once
// As Example, for a program that makes one drawing and steps no world.

#include <tropism/core/drawing.hpp>
#include <tropism/random/random.hpp>

#include "example.hpp"

class Still : public Example {
 public:
  struct Traits {
    bool is_random = false;
    bool is_flat = false;  ///< it never draws in 3D
  };

  Still(const std::string& name, const std::string& description, const Traits& traits)
      : Example(name, description, {}) {
    refuse_checkpoints();
    for (const char* unused : {"--steps", "--threads", "--kernel", "--html-budget"}) refuse(unused);
    if (!traits.is_random)
      for (const char* unused : {"--seed", "--rng"}) refuse(unused);
    if (traits.is_flat)
      for (const char* unused : {"--view-azimuth", "--view-elevation"}) refuse(unused);
  }

  /// The stream that --seed and --rng choose.
  tp::Random random() const { return tp::Random(world().seed, world().rng); }

  /// Reads the options, has `draw` fill a drawing, and writes it. Returns main's exit status.
  int run(int argc, const char* const* argv, tp::Callback<void(tp::Drawing&)> draw) {
    return guard(argc, argv, [&] {
      tp::Drawing drawing;
      draw(drawing);
      if (wants_hash()) print_hash(drawing.hash());
      write(drawing);
    });
  }
};
