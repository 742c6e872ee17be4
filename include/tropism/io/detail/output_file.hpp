#pragma once

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <string>
#include <system_error>
#include <tropism/geometry/detail/text.hpp>
#include <utility>

#if __has_include(<unistd.h>) && !defined(_WIN32)
#include <unistd.h>
#define TROPISM_HAS_FSYNC 1
#endif

namespace tropism::detail {

/// Writes beside the target and renames on commit(), so a failure leaves the old file whole. A
/// device or a pipe, such as /dev/stdout, is written directly.
class OutputFile {
 public:
  TROPISM_COLD explicit OutputFile(const std::filesystem::path& path) : name_(path.string()) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::file_status old = fs::status(path, error);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
      file_ = std::fopen(name_.c_str(), "wb");
      check(file_ != nullptr);
      return;
    }
    target_ =
        fs::exists(old) ? fs::canonical(path, error).string() : name_;  // through symbolic links
    if (fs::exists(old)) {  // renaming would otherwise replace a read-only file
      std::FILE* probe = std::fopen(name_.c_str(), "r+b");
      check(probe != nullptr && std::fclose(probe) == 0);
    }
    for (int attempt = 0; file_ == nullptr; ++attempt) {
      partial_ = join({target_, ".", attempt, ".part"});
      file_ = std::fopen(partial_.c_str(), "wbx");
      check(file_ != nullptr || errno == EEXIST);
    }
    if (fs::exists(old)) fs::permissions(partial_, old.permissions(), error);
  }

  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  TROPISM_COLD ~OutputFile() {
    if (file_ != nullptr) std::fclose(file_);
    if (!partial_.empty()) std::remove(partial_.c_str());
  }

  TROPISM_NOINLINE void write(std::string_view bytes) {
    buffer_ += bytes;
    if (buffer_.size() >= 1 << 16) flush();
  }

  TROPISM_NOINLINE void write(std::initializer_list<Piece> pieces) {
    for (const Piece& piece : pieces) write(piece.view());
  }

  TROPISM_COLD void commit() {
    flush();
    check(std::fflush(file_) == 0);
#if defined(TROPISM_HAS_FSYNC)
    check(partial_.empty() || ::fsync(::fileno(file_)) == 0 || errno == EINVAL);
#endif
    check(std::fclose(std::exchange(file_, nullptr)) == 0);
    if (partial_.empty()) return;
    std::error_code error;
    std::filesystem::rename(partial_, target_, error);
    if (error) refuse(error);
    partial_.clear();
  }

 private:
  void flush() {
    check(std::fwrite(buffer_.data(), 1, buffer_.size(), file_) == buffer_.size());
    buffer_.clear();
  }

  void check(bool succeeded) const {
    if (!succeeded) refuse({errno, std::generic_category()});
  }

  [[noreturn]] TROPISM_COLD void refuse(std::error_code error) const {
    fail({"cannot write ", name_, ": ", error.message()});
  }

  std::string name_, target_, partial_, buffer_;
  std::FILE* file_ = nullptr;
};

}  // namespace tropism::detail
