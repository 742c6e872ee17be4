#pragma once

#include <cstring>
#include <system_error>
#include <tropism/detail/text.hpp>
#include <tropism/io/detail/files/file_system.hpp>
#include <tropism/io/file_path.hpp>
#include <utility>

namespace tropism::detail {

/// Writes beside the target and renames on commit(), so a failure leaves the old file whole. A
/// device, a pipe, or a descriptor such as /dev/stdout is written directly.
class OutputFile {
 public:
  TROPISM_COLD explicit OutputFile(const FilePath& path) : name_(path.string()), target_(name_) {
    const FileStatus old = status_of(name_.c_str());
    if (old.exists && (!old.is_regular || descriptor_named(name_) >= 0)) {
      file_ = open_in_place(name_);
      check(file_ != nullptr);
      return;
    }
    if (old.exists) {  // renaming would otherwise replace a read-only file, or a symbolic link
      std::FILE* probe = open_file(name_, "r+b");
      check(probe != nullptr && std::fclose(probe) == 0);
      target_ = without_links(name_);
    }
    for (int attempt = 0; file_ == nullptr; ++attempt) {
      partial_ = join({target_, ".", attempt, ".part"});
      file_ = create_file(partial_);
      check(file_ != nullptr || errno == EEXIST);
    }
    if (old.exists) set_permissions(partial_.c_str(), old.permissions);
  }

  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  TROPISM_COLD ~OutputFile() {
    if (file_ != nullptr) std::fclose(file_);
    if (!partial_.empty()) remove_file(partial_);
  }

  TROPISM_NOINLINE void write(std::string_view bytes) {
    if (bytes.size() > sizeof buffer_ - used_) {
      flush();
      put(bytes.data(), bytes.size());
    } else if (!bytes.empty()) {
      std::memcpy(buffer_ + used_, bytes.data(), bytes.size());
      used_ += bytes.size();
    }
  }

  TROPISM_NOINLINE void write(std::initializer_list<Piece> pieces) {
    for (const Piece& piece : pieces) write(piece.view());
  }

  TROPISM_COLD void commit() {
    flush();
    check(std::fflush(file_) == 0 && (partial_.empty() || sync_to_disk(file_)));
    check(std::fclose(std::exchange(file_, nullptr)) == 0);
    check(partial_.empty() || replace_file(partial_.c_str(), target_.c_str()));
    partial_.clear();
  }

 private:
  void flush() { put(buffer_, std::exchange(used_, 0)); }
  void put(const char* bytes, std::size_t size) {
    check(std::fwrite(bytes, 1, size, file_) == size);
  }

  TROPISM_NOINLINE void check(bool succeeded) const {
    if (!succeeded) fail({"cannot write ", name_, ": ", std::generic_category().message(errno)});
  }

  std::string name_, target_, partial_;
  std::FILE* file_ = nullptr;
  std::size_t used_ = 0;
  char buffer_[1 << 15];
};

}  // namespace tropism::detail
