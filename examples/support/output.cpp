#include "output.hpp"

#include <cctype>
#include <tropism/io/csv.hpp>
#include <tropism/io/svg.hpp>

namespace tp = tropism;
namespace fs = std::filesystem;

namespace {

struct Format {
  const char* extension;
  void (*write)(const fs::path&, const tp::Scene&, const tp::PictureSettings&);
};

constexpr Format formats[] = {
    {".svg", tp::write_svg},
    {".csv", [](const fs::path& path, const tp::Scene& scene,
                const tp::PictureSettings&) { tp::write_csv(path, scene); }},
};

const Format& format_of(const std::string& path) {
  std::string extension = fs::path(path).extension().string();
  for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  for (const Format& format : formats)
    if (extension == format.extension) return format;
  tp::detail::fail({"--out ", path, ": the extension must be one of ", known_extensions()});
}

}  // namespace

std::string known_extensions() {
  std::string list;
  for (const Format& format : formats)
    list.append(list.empty() ? "" : " ").append(format.extension);
  return list;
}

void check_output(const std::string& path) {
  format_of(path);
  const fs::path folder = fs::absolute(path).parent_path();
  if (!fs::is_directory(folder))
    tp::detail::fail({"--out ", path, ": there is no folder ", folder.string()});
}

void write_output(const std::string& path, const tp::Scene& scene,
                  const tp::PictureSettings& picture) {
  format_of(path).write(path, scene, picture);
}
