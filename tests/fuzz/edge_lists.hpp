#pragma once
// What must hold for any bytes given as an edge list: they are refused in one line, or else they
// are a network that reads back the same from each form in which it can be written.

#include <tropism/io/edge_list.hpp>

#include "tables.hpp"

namespace fuzz_edge_lists {

using fuzz_tables::expect;

/// One line of valid UTF-8.
inline void expect_plain(std::string_view message) {
  std::string ascii;
  while (!message.empty()) {
    const std::size_t size = tropism::detail::utf8_length(message);
    expect(size != 0, "a message is not UTF-8");
    ascii += size == 1 ? message[0] : '?';
    message.remove_prefix(size);
  }
  fuzz_tables::expect_plain(ascii);
}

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
