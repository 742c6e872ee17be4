#pragma once

#include <tropism/app/detail/program.hpp>

namespace tropism::detail::app {

/// After the options are read: sets those that the resumed checkpoint holds, catches Ctrl-C, and
/// returns the note to save. Throws for what cannot work, so that a long run is not wasted.
/// A note holds the program's name and its model's options, so that --resume needs nothing else.
std::string prepare_checkpoints(Program& program);

/// The signal that asked for the run to be saved and ended, or 0.
int caught_signal();

}  // namespace tropism::detail::app
