#pragma once
// Reading an L-system's words and rules, as people type them or paste them from a page.

#include <algorithm>
#include <string>
#include <string_view>
#include <tropism/detail/read_real.hpp>
#include <tropism/detail/text.hpp>
#include <vector>

namespace tropism::detail {

/// Without spaces, and with typeset minus signs, arrows and carets in ASCII.
inline std::string plain_symbols(std::string_view text) {
  constexpr std::string_view typeset[][2] = {{"\xE2\x88\x92", "-"},
                                             {"\xE2\x80\x93", "-"},
                                             {"\xE2\x86\x92", "->"},
                                             {"\xE2\x88\xA7", "^"},
                                             {"\xEF\xBB\xBF", ""},
                                             {"\xC2\xA0", ""},
                                             {" ", ""},
                                             {"\t", ""},
                                             {"\r", ""}};
  std::string plain;
  while (!text.empty()) {
    std::string_view from = text.substr(0, 1);
    std::string_view to = from;
    for (const auto& pair : typeset) {
      if (!text.starts_with(pair[0])) continue;
      from = pair[0];
      to = pair[1];
    }
    plain += to;
    text.remove_prefix(from.size());
  }
  return plain;
}

/// Short, and on one line, for a message.
inline std::string quoted_symbols(std::string_view text) {
  std::string shown = "'";
  for (const char c : text.substr(0, 60)) shown += c >= ' ' && c <= '~' ? c : '?';
  return shown + (text.size() > 60 ? "...'" : "'");
}

/// `owner` names the word in the message.
inline void check_brackets(std::string_view word, std::string_view owner) {
  std::size_t open = 0;
  std::size_t outermost = 0;
  for (std::size_t i = 0; i < word.size(); ++i) {
    if (word[i] == '[' && open++ == 0) outermost = i;
    if (word[i] == ']' && open-- == 0)
      fail({owner, " has an unbalanced bracket: the ] at symbol ", i + 1, " closes nothing"});
  }
  if (open != 0)
    fail(
        {owner, " has an unbalanced bracket: the [ at symbol ", outermost + 1, " is never closed"});
}

/// Refuses what would otherwise be drawn as something that its author did not mean.
inline void check_word(std::string_view word, std::string_view owner) {
  for (const char c : word) {
    if (c <= ' ' || c > '~') fail({owner, " has a symbol that is not printable ASCII"});
    if (c == '(' || c == ')') fail({owner, " has parameters, as in F(2), which are not supported"});
  }
  if (word.find_first_of("=:") != word.npos || word.find("->") != word.npos)
    fail({owner, " has an arrow among its symbols; put a ; between rules"});
  check_brackets(word, owner);
}

struct RewriteRule {
  char symbol = 0;
  std::string replacement;
  double weight = 1;
};

/// From plain symbols: one symbol, perhaps a weight in parentheses, an arrow, and the replacement.
inline RewriteRule parse_rewrite_rule(std::string_view text) {
  const std::string name = "the rule " + quoted_symbols(text);
  if (text.size() > 2 && text.front() == '(' && text.back() == ')')
    text = text.substr(1, text.size() - 2);
  RewriteRule rule{text[0], {}, 1};
  text.remove_prefix(1);
  if (text.starts_with('(')) {
    const std::size_t close = text.find(')');
    const auto weight = close == text.npos ? std::nullopt : read_real(text.substr(1, close - 1));
    if (!weight)
      fail({name,
            " needs a number as its weight, as in F (0.5) -> FF; parameters are not supported"});
    rule.weight = *weight;
    text.remove_prefix(close + 1);
  }
  for (const std::string_view arrow : {"-->", "->", "=>", "::=", ":=", "=", ":"}) {
    if (!text.starts_with(arrow)) continue;
    rule.replacement = text.substr(arrow.size());
    return rule;
  }
  if (text.starts_with('<') || text.starts_with('>'))
    fail({name, " depends on its context, which is not supported"});
  fail({name, " must be one symbol, an arrow and its replacement, as in F -> F+F"});
}

/// Rules stand between semicolons, commas or line breaks.
inline std::vector<RewriteRule> parse_rewrite_rules(std::string_view text) {
  const std::string plain = plain_symbols(text);
  std::vector<RewriteRule> rules;
  for (std::size_t begin = 0, end = 0; begin < plain.size(); begin = end + 1) {
    end = (std::min)(plain.find_first_of(";,\n", begin), plain.size());
    if (end > begin) rules.push_back(parse_rewrite_rule({plain.data() + begin, end - begin}));
  }
  return rules;
}

}  // namespace tropism::detail
