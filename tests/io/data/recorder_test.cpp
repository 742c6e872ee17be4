#include <fcntl.h>
#include <unistd.h>

#include <tropism/io/recorder.hpp>

#include "walker.hpp"

namespace recorder_test {

constexpr auto walkers = tp::kind<Walker>;

Walkers two_walkers() {
  Walkers world;
  world.add(Walker{.position = {0, 1}, .weight = 0.1, .lifetime = 3, .label = "=1+1"});
  world.add(Walker{.position = {10, 2}, .weight = 0.5, .lifetime = 5, .label = "a,\"b\"\nc"});
  return world;
}

tp::Recorder<Walkers> census(Walkers& world, const std::filesystem::path& path,
                             const tp::RecorderSettings& settings = {}) {
  tp::Recorder recorder(world, path, settings);
  recorder.add_count("walkers", walkers).add_mean("weight", walkers, &Walker::weight);
  return recorder;
}

TEST_CASE("A recorder writes every kth step once, and each row is in the file at once") {
  const ScratchFolder folder;
  Walkers world = two_walkers();
  auto recorder = census(world, folder / "a.csv", {.every = 2});
  recorder.run(2);
  CHECK(read_file(folder / "a.csv") == "step,walkers,weight\n0,2,0.3\n2,2,0.3\n");
  recorder.run(5);
  CHECK(read_file(folder / "a.csv") == "step,walkers,weight\n0,2,0.3\n2,2,0.3\n4,1,0.5\n6,0,\n");
}

TEST_CASE("A last step that is not due can be kept, once") {
  const ScratchFolder folder;
  Walkers world = two_walkers();
  auto recorder = census(world, folder / "a.csv", {.every = 4});
  tp::AgentRecorder agents(world, walkers, folder / "b.csv", {.every = 4});
  recorder.run(3);
  for (int i = 0; i < 2; ++i) recorder.keep(), agents.keep();
  CHECK(read_file(folder / "a.csv") == "step,walkers,weight\n0,2,0.3\n3,1,0.5\n");
  CHECK(read_file(folder / "b.csv") == "step,serial\n3,1\n");

  Walkers resumed = two_walkers();  // from before that step, so its row is replaced
  resumed.run(1);
  census(resumed, folder / "a.csv", {.every = 4, .resume = true}).run(3);
  CHECK(read_file(folder / "a.csv") == "step,walkers,weight\n0,2,0.3\n4,1,0.5\n");
}

TEST_CASE("A recorder adds to a log that it is given as a descriptor") {
  const ScratchFolder folder;
  std::ofstream(folder / "log") << "before\n";
  const int log = open((folder / "log").c_str(), O_WRONLY | O_APPEND);
  Walkers world = two_walkers();
  census(world, "/dev/fd/" + std::to_string(log), {.resume = GENERATE(false, true)}).record();
  close(log);
  CHECK(read_file(folder / "log") == "before\nstep,walkers,weight\n0,2,0.3\n");
}

TEST_CASE("Agents' values come in creation order, and text stays text") {
  const ScratchFolder folder;
  Walkers world = two_walkers();
  tp::AgentRecorder recorder(world, walkers, folder / "a.csv", {.every = 3});
  recorder.add("at", &Walker::position).add("@label", &Walker::label);
  recorder.add("debt", [](const Walker& walker) { return -walker.weight; }).run(6);
  CHECK(read_file(folder / "a.csv") ==
        "step,serial,at_x,at_y,\"'@label\",debt\n"
        "0,0,0,1,\"'=1+1\",-0.1\n"
        "0,1,10,2,\"a,\"\"b\"\"\nc\",-0.5\n"
        "3,1,11.5,2,\"a,\"\"b\"\"\nc\",-0.5\n");
}

TEST_CASE("A step of many agents is written whole") {
  const ScratchFolder folder;
  Walkers world;
  for (int i = 0; i < 20'000; ++i) world.add(Walker{.weight = i / 8.0});
  tp::AgentRecorder(world, walkers, folder / "a.csv").add("weight", &Walker::weight).record();
  const std::vector<std::string> lines = split(read_file(folder / "a.csv"), '\n');
  REQUIRE(lines.size() == 20'002);
  CHECK(lines[20'000] == "0,19999,2499.875");
}

TEST_CASE("A resumed recording equals an unbroken one, wherever the old one was cut") {
  const ScratchFolder folder;
  const auto record = [&](std::uint64_t from, bool resume) {
    Walkers world = two_walkers();
    world.run(from);
    auto recorder = census(world, folder / "a.csv", {.resume = resume});
    recorder.add("note", [](const Walkers&) { return "x\n1,\""; }).run(6 - from);
    std::vector<double> counts;
    for (const auto& point : recorder.chart().series[0].points()) counts.push_back(point.y);
    CHECK(counts == std::vector<double>{2, 2, 2, 1, 1, 0, 0});
    return read_file(folder / "a.csv");
  };
  const std::string whole = record(0, true);
  for (std::size_t size = whole.find("\n3,") + 1; size <= whole.size(); ++size) {
    std::filesystem::resize_file(folder / "a.csv", size);
    REQUIRE(record(3, true) == whole);
  }
  CHECK(record(0, false) == whole);
}

TEST_CASE("Resuming another file is refused, and leaves it whole") {
  const ScratchFolder folder;
  Walkers world = two_walkers();
  world.run(3);
  for (const auto& [text, cause] :
       {std::pair("step,sheep\n0,1\n", "columns"),
        {"step,walkers,weight\n0,1,1\nsum,1,1\n", "row 3 does not start"},
        {"step,walkers,weight\n0,1,1\n1,1,0.", "row 3 has no line ending"}}) {
    std::ofstream(folder / "a.csv") << text;
    CHECK_THROWS_WITH(census(world, folder / "a.csv", {.resume = true}).record(), mentions(cause));
    CHECK(read_file(folder / "a.csv") == text);
  }
}

TEST_CASE("A recording that an editor has saved can still be resumed") {
  const ScratchFolder folder;
  Walkers world = two_walkers();
  world.run(1);
  const std::string kept = "\xef\xbb\xbfstep,walkers,weight\r\n0,2,0.25\r\n";
  std::ofstream(folder / "a.csv", std::ios::binary) << kept << "1,9,9\r\n";
  auto recorder = census(world, folder / "a.csv", {.resume = true});
  recorder.record();
  CHECK(read_file(folder / "a.csv") == kept + "1,2,0.3\n");
  CHECK(recorder.chart({"weight"}).series.at(0).points().at(0).y == 0.25);
}

TEST_CASE("Recording does not change the run") {
  Walkers watched = two_walkers(), alone = two_walkers();
  census(watched, {}).run(4);
  alone.run(4);
  CHECK(watched.hash() == alone.hash());
}

TEST_CASE("A value that throws leaves no part of a row") {
  const ScratchFolder folder;
  Walkers world = two_walkers();
  auto recorder = census(world, folder / "a.csv");
  recorder.add("fragile",
               [](const Walkers& own) { return own.now() < 1 ? 7 : throw tp::Error("no"); });
  CHECK_THROWS_WITH(recorder.run(5), "no");
  CHECK(read_file(folder / "a.csv") == "step,walkers,weight,fragile\n0,2,0.3,7\n");
}

TEST_CASE("Misuse of a recorder is refused by cause") {
  const ScratchFolder folder;
  Walkers world = two_walkers();
  CHECK_THROWS_WITH(census(world, {}, {.every = 0}), mentions("every"));
  CHECK_THROWS_WITH(census(world, folder / "no/a.csv").record(), mentions("no/a.csv"));
  auto recorder = census(world, {});
  CHECK_THROWS_WITH(recorder.add_count("step", walkers), mentions("already has a column"));
  recorder.add("text", [](const Walkers&) { return "a"; }).record();
  CHECK_THROWS_WITH(recorder.add_count("late", walkers), mentions("too late"));
  CHECK_THROWS_WITH(recorder.chart({"wolves"}), mentions("no column named 'wolves'"));
  CHECK(recorder.chart().series.size() == 2);
  CHECK(recorder.chart({"weight"}).series.at(0).name == "weight");
}

TEST_CASE("The mean of a vector has a column for each axis") {
  const ScratchFolder folder;
  Walkers world;
  world.add(Walker{.position = {0, 1}});
  world.add(Walker{.position = {2, 4}});
  tp::Recorder recorder(world, folder / "a.csv");
  recorder.add_mean("centre", tp::kind<Walker>, &Walker::position).run(1);
  CHECK(read_file(folder / "a.csv") == "step,centre_x,centre_y\n0,1,2.5\n1,1.5,2.5\n");
}

}  // namespace recorder_test
