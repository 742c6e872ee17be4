#include <tropism/geometry/field_sum.hpp>
#include <tropism/random/noise.hpp>

#include "use.hpp"

namespace api {

inline void sums_of_fields(const tp::Noise& noise, const tp::Vec2& point) {
  tp::FieldSum<double, tp::Noise, tp::Noise> sum = 1 + 2 * noise - noise * 3;
  sum.weights[0] = sum.get<1>().scale;
  are<double>(sum(point), (-sum)(point), tp::FieldSum(noise, 1.0)(point));
  are<tp::Vec2>(sum.gradient(point));
  const tp::Slope<tp::Noise> slope{.heights = noise, .scale = -1};
  are<tp::Slope<tp::Noise>>(tp::uphill(noise), tp::downhill(noise));
  are<tp::Vec2>(slope(point), (slope + point)(point));
  are<bool>(sum.is_field, slope.is_field);
  check(sum, slope);
}

}  // namespace api
