#pragma once
// A DXF file is a list of tags, each a group code and a value: two lines of text or, in a binary
// file, bytes whose type follows from the code. A tag of code 0 starts a record.

#include <bit>
#include <cmath>
#include <tropism/adapters/detail/drawings/words.hpp>
#include <tropism/detail/read_real.hpp>
#include <tropism/geometry/vector.hpp>

namespace tropism::detail::drawings {

struct DxfTag {
  int code = -1;
  std::string_view text;
  double binary = 0;  ///< the value, if `is_binary`
  bool is_binary = false;
};

/// Reads tags in turn. `place` is the offset of what was last looked at, for errors.
class DxfCursor {
 public:
  static constexpr std::string_view binary_mark{"AutoCAD Binary DXF\r\n\x1a\0", 22};

  DxfCursor(std::string_view bytes, std::size_t& place)
      : bytes_(bytes), place_(place), is_binary_(bytes.starts_with(binary_mark)) {
    if (is_binary_) at_ = binary_mark.size();
    if (bytes.starts_with("\xef\xbb\xbf")) at_ = 3;
    while (!is_binary_ && at_ < bytes.size() && TextCursor::is_blank(bytes[at_])) ++at_;
    has_short_codes_ = is_binary_ && bytes.size() > 23 && bytes[23] != 0;  // before R13
  }

  std::size_t offset() const { return at_; }
  void seek(std::size_t offset) { at_ = offset; }
  bool is_at_end() const { return at_ == bytes_.size(); }

  DxfTag next() {
    place_ = at_;
    if (is_binary_) return next_binary();
    const std::string_view digits = line();
    int code = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), code);
    if (error != std::errc() || end != digits.data() + digits.size())
      fail({"expected a DXF group code, not ", quoted_text(digits)});
    return {code, line()};
  }

  double number(const DxfTag& tag) const {
    std::optional<double> value = tag.binary;
    if (!tag.is_binary) {
      const std::string_view text = tag.text.substr(tag.text.starts_with('+') ? 1 : 0);
      value = read_real(text);
      if (const std::size_t comma = value ? text.npos : text.find(','); comma != text.npos)
        value = read_real(join({text.substr(0, comma), ".", text.substr(comma + 1)}));
    }
    if (value && std::isfinite(*value)) return *value;
    if (!tag.is_binary) place_ = static_cast<std::size_t>(tag.text.data() - bytes_.data());
    fail({"group ", tag.code, " needs a number, not ", quoted_text(tag.text)});
  }

  void blame(std::size_t offset) const { place_ = offset; }

 private:
  [[noreturn]] static void refuse_end() { fail({"the file is cut short"}); }

  std::string_view line() {
    if (is_at_end()) refuse_end();
    const std::size_t start = at_;
    while (at_ < bytes_.size() && bytes_[at_] != '\n' && bytes_[at_] != '\r') ++at_;
    const std::string_view text = bytes_.substr(start, at_ - start);
    if (bytes_.substr(at_).starts_with('\r')) ++at_;
    if (bytes_.substr(at_).starts_with('\n')) ++at_;
    return stripped(text);
  }

  std::string_view take(std::size_t count) {
    if (count > bytes_.size() - at_) refuse_end();
    return bytes_.substr(std::exchange(at_, at_ + count), count);
  }

  std::uint64_t little_endian(std::size_t size) {
    const std::string_view bytes = take(size);
    std::uint64_t bits = 0;
    while (size-- > 0) bits = bits << 8 | static_cast<unsigned char>(bytes[size]);
    return bits;
  }

  DxfTag next_binary() {
    auto code = static_cast<int>(little_endian(has_short_codes_ ? 1 : 2));
    if (has_short_codes_ && code == 255) code = static_cast<int>(little_endian(2));
    const auto in = [code](int low, int high) { return code >= low && code <= high; };
    const auto valued = [code](auto value) {
      return DxfTag{code, "", static_cast<double>(value), true};
    };
    if (in(10, 59) || in(110, 149) || in(210, 239) || in(460, 469) || in(1010, 1059))
      return valued(std::bit_cast<double>(little_endian(8)));
    if (in(60, 79) || in(170, 179) || in(270, 289) || in(370, 389) || in(400, 409) ||
        in(1060, 1070))
      return valued(static_cast<std::int16_t>(little_endian(2)));
    if (in(90, 99) || in(420, 429) || in(440, 459) || code == 1071)
      return valued(static_cast<std::int32_t>(little_endian(4)));
    if (in(160, 169)) return valued(little_endian(8));
    if (in(290, 299)) return valued(little_endian(1));
    if (in(310, 319) || code == 1004) return {code, take(little_endian(1))};
    const std::string_view text = take(bytes_.find('\0', at_) - at_);
    take(1);
    return {code, text};
  }

  std::string_view bytes_;
  std::size_t& place_;
  std::size_t at_ = 0;
  bool is_binary_, has_short_codes_;
};

/// One entity, or other record, at a time.
class DxfRecord {
 public:
  explicit DxfRecord(const DxfCursor& from) : cursor(from) {}

  DxfCursor cursor;
  std::string_view type;
  std::vector<DxfTag> tags;  ///< without comments and applications' own data
  std::size_t start = 0;

  /// Reads the next record.
  void advance() {
    DxfTag tag;
    while (tag.code != 0) {
      start = cursor.offset();
      tag = cursor.next();
    }
    type = tag.text;
    tags.clear();
    for (bool is_own = true; type != "EOF" && !cursor.is_at_end();) {
      const std::size_t before = cursor.offset();
      tag = cursor.next();
      if (tag.code == 0) {
        cursor.seek(before);
        break;
      }
      is_own = is_own && tag.code != 101;  // an embedded object follows
      if (is_own && tag.code < 999) tags.push_back(tag);
    }
    cursor.blame(start);
  }

  const DxfTag* find(int code) const {
    for (const DxfTag& tag : tags)
      if (tag.code == code) return &tag;
    return nullptr;
  }

  std::string_view text(int code) const { return find(code) != nullptr ? find(code)->text : ""; }

  double number(int code, double otherwise = 0) const {
    const DxfTag* tag = find(code);
    return tag != nullptr ? cursor.number(*tag) : otherwise;
  }

  int whole(int code, int otherwise = 0) const {
    return static_cast<int>(std::clamp(number(code, otherwise), -2e9, 2e9));
  }

  double needed(int code) const {
    if (find(code) == nullptr) fail({excerpt(type), " lacks group ", code});
    return number(code);
  }

  Vec3 point(int code) const { return {needed(code), needed(code + 10), number(code + 20)}; }
  Vec3 point_or_zero(int code) const {
    return {number(code), number(code + 10), number(code + 20)};
  }
};

}  // namespace tropism::detail::drawings
