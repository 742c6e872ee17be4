#pragma once
// What must hold for any bytes given as an edge list: they are refused in one line, or else they
// are a network that reads back the same from each form in which it can be written.

#include <tropism/io/edge_list.hpp>

#include "tables.hpp"

namespace fuzz_edge_lists {

using fuzz_tables::expect;
using fuzz_tables::expect_plain;

inline void check_round_trips(const tropism::EdgeList& list) {
  for (const char separator : {',', '\t', ' '}) {
    const std::string text = tropism::detail::edge_list_text(list, separator);
    if (tropism::detail::edge_list_in(text, "copy", {}) != list)
      throw std::logic_error("this reads back differently:\n" + text);
  }
}

/// Returns whether `text` was an edge list.
inline bool check(const std::string& text) {
  tropism::detail::contents_in(text, {});
  tropism::EdgeList list;
  try {
    list = tropism::detail::edge_list_in(text, "a.csv", {.note = expect_plain});
  } catch (const tropism::Error& error) {
    expect_plain(error.what());
    return false;
  }
  list.validate();
  expect(list.node_count <= text.size(), "there are more nodes than bytes");
  try {
    tropism::detail::check_node_names(list.names);
  } catch (const tropism::Error& error) {
    expect(!std::string_view(error.what()).starts_with("two nodes"), "a name was read twice");
    return true;
  }
  check_round_trips(list);
  return true;
}

}  // namespace fuzz_edge_lists
