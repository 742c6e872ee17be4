#pragma once
// A program's options as plain data, which a command line, a file or a page's controls can set.

#include <cmath>
#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <tropism/app/footprint.hpp>
#include <vector>

namespace tropism::detail::app {

struct Option {
  enum class Type { flag, whole, real, colour, text, choice, list };
  enum class Source { preset, file, user };

  std::string name = {};  ///< with its dashes; one without is given by its place
  std::string help = {};
  std::string group = {};
  Type type = Type::text;
  std::vector<std::string> choices = {};
  double low = -HUGE_VAL, high = HUGE_VAL;                ///< of a number
  double slider_low = -HUGE_VAL, slider_high = HUGE_VAL;  ///< if not those of the range
  std::optional<Footprint> footprint = {};
  bool may_be_none = false;   ///< it also takes "none"
  bool is_automatic = false;  ///< it was made from a fields()
  bool is_input = false;      ///< it names a file to read
  bool is_updatable = false;  ///< an input which --out may replace
  bool can_be_off = false;    ///< "none" leaves it as if not given, whatever a file says
  bool is_kept = true;        ///< it shapes the result, so a settings file has it

  std::vector<std::string> presets = {};  ///< the default: one word, except in a list
  std::vector<std::string> given = {};    ///< the last counts, except in a list
  Source source = Source::preset;

  /// A list's is a std::vector<std::string>, and needs no functions.
  void* variable = nullptr;
  void (*read)(const Option& option, const std::string& word) = nullptr;
  std::string (*show)(const Option& option) = nullptr;

  /// Those that count: what was given, or else the default.
  std::vector<std::string> words() const;
  /// Among the choices. Throws if it is not one.
  std::size_t place_of(const std::string& word) const;
  /// Whether `others`, or the default if there are none, would give it the value that it has.
  bool agrees(const std::vector<std::string>& others) const;
  bool is_off() const { return can_be_off && !given.empty() && given.back() == "none"; }
  /// Throws for a bad value, and then changes nothing. The default is never bad.
  void set(std::vector<std::string> values, Source from);
  /// Writes words() to the variable, which the program may have changed.
  void assign() const;
};

class OptionTable {
 public:
  /// Later options are listed under this heading.
  void start_group(const std::string& heading) { group_ = heading; }
  /// The reference lasts until the next add().
  Option& add(const std::string& name, const std::string& help, Option option);
  void refuse(const std::string& name) { refused_.push_back(name); }
  void describe(const std::string& name, const std::string& help, double low, double high);
  void add_slider(const std::string& name, double low, double high);

  /// Once all are added: settles the automatic names, applies the three calls above, and takes
  /// each variable's value as its default. Throws for a mistake of the program's author.
  void finish();

  std::vector<Option>& all() { return options_; }
  const std::vector<Option>& all() const { return options_; }
  Option* find(std::string_view name);
  const Option* find(std::string_view name) const;
  /// In a settings file, or by the user.
  bool was_given(std::string_view name) const;
  bool was_typed(std::string_view name) const;

  /// The options that were given under the heading "Model", as text for restore().
  std::string model_options() const;
  /// Sets those options again. Throws if one that was given now differs.
  void restore(std::string_view saved);

  /// Its message; or if memory ran out, one that names the options which may be to blame.
  std::string explain(const std::exception& error) const;

 private:
  struct Description {
    std::string name, help;
    double low, high;
  };

  void settle_names();
  /// Throws, blaming `function`, if there is no such option or it cannot have that range.
  Option& described_by(const Description& description, const char* function);

  std::vector<Option> options_;
  std::vector<std::string> refused_;
  std::vector<Description> descriptions_, sliders_;
  std::string group_ = "Options";
};

}  // namespace tropism::detail::app
