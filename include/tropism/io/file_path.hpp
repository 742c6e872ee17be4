#pragma once

#include <string>
#include <string_view>

namespace tropism {

/// The name of a file: text, or a std::filesystem::path, whose header is slow to compile and is
/// therefore left to those who use it.
class FilePath {
 public:
  FilePath(const char* text) : text_(text) {}
  FilePath(const std::string& text) : text_(text) {}
  FilePath(std::string_view text) : text_(text) {}

  template <class Path>
  requires requires(const Path& path) { path.native(); }
  FilePath(const Path& path) : text_(path.string()) {}

  const std::string& string() const { return text_; }

 private:
  std::string text_;
};

}  // namespace tropism
