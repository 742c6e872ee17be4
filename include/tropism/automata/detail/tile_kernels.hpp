#pragma once
// One step of one tile of 64 x 64 cells, once for each instruction set.
//
// A row is a word, and the rows are interleaved: words 0-7 are rows 0, 8, ... 56, words 8-15 are
// rows 1, 9, ... 57, and so on. So the rows below one vector of words are another vector, and a
// kernel goes down the tile with three rows' sums in registers and no shuffles.

#include <array>
#include <tropism/automata/detail/word_rule.hpp>
#include <tropism/automata/neighbourhoods.hpp>
#include <tropism/space/kernel.hpp>

namespace tropism::detail {

/// One plane of a tile. Bit x of a row is column x.
struct alignas(64) BitBlock {
  std::array<std::uint64_t, 64> words = {};

  static std::size_t place_of(int y) {
    const auto row = static_cast<std::size_t>(y);
    return row % 8 * 8 + row / 8;
  }
  std::uint64_t& row(int y) { return words[place_of(y)]; }
  std::uint64_t row(int y) const { return words[place_of(y)]; }

  /// The columns that hold anything.
  std::uint64_t columns() const {
    std::uint64_t any = 0;
    for (const std::uint64_t word : words) any |= word;
    return any;
  }

  void fields(auto& field) { field("words", words); }
};

struct TileRule : WordRule {
  /// Whether the neighbours at (-1, -1) and (1, 1) count, and those at (1, -1) and (-1, 1).
  std::uint64_t falling_diagonal, rising_diagonal;

  TileRule(const LifeRule& rule, Adjacency adjacency)
      : WordRule(rule),
        falling_diagonal(all_if(adjacency != Adjacency::von_neumann)),
        rising_diagonal(all_if(adjacency == Adjacency::moore)) {}
};

struct TileJob {
  const BitBlock* alive[3];          ///< to the west, its own, to the east
  std::uint64_t above[3], below[3];  ///< the rows next to those blocks
  const BitBlock* planes;            ///< its own
  BitBlock* next;                    ///< its planes of two steps ago, to be overwritten
};

struct TileOutcome {
  std::uint64_t columns;  ///< those that now hold a live cell
  bool changed;           ///< from two steps ago
};

enum class TileMode { conway, moore, any };

#if defined(TROPISM_VECTOR_KERNELS)
/// GCC would make a memcpy of 32 bytes in two halves, through the stack.
template <class Word>
struct [[gnu::packed, gnu::may_alias]] UnalignedWord {
  Word word;
};
#endif

template <class Word>
TROPISM_INLINE void load_words(Word& word, const std::uint64_t* from) {
  if constexpr (sizeof(Word) == 8) word = *from;
#if defined(TROPISM_VECTOR_KERNELS)
  if constexpr (sizeof(Word) > 8) word = reinterpret_cast<const UnalignedWord<Word>*>(from)->word;
#endif
}

template <class Word>
TROPISM_INLINE void store_words(const Word& word, std::uint64_t* to) {
  if constexpr (sizeof(Word) == 8) *to = word;
#if defined(TROPISM_VECTOR_KERNELS)
  if constexpr (sizeof(Word) > 8) reinterpret_cast<UnalignedWord<Word>*>(to)->word = word;
#endif
}

template <class Word>
TROPISM_INLINE void load_words(Word& word, const BitBlock& block, std::size_t first) {
  load_words(word, block.words.data() + first);
}

/// Stores `word`, and adds the bits that this changes to `changed`.
template <class Word>
TROPISM_INLINE void replace_words(const Word& word, BitBlock& block, std::size_t first,
                                  Word& changed) {
  Word old;
  load_words(old, block, first);
  changed |= old ^ word;
  store_words(word, block.words.data() + first);
}

/// Rows of cells, with the cells to their left and right in the same bits.
template <class Word>
struct TileRows {
  Word left, centre, right;

  TROPISM_INLINE TileRows(const TileJob& job, std::size_t first) {
    load(job, first);
    align();
  }

