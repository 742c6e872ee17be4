#pragma once
// One step of one tile of 64 x 64 cells, once for each instruction set.

#include <tropism/automata/detail/row_logic.hpp>
#include <type_traits>

namespace tropism::detail {

struct TileJob {
  const BitBlock* alive[3];          ///< to the west, its own, to the east
  std::uint64_t above[3], below[3];  ///< the rows next to those blocks
  const BitBlock* planes;            ///< its own
  BitBlock* next;                    ///< its planes of two steps ago, to be overwritten
};

/// Which logic a rule needs, from the cheapest to the most general.
enum class TileMode { conway, few_terms, moore, any };

/// The fading planes of some rows, for WordRule::fade().
template <class Word>
struct FadingRows {
  const TileJob& job;
  std::size_t first;
  Word& changed;

  TROPISM_INLINE void load(Word& word, std::size_t plane) const {
    load_words(word, &job.planes[plane].words[first]);
  }
  TROPISM_INLINE void store(const Word& word, std::size_t plane) const {
    replace_words(word, &job.next[plane].words[first], changed);
  }
};

/// Goes down a tile two rows at a time, with each lane of a Word in its own band of eight rows.
template <class Logic, class Word>
struct TileSweep {
  using Sums = typename Logic::Sums;
  static constexpr std::size_t lanes = sizeof(Word) / 8;

  const Logic& logic;
  const std::uint64_t *west, *own, *east, *old;
  std::uint64_t* next;
  Word changed = {};  ///< the bits in which `next` differs from `old`

  /// The loops stay rolled: unrolled, GCC puts off `changed` to the end and spills its operands.
  TROPISM_INLINE void run(const TileJob& job) {
    for (std::size_t band = 0; band < 8; band += lanes) {
      Sums above, upper, lower, below;
      add<0>(above, 55 + band, band == 0 ? job.above : nullptr);
      add(upper, band);
      for (std::size_t first = band; first < 48; first += 16) {
        add(lower, first + 8);
        add(below, first + 16);
        step<true>(above, upper, lower, first);
        step<false>(upper, lower, below, first + 8);
        above = lower;
        upper = below;
      }
      add(lower, 56 + band);
      add<lanes - 1>(below, 1 + band, band + lanes == 8 ? job.below : nullptr);
      step<true>(above, upper, lower, 48 + band);
      step<false>(upper, lower, below, 56 + band);
    }
  }

  template <bool Upper>
  TROPISM_INLINE void step(const Sums& above, const Sums& rows, const Sums& below,
                           std::size_t first) {
    Word before, after;
    logic.template step<Upper>(after, above, rows, below);
    load_words(before, old + first);
    changed |= before ^ after;
    store_words(after, next + first);
  }

  /// Sums the rows from word `first` on. With `outside`, one lane is from the next tile up or down.
  template <std::size_t Lane = 0>
  TROPISM_INLINE void add(Sums& sums, std::size_t first,
                          const std::uint64_t* outside = nullptr) const {
    TileRows<Word> rows;
    load_words(rows.left, west + first);
    load_words(rows.centre, own + first);
    load_words(rows.right, east + first);
    if (outside != nullptr) {
      set_lane<Lane>(rows.left, outside[0]);
      set_lane<Lane>(rows.centre, outside[1]);
      set_lane<Lane>(rows.right, outside[2]);
    }
    rows.left = rows.left >> 63 | (rows.centre + rows.centre);
    rows.right = rows.right << 63 | rows.centre >> 1;
    logic.add(sums, rows);
  }

