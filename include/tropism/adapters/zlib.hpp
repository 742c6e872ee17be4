#pragma once
// Pattern files packed with gzip, such as Golly's .rle.gz and .mc.gz. Link with zlib: -lz.

#include <zlib.h>

#include <memory>
#include <tropism/io/patterns.hpp>

namespace tropism {

/// As read_pattern(), for a file that may be packed. `max_bytes` limits the unpacked text.
inline Life read_gzip_pattern(const FilePath& path, const PatternSettings& settings = {}) {
  const std::string& name = path.string();
  const auto close = [](gzFile opened) { gzclose(opened); };
  const std::unique_ptr<gzFile_s, decltype(close)> file(gzopen(name.c_str(), "rb"), close);
  const auto check = [&name](bool succeeded) {
    if (!succeeded)
      detail::fail({"cannot read ", name, ": ", std::generic_category().message(errno)});
  };
  check(file != nullptr);
  std::string text;
  char piece[1 << 14];
  for (int count = 0; (count = gzread(file.get(), piece, sizeof piece)) > 0;) {
    const auto size = static_cast<std::size_t>(count);
    if (size > settings.max_bytes - text.size()) detail::refuse_file_size(name, settings.max_bytes);
    text.append(piece, size);
  }
  int status = Z_OK;
  gzerror(file.get(), &status);
  check(status != Z_ERRNO);
  if (status != Z_OK) detail::fail({name, ": the gzip file is damaged or cut short"});
  return parse_pattern(std::move(text), settings, name);
}

}  // namespace tropism
