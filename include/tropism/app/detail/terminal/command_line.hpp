#pragma once
// From the command line, and the settings file that it names, to the options.

#include <tropism/app/detail/option_table.hpp>
#include <tropism/app/detail/settings_file.hpp>

namespace tropism::detail::app {

/// Finishes the table and sets its options. Returns false after printing --help. Throws for a bad
/// option. `paths` are the variables of --settings and --save-settings.
bool read_command_line(const std::string& name, const std::string& description, int argc,
                       const char* const* argv, OptionTable& options, const SettingsPaths& paths);

/// Throws if a settings file is one of `others`, or the new one cannot be written.
void check_settings_paths(const SettingsPaths& paths, const std::vector<std::string>& others);
/// Throws if an input is one of `outputs`, or the file of one of the options in `writers`.
void spare_inputs(const OptionTable& options, const std::vector<std::string>& outputs,
                  std::initializer_list<std::string_view> writers);
/// Does nothing without --save-settings.
void save_settings(const SettingsPaths& paths, const std::string& name, const OptionTable& options);

/// Whether there is a person to show progress to.
bool errors_go_to_terminal();

}  // namespace tropism::detail::app