  /// One lane, where `lanes` has its bits set, comes from the next tile up or down.
  TROPISM_INLINE TileRows(const TileJob& job, std::size_t first, const std::uint64_t* lanes,
                          const std::uint64_t* outside) {
    load(job, first);
    Word replaced;
    load_words(replaced, lanes);
    left ^= (left ^ outside[0]) & replaced;
    centre ^= (centre ^ outside[1]) & replaced;
    right ^= (right ^ outside[2]) & replaced;
    align();
  }

 private:
  TROPISM_INLINE void load(const TileJob& job, std::size_t first) {
    load_words(left, *job.alive[0], first);
    load_words(centre, *job.alive[1], first);
    load_words(right, *job.alive[2], first);
  }

  TROPISM_INLINE void align() {
    left = left >> 63 | centre << 1;
    right = right << 63 | centre >> 1;
  }
};

/// What rows add to the counts of the rows below them, of themselves, and of the rows above.
template <TileMode Mode, class Word>
struct RowSums {
  Word alive;
  BitSum<Word> downwards, sideways, upwards;

  TROPISM_INLINE RowSums(const TileRows<Word>& rows, const TileRule& rule)
      : alive(rows.centre),
        downwards(rows.left, rows.right, rows.centre),
        sideways(rows.left, rows.right, Word{}),
        upwards(downwards) {
    if constexpr (Mode == TileMode::any) {
      downwards = {rows.left & rule.falling_diagonal, rows.right & rule.rising_diagonal, alive};
      upwards = {rows.left & rule.rising_diagonal, rows.right & rule.falling_diagonal, alive};
    }
  }
};

template <TileMode Mode, class Word>
struct TileSweep {
  const TileRule& rule;
  const TileJob& job;
  Word columns = {}, changed = {};

  struct Fading {
    const TileJob& job;
    std::size_t first;
    Word& changed;

    TROPISM_INLINE void load(Word& word, std::size_t plane) const {
      load_words(word, job.planes[plane], first);
    }
    TROPISM_INLINE void store(const Word& word, std::size_t plane) const {
      replace_words(word, job.next[plane], first, changed);
    }
  };

  TROPISM_INLINE void step_rows(const BitSum<Word>& above, const RowSums<Mode, Word>& own,
                                const BitSum<Word>& below, std::size_t first) {
    BitSum<Word> low(above.ones, below.ones, own.sideways.ones);
    BitSum<Word> high(above.twos, below.twos, own.sideways.twos);
    Word next;
    if constexpr (Mode == TileMode::conway) {
      next = (low.twos ^ high.ones) & ~high.twos & (low.ones | own.alive);
    } else {
      const Word carry = low.twos & high.ones;
      const Word count[] = {low.ones, low.twos ^ high.ones, high.twos ^ carry};
      Word if_eight;
      rule.decide<3>(next, own.alive, count);
      rule.decide<0, 8>(if_eight, own.alive, count);
      next ^= (next ^ if_eight) & high.twos & carry;
    }
    if constexpr (Mode == TileMode::any) {
      Fading fading{job, first, changed};
      if (rule.planes > 1) rule.fade(fading, own.alive, next);
    }
    columns |= next;
    replace_words(next, job.next[0], first, changed);
  }
};

template <TileMode Mode, class Word>
TROPISM_INLINE TileOutcome step_tile(const TileRule& rule, const TileJob& shared_job) {
  using Sums = RowSums<Mode, Word>;
  using Rows = TileRows<Word>;
  constexpr std::size_t lanes = sizeof(Word) / 8;
  static constexpr std::uint64_t all = ~std::uint64_t{0};
  alignas(64) static constexpr std::uint64_t first_lane[8] = {all};
  alignas(64) static constexpr std::uint64_t last_lane[8] = {0, 0, 0, 0, 0, 0, 0, all};

  // A copy of the pointers, which the stores below cannot alias.
  const TileJob job{{shared_job.alive[0], shared_job.alive[1], shared_job.alive[2]},
                    {},
                    {},
                    shared_job.planes,
                    shared_job.next};
  TileSweep<Mode, Word> sweep{rule, job};
  for (std::size_t lane = 0; lane < 8; lane += lanes) {
    BitSum<Word> above =
        Sums(Rows(job, 55 + lane, first_lane + lane, shared_job.above), rule).downwards;
    Sums own(Rows(job, lane), rule);
    for (std::size_t first = lane; first < 56; first += 8) {
      Sums below(Rows(job, first + 8), rule);
      sweep.step_rows(above, own, below.upwards, first);
      above = own.downwards;
      own = below;
    }
    Sums below(Rows(job, 1 + lane, last_lane + lane, shared_job.below), rule);
    sweep.step_rows(above, own, below.upwards, 56 + lane);
  }

  std::uint64_t columns[lanes], changed[lanes];
  store_words(sweep.columns, columns);
  store_words(sweep.changed, changed);
  std::uint64_t any_column = 0, any_change = 0;
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    any_column |= columns[lane];
    any_change |= changed[lane];
  }
  return {any_column, any_change != 0};
}

