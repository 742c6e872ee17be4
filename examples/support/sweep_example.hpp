#pragma once
// As Example, for a program whose result is a sweep's table and chart, and not a world.

#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <tropism/io/sweep.hpp>
#include <tropism/random/detail/mix.hpp>

#include "command_line.hpp"
#include "results.hpp"

namespace tp = tropism;

class SweepExample : public CommandLine {
 public:
  struct Defaults {
    std::uint64_t steps;
    std::size_t seeds;
  };

  SweepExample(const std::string& name, const std::string& description, const Defaults& defaults)
      : CommandLine(name, description), name_(name), chosen_(defaults) {
    option("--seed", first_seed_, "The first of the seeds");
    option("--seeds", chosen_.seeds, "Runs of each combination of parameters");
    option("--steps", chosen_.steps, "In each run");
    option("--threads", threads_, "0 means all");
    flag("--hash", print_hash_, "Print the hash of the table");
    start_group("Output");
    option("--out", paths_, "The table (.csv) or the chart (.svg); repeatable");
    option("--series", series_, "Each run's time series (.csv)");
    option("--journal", journal_, "Keeps each run as it ends; give it again to resume");
    flag("--no-output", is_silent_, "Write no file");
    start_group("Model");
  }

  std::uint64_t steps() const { return chosen_.steps; }
  tp::Sweep sweep(const std::vector<tp::SweepParameter>& parameters) const {
    double runs = static_cast<double>(chosen_.seeds);
    for (const tp::SweepParameter& each : parameters)
      runs *= static_cast<double>(each.values.size());
    Room{2 * sizeof(tp::SweepRow), 1e9}.require("--seeds times the combinations", runs);
    return {.parameters = parameters,
            .seeds = chosen_.seeds,
            .first_seed = first_seed_,
            .version = tp::detail::join({name_, " ", chosen_.steps, " ", model_options()})};
  }

  /// With the user's threads and journal, and progress if there is a terminal to show it.
  tp::SweepSettings settings() const {
    const auto show = [this](const tp::SweepProgress& progress) {
      std::fprintf(stderr, "\r%s: %zu of %zu runs", name_.c_str(), progress.done, progress.total);
      if (progress.done == progress.total) std::fputs("\r\033[K", stderr);
    };
    const auto note = [this](const std::string& text) {
      std::fprintf(stderr, "%s: %s\n", name_.c_str(), text.c_str());
    };
    tp::SweepSettings chosen{.threads = threads_, .journal = journal_, .note = note};
    if (isatty(STDERR_FILENO) != 0) chosen.progress = show;
    return chosen;
  }

  /// Reads the options, calls `body`, and reports any error. Returns main's exit status.
  int guard(int argc, const char* const* argv, tp::Callback<void()> body) {
    try {
      if (!parse(argc, argv)) return 0;
      check_outputs(paths_, ".csv .svg", is_silent_);
      check_own_file("--series", series_, {journal_});
      check_own_file("--journal", journal_, {});
      body();
      return 0;
    } catch (const std::exception& error) {
      std::fprintf(stderr, "%s: %s\n", name_.c_str(), explain(error).c_str());
      return 1;
    }
  }

  /// Each --out file, or else both under build/.
  void write(const tp::SweepTable& table, const tp::Chart& chart) const {
    std::printf("runs: %zu\nfailed: %zu\n", table.rows().size(), table.count_failed());
    if (print_hash_) print_hash(hash_of(table));
    for (const std::string& path : paths_)
      extension_of(path) == ".csv" ? tp::write_csv(path, table) : tp::write_chart(path, chart);
    if (!series_.empty()) tp::write_series_csv(series_, table);
    if (is_silent_ || !paths_.empty()) return;
    std::filesystem::create_directories(PICTURE_FOLDER);
    const std::string stem = PICTURE_FOLDER "/" + name_;
    tp::write_csv(stem + ".csv", table);
    tp::write_chart(stem + ".svg", chart);
    std::printf("table: %s.csv\npicture: %s.svg\n", stem.c_str(), stem.c_str());
  }

 private:
  /// Throws if `path` has no folder, or is one of `others` or of the outputs.
  void check_own_file(const char* option, const std::string& path,
                      std::vector<std::string> others) const {
    namespace fs = std::filesystem;
    if (path.empty()) return;
    const fs::path real = fs::weakly_canonical(fs::absolute(path));
    if (!fs::is_directory(real.parent_path()))
      tp::detail::fail({option, " ", path, ": there is no folder ", real.parent_path().string()});
    others.insert(others.end(), paths_.begin(), paths_.end());
    if (paths_.empty()) others.push_back(PICTURE_FOLDER "/" + name_ + ".csv");
    for (const std::string& other : others)
      if (!other.empty() && fs::weakly_canonical(fs::absolute(other)) == real)
        tp::detail::fail({option, " and another output are the same file, ", path});
  }

  static std::uint64_t hash_of(const tp::SweepTable& table) {
    std::uint64_t hash = 0;
    for (const tp::SweepRow& row : table.rows())
      for (const tp::SweepRow::Result& result : row.results)
        for (const char c : result.value.text() + ',')
          hash = tp::detail::mix(hash, static_cast<unsigned char>(c));
    return hash;
  }

  std::string name_;
  Defaults chosen_;
  std::uint64_t first_seed_ = 1;
  std::size_t threads_ = 0;
  std::vector<std::string> paths_;
  std::string series_, journal_;
  bool print_hash_ = false, is_silent_ = false;
};
