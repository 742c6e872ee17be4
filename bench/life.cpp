// 1,000 steps of a half-full soup of 4096 x 4096, against Golly's QuickLife. Both read one file and
// run on the unbounded plane, loading is left out, and their populations must agree.
// Needs: golly

#include <cstdio>
#include <sstream>
#include <tropism/automata/variants.hpp>
#include <tropism/core/world.hpp>
#include <tropism/io/patterns.hpp>
#include <tropism/io/rle.hpp>

#include "support/table.hpp"

namespace tp = tropism;

namespace {

constexpr int side = 4096, steps = 1000;
constexpr const char* soup_file = PROGRAM_FOLDER "/soup.rle";

tp::Life soup(const tp::LifeSettings& settings) {
  tp::Life life = tp::make_life(settings);
  tp::Random random(1);
  for (int y = 0; y < side; ++y)
    for (int x = 0; x < side; ++x) life.set({x, y}, random.chance(0.5) ? 1 : 0);
  return life;
}

struct Outcome {
  double seconds;
  std::uint64_t population;
};

Outcome run_ours(tp::Life life, const tp::WorldSettings& settings) {
  tp::World<tp::Life> world(settings);
  world.add(std::move(life));
  const double seconds = bench::seconds_of([&] { world.run(steps); });
  return {seconds, world.only().population()};
}

/// bgolly prints "SECONDS GENERATION" and "SECONDS pop POPULATION" after loading and at the end.
/// The time that it takes to count is left out too.
Outcome run_golly() {
  const std::string command = tp::detail::join(
      {"bgolly -a QuickLife -b -m ", steps, " -i ", steps, " '", soup_file, "' 2>&1"});
  std::FILE* pipe = popen(command.c_str(), "r");
  bench::check(pipe != nullptr, "bgolly did not start");
  std::vector<Outcome> stamps;
  for (char bytes[256]; std::fgets(bytes, sizeof bytes, pipe) != nullptr;) {
    std::string line = bytes;
    std::erase_if(line, [](char c) { return c == ',' || c == 'p' || c == 'o'; });
    Outcome stamp = {};
    if (std::istringstream(line) >> stamp.seconds >> stamp.population) stamps.push_back(stamp);
  }
  bench::check(pclose(pipe) == 0 && stamps.size() == 4, "bgolly failed, or is not installed");
  return {stamps[2].seconds - stamps[1].seconds, stamps[3].population};
}

void measure_ours(const std::string& name, const std::string& rule,
                  const tp::WorldSettings& settings) {
  bench::measure(
      name, [=] { return run_ours(soup(tp::parse_rule(rule)), settings).seconds; }, 3);
}

void against_golly(const std::string& label, const std::string& rule, bench::Target target) {
  bench::measure(
      rule + "/golly",
      [=] {
        tp::write_rle(soup_file, soup(tp::parse_rule(rule)));
        const Outcome golly = run_golly();
        bench::check(golly.population == run_ours(tp::read_pattern(soup_file), {}).population,
                     rule + " has another population in Golly");
        return golly.seconds;
      },
      3);
  measure_ours(rule + "/ours", rule, {.threads = 1});
  bench::ratio(label + ", QuickLife / ours on one thread", rule + "/golly", rule + "/ours", target);
}

void time_rule(const std::string& label, const std::string& rule) {
  measure_ours(rule + "/ours", rule, {.threads = 1});
  bench::milliseconds(label + ", " + rule, rule + "/ours");
}

/// A type of its own keeps it off the bit-parallel path.
struct PlainLife : tp::LifeRule {};

double general_path_seconds() {
  constexpr int few = 10;
  auto life = soup(tp::parse_rule("B3/S23:T4096"));
  tp::Automaton<PlainLife> plain({side, side});
  plain.fill([&](const tp::Site2& site) { return life[site]; });
  const double seconds = bench::seconds_of([&] { plain.run(few); });
  life.run(few);
  bench::check(plain.population() == life.population(), "the two paths differ");
  return seconds * steps / few;
}

}  // namespace

void bench::declare_benchmarks() {
  const Target target = tp::is_available(tp::Kernel::avx2) ? at_least(10) : Target{};
  against_golly("Life", "B3/S23", target);
  for (const tp::Kernel kernel : {tp::Kernel::avx2, tp::Kernel::vector128, tp::Kernel::scalar}) {
    if (!tp::is_available(kernel)) continue;
    const std::string name = tp::name_of(kernel);
    measure_ours("B3/S23/" + name, "B3/S23", {.threads = 1, .kernel = kernel});
    ratio("  with the " + name + " kernel", "B3/S23/golly", "B3/S23/" + name,
          kernel == tp::Kernel::avx2 ? target : Target{});
  }
  measure_ours("B3/S23/two", "B3/S23", {.threads = 2});
  ratio("  ours on one thread / on two", "B3/S23/ours", "B3/S23/two");
  against_golly("HighLife", "B36/S23", target);
  time_rule("Life on a torus", "B3/S23:T4096");
  time_rule("Day and Night", "B3678/S34678");
  time_rule("Hexagonal", "B245/S3H");
  time_rule("Star Wars", "345/2/4:T4096");
  measure("general", general_path_seconds, 3);
  ratio("Life on a torus, general path / bit-parallel", "general", "B3/S23:T4096/ours");
}
