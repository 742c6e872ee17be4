#include <atomic>
#include <csignal>
#include <tropism/app/detail/results.hpp>
#include <tropism/app/detail/terminal/checkpoints.hpp>
#include <tropism/io/checkpoint.hpp>

namespace tropism::detail::app {

namespace {

std::atomic<int> last_signal = 0;

void note_signal(int number) { last_signal = number; }

}  // namespace

std::string prepare_checkpoints(Program& program) {
  OptionTable& options = program.options;
  const auto& [save_path, resume_path, every] = program.checkpoints;
  if (options.was_given("--save") && save_path.empty()) fail({"--save needs a file"});
  if (options.was_given("--resume") && resume_path.empty()) fail({"--resume needs a file"});
  if (options.was_given("--save-every") && save_path.empty()) fail({"--save-every needs --save"});
  if (options.was_given("--save-every") && every == 0) fail({"--save-every must be 1 or more"});
  if (!resume_path.empty() && options.was_given("--save-settings"))
    fail(
        {"--save-settings cannot go with --resume, as a checkpoint does not hold all that started "
         "its run; give it to a run from the start"});

  const std::string prefix = "tropism example ";  // released checkpoints have it
  const std::string& model = program.settings.model;
  const std::string heading = prefix + (model.empty() ? program.name : model) + '\n';
  if (!resume_path.empty()) {
    const std::string saved = checkpoint_note(resume_path);
    if (saved.starts_with(heading)) {
      options.restore(std::string_view(saved).substr(heading.size()));
    } else if (saved.starts_with(prefix)) {
      fail({"cannot load ", resume_path, ": it holds another model, that of the ",
            is_example() ? prefix : "program ",
            saved.substr(0, saved.find('\n')).substr(prefix.size(), 44)});
    }
  }
  if (save_path.empty()) return "";
  const OutputFile trial(save_path);
  std::signal(SIGINT, note_signal);
  std::signal(SIGTERM, note_signal);
  return heading + options.model_options();
}

int caught_signal() { return last_signal; }

}  // namespace tropism::detail::app
