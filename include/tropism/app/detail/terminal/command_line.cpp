// Needs: libcli11-dev

#if !__has_include(<CLI/CLI.hpp>)
#error "tropism::app needs CLI11 2 (Debian's libcli11-dev): install it, and configure again."
#endif

#include <CLI/CLI.hpp>
#include <array>
#include <iostream>
#include <span>
#include <tropism/app/detail/results.hpp>
#include <tropism/app/detail/terminal/command_line.hpp>
#include <tropism/app/detail/words.hpp>
#include <tropism/io/detail/files/output_file.hpp>
#include <tropism/io/detail/files/whole_file.hpp>

#if defined(_WIN32)
#include <io.h>
#else
#include <unistd.h>
#endif

namespace tropism::detail::app {

namespace {

using Type = Option::Type;
constexpr std::size_t largest_settings_file = 10'000'000;

std::string type_name_of(const Option& option) {
  constexpr std::array<std::string_view, 7> files = {
      "--out", "--save", "--resume", "--settings", "--save-settings", "--series", "--journal"};
  if (option.is_input || (option.group != "Model" && is_among(option.name, files))) return "FILE";
  const std::string name = option.type == Type::whole    ? "N"
                           : option.type == Type::real   ? "X"
                           : option.type == Type::colour ? "COLOUR"
                           : option.type == Type::choice ? joined(option.choices, "|")
                                                         : "TEXT";
  return option.may_be_none ? name + "|none" : name;
}

std::string help_of(const Option& option) {
  std::string help = option.help, preset = joined(option.presets, " ");
  if (option.type == Type::flag)
    preset = preset == "true" ? "on, unless " + option.name + "=false" : "";
  if (const std::string range = range_text(option.low, option.high); !range.empty())
    help.append(help.empty() ? "" : "; ") += range;
  if (!preset.empty()) help.append(help.empty() ? "[" : " [").append(preset) += ']';
  return help;
}

/// Values are set as CLI11 reads them, so that it decides which of several mistakes is reported.
void declare(CLI::App& parser, Option& option) {
  const auto take = [&parser, &option](const auto&) {
    option.set(parser.get_option(option.name)->results(), Option::Source::user);
  };
  CLI::Option* added = nullptr;
  if (option.type == Type::flag) {
    added = parser.add_flag(option.name)->description(help_of(option))->each([&option](auto word) {
      std::vector<std::string> words = option.given;
      words.push_back(std::move(word));
      option.set(std::move(words), Option::Source::user);
    });
  } else if (option.type == Type::list) {
    added =
        parser.add_option_function<std::vector<std::string>>(option.name, take, help_of(option))
            ->type_name(type_name_of(option))
            ->allow_extra_args(false);
  } else {
    added = parser.add_option_function<std::string>(option.name, take, help_of(option))
                ->type_name(type_name_of(option))
                ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  }
  added->group(option.group);
}

[[noreturn]] void refuse_word(const std::string& word, std::span<const char* const> line,
                              const OptionTable& options) {
  constexpr std::array<std::string_view, 8> truths = {"true", "false", "yes", "no",
                                                      "on",   "off",   "1",   "0"};
  for (std::size_t at = 2; at < line.size() && is_among(word, truths); ++at)
    if (const Option* before = options.find(line[at - 1]);
        word == line[at] && before != nullptr && before->type == Type::flag)
      fail(
          {before->name, " is a switch, so its value needs an =, as in ", before->name, "=", word});
  fail({word, " is not an option of this ", is_example() ? "example" : "program", "; see --help"});
}

}  // namespace

bool read_command_line(const std::string& name, const std::string& description, int argc,
                       const char* const* argv, OptionTable& options, const SettingsPaths& paths) {
  options.finish();
  const std::string command = argc > 0 ? argv[0] : name;
  CLI::App parser(description, command.substr(command.find_last_of("/\\") + 1));
  for (Option& option : options.all()) declare(parser, option);
  try {
    parser.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    std::cout << parser.help();
    return false;
  } catch (const CLI::ExtrasError&) {
    refuse_word(parser.remaining().front(), {argv, static_cast<std::size_t>(argc)}, options);
  }
  if (options.was_given("--save-settings") && paths.to_write.empty())
    fail({"--save-settings needs a file"});
  if (!options.was_given("--settings")) return true;
  if (paths.to_read.empty()) fail({"--settings needs a file"});
  read_settings(read_whole_file(paths.to_read, largest_settings_file), paths.to_read, options);
  return true;
}

void check_settings_paths(const SettingsPaths& paths, const std::vector<std::string>& others) {
  for (const std::string& other : others) {
    if (is_same_file(other, paths.to_read))
      fail({"--settings and another option name the same file, ", other});
    if (is_same_file(other, paths.to_write))
      fail({"--save-settings and another option name the same file, ", other});
  }
  if (!paths.to_write.empty()) const OutputFile trial(paths.to_write);
}

void spare_inputs(const OptionTable& options, const std::vector<std::string>& outputs,
                  std::initializer_list<std::string_view> writers) {
  for (const Option& input : options.all()) {
    if (!input.is_input) continue;
    const std::string path = input.words().back();
    if (!(input.is_updatable && options.was_given("--out")))
      for (const std::string& output : outputs)
        if (is_same_file(output, path))
          fail({"the output and ", input.name, " are the same file, ", path,
                "; give another --out"});
    for (const std::string_view writer : writers)
      if (options.was_given(writer) && is_same_file(options.find(writer)->words().back(), path))
        fail({writer, " and ", input.name, " are the same file, ", path});
  }
}

void save_settings(const SettingsPaths& paths, const std::string& name,
                   const OptionTable& options) {
  if (paths.to_write.empty()) return;
  OutputFile file(paths.to_write);
  file.write(settings_text(name, options));
  file.commit();
}

bool errors_go_to_terminal() {
#if defined(_WIN32)
  return _isatty(_fileno(stderr)) != 0;
#else
  return isatty(STDERR_FILENO) != 0;
#endif
}

}  // namespace tropism::detail::app
