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

TEST_CASE("A radix sort is stable for clusters within clusters, over all 64 bits") {
  struct Item {
    std::uint64_t key, place;
    bool operator==(const Item&) const = default;
  };
  tp::Random random(2);
  for (const std::uint64_t count : {0U, 100U, 20'000U}) {
    std::vector<Item> items;
    for (std::uint64_t place = 0; place < count; ++place) {
      const std::uint64_t key = random.below(std::uint64_t{1} << random.below(std::uint64_t{64}));
      items.push_back({place % 5 == 0 ? ~key : key, place});
    }
    std::vector<Item> expected = items;
    std::stable_sort(expected.begin(), expected.end(),
                     [](const Item& a, const Item& b) { return a.key < b.key; });
    tp::detail::radix_sort(items, [](const Item& item) { return item.key; });
    CHECK((items == expected));
  }
}

}  // namespace ranking_test
