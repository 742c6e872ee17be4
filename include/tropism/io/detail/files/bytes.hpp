#pragma once
// Numbers and text as bytes, the same on every platform. docs/checkpoints.md gives the format.

#include <bit>
#include <cstdio>
#include <string>
#include <tropism/detail/buffer.hpp>
#include <tropism/detail/text.hpp>

namespace tropism::detail {

class ByteWriter {
 public:
  /// The low `size` bytes, least significant first.
  TROPISM_NOINLINE void fixed(std::uint64_t value, std::size_t size) {
    char* const next = extend(size);
    if (std::endian::native == std::endian::little && size == 8)
      return (void)std::memcpy(next, &value, 8);
    for (std::size_t i = 0; i < size; ++i) next[i] = static_cast<char>(value >> 8 * i);
  }

  /// Unsigned LEB128.
  TROPISM_NOINLINE void natural(std::uint64_t value) {
    for (; value >= 128; value >>= 7) *extend(1) = static_cast<char>(value | 128);
    *extend(1) = static_cast<char>(value);
  }

  TROPISM_NOINLINE void raw(std::string_view bytes) {
    if (!bytes.empty()) std::memcpy(extend(bytes.size()), bytes.data(), bytes.size());
  }

  void text(std::string_view bytes) {
    natural(bytes.size());
    raw(bytes);
  }

  std::string_view view() const { return {bytes_.data(), bytes_.size()}; }
  void clear() { bytes_.clear(); }

 private:
  char* extend(std::size_t size) {
    bytes_.resize_raw(bytes_.size() + size);
    return bytes_.end() - size;
  }

  Buffer<char> bytes_;
};

/// Throws rather than read past the end.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes = {}) : window_(bytes) {}
  /// The next `size` bytes of a file, which must outlive this.
  ByteReader(std::FILE* file, std::uint64_t size) : file_(file), unread_(size) {}

  std::uint64_t remaining() const { return window_.size() + unread_; }

  TROPISM_NOINLINE std::uint64_t fixed(std::size_t size) {
    std::uint64_t value = 0;
    if (std::endian::native == std::endian::little && size == 8 && window_.size() >= 8) {
      std::memcpy(&value, window_.data(), 8);
      window_.remove_prefix(8);
      return value;
    }
    for (std::size_t i = 0; i < size; ++i) value |= byte() << 8 * i;
    return value;
  }

  TROPISM_NOINLINE std::uint64_t natural(std::uint64_t limit = ~std::uint64_t{0}) {
    std::uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
      const std::uint64_t next = byte();
      if (shift == 63 && next > 1) fail({"a number is too long"});
      value |= (next & 127) << shift;
      if (next < 128) break;
    }
    if (value > limit) fail({"a number is ", value, ", where the most is ", limit});
    return value;
  }

  /// The length of something whose items take a byte or more each.
  TROPISM_NOINLINE std::size_t length() {
    const std::uint64_t count = natural(SIZE_MAX);
    if (count > remaining()) fail({"a list of ", count, " is longer than what is left"});
    return static_cast<std::size_t>(count);
  }

  /// What ByteWriter::text wrote, without a copy. Not for a file.
  std::string_view text_view() {
    const std::size_t size = length();
    window_.remove_prefix(size);
    return {window_.data() - size, size};
  }

  TROPISM_NOINLINE std::string text() {
    std::string result(length(), ' ');
    for (char& c : result) c = static_cast<char>(byte());
    return result;
  }

 private:
  std::uint64_t byte() {
    if (window_.empty()) [[unlikely]]
      refill();
    const auto next = static_cast<unsigned char>(window_.front());
    window_.remove_prefix(1);
    return next;
  }

  TROPISM_NOINLINE void refill() {
    constexpr std::size_t block = 1 << 16;
    buffer_.resize_raw(unread_ < block ? static_cast<std::size_t>(unread_) : block);
    if (unread_ == 0 || std::fread(buffer_.data(), 1, buffer_.size(), file_) != buffer_.size())
      fail({"it ends in the middle of a value"});
    unread_ -= buffer_.size();
    window_ = {buffer_.data(), buffer_.size()};
  }

  std::string_view window_;
  std::FILE* file_ = nullptr;
  std::uint64_t unread_ = 0;
  Buffer<char> buffer_;
};

}  // namespace tropism::detail
