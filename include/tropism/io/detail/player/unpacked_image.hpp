#pragma once
// Undoes packed_image().

#include <string_view>
#include <tropism/io/detail/player/bits.hpp>

namespace tropism::detail::player {

/// Reads what a BitWriter of this process wrote, so it checks nothing.
class BitReader {
 public:
  explicit BitReader(std::string_view bytes) : next_(bytes.data()) {}

  std::uint32_t get(unsigned count) {
    for (; count_ < count; count_ += 8) held_ = held_ << 8 | static_cast<unsigned char>(*next_++);
    count_ -= count;
    return static_cast<std::uint32_t>(held_ >> count_ & ((std::uint64_t{1} << count) - 1));
  }

  std::uint32_t get_natural(Context& context) {
    const unsigned order = context < 4 ? 0 : context / 4 - 1;
    unsigned width = order;
    while (get(1) == 0) ++width;
    const std::uint32_t value = width == order ? get(order) : 1U << (width - 1) | get(width - 1);
    context += width_of(value) - context / 4;
    return value;
  }

  std::uint32_t get_signed(Context& context) {
    const std::uint32_t code = get_natural(context);
    return code >> 1 ^ (0 - (code & 1));
  }

 private:
  const char* next_;
  std::uint64_t held_ = 0;
  unsigned count_ = 0;
};

/// The cells as 0xRRGGBBAA, row after row.
inline std::vector<std::uint32_t> unpacked_image(std::string_view packed) {
  BitReader in(packed);
  const std::size_t width = in.get(16);
  const std::size_t count = width * in.get(16);
  std::vector<std::uint32_t> palette(in.get(32)), cells;
  for (std::uint32_t& colour : palette) colour = in.get(32);
  cells.reserve(count);
  Context steps = 0;
  Context lengths[2] = {};
  for (std::uint32_t index = 0; cells.size() < count;) {
    index += in.get_signed(steps);
    cells.insert(cells.end(), in.get_natural(lengths[index == 0 ? 0 : 1]) + 1, palette[index]);
  }
  return cells;
}

}  // namespace tropism::detail::player
