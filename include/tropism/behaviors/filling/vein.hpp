#pragma once

#include <algorithm>
#include <tropism/core/agent.hpp>
#include <tropism/geometry/colour.hpp>
#include <tropism/geometry/require.hpp>
#include <vector>

namespace tropism {

struct VeinSettings {
  double tip_radius = 0.1;  ///< in model units
  /// A vein's radius to this power is the sum of its children's. 2 keeps the section's area.
  double exponent = 2.5;
  Colour thin = Colour::hex(0x5f9e54), thick = Colour::hex(0x17381f);

  void validate() const {
    require_positive("tip_radius", tip_radius);
    require_at_least("exponent", exponent, 1);
  }

  void fields(auto& field) {
    field("tip_radius", tip_radius);
    field("exponent", exponent);
    field("thin", thin);
    field("thick", thick);
  }
};

/// A node of a Colony, and the piece of vein that leads to it from its parent.
template <int Dim = 2, class Scalar = double>
struct Vein : IAgent<Vein<Dim, Scalar>, Dim, Scalar> {
  using Vec = tropism::Vec<Dim, Scalar>;
  using Settings = VeinSettings;

  Vec position = Vec::Zero();
  Handle<Vein> parent = {};  ///< nobody, for a root
  Scalar radius = 0;         ///< in model units

  /// Gives every vein its radius by the pipe model. It takes a world, or a Turn.
  static void thicken(auto& world) {
    const VeinSettings& settings = world.settings(kind<Vein>);
    std::vector<const Vein*> veins;
    std::uint32_t slots = 0;
    for (const Vein& vein : world.all(kind<Vein>)) {
      veins.push_back(&vein);
      slots = (std::max)(slots, vein.handle().index + 1);
    }
    std::vector<std::uint32_t> tips(slots);       // that each vein feeds
    std::vector<Scalar> radii(veins.size() + 1);  // for each number of tips, once it is needed
    for (auto vein = veins.rbegin(); vein != veins.rend(); ++vein) {
      const std::uint32_t own = (std::max)(tips[(*vein)->handle().index], std::uint32_t{1});
      if (world.find((*vein)->parent) != nullptr) tips[(*vein)->parent.index] += own;
      if (radii[own] == 0)
        radii[own] = static_cast<Scalar>(settings.tip_radius *
                                         exponential(logarithm(own) / settings.exponent));
      if ((*vein)->radius != radii[own]) world.edit(**vein).radius = radii[own];
    }
  }

  void update(auto& step) { step.settle(); }

  /// A tube from its parent, which flares a little at a fork.
  void show(auto& canvas) const {
    const VeinSettings& settings = canvas.settings();
    const Vein* const from = canvas.find(parent);
    if (from == nullptr) return;
    canvas.draw(Tube<Dim, Scalar>{from->position, position,
                                  (std::min)(from->radius, radius * Scalar(1.25)), radius},
                blend(settings.thick, settings.thin,
                      settings.tip_radius / static_cast<double>(from->radius)));
  }

  void fields(auto& field) {
    field("parent", parent);
    field("radius", radius);
  }
};

}  // namespace tropism
