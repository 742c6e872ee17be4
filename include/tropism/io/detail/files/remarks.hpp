#pragma once

#include <functional>
#include <string>
#include <tropism/detail/text.hpp>

namespace tropism::detail {

/// What a reader has to say about one file.
struct FileRemarks {
  std::string name;
  const std::function<void(const std::string&)>& listener;

  [[noreturn]] TROPISM_COLD void refuse(std::initializer_list<Piece> cause) const {
    fail({name, ": ", join(cause)});
  }

  [[noreturn]] TROPISM_COLD void refuse_line(std::size_t line,
                                             std::initializer_list<Piece> cause) const {
    fail({name, ": line ", line, ": ", join(cause)});
  }

  /// For an assumption, or for something passed over that is no part of what was asked for.
  TROPISM_COLD void note(std::initializer_list<Piece> sentence) const {
    if (listener) listener(join({name, ": ", join(sentence)}));
  }

  /// For content that the result lacks. With nobody to tell, it is an error.
  TROPISM_COLD void note_loss(std::initializer_list<Piece> sentence) const {
    if (!listener) refuse({join(sentence), "; set `note` to allow that"});
    note(sentence);
  }
};

/// Lines of one sort, to be remarked on together.
struct LineTally {
  std::size_t count = 0, first = 0;

  explicit operator bool() const { return count != 0; }

  void add(std::size_t line) {
    if (count++ == 0) first = line;
  }

  /// "1 row (line 7)", or "3 rows (from line 7)".
  std::string of(std::string_view noun) const {
    return join({count, " ", noun, count == 1 ? " (line " : "s (from line ", first, ")"});
  }
};

}  // namespace tropism::detail
