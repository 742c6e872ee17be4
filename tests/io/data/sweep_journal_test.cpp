#include <atomic>
#include <tropism/io/sweep.hpp>

#include "support/helpers.hpp"

namespace sweep_journal_test {

const tp::Sweep grid{{{"mode", {"plain", "=a,\"b\"\n"}}}, 2};

/// Its runs have every type of value between them, and text that a CSV reader could spoil.
void model(tp::Trial& trial) {
  trial.report("third", static_cast<double>(trial.seed()) / 3);
  if (trial.row() == 0) {
    for (const double real : {-0.0, 5e-324, -tp::infinity, tp::Datum().number()})
      trial.report("real", real);
  } else if (trial.row() == 1) {
    trial.record("whole, or not", 0, -(std::int64_t{1} << 62) - 1);
    trial.record("whole, or not", ~std::uint64_t{0}, ~std::uint64_t{0});
    trial.report("", {});
  } else if (trial.row() == 2) {
    trial.report("text", std::string(" '%41\0\xff\r\n; ", 11) + trial.text("mode"));
    throw tp::Error("went\nwrong");
  }
}

std::string bytes_of(const std::vector<tp::SweepRow>& rows) {
  tp::detail::ByteWriter writer;
  for (const tp::SweepRow& row : rows) tp::detail::write_row(writer, row);
  return std::string(writer.view());
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

/// A finished sweep and its journal.
struct Study {
  ScratchFolder folder;
  std::filesystem::path path = folder / "journal.csv";
  std::string expected =
      bytes_of(tp::run_sweep(grid, model, {.threads = 1, .journal = path}).rows());
  std::string whole = read_file(path);
  std::string notes;

  void write(const std::string& text) const { std::ofstream(path, std::ios::binary) << text; }

  /// Checks the table, and returns how many runs it took.
  int resume(std::size_t threads = 1) {
    std::atomic<int> runs = 0;
    notes.clear();
    const auto counted = [&](tp::Trial& trial) { ++runs, model(trial); };
    const auto note = [&](const std::string& sentence) { notes += sentence; };
    REQUIRE(
        (bytes_of(tp::run_sweep(grid, counted, {.threads = threads, .journal = path, .note = note})
                      .rows()) == expected));
    return runs;
  }
};

TEST_CASE_METHOD(Study,
                 "A stopped sweep does only the runs that are left, and gives the same table") {
  CHECK((expected == bytes_of(tp::run_sweep(grid, model).rows())));
  std::filesystem::remove(path);
  const auto in_reverse = [](std::size_t count, tp::Task task) {
    while (count > 0) task(--count);
  };
  for (const std::size_t done : {1U, 2U}) {
    const auto stop = [&](tp::SweepProgress& progress) { progress.stop = progress.done == done; };
    CHECK(tp::run_sweep(grid, model, {0, in_reverse, stop, path}).rows().size() == done);
  }
  CHECK(resume(3) == 2);
  CHECK(resume() == 0);
}

TEST_CASE("More seeds extend a journal") {
  const ScratchFolder folder;
  int runs = 0;
  const auto echo = [&](tp::Trial& trial) {
    ++runs;
    trial.record(trial.text("mode"), 1, trial.seed());
  };
  tp::Sweep sweep = grid;
  for (const auto& [seeds, new_runs] : {std::pair{2U, 4}, {5U, 6}, {5U, 0}}) {
    sweep.seeds = seeds;
    const std::string expected = bytes_of(tp::run_sweep(sweep, echo, {1}).rows());
    runs = 0;
    const tp::SweepSettings settings{.threads = 1, .journal = folder / "a.csv"};
    CHECK((bytes_of(tp::run_sweep(sweep, echo, settings).rows()) == expected));
    CHECK(runs == new_runs);
  }
}

TEST_CASE_METHOD(Study, "A journal that is cut at any byte keeps its whole runs") {
  const auto runs_ended_by = [&](std::size_t size) {
    std::size_t count = 0;
    for (std::size_t at = 0; (at = whole.find(",end,", at + 1)) != std::string::npos;)
      count += whole.find('\n', at) <= size ? 1 : 0;
    return count;
  };
  const std::function<void(const std::string&)> nobody;
  const tp::detail::SweepJournal journal(path, grid);
  for (std::size_t size = 0; size <= whole.size(); ++size) {
    CAPTURE(size);
    REQUIRE(journal.read(whole.substr(0, size), {"", nobody}).size() == runs_ended_by(size));
    if (size % 61 != 0) continue;
    write(whole.substr(0, size));
    REQUIRE(resume() == 4 - static_cast<int>(runs_ended_by(size)));
    REQUIRE(resume() == 0);
  }
  write(whole.substr(0, whole.size() - 5) + std::string(100, '\0'));
  CHECK(resume() == 1);
  CHECK_THAT(notes, mentions("half written"));
}

TEST_CASE_METHOD(Study,
                 "The journal of another sweep, and any other file, is refused and left whole") {
  std::vector<tp::Sweep> others(6, grid);
  others[0].seeds = 1;
  others[1].first_seed = 2;
  others[2].parameters[0].name = "Mode";
  others[3].parameters[0].values[1] = "other";
  others[4].parameters.push_back({"more", {1}});
  others[5].version = "100 steps";
  for (const tp::Sweep& other : others) {
    CHECK_THROWS_WITH(tp::run_sweep(other, model, {.journal = path}), mentions("another sweep"));
    CHECK(read_file(path) == whole);
  }
  CHECK_THROWS_WITH(tp::run_sweep(others[0], model, {.journal = path}), mentions("has 2 seeds"));
  CHECK_THROWS_WITH(tp::run_sweep(others[5], model, {.journal = path}),
                    mentions("not '100 steps'"));
  for (const std::string text : {"mode,seed,third,error\nplain,1,0.3,\n", "Dear diary"}) {
    write(text);
    CHECK_THROWS_WITH(tp::run_sweep(grid, model, {.journal = path}),
                      mentions("not a sweep's journal"));
    CHECK(read_file(path) == text);
  }
  for (const auto& unfit : {folder.path(), folder / "absent/a.csv"})
    CHECK_THROWS_WITH(tp::run_sweep(grid, model, {.journal = unfit}), mentions(unfit.string()));
}

TEST_CASE_METHOD(Study, "A journal survives a spreadsheet, and an altered run is never believed") {
  for (const char* separator : {",", ";", "\t"}) {
    write("\xEF\xBB\xBF" + replaced(replaced(whole, "\n", "\r\n"), ",", separator));
    CHECK(resume() == 0);
  }
  const std::string altered = replaced(whole, "0.6666", "0.7666");
  write(altered);
  CHECK_THROWS_WITH(tp::run_sweep(grid, model, {.journal = path}), mentions("altered"));
  CHECK(read_file(path) == altered);
  CHECK(resume() == 2);
  CHECK_THAT(notes, mentions("altered at 2 places"));
}

}  // namespace sweep_journal_test
