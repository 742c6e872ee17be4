#include "checkpoints.hpp"

#include <atomic>
#include <csignal>
#include <tropism/io/checkpoint.hpp>

using tropism::detail::fail;

namespace {

std::atomic<int> last_signal = 0;

void note_signal(int number) { last_signal = number; }

}  // namespace

void Checkpoints::add_options(CommandLine& line) {
  line.option("--save", save_path_, "Write a checkpoint to this file at the end, or on Ctrl-C");
  line.option("--save-every", every_, "Also write it after every N steps");
  line.option("--resume", resume_path_, "Go on from this checkpoint, for --steps more");
}

void Checkpoints::prepare(CommandLine& line) {
  if (line.was_given("--save") && save_path_.empty()) fail({"--save needs a file"});
  if (line.was_given("--resume") && resume_path_.empty()) fail({"--resume needs a file"});
  if (line.was_given("--save-every") && save_path_.empty()) fail({"--save-every needs --save"});
  if (line.was_given("--save-every") && every_ == 0) fail({"--save-every must be 1 or more"});

  const std::string prefix = "tropism example ";
  const std::string heading = prefix + model_ + '\n';
  if (!resume_path_.empty()) {
    const std::string saved = tropism::checkpoint_note(resume_path_);
    if (saved.starts_with(heading)) {
      line.restore(std::string_view(saved).substr(heading.size()));
    } else if (saved.starts_with(prefix)) {
      fail({"cannot load ", resume_path_, ": it holds another model, that of the ",
            saved.substr(0, saved.find('\n')).substr(0, 60)});
    }
  }
  if (save_path_.empty()) return;
  note_ = heading + line.model_options();
  const tropism::detail::OutputFile trial(save_path_);
  std::signal(SIGINT, note_signal);
  std::signal(SIGTERM, note_signal);
}

void Checkpoints::refuse() const {
  if (!save_path_.empty() || !resume_path_.empty())
    fail({save_path_.empty() ? "--resume" : "--save", " is not an option of this example"});
}

int Checkpoints::interruption() { return last_signal; }
