#pragma once
// As Example, for a program that makes one drawing and steps no world.

#include <bit>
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
      if (wants_hash()) print_hash(hash_of(drawing));
      write(drawing);
    });
  }

 private:
  static std::uint64_t hash_of(const tp::Drawing& drawing) {
    std::uint64_t hash = 0;
    const auto add = [&hash](double value) {
      hash = tp::detail::mix(hash, std::bit_cast<std::uint64_t>(value));
    };
    drawing.for_each_figure([&](const tp::Figure& figure, const tp::FigureOrigin&) {
      for (const tp::Vec3& point : figure.points)
        for (const double coordinate : point) add(coordinate);
      add(figure.radius);
      add(figure.style.colour.packed());
      add(figure.style.weight);
    });
    return hash;
  }
};
