#pragma once

#include <array>
#include <map>
#include <tropism/adapters/detail/drawings/notes.hpp>
#include <tropism/adapters/detail/drawings/svg_selector.hpp>

namespace tropism::detail::drawings {

/// The properties that bear on geometry. One that is empty has its initial value.
struct SvgStyle {
  enum Property : std::size_t {
    fill,
    fill_rule,
    fill_opacity,
    stroke,
    stroke_opacity,
    clip_rule,
    visibility,
    marker,
    marker_start,
    marker_mid,
    marker_end,
    // These are not inherited.
    display,
    opacity,
    clip_path,
    mask,
    overflow,
    font_size,
    transform,
    transform_origin,
    transform_box,
    count
  };
  static constexpr std::string_view names[count] = {
      "fill",       "fill-rule",  "fill-opacity", "stroke",           "stroke-opacity",
      "clip-rule",  "visibility", "marker",       "marker-start",     "marker-mid",
      "marker-end", "display",    "opacity",      "clip-path",        "mask",
      "overflow",   "font-size",  "transform",    "transform-origin", "transform-box"};

  /// `count` for any other.
  static std::size_t property_named(std::string_view name) {
    std::size_t index = 0;
    while (index < count && !spells(name, names[index])) ++index;
    return index;
  }

  std::array<std::string_view, count> values;
  bool gives_geometry = false;  ///< which is read only from attributes

  std::string_view operator[](Property property) const { return values[property]; }
  bool is(Property property, std::string_view word) const { return spells(values[property], word); }
  bool has(Property property) const { return !values[property].empty() && !is(property, "none"); }
};

/// The cascade: attributes, then sheets by specificity and order, then `style`, then !important.
class SvgStyles {
 public:
  SvgStyles(SvgDocument& document, Notes& notes) : document_(document) {
    for (const Element sheet : document.sheets) {
      std::string own;
      for (const Element part : sheet.children()) own += part.value();
      for (std::string_view rest = own; !rest.empty();) {
        const std::size_t comment = (std::min)(rest.find("/*"), rest.size());
        text_ += rest.substr(0, comment);
        const std::size_t end = rest.find("*/", comment + 2);
        rest.remove_prefix(end == rest.npos ? rest.size() : end + 2);
      }
    }
    for (std::string_view rest = text_; !rest.empty();) read_rule(rest, notes);
  }

  SvgStyle of(Element element, const SvgStyle& parent) {
    SvgStyle style;
    std::copy_n(parent.values.begin(), SvgStyle::display, style.values.begin());
    std::array<Rank, SvgStyle::count> ranks{};
    const auto apply = [&](std::size_t property, std::string_view value, Rank rank) {
      if (property == SvgStyle::count || value.empty() || rank < ranks[property]) return;
      ranks[property] = rank;
      style.values[property] = value == "inherit" ? parent.values[property] : value;
    };
    const auto apply_all = [&](std::string_view declarations, int specificity, std::size_t order) {
      for_each_declaration(declarations, [&](auto name, auto value, bool is_important) {
        style.gives_geometry |= is_geometry(name, document_.name_of(element) == "rect");
        apply(SvgStyle::property_named(name), value,
              {specificity + (is_important ? 10'000'000 : 1), order});
      });
    };
    const auto apply_rules = [&](char mark, std::string_view name) {
      const auto [first, last] = rules_.equal_range({mark, name});
      for (auto at = first; at != last; ++at) {
        const Rule& rule = at->second;
        if (!rule.selector.matches(element, document_)) continue;
        document_.spend(rule.declarations.size());
        apply_all(rule.declarations, rule.selector.specificity, rule.order);
      }
    };
    for (const pugi::xml_attribute attribute : element.attributes())
      apply(SvgStyle::property_named(attribute.name()), stripped(attribute.value()), {});
    if (!rules_.empty()) {
      apply_rules('*', "");
      apply_rules(0, document_.name_of(element));
      apply_rules('#', attribute_of(element, "id"));
      for (std::string_view classes = attribute_of(element, "class"); !classes.empty();)
        apply_rules('.', take_until(classes, " "));
    }
    apply_all(attribute_of(element, "style"), 1'000'000, 0);
    return style;
  }

 private:
  using Rank = std::pair<int, std::size_t>;

  struct Rule {
    SvgSelector selector;
    std::string_view declarations;
    std::size_t order;
  };

  static bool is_geometry(std::string_view property, bool of_rectangle) {
    return is_one_of(property, {"d", "r", "cx", "cy", "rx", "ry", "x", "y"}) ||
           (of_rectangle && is_one_of(property, {"width", "height"}));
  }

  static void for_each_declaration(std::string_view text, const auto& visit) {
    while (!text.empty()) {
      std::string_view rest = take_until(text, ";");
      std::string_view name = take_until(rest, ":");
      if (const std::size_t end = name.rfind("*/"); end != name.npos) name.remove_prefix(end + 2);
      const std::string_view value = stripped(take_until(rest, "!"));
      visit(stripped(name), stripped(value.substr(0, value.find("/*"))), !rest.empty());
    }
  }

  void read_rule(std::string_view& rest, Notes& notes) {
    rest = stripped(rest);
    if (rest.starts_with("@import") || rest.starts_with("@charset") ||
        rest.starts_with("@namespace")) {
      if (take_until(rest, ";").starts_with("@import")) notes.lose("style sheets in other files");
      return;
    }
    std::string_view selectors = take_until(rest, "{");
    std::size_t end = 0;
    for (int depth = 1; end < rest.size() && depth > 0; ++end)
      depth += rest[end] == '{' ? 1 : rest[end] == '}' ? -1 : 0;
    const std::string_view declarations = rest.substr(0, end > 0 ? end - 1 : 0);
    rest.remove_prefix(end);
    if (selectors.starts_with("@media")) notes.skip("@media rules");
    if (selectors.starts_with('@')) return;

    bool matters = false;
    for_each_declaration(declarations, [&](auto name, auto /*value*/, bool /*is_important*/) {
      matters |= SvgStyle::property_named(name) != SvgStyle::count || is_geometry(name, true);
    });
    while (matters && !selectors.empty()) {
      std::string_view text = stripped(take_until(selectors, ","));
      if (text == ":root") text = "svg";
      if (const std::optional<SvgSelector> selector = SvgSelector::from(text)) {
        rules_.emplace(selector->key(), Rule{*selector, declarations, rules_.size()});
      } else if (text.find(":hover") == text.npos) {
        notes.lose("CSS rules with unsupported selectors");
      }
    }
  }

  SvgDocument& document_;
  std::string text_;  ///< every sheet, without comments
  std::multimap<std::pair<char, std::string_view>, Rule> rules_;
};

}  // namespace tropism::detail::drawings
