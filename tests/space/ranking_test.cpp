#include <algorithm>
#include <tropism/detail/ranking.hpp>
#include <tropism/random/random.hpp>

#include "support/helpers.hpp"

namespace ranking_test {

TEST_CASE("A ranking is a stable sort, whatever the count and spread of its values") {
  using Ranking = tp::detail::Ranking<std::uint64_t>;
  tp::Random random(1);
  Ranking ranking;
  for (const tp::detail::Id count : {0U, 1U, 64U, 65U, 300U, 5000U}) {
    for (const int bits : {0, 1, 5, 12, 13, 16, 22, 23, 50}) {
      ranking.clear();
      std::vector<Ranking::Item> expected;
      for (tp::detail::Id id = 0; id < count; ++id) {
        const std::uint64_t major = 1'000'003 + random.below(std::uint64_t{1} << bits);
        expected.push_back({major, random.below(std::uint64_t{3}), id, 0});
        ranking.add(major, expected.back().minor, id);
      }
      std::stable_sort(expected.begin(), expected.end());
      const auto& sorted = ranking.sorted();
      CHECK(std::equal(sorted.begin(), sorted.end(), expected.begin(), expected.end(),
                       [](const auto& a, const auto& b) { return a.id == b.id; }));
    }
  }
}

}  // namespace ranking_test
