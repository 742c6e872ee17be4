#pragma once

#include <functional>
#include <string>
#include <tropism/detail/text.hpp>
#include <tropism/geometry/require.hpp>
#include <vector>

namespace tropism {

/// For reading a table. What is left unset is worked out from the file.
struct CsvSettings {
  char separator = 0;     ///< a space stands for any run of blanks
  char decimal_mark = 0;  ///< '.' or ','
  /// A heading for each column, in place of any that the file has.
  std::vector<std::string> columns = {};
  /// The headings of x, y and perhaps z.
  std::vector<std::string> coordinates = {};
  /// The millimetres in one unit of the coordinates. 0 believes the headings.
  double unit = 0;
  /// Keeps only the rows that have this in the column `kind`.
  std::string kind = {};
  std::size_t max_bytes = 1'000'000'000;
  /// Is told what was passed over or assumed. Without it, losing content is an error.
  std::function<void(const std::string&)> note = {};

  void validate() const {
    if (separator == '"' || separator == '\n' || separator == '\r')
      detail::fail({"separator must not be a quote or a line break"});
    if (decimal_mark != 0 && decimal_mark != '.' && decimal_mark != ',')
      detail::fail({"decimal_mark must be '.' or ','"});
    if (coordinates.size() == 1 || coordinates.size() > 3)
      detail::fail({"coordinates must have 2 or 3 headings, not ", coordinates.size()});
    require_non_negative("unit", unit);
  }
};

}  // namespace tropism
