#pragma once
// Whether a chord or a triangle stays within the slack of the surface. The values and slopes at
// its corners predict its worst point, and where that is in doubt, it is halved.

#include <tropism/io/detail/solids/union_field.hpp>

namespace tropism::detail::solids {

/// The slack that a value takes up.
inline double straying(double value) { return (std::max)(value, value * (-1 / Parts::inward)); }

/// The field along a straight line between two probes.
class Chord {
 public:
  double worst = 0;  ///< the most straying that is to be expected between its ends
  double sag = 0;    ///< how far it dips below the mean of its ends

  TROPISM_INLINE Chord(const Parts& parts, const Probe& a, const Probe& b, double slack) {
    const Vec3 span = b.at - a.at;
    const double first = dot(a.normal, span), last = dot(b.normal, span), rise = b.value - a.value;
    double longest = 6;  // in radii. A longer one could pass over something that neither end sees.
    if (a.part == no_index || b.part == no_index) {
      worst = (std::max)(straying(a.value + first / 2), straying(b.value - last / 2));
      sag = (last - first) / 8;
      if (dot(a.normal, b.normal) < 0.999) longest = 1.5;
    } else if (a.part != b.part) {
      cross_crease(parts, a, b, first, last);
    } else if (a.is_round && std::abs((first + last) / 2 - rise) < slack / 4) {  // a parabola
      sag = (last - first) / 8;
      if (4 * sag > std::abs(rise))
        worst = straying((a.value + b.value) / 2 - 1.06 * sag - rise * rise / (16 * sag));
    } else {
      const double low = lowest(a.value, first, b.value, last, a.is_round);
      worst = straying(low);
      sag = (std::min)(a.value, b.value) - low;
    }
    longest *= (std::min)(a.radius, b.radius);
    if (const double size2 = squared_length(span); size2 > longest * longest)
      worst = (std::max)(worst, slack * size2 / (longest * longest));
  }

 private:
  /// Of a convex function, from its values and slopes at 0 and 1. It is where the tangents meet,
  /// and a curve stays some way above that.
  static double lowest(double start, double first, double end, double last, bool is_round) {
    const double lower_end = (std::min)(start, end);
    if (first >= 0 || last <= 0) return lower_end;
    const double meeting = start + first * (start - end + last) / (last - first);
    return is_round ? meeting + 0.3 * (lower_end - meeting) : meeting;
  }

