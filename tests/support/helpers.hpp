#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <tropism/core/world_settings.hpp>
#include <vector>

#include "catch.hpp"

namespace tp = tropism;

/// A folder that is deleted with everything in it.
class ScratchFolder {
 public:
  ScratchFolder()
      : path_(std::filesystem::temp_directory_path() /
              ("tropism-" + std::to_string(std::random_device()()))) {
    std::filesystem::create_directories(path_);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

inline std::string read_file(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

inline std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts(1);
  for (const char c : text) c == separator ? (void)parts.emplace_back() : parts.back().push_back(c);
  return parts;
}

inline std::filesystem::path data_file(const std::string& name) {
  return std::filesystem::path(TEST_DATA_FOLDER) / name;
}

template <class A, class B>
bool close_to(const A& a, const B& b, double tolerance = 1e-6) {
  return static_cast<double>(tp::length(a - b)) <= tolerance;
}

/// `settings` on `threads` threads, which share even the smallest work.
inline tp::WorldSettings threaded(tp::WorldSettings settings, std::size_t threads) {
  settings.threads = threads;
  settings.grain = 1;
  return settings;
}

inline std::vector<tp::Kernel> available_kernels() {
  std::vector<tp::Kernel> kernels;
  for (const tp::Kernel kernel :
       {tp::Kernel::scalar, tp::Kernel::vector128, tp::Kernel::avx2, tp::Kernel::avx512})
    if (tp::is_available(kernel)) kernels.push_back(kernel);
  return kernels;
}
