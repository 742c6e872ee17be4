#pragma once
// What the examples share: the common options, a progress bar, and writing the results.

#include <chrono>
#include <cstdint>
#include <tropism/core/world.hpp>
#include <tropism/io/picture.hpp>

#include "command_line.hpp"

namespace tp = tropism;

class Example : public CommandLine {
 public:
  struct Defaults {
    std::uint64_t steps = 100;
    std::uint64_t seed = 1;
    bool grows = false;  ///< say so if nothing is left awake
  };

  tp::PictureSettings picture;

  Example(const std::string& name, const std::string& description, const Defaults& defaults);

  /// `settings`, with the seed, threads, stream and kernel that the user chose.
  tp::WorldSettings world(tp::WorldSettings settings = {}) const;
  std::uint64_t steps() const { return steps_; }

  /// Reads the options, steps the world that `make_world()` returns, calls `report(world)` and
  /// writes the output. Returns main's exit status.
  template <class MakeWorld, class Report>
  int run(int argc, const char* const* argv, const MakeWorld& make_world, const Report& report) {
    return guard(argc, argv, [&] {
      auto world = make_world();
      world.run(steps_,
                [&](auto&) { show_progress(world.now(), grows_ && world.count_awake() == 0); });
      end_progress();
      report(world);
      if (print_hash_) print_hash(world.hash());
      write(world);
    });
  }

  template <class MakeWorld>
  int run(int argc, const char* const* argv, const MakeWorld& make_world) {
    return run(argc, argv, make_world, [](const auto&) {});
  }

  /// For an example with its own loop: reads the options, calls `body`, and reports any error.
  int guard(int argc, const char* const* argv, tp::Callback<void()> body);
  /// Writes each --out file, or else the default picture.
  void write(const tp::Scene& scene) const;
  static void print_hash(std::uint64_t hash);
  bool wants_hash() const { return print_hash_; }

 private:
  void show_progress(std::uint64_t step, bool died_out);
  void end_progress();

  std::string name_;
  std::uint64_t steps_, seed_;
  std::size_t threads_ = 0;
  std::string rng_ = "counter", kernel_ = "best";
  std::vector<std::string> outputs_;
  bool no_output_ = false, print_hash_ = false, grows_;
  std::uint64_t steps_done_ = 0, died_at_ = 0;
  bool on_terminal_, bar_shown_ = false;
  std::chrono::steady_clock::time_point next_bar_;
};
