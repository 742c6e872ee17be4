// Users' programs, for app_test.py. The first argument chooses one.

#include <array>
#include <cstdio>
#include <limits>
#include <tropism/app.hpp>
#include <tropism/app/sweep.hpp>
#include <tropism/behaviors/steering.hpp>

namespace tp = tropism;

namespace {

struct Twig : tp::IAgent<Twig> {
  struct Bend {
    double max_angle = 0.5;
    std::optional<int> limit = {};

    void fields(auto& field) { field("max_angle", max_angle), field("limit", limit); }
  };
  enum class Habit : std::uint8_t { upright, weeping };

  struct Settings {
    double length = 2;
    float scale = 0.1F;  // as an option of every program is named
    Bend bend = {};
    tp::Vec2 wind = {0, 0};
    tp::Colour ink = {0.1, 0.2, 0.3};
    bool draws = true;
    std::string label = "twig";
    Habit habit = Habit::upright;
    std::array<int, 2> forks = {1, 2};
    std::vector<double> history = {};
    tp::Weighted<tp::Separate, tp::Separate, tp::FollowPath> rules = {};

    void validate() const { tp::require_positive("length", length); }
    void fields(auto& field) {
      field("length", length), field("scale", scale), field("bend", bend), field("wind", wind);
      field("ink", ink), field("draws", draws), field("label", label), field("habit", habit);
      field("forks", forks), field("history", history), field("rules", rules);
      int copy = forks[0];
      field("copy", copy);
    }
  };

  Vec position = {0, 0};

  void update(auto& step) {
    const Settings& own = step.settings();
    const double turn = own.bend.max_angle * step.random().uniform(-1, 1);
    const Vec tip = position + tp::rotated(Vec(0, own.length + own.scale), turn) + own.wind;
    if (own.draws) step.draw(tp::Segment{position, tip}, own.ink);
    position = tip;
  }
  void fields(auto&) {}
};

struct Weather : tp::IDynamics<Weather> {
  struct Settings {
    double rain = 1;
    void fields(auto& field) { field("rain", rain); }
  };
  void fields(auto&) {}
};

using World = tp::World<Twig, Weather>;

World make_world(const tp::WorldSettings& base, const Twig::Settings& settings) {
  World world(base, settings);
  for (int i = 0; i < settings.forks[1]; ++i) world.add(Twig{});
  return world;
}

void report(const World& world) {
  const Twig::Settings& own = world.settings();
  std::printf("length: %g\nlabel: %s\nlimit: %d\nink: %08x\nrain: %g\n", own.length,
              own.label.c_str(), own.bend.limit.value_or(-1), own.ink.packed(),
              world.settings(tp::kind<Weather>).rain);
}

/// What a driver with controls does: it changes options while the model runs.
int tune() {
  namespace inner = tp::detail::app;
  Twig::Settings settings;
  inner::OptionTable options;
  inner::SettingBinder::bind_all(options, settings, "");
  options.finish();
  const auto make = [&] { return make_world({}, settings); };
  const auto load = [&](auto, const std::string&) { return make(); };
  const inner::Nothing nothing;
  inner::WorldModel model(make, load, report, nothing);
  model.make();
  model.remember_start();
  model.step();
  for (const auto& [name, word] : {std::pair("--length", "5"),
                                   {"--length", "x"},
                                   {"--length", "-1"},
                                   {"--length", "6"},
                                   {"--forks-1", "3"}}) {
    try {
      options.find(name)->set({word}, inner::Option::Source::user);
      std::puts(model.apply() ? "applied" : "needs a restart");
    } catch (const tp::Error& error) {
      std::puts(error.what());
    }
  }
  std::printf("now: %d\n", static_cast<int>(model.now()));
  model.report();
  return 0;
}

int sweep(int argc, char** argv) {
  std::string data;
  tp::SweepApp app("Trials", "Reads a table", {.steps = 1, .seeds = 1});
  app.input("--data", data, "A table");
  return app.guard(argc, argv, [] {});
}

}  // namespace

int main(int argc, char** argv) {
  const std::string which = argc > 1 ? argv[1] : "";
  --argc, ++argv;
  if (which == "tune") return tune();
  if (which == "sweep") return sweep(argc, argv);

  tp::App app("Twigs", "Branches that wander", {.steps = 5});
  std::vector<std::string> tags;
  int own_seed = 0;
  app.option("--tag", tags, "Repeatable");
  if (which == "two-kinds")
    return app.run<Twig, Weather>(
        argc, argv,
        [](const tp::WorldSettings& base, const auto& twigs, const auto& weather) {
          return World(base, twigs, weather);
        },
        report);
  if (which == "named-habit" || which == "unnamed-habit") {
    Twig::Settings settings{.habit = Twig::Habit::weeping};
    int count = 1;
    std::vector<std::string> habits = {"upright", "weeping"};
    habits.resize(which == "named-habit" ? 2 : 1);
    app.settings(settings);
    app.choice("--habit", settings.habit, habits, "");
    app.option("--count", count, "", tp::Footprint::of<Twig>());
    app.picture.taper = 0.25;
    return app.guard(argc, argv,
                     [&] { std::printf("habit: %d\n", static_cast<int>(settings.habit)); });
  }
  if (which == "deaf") return app.run(argc, argv, [] { return make_world({}, {}); });
  std::string plan, shape;
  float reach = (std::numeric_limits<float>::max)();
  app.input("--plan", plan, "A file");
  app.option("--reach", reach, "");
  app.choice("--shape", shape, {"round", "flat"}, "");
  app.describe("--wind-x", "Its default is out of range", 1, 2);
  if (which == "word-slider") app.slider("--shape", 0, 1);
  if (which == "clash") app.option("--seed", own_seed, "");
  app.describe(which == "misspelt" ? "--lenght" : "--length", "Of a twig", 0.5, 10);
  return app.run<Twig>(argc, argv, make_world, [&](const World& world) {
    report(world);
    std::printf("tags: %zu\n", tags.size());
    for (const char* name : {"--steps", "--length", "--label"})
      std::printf("given %s: %s\n", name, app.was_given(name) ? "yes" : "no");
  });
}
