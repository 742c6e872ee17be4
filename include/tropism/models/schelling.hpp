#pragma once
// Schelling's model of segregation, as in the ABM Frameworks Comparison.

#include <tropism/core/world.hpp>
#include <tropism/space/single_lattice.hpp>

namespace tropism {

/// The defaults are the comparison's small size.
struct SchellingSettings {
  int side = 40;
  std::size_t count = 1000;  ///< in two equal groups
  int radius = 1;            ///< of the square in which a resident looks
  std::size_t minimum = 3;   ///< neighbours of its own group that make it content
  /// If set, it replaces `minimum`: the largest share of a content resident's neighbours that may
  /// be of the other group.
  std::optional<double> tolerance = {};

  static SchellingSettings large() { return {100, 8000, 2, 8}; }

  void validate() const {
    require_between("side", side, 1, 30'000);
    require_between("count", static_cast<double>(count), 0, side * side);
    require_at_least("radius", radius, 1);
    if (tolerance) require_between("tolerance", *tolerance, 0, 1);
  }

  void fields(auto& field) {
    field("side", side);
    field("count", count);
    field("radius", radius);
    field("minimum", minimum);
    field("tolerance", tolerance);
  }
};

/// In a fresh random order, each one that is not content moves to a random empty cell.
struct Resident : IDynamics<Resident> {
  using Settings = SchellingSettings;
  using Shared = SingleLattice<std::uint8_t>;  ///< the group in each cell
  static constexpr Order order = Order::shuffled;

  Site2 site = Site2::Zero();
  std::uint8_t group = 1;  ///< 1 or 2

  static void populate(auto& world) {
    const Settings& rule = world.settings(kind<Resident>);
    Shared& town = world.shared(kind<Resident>) = Shared({rule.side, rule.side});
    for (std::size_t i = 0; i < rule.count; ++i) {
      const std::uint8_t own = i % 2 == 0 ? 1 : 2;
      world.add(Resident{{}, town.add_at_random(own, world.random()), own});
    }
  }

  TROPISM_INLINE std::size_t alike(const Shared& town, const Settings& rule) const {
    return town.count_within(site, rule.radius, group);
  }

  /// The share of its neighbours who are of the other group; 0 if it has none.
  TROPISM_NOINLINE double strangeness(const Shared& town, const Settings& rule) const {
    const auto unlike = static_cast<double>(town.count_within(site, rule.radius, group ^ 3U));
    return unlike == 0 ? 0 : unlike / (unlike + static_cast<double>(alike(town, rule)));
  }

  TROPISM_INLINE bool is_content(const Shared& town, const Settings& rule) const {
    return rule.tolerance ? strangeness(town, rule) <= *rule.tolerance
                          : alike(town, rule) >= rule.minimum;
  }

  void interact(auto& turn) {
    if (!is_content(turn.shared(), turn.settings()))
      site = turn.shared().move_to_random_empty(site, turn.random());
  }

  /// Paler while it is not content.
  void show(auto& canvas) const {
    const double opacity = is_content(canvas.shared(), canvas.settings()) ? 1 : 0.45;
    canvas.draw(box_of(site).grown(-0.06), Colour::hex(group == 1 ? 0x1d6a8a : 0xe8873a, opacity));
  }

  void fields(auto& field) {
    field("site", site);
    field("group", group);
  }
};

struct SchellingCensus {
  std::size_t content = 0;
  /// The mean share of a resident's neighbours who are of its own group: about 0.5 in a mixed
  /// town, and 1 in a wholly divided one.
  double segregation = 0;
};

template <class... Kinds>
SchellingCensus schelling_census(const World<Kinds...>& world) {
  const auto& town = world.shared(kind<Resident>);
  const auto& rule = world.settings(kind<Resident>);
  SchellingCensus census;
  for (const Resident& resident : world.all(kind<Resident>)) {
    census.content += resident.is_content(town, rule) ? 1U : 0U;
    census.segregation += 1 - resident.strangeness(town, rule);
  }
  if (const std::size_t count = world.count(kind<Resident>); count != 0)
    census.segregation /= static_cast<double>(count);
  return census;
}

}  // namespace tropism
