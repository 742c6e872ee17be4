#include "command_line.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>

using tropism::detail::fail;

struct CommandLine::Parser {
  CLI::App app;
  std::string group = "Options";
};

CommandLine::CommandLine(const std::string& name, const std::string& description)
    : parser_(new Parser{CLI::App(description, name)}) {}

CommandLine::~CommandLine() = default;

void CommandLine::add(const std::string& name, const std::string& type, const std::string& preset,
                      const std::string& help,
                      const std::function<void(const std::string&)>& read) {
  parser_->app
      .add_option_function<std::string>(name, read,
                                        preset.empty() ? help : help + " [" + preset + "]")
      ->type_name(type)
      ->group(parser_->group)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
}

void CommandLine::option(const std::string& name, std::string& value, const std::string& help) {
  add(name, "TEXT", value, help, [&value](const std::string& text) { value = text; });
}

void CommandLine::option(const std::string& name, std::vector<std::string>& values,
                         const std::string& help) {
  parser_->app.add_option(name, values, help)
      ->type_name("TEXT")
      ->allow_extra_args(false)
      ->group(parser_->group);
}

void CommandLine::choice(const std::string& name, std::string& value,
                         const std::vector<std::string>& allowed, const std::string& help) {
  std::string list;
  for (const std::string& word : allowed) list += (list.empty() ? "" : "|") + word;
  add(name, list, value, help, [=, &value](const std::string& text) {
    if (std::find(allowed.begin(), allowed.end(), text) == allowed.end())
      fail({name, " needs one of ", list, ", not '", text, "'"});
    value = text;
  });
}

void CommandLine::flag(const std::string& name, bool& value, const std::string& help) {
  parser_->app.add_flag(name, value, help)->group(parser_->group);
}

void CommandLine::refuse(const std::string& name) {
  if (CLI::Option* option = parser_->app.get_option_no_throw(name))
    parser_->app.remove_option(option);
}

bool CommandLine::was_given(const std::string& name) const {
  const CLI::Option* option = parser_->app.get_option_no_throw(name);
  return option != nullptr && option->count() > 0;
}

void CommandLine::start_group(const std::string& heading) { parser_->group = heading; }

bool CommandLine::parse(int argc, const char* const* argv) {
  try {
    parser_->app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    std::cout << parser_->app.help();
    return false;
  } catch (const CLI::ExtrasError&) {
    fail({parser_->app.remaining().front(), " is not an option of this example; see --help"});
  }
  return true;
}
