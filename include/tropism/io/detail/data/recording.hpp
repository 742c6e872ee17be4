#pragma once
// A CSV file that grows while a run goes on. Unlike the other writers it writes in place, and hands
// each step's rows to the system at once, so that a run that is killed leaves all its earlier
// steps.

#include <cerrno>
#include <charconv>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <system_error>
#include <tropism/detail/text.hpp>
#include <tropism/geometry/callback.hpp>
#include <tropism/io/detail/files/file_system.hpp>
#include <tropism/io/detail/files/owned_file.hpp>
#include <tropism/io/file_path.hpp>
#include <vector>

namespace tropism::detail {

class Recording {
 public:
  /// Receives the cells of a row, as they stand in the file.
  using RowSink = Callback<void(const std::vector<std::string>&)>;

  /// With no path, it writes nothing.
  explicit Recording(const FilePath& path) : path_(path.string()) {}

  void start(const std::string& header) {
    open("wb");
    write(header + '\n');
  }

  /// Goes on from the rows of steps before `step`, which `keep` is shown, and drops the others.
  void resume(const std::string& header, std::uint64_t step, RowSink keep) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(system_path(path_), error) ||
        descriptor_named(path_) >= 0 || std::filesystem::file_size(system_path(path_), error) == 0)
      return start(header);
    open("rb");
    std::vector<std::string> cells;
    std::uintmax_t kept = read_row(cells);
    if (kept == 0 || header_of(cells) != header)
      fail({"cannot resume ", path_, ": its first line should have the columns ", header});
    for (std::size_t row = 2, size = 0;; ++row, kept += size) {
      size = read_row(cells);
      if (size == 0 && cells.size() == 1) break;
      std::uint64_t own_step = 0;
      const char* const end = cells[0].data() + cells[0].size();
      if (cells[0].empty() || std::from_chars(cells[0].data(), end, own_step).ptr != end)
        fail({"cannot resume ", path_, ": row ", row, " does not start with a step"});
      if (own_step >= step) break;
      if (size == 0) fail({"cannot resume ", path_, ": row ", row, " has no line ending"});
      keep(cells);
    }
    check(std::ferror(file_.get()) == 0);
    file_.reset();
    std::filesystem::resize_file(system_path(path_), kept, error);
    if (error) fail({"cannot write ", path_, ": ", error.message()});
    open("ab");
  }

  /// Goes on from the end of the file, as it is.
  void append() { open("ab"); }

  /// Takes whole rows.
  void write(const std::string& rows) {
    if (!file_) return;
    check(std::fwrite(rows.data(), 1, rows.size(), file_.get()) == rows.size() &&
          std::fflush(file_.get()) == 0);
  }

 private:
  void open(const char* mode) {
    if (path_.empty()) return;
    file_.reset(mode[0] == 'w' ? open_in_place(path_) : open_file(path_, mode));
    check(file_ != nullptr);
    if (mode[0] != 'r') std::setvbuf(file_.get(), nullptr, _IONBF, 0);  // a buffer would split rows
  }

  /// Returns the row's size in bytes, or 0 if the file ends before the row does.
  std::size_t read_row(std::vector<std::string>& cells) {
    cells.assign(1, {});
    bool quoted = false;
    for (std::size_t size = 1;; ++size) {
      const int next = std::getc(file_.get());
      if (next == EOF) return 0;
      quoted ^= next == '"';
      if (!quoted && next == '\n') return size;
      if (!quoted && next == ',') {
        cells.emplace_back();
      } else if (quoted || next != '\r') {
        cells.back() += static_cast<char>(next);
      }
    }
  }

  /// Without the byte-order mark that some editors add.
  static std::string header_of(const std::vector<std::string>& cells) {
    std::string header;
    for (const std::string& cell : cells) header += (&cell == cells.data() ? "" : ",") + cell;
    return header.starts_with("\xef\xbb\xbf") ? header.substr(3) : header;
  }

  void check(bool succeeded) const {
    if (!succeeded) fail({"cannot write ", path_, ": ", std::generic_category().message(errno)});
  }

  std::string path_;
  OwnedFile file_;
};

}  // namespace tropism::detail
