#pragma once

#include <array>
#include <tropism/fractals/detail/symbols.hpp>
#include <tropism/geometry/require.hpp>
#include <tropism/random/random.hpp>

namespace tropism {

/// An axiom, and rules that rewrite all its symbols at once. A symbol is a printable ASCII
/// character. One with no rule stays; one with several draws among them by weight.
class LSystem {
 public:
  static constexpr std::size_t default_limit = 10'000'000;

  /// `rules` is text such as "X -> F[+X]-X; F (3) -> FF; F (1) -> F". Spaces are ignored. Throws
  /// for a rule that cannot be read, or for a bracket that is not closed in its own word.
  explicit LSystem(std::string_view axiom, std::string_view rules = {})
      : axiom_(detail::plain_symbols(axiom)) {
    if (axiom_.empty()) detail::fail({"the axiom must have at least one symbol"});
    detail::check_word(axiom_, "the axiom " + detail::quoted_symbols(axiom_));
    for (const auto& [symbol, replacement, weight] : detail::parse_rewrite_rules(rules))
      add_rule(symbol, replacement, weight);
  }

  /// An empty replacement erases the symbol.
  LSystem& add_rule(char symbol, std::string_view replacement, double weight = 1) {
    const std::string word = detail::plain_symbols(replacement);
    const std::string name = "the rule " + detail::quoted_symbols(symbol + (" -> " + word));
    if (symbol == '[' || symbol == ']') detail::fail({name, " must not rewrite a bracket"});
    detail::check_word({&symbol, 1}, name);
    detail::check_word(word, name);
    std::vector<Choice>& choices = choices_[index_of(symbol)];
    const double bound = weight + (choices.empty() ? 0 : choices.back().bound);
    if (!(weight > 0 && bound < infinity))
      detail::fail({name, " needs a positive and finite weight, not ", weight});
    choices.push_back({word, bound});
    return *this;
  }

  /// The length after up to 1,000 rounds, without expanding anything; with weighted rules, the
  /// least that it can be. It is exact up to 2^53.
  double length_after(int rounds) const {
    require_between("rounds", rounds, 0, 1000);
    std::array<double, 128> lengths;
    lengths.fill(1);
    const auto length_of = [&lengths](const std::string& word) {
      double sum = 0;
      for (const char symbol : word) sum += lengths[index_of(symbol)];
      return sum;
    };
    for (int round = 0; round < rounds; ++round) {
      std::array<double, 128> next;
      for (std::size_t i = 0; i < next.size(); ++i) {
        next[i] = choices_[i].empty() ? 1 : infinity;
        for (const Choice& choice : choices_[i])
          next[i] = std::fmin(next[i], length_of(choice.word));
      }
      lengths = next;
    }
    return length_of(axiom_);
  }

  /// Throws, before it makes such a word, if any round would give more than `limit` symbols.
  std::string expand(int rounds, Random random = Random(),
                     std::size_t limit = default_limit) const {
    const auto check = [limit](int round, double length) {
      if (length <= static_cast<double>(limit)) return;
      const auto shown = static_cast<std::uint64_t>(std::fmin(length, 1e15));
      detail::fail(
          {round, " rounds would give at least ", shown, " symbols, and the limit is ", limit});
    };
    check(rounds, length_after(rounds));
    std::string word = axiom_;
    for (int round = 1; round <= rounds; ++round) {
      Random rehearsal = random;
      double length = 0;
      for (const char& symbol : word)
        length += static_cast<double>(rewritten(symbol, rehearsal).size());
      check(round, length);
      std::string next;
      next.reserve(static_cast<std::size_t>(length));
      for (const char& symbol : word) next += rewritten(symbol, random);
      word = std::move(next);
    }
    return word;
  }

 private:
  struct Choice {
    std::string word;
    double bound;  ///< the sum of the weights up to and including its own
  };

  static std::size_t index_of(char symbol) { return static_cast<unsigned char>(symbol); }

  std::string_view rewritten(const char& symbol, Random& random) const {
    const std::vector<Choice>& choices = choices_[index_of(symbol)];
    if (choices.empty()) return {&symbol, 1};
    if (choices.size() == 1) return choices[0].word;
    const double drawn = random.uniform(0, choices.back().bound);
    for (const Choice& choice : choices)
      if (drawn < choice.bound) return choice.word;
    return choices.back().word;
  }

  std::string axiom_;
  std::array<std::vector<Choice>, 128> choices_;
};

}  // namespace tropism
