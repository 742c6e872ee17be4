#pragma once

#include <set>
#include <tropism/adapters/detail/drawings/words.hpp>

namespace tropism::detail::drawings {

/// The layers that the user asked for, in either case, and those that the file has.
class LayerChoice {
 public:
  explicit LayerChoice(std::string_view list) : whole_(stripped(list)) {
    while (!list.empty())
      if (const std::string_view name = stripped(take_until(list, ",")); !name.empty())
        wanted_.push_back({name});
  }

  bool is_made() const { return !wanted_.empty(); }

  /// Notes a layer for listed().
  void offer(std::string_view name) {
    if (name.empty() || name == last_offered_) return;
    offered_.insert(last_offered_ = name);
  }

  bool takes(std::string_view name) {
    bool is_taken = false;
    for (Wanted& wanted : wanted_)
      if (spells(name, wanted.name) || spells(name, whole_)) is_taken = wanted.is_found = true;
    return is_taken;
  }

  /// The file's layers, or an empty string.
  std::string listed() const {
    std::vector<std::string> names;
    for (const std::string_view name : offered_)
      if (names.size() < 100) names.push_back(as_typed(name));
    return names.empty() ? "" : in_a_row(names, offered_.size());
  }

  void require_found() const {
    for (const Wanted& wanted : wanted_)
      if (!wanted.is_found)
        fail({"there is no layer ", as_typed(wanted.name), "; it has ",
              offered_.empty() ? "none" : listed()});
  }

 private:
  /// Unlike quoted_text(), it leaves a name in any script fit to be typed back.
  static std::string as_typed(std::string_view name) { return join({"'", excerpt(name), "'"}); }

  struct Wanted {
    std::string_view name;
    bool is_found = false;
  };

  std::string_view whole_, last_offered_;
  std::vector<Wanted> wanted_;
  std::set<std::string_view> offered_;
};

}  // namespace tropism::detail::drawings
