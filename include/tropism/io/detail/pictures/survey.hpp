#pragma once

#include <string>
#include <tropism/core/scene.hpp>
#include <tropism/io/detail/files/escape.hpp>
#include <vector>

namespace tropism::detail {

/// Grows `box` to hold a figure.
inline void enclose(Box3& box, const Figure& figure) {
  const bool is_arrow = figure.form == Form::arrow;
  double reach = is_arrow ? length(figure.points[1]) / 2 : std::abs(figure.radius);
  for (const Vec3& point : figure.points.first(is_arrow ? 1 : figure.points.size())) {
    for (int axis = 0; axis < 3; ++axis) {
      const double margin = axis < figure.dimension ? reach : 0;
      if (point[axis] - margin < box.low[axis]) box.low[axis] = point[axis] - margin;
      if (point[axis] + margin > box.high[axis]) box.high[axis] = point[axis] + margin;
    }
    reach = std::abs(figure.end_radius);
  }
}

inline Box3 empty_box() { return {Vec3::Constant(infinity), Vec3::Constant(-infinity)}; }

/// Valid UTF-8 of at most `limit` bytes, with `_` for control characters and those in `banned`.
inline std::string plain_name(std::string_view text, std::string_view banned, std::size_t limit) {
  std::string result;
  while (!text.empty()) {
    const std::size_t size = utf8_length(text);
    if (result.size() + (size == 0 ? 1 : size) > limit) break;
    const bool is_bad = size == 0 || static_cast<unsigned char>(text[0]) < ' ' ||
                        banned.find(text[0]) != std::string_view::npos;
    result += is_bad ? "_" : text.substr(0, size);
    text.remove_prefix(size == 0 ? 1 : size);
  }
  return result;
}

/// A first reading of a scene, for a format with a layer for each kind.
struct Survey {
  struct Layer {
    std::uint32_t kind;
    std::string name;  ///< no two are alike, even ignoring case
    Colour colour;     ///< of its first figure
  };

  Box3 bounds = empty_box();
  std::vector<Layer> layers;  ///< of the kinds that draw

  Survey(const Scene& scene, std::string_view banned_in_names) {
    std::vector<Colour> firsts;  // clear for a kind that has drawn nothing
    scene.for_each([&](const Figure& figure, const FigureOrigin& origin) {
      if (is_clear(figure)) return;
      enclose(bounds, figure);
      if (origin.kind >= firsts.size()) firsts.resize(origin.kind + std::size_t{1}, {0, 0, 0, 0});
      if (firsts[origin.kind].alpha == 0)
        firsts[origin.kind] = figure.form == Form::image ? Style().colour : figure.style.colour;
    });
    if (firsts.empty()) bounds = {Vec3::Zero(), Vec3::Zero()};
    for (std::uint32_t kind = 0; kind < firsts.size(); ++kind) {
      if (firsts[kind].alpha == 0) continue;
      std::string name = plain_name(scene.kind_name(kind), banned_in_names, 200);
      while (is_taken(name)) name += join({"_", kind + 1});
      layers.push_back({kind, name, firsts[kind]});
    }
  }

 private:
  bool is_taken(const std::string& name) const {
    const auto lower = [](std::string text) {
      for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c;
      return text;
    };
    for (const Layer& layer : layers)
      if (lower(layer.name) == lower(name)) return true;
    return name.empty() || name == "0";  // DXF always has a layer 0
  }
};

}  // namespace tropism::detail
