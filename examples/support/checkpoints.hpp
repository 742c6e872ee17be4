#pragma once

#include <cstdint>
#include <string>

#include "command_line.hpp"

/// The options --save, --save-every and --resume, and Ctrl-C. A checkpoint's note holds the
/// example's name and its model's options, so that --resume needs nothing else.
class Checkpoints {
 public:
  explicit Checkpoints(std::string model) : model_(std::move(model)) {}

  void add_options(CommandLine& line);
  /// After parsing. Throws for what cannot work, so that a long run is not wasted.
  void prepare(CommandLine& line);
  /// Throws if any of the options was given.
  void refuse() const;

  /// Each is empty if its option was not given.
  const std::string& save_path() const { return save_path_; }
  const std::string& resume_path() const { return resume_path_; }
  const std::string& note() const { return note_; }

  bool is_due(std::uint64_t steps_done) const { return every_ != 0 && steps_done % every_ == 0; }
  /// The signal that asked for the run to be saved and ended, or 0.
  static int interruption();

 private:
  std::string model_, save_path_, resume_path_, note_;
  std::uint64_t every_ = 0;
};
