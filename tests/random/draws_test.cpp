#include <array>
#include <tropism/random/random.hpp>

#include "support/helpers.hpp"

namespace draws_test {

/// Pearson's test. `below(x)` is the exact chance of a draw under x, and `cuts` part the bins.
void check_fit(auto draw, auto below, const std::vector<double>& cuts) {
  constexpr int draws = 40000;
  std::vector<int> seen(cuts.size() + 1);
  for (int i = 0; i < draws; ++i) {
    const auto bin = std::upper_bound(cuts.begin(), cuts.end(), static_cast<double>(draw()));
    ++seen[static_cast<std::size_t>(bin - cuts.begin())];
  }
  double misfit = 0, before = 0;
  for (std::size_t bin = 0; bin < seen.size(); ++bin) {
    const double after = bin < cuts.size() ? below(cuts[bin]) : 1;
    const double expected = draws * (after - std::exchange(before, after));
    misfit += (seen[bin] - expected) * (seen[bin] - expected) / expected;
  }
  const auto freedom = static_cast<double>(cuts.size());
  CHECK(misfit < freedom + 4 * std::sqrt(2 * freedom) + 4);
}

/// Whole numbers to three deviations either side of the mean.
std::vector<double> cuts_around(double mean, double deviation, double most) {
  std::vector<double> cuts;
  for (int quarter = -12; quarter <= 12; ++quarter) {
    const double cut = std::ceil(mean + quarter * deviation / 4);
    if (cut > (cuts.empty() ? 0 : cuts.back()) && cut <= most) cuts.push_back(cut);
  }
  return cuts;
}

double normal_below(double z) { return std::erfc(-z / std::sqrt(2)) / 2; }

TEST_CASE("Poisson counts fit their distribution") {
  const double mean = GENERATE(0.05, 1.0, 9.99, 10.0, 17.3, 150.0, 4000.5);
  CAPTURE(mean);
  tp::Random random(5);
  const auto below = [&](double cut) {
    double sum = 0;
    for (int k = 0; k < cut; ++k) sum += std::exp(k * std::log(mean) - mean - std::lgamma(k + 1));
    return sum;
  };
  check_fit([&] { return random.poisson(mean); }, below, cuts_around(mean, std::sqrt(mean), 1e9));
}

TEST_CASE("binomial counts fit their distribution") {
  const auto [trials, chance] =
      GENERATE(table<std::int64_t, double>({{1, 0.3},
                                            {19, 0.5},
                                            {20, 0.5},
                                            {40, 0.9},
                                            {100, 0.85},
                                            {5000, 0.4},
                                            {1'000'000'000'000'000, 3e-17},
                                            {1'000'000'000'000, 4e-11}}));
  const auto n = static_cast<double>(trials);
  const double p = chance;
  CAPTURE(n, p);
  tp::Random random(6);
  const auto below = [&](double cut) {
    double sum = 0, log_chance = n * std::log1p(-p);
    for (int k = 0; k < cut; ++k) {
      sum += std::exp(log_chance);
      log_chance += std::log((n - k) / (k + 1) * p / (1 - p));
    }
    return sum;
  };
  check_fit([&] { return random.binomial(static_cast<std::int64_t>(n), p); }, below,
            cuts_around(n * p, std::sqrt(n * p * (1 - p)), n));
}

TEST_CASE("the largest counts are Gaussian") {
  tp::Random random(7);
  check_fit([&] { return random.poisson(1e15); },
            [](double cut) { return normal_below((cut - 1e15) / std::sqrt(1e15)); },
            cuts_around(1e15, std::sqrt(1e15), 2e15));
  check_fit([&] { return random.binomial(1'000'000'000'000'000, 0.75); },
            [](double cut) { return normal_below((cut - 0.75e15) / std::sqrt(0.1875e15)); },
            cuts_around(0.75e15, std::sqrt(0.1875e15), 1e15));
}

TEST_CASE("the chance that decides a rejection is right to many more digits than a fit can show") {
  for (const double mean : {10.0, 15.5, 80.0, 1000.0})
    for (int k = 0; k < 3 * mean; ++k)
      REQUIRE(tp::detail::log_poisson_chance(k, mean) ==
              Approx(k * std::log(mean) - mean - std::lgamma(k + 1)).epsilon(1e-11));
}

TEST_CASE("waits, log-normal numbers and weighted choices fit their distributions") {
  tp::Random random(8, GENERATE(tp::Rng::counter, tp::Rng::java));
  check_fit([&] { return random.exponential(20); }, [](double x) { return -std::expm1(-x / 20); },
            {0.1, 1, 5, 10, 20, 40, 80, 140});
  check_fit([&] { return random.log_normal(1, 0.5); },
            [](double x) { return normal_below((std::log(x) - 1) / 0.5); },
            {0.7, 1, 2, 3, 5, 8, 12});
  const std::array weights = {0, 5, 0, 1, 4, 0};
  std::array<int, 6> seen = {};
  for (int i = 0; i < 40000; ++i) ++seen.at(random.weighted(weights));
  for (std::size_t i = 0; i < 6; ++i) CHECK(seen[i] == Approx(4000 * weights[i]).epsilon(0.05));
}

TEST_CASE("draws with one outcome give it") {
  tp::Random random;
  CHECK(random.exponential(0) == 0);
  CHECK(random.log_normal(0, 0) == 1);
  CHECK(random.poisson(0) == 0);
  CHECK(random.binomial(0, 0.5) == 0);
  CHECK(random.binomial(70, 0) == 0);
  CHECK(random.binomial(70U, 1) == 70);
  for (int i = 0; i < 20; ++i) CHECK(random.weighted({0, 5e-324, 0}) == 1);
}

TEST_CASE("a draw names a bad parameter") {
  tp::Random random;
  const double nan = std::nan("");
  CHECK_THROWS_WITH(random.exponential(-1), mentions("exponential()'s mean"));
  CHECK_THROWS_WITH(random.exponential(tp::infinity), mentions("not inf"));
  CHECK_THROWS_WITH(random.log_normal(nan, 1), mentions("log_mean"));
  CHECK_THROWS_WITH(random.log_normal(0, -1), mentions("log_deviation"));
  CHECK_THROWS_WITH(random.poisson(nan), mentions("poisson()'s mean must be from 0 to 1e+15"));
  CHECK_THROWS_WITH(random.binomial(-1, 0.5), mentions("trials"));
  CHECK_THROWS_WITH(random.binomial(5, 1.5), mentions("probability"));
  CHECK_THROWS_WITH(random.weighted({1, -1, 3}), mentions("weights must be finite and not neg"));
  CHECK_THROWS_WITH(random.weighted(std::vector<float>()), mentions("sum"));
}

}  // namespace draws_test
