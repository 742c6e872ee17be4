#pragma once
// Where the weights are, when nothing has a weight's name.

#include <map>
#include <tropism/io/detail/edges/row_numbers.hpp>
#include <tropism/io/detail/files/remarks.hpp>

namespace tropism::detail {

/// Finds the one column or attribute that mostly holds numbers.
class WeightSearch {
 public:
  void add(std::string_view name, std::string_view value) {
    if (!value.empty() && !RowNumbers::is_label({name})) leads_[name] += is_numeral(value) ? 1 : -1;
  }

  /// Empty if there is none, or several, which is a loss. `remedy` tells how to choose among those.
  std::string_view sole(const FileRemarks& remarks, std::string_view remedy) const {
    std::vector<std::string_view> names;
    for (const auto& [name, lead] : leads_)
      if (lead >= 0) names.push_back(name);
    if (names.size() > 1)
      remarks.note_loss({"took no weights, as they could be ", quoted_name(names[0]), " or ",
                         quoted_name(names[1]), "; ", remedy});
    return names.size() == 1 ? names[0] : std::string_view();
  }

 private:
  std::map<std::string_view, std::int64_t> leads_;  ///< of numbers over other values
};

}  // namespace tropism::detail
