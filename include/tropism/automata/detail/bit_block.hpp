#pragma once
// 64 x 64 cells of one bit each.
//
// A row is a word, and the rows are interleaved: words 0-7 are rows 0, 8, ... 56, words 8-15 are
// rows 1, 9, ... 57, and so on. So the rows below one vector of words are another vector, and a
// kernel goes down the block with its sums in registers and no shuffles. Hashes and checkpoints
// hold the words in this order.

#include <array>
#include <cstddef>
#include <cstdint>
#include <tropism/detail/compiler.hpp>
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

  /// Word by word: GCC would copy a whole block with a slow string instruction.
  void swap(BitBlock& other) noexcept { words.swap(other.words); }

  TROPISM_INLINE void prefetch() const {
    for (std::size_t first = 0; first < 64; first += 8) TROPISM_PREFETCH(&words[first]);
  }

  void fields(auto& field) { field("words", words); }
};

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

/// Stores `word`, and adds the bits that this changes to `changed`.
template <class Word>
TROPISM_INLINE void replace_words(const Word& word, std::uint64_t* to, Word& changed) {
  Word old;
  load_words(old, to);
  changed |= old ^ word;
  store_words(word, to);
}

}  // namespace tropism::detail
