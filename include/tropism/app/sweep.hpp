#pragma once

#include <cstdio>
#include <filesystem>
#include <tropism/app/detail/results.hpp>
#include <tropism/app/detail/terminal/command_line.hpp>
#include <tropism/app/options.hpp>
#include <tropism/io/sweep.hpp>
#include <tropism/random/detail/mix.hpp>

namespace tropism {

/// As App, for a program whose result is a sweep's table and chart, and not a world.
class SweepApp : public Options {
 public:
  struct Defaults {
    std::uint64_t steps;
    std::size_t seeds;
  };

  SweepApp(const std::string& name, const std::string& description, const Defaults& defaults)
      : name_(name), description_(description), chosen_(defaults) {
    option("--seed", first_seed_, "The first of the seeds");
    option("--seeds", chosen_.seeds, "Runs of each combination of parameters");
    option("--steps", chosen_.steps, "In each run");
    option("--threads", threads_, "0 means all");
    flag("--hash", print_hash_, "Print the hash of the table");
    add_settings_options(settings_paths_);
    table_.start_group("Output");
    option("--out", paths_, "The table (.csv) or the chart (.svg); repeatable");
    option("--series", series_, "Each run's time series (.csv)");
    option("--journal", journal_, "Keeps each run as it ends; give it again to resume");
    flag("--no-output", is_silent_, "Write no file");
    leave_out({"--threads", "--hash", "--out", "--series", "--journal", "--no-output"});
    table_.start_group("Model");
  }

  std::uint64_t steps() const { return chosen_.steps; }
  Sweep sweep(const std::vector<SweepParameter>& parameters) const {
    double runs = static_cast<double>(chosen_.seeds);
    for (const SweepParameter& each : parameters) runs *= static_cast<double>(each.values.size());
    Footprint{2 * sizeof(SweepRow), 1e9}.require("--seeds times the combinations", runs);
    return {.parameters = parameters,
            .seeds = chosen_.seeds,
            .first_seed = first_seed_,
            .version = detail::join({name_, " ", chosen_.steps, " ", table_.model_options()})};
  }

  /// With the user's threads and journal, and progress if there is a terminal to show it.
  SweepSettings sweep_settings() const {
    const auto show = [this](const SweepProgress& progress) {
      std::fprintf(stderr, "\r%s: %zu of %zu runs", name_.c_str(), progress.done, progress.total);
      if (progress.done == progress.total) std::fputs("\r\033[K", stderr);
    };
    const auto note = [this](const std::string& text) {
      std::fprintf(stderr, "%s: %s\n", name_.c_str(), text.c_str());
    };
    SweepSettings chosen{.threads = threads_, .journal = journal_, .note = note};
    if (detail::app::errors_go_to_terminal()) chosen.progress = show;
    return chosen;
  }

  /// Reads the options, calls `body`, and reports any error. Returns main's exit status.
  int guard(int argc, const char* const* argv, Callback<void()> body) {
    try {
      if (!detail::app::read_command_line(name_, description_, argc, argv, table_, settings_paths_))
        return 0;
      detail::app::check_outputs(paths_, ".csv .svg", is_silent_);
      check_own_file("--series", series_, {journal_});
      check_own_file("--journal", journal_, {});
      std::vector<std::string> files = targets();
      files.insert(files.end(), {series_, journal_});
      detail::app::check_settings_paths(settings_paths_, files);
      detail::app::spare_inputs(table_, targets(), {"--series", "--journal", "--save-settings"});
      body();
      detail::app::save_settings(settings_paths_, name_, table_);
      return 0;
    } catch (const std::exception& error) {
      std::fprintf(stderr, "%s: %s\n", name_.c_str(), table_.explain(error).c_str());
      return 1;
    }
  }

  /// Each --out file, or else both, named after the program.
  void write(const SweepTable& table, const Chart& chart) const {
    std::printf("runs: %zu\nfailed: %zu\n", table.rows().size(), table.count_failed());
    if (print_hash_) detail::app::print_hash(hash_of(table));
    for (const std::string& path : paths_)
      detail::app::extension_of(path) == ".csv" ? write_csv(path, table) : write_chart(path, chart);
    if (!series_.empty()) write_series_csv(series_, table);
    if (is_silent_ || !paths_.empty()) return;
    detail::app::make_default_folder();
    const std::string stem = detail::app::default_stem(name_);
    write_csv(stem + ".csv", table);
    write_chart(stem + ".svg", chart);
    std::printf("table: %s.csv\npicture: %s.svg\n", stem.c_str(), stem.c_str());
  }

 private:
  std::vector<std::string> targets() const {
    if (is_silent_ || !paths_.empty()) return paths_;
    const std::string stem = detail::app::default_stem(name_);
    return {stem + ".csv", stem + ".svg"};
  }

  /// Throws if `path` has no folder, or is one of `others` or of the outputs.
  void check_own_file(const char* option, const std::string& path,
                      std::vector<std::string> others) const {
    namespace fs = std::filesystem;
    if (path.empty()) return;
    const fs::path real = fs::weakly_canonical(fs::absolute(path));
    if (!fs::is_directory(real.parent_path()))
      detail::fail({option, " ", path, ": there is no folder ", real.parent_path().string()});
    for (const std::string& output : targets()) others.push_back(output);
    for (const std::string& other : others)
      if (detail::app::is_same_file(other, path))
        detail::fail({option, " and another output are the same file, ", path});
  }

  static std::uint64_t hash_of(const SweepTable& table) {
    std::uint64_t hash = 0;
    for (const SweepRow& row : table.rows())
      for (const SweepRow::Result& result : row.results)
        for (const char c : result.value.text() + ',')
          hash = detail::mix(hash, static_cast<unsigned char>(c));
    return hash;
  }

  std::string name_, description_;
  Defaults chosen_;
  std::uint64_t first_seed_ = 1;
  std::size_t threads_ = 0;
  std::vector<std::string> paths_;
  std::string series_, journal_;
  detail::app::SettingsPaths settings_paths_;
  bool print_hash_ = false, is_silent_ = false;
};

}  // namespace tropism