/// For Adjacency::wolfram, whose counts are the cells above, in binary.
inline TileOutcome step_tile_wolfram(const TileRule& rule, const TileJob& job) {
  using Sweep = TileSweep<TileMode::any, std::uint64_t>;
  std::uint64_t columns = 0, changed = 0;
  for (int y = 0; y < 64; ++y) {
    const auto above = [&](int side) {
      return y == 0 ? job.above[side] : job.alive[side]->row(y - 1);
    };
    const std::uint64_t count[] = {above(2) << 63 | above(1) >> 1, above(1),
                                   above(0) >> 63 | above(1) << 1};
    std::uint64_t next = 0;
    rule.decide<3>(next, job.alive[1]->row(y), count);
    Sweep::Fading fading{job, BitBlock::place_of(y), changed};
    if (rule.planes > 1) rule.fade(fading, job.alive[1]->row(y), next);
    columns |= next;
    replace_words(next, job.next[0], BitBlock::place_of(y), changed);
  }
  return {columns, changed != 0};
}

using TileKernel = TileOutcome (*)(const TileRule&, const TileJob&);

template <TileMode Mode>
TileOutcome step_tile_scalar(const TileRule& rule, const TileJob& job) {
  return step_tile<Mode, std::uint64_t>(rule, job);
}

#if defined(TROPISM_VECTOR_KERNELS)
using Words128 [[gnu::vector_size(16)]] = std::uint64_t;

template <TileMode Mode>
TileOutcome step_tile_128(const TileRule& rule, const TileJob& job) {
  return step_tile<Mode, Words128>(rule, job);
}
#endif

#if defined(TROPISM_X86_KERNELS)
using Words256 [[gnu::vector_size(32)]] = std::uint64_t;
using Words512 [[gnu::vector_size(64)]] = std::uint64_t;

template <TileMode Mode>
[[gnu::target("avx2")]] TileOutcome step_tile_avx2(const TileRule& rule, const TileJob& job) {
  return step_tile<Mode, Words256>(rule, job);
}

template <TileMode Mode>
[[gnu::target("avx512f")]] TileOutcome step_tile_avx512(const TileRule& rule, const TileJob& job) {
  return step_tile<Mode, Words512>(rule, job);
}
#endif

template <TileMode Mode>
TileKernel tile_kernel([[maybe_unused]] Kernel kernel) {
#if defined(TROPISM_VECTOR_KERNELS)
  if (kernel == Kernel::vector128) return step_tile_128<Mode>;
#endif
#if defined(TROPISM_X86_KERNELS)
  if (kernel == Kernel::avx2) return step_tile_avx2<Mode>;
  if (kernel == Kernel::avx512) return step_tile_avx512<Mode>;
#endif
  return step_tile_scalar<Mode>;
}

inline TileKernel tile_kernel(Kernel kernel, const LifeRule& rule, Adjacency adjacency) {
  if (!is_available(kernel))
    fail({"kernel ", name_of(kernel), " is not available on this machine"});
  if (adjacency == Adjacency::wolfram) return step_tile_wolfram;
  if (kernel == Kernel::best) kernel = best_kernel();
  if (adjacency != Adjacency::moore || rule.states > 2) return tile_kernel<TileMode::any>(kernel);
  return rule == LifeRule{} ? tile_kernel<TileMode::conway>(kernel)
                            : tile_kernel<TileMode::moore>(kernel);
}

}  // namespace tropism::detail
