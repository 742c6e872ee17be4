#pragma once

#include <string>
#include <tropism/app/detail/binding.hpp>
#include <tropism/app/detail/settings_file.hpp>
#include <tropism/app/footprint.hpp>
#include <vector>

namespace tropism {

/// A program's own options, which write straight into variables. Those must outlive it, and their
/// values before the run are the defaults.
class Options {
 public:
  Options(const Options&) = delete;
  Options& operator=(const Options&) = delete;

  /// An option for each field of `values` that has no other: `max_speed` gives --max-speed, and
  /// `turning.angle` --turning-angle. A `prefix` goes before each name.
  template <class Settings>
  void settings(Settings& values, const std::string& prefix = "") {
    static_assert(detail::HasFields<Settings>,
                  "Settings become options through `void fields(auto& field)`, which these lack.");
    detail::app::SettingBinder::bind_all(table_, values, prefix);
  }

  /// Gives any option its help, and a number its range. It may come before the option.
  void describe(const std::string& name, const std::string& help, double low = -HUGE_VAL,
                double high = HUGE_VAL) {
    table_.describe(name, help, low, high);
  }

  /// The ends of a number's slider in a live page. Unlike a range, they refuse nothing.
  void slider(const std::string& name, double low, double high) {
    table_.add_slider(name, low, high);
  }

  /// For a number, an optional number, a Colour or a string. A name without dashes is given by its
  /// place.
  template <detail::app::Wordable Value>
  void option(const std::string& name, Value& value, const std::string& help) {
    detail::app::add_variable(table_, name, value, help);
  }

  /// For a number that must be from `low` to `high`.
  template <detail::app::Wordable Value>
  void option(const std::string& name, Value& value, const std::string& help, double low,
              double high) {
    option(name, value, help);
    describe(name, help, low, high);
  }

  /// For a count or a size, which is refused at once if it is negative or there is no room for it.
  template <std::integral Number>
  void option(const std::string& name, Number& value, const std::string& help,
              const Footprint& footprint) {
    detail::app::add_variable(table_, name, value, help).footprint = footprint;
  }

  /// Repeatable.
  void option(const std::string& name, std::vector<std::string>& values, const std::string& help) {
    table_.add(name, help, {.type = detail::app::Option::Type::list, .variable = &values});
  }

  void choice(const std::string& name, std::string& value, const std::vector<std::string>& allowed,
              const std::string& help) {
    detail::app::Option& added = detail::app::add_variable(table_, name, value, help);
    added.type = detail::app::Option::Type::choice;
    added.choices = allowed;
  }

  /// `words` name the values 0, 1, 2 and so on.
  template <class Enum>
  requires std::is_enum_v<Enum>
  void choice(const std::string& name, Enum& value, const std::vector<std::string>& words,
              const std::string& help) {
    table_.add(name, help,
               {.type = detail::app::Option::Type::choice,
                .choices = words,
                .variable = &value,
                .read = detail::app::read_chosen<Enum>,
                .show = detail::app::show_chosen<Enum>});
  }

  void flag(const std::string& name, bool& value, const std::string& help) {
    option(name, value, help);
  }

  /// For a file to read, which no output may then replace.
  void input(const std::string& name, std::string& path, const std::string& help) {
    detail::app::add_variable(table_, name, path, help).is_input = true;
  }

  /// As input(), but --out may replace the file, to advance it in place.
  void updatable_input(const std::string& name, std::string& path, const std::string& help) {
    input(name, path, help);
    table_.all().back().is_updatable = true;
  }

  /// Makes an option an error in this program, and hides it from --help.
  void refuse(const std::string& name) { table_.refuse(name); }
  /// On the command line, in a settings file, or in the checkpoint that is resumed.
  bool was_given(const std::string& name) const { return table_.was_given(name); }

 protected:
  Options() = default;
  ~Options() = default;

  /// Keeps these out of a settings file.
  void leave_out(std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) table_.find(name)->is_kept = false;
  }

  void add_settings_options(detail::app::SettingsPaths& paths) {
    option("--settings", paths.to_read, "Read options from this file; those given here win");
    option("--save-settings", paths.to_write, "Write the options that repeat this run to a file");
    leave_out({"--settings", "--save-settings"});
  }

  detail::app::OptionTable table_;
};

}  // namespace tropism
