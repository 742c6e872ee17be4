#pragma once
// Poisson and binomial counts, exactly and in constant time. A mean below 10 is drawn by inversion,
// and a larger one by Hörmann's transformed rejection (1993: PTRS and BTRS). Counts are doubles.

#include <cmath>
#include <tropism/geometry/math.hpp>

namespace tropism::detail {

/// Well within the whole numbers that a double holds.
inline constexpr double most_drawn_count = 1e15;

/// log(1 - x), which keeps the digits of a tiny x.
TROPISM_DEVICE inline double logarithm_of_complement(double x) {
  const double rest = 1 - x;
  return rest == 1 ? -x : logarithm(rest) * (x / (1 - rest));
}

/// The logarithm of a Poisson count's chance. In Loader's form (2000), no large terms cancel.
TROPISM_DEVICE inline double log_poisson_chance(double count, double mean) {
  static constexpr double stirling[] = {1. / 12, -1. / 360, 1. / 1260, -1. / 1680, 1. / 1188};
  static constexpr double artanh[] = {2. / 3,  2. / 5,  2. / 7,  2. / 9,
                                      2. / 11, 2. / 13, 2. / 15, 2. / 17};
  if (count < 16) {
    double ratio = 1;
    for (int i = 1; i <= count; ++i) ratio *= mean / i;
    return logarithm(ratio) - mean;
  }
  const double gap = count - mean, v = gap / (count + mean);
  const double deviance = std::abs(v) < 0.1 ? v * (gap + count * v * v * polynomial(v * v, artanh))
                                            : count * logarithm(count / mean) - gap;
  return -deviance - logarithm(2 * pi * count) / 2 -
         polynomial(1 / (count * count), stirling) / count;
}

/// `first` is the chance of 0, and `ratio(k)` is that of k + 1 over that of k.
TROPISM_DEVICE double count_by_inversion(auto& random, double first, auto ratio) {
  for (;;) {  // rounding can leave a sliver of the draw over
    double rest = random.uniform(), count = 0;
    for (double chance = first; chance > 0; chance *= ratio(count++)) {
      if (rest < chance) return count;
      rest -= chance;
    }
  }
}

/// A curve above a distribution. `a` and `b` are as in the papers, and `squeeze` is their v_r.
struct CountHat {
  double a, b, centre, height, squeeze, most;
};

TROPISM_DEVICE double count_by_rejection(auto& random, const CountHat& hat, auto log_chance) {
  for (;;) {
    const double u = random.uniform() - 0.5;
    const double v = 1 - random.uniform();
    const double inset = 0.5 - std::abs(u);
    if (inset == 0) continue;
    const double count = std::floor((2 * hat.a / inset + hat.b) * u + hat.centre);
    if (count < 0 || count > hat.most) continue;
    if ((inset >= 0.07 && v <= hat.squeeze) ||
        logarithm(v * hat.height / (hat.a / (inset * inset) + hat.b)) <= log_chance(count))
      return count;
  }
}

TROPISM_DEVICE double poisson_count(auto& random, double mean) {
  if (mean < 10)
    return count_by_inversion(random, exponential(-mean), [=](double k) { return mean / (k + 1); });
  const double b = 0.931 + 2.53 * std::sqrt(mean);
  const CountHat hat{.a = -0.059 + 0.02483 * b,
                     .b = b,
                     .centre = mean + 0.43,
                     .height = 1.1239 + 1.1328 / (b - 3.4),
                     .squeeze = 0.9277 - 3.6224 / (b - 2),
                     .most = 2 * most_drawn_count};
  return count_by_rejection(random, hat, [=](double k) { return log_poisson_chance(k, mean); });
}

/// `chance` is at most a half.
TROPISM_DEVICE double binomial_count(auto& random, double trials, double chance) {
  const double mean = trials * chance, odds = chance / (1 - chance);
  if (mean < 10)
    return count_by_inversion(random, exponential(trials * logarithm_of_complement(chance)),
                              [=](double k) { return odds * (trials - k) / (k + 1); });
  const double deviation = std::sqrt(mean * (1 - chance)), b = 1.15 + 2.53 * deviation;
  const CountHat hat{.a = -0.0873 + 0.0248 * b + 0.01 * chance,
                     .b = b,
                     .centre = mean + 0.5,
                     .height = (2.83 + 5.1 / b) * deviation,
                     .squeeze = 0.92 - 4.2 / b,
                     .most = trials};
  // Successes and failures are two Poisson counts with a known sum. The hat is 1 at the mode.
  return count_by_rejection(random, hat, [=](double k) {
    const double mode = std::floor(mean + chance);
    return (log_poisson_chance(k, mean) - log_poisson_chance(mode, mean)) +
           (log_poisson_chance(trials - k, trials - mean) -
            log_poisson_chance(trials - mode, trials - mean));
  });
}

}  // namespace tropism::detail
