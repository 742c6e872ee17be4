#include <tropism/io/sweep.hpp>

#include "support/helpers.hpp"

namespace sweep_series_test {

const tp::Sweep grid{{{"rate", {1, 10}}, {"fixed", {"=same"}}}, 3};

/// A line of slope rate times seed. The run of seed 3 ends sooner, and one run fails.
void climb(tp::Trial& trial) {
  const double slope = trial.number("rate") * static_cast<double>(trial.seed());
  for (int step = 0; step <= (trial.seed() == 3 ? 2 : 4); step += 2)
    trial.record("height", step, slope * step);
  if (trial.row() == 1) trial.record("mood", 1, "=glad");
  if (trial.row() == 3) throw tp::Error("fell");
}

std::string series_csv_of(const tp::SweepTable& table) {
  const ScratchFolder folder;
  tp::write_series_csv(folder / "a.csv", table);
  return read_file(folder / "a.csv");
}

std::vector<double> figures_of(const tp::Series& series) {
  std::vector<double> figures;
  for (const auto& [x, y, low, high] : series.points())
    figures.insert(figures.end(), {x, y, low, high});
  return figures;
}

TEST_CASE("The series of a sweep are one table, on any threads") {
  const std::string csv = series_csv_of(tp::run_sweep(grid, climb, {1}));
  CHECK(csv.starts_with(R"(rate,fixed,seed,step,height,mood
1,"'=same",1,0,0,
1,"'=same",1,2,2,
1,"'=same",1,4,4,
1,"'=same",2,0,0,
1,"'=same",2,1,,"'=glad"
1,"'=same",2,2,4,
)"));
  CHECK(std::count(csv.begin(), csv.end(), '\n') == 18);
  CHECK(series_csv_of(tp::run_sweep(grid, climb, {4})) == csv);
}

TEST_CASE("A run that has ended counts with its last value") {
  const tp::SweepTable table = tp::run_sweep(grid, climb);
  CHECK(figures_of(table.series_chart("height").series.at(0)) ==
        std::vector<double>{0, 0, 0, 0, 2, 4, 2, 6, 4, 6, 4, 8});
  CHECK(figures_of(table.series_chart("height", {.band = 0.5}).series.at(1)) ==
        std::vector<double>{0, 0, 0, 0, 2, 50, 45, 55, 4, 70, 65, 75});
  CHECK_THROWS_WITH(table.series_chart("height", {.band = 90}), mentions("band"));
}

TEST_CASE("Failed runs are noted, and named by a chart that lacks their results") {
  std::string notes;
  const tp::SweepTable table = tp::run_sweep(
      {{{"Rate", {1}}}, 2}, climb, {.note = [&](const std::string& note) { notes += note; }});
  CHECK(notes == "2 of 2 runs failed, the first with: the sweep has no parameter named 'rate'");
  CHECK_THROWS_WITH(table.chart("Rate", "height"), mentions(notes));
  CHECK_THROWS_WITH(table.series_chart("height"), mentions(notes));
}

TEST_CASE("A chart of a series can have only the sound runs that reached each step") {
  const tp::SweepTable table = tp::run_sweep(grid, climb);
  const tp::Chart chart = table.series_chart("height", {.holds_values = false});
  REQUIRE(chart.series.size() == 2);
  CHECK(chart.series[1].name == "rate 10");
  CHECK(figures_of(chart.series[0]) == std::vector<double>{0, 0, 0, 0, 2, 4, 2, 6, 4, 6, 4, 8});
  CHECK(figures_of(chart.series[1]) ==
        std::vector<double>{0, 0, 0, 0, 2, 50, 40, 60, 4, 80, 80, 80});
  CHECK_THROWS_WITH(table.series_chart("depth"),
                    mentions("no run recorded a series named 'depth'"));
}

TEST_CASE("A repeated report keeps its last value in the cell, and all of them as a series") {
  const auto count = [](tp::Trial& trial) {
    for (const int value : {5, 7, 6}) trial.report("step", value);
    trial.report("once", 1);
  };
  std::vector<std::string> notes;
  const tp::SweepTable table = tp::run_sweep(
      {{}, 2}, count, {.note = [&](const std::string& note) { notes.push_back(note); }});
  CHECK(table.rows().at(1)["step"].number() == 6);
  CHECK(series_csv_of(table) == "seed,step_,step\n1,1,5\n1,2,7\n1,3,6\n2,1,5\n2,2,7\n2,3,6\n");
  CHECK(table.series_chart("step").x_label == "report");
  CHECK_THROWS_WITH(table.series_chart("once"), mentions("record()"));
  REQUIRE(notes.size() == 1);
  CHECK_THAT(notes[0], mentions("'step' more than once"));
}

TEST_CASE("A vector is reported and recorded by its axes") {
  const tp::SweepTable table = tp::run_sweep({}, [](tp::Trial& trial) {
    trial.record("drift", 4, 2 * tp::Vec2(1, 2));
    trial.report("drift", tp::Vec3f(1, 2, 3));
  });
  CHECK(series_csv_of(table) == "seed,step,drift_x,drift_y\n1,4,2,4\n");
  CHECK(table.rows().at(0)["drift_z"].number() == 3);
}

TEST_CASE("Mistakes in a series are named") {
  const auto error = [](const tp::SweepModel& faulty) {
    return tp::run_sweep({{{"a", {1}}}}, faulty).rows().at(0).error.value();
  };
  CHECK_THAT(error([](tp::Trial& t) { t.record("a", 0, 1); }), mentions("two columns"));
  CHECK_THAT(error([](tp::Trial& t) { t.record("b", 3, 1), t.record("b", 3, 2); }),
             mentions("must increase"));
  CHECK_THAT(error([](tp::Trial& t) { t.record("b", 3, 1), t.report("b", 1), t.report("b", 2); }),
             mentions("only once"));
  CHECK_THAT(error([](tp::Trial& t) { t.report("b", 1), t.report("b", 2), t.record("b", 3, 1); }),
             mentions("only once"));
}

}  // namespace sweep_series_test
