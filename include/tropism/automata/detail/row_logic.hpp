#pragma once
// The logic that takes rows of cells to their next states. Its count of operations sets the speed.
//
// A logic has `Sums`, which `add` makes once for each row, and `step`, which takes those of three
// rows. Rows are stepped in pairs, and `Upper` says which of its pair a row is.

#include <tropism/automata/detail/bit_block.hpp>
#include <tropism/automata/detail/unrolled.hpp>
#include <tropism/automata/detail/word_rule.hpp>
#include <tropism/automata/neighbourhoods.hpp>

namespace tropism::detail {

struct TileRule : WordRule {
  /// Whether the neighbours at (-1, -1) and (1, 1) count, and those at (1, -1) and (-1, 1).
  std::uint64_t falling_diagonal, rising_diagonal;

  /// The rule as a polynomial, modulo 2, in the bits of the count: term n is the product of the
  /// bits that n has. A coefficient has bit 0 for a dead cell, and bit 1 for a live one.
  std::size_t coefficients[9] = {};

  TileRule(const LifeRule& rule, Adjacency adjacency)
      : WordRule(rule),
        falling_diagonal(all_if(adjacency != Adjacency::von_neumann)),
        rising_diagonal(all_if(adjacency == Adjacency::moore)) {
    for (unsigned term = 0; term < 9; ++term)
      for (unsigned count = 0; count <= term; ++count)
        if ((count & term) == count)
          coefficients[term] ^= (rule.birth >> count & 1) | (rule.survival >> count & 1) << 1;
  }
};

/// Rows of cells, with the cells to their left and right in the same bits.
template <class Word>
struct TileRows {
  Word left, centre, right;
};

/// B3/S23, in 33 operations for two rows.
template <class Word>
class ConwayLogic {
 public:
  /// Of each cell and the two beside it.
  struct Sums {
    Word alive, ones, twos;
    Word mixed;  ///< the sum is 1 or 2
  };

  TROPISM_INLINE ConwayLogic(const TileRule&, std::uint64_t*) {}

  TROPISM_INLINE void add(Sums& sums, const TileRows<Word>& rows) const {
    const Word unlike_left = rows.left ^ rows.centre;
    sums.alive = rows.centre;
    sums.ones = unlike_left ^ rows.right;
    sums.mixed = unlike_left | (rows.right ^ rows.centre);
    sums.twos = sums.mixed ^ sums.ones;
  }

  /// A cell lives if the nine add up to 3, or to 4 with itself. Where the three `ones` differ, that
  /// takes one of the three `twos`. Where they are all set it takes none, and where all clear, two.
  template <bool Upper>
  TROPISM_INLINE void step(Word& next, const Sums& above, const Sums& own,
                           const Sums& below) const {
    const Sums &partner = Upper ? below : above, &outer = Upper ? above : below;
    // These three are the same for both rows of the pair.
    const Word one_one = own.ones ^ partner.ones;
    const Word one_two = own.twos ^ partner.twos, both_twos = own.twos & partner.twos;
    const Word ones_differ = one_one | (own.ones ^ outer.ones);
    const Word wrong_parity = one_two ^ outer.twos ^ ones_differ;
    const Word right_but_for_parity = (ones_differ | outer.mixed) ^ both_twos;
    next = ((one_one ^ outer.ones) | own.alive) & right_but_for_parity & ~wrong_parity;
  }
};

/// Any rule, by its polynomial. `Diagonals` says that all four are neighbours. Without `AllTerms`
/// it leaves out those that are 0 when nothing lives on 0, 1, 4, 5 or 8 neighbours.
template <class Word, bool Diagonals, bool AllTerms>
class PolynomialLogic {
 public:
  /// What rows add to the counts of the rows below them, of themselves, and of the rows above.
  struct Sums {
    Word alive;
    BitSum<Word> downwards, sideways, upwards;
  };

  /// `scratch` has room for four Words, 8 words apart. It holds what each coefficient comes to for
  /// the cells in hand, so that a coefficient costs one load and no arithmetic.
  TROPISM_INLINE PolynomialLogic(const TileRule& rule, std::uint64_t* scratch)
      : rule_(rule), values_(scratch) {
    store_words(Word{}, values_);
    store_words(~Word{}, values_ + 24);
    const auto value_of = [&](std::size_t term) { return values_ + 8 * rule.coefficients[term]; };
    count_unrolled(8, [&](std::size_t term) { coefficients_[term] = value_of(term); });
    coefficients_[8] = value_of(8);
  }

  TROPISM_INLINE void add(Sums& sums, const TileRows<Word>& rows) const {
    sums.alive = rows.centre;
    sums.sideways = {rows.left, rows.right, Word{}};
    if constexpr (Diagonals) {
      sums.downwards = sums.upwards = {rows.left, rows.right, rows.centre};
    } else {
      const std::uint64_t falling = rule_.falling_diagonal, rising = rule_.rising_diagonal;
      sums.downwards = {rows.left & falling, rows.right & rising, rows.centre};
      sums.upwards = {rows.left & rising, rows.right & falling, rows.centre};
    }
  }

  template <bool Upper>
  TROPISM_INLINE void step(Word& next, const Sums& above, const Sums& own,
                           const Sums& below) const {
    store_words(~own.alive, values_ + 8);
    store_words(own.alive, values_ + 16);
    BitSum<Word> low(above.downwards.ones, below.upwards.ones, own.sideways.ones);
    BitSum<Word> high(above.downwards.twos, below.upwards.twos, own.sideways.twos);
    Word lesser, greater;
    two_terms<2>(lesser, low.ones);
    two_terms<6>(greater, low.ones);
    next = (low.twos ^ high.ones) & (lesser ^ (greater & high.twos));  // no carry where this is set
    if constexpr (!AllTerms) return;
    Word eight;
    two_terms<0>(lesser, low.ones);
    two_terms<4>(greater, low.ones);
    load_words(eight, coefficients_[8]);
    const Word carry = low.twos & high.ones;
    next ^= lesser ^ (greater & (high.twos ^ carry)) ^ (eight & high.twos & carry);
  }

 private:
  /// Terms `First` and `First` + 1, without the factors that they share.
  template <int First>
  TROPISM_INLINE void two_terms(Word& sum, const Word& ones) const {
    Word odd;
    load_words(sum, coefficients_[First]);
    load_words(odd, coefficients_[First + 1]);
    sum ^= odd & ones;
  }

  const TileRule& rule_;
  std::uint64_t* values_;
  const std::uint64_t* coefficients_[9];
};

}  // namespace tropism::detail
