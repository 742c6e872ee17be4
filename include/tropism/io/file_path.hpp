#pragma once

#include <string>
#include <string_view>

namespace tropism {

/// The name of a file: text, or a std::filesystem::path, whose header is slow to compile and is
/// therefore left to those who use it. On Windows, text is UTF-8.
class FilePath {
 public:
  FilePath(const char* text) : text_(text) {}
  FilePath(const std::string& text) : text_(text) {}
  FilePath(std::string_view text) : text_(text) {}

  template <class Path>
  requires requires(const Path& path) { path.native(); }
  FilePath(const Path& path) {
    if constexpr (sizeof path.native()[0] == 1) {
      text_ = path.string();
    } else {  // where string() may be in a code page that cannot hold the name
      const auto text = path.u8string();
      text_.assign(text.begin(), text.end());
    }
  }

  const std::string& string() const { return text_; }

 private:
  std::string text_;
};

}  // namespace tropism
