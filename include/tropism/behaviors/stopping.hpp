#pragma once
// Stopping policies for Branch. A policy is any struct with
//
//     bool blocks(const auto& branch, const auto& around) const;
//
// With `static constexpr bool in_place = true`, branches are tested one at a time in creation
// order and a blocked one vanishes at once. With `sized = true`, `overlapping` finds whole
// segments.

#include <limits>
#include <tropism/geometry/exact_intersection.hpp>
#include <tropism/geometry/require.hpp>

namespace tropism {

/// Blocks a branch whose tip is closer than `clearance` to another's. Two newborns that clash both
/// die.
struct StopAtClearance {
  double clearance = 1.99;

  template <class Branch>
  TROPISM_DEVICE bool blocks(const Branch&, const auto& around) const {
    constexpr double just_under =
        1 - double{std::numeric_limits<typename Branch::Scalar>::epsilon()};
    return around.any_within(clearance * just_under);
  }

  void validate() const { require_positive("clearance", clearance); }
  void fields(auto& field) { field("clearance", clearance); }
};

/// Blocks a branch that meets another away from its own root. Of two newborns that cross, the
/// later survives.
template <class Intersector = ExactIntersection>
struct StopAtCrossing {
  static constexpr bool in_place = true, sized = true;

  Intersector intersection = {};
  double root_radius =
      0.001;  ///< meetings this near the root, as with parent and siblings, do not count

  template <class Branch>
  bool blocks(const Branch& branch, const auto& around) const {
    static_assert(IntersectionPolicy<Intersector, Branch::dimension, typename Branch::Scalar>,
                  "An intersection policy needs margin() and segments(a, b) in the branch's "
                  "dimension; ExactIntersection is 2D only.");
    const auto away = [&](const auto& point) {
      return static_cast<double>(length(point - branch.root)) > root_radius;
    };
    for (const auto& found : around.overlapping(branch.bounds().grown(intersection.margin()))) {
      const auto hit = intersection.segments(branch.segment(), found.other.segment());
      if (hit && (away(hit.point) || away(hit.end))) return true;
    }
    return false;
  }

  void validate() const {
    require_positive("root_radius", root_radius);
    validate_if_able(intersection);
  }

  void fields(auto& field) {
    field("root_radius", root_radius);
    field("intersection", intersection);
  }
};

}  // namespace tropism
