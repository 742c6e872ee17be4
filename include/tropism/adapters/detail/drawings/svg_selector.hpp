#pragma once

#include <tropism/adapters/detail/drawings/svg_document.hpp>

namespace tropism::detail::drawings {

/// A CSS selector of types, classes, ids and attributes, joined by spaces or `>`.
class SvgSelector {
 public:
  /// Nothing, if it has anything else.
  static std::optional<SvgSelector> from(std::string_view text) {
    SvgSelector result;
    char link = 0;
    while (!text.empty()) {
      const char mark = text[0];
      if (TextCursor::is_blank(mark) || mark == '>') {
        if (link != '>') link = mark == '>' ? '>' : ' ';
        text.remove_prefix(1);
        continue;
      }
      Test test{.link = std::exchange(link, '\0')};
      if (is_one_of(text.substr(0, 1), {".", "#", "[", "*"})) {
        test.kind = mark;
        text.remove_prefix(1);
      }
      if (mark == '[') {
        test.value = take_until(text, "]");
        test.name = stripped(take_until(test.value, "="));
        test.value = stripped(test.value);
        if (test.value.size() > 1 && is_one_of(test.value.substr(0, 1), {"\"", "'"}))
          test.value = test.value.substr(1, test.value.size() - 2);
      } else if (mark != '*') {
        test.name = text.substr(0, text.find_first_of(" \t\r\n>.#["));
        text.remove_prefix(test.name.size());
      }
      if (test.name.find_first_of(":+~^$*|\\(") != text.npos || result.tests_.size() == 50)
        return std::nullopt;
      result.specificity += mark == '#' ? 10'000 : mark == '*' ? 0 : test.kind == 0 ? 1 : 100;
      result.tests_.push_back(test);
    }
    if (result.tests_.empty()) return std::nullopt;
    return result;
  }

  int specificity = 0;

  /// The mark and name of something that any match has, such as '.' and "cut", or else '*'.
  std::pair<char, std::string_view> key() const {
    const Test& last = tests_.back();
    return last.kind == '[' ? std::pair('*', std::string_view()) : std::pair(last.kind, last.name);
  }

  bool matches(Element element, SvgDocument& document) const {
    return matches(element, document, tests_.size() - 1);
  }

 private:
  struct Test {
    char link = 0;  ///< to the test before: 0 on the same element, '>' or ' '
    char kind = 0;  ///< 0 for a type
    std::string_view name = {}, value = {};
  };

  static bool passes(const Test& test, Element element, SvgDocument& document) {
    document.spend(test.kind == 0 || test.kind == '*' ? 10 : 20);
    if (test.kind == 0) return document.name_of(element) == test.name;
    if (test.kind == '#') return attribute_of(element, "id") == test.name;
    if (test.kind == '[') {
      const pugi::xml_attribute attribute = element.attribute(std::string(test.name).c_str());
      return attribute && (test.value.empty() || test.value == attribute.value());
    }
    if (test.kind == '*') return true;
    std::string_view classes = attribute_of(element, "class");
    document.spend(classes.size());
    while (!classes.empty())
      if (take_until(classes, " ") == test.name) return true;
    return false;
  }

  bool matches(Element element, SvgDocument& document, std::size_t index) const {
    const Test& test = tests_[index];
    if (!passes(test, element, document)) return false;
    if (index == 0) return true;
    if (test.link == 0) return matches(element, document, index - 1);
    for (Element above = element.parent(); above.type() == pugi::node_element;
         above = above.parent()) {
      if (matches(above, document, index - 1)) return true;
      if (test.link == '>') break;
    }
    return false;
  }

  std::vector<Test> tests_;
};

}  // namespace tropism::detail::drawings
