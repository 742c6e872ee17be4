#include <cinttypes>
#include <cstdio>
#include <filesystem>
#include <tropism/app/detail/results.hpp>
#include <tropism/app/detail/words.hpp>
#include <tropism/detail/text.hpp>
#include <tropism/io/detail/files/unit_words.hpp>

namespace tropism::detail::app {

namespace fs = std::filesystem;

#if defined(TROPISM_EXAMPLE_PICTURES)
constexpr std::string_view default_folder = TROPISM_EXAMPLE_PICTURES "/";
#else
constexpr std::string_view default_folder;
#endif

std::string extension_of(const std::string& path) {
  return in_lower_case(fs::path(path).extension().string());
}

bool is_listed(const std::string& extension, std::string_view list) {
  return !extension.empty() && (std::string(list) + ' ').find(extension + ' ') != std::string::npos;
}

bool has_extension(const std::string& path, std::string_view list) {
  return is_listed(extension_of(path), list);
}

bool is_same_file(const std::string& one, const std::string& other) {
  const auto real = [](const std::string& name) {
    std::error_code error;  // as for a pipe that /dev/stdin leads to
    const fs::path path = fs::weakly_canonical(fs::absolute(name), error);
    return error ? fs::absolute(name) : path;
  };
  return !one.empty() && !other.empty() && real(one) == real(other);
}

void check_outputs(const std::vector<std::string>& paths, std::string_view extensions,
                   bool is_silent) {
  if (is_silent && !paths.empty()) fail({"--out and --no-output contradict each other"});
  for (const std::string& path : paths) {
    if (!has_extension(path, extensions))
      fail({"--out ", path, ": the extension must be one of ", extensions});
    const fs::path folder = fs::absolute(path).parent_path();
    if (!fs::is_directory(folder)) fail({"--out ", path, ": there is no folder ", folder.string()});
  }
}

std::string default_stem(const std::string& program_name) {
  const std::string name = dashed(program_name);
  return join({default_folder, name.empty() ? "picture" : name});
}

void make_default_folder() {
  if (is_example()) fs::create_directories(default_folder);
}

bool is_example() { return !default_folder.empty(); }

void print_hash(std::uint64_t hash) { std::printf("hash: %016" PRIx64 "\n", hash); }

}  // namespace tropism::detail::app
