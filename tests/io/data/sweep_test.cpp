#include <tropism/io/detail/data/sweep_bytes.hpp>
#include <tropism/io/sweep.hpp>

#include "support/helpers.hpp"

namespace sweep_test {

const tp::Sweep grid{{{"size", {2, 10}}, {"mode", {"plain", "=odd"}}}, 2, 7};

void model(tp::Trial& trial) {
  const int size = trial.number<int>("size");
  trial.report("product", size * static_cast<int>(trial.world().seed));
  if (trial.text("mode") == "plain") return;
  if (size == 2 && trial.seed() == 8) throw tp::Error("went wrong, \"badly\"");
  trial.report("half", -size / 4.0);
}

const std::string expected = R"(size,mode,seed,product,half,error
2,plain,7,14,,
2,plain,8,16,,
2,"'=odd",7,14,-0.5,
2,"'=odd",8,16,,"went wrong, ""badly"""
10,plain,7,70,,
10,plain,8,80,,
10,"'=odd",7,70,-2.5,
10,"'=odd",8,80,-2.5,
)";

std::string csv_of(const tp::SweepTable& table) {
  const ScratchFolder folder;
  tp::write_csv(folder / "a.csv", table);
  return read_file(folder / "a.csv");
}

TEST_CASE("The table is the same on any executor, and a failure stays in its row") {
  const auto in_reverse = [](std::size_t count, tp::Task task) {
    while (count > 0) task(--count);
  };
  for (tp::SweepSettings settings : {tp::SweepSettings{1}, {4}, {0, in_reverse}}) {
    std::vector<std::size_t> done;
    std::size_t failures = 0;
    settings.progress = [&](const tp::SweepProgress& progress) {
      done.push_back(progress.done * 10 + progress.total);
      failures += progress.row.error ? 1 : 0;
    };
    const tp::SweepTable table = tp::run_sweep(grid, model, settings);
    CHECK(csv_of(table) == expected);
    CHECK(table.count_failed() == 1);
    CHECK(failures == 1);
    CHECK(done == std::vector<std::size_t>{18, 28, 38, 48, 58, 68, 78, 88});
  }
}

TEST_CASE("A table takes rows in any order, each once") {
  std::vector<tp::SweepRow> rows = tp::run_sweep(grid, model).rows();
  std::reverse(rows.begin(), rows.end());
  CHECK(csv_of({grid, rows}) == expected);
  CHECK_THROWS_WITH(tp::SweepTable(grid, {{3}, {3}}), mentions("twice"));
  CHECK_THROWS_WITH(tp::SweepTable(grid, {{8}}), mentions("no row 8"));
}

TEST_CASE("Every type of value survives as bytes, and cut or damaged bytes are refused") {
  const tp::SweepRow row{5,
                         {{"none", {}},
                          {"whole", -(std::int64_t{1} << 62) - 1},
                          {"count", ~std::uint64_t{0}},
                          {"real", 0.1},
                          {"", std::string("a\0\xff", 3)}},
                         ""};
  tp::detail::ByteWriter writer;
  tp::detail::write_row(writer, row);
  std::string bytes(writer.view());
  const auto read = [](std::string_view some) {
    tp::detail::ByteReader reader(some);
    return tp::detail::read_row(reader);
  };
  const tp::SweepRow back = read(bytes);
  CHECK(back.index == 5);
  CHECK(back.error.has_value());
  for (const auto& [name, value] : row.results) CHECK((back[name].content() == value.content()));
  CHECK(back["count"].text() == "18446744073709551615");
  for (std::size_t size = 1; size < bytes.size(); ++size)
    REQUIRE_THROWS_AS(read(bytes.substr(0, size)), tp::Error);
  bytes[1] = 9;
  CHECK_THROWS_WITH(read(bytes), mentions("no known type"));
}

TEST_CASE("A chart has the mean and range over seeds, and leaves out failures") {
  const tp::SweepTable table = tp::run_sweep(grid, model);
  const tp::Chart chart = table.chart("size", "product");
  REQUIRE(chart.series.size() == 2);
  CHECK(chart.series[1].name == "mode =odd");
  const tp::Series::Point last = chart.series[0].points().at(1);
  CHECK(std::vector{last.x, last.y, last.low, last.high} == std::vector<double>{10, 75, 70, 80});
  CHECK(chart.series[1].points().at(0).y == 14);
  CHECK_THROWS_WITH(table.chart("mode", "product"), mentions("needs numbers"));
  CHECK_THROWS_WITH(table.chart("size", "sum"), mentions("'sum'"));
}

TEST_CASE("Progress can stop a sweep and keep the rows so far") {
  const auto stop = [](tp::SweepProgress& progress) { progress.stop = progress.done == 3; };
  CHECK(csv_of(tp::run_sweep(grid, model, {1, nullptr, stop})) ==
        expected.substr(0, expected.find("2,\"'=odd\",8")));
}

TEST_CASE("Progress that throws stops the sweep") {
  int runs = 0;
  const auto stop = [](const tp::SweepProgress& progress) {
    if (progress.done == 3) throw tp::Error("enough");
  };
  CHECK_THROWS_WITH(tp::run_sweep(grid, [&](tp::Trial&) { ++runs; }, {1, nullptr, stop}), "enough");
  CHECK(runs == 3);
}

TEST_CASE("Mistakes in a sweep or its model are named") {
  CHECK_THROWS_WITH(tp::run_sweep({{{"a", {}}}}, model), mentions("'a' has no values"));
  CHECK_THROWS_WITH(tp::run_sweep({{{"a", {1}}, {"a", {2}}}}, model), mentions("two columns"));
  CHECK_THROWS_WITH(tp::run_sweep({{}, 0}, model), mentions("seeds"));
  const auto error = [](const tp::SweepModel& faulty) {
    return tp::run_sweep({{{"a", {0.5}}, {"b", {"x"}}, {"c", {-1}}}}, faulty)
        .rows()
        .at(0)
        .error.value();
  };
  CHECK_THAT(error([](tp::Trial& t) { t.number("z"); }), mentions("no parameter named 'z'"));
  CHECK_THAT(error([](tp::Trial& t) { t.number<int>("a"); }), mentions("whole number"));
  CHECK_THAT(error([](tp::Trial& t) { t.number<unsigned>("c"); }), mentions("in range"));
  CHECK_THAT(error([](tp::Trial& t) { t.number("b"); }), mentions("not a number"));
  CHECK_THAT(error([](tp::Trial& t) { t.report("a", 1); }), mentions("two columns"));
  CHECK_THAT(error([](tp::Trial&) { throw 1; }), mentions("unknown type"));
}

TEST_CASE("Evenly spaced values are the decimals that one would write") {
  std::string text;
  for (const tp::Datum& value : tp::evenly_spaced(-0.1, 0.7, 9)) text += value.text() + " ";
  CHECK(text == "-0.1 0 0.1 0.2 0.3 0.4 0.5 0.6 0.7 ");
  CHECK(tp::evenly_spaced(0, 1, 4).at(1).number() == 1.0 / 3);
  CHECK(tp::evenly_spaced(1e15, 1e15 + 4, 5).at(1).number() == 1e15 + 1);
  const std::vector<tp::Datum> thousandths = tp::evenly_spaced(-0.97, 0.98, 1951);
  int wrong = 0;
  for (int i = 0; i <= 1950; ++i) wrong += thousandths[i].number() != (i - 970) / 1000.0;
  CHECK(wrong == 0);
  CHECK_THROWS_WITH(tp::evenly_spaced(0, 1, 1), mentions("count"));
}

}  // namespace sweep_test
