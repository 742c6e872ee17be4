#pragma once
// Small PNG and JPEG files, made in memory.

#include <stb/stb_image_write.h>

#include <string>
#include <tropism/io/detail/files/crc32.hpp>
#include <vector>

namespace image_files {

inline std::string bytes_of(std::size_t value, int size, bool big_endian = true) {
  std::string bytes;
  for (int i = 0; i < size; ++i)
    bytes += static_cast<char>(value >> 8 * (big_endian ? size - 1 - i : i));
  return bytes;
}

inline std::string chunk(const std::string& type, const std::string& data) {
  tropism::detail::Crc32 checksum;
  checksum.add(type + data);
  return bytes_of(data.size(), 4) + type + data + bytes_of(checksum.value(), 4);
}

enum ColourType : unsigned { grey = 0, rgb = 2, palette = 3, grey_alpha = 4, rgba = 6 };

/// Uncompressed. `rows` go from the top, with a number for each byte or, at 16 bits, each two.
inline std::string png(unsigned width, ColourType type, unsigned depth,
                       const std::vector<std::vector<unsigned>>& rows,
                       const std::string& chunks = "") {
  std::string raw;
  for (const auto& row : rows) {
    raw += '\0';
    for (const unsigned sample : row) raw += bytes_of(sample, depth == 16 ? 2 : 1);
  }
  unsigned low = 1, high = 0;
  for (const char byte : raw) {
    low = (low + static_cast<unsigned char>(byte)) % 65521;
    high = (high + low) % 65521;
  }
  return "\x89PNG\r\n\x1a\n" +
         chunk("IHDR", bytes_of(width, 4) + bytes_of(rows.size(), 4) + bytes_of(depth, 1) +
                           bytes_of(type, 4, false)) +
         chunks +
         chunk("IDAT", "\x78\x01\x01" + bytes_of(raw.size(), 2, false) +
                           bytes_of(~raw.size(), 2, false) + raw + bytes_of(high << 16 | low, 4)) +
         chunk("IEND", "");
}

/// Each of `rows` of greys becomes a block of 8 by 8 pixels. `exif` may be empty.
inline std::string jpeg(const std::vector<std::vector<unsigned>>& rows,
                        const std::string& exif = "") {
  const std::size_t width = 8 * rows[0].size(), height = 8 * rows.size();
  std::string pixels, file;
  for (std::size_t i = 0; i < width * height; ++i)
    pixels += bytes_of(rows[i / width / 8][i % width / 8], 1);
  const auto append = [](void* to, void* data, int size) {
    static_cast<std::string*>(to)->append(static_cast<char*>(data), static_cast<std::size_t>(size));
  };
  stbi_write_jpg_to_func(append, &file, static_cast<int>(width), static_cast<int>(height), 1,
                         pixels.data(), 100);
  if (!exif.empty())
    file.insert(2, "\xFF\xE1" + bytes_of(exif.size() + 8, 2) + "Exif" + bytes_of(0, 2) + exif);
  return file;
}

/// A directory with a width and an orientation.
inline std::string exif(unsigned orientation, bool big_endian) {
  std::string tiff = big_endian ? "MM" : "II";
  const std::pair<unsigned, int> numbers[] = {
      {42, 2},    {8, 4}, {2, 2}, {0x100, 2},       {4, 2}, {1, 4}, {7, 4},
      {0x112, 2}, {3, 2}, {1, 4}, {orientation, 2}, {0, 2}, {0, 4}};
  for (const auto& [value, size] : numbers) tiff += bytes_of(value, size, big_endian);
  return tiff;
}

}  // namespace image_files
