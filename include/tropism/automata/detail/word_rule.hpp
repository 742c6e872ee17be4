#pragma once
// A LifeRule applied to a word of cells at a time. A Word is std::uint64_t or a vector of them.
// Results leave through references, since a vector cannot be returned where its instruction set
// is not enabled.
//
// A cell's state is spread over planes. Plane 0 says that it is alive. The others, which only a
// Generations rule has, hold state - 1 in binary for a fading cell, and otherwise 0.

#include <bit>
#include <cstddef>
#include <tropism/automata/life_rule.hpp>

namespace tropism::detail {

inline constexpr std::size_t max_planes = 9;

inline std::size_t planes_for(int states) {
  return 1 + static_cast<std::size_t>(std::bit_width(static_cast<unsigned>(states - 2)));
}

/// Bit n is for plane n.
inline unsigned planes_of_state(unsigned state) { return state < 2 ? state : (state - 1) << 1; }
inline std::uint8_t state_of_planes(unsigned bits) {
  return static_cast<std::uint8_t>(bits < 2 ? bits : (bits >> 1) + 1);
}

inline std::uint64_t all_if(bool condition) { return condition ? ~std::uint64_t{0} : 0; }

/// The bits below bit `count`, which is from 1 to 64.
inline std::uint64_t low_bits(int count) { return ~std::uint64_t{0} >> (64 - count); }

/// The sum of three bits, for each bit of a word. Do not make a local one const: GCC 12 then keeps
/// it in memory, which takes several times as long.
template <class Word>
struct BitSum {
  Word ones, twos;

  BitSum() = default;
  TROPISM_INLINE BitSum(const Word& a, const Word& b, const Word& c)
      : ones(a ^ b ^ c), twos(((a ^ b) & c) | (a & b)) {}
};

struct WordRule {
  /// For each count of neighbours: whether a dead cell is born, and whether a live one differs.
  std::uint64_t born[32] = {}, differs[32] = {};
  std::uint64_t last_fading[max_planes] = {};  ///< the planes of the last state
  std::size_t planes;

  explicit WordRule(const LifeRule& rule) : planes(planes_for(rule.states)) {
    for (unsigned count = 0; count < 32; ++count) {
      born[count] = all_if((rule.birth >> count & 1) != 0);
      differs[count] = all_if(((rule.birth ^ rule.survival) >> count & 1) != 0);
    }
    const unsigned last = planes_of_state(static_cast<unsigned>(rule.states - 1));
    for (std::size_t plane = 1; plane < planes; ++plane)
      last_fading[plane] = all_if((last >> plane & 1) != 0);
  }

  /// Whether cells live, given their counts in binary, for counts from First to First + 2^Bits - 1.
  template <int Bits, int First = 0, class Word>
  TROPISM_INLINE void decide(Word& next, const Word& alive, const Word* count) const {
    if constexpr (Bits == 0) {
      next = (alive & differs[First]) ^ born[First];
    } else {
      Word higher;
      decide<Bits - 1, First>(next, alive, count);
      decide<Bits - 1, First + (1 << (Bits - 1))>(higher, alive, count);
      next ^= (next ^ higher) & count[Bits - 1];
    }
  }

  /// Steps the fading planes, and keeps `next` from being born on a fading cell. `cells` has
  /// `load(word, plane)` for this step and `store(word, plane)` for the next.
  template <class Word, class Planes>
  TROPISM_INLINE void fade(Planes& cells, const Word& alive, Word& next) const {
    Word fading = {}, goes_on = {}, before;
    for (std::size_t plane = 1; plane < planes; ++plane) {
      cells.load(before, plane);
      fading |= before;
      goes_on |= before ^ last_fading[plane];
    }
    next &= ~fading;
    Word carry = fading | (alive & ~next);
    for (std::size_t plane = 1; plane < planes; ++plane) {
      cells.load(before, plane);
      cells.store((before ^ carry) & goes_on, plane);
      carry &= before;
    }
  }
};

}  // namespace tropism::detail
