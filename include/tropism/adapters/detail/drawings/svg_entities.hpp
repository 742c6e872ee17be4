#pragma once
// pugixml leaves alone the entities that a DOCTYPE declares, and Illustrator keeps styles in them.

#include <map>
#include <optional>
#include <tropism/adapters/detail/drawings/words.hpp>

namespace tropism::detail::drawings {

/// `text` with its own entities written out, on the same lines, if it declares any. An entity that
/// stands for another file is never opened.
inline std::optional<std::string> with_entities_expanded(std::string_view text,
                                                         std::size_t max_bytes) {
  constexpr std::size_t longest_entity = 100'000, longest_name = 200, most_entities = 10'000;
  const std::size_t doctype = text.find("<!DOCTYPE");
  const std::size_t bracket = text.find_first_of("[>", doctype);
  if (bracket == text.npos || text[bracket] != '[') return std::nullopt;

  std::map<std::string_view, std::optional<std::string>> entities;
  const auto for_each_part = [&](std::string_view rest, const auto& put) {
    for (std::size_t at = 0; (at = rest.find('&', at)) != rest.npos;) {
      std::string_view after = rest.substr(++at, longest_name);
      const auto found = entities.find(take_until(after, ";"));
      if (found == entities.end()) continue;
      const auto& [name, value] = *found;
      if (!value)
        fail({"the entity ", quoted_text(name), " is in another file, which is not read"});
      put(rest.substr(0, at - 1));
      put(*value);
      rest.remove_prefix((std::min)(std::exchange(at, 0) + name.size() + 1, rest.size()));
    }
    put(rest);
  };
  const auto expanded = [&](std::string_view source, std::size_t limit) {
    std::size_t size = 0;
    for_each_part(source, [&](std::string_view part) { size += part.size(); });
    if (size > limit) fail({"its entities expand to over ", limit, " bytes"});
    std::string result;
    for_each_part(source, [&](std::string_view part) { result += part; });
    return result;
  };

  std::string_view rest = text.substr(bracket + 1);
  std::size_t total = 0;
  while (!rest.empty() && rest[0] != ']') {
    if (rest.starts_with("<!--")) {
      rest.remove_prefix((std::min)(rest.find("-->"), rest.size()));
    } else if (rest.starts_with("<!ENTITY")) {
      const std::size_t quote = rest.find_first_of("\"'");
      if (quote == rest.npos) break;
      std::string_view head = stripped(rest.substr(8, quote - 8));
      const std::string_view name = take_until(head, " \t\r\n");
      const std::string_view mark = rest.substr(quote, 1);
      rest.remove_prefix(quote + 1);
      std::string value = expanded(take_until(rest, mark), longest_entity);
      std::replace_if(value.begin(), value.end(), TextCursor::is_blank, ' ');
      total += value.size();
      if (total > 100 * longest_entity || entities.size() == most_entities)
        fail({"it has too many entities"});
      entities.emplace(name, head.empty() ? std::optional(std::move(value)) : std::nullopt);
    } else {
      rest.remove_prefix(1);
    }
  }
  return std::string(text.substr(0, text.size() - rest.size())) + expanded(rest, max_bytes);
}

}  // namespace tropism::detail::drawings
