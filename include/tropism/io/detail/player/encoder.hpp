#pragma once
// Tracks as bits, column by column. A column's first number is a step from the last track of the
// same layout; the rest are constant, or first or second differences, whichever is shortest.

#include <tropism/io/detail/player/reel.hpp>

namespace tropism::detail::player {

/// The unit in which lengths are stored: 1 / 131,072 of the longest side.
inline double quantum_of(const Reel& reel) {
  double longest = 0;
  for (int axis = 0; axis < 3; ++axis)
    longest = std::fmax(longest, reel.bounds.high[axis] - reel.bounds.low[axis]);
  require_between("the extent of a player's scene", longest, 0, 1e38);
  return longest > 1e-30 ? longest / 131072 : 1.0 / 1024;
}

class Encoder {
 public:
  std::uint64_t track_count = 0, word_count = 0;

  using Sink = Callback<void(std::string_view bytes)>;

  /// With no `out`, it only measures.
  Encoder(const Reel& reel, std::size_t frame_count, const Sink* out)
      : reel_(reel), frame_count_(frame_count), per_unit_(1 / quantum_of(reel)), out_(out) {}

  void put(const Track& track) {
    if (track.words.empty()) return;
    const Layout& layout = reel_.layouts[track.layout];
    const std::size_t rows = track.words.size() / layout.columns.size();
    ++track_count;
    word_count += track.words.size();
    bits_.put_natural(track.layout, layout_context_);
    bits_.put_natural(static_cast<std::uint32_t>(rows - 1), rows_context_);
    bits_.put_natural(static_cast<std::uint32_t>(frame_count_ - track.end), end_context_);
    if (!layout.is_mark) put_key(track.key);

    if (histories_.size() <= track.layout) histories_.resize(track.layout + std::size_t{1});
    histories_[track.layout].resize(layout.columns.size() + 3);
    History* history = histories_[track.layout].data();
    numbers_.resize(rows);
    for (std::size_t i = 0; i < layout.columns.size(); ++i) {
      const char letter = layout.columns[i];
      for (int shift = letter == column::colour ? 24 : 0; shift >= 0; shift -= 8) {
        for (std::size_t row = 0; row < rows; ++row)
          numbers_[row] = number_of(track.words[row * layout.columns.size() + i], letter, shift);
        if (letter == column::text || letter == column::image) {
          put_blobs(track.blobs, *history++);
        } else {
          put_numbers(*history++);
        }
      }
    }
    drain();
  }

  /// Returns the size in base 64.
  std::uint64_t finish() {
    bits_.pad();
    drain();
    return (size_ + 2) / 3 * 4;
  }

 private:
  struct History {
    std::uint32_t first = 0;
    Context firsts = 0, rest = 0;
  };

  /// A real number keeps 18 significant bits, as a whole number that rises with it.
  std::uint32_t number_of(std::uint32_t word, char letter, int shift) const {
    if (letter == column::colour) return word >> shift & 255;
    if (letter == column::length)
      return static_cast<std::uint32_t>(
          std::llrint(static_cast<double>(std::bit_cast<float>(word)) * per_unit_));
    if (letter != column::real) return word;
    const std::uint32_t size = word & 0x7fffffff;
    const std::uint32_t rounded = ((size > 0x7f800000 ? 0x7fc00000 : size) + 32) >> 6;
    return word == size || size > 0x7f800000 ? rounded : 0 - rounded;
  }

  void put_key(std::uint64_t key) {
    bits_.put(key != key_ ? 1 : 0, 1);
    if (std::exchange(key_, key) == key) return;
    bits_.put(static_cast<std::uint32_t>(key >> 32), 32);
    bits_.put(static_cast<std::uint32_t>(key), 32);
  }

  std::uint32_t difference(std::size_t row, unsigned order) const {
    const std::uint32_t step = numbers_[row] - numbers_[row - 1];
    return order == 1 || row == 1 ? step : step - (numbers_[row - 1] - numbers_[row - 2]);
  }

  void put_numbers(History& history) {
    bits_.put_signed(numbers_[0] - std::exchange(history.first, numbers_[0]), history.firsts);
    if (numbers_.size() == 1) return;
    std::uint64_t costs[3] = {};
    for (std::size_t row = 1; row < numbers_.size(); ++row)
      for (const unsigned order : {1U, 2U})
        costs[order] += width_of(zigzag(difference(row, order)));
    const unsigned order = costs[1] == 0 ? 0 : costs[1] <= costs[2] ? 1 : 2;
    bits_.put(order, 2);
    for (std::size_t row = 1; order != 0 && row < numbers_.size(); ++row)
      bits_.put_signed(difference(row, order), history.rest);
  }

  /// Each is its size plus 1 and then its bytes, or 0 for the same again.
  void put_blobs(const std::vector<std::string>& blobs, History& history) {
    for (std::size_t row = 0; row < numbers_.size(); ++row) {
      const std::string& blob = blobs[numbers_[row]];
      const bool is_same = row > 0 && numbers_[row] == numbers_[row - 1];
      bits_.put_natural(is_same ? 0 : static_cast<std::uint32_t>(blob.size() + 1), history.rest);
      if (is_same) continue;
      bits_.pad();
      bits_.bytes += blob;
      drain();
    }
  }

  void drain() {
    size_ += bits_.bytes.size();
    if (out_ != nullptr) (*out_)(bits_.bytes);
    bits_.bytes.clear();
  }

  const Reel& reel_;
  std::size_t frame_count_;
  double per_unit_;
  const Sink* out_;
  BitWriter bits_;
  std::uint64_t size_ = 0, key_ = 0;
  Context layout_context_ = 0, rows_context_ = 0, end_context_ = 0;
  std::vector<std::vector<History>> histories_;  ///< by layout and column
  std::vector<std::uint32_t> numbers_;
};

}  // namespace tropism::detail::player
