#pragma once

#include <functional>
#include <tropism/adapters/detail/drawings/words.hpp>

namespace tropism::detail::drawings {

/// What a reader has to say besides its result, gathered so that each thing is said once.
class Notes {
 public:
  void assume(std::string sentence) { assumptions_.push_back(std::move(sentence)); }

  /// For what the file itself does not show. `things` is a plural.
  void skip(std::string_view things, std::size_t count = 1) { tally(skipped_, things, count); }

  /// For visible content that the result lacks.
  void lose(std::string_view things, std::size_t count = 1) { tally(lost_, things, count); }

  /// For the end of an error that says nothing was found.
  std::string passed_over() const {
    std::vector<Count> all = lost_;
    all.insert(all.end(), skipped_.begin(), skipped_.end());
    return all.empty() ? "" : "; passed over " + listed(all);
  }

  /// Throws if content was lost and there is nobody to tell.
  void deliver(const std::string& file, const std::function<void(const std::string&)>& note) const {
    if (!note) {
      if (lost_.empty()) return;
      fail({file, ": reading it would pass over ", listed(lost_),
            "; set `note` to allow that, or choose a `layer`"});
    }
    for (const std::string& sentence : assumptions_) note(join({file, ": ", sentence}));
    for (const auto* counts : {&lost_, &skipped_})
      for (const Count& count : *counts) note(join({file, ": passed over ", listed({count})}));
  }

 private:
  struct Count {
    std::string things;
    std::size_t count;
  };

  static void tally(std::vector<Count>& counts, std::string_view things, std::size_t count) {
    if (count == 0) return;
    if (counts.size() >= 30) things = "other things";
    const auto found = std::find_if(counts.begin(), counts.end(),
                                    [&](const Count& old) { return old.things == things; });
    if (found == counts.end()) return counts.push_back({std::string(things), count});
    found->count += count;
  }

  static std::string listed(const std::vector<Count>& counts) {
    std::vector<std::string> items;
    items.reserve(counts.size());
    for (const auto& [things, count] : counts) items.push_back(join({things, " (", count, ")"}));
    return in_a_row(items, items.size());
  }

  std::vector<std::string> assumptions_;
  std::vector<Count> skipped_, lost_;
};

}  // namespace tropism::detail::drawings
