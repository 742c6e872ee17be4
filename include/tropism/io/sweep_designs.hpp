#pragma once
// Sweeps of fewer combinations than a grid has.

#include <numeric>
#include <tropism/io/sweep_grid.hpp>
#include <tropism/random/random.hpp>

namespace tropism {

/// A sweep of just these combinations, each of which has a value for each name.
inline Sweep listed_sweep(const std::vector<std::string>& names,
                          const std::vector<std::vector<Datum>>& combinations) {
  if (names.empty()) detail::fail({"listed_sweep needs the name of a parameter"});
  Sweep sweep{.is_listed = true};
  for (const std::string& name : names) sweep.parameters.push_back({name, {}});
  for (const std::vector<Datum>& values : combinations) {
    if (values.size() != names.size())
      detail::fail({"combination ", sweep.parameters[0].values.size() + 1,
                    " of listed_sweep needs ", names.size(), " values, not ", values.size()});
    for (std::size_t i = 0; i < values.size(); ++i) sweep.parameters[i].values.push_back(values[i]);
  }
  sweep.validate();
  return sweep;
}

struct SweepRange {
  std::string name;
  double low = 0, high = 1;
  bool is_whole = false;  ///< whole numbers, with both ends as likely as any other
};

/// A listed sweep of `count` combinations. Each range is cut into that many equal strata, and each
/// stratum is used once, at a random place in it. `seed` chooses the combinations, and is none of
/// the runs' seeds. A range added at the end leaves the others' values as they were.
inline Sweep latin_hypercube(const std::vector<SweepRange>& ranges, std::size_t count,
                             std::uint64_t seed = 1) {
  require_between("the count of latin_hypercube", static_cast<double>(count), 1, 1e7);
  if (ranges.empty()) detail::fail({"latin_hypercube needs a range"});
  Sweep sweep{.is_listed = true};
  for (const auto& [name, low, high, is_whole] : ranges) {
    if (!(low <= high) || !std::isfinite(high - low))
      detail::fail({"the range of '", name, "' must be finite and start at its low end, not ", low,
                    " to ", high});
    if (is_whole &&
        (low != std::floor(low) || high != std::floor(high) || std::fmax(-low, high) > 1e15))
      detail::fail({"the range of '", name, "' must end at whole numbers within 1e15, not ", low,
                    " and ", high});
    Random random(detail::mix(seed, sweep.parameters.size()));
    std::vector<double> strata(count);
    std::iota(strata.begin(), strata.end(), 0.0);
    random.shuffle(strata);
    std::vector<Datum> values;
    for (const double stratum : strata) {
      const double place = (random.below(1 << 20) + 0.5) / (1 << 20);  // too far in to round out
      const double along = (stratum + place) / static_cast<double>(count);
      if (is_whole) {
        values.emplace_back(static_cast<std::int64_t>(low + std::floor(along * (high - low + 1))));
      } else {
        values.emplace_back(low + along * (high - low));
      }
    }
    sweep.parameters.push_back({name, std::move(values)});
  }
  sweep.validate();
  return sweep;
}

}  // namespace tropism
