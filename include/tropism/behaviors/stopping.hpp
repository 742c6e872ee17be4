#pragma once
// Stopping policies for Branch. A policy is any struct with
//
//     bool blocks(const auto& branch, const auto& around) const;
//
// With `static constexpr bool in_place = true`, branches are tested one at a time in creation
// order and a blocked one vanishes at once. With `sized = true`, `overlapping` finds whole
// segments.

#include <limits>
#include <tropism/behaviors/detail/clearance.hpp>
#include <tropism/behaviors/detail/policy_list.hpp>
#include <tropism/geometry/exact_intersection.hpp>
#include <tropism/geometry/require.hpp>

namespace tropism {

namespace detail {

template <class Policy>
concept StopsInPlace = bool{Policy::in_place};
template <class Policy>
concept StopsBySize = bool{Policy::sized};

TROPISM_INLINE TROPISM_DEVICE bool ask_stopping(const auto& stopping, const auto& branch,
                                                const auto& around) {
  static_assert(
      requires {
        { stopping.blocks(branch, around) } -> std::convertible_to<bool>;
      },
      "A stopping policy needs `bool blocks(const auto& branch, const auto& around) const`.");
  return stopping.blocks(branch, around);
}

}  // namespace detail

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

/// Blocks a branch that leaves a Region or a closed Mesh, or touches its boundary or a wall
/// anywhere but at its own root.
template <class Place>
struct StopOutside {
  Place place = {};
  /// It keeps this far from them, or else as far as its root is, so that a seed can grow clear.
  double margin = 0;
  bool shown = true;  ///< by Scenery

  template <class Branch>
  bool blocks(const Branch& branch, const auto&) const {
    static_assert(Branch::dimension == Place::dimension,
                  "A flat branch stops outside a Region, and a 3D one outside a Mesh.");
    const Vec<Place::dimension> root = branch.root.template cast<double>();
    const Vec<Place::dimension> tip = branch.position.template cast<double>();
    const double skin = detail::skin_of<typename Branch::Scalar>(place.bounds());
    if (!place.contains(tip)) return true;
    const auto near_root = place.nearest(root, length(tip - root) + margin + skin);
    if (!near_root) return false;

    // No tip may lie on the boundary, so only a seed's root can, and be excused.
    if (place.nearest(tip, skin)) return true;
    const bool is_planted = near_root->distance < skin;
    const auto hit = place.first_hit(Segment{tip, root});
    if (hit && !(is_planted && std::abs(dot(root - hit->point, hit->normal)) < skin)) return true;
    if (is_planted || margin == 0) return false;
    const double room = std::fmin(margin, near_root->distance - skin);
    return detail::first_approach(place, Segment{root, tip}, room, 1e-6).has_value();
  }

  void show_scenery(auto& canvas, const auto&) const {
    if (shown) detail::draw_place(canvas, place);
  }

  void validate() const {
    detail::require_place_with_inside("StopOutside", place);
    require_non_negative("margin", margin);
  }

  void fields(auto& field) {
    field("place", place);
    field("margin", margin);
    field("shown", shown);
  }
};

/// Blocks a branch that any of its policies blocks. They are asked in order, so put the cheapest
/// first. `get<Policy>()` finds one at any depth, and `get<0>()` goes by position.
template <class... Policies>
struct StopAtAny : detail::PolicyList<std::index_sequence_for<Policies...>, Policies...> {
  static constexpr bool first_wins = true;
  static constexpr bool in_place = (detail::StopsInPlace<Policies> || ...);
  static constexpr bool sized = (detail::StopsBySize<Policies> || ...);

  using detail::PolicyList<std::index_sequence_for<Policies...>, Policies...>::PolicyList;

  TROPISM_DEVICE bool blocks(const auto& branch, const auto& around) const {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      return (detail::ask_stopping(this->template get<Index>(), branch, around) || ...);
    }
    (std::index_sequence_for<Policies...>{});
  }

  void validate() const {
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      (validate_if_able(this->template get<Index>()), ...);
    }
    (std::index_sequence_for<Policies...>{});
  }
};

}  // namespace tropism
