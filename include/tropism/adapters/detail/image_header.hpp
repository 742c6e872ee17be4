#pragma once
// What stb does not tell of a PNG or JPEG file: whether it is whole, and which way up it goes.

#include <cstdint>
#include <string_view>
#include <tropism/detail/text.hpp>
#include <tropism/io/detail/files/crc32.hpp>

namespace tropism::detail {

class ImageHeader {
 public:
  std::uint32_t width = 0, height = 0;  ///< as stored
  std::uint32_t orientation = 1;        ///< EXIF's, from 1 to 8
  std::uint32_t frames = 1;

  /// Throws, naming the file, unless `bytes` is a whole PNG or JPEG.
  ImageHeader(std::string_view bytes, std::string_view name) : name_(name) {
    if (bytes.starts_with("\x89PNG\r\n\x1a\n")) {
      read_png(bytes.substr(8));
    } else if (bytes.starts_with("\xFF\xD8\xFF")) {
      read_jpeg(bytes.substr(2));
    } else {
      refuse_format(bytes);
    }
    if (width == 0 || height == 0) fail({name_, ": the image has no pixels"});
  }

 private:
  /// Zero if it would lie past the end.
  static std::uint32_t number(std::string_view bytes, std::uint64_t at, std::size_t size,
                              bool big_endian = true) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < size && at + size <= bytes.size(); ++i) {
      const auto place = static_cast<std::size_t>(at) + (big_endian ? i : size - 1 - i);
      value = value << 8 | static_cast<unsigned char>(bytes[place]);
    }
    return value;
  }

  std::string_view take(std::string_view& bytes, std::uint64_t count) const {
    if (count > bytes.size()) fail({name_, ": the file is cut short"});
    const std::string_view taken = bytes.substr(0, static_cast<std::size_t>(count));
    bytes.remove_prefix(taken.size());
    return taken;
  }

  [[noreturn]] void refuse_format(std::string_view bytes) const {
    if (bytes.empty()) fail({name_, ": the file is empty"});
    static constexpr struct {
      std::size_t at;
      std::string_view mark, format;
    } others[] = {{0, "GIF8", "GIF"},        {0, "BM", "BMP"},    {0, "II*", "TIFF"},
                  {0, {"MM\0*", 4}, "TIFF"}, {8, "WEBP", "WebP"}, {4, "ftyp", "HEIC or AVIF"},
                  {0, "8BPS", "Photoshop"},  {0, "%PDF", "PDF"}};
    for (const auto& other : others)
      if (bytes.size() > other.at && bytes.substr(other.at).starts_with(other.mark))
        fail({name_, ": this is a ", other.format, " file: save it as PNG or JPEG"});
    fail({name_, ": this is not a PNG or JPEG file"});
  }

  void read_png(std::string_view bytes) {
    const Crc32 blank;
    for (std::string_view type; type != "IEND";) {
      const std::uint64_t size = number(take(bytes, 4), 0, 4);
      const std::string_view chunk = take(bytes, 4 + size), data = chunk.substr(4);
      const std::uint32_t expected = number(take(bytes, 4), 0, 4);
      type = chunk.substr(0, 4);
      if (type == "IHDR" || type == "PLTE" || type == "IDAT" || type == "tRNS") {
        Crc32 checksum = blank;
        checksum.add(chunk);
        if (checksum.value() != expected)
          fail({name_, ": the file is damaged: its ", type, " chunk fails its checksum"});
      }
      if (type == "IHDR") {
        width = number(data, 0, 4);
        height = number(data, 4, 4);
      }
      if (type == "acTL") frames = number(data, 0, 4);
      if (type == "eXIf") read_exif(data);
    }
  }

  void read_jpeg(std::string_view bytes) {
    constexpr std::uint32_t first_restart = 0xD0, end = 0xD9, scan = 0xDA, exif = 0xE1;
    for (bool has_scan = false;;) {
      take(bytes, bytes.find('\xFF'));
      take(bytes, bytes.find_first_not_of('\xFF'));
      const std::uint32_t marker = number(take(bytes, 1), 0, 1);
      if (marker == end && !has_scan) fail({name_, ": the image has no pixels"});
      if (marker == end) return;
      if (marker <= 1 || (marker >= first_restart && marker < end)) continue;  // these have no data
      const std::string_view data = take(bytes, number(take(bytes, 2), 0, 2) - 2);
      has_scan |= marker == scan;
      if (marker == exif && data.starts_with("Exif")) read_exif(data);
      if (marker >> 4 != 0xC || marker == 0xC4 || marker == 0xCC) continue;  // it starts no frame
      if (marker > 0xC2 || number(data, 0, 1) != 8)
        fail({name_, ": a lossless, arithmetic or 12-bit JPEG cannot be read: save it as PNG"});
      height = number(data, 1, 2);
      width = number(data, 3, 2);
    }
  }

  /// A TIFF header, and a directory of 12-byte entries. Viewers ignore a faulty one, as this does.
  void read_exif(std::string_view tiff) {
    constexpr std::uint32_t orientation_tag = 0x112;
    if (tiff.starts_with("Exif") && tiff.size() >= 6) tiff.remove_prefix(6);
    const bool big = tiff.starts_with("MM");
    const std::uint64_t directory = number(tiff, 4, 4, big);
    for (std::uint64_t i = 0; i < number(tiff, directory, 2, big); ++i) {
      const std::uint64_t entry = directory + 2 + 12 * i;
      if (entry >= tiff.size()) return;
      if (number(tiff, entry, 2, big) != orientation_tag) continue;
      const bool is_long = number(tiff, entry + 2, 2, big) == 4;
      const std::uint32_t value = number(tiff, entry + 8, is_long ? 4 : 2, big);
      if (value >= 1 && value <= 8) orientation = value;
    }
  }

  std::string_view name_;
};

}  // namespace tropism::detail
