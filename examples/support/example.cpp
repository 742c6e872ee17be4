#include "example.hpp"

#include <unistd.h>

#include <cinttypes>
#include <cstdio>
#include <utility>

using namespace std::chrono_literals;

Example::Example(const std::string& name, const std::string& description, const Defaults& defaults)
    : CommandLine(name, description),
      name_(name),
      steps_(defaults.steps),
      seed_(defaults.seed),
      outputs_(name, picture, product),
      checkpoints_(defaults.model.empty() ? name : std::string(defaults.model)),
      grows_(defaults.grows),
      finishes_(defaults.finishes),
      on_terminal_(isatty(STDERR_FILENO) != 0),
      next_bar_(std::chrono::steady_clock::now() + 500ms) {
  picture.title = name;
  option("--seed", seed_, "The same seed gives the same result");
  option("--steps", steps_, "How long to run");
  option("--threads", threads_, "0 means all");
  choice("--rng", rng_, {"counter", "java"},
         "A stream for each agent, or one shared as in Processing");
  choice("--kernel", kernel_, {"best", "scalar", "vector128", "avx2", "avx512"},
         "The instruction set");
  flag("--hash", print_hash_, "Print the hash of the result");
  start_group("Output");
  outputs_.add_options(*this, defaults.own_extension);
  start_group("Checkpoints");
  checkpoints_.add_options(*this);
  start_group("Model");
}

void Example::input(const std::string& name, std::string& path, const std::string& help) {
  option(name, path, help);
  inputs_.emplace_back(name, &path);
}

tp::WorldSettings Example::world(tp::WorldSettings settings) const {
  settings.seed = seed_;
  settings.threads = threads_;
  settings.max_population = max_population;
  settings.rng = rng_ == "java" ? tp::Rng::java : tp::Rng::counter;
  for (const tp::Kernel kernel :
       {tp::Kernel::scalar, tp::Kernel::vector128, tp::Kernel::avx2, tp::Kernel::avx512})
    if (kernel_ == tp::name_of(kernel)) settings.kernel = kernel;
  return settings;
}

int Example::guard(int argc, const char* const* argv, tp::Callback<void()> body) {
  try {
    if (!parse(argc, argv)) return 0;
    outputs_.prepare(*this);
    outputs_.spare("--save", checkpoints_.save_path());
    outputs_.spare("--resume", checkpoints_.resume_path());
    for (const auto& [name, path] : inputs_) outputs_.spare(name, *path);
    checkpoints_.prepare(*this);
    body();
    return 0;
  } catch (const std::exception& error) {
    end_progress();
    if (speaks_) std::fprintf(stderr, "%s: %s\n", name_.c_str(), explain(error).c_str());
    return failure_status_;
  }
}

void Example::refuse_checkpoints() {
  for (const char* option : {"--save", "--save-every", "--resume"}) refuse(option);
}

void Example::check_resumed(const tp::WorldSettings& settings) const {
  if (resume_path().empty()) return;
  if (was_given("--seed") && settings.seed != seed_)
    tp::detail::fail({"--seed differs from the checkpoint's, which is ", settings.seed});
  if (was_given("--rng") && settings.rng != world().rng)
    tp::detail::fail({"--rng differs from the checkpoint's"});
}

void Example::stop(int signal, std::uint64_t step) {
  failure_status_ = 128 + signal;
  tp::detail::fail(
      {"interrupted after step ", step, "; go on with --resume ", checkpoints_.save_path()});
}

void Example::show_progress(std::uint64_t step, bool died_out) {
  ++steps_done_;
  if (died_out && died_at_ == 0) died_at_ = step;
  if (!on_terminal_ || !speaks_ || std::chrono::steady_clock::now() < next_bar_) return;
  next_bar_ = std::chrono::steady_clock::now() + 100ms;
  const auto filled = static_cast<std::size_t>(30.0 * static_cast<double>(steps_done_) /
                                               static_cast<double>(steps_));
  std::fprintf(stderr, "\r%s [%-30s] %" PRIu64 "/%" PRIu64, name_.c_str(),
               std::string(filled, '#').c_str(), steps_done_, steps_);
  bar_shown_ = true;
}

void Example::end_progress() {
  if (std::exchange(bar_shown_, false)) std::fputs("\r\033[K", stderr);
  if (died_at_ != 0)
    std::fprintf(stderr, "%s: the growth died out at step %" PRIu64 "; try another --seed\n",
                 name_.c_str(), std::exchange(died_at_, 0));
}
