#pragma once

#include <pugixml.hpp>
#include <tropism/adapters/detail/drawings/drawing.hpp>
#include <tropism/adapters/detail/drawings/words.hpp>
#include <unordered_map>

namespace tropism::detail::drawings {

using Element = pugi::xml_node;

inline std::string_view attribute_of(Element element, const char* name) {
  return stripped(element.attribute(name).value());
}

/// The parsed XML, with its ids, and a budget for the work of drawing it.
class SvgDocument {
 public:
  Element root;
  std::vector<Element> sheets, groups;

  /// `place` is kept at the offset that an error should name.
  SvgDocument(std::string_view text, std::size_t max_bytes, std::size_t& place)
      : max_bytes_(max_bytes), place_(place) {
    const pugi::xml_parse_result result = xml_.load_buffer(text.data(), text.size());
    has_offsets_ = result.encoding == pugi::encoding_utf8;
    if (!result) {
      if (has_offsets_) place_ = static_cast<std::size_t>(result.offset);
      fail({"it is not well-formed XML (", result.description(), ")"});
    }
    root = xml_.document_element();
    const std::string_view name = root.name();
    prefix_ = name.substr(0, name.find(':') + 1);
    if (name_of(root) != "svg")
      fail({"it is XML, but starts with <", excerpt(name), ">, not <svg>"});
    survey(root, 0);
    const double size = measure(root, 0);
    place_ = text.npos;
    if (size > static_cast<double>(max_bytes_)) refuse_size();
  }

  /// Empty for text, and for an editor's own elements.
  std::string_view name_of(Element element) const {
    std::string_view name = element.name();
    if (name.starts_with(prefix_)) name.remove_prefix(prefix_.size());
    return name.find(':') == name.npos ? name : "";
  }

  /// What "#id" or "url(#id)" stands for, or null.
  Element referent(std::string_view link) const {
    if (link.starts_with("url(")) link.remove_prefix(4);
    link.remove_prefix((std::min)(link.find_first_not_of("\"' "), link.size()));
    if (!link.starts_with('#')) return {};
    link.remove_prefix(1);
    const auto found = ids_.find(stripped(take_until(link, "\"')")));
    return found != ids_.end() ? found->second : Element();
  }

  Element target_of(Element use) const {
    if (use.attribute("href")) return referent(attribute_of(use, "href"));
    for (const pugi::xml_attribute attribute : use.attributes())
      if (std::string_view(attribute.name()).ends_with(":href")) return referent(attribute.value());
    return {};
  }

  void blame(Element element) const {
    const bool is_known = has_offsets_ && element;
    place_ = is_known ? static_cast<std::size_t>(element.offset_debug()) : std::string_view::npos;
  }

  /// About the bytes of an element, without its children.
  static std::size_t size_of(Element element) {
    std::size_t size = 50;
    for (const pugi::xml_attribute attribute : element.attributes())
      size += 5 + std::string_view(attribute.value()).size();
    return size;
  }

  /// Clip paths and selectors can multiply the work in ways that are not known beforehand.
  void spend(std::size_t bytes) {
    spent_ += bytes;
    if (spent_ / 2 > max_bytes_) refuse_size();
  }

  static void require_depth(int depth) {
    if (depth > deepest_nesting) fail({"elements nest over ", deepest_nesting, " deep"});
  }

 private:
  [[noreturn]] void refuse_size() const {
    fail({"it expands to over ", max_bytes_, " bytes; raise `max_bytes`"});
  }

  void survey(Element element, int depth) {
    blame(element);
    require_depth(depth);
    if (const std::string_view id = attribute_of(element, "id"); !id.empty())
      ids_.emplace(id, element);
    if (name_of(element) == "style") sheets.push_back(element);
    if (name_of(element) == "g") groups.push_back(element);
    for (const Element child : element.children()) survey(child, depth + 1);
  }

  /// The size of `element` with each `use` written out. It refuses one that leads to itself.
  double measure(Element element, int depth) {
    require_depth(depth);
    auto size = static_cast<double>(size_of(element));
    for (const Element child : element.children())
      if (name_of(child) != "defs") size += measure(child, depth + 1);
    const Element target = name_of(element) == "use" ? target_of(element) : Element();
    if (!target) return size;
    blame(element);
    double& known = sizes_[target.internal_object()];
    if (known < 0) fail({"a <use> of ", quoted_text(attribute_of(target, "id")), " is inside it"});
    if (known == 0) {
      known = -1;
      known = measure(target, depth + 1);
    }
    return size + known;
  }

  pugi::xml_document xml_;
  std::string_view prefix_;
  std::unordered_map<std::string_view, Element> ids_;
  std::unordered_map<const void*, double> sizes_;
  std::size_t max_bytes_, spent_ = 0;
  std::size_t& place_;
  bool has_offsets_ = false;
};

}  // namespace tropism::detail::drawings
