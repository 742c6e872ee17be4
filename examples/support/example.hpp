#pragma once
// What the examples share: the common options, a progress bar, and writing the results.

#include <chrono>
#include <cstdint>
#include <tropism/core/world.hpp>
#include <tropism/io/picture.hpp>

#include "command_line.hpp"
#include "output.hpp"

namespace tp = tropism;

class Example : public CommandLine {
 public:
  struct Defaults {
    std::uint64_t steps = 100;
    std::uint64_t seed = 1;
    bool grows = false;                   ///< say so if nothing is left awake
    std::string_view own_extension = {};  ///< of a format that the example writes itself
  };

  struct Nothing {
    void operator()(const auto&...) const {}
  };

  tp::PictureSettings picture;

  Example(const std::string& name, const std::string& description, const Defaults& defaults);

  /// `settings`, with the seed, threads, stream and kernel that the user chose.
  tp::WorldSettings world(tp::WorldSettings settings = {}) const;
  std::uint64_t steps() const { return steps_; }

  /// Reads the options, steps the world that `make_world()` returns, calls `report(world)` and
  /// writes the output. `series(world, plot)` may add to the player's plot in each of its frames.
  /// Returns main's exit status.
  template <class MakeWorld, class Report = Nothing, class Series = Nothing>
  int run(int argc, const char* const* argv, const MakeWorld& make_world, const Report& report = {},
          const Series& series = {}) {
    return guard(argc, argv, [&] {
      auto world = make_world();
      const auto film = [&] {
        if (outputs_.is_filming())
          outputs_.record(world, steps_done_ == steps_, [&](Plot& plot) { series(world, plot); });
      };
      film();
      world.run(steps_, [&](auto&) {
        show_progress(world.now(), grows_ && world.count_awake() == 0);
        film();
      });
      end_progress();
      report(world);
      if (print_hash_) print_hash(world.hash());
      write(world);
    });
  }

  /// For an example with its own loop: reads the options, calls `body`, and reports any error.
  int guard(int argc, const char* const* argv, tp::Callback<void()> body);
  /// For the same, after each step: offers the player a frame, if --out asks for a player.
  void record(const tp::Scene& scene) { outputs_.record(scene, false, Nothing{}); }
  /// Writes each --out file, or else the default picture.
  void write(const tp::Scene& scene) const { outputs_.write(scene); }
  /// The --out files that have the example's own extension.
  std::vector<std::string> own_outputs() const { return outputs_.own_paths(); }
  static void print_hash(std::uint64_t hash);
  bool wants_hash() const { return print_hash_; }

 private:
  void show_progress(std::uint64_t step, bool died_out);
  void end_progress();

  std::string name_;
  std::uint64_t steps_, seed_;
  std::size_t threads_ = 0;
  std::string rng_ = "counter", kernel_ = "best";
  Outputs outputs_;
  bool print_hash_ = false, grows_;
  std::uint64_t steps_done_ = 0, died_at_ = 0;
  bool on_terminal_, bar_shown_ = false;
  std::chrono::steady_clock::time_point next_bar_;
};
