#pragma once
// What must hold for any bytes given to the rule and pattern parsers: they are refused in one line,
// or else what was read can be written, read again unchanged, and stepped.

#include <stdexcept>
#include <tropism/io/patterns.hpp>
#include <tropism/io/rle.hpp>

namespace fuzz {

inline void expect(bool condition, const char* what) {
  if (!condition) throw std::logic_error(what);
}

template <class Read>
auto unless_refused(const Read& read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const tropism::Error& error) {
    const std::string_view message = error.what();
    expect(!message.empty() && message.size() < 600, "a message is empty or too long");
    for (const char c : message) expect(c >= ' ' && c <= '~', "a message is not plain text");
    return std::nullopt;
  }
}

/// Returns whether `text` was a rule.
inline bool check_rule(const std::string& text) {
  const auto rule = unless_refused([&] { return tropism::parse_rule(text); });
  if (rule) expect(tropism::parse_rule(tropism::rule_text(*rule)) == *rule, "a rule changed");
  return rule.has_value();
}

/// Returns whether `text` was a pattern.
inline bool check_pattern(const std::string& text) {
  const tropism::PatternSettings limits{.max_cells = 2000, .max_kilobytes = 64};
  auto life = unless_refused([&] { return tropism::parse_pattern(text, limits); });
  if (!life) return false;
  expect(life->population() <= limits.max_cells, "the limit on cells was passed");
  const std::string written = tropism::rle_text(*life);
  expect(tropism::rle_text(tropism::parse_pattern(written)) == written, "a pattern changed");
  unless_refused([&] { return life->run(2), life->population(); });
  return true;
}

}  // namespace fuzz
