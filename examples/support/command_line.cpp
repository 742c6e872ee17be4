#include "command_line.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <map>
#include <tropism/detail/read_real.hpp>

using tropism::detail::fail;
using tropism::detail::read_real;

struct CommandLine::Parser {
  CLI::App app;
  std::string group = "Options";
  std::map<std::string, std::string> presets = {};

  std::vector<CLI::Option*> model_options() {
    return app.get_options([](CLI::Option* option) { return option->get_group() == "Model"; });
  }

  /// Whether an option that was given has the value that the words `old` gave it.
  bool agrees(const CLI::Option& option, const std::vector<std::string>& old) const {
    const auto preset = presets.find(option.get_name());
    if (preset == presets.end()) return option.results() == old;
    const std::string& before = old.empty() ? preset->second : old.back();
    const std::string& now = option.results().back();
    return now == before || (option.get_type_name() == "X" && read_real(now) == read_real(before));
  }
};

CommandLine::CommandLine(const std::string& name, const std::string& description)
    : parser_(new Parser{CLI::App(description, name)}) {}

CommandLine::~CommandLine() = default;

void CommandLine::add(const std::string& name, const std::string& type, const std::string& preset,
                      const std::string& help,
                      const std::function<void(const std::string&)>& read) {
  parser_->presets[name] = preset;
  parser_->app
      .add_option_function<std::string>(name, read,
                                        preset.empty() ? help : help + " [" + preset + "]")
      ->type_name(type)
      ->group(parser_->group)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
}

double CommandLine::real_of(const std::string& name, const std::string& text, double largest) {
  const std::optional<double> value = read_real(text);
  if (value && !(std::isfinite(*value) && std::abs(*value) > largest)) return *value;
  char* end = nullptr;
  errno = 0;
  const double nearest = std::strtod(text.c_str(), &end);
  if (!value && (errno != ERANGE || *end != '\0'))
    fail({name, " needs a number, not '", text, "'"});
  fail({name, " ", text, " is out of range: it is too ",
        std::abs(nearest) < 1 ? "near" : "far from", " 0"});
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

std::string CommandLine::model_options() const {
  std::string text;
  for (const CLI::Option* option : parser_->model_options())
    for (const std::string& value : option->results())
      text += option->get_name() + '\0' + value + '\0';
  return text;
}

void CommandLine::restore(std::string_view saved) {
  std::map<std::string, std::vector<std::string>> values;
  while (!saved.empty()) {
    const auto next = [&saved] {
      std::string word(saved.substr(0, saved.find('\0')));
      saved.remove_prefix(std::min(word.size() + 1, saved.size()));
      return word;
    };
    std::vector<std::string>& list = values[next()];
    list.push_back(next());
  }
  for (CLI::Option* option : parser_->model_options()) {
    const std::string name = option->get_name();
    const std::vector<std::string>& old = values[name];
    if (option->count() == 0) {
      if (old.empty()) continue;
      option->add_result(old)->run_callback();
    } else if (!parser_->agrees(*option, old)) {
      fail({name, " differs from the checkpoint's, and --resume takes the model from there"});
    }
  }
}

void CommandLine::start_group(const std::string& heading) { parser_->group = heading; }

std::string CommandLine::explain(const std::exception& error) const {
  if (dynamic_cast<const std::bad_alloc*>(&error) == nullptr) return error.what();
  std::string given;
  for (const CLI::Option* option : parser_->app.get_options())
    if (option->count() > 0 && option->get_type_name() == "N" && option->get_name() != "--seed")
      given += ' ' + option->get_name() + ' ' + option->results().back();
  return given.empty() ? "out of memory" : "out of memory with" + given;
}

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
