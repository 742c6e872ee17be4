#pragma once
// A track is the life of one figure: a row of 32-bit words for each frame in which it changed.

#include <bit>
#include <cstdint>
#include <string>
#include <tropism/core/scene.hpp>
#include <vector>

namespace tropism::detail::player {

/// What a word holds. The letters reach the player.
namespace column {
inline constexpr char length = 'l';   ///< a float; for a position, from the film's anchor
inline constexpr char real = 'r';     ///< a float
inline constexpr char integer = 'i';  ///< in two's complement
inline constexpr char colour = 'c';   ///< 0xRRGGBBAA
inline constexpr char text = 't';     ///< an index into the track's blobs
inline constexpr char image = 'm';    ///< the same
}  // namespace column

/// A row is the frame, the colour, the weight, the points, a sphere's radius, a tube's two or an
/// image's cells, and then the fields.
struct Layout {
  std::uint32_t kind;
  Form form;
  int dimension;
  bool is_mark;
  std::size_t point_count;
  std::string columns;  ///< a letter for each word of a row
  std::vector<std::string> fields;
  bool is_filled = true, is_of_solid = false;
  std::vector<std::uint32_t> loop_ends = {};
  bool is_dynamics = false;
};

struct Track {
  std::uint64_t key = 0;
  std::uint32_t layout = 0;
  std::uint32_t end = 0;  ///< the first frame without it
  std::vector<std::uint32_t> words = {};
  std::vector<std::string> blobs = {};
  std::uint64_t identity = 0;     ///< the same for a figure from frame to frame
  std::uint64_t fingerprint = 0;  ///< of the figure in its last row

  std::size_t bytes() const {
    std::size_t sum = sizeof(Track) + 4 * words.size();
    for (const std::string& blob : blobs) sum += sizeof(std::string) + blob.size();
    return sum;
  }

  /// Adds a row of `source` at `frame`, unless nothing has changed. Returns the bytes added.
  std::size_t append(const Track& source, std::size_t row, std::uint32_t frame,
                     const std::string& columns) {
    const std::size_t width = columns.size();
    const std::uint32_t* given = &source.words[row * width];
    const bool is_first = words.empty();
    const std::size_t last = is_first ? 0 : words.size() - width;
    const auto is_blob = [&](std::size_t i) {
      return columns[i] == column::text || columns[i] == column::image;
    };
    const auto differs = [&](std::size_t i) {
      return is_first || (is_blob(i) ? blobs[words[last + i]] != source.blobs[given[i]]
                                     : words[last + i] != given[i]);
    };
    std::size_t same = 1;
    while (same < width && !differs(same)) ++same;
    if (same == width) return 0;

    std::size_t added = 4 * width;
    const std::size_t start = words.size();
    words.insert(words.end(), given, given + width);
    words[start] = frame;
    for (std::size_t i = 1; i < width; ++i) {
      if (!is_blob(i)) continue;
      if (differs(i)) {
        words[start + i] = static_cast<std::uint32_t>(blobs.size());
        added += sizeof(std::string) + blobs.emplace_back(source.blobs[given[i]]).size();
      } else {
        words[start + i] = words[last + i];
      }
    }
    return added;
  }
};

/// A choice of every `stride`th frame, and the last.
struct Thinning {
  std::size_t frame_count, stride;

  /// How many of the chosen frames come before `frame`, which is the new number of the next.
  std::uint32_t before(std::size_t frame) const {
    if (frame == frame_count && frame > 0) return before(frame - 1) + 1;
    return static_cast<std::uint32_t>((frame + stride - 1) / stride);
  }

  template <class Item>
  std::vector<Item> of(const std::vector<Item>& items) const {
    std::vector<Item> kept;
    for (std::size_t frame = 0; frame < items.size(); ++frame)
      if (frame % stride == 0 || frame + 1 == frame_count) kept.push_back(items[frame]);
    return kept;
  }

  /// It has no rows if it lived only between the chosen frames.
  Track of(const Track& track, const std::string& columns) const {
    Track kept{track.key, track.layout, before(track.end)};
    kept.identity = track.identity;
    kept.fingerprint = track.fingerprint;
    const std::size_t rows = track.words.size() / columns.size();
    for (std::size_t row = 0; row < rows; ++row) {
      const std::uint32_t frame = before(track.words[row * columns.size()]);
      const std::uint32_t until =
          row + 1 < rows ? before(track.words[(row + 1) * columns.size()]) : kept.end;
      if (frame < until) kept.append(track, row, frame, columns);
    }
    return kept;
  }
};

}  // namespace tropism::detail::player
