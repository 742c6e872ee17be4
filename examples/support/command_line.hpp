#pragma once

#include <charconv>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <tropism/detail/text.hpp>
#include <vector>

#include "room.hpp"

/// Options that write straight into variables. It keeps CLI11 in one source file.
class CommandLine {
 public:
  CommandLine(const std::string& name, const std::string& description);
  ~CommandLine();

  /// The variable's present value is the default.
  template <class Number>
  requires std::is_arithmetic_v<Number>
  void option(const std::string& name, Number& value, const std::string& help) {
    add(name, std::is_integral_v<Number> ? "N" : "X", tropism::detail::join({value}), help,
        [name, &value](const std::string& text) { value = number_of<Number>(name, text); });
  }

  /// For a count or a size, which is refused at once if there is no room for it.
  template <class Number>
  requires std::is_integral_v<Number>
  void option(const std::string& name, Number& value, const std::string& help, const Room& room) {
    add(name, "N", tropism::detail::join({value}), help,
        [name, room, &value](const std::string& text) {
          value = number_of<Number>(name, text);
          room.require(name + ' ' + text, static_cast<double>(value));
        });
  }

  /// A name without dashes is given by its place.
  void option(const std::string& name, std::string& value, const std::string& help);
  /// Repeatable.
  void option(const std::string& name, std::vector<std::string>& values, const std::string& help);
  void choice(const std::string& name, std::string& value, const std::vector<std::string>& allowed,
              const std::string& help);
  void flag(const std::string& name, bool& value, const std::string& help);

  /// Makes a shared option an error in this example, and hides it from --help.
  void refuse(const std::string& name);
  bool was_given(const std::string& name) const;

  /// The options that were given under the heading "Model", as text for restore().
  std::string model_options() const;
  /// Sets those options again. Throws if one that was given now differs.
  void restore(std::string_view saved);

 protected:
  /// Returns false after printing --help. Throws for a bad option.
  bool parse(int argc, const char* const* argv);
  /// Later options are listed under this heading.
  void start_group(const std::string& heading);
  /// Its message; or if memory ran out, one that names the options which may be to blame.
  std::string explain(const std::exception& error) const;

 private:
  template <class Number>
  static Number number_of(const std::string& name, const std::string& text) {
    using Limits = std::numeric_limits<Number>;
    if constexpr (std::is_floating_point_v<Number>) {
      return static_cast<Number>(real_of(name, text, static_cast<double>(Limits::max())));
    } else {
      Number value = 0;
      const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
      if (error == std::errc::invalid_argument || end != text.data() + text.size())
        tropism::detail::fail({name, " needs a whole number",
                               Limits::is_signed ? "" : ", 0 or more", ", not '", text, "'"});
      if (error != std::errc())
        tropism::detail::fail({name, " ", text, " is out of range: it is too ",
                               text[0] == '-' ? "far below 0" : "large"});
      return value;
    }
  }
  static double real_of(const std::string& name, const std::string& text, double largest);

  void add(const std::string& name, const std::string& type, const std::string& preset,
           const std::string& help, const std::function<void(const std::string&)>& read);

  struct Parser;
  std::unique_ptr<Parser> parser_;
};
