#include <set>
#include <tropism/io/sweep.hpp>

#include "support/helpers.hpp"

namespace sweep_designs_test {

void multiply(tp::Trial& trial) {
  const double product = trial.number("size") * static_cast<double>(trial.seed());
  trial.report("product", product);
  trial.record("product", 1, product);
}

TEST_CASE("A listed sweep runs just its combinations, and charts them as dots") {
  tp::Sweep sweep = tp::listed_sweep({"size", "mode"}, {{3, "a"}, {1, "<b>"}, {2, "a"}});
  sweep.seeds = 2;
  const tp::SweepTable table = tp::run_sweep(sweep, multiply);
  const ScratchFolder folder;
  tp::write_csv(folder / "a.csv", table);
  CHECK(read_file(folder / "a.csv") ==
        "size,mode,seed,product,error\n3,a,1,3,\n3,a,2,6,\n1,<b>,1,1,\n1,<b>,2,2,\n2,a,1,2,\n2,a,2,"
        "4,\n");
  CHECK(table.series_chart("product").series.at(2).name == "size 2, mode a");

  const tp::Chart chart = table.chart("size", "product");
  REQUIRE(chart.series.size() == 2);
  const tp::Series::Point dot = chart.series[0].points().at(1);
  CHECK(std::vector{dot.x, dot.y, dot.low, dot.high} == std::vector<double>{2, 3, 2, 4});
  tp::write_chart(folder / "a.svg", chart);
  const std::string svg = read_file(folder / "a.svg");
  CHECK_THAT(svg,
             mentions("mode &#60;b&#62;") && mentions("class=\"bar\"") && !mentions("polyline"));
}

TEST_CASE("A Latin hypercube uses each stratum of each range once, in unrelated orders") {
  constexpr int count = 3000;
  const tp::Sweep sweep =
      tp::latin_hypercube({{"size", -2, 4}, {"share"}, {"die", 1, 6, true}}, count, 5);
  REQUIRE(sweep.row_count() == count);
  std::set<double> sizes, shares;
  std::map<std::string, int> faces;
  double correlation = 0;
  for (std::size_t row = 0; row < count; ++row) {
    const double size = (sweep.value_of(row, 0).number() + 2) / 6,
                 share = sweep.value_of(row, 1).number();
    sizes.insert(std::floor(size * count));
    shares.insert(std::floor(share * count));
    ++faces[sweep.value_of(row, 2).text()];
    correlation += 12 * (size - 0.5) * (share - 0.5) / count;
  }
  CHECK(sizes == shares);
  CHECK(sizes.size() == count);
  CHECK((*sizes.begin() == 0 && *sizes.rbegin() == count - 1));
  for (const char* face : {"1", "2", "3", "4", "5", "6"}) CHECK(faces[face] == count / 6);
  CHECK(std::abs(correlation) < 4 / std::sqrt(count));

  const auto first = [](std::uint64_t seed) {
    return tp::latin_hypercube({{"size", -2, 4}}, count, seed).value_of(0, 0).number();
  };
  CHECK(first(5) == sweep.value_of(0, 0).number());
  CHECK(first(6) != first(5));

  const tp::SweepTable table = tp::run_sweep(sweep, multiply);
  CHECK(table.chart("share", "product").series.at(0).points().size() == count);
  const tp::Chart pooled = table.series_chart("product");
  REQUIRE(pooled.series.size() == 1);
  CHECK(pooled.series[0].name == "all " + std::to_string(count) + " combinations, pooled");
  CHECK(std::abs(pooled.series[0].points().at(0).y - 1) < 3.0 / count);
}

TEST_CASE("Mistakes in a design are named") {
  CHECK_THROWS_WITH(tp::listed_sweep({"a", "b"}, {{1, 2}, {3}}), mentions("combination 2"));
  CHECK_THROWS_WITH(tp::listed_sweep({"a"}, {}), mentions("no values"));
  CHECK_THROWS_WITH(tp::listed_sweep({}, {}), mentions("name"));
  CHECK_THROWS_WITH(tp::run_sweep({{{"a", {1, 2}}, {"b", {1}}}, 1, 1, true}, multiply),
                    mentions("as many values"));
  CHECK_THROWS_WITH(tp::latin_hypercube({{"a"}}, 0), mentions("count"));
  CHECK_THROWS_WITH(tp::latin_hypercube({}, 5), mentions("needs a range"));
  CHECK_THROWS_WITH(tp::latin_hypercube({{"a", 2, 1}}, 5), mentions("'a'"));
  CHECK_THROWS_WITH(tp::latin_hypercube({{"a", 0, tp::infinity}}, 5), mentions("finite"));
  CHECK_THROWS_WITH(tp::latin_hypercube({{"a", 0, 1.5, true}}, 5), mentions("whole"));
  CHECK_THROWS_WITH(tp::latin_hypercube({{"a"}, {"a"}}, 5), mentions("two columns"));
}

}  // namespace sweep_designs_test
