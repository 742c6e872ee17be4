// Needs: mpich libmpich-dev
// Every rank runs every case. They use CHECK alone, since a rank that left a case early would leave
// the others waiting. Without MPI this program holds no cases, and its tests are skipped.

#if defined(HAS_MPI)

#include <tropism/adapters/mpi_sum.hpp>
#include <tropism/adapters/mpi_sweep.hpp>

#include "session.hpp"
#include "support/helpers.hpp"

namespace mpi_sweep_test {

const tp::Sweep grid{{{"size", {1, 2.5, -3}}, {"mode", {"plain", "=a,\"b\""}}}, 5, 7};

void model(tp::Trial& trial) {
  tp::Random random(trial.seed());
  trial.report("draw", trial.number("size") * random.normal());
  for (std::uint64_t step = 0; step < 3; ++step) trial.record("walk", step, random.normal());
  trial.report("draw", random.uniform());
  if (trial.row() % 7 == 3) throw tp::Error("went wrong\nin " + trial.text("mode"));
  trial.report("bits", random.bits());
  if (trial.row() == 20) trial.report("essay", std::string(300'000, 'x'));
}

std::string csv_of(const tp::SweepTable& table) {
  const ScratchFolder folder;
  tp::write_csv(folder / "a.csv", table);
  tp::write_series_csv(folder / "b.csv", table);
  return read_file(folder / "a.csv") + read_file(folder / "b.csv");
}

TEST_CASE("Every rank gets the table of one process, and rank 0 hears of every run") {
  const std::string expected = csv_of(tp::run_sweep(grid, model));
  const auto in_reverse = [](std::size_t count, tp::Task task) {
    while (count > 0) task(--count);
  };
  for (tp::SweepSettings settings : {tp::SweepSettings{}, {3}, {2, in_reverse}}) {
    std::size_t reports = 0;
    settings.progress = [&](const tp::SweepProgress& progress) {
      CHECK(progress.done == ++reports);
      CHECK(progress.total == 30);
    };
    const tp::SweepTable table = tp::run_sweep(MPI_COMM_WORLD, grid, model, settings);
    CHECK((csv_of(table) == expected));
    CHECK(table.count_failed() == 4);
    CHECK(reports == (session.rank == 0 ? 30 : 0));
  }
}

TEST_CASE("While each other rank is held up by one run, the last does all the rest") {
  const ScratchFolder own;
  const std::string folder =
      tp::detail::Communicator(MPI_COMM_WORLD).broadcast(own.path().string());
  const auto wait_for = [&](const std::string& name) {
    for (int tries = 0; tries < 60'000 && !std::filesystem::exists(folder + name); ++tries)
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
  };
  const int last = session.size - 1;
  const auto uneven = [&](tp::Trial& trial) {
    trial.report("rank", session.rank);
    std::ofstream(folder + "/began-" + std::to_string(session.rank)).close();
    for (int rank = 0; rank < last; ++rank) wait_for("/began-" + std::to_string(rank));
    if (trial.row() == 29) std::ofstream(folder + "/end").close();
    if (session.rank != last) wait_for("/end");
  };
  const tp::SweepTable table = tp::run_sweep(MPI_COMM_WORLD, grid, uneven, {1});
  std::vector<int> runs(session.size), expected(session.size, 1);
  for (const tp::SweepRow& row : table.rows()) ++runs.at(std::lround(row["rank"].number()));
  expected.back() = 30 - last;
  CHECK(runs == expected);
}

TEST_CASE("Fewer runs than ranks, a part of the ranks, and a message of the caller's in flight") {
  MPI_Comm half = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, session.rank % 2, session.rank, &half);
  int received = 0;
  MPI_Request pending = MPI_REQUEST_NULL;
  MPI_Irecv(&received, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, half, &pending);
  const tp::Sweep single{{{"size", {session.rank % 2}}}};
  CHECK(csv_of(tp::run_sweep(half, single, model)) == csv_of(tp::run_sweep(single, model)));
  const int sent = 42;
  MPI_Send(&sent, 1, MPI_INT, session.rank / 2, 0, half);
  MPI_Wait(&pending, MPI_STATUS_IGNORE);
  CHECK(received == sent);
  MPI_Comm_free(&half);
}

TEST_CASE("A stopped sweep keeps every run that had started") {
  const auto stop = [](tp::SweepProgress& progress) { progress.stop = progress.done == 5; };
  const tp::SweepTable table = tp::run_sweep(MPI_COMM_WORLD, grid, model, {1, nullptr, stop});
  CHECK(std::ssize(table.rows()) >= 5);
  CHECK(std::ssize(table.rows()) < 5 + session.size);
  CHECK(table.rows().back().index + 1 == table.rows().size());
}

TEST_CASE("Ranks resume the journal of one process, and all hear if it is refused") {
  const ScratchFolder folder;  // only rank 0's is read
  const tp::Sweep design = tp::latin_hypercube({{"size", 1, 2}, {"mode", 0, 5, true}}, 25);
  const std::string expected = csv_of(tp::run_sweep(design, model));
  tp::SweepSettings settings{.threads = 1, .journal = folder / "journal.csv"};
  settings.progress = [](tp::SweepProgress& progress) { progress.stop = progress.done == 9; };
  tp::run_sweep(design, model, settings);

  for (const int left : {16, 0}) {
    int runs = 0;
    settings.progress = [&](const tp::SweepProgress&) { ++runs; };
    CHECK((csv_of(tp::run_sweep(MPI_COMM_WORLD, design, model, settings)) == expected));
    CHECK(runs == (session.rank == 0 ? left : 0));
  }
  CHECK_THROWS_WITH(tp::run_sweep(MPI_COMM_WORLD, grid, model, settings),
                    mentions("another sweep"));
}

TEST_CASE("A mistake on one rank throws on all") {
  const bool is_last = session.rank == session.size - 1;
  const auto run = [](const tp::Sweep& sweep, const tp::SweepSettings& settings) {
    tp::run_sweep(MPI_COMM_WORLD, sweep, model, settings);
  };
  const tp::Executor broken = [](std::size_t, tp::Task) { throw tp::Error("no threads"); };
  CHECK_THROWS_WITH(run({{}, 0}, {}), mentions("seeds"));
  CHECK_THROWS_WITH(run(grid, {is_last ? 5000U : 1U}), mentions("threads must"));
  CHECK_THROWS_WITH(run(grid, {1, is_last ? broken : nullptr}), mentions("no threads"));
  CHECK_THROWS_WITH(run(grid, {1, nullptr, [](auto&) { throw tp::Error("enough"); }}),
                    mentions("enough"));
  if (session.size > 1)
    CHECK_THROWS_WITH(run({grid.parameters, 5, is_last ? 8U : 7U}, {}), mentions("another sweep"));
  CHECK_THROWS_WITH(tp::run_sweep(MPI_COMM_NULL, grid, model), mentions("null"));
}

TEST_CASE("A sum across ranks has the bits of one process") {
  tp::Random random(1);
  tp::ExactSum whole, share;
  for (int i = 0; i < 1000; ++i) {
    const double size = random.normal();
    const double term = std::ldexp(size, random.below(60));
    whole += term;
    if (random.below(session.size * 4) / 4 == session.rank) share += term;
  }
  const tp::ExactSum total = tp::sum_of(MPI_COMM_WORLD, share);
  CHECK(total.value() == whole.value());
  CHECK(total.count() == 1000);

  tp::ExactVectorSum<2> own;
  own += tp::Vec2(session.rank, 1);
  CHECK(tp::sum_of(MPI_COMM_WORLD, own).mean() == tp::Vec2((session.size - 1) / 2.0, 1));
}

}  // namespace mpi_sweep_test

#endif
