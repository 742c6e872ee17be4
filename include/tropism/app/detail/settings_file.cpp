#include <algorithm>
#include <map>
#include <tropism/app/detail/settings_file.hpp>
#include <tropism/app/detail/words.hpp>
#include <tropism/detail/text.hpp>
#include <tropism/io/detail/tables/table_text.hpp>
#include <utility>

namespace tropism::detail::app {

namespace {

constexpr std::string_view default_mark = "# default";

/// Text that is copied from a web page may have no-break spaces.
std::string_view trimmed(std::string_view text) {
  for (std::size_t size = 0; std::exchange(size, text.size()) != text.size();) {
    for (const std::string_view blank : {" ", "\t", "\xC2\xA0"}) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

/// Takes a file apart, one `name = value` at a time.
class Entries {
 public:
  explicit Entries(std::string_view text) : rest_(text) {}

  std::size_t line() const { return line_; }
  bool is_marked_default() const { return comment_ == default_mark; }

  /// Returns false at the end.
  bool next(std::string& name, std::string& value) {
    while (!rest_.empty()) {
      line_ = next_line_;
      const std::string_view whole = rest_.substr(0, rest_.find_first_of("\r\n"));
      const std::string_view text = trimmed(whole);
      if (text.empty() || text[0] == '#') {
        take_line();
        continue;
      }
      const std::size_t equals = whole.find('=');
      if (equals == std::string_view::npos)
        fail({"expected name = value, not '", text.substr(0, 60), "'"});
      name = trimmed(whole.substr(0, equals));
      const std::string_view after = trimmed(whole.substr(equals + 1));
      rest_.remove_prefix(static_cast<std::size_t>(after.data() - rest_.data()));
      value = rest_.starts_with('"') || rest_.starts_with('\'') ? quoted() : bare();
      return true;
    }
    return false;
  }

 private:
  std::string_view take_line() {
    const std::string_view text = rest_.substr(0, rest_.find_first_of("\r\n"));
    rest_.remove_prefix(text.size());
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : rest_.empty() ? 0 : 1);
    ++next_line_;
    return text;
  }

  /// A colour starts with #, so a comment needs a blank before it.
  std::string bare() {
    const std::string_view text = take_line();
    const std::size_t end = (std::min)({text.find(" #"), text.find("\t#"), text.size()});
    comment_ = trimmed(text.substr(end));
    return std::string(trimmed(text.substr(0, end)));
  }

  /// A quote inside is doubled, so that a backslash is only a backslash.
  std::string quoted() {
    const char quote = rest_[0];
    std::string value;
    while (true) {
      const std::size_t end = rest_.find(quote, 1);
      if (end == std::string_view::npos) fail({"the quote is never closed"});
      value += rest_.substr(1, end - 1);
      rest_.remove_prefix(end + 1);
      if (!rest_.starts_with(quote)) break;
      value += quote;
    }
    next_line_ += static_cast<std::size_t>(std::count(value.begin(), value.end(), '\n'));
    comment_ = trimmed(take_line());
    if (!comment_.empty() && comment_[0] != '#')
      fail({"'", comment_.substr(0, 60), "' follows the closing quote"});
    return value;
  }

  std::string_view rest_, comment_;
  std::size_t line_ = 0, next_line_ = 1;
};

Option& option_named(const std::string& name, OptionTable& options) {
  const std::string wanted = dashed(name);
  for (Option& option : options.all()) {
    if (dashed(option.name) != wanted) continue;
    if (!option.is_kept) fail({option.name, " belongs on the command line, not in a file"});
    return option;
  }
  fail({"there is no option named '", name.substr(0, 60), "'; see --help"});
}

std::string line_of(const Option& option, const std::string& word) {
  const std::string name = dashed(option.name) + " = ";
  if (option.type != Option::Type::text && option.type != Option::Type::list &&
      word.find_first_of("\"' \t") == std::string::npos)
    return name + word;
  std::string text = name + '"';
  for (const char c : word) text.append(c == '"' ? 2 : 1, c);
  return text + '"';
}

/// Each of its lines.
std::string commented(std::string_view text) {
  std::string lines;
  for (const char c : text) lines.append(lines.empty() || lines.ends_with('\n') ? "# " : "") += c;
  return lines;
}

}  // namespace

void read_settings(std::string text, const std::string& file_name, OptionTable& options) {
  try {
    text = table_text(std::move(text), FileRemarks{file_name, {}});
  } catch (const Error&) {
    fail({file_name, ": it is not a text file of settings"});
  }
  Entries entries(text);
  std::map<const Option*, std::size_t> first_lines;
  try {
    for (std::string name, value; entries.next(name, value);) {
      Option& option = option_named(name, options);
      const auto [first, is_new] = first_lines.emplace(&option, entries.line());
      if (!is_new && option.type != Option::Type::list)
        fail({option.name, " was already set on line ", first->second});
      if (option.source == Option::Source::user) continue;
      if (entries.is_marked_default() && option.presets == std::vector{value}) continue;
      std::vector<std::string> words = is_new ? std::vector<std::string>() : option.given;
      words.push_back(value);
      option.set(std::move(words), Option::Source::file);
    }
  } catch (const Error& error) {
    fail({file_name, ": line ", entries.line(), ": ", error.what()});
  }
  if (first_lines.empty()) fail({file_name, ": it has no settings"});
}

std::string settings_text(const std::string& program_name, const OptionTable& options) {
  std::string text = commented(program_name + ": give this file to --settings to repeat a run.\n");
  std::string_view group;
  for (const Option& option : options.all()) {
    const bool counts = !option.given.empty() || option.is_automatic || option.group == "Options";
    if (!option.is_kept || option.is_off() || (!counts && option.group != "Model")) continue;
    if (std::exchange(group, option.group) != option.group) text += '\n';
    for (const std::string& word : option.words()) {
      const std::string line = line_of(option, word);
      text += !counts                ? commented(line)
              : option.given.empty() ? join({line, "  ", default_mark})
                                     : line;
      text += '\n';
    }
  }
  return text;
}

}  // namespace tropism::detail::app
