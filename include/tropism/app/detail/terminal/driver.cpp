#include <chrono>
#include <cinttypes>
#include <cstdio>
#include <tropism/app/detail/driver.hpp>
#include <tropism/app/detail/results.hpp>
#include <tropism/app/detail/terminal/checkpoints.hpp>
#include <tropism/app/detail/terminal/command_line.hpp>
#include <tropism/app/detail/terminal/output.hpp>
#include <utility>

namespace tropism::detail::app {

namespace {

class Progress {
  using Clock = std::chrono::steady_clock;

 public:
  explicit Progress(const Program& program) : program_(program) {}

  void show(std::uint64_t done, std::uint64_t steps) {
    if (!on_terminal_ || !program_.speaks || Clock::now() < next_bar_) return;
    next_bar_ = Clock::now() + std::chrono::milliseconds(100);
    const auto filled =
        static_cast<std::size_t>(30.0 * static_cast<double>(done) / static_cast<double>(steps));
    std::fprintf(stderr, "\r%s [%-30s] %" PRIu64 "/%" PRIu64, program_.name.c_str(),
                 std::string(filled, '#').c_str(), done, steps);
    is_shown_ = true;
  }

  void note_death(std::uint64_t step) {
    if (died_at_ == 0) died_at_ = step;
  }

  void end() {
    if (std::exchange(is_shown_, false)) std::fputs("\r\033[K", stderr);
    if (died_at_ != 0)
      program_.note(join(
          {"the growth died out at step ", std::exchange(died_at_, 0), "; try another --seed"}));
  }

 private:
  const Program& program_;
  bool on_terminal_ = errors_go_to_terminal(), is_shown_ = false;
  std::uint64_t died_at_ = 0;
  Clock::time_point next_bar_ = Clock::now() + std::chrono::milliseconds(500);
};

class TerminalDriver final : public Driver {
 public:
  explicit TerminalDriver(Program& program)
      : program_(program), outputs_(program), progress_(program) {}

  int guard(int argc, const char* const* argv, Callback<void()> body) override {
    try {
      take_picture_defaults();
      if (!read_command_line(program_.name, program_.description, argc, argv, program_.options,
                             program_.settings_paths))
        return 0;
      outputs_.prepare();
      keep_files_apart();
      checkpoint_note_ = prepare_checkpoints(program_);  // which may name the inputs
      spare_inputs(program_.options, outputs_.targets(), {"--save", "--save-settings"});
      body();
      if (program_.speaks) save_settings(program_.settings_paths, program_.name, program_.options);
      return 0;
    } catch (const std::exception& error) {
      progress_.end();
      if (program_.speaks) program_.note(program_.options.explain(error));
      return failure_status_;
    }
  }

  void play(Model& model) override {
    start(model);
    if (!program_.is_still) take_steps(model);
    model.report();
    if (program_.prints_hash || program_.always_prints_hash) {
      const std::uint64_t hash = model.hash();  // every rank takes part
      if (program_.speaks) print_hash(hash);
    }
    model.with_scene([this](const Scene& scene) { write(scene); });
  }

  void record(const Scene& scene) override {
    outputs_.record(scene, false, [](Plot&) {});
  }
  void write(const Scene& scene) override { outputs_.write(scene); }

 private:
  /// So that --help shows those that the program has set.
  void take_picture_defaults() const {
    const auto in_degrees = [](double angle) { return std::round(angle * 180e6 / pi) / 1e6; };
    const PictureSettings& picture = program_.picture;
    OutputChoices& output = program_.output;
    output.size = picture.size;
    output.line_width = picture.line_width;
    output.taper = picture.taper;
    output.azimuth = in_degrees(picture.azimuth);
    output.elevation = in_degrees(picture.elevation);
  }

  void keep_files_apart() const {
    const CheckpointChoices& checkpoints = program_.checkpoints;
    std::vector<std::string> files = outputs_.targets();
    const auto spare = [&files](std::string_view option, const std::string& path) {
      for (const std::string& output : files)
        if (is_same_file(output, path))
          fail({"the output and ", option, " are the same file, ", path, "; give another --out"});
    };
    spare("--save", checkpoints.save_path);
    spare("--resume", checkpoints.resume_path);
    files.insert(files.end(), {checkpoints.save_path, checkpoints.resume_path});
    check_settings_paths(program_.settings_paths, files);
  }

  void start(Model& model) {
    const auto& [save_path, resume_path, every] = program_.checkpoints;
    if (!model.can_save() && !(save_path.empty() && resume_path.empty()))
      fail({save_path.empty() ? "--resume" : "--save",
            is_example() ? " is not an option of this example"
                         : " needs fields() in each kind, and in its Settings and Shared"});
    resume_path.empty() ? model.make() : model.load(resume_path);

    const WorldSettings actual = model.world_settings(), chosen = program_.world();
    const bool ignores_seed = program_.options.was_given("--seed") && actual.seed != chosen.seed;
    const bool ignores_rng = program_.options.was_given("--rng") && actual.rng != chosen.rng;
    if (resume_path.empty() && (ignores_seed || ignores_rng))
      fail({ignores_seed ? "--seed" : "--rng",
            " has no effect, as the world was not made from App::world()'s settings"});
    if (ignores_seed) fail({"--seed differs from the checkpoint's, which is ", actual.seed});
    if (ignores_rng) fail({"--rng differs from the checkpoint's"});
  }

  void take_steps(Model& model) {
    const CheckpointChoices& checkpoints = program_.checkpoints;
    const bool saves = !checkpoints.save_path.empty(), finishes = program_.settings.finishes;
    std::uint64_t& steps = program_.settings.steps;
    std::uint64_t done = 0;
    const auto film = [&] {
      if (!outputs_.is_filming()) return;
      model.with_scene([&](const Scene& scene) {
        outputs_.record(scene, done == steps, [&](Plot& plot) { model.series(plot); });
      });
    };
    int signal = 0;
    if (finishes && model.now() != 0 && model.is_at_rest()) steps = 0;
    for (film(); done < steps && signal == 0;) {
      model.step();
      ++done;
      if (finishes && model.is_at_rest()) steps = done;
      if (program_.settings.grows && model.is_at_rest()) progress_.note_death(model.now());
      progress_.show(done, steps);
      film();
      if (saves)
        signal = program_.share_signal ? program_.share_signal(caught_signal()) : caught_signal();
      const bool is_due = checkpoints.every != 0 && done % checkpoints.every == 0;
      if (is_due && done < steps && signal == 0)
        model.save(checkpoints.save_path, checkpoint_note_);
    }
    progress_.end();
    if (saves) model.save(checkpoints.save_path, checkpoint_note_);
    if (signal == 0) return;
    failure_status_ = 128 + signal;
    fail({"interrupted after step ", model.now(), "; go on with --resume ", checkpoints.save_path});
  }

  Program& program_;
  Outputs outputs_;
  Progress progress_;
  std::string checkpoint_note_;
  int failure_status_ = 1;
};

}  // namespace

std::unique_ptr<Driver> make_driver(Program& program) {
  return std::make_unique<TerminalDriver>(program);
}

}  // namespace tropism::detail::app
