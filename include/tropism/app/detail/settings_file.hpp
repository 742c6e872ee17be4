#pragma once
// Options as lines of `name = value`. See docs/programs.md.

#include <string>
#include <tropism/app/detail/option_table.hpp>

namespace tropism::detail::app {

struct SettingsPaths {
  std::string to_read = {}, to_write = {};
};

/// Sets the options that `text` names, except those that the user gave. Errors start with
/// `file_name` and the line.
void read_settings(std::string text, const std::string& file_name, OptionTable& options);

/// The seed, the steps, every setting, and whatever else was given that shapes the result. The
/// model's other options are comments. A program may act on whether an option was given, so those
/// that were not are marked, and read_settings() passes over them while they match the default.
std::string settings_text(const std::string& program_name, const OptionTable& options);

}  // namespace tropism::detail::app
