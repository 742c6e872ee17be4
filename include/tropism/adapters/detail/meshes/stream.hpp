#pragma once
// A file as lines, words or bytes, of which only a small window is ever in memory.

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <tropism/automata/detail/text_cursor.hpp>
#include <tropism/detail/read_real.hpp>
#include <tropism/io/detail/files/opening.hpp>
#include <tropism/io/detail/files/owned_file.hpp>
#include <tropism/io/detail/files/remarks.hpp>

namespace tropism::detail {

/// Removes the first word of `text` and returns it. It is empty at the end.
inline std::string_view take_mesh_word(std::string_view& text) {
  const char *first = text.data(), *const end = first + text.size();
  while (first != end && TextCursor::is_blank(*first)) ++first;
  const char* last = first;
  while (last != end && !TextCursor::is_blank(*last)) ++last;
  text = {last, static_cast<std::size_t>(end - last)};
  return {first, static_cast<std::size_t>(last - first)};
}

/// Programs that follow the locale write decimal commas, and none groups thousands.
inline std::optional<double> real_in_mesh_word(std::string_view word) {
  if (const std::optional<double> value = read_real(word)) return value;
  std::string plain(word.substr(word.starts_with('+') && !word.starts_with("+-") ? 1 : 0));
  std::replace(plain.begin(), plain.end(), ',', '.');
  return read_real(plain);
}

template <class Number>
Number number_in_bytes(const char* bytes, std::endian order) {
  char own[sizeof(Number)];
  std::memcpy(own, bytes, sizeof own);
  if (order != std::endian::native) std::reverse(own, own + sizeof own);
  return std::bit_cast<Number>(own);
}

class MeshStream {
 public:
  static constexpr std::size_t max_line_bytes = 64'000'000;

  /// Opens the file that `remarks` names.
  MeshStream(const FileRemarks& remarks, std::uint64_t max_bytes)
      : remarks_(remarks),
        file_(open_file(remarks.name, "rb")),
        bytes_left_(max_bytes),
        max_bytes_(max_bytes) {
    check_system(file_ != nullptr);
    std::error_code unknown;  // as for a pipe
    const std::uintmax_t size = std::filesystem::file_size(system_path(remarks.name), unknown);
    if (!unknown && size > max_bytes) refuse_size();
  }

  /// Reads `bytes` in place of a file.
  MeshStream(const FileRemarks& remarks, std::string_view bytes)
      : remarks_(remarks), rest_(bytes) {}

  MeshStream(const MeshStream&) = delete;

  /// The next `count` bytes, or as many as are left. Each view lasts until the next call.
  std::string_view peek(std::size_t count) {
    while (rest_.size() < count && refill()) {
    }
    return rest_.substr(0, count);
  }

  std::string_view take(std::size_t count) {
    const std::string_view bytes = peek(count);
    rest_.remove_prefix(bytes.size());
    return bytes;
  }

  /// Takes the rest, and returns its size.
  std::uint64_t drain() {
    std::uint64_t size = 0;
    while (const std::size_t count = take(window).size()) size += count;
    return size;
  }

  /// A line may end in LF, CR or both.
  bool next_line(std::string_view& line) {
    if (line_ == 0 && peek(3) == "\xEF\xBB\xBF") take(3);
    std::size_t end = 0;
    do {
      while (end < rest_.size() && static_cast<unsigned char>(rest_[end]) > '\r') ++end;
      if (end > max_line_bytes)
        remarks_.refuse_line(line_ + 1,
                             {"it is past the limit on size, ", max_line_bytes, " bytes"});
      if (end == rest_.size()) {
        if (!refill()) break;
      } else if (rest_[end] == '\n' || rest_[end] == '\r') {
        break;
      } else if (rest_[end++] == '\0') {
        remarks_.refuse_line(line_ + 1, {"it is not plain text in ASCII or UTF-8"});
      }
    } while (true);
    if (rest_.empty() || (end == 1 && rest_ == "\x1A")) return false;
    const std::string_view ending = peek(end + 2).substr(end);
    line = rest_.substr(0, end);
    rest_.remove_prefix(end + (ending == "\r\n" ? 2 : ending.empty() ? 0 : 1));
    ++line_;
    return true;
  }

  /// Of the last line taken.
  std::size_t line() const { return line_; }

  [[noreturn]] void refuse(std::initializer_list<Piece> cause) const {
    remarks_.refuse_line(line_, cause);
  }

  /// A finite one.
  double coordinate(std::string_view word) const {
    const std::optional<double> value = real_in_mesh_word(word);
    if (value && std::isfinite(*value)) return *value;
    if (word.empty()) refuse({"a vertex needs three coordinates"});
    refuse({quoted_text(word), " is not a finite number"});
  }

 private:
  static constexpr std::size_t window = 1 << 16;

  void check_system(bool succeeded) const {
    if (!succeeded)
      fail({"cannot read ", remarks_.name, ": ", std::generic_category().message(errno)});
  }

  [[noreturn]] void refuse_size() const {
    remarks_.refuse({"the file is past the limit on size, ", max_bytes_, " bytes (`max_bytes`)"});
  }

  TROPISM_NOINLINE bool refill() {
    if (file_ == nullptr || std::feof(file_.get()) != 0) return false;
    const std::size_t kept = rest_.size();
    if (kept != 0) std::memmove(buffer_.data(), rest_.data(), kept);
    if (buffer_.size() < 2 * kept + window) buffer_.resize(2 * kept + window);
    const std::size_t count = std::fread(&buffer_[kept], 1, buffer_.size() - kept, file_.get());
    check_system(std::ferror(file_.get()) == 0);
    if (count > bytes_left_) refuse_size();
    bytes_left_ -= count;
    rest_ = {buffer_.data(), kept + count};
    return count != 0;
  }

  const FileRemarks& remarks_;
  OwnedFile file_;
  std::string buffer_;
  std::string_view rest_;
  std::uint64_t bytes_left_ = 0, max_bytes_ = 0;
  std::size_t line_ = 0;
};

}  // namespace tropism::detail
