#pragma once
// Life-like, Generations and elementary rules as Golly and LifeWiki write them.

#include <tropism/automata/automaton.hpp>
#include <tropism/automata/detail/text_cursor.hpp>

namespace tropism {

/// All that a rule's text says.
struct LifeSettings {
  LifeRule rule = {};
  Adjacency adjacency = Adjacency::moore;
  Site2 size = {0, 0};  ///< 0 is unbounded
  bool wraps = false;   ///< a torus; otherwise a bounded grid has dead borders

  friend bool operator==(const LifeSettings&, const LifeSettings&) = default;
};

namespace detail {

class RuleParser {
 public:
  explicit RuleParser(std::string_view text) : whole_(text) {}

  TROPISM_COLD LifeSettings parse() {
    std::string plain;
    for (const char c : whole_)
      if (!TextCursor::is_blank(c)) plain += c == '_' ? '/' : TextCursor::lower_case(c);
    const std::size_t colon = plain.find(':');
    read_rule(std::string_view(plain).substr(0, colon));
    if (colon != std::string::npos)
      read_grid(TextCursor{std::string_view(plain).substr(colon + 1)});
    return settings_;
  }

 private:
  void read_rule(std::string_view text) {
    if (text == "life") return;
    if (text.starts_with('w') && text.find_first_not_of("0123456789", 1) == text.npos)
      return read_wolfram(TextCursor{text.substr(1)});
    if (text.ends_with('h')) settings_.adjacency = Adjacency::hexagonal;
    if (text.ends_with('v')) settings_.adjacency = Adjacency::von_neumann;
    if (settings_.adjacency != Adjacency::moore) text.remove_suffix(1);
    if (text.find_first_not_of("0123456789/bscg") != text.npos) refuse_kind(text);
    if (text.find_first_of("/bs") == text.npos) refuse_kind(text);

    // Survival, birth and states. A part with no letter is the first that no other part gives.
    std::optional<std::string_view> digits[3];
    TextCursor cursor{text};
    do {
      const bool survival_follows = cursor.rest.find("/s") != text.npos;
      std::size_t part = !digits[0] && !survival_follows ? 0 : !digits[1] ? 1 : 2;
      if (cursor.skip('s')) {
        part = 0;
      } else if (cursor.skip('b')) {
        part = 1;
      } else if (cursor.skip('c') || cursor.skip('g')) {
        part = 2;
      }
      if (digits[part]) refuse_kind(text);
      digits[part] = cursor.take_while(TextCursor::is_digit);
      if (cursor.peek() == 'c') refuse_kind(text);  // as in B2c3/S23
    } while (cursor.skip('/') || !cursor.at_end());

    settings_.rule = {counts_in(digits[1].value_or("")), counts_in(digits[0].value_or(""))};
    if (!digits[2]) return;
    const std::int64_t states = TextCursor{*digits[2]}.natural().value_or(0);
    if (states < 2 || states > 256) refuse("must have from 2 to 256 states");
    settings_.rule.states = static_cast<int>(states);
  }

  /// Each row follows from the one above, and no cell dies.
  void read_wolfram(TextCursor cursor) {
    const std::int64_t number = cursor.natural().value_or(256);
    if (number > 255) refuse("must have a number from 0 to 255");
    settings_.rule = {static_cast<std::uint32_t>(number), 255};
    settings_.adjacency = Adjacency::wolfram;
  }

  std::uint32_t counts_in(std::string_view digits) const {
    const int most = static_cast<int>(settings_.adjacency);
    std::uint32_t set = 0;
    for (const char digit : digits) {
      if (digit - '0' > most)
        refuse(join({"has the digit ", digit - '0', ", but a cell has ", most, " neighbours"}));
      set |= std::uint32_t{1} << (digit - '0');
    }
    return set;
  }

  void read_grid(TextCursor cursor) {
    if (cursor.skip('k')) refuse("is on a Klein bottle, which is unsupported");
    if (cursor.skip('c')) refuse("is on a cross-surface, which is unsupported");
    if (cursor.skip('s')) refuse("is on a sphere, which is unsupported");
    const bool torus = cursor.skip('t');
    const auto width = torus || cursor.skip('p') ? cursor.natural() : std::nullopt;
    const auto height = cursor.skip(',') ? cursor.natural() : width;
    if (torus && (cursor.skip('+') || cursor.skip('-')))
      refuse("is on a shifted torus, which is unsupported");
    if (!width || !height || !cursor.at_end())
      refuse("has an unsupported grid: write :Tw,h for a torus or :Pw,h for dead borders");
    if (*width > max_site || *height > max_site)
      refuse(join({"is past the limit on size, ", max_site, " cells each way"}));
    settings_.size = {static_cast<int>(*width), static_cast<int>(*height)};
    settings_.wraps = torus && *width + *height > 0;
  }

  [[noreturn]] void refuse_kind(std::string_view text) const {
    const bool hensel = text.find('/') != text.npos &&
                        text.find_first_of("-aceijknqrtwyz") != text.npos &&
                        text.find_first_not_of("0123456789/bs-aceijknqrtwyz") == text.npos;
    refuse(hensel ? "is unsupported: it has non-totalistic letters"
                  : "is unsupported: only Life-like, Generations and elementary rules run, such as "
                    "B3/S23, 345/2/4 and W110");
  }

  [[noreturn]] void refuse(const std::string& cause) const {
    fail({"the rule ", quoted_text(whole_), " ", cause});
  }

  std::string_view whole_;
  LifeSettings settings_;
};

}  // namespace detail

/// Reads B3/S23, S23/B3, B3S23, 23/3, or survival/birth/states, and then H or V; or else W110.
/// :Tw,h or :Pw,h may follow. Any other rule throws, by name.
inline LifeSettings parse_rule(std::string_view text) { return detail::RuleParser(text).parse(); }

/// The spelling that Golly uses. Counts that the neighbourhood cannot reach are left out.
inline std::string rule_text(const LifeSettings& settings) {
  AnyNeighbourhood{settings.adjacency}.validate();
  const auto digits = [&](std::uint32_t set) {
    std::string text;
    for (int count = 0; count <= static_cast<int>(settings.adjacency); ++count)
      if ((set >> count & 1) != 0) text += static_cast<char>('0' + count);
    return text;
  };
  const LifeRule& rule = settings.rule;
  std::string text =
      rule.states == 2
          ? detail::join({"B", digits(rule.birth), "/S", digits(rule.survival)})
          : detail::join({digits(rule.survival), "/", digits(rule.birth), "/", rule.states});
  if (settings.adjacency == Adjacency::wolfram) {
    if (rule.states != 2 || (rule.survival & 255) != 255)
      detail::fail(
          {"a rule with Adjacency::wolfram has a text only if it has 2 states and no cell dies"});
    text = detail::join({"W", rule.birth & 255});
  }
  if (settings.adjacency == Adjacency::hexagonal) text += 'H';
  if (settings.adjacency == Adjacency::von_neumann) text += 'V';
  if (settings.size[0] != 0 || settings.size[1] != 0)
    text += detail::join({settings.wraps ? ":T" : ":P", settings.size[0], ",", settings.size[1]});
  return text;
}

/// An empty lattice whose rows run down the picture, as in a pattern file.
inline Life make_life(const LifeSettings& settings = {}) {
  Life life(settings.size, settings.rule, {settings.wraps}, {settings.adjacency});
  life.appearance.y_down = true;
  return life;
}

inline LifeSettings settings_of(const Life& life) {
  return {life.rule(), life.neighbourhood().adjacency, life.size(), life.edges().wraps};
}

}  // namespace tropism
