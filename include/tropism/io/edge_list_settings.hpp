#pragma once

#include <optional>
#include <tropism/io/csv_settings.hpp>

namespace tropism {

/// What a table seems to hold. Whole numbers with no header can be `links_or_points`.
enum class TableContents { other, links, links_or_points };

/// For reading an edge list. What is left unset is worked out from the file.
struct EdgeListSettings {
  char separator = 0;     ///< a space stands for any run of blanks
  char decimal_mark = 0;  ///< '.' or ','
  /// A heading for each column, in place of any that the file has: "source", "target", "weight".
  std::vector<std::string> columns = {};
  std::optional<bool> has_header = {};
  std::optional<bool> is_directed = {};
  std::size_t max_bytes = 1'000'000'000;
  /// Is told what was passed over or assumed. Without it, losing content is an error.
  std::function<void(const std::string&)> note = {};

  void validate() const {
    CsvSettings{.separator = separator, .decimal_mark = decimal_mark}.validate();
  }
};

}  // namespace tropism
