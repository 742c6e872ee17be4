#pragma once

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <tropism/detail/text.hpp>
#include <tropism/io/detail/files/opening.hpp>
#include <tropism/io/detail/files/owned_file.hpp>
#include <tropism/io/file_path.hpp>

namespace tropism::detail {

[[noreturn]] TROPISM_COLD inline void refuse_file_size(std::string_view name, std::size_t limit) {
  fail({name, ": the file is past the limit on size, ", limit, " bytes"});
}

/// It may be a pipe, whose size is not known beforehand.
TROPISM_COLD inline std::string read_whole_file(const FilePath& path, std::size_t limit) {
  const std::string& name = path.string();
  const auto check = [&](bool succeeded) {
    if (!succeeded) fail({"cannot read ", name, ": ", std::generic_category().message(errno)});
  };
  const OwnedFile file(open_file(name, "rb"));
  check(file != nullptr);
  std::string bytes;
  std::error_code unknown;
  if (const std::uintmax_t size = std::filesystem::file_size(system_path(name), unknown);
      !unknown) {
    if (size > limit) refuse_file_size(name, limit);
    bytes.reserve(size);
  }
  char piece[1 << 14];
  while (const std::size_t count = std::fread(piece, 1, sizeof piece, file.get())) {
    if (count > limit - bytes.size()) refuse_file_size(name, limit);
    bytes.append(piece, count);
  }
  check(std::ferror(file.get()) == 0);
  return bytes;
}

}  // namespace tropism::detail
