#pragma once
// The player's stream of bits, high bit first. web/reel.js reads it.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string>
#include <tropism/geometry/colour.hpp>
#include <vector>

namespace tropism::detail::player {

/// Four times the recent width of a column's numbers, which sets the width of the next one's code.
using Context = unsigned;

constexpr unsigned width_of(std::uint32_t number) {
  return 32 - static_cast<unsigned>(std::countl_zero(number));
}

/// 0, -1, 1, -2 ... in two's complement become 0, 1, 2, 3 ...
constexpr std::uint32_t zigzag(std::uint32_t number) { return number << 1 ^ (0 - (number >> 31)); }

class BitWriter {
 public:
  /// Whole bytes so far, which the owner may take away.
  std::string bytes;

  /// `value` must fit in `count` bits, which are at most 32.
  void put(std::uint32_t value, unsigned count) {
    held_ = held_ << count | value;
    for (count_ += count; count_ >= 8; count_ -= 8)
      bytes += static_cast<char>(held_ >> (count_ - 8));
  }

  /// An adaptive Exp-Golomb code.
  void put_natural(std::uint32_t value, Context& context) {
    const unsigned order = context < 4 ? 0 : context / 4 - 1;
    const unsigned width = width_of(value);
    if (width > order) {
      put(0, width - order);
      put(value, width);
    } else {
      put(1, 1);
      put(value, order);
    }
    context += width - context / 4;
  }

  void put_signed(std::uint32_t value, Context& context) { put_natural(zigzag(value), context); }
  void pad() { put(0, (8 - count_) % 8); }

 private:
  std::uint64_t held_ = 0;
  unsigned count_ = 0;
};

/// Its size, its colours from dark to light, and then runs: a step through the colours and a
/// length. A side of more than 4096 cells, which browsers may refuse, is sampled.
inline std::string packed_image(const Image& image) {
  const int width = (std::min)(image.width, 4096);
  const int height = (std::min)(image.height, 4096);
  struct Run {
    std::uint32_t colour, length;
  };
  std::vector<Run> runs;
  for (std::int64_t y = 0; y < height; ++y) {
    for (std::int64_t x = 0; x < width; ++x) {
      const std::uint32_t colour = image
                                       .colour_at(static_cast<int>(x * image.width / width),
                                                  static_cast<int>(y * image.height / height))
                                       .packed();
      if (runs.empty() || runs.back().colour != colour) runs.push_back({colour, 0});
      ++runs.back().length;
    }
  }
  const auto rank_of = [](std::uint32_t rgba) {
    return std::uint64_t{(rgba >> 24) + (rgba >> 16 & 255) + (rgba >> 8 & 255)} << 32 | rgba;
  };
  std::vector<std::uint64_t> palette;
  std::vector<std::uint64_t> recent(4096, ~std::uint64_t{0});  // keeps most repeats from the sort
  for (const Run& run : runs) {
    std::uint64_t& seen = recent[run.colour * 0x9e3779b1 >> 20];
    if (seen != run.colour) palette.push_back(rank_of(run.colour));
    seen = run.colour;
  }
  std::sort(palette.begin(), palette.end());
  palette.erase(std::unique(palette.begin(), palette.end()), palette.end());

  BitWriter out;
  out.put(static_cast<std::uint32_t>(width), 16);
  out.put(static_cast<std::uint32_t>(height), 16);
  out.put(static_cast<std::uint32_t>(palette.size()), 32);
  for (const std::uint64_t entry : palette) out.put(static_cast<std::uint32_t>(entry), 32);
  Context steps = 0;
  Context lengths[2] = {};
  std::uint32_t last = 0;
  for (const Run& run : runs) {
    const auto index = static_cast<std::uint32_t>(
        std::lower_bound(palette.begin(), palette.end(), rank_of(run.colour)) - palette.begin());
    out.put_signed(index - last, steps);
    out.put_natural(run.length - 1, lengths[index == 0 ? 0 : 1]);
    last = index;
  }
  out.pad();
  return std::move(out.bytes);
}

}  // namespace tropism::detail::player
