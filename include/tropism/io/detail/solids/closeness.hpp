#pragma once
// Whether a chord or a triangle stays within the slack of the surface. The values and slopes at
// its corners predict its worst point, and where that is in doubt, it is halved.

#include <tropism/io/detail/solids/union_field.hpp>

namespace tropism::detail::solids {

/// The field along a straight line between two probes.
struct Chord {
  double worst;  ///< the greatest size of value that is to be expected
  double sag;    ///< how far its middle lies below the mean of its ends, if it is a parabola

  TROPISM_INLINE Chord(const Probe& a, const Probe& b, double slack) {
    const Vec3 span = b.at - a.at;
    const double first = dot(a.normal, span), last = dot(b.normal, span), rise = b.value - a.value;
    sag = (last - first) / 8;
    const bool is_parabola =
        a.tube == b.tube && a.tube != no_index && std::abs((first + last) / 2 - rise) < slack / 2;
    if (is_parabola) {
      const bool dips = 4 * sag > std::abs(rise);
      worst = dips ? 1.06 * sag + rise * rise / (16 * sag) - (a.value + b.value) / 2 : 0;
    } else {
      worst = (std::max)(std::abs(a.value + first / 2), std::abs(b.value - last / 2));
    }
    // A longer one could pass over something that neither end sees.
    const double longest = (is_parabola ? 4 : 3) * (std::min)(a.radius, b.radius);
    if (const double size2 = squared_length(span); size2 > longest * longest)
      worst = (std::max)(worst, slack * size2 / (longest * longest));
  }
};

inline bool is_close(const UnionField& field, const Probe& probe) {
  return std::abs(probe.value) <= field.slack_at(probe);
}

inline bool is_close(const UnionField& field, const Probe& a, const Probe& b, int halvings = 4) {
  const double slack = field.parts.slack_at((std::min)(a.radius, b.radius));
  if (halvings == 0 || Chord(a, b, slack).worst <= slack) return true;
  const Probe middle = field.probe((a.at + b.at) / 2);
  return is_close(field, middle) && is_close(field, a, middle, halvings - 1) &&
         is_close(field, middle, b, halvings - 1);
}

/// Its corners must be close.
inline bool is_close(const UnionField& field, const Probe& a, const Probe& b, const Probe& c,
                     int halvings = 16) {
  const double slack = field.parts.slack_at((std::min)({a.radius, b.radius, c.radius}));
  const Probe* const corners[] = {&a, &b, &c, &a, &b};
  const Chord sides[] = {{a, b, slack}, {b, c, slack}, {c, a, slack}};
  std::size_t worst = 0, deepest = 0;
  for (std::size_t i = 1; i < 3; ++i) {
    if (sides[i].worst > sides[worst].worst) worst = i;
    if (sides[i].sag > sides[deepest].sag) deepest = i;
  }
  if (sides[worst].worst <= 1.04 * slack) {
    const double sags = sides[0].sag + sides[1].sag + sides[2].sag;
    if (std::abs((a.value + b.value + c.value) / 3 - sags * 0.48) <= 1.04 * slack) return true;
    worst = deepest;
  }
  if (halvings == 0) return false;
  const Probe &from = *corners[worst], &to = *corners[worst + 1], &apex = *corners[worst + 2];
  const Probe middle = field.probe((from.at + to.at) / 2);
  return is_close(field, middle) && is_close(field, from, middle, apex, halvings - 1) &&
         is_close(field, middle, to, apex, halvings - 1);
}

}  // namespace tropism::detail::solids
