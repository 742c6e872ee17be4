#include "results.hpp"

#include <cctype>
#include <cinttypes>
#include <cstdio>
#include <filesystem>
#include <tropism/detail/text.hpp>

namespace fs = std::filesystem;
using tropism::detail::fail;

std::string lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

std::string extension_of(const std::string& path) {
  return lower_case(fs::path(path).extension().string());
}

bool is_among(const std::string& extension, std::string_view list) {
  return !extension.empty() && (std::string(list) + ' ').find(extension + ' ') != std::string::npos;
}

void check_outputs(const std::vector<std::string>& paths, std::string_view extensions,
                   bool is_silent) {
  if (is_silent && !paths.empty()) fail({"--out and --no-output contradict each other"});
  for (const std::string& path : paths) {
    if (!is_among(extension_of(path), extensions))
      fail({"--out ", path, ": the extension must be one of ", extensions});
    const fs::path folder = fs::absolute(path).parent_path();
    if (!fs::is_directory(folder)) fail({"--out ", path, ": there is no folder ", folder.string()});
  }
}

void print_hash(std::uint64_t hash) { std::printf("hash: %016" PRIx64 "\n", hash); }
