#pragma once
// What the examples share: the common options, a progress bar, checkpoints and the output.

#include <chrono>
#include <cstdint>
#include <tropism/core/world.hpp>
#include <tropism/io/checkpoint.hpp>
#include <tropism/io/picture.hpp>

#include "checkpoints.hpp"
#include "command_line.hpp"
#include "output.hpp"
#include "results.hpp"

namespace tp = tropism;

class Example : public CommandLine {
 public:
  struct Defaults {
    std::uint64_t steps = 100;
    std::uint64_t seed = 1;
    bool grows = false;                   ///< say so if nothing is left awake
    std::string_view own_extension = {};  ///< of a format that the example writes itself
    std::string_view model = {};          ///< the example whose checkpoints it shares, if another
    bool finishes = false;                ///< stop early once nothing is left awake
  };

  struct Nothing {
    void operator()(const auto&...) const {}
  };

  tp::PictureSettings picture;
  Product product;
  /// For world(). A checkpoint does not hold it, so set it outside `make_world`.
  std::size_t max_population = tp::WorldSettings().max_population;

  Example(const std::string& name, const std::string& description, const Defaults& defaults);

  /// An option that names a file to read, which no output may then replace.
  void input(const std::string& name, std::string& path, const std::string& help);
  /// For a reader's settings: prints what it passed over or assumed.
  std::function<void(const std::string&)> notes() const { return outputs_.notes(); }

  /// `settings`, with max_population and the seed, threads, stream and kernel that the user chose.
  tp::WorldSettings world(tp::WorldSettings settings = {}) const;
  double strut() const { return outputs_.strut(); }
  std::uint64_t steps() const { return steps_; }

  /// Reads the options, steps the world that `make_world()` returns, calls `report(world)` and
  /// writes the output. `series(world, plot)` may add to the player's plot in each of its frames.
  /// Returns main's exit status.
  template <class MakeWorld, class Report = Nothing, class Series = Nothing>
  int run(int argc, const char* const* argv, const MakeWorld& make_world, const Report& report = {},
          const Series& series = {}) {
    return guard(argc, argv, [&] { simulate(make_world, report, series); });
  }

  /// Reads the options, calls `body`, and reports any error. If `body` has its own loop instead of
  /// calling simulate(), call refuse_checkpoints() first.
  int guard(int argc, const char* const* argv, tp::Callback<void()> body);
  void refuse_checkpoints();

  /// What run() does once the options are read. --resume takes the place of `make_world`.
  template <class MakeWorld, class Report = Nothing, class Series = Nothing>
  void simulate(const MakeWorld& make_world, const Report& report = {}, const Series& series = {}) {
    using World = decltype(make_world());
    if constexpr (can_save<World>) {
      play(
          resume_path().empty() ? make_world() : tp::load_checkpoint<World>(resume_path(), world()),
          report, series);
    } else {
      checkpoints_.refuse();
      play(make_world(), report, series);
    }
  }

  /// For the same, after each step: offers the player a frame, if --out asks for a player.
  void record(const tp::Scene& scene) { outputs_.record(scene, false, Nothing{}); }
  /// Writes each --out file, or else the default picture.
  void write(const tp::Scene& scene) const { outputs_.write(scene, threads_); }
  /// The --out files that have the example's own extension.
  std::vector<std::string> own_outputs() const { return outputs_.own_paths(); }
  bool wants_hash() const { return print_hash_; }

 protected:
  const std::string& resume_path() const { return checkpoints_.resume_path(); }

  template <class World, class Report, class Series>
  void play(World world, const Report& report, const Series& series) {
    check_resumed(world.world_settings());
    const auto film = [&] {
      if (!outputs_.is_filming()) return;
      with_scene(world, [&](const tp::Scene& scene) {
        outputs_.record(scene, steps_done_ == steps_, [&](Plot& plot) { series(world, plot); });
      });
    };
    const auto save = [&] {
      if constexpr (can_save<World>)
        tp::save_checkpoint(checkpoints_.save_path(), world, checkpoints_.note());
    };
    const bool saves = !checkpoints_.save_path().empty();
    const auto is_still = [&] { return world.count_awake() + world.count_sleeping() == 0; };
    int signal = 0;
    if (finishes_ && world.now() != 0 && is_still()) steps_ = 0;
    for (film(); steps_done_ < steps_ && signal == 0;) {
      world.step();
      if (finishes_ && is_still()) steps_ = steps_done_ + 1;
      show_progress(world.now(), grows_ && is_still());
      film();
      if (saves) signal = interruption();
      if (checkpoints_.is_due(steps_done_) && steps_done_ < steps_ && signal == 0) save();
    }
    end_progress();
    if (saves) save();
    if (signal != 0) stop(signal, world.now());
    report(world);
    if (print_hash_) {
      const std::uint64_t hash = world.hash();
      if (speaks_) print_hash(hash);
    }
    with_scene(world, [&](const tp::Scene& scene) { write(scene); });
  }

  /// For one of several processes: whether this is the one that prints, and a signal to any.
  bool speaks_ = true;
  std::function<int()> interruption = Checkpoints::interruption;
  std::size_t threads_ = 0;
  bool print_hash_ = false;

 private:
  template <class World>
  static constexpr bool can_save = tp::detail::CheckpointDoor<World>::can_save;

  template <class World>
  static void with_scene(const World& world, tp::Callback<void(const tp::Scene&)> use) {
    if constexpr (requires { world.with_scene(use); }) {
      world.with_scene(use);
    } else {
      use(world);
    }
  }

  void check_resumed(const tp::WorldSettings& settings) const;
  [[noreturn]] void stop(int signal, std::uint64_t step);
  void show_progress(std::uint64_t step, bool died_out);
  void end_progress();

  std::string name_;
  std::uint64_t steps_, seed_;
  std::string rng_ = "counter", kernel_ = "best";
  std::vector<std::pair<std::string, const std::string*>> inputs_;
  Outputs outputs_;
  Checkpoints checkpoints_;
  int failure_status_ = 1;
  bool grows_, finishes_;
  std::uint64_t steps_done_ = 0, died_at_ = 0;
  bool on_terminal_, bar_shown_ = false;
  std::chrono::steady_clock::time_point next_bar_;
};
