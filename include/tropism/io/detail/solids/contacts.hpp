#pragma once
// Parts that barely touch have a neck that no grid would find and no printer could make.

#include <map>
#include <tropism/io/detail/solids/union_field.hpp>

namespace tropism::detail::solids {

/// The nearest point of a part's core, which is the part less its rounding, and that rounding.
inline Sphere<3> core_near(const Parts& parts, const Part& part, const Vec3& point) {
  const Reading reading = parts.read(part, point);
  const Vec3 away = unit(reading.away);
  if (part.kind == Part::Kind::box || part.kind == Part::Kind::body)
    return {point - away * (std::max)(reading.distance, 0.0), 0};
  return {point - away * (reading.distance + reading.radius), reading.radius};
}

struct Contact {
  Vec3 point;
  double gap;  ///< negative if they overlap
  bool is_firm;
};

inline Contact contact_of_boxes(const Parts& parts, const Part& one, const Part& other) {
  const Vec3 low = one.a.cwiseMax(other.a), high = one.b.cwiseMin(other.b), sides = high - low;
  const double gap = length(sides.cwiseMin(0.0));
  const auto wide_sides = (sides.array() >= 1.5 * parts.min_radius).count();
  return {(low + high) / 2, gap, wide_sides >= 2 && gap < 1e-6 * parts.min_radius};
}

/// By projecting onto each core in turn, which tends to a pair of nearest points.
inline Contact contact_of(const Parts& parts, const Part& one, const Part& other,
                          const Vec3& start) {
  if (one.kind == Part::Kind::box && other.kind == Part::Kind::box)
    return contact_of_boxes(parts, one, other);
  const double tiny = 1e-5 * parts.least_slack();
  const double depth =
      (std::max)(0.7 * parts.min_radius, 6 * parts.slack_at((std::min)(one.radius, other.radius)));
  Contact best{start, infinity, false};
  Sphere<3> second{start, 0};
  for (int round = 0; round < 200 && !best.is_firm; ++round) {
    const Sphere<3> first = core_near(parts, one, second.centre);
    second = core_near(parts, other, first.centre);
    const Vec3 span = second.centre - first.centre;
    const double apart = length(span), gap = apart - first.radius - second.radius;
    if (gap > best.gap - tiny) break;
    best = {first.centre + unit(span) * std::clamp(first.radius + gap / 2, 0.0, apart), gap,
            gap < -depth || apart < tiny};
  }
  return best;
}

/// A place for a ball of the least radius at each slight contact that nothing firmer makes
/// needless.
inline std::vector<Vec3> weak_contacts(const UnionField& field) {
  const Parts& parts = field.parts;
  DisjointSets joined(parts.all.size());
  std::map<std::pair<Index, Index>, Vec3> slight;
  field.for_each_list([&](const Vec3& centre, std::span<const Index> list) {
    const auto is_apart = [&](Index i) {
      return joined.least_with(i) != joined.least_with(list[0]);
    };
    for (std::size_t i = 1; i < list.size() && std::any_of(list.begin(), list.end(), is_apart); ++i)
      for (const Index other : list.first(i)) {
        if (joined.least_with(list[i]) == joined.least_with(other)) continue;
        const Contact contact = contact_of(parts, parts.all[other], parts.all[list[i]], centre);
        if (contact.is_firm)
          joined.unite(other, list[i]);
        else if (contact.gap < parts.least_slack() / 2)
          slight.try_emplace({other, list[i]}, contact.point);
      }
  });
  std::vector<Vec3> places;
  for (const auto& [pair, point] : slight)
    if (joined.least_with(pair.first) != joined.least_with(pair.second)) places.push_back(point);
  return places;
}

/// The field of `parts`, to which it first adds those balls.
inline UnionField strengthened(Parts& parts) {
  UnionField field(parts);
  const std::vector<Vec3> places = weak_contacts(field);
  if (places.empty()) return field;
  for (const Vec3& place : places) parts.add_tube(place, place, 0, 0);
  return UnionField(parts);
}

}  // namespace tropism::detail::solids