  /// Each part's distance is convex, so it lies below the straight line between its two values.
  TROPISM_NOINLINE TROPISM_FLATTEN void cross_crease(const Parts& parts, const Probe& a,
                                                     const Probe& b, double first, double last) {
    const Vec3 span = b.at - a.at;
    const Reading ahead = parts.read(parts.all[a.part], b.at),
                  behind = parts.read(parts.all[b.part], a.at);
    const double lead = behind.distance - a.value, lag = ahead.distance - b.value;
    const double peak =
        lead > 0 && lag > 0 ? a.value + (ahead.distance - a.value) * lead / (lead + lag) : 0;
    const double low = (std::min)(
        lowest(a.value, first, ahead.distance, dot(unit(ahead.away), span), a.is_round),
        lowest(behind.distance, dot(unit(behind.away), span), b.value, last, b.is_round));
    worst = (std::max)(peak, straying(low));
    sag = (std::max)((std::min)(a.value, b.value) - low, 0.0);
  }
};

inline bool is_close(const UnionField& field, const Probe& probe) {
  return straying(probe.value) <= field.slack_at(probe);
}

/// Within `share` of the slack.
inline bool is_close(const UnionField& field, const Probe& a, const Probe& b, double share,
                     int halvings = 4) {
  const double slack = share * field.parts.slack_at((std::min)(a.radius, b.radius));
  if (halvings == 0 || Chord(field.parts, a, b, slack).worst <= slack) return true;
  const Probe middle = field.probe((a.at + b.at) / 2);
  return straying(middle.value) <= share * field.slack_at(middle) &&
         is_close(field, a, middle, share, halvings - 1) &&
         is_close(field, middle, b, share, halvings - 1);
}

inline bool are_on_three_parts(const Probe& a, const Probe& b, const Probe& c) {
  return a.part != b.part && b.part != c.part && c.part != a.part &&
         (std::max)({a.part, b.part, c.part}) != no_index;
}

/// Three creases meet in a pit. This bounds the value over it, if it is under the triangle.
TROPISM_NOINLINE inline double over_pit(const Parts& parts, const Probe& a, const Probe& b,
                                        const Probe& c) {
  const auto at_corners = [&](const Probe& own) {
    const Part& part = parts.all[own.part];
    return Vec3(parts.read(part, a.at).distance, parts.read(part, b.at).distance,
                parts.read(part, c.at).distance);
  };
  const Vec3 first = at_corners(a), weights = cross(at_corners(b) - first, at_corners(c) - first);
  const double sum = weights[0] + weights[1] + weights[2];
  const bool is_under = sum > 0 ? weights.minCoeff() >= 0 : sum < 0 && weights.maxCoeff() <= 0;
  return is_under ? dot(weights, first) / sum : 0;
}

/// Its corners must be close.
inline bool is_close(const UnionField& field, const Probe& a, const Probe& b, const Probe& c,
                     int halvings = 16) {
  const double slack = field.parts.slack_at((std::min)({a.radius, b.radius, c.radius}));
  const Probe* const corners[] = {&a, &b, &c, &a, &b};
  const Chord sides[] = {
      {field.parts, a, b, slack}, {field.parts, b, c, slack}, {field.parts, c, a, slack}};
  std::size_t worst = 0, deepest = 0;
  for (std::size_t i = 1; i < 3; ++i) {
    if (sides[i].worst > sides[worst].worst) worst = i;
    if (sides[i].sag > sides[deepest].sag) deepest = i;
  }
  if (sides[worst].worst <= 1.04 * slack) {
    const double sags = sides[0].sag + sides[1].sag + sides[2].sag;
    if (straying((a.value + b.value + c.value) / 3 - sags * 0.48) > 1.04 * slack) {
      worst = deepest;
    } else if (are_on_three_parts(a, b, c) && over_pit(field.parts, a, b, c) > 1.04 * slack) {
      const auto size = [&](std::size_t i) {
        return squared_length(corners[i + 1]->at - corners[i]->at);
      };
      worst = size(0) > size(1) && size(0) > size(2) ? 0 : size(1) > size(2) ? 1 : 2;
    } else {
      return true;
    }
  }
  if (halvings == 0) return false;
  const Probe &from = *corners[worst], &to = *corners[worst + 1], &apex = *corners[worst + 2];
  const Probe middle = field.probe((from.at + to.at) / 2);
  return is_close(field, middle) && is_close(field, from, middle, apex, halvings - 1) &&
         is_close(field, middle, to, apex, halvings - 1);
}

/// Whether a triangle goes too deep into a tube, which need not be the nearest at any corner.
TROPISM_FLATTEN inline bool cuts_into(const Parts& parts, const Part& tube,
                                      const Facet<3>& triangle) {
  Vec3 point = (triangle[0] + triangle[1] + triangle[2]) / 3;
  for (int round = 0; round < 4; ++round) {
    const Reading own = parts.read(tube, point);
    const double room = own.distance + 1.1 * Parts::inward * parts.slack_at(own.radius);
    if (room < 0) return true;
    // A convex distance is nowhere below its tangent plane.
    const auto rise_to = [&](std::size_t i) { return dot(own.away, triangle[i] - point); };
    if ((std::min)({rise_to(0), rise_to(1), rise_to(2)}) >= -room * (own.distance + own.radius))
      break;
    point = nearest_on(triangle, point - own.away, infinity).value_or(point);
  }
  return false;
}

}  // namespace tropism::detail::solids
