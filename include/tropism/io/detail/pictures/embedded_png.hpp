#pragma once
// An Image as a PNG, for SVG and glTF, which must work with no library but the standard one.

#include <tropism/geometry/colour.hpp>
#include <tropism/io/detail/files/base64.hpp>
#include <tropism/io/detail/files/crc32.hpp>

namespace tropism::detail {

/// Streams one block of deflate's fixed codes (RFC 1951), in which a pixel refers back to the last
/// one of its colour. `Out` is made from the target, and takes bytes as Base64 does.
template <class Out>
class PngEncoder {
 public:
  /// Each cell becomes `across` by `down` pixels. The first row of the PNG is row 0 of the image.
  TROPISM_COLD PngEncoder(auto& target, const Image& image, unsigned across, unsigned down)
      : out_(target) {
    const unsigned width = static_cast<unsigned>(image.width) * across;
    for (const char c : std::string_view("\x89PNG\r\n\x1a\n"))
      out_.put(static_cast<unsigned char>(c));
    put_word(width);
    put_word(static_cast<unsigned>(image.height) * down);
    put_word(0x08060000);  // eight bits each of red, green, blue and alpha
    put_bits(0, 8);
    end_chunk("IHDR");
    put_bits(0x030178, 19);  // zlib's header, and the block's
    for (int y = 0; y < image.height; ++y) {
      start_row(0);
      for (int x = 0; x < image.width; ++x) add(image.colour_at(x, y).packed(), across);
      for (unsigned copy = 1; copy < down; ++copy) {
        start_row(2);  // differences from the row above
        add(0, width);
      }
    }
    end_run();
    put_code(0, 7);
    put_bits(0, (8 - bit_count_) % 8);
    put_word(adler_high_ << 16 | adler_low_);
    end_chunk("IDAT");
    end_chunk("IEND");
    out_.finish();
  }

 private:
  TROPISM_COLD void end_chunk(const char* type) {
    for (int shift = 24; shift >= 0; shift -= 8) out_.put(size_ >> shift);
    Crc32 checksum;
    for (const std::string_view bytes : {std::string_view(type), std::string_view(chunk_, size_)}) {
      checksum.add(bytes);
      for (const char byte : bytes) out_.put(static_cast<unsigned char>(byte));
    }
    for (int shift = 24; shift >= 0; shift -= 8) out_.put(checksum.value() >> shift);
    size_ = 0;
  }

  TROPISM_COLD void put_bits(unsigned bits, unsigned count) {
    bits_ |= bits << bit_count_;
    for (bit_count_ += count; bit_count_ >= 8; bit_count_ -= 8, bits_ >>= 8) {
      if (size_ == sizeof chunk_) end_chunk("IDAT");
      chunk_[size_++] = static_cast<char>(bits_);
    }
  }

  TROPISM_COLD void put_word(unsigned word) {
    for (int shift = 24; shift >= 0; shift -= 8) put_bits(word >> shift & 255, 8);
  }

  /// Huffman codes go high bit first.
  TROPISM_COLD void put_code(unsigned code, unsigned count) {
    unsigned reversed = 0;
    for (unsigned i = 0; i < count; ++i) reversed = reversed << 1 | (code >> i & 1);
    put_bits(reversed, count);
  }

  void put_literal(unsigned byte) { byte < 144 ? put_code(48 + byte, 8) : put_code(256 + byte, 9); }

  /// Repeats from 4 to 256 bytes that lie `distance` back.
  TROPISM_COLD void put_match(unsigned length, unsigned distance) {
    unsigned extra = 0;
    for (length -= 3; length >> extra > 7;) ++extra;
    const unsigned code = 1 + 4 * extra + (length >> extra);
    code < 24 ? put_code(code, 7) : put_code(168 + code, 8);
    put_bits(length & ((1U << extra) - 1), extra);
    extra = 0;
    for (distance -= 1; distance >> extra > 3;) ++extra;
    put_code(2 * extra + (distance >> extra), 5);
    put_bits(distance & ((1U << extra) - 1), extra);
  }

  void count_byte(unsigned byte) {
    adler_low_ += byte;
    if (adler_low_ >= 65521) adler_low_ -= 65521;
    adler_high_ += adler_low_;
    if (adler_high_ >= 65521) adler_high_ -= 65521;
    ++position_;
  }

  TROPISM_COLD void start_row(unsigned filter) {
    end_run();
    put_literal(filter);
    count_byte(filter);
  }

  void add(std::uint32_t colour, unsigned count) {
    if (colour != colour_) end_run();
    colour_ = colour;
    run_ += count;
  }

  TROPISM_COLD void end_run() {
    if (run_ == 0) return;
    Seen& seen = seen_[colour_ * 0x9e3779b1 >> 24];
    if (seen.end != 0 && seen.colour == colour_ && position_ - seen.end < 32000) {
      put_match(4, static_cast<unsigned>(position_ - seen.end) + 4);
    } else {
      for (int shift = 24; shift >= 0; shift -= 8) put_literal(colour_ >> shift & 255);
    }
    for (unsigned done = 1; done < run_; done += 64)
      put_match(run_ - done < 64 ? 4 * (run_ - done) : 256, 4);
    for (; run_ > 0; --run_)
      for (int shift = 24; shift >= 0; shift -= 8) count_byte(colour_ >> shift & 255);
    seen = {colour_, position_};
  }

  struct Seen {
    std::uint32_t colour;
    std::uint64_t end;
  };

  Out out_;
  std::uint64_t position_ = 0;
  std::uint32_t colour_ = 0, adler_low_ = 1, adler_high_ = 0;
  unsigned run_ = 0, bits_ = 0, bit_count_ = 0, size_ = 0;
  Seen seen_[256] = {};
  char chunk_[1 << 13];
};

using EmbeddedPng = PngEncoder<Base64>;

}  // namespace tropism::detail