  /// By masks, since GCC would split the vector to assign to a lane.
  template <std::size_t Lane>
  TROPISM_INLINE static void set_lane(Word& word, std::uint64_t value) {
    if constexpr (lanes == 1) {
      word = value;
    } else {
      Word mask = {};
      mask[Lane] = ~std::uint64_t{0};
      word = (word & ~mask) | (Lane == 0 ? Word{value} : mask & value);
    }
  }
};

template <TileMode Mode, class Word>
TROPISM_INLINE std::uint64_t step_tile(const TileRule& rule, const TileJob& job) {
  using Logic =
      std::conditional_t<Mode == TileMode::conway, ConwayLogic<Word>,
                         PolynomialLogic<Word, Mode != TileMode::any, Mode != TileMode::few_terms>>;
  constexpr std::size_t lanes = sizeof(Word) / 8;
  alignas(64) std::uint64_t scratch[32], unless_fading[64];
  const bool fades = Mode != TileMode::conway && rule.planes > 1;

  Logic logic(rule, scratch);
  std::uint64_t* const older = job.next->words.data();
  TileSweep<Logic, Word> sweep{
      logic, job.alive[0]->words.data(),   job.alive[1]->words.data(), job.alive[2]->words.data(),
      older, fades ? unless_fading : older};
  sweep.run(job);
  Word changed = sweep.changed;
  if (fades) {
    changed = Word{};
    for (std::size_t first = 0; first < 64; first += lanes) {
      Word alive, next;
      load_words(alive, &job.planes->words[first]);
      load_words(next, unless_fading + first);
      FadingRows<Word> fading{job, first, changed};
      rule.fade(fading, alive, next);
      fading.store(next, 0);
    }
  }

  std::uint64_t by_lane[lanes], columns = 0;
  store_words(changed, by_lane);
  for (const std::uint64_t lane : by_lane) columns |= lane;
  return columns;
}

/// For Adjacency::wolfram, whose counts are the cells above, in binary.
inline std::uint64_t step_tile_wolfram(const TileRule& rule, const TileJob& job) {
  std::uint64_t changed = 0;
  for (int y = 0; y < 64; ++y) {
    const auto above = [&](int side) {
      return y == 0 ? job.above[side] : job.alive[side]->row(y - 1);
    };
    const std::uint64_t count[] = {above(2) << 63 | above(1) >> 1, above(1),
                                   above(0) >> 63 | above(1) << 1};
    std::uint64_t next = 0;
    rule.decide<3>(next, job.alive[1]->row(y), count);
    FadingRows<std::uint64_t> fading{job, BitBlock::place_of(y), changed};
    if (rule.planes > 1) rule.fade(fading, job.alive[1]->row(y), next);
    fading.store(next, 0);
  }
  return changed;
}

/// Returns the columns in which a cell differs from two steps ago.
using TileKernel = std::uint64_t (*)(const TileRule&, const TileJob&);

template <TileMode Mode>
std::uint64_t step_tile_scalar(const TileRule& rule, const TileJob& job) {
  return step_tile<Mode, std::uint64_t>(rule, job);
}

#if defined(TROPISM_VECTOR_KERNELS)
using Words128 [[gnu::vector_size(16)]] = std::uint64_t;

template <TileMode Mode>
std::uint64_t step_tile_128(const TileRule& rule, const TileJob& job) {
  return step_tile<Mode, Words128>(rule, job);
}
#endif

#if defined(TROPISM_X86_KERNELS)
using Words256 [[gnu::vector_size(32)]] = std::uint64_t;
using Words512 [[gnu::vector_size(64)]] = std::uint64_t;

template <TileMode Mode>
[[gnu::target("avx2")]] std::uint64_t step_tile_avx2(const TileRule& rule, const TileJob& job) {
  return step_tile<Mode, Words256>(rule, job);
}

template <TileMode Mode>
[[gnu::target("avx512f")]] std::uint64_t step_tile_avx512(const TileRule& rule,
                                                          const TileJob& job) {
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
  if (adjacency != Adjacency::moore) return tile_kernel<TileMode::any>(kernel);
  if (rule == LifeRule{}) return tile_kernel<TileMode::conway>(kernel);
  const bool few_terms = ((rule.birth | rule.survival) & neighbour_counts({0, 1, 4, 5, 8})) == 0;
  return few_terms ? tile_kernel<TileMode::few_terms>(kernel)
                   : tile_kernel<TileMode::moore>(kernel);
}

}  // namespace tropism::detail
