#pragma once
// Needs: libpolyclipping-dev libpugixml-dev

#include <tropism/adapters/read_paths.hpp>

#include "support/helpers.hpp"

namespace reading {

using tp::detail::join;

/// Reads text through a file, and gathers the notes.
struct Reader {
  tp::DrawingSettings settings = {};
  std::string notes = {};

  auto read(const std::string& text, const auto& reader) {
    static const ScratchFolder folder;
    std::ofstream(folder / "drawing", std::ios::binary) << text;
    notes.clear();
    tp::DrawingSettings listening = settings;
    listening.note = [this](const std::string& sentence) { notes += sentence + "\n"; };
    return reader(folder / "drawing", listening);
  }
  tp::Region region(const std::string& text) { return read(text, tp::read_region); }
  std::vector<tp::Path> paths(const std::string& text) { return read(text, tp::read_paths); }
};

inline tp::Region region_of(const std::string& text, const tp::DrawingSettings& settings = {}) {
  return Reader{settings}.region(text);
}

inline std::string error_of(const std::string& text, const tp::DrawingSettings& settings = {}) {
  try {
    region_of(text, settings);
  } catch (const tp::Error& error) {
    return error.what();
  }
  return "no error";
}

inline bool says(const std::string& text, const std::string& words) {
  UNSCOPED_INFO(text);
  return text.find(words) != std::string::npos;
}

/// To the error that flattening leaves.
inline bool has_area(const std::string& text, double area,
                     const tp::DrawingSettings& settings = {}) {
  const double found = region_of(text, settings).area();
  UNSCOPED_INFO("the area is " << found << ", not " << area);
  return std::abs(found - area) <= 5e-4 * area;
}

inline bool spans(const tp::Region& region, double left, double bottom, double right, double top) {
  const tp::Box2& box = region.bounds();
  UNSCOPED_INFO(box.low[0] << " " << box.low[1] << " " << box.high[0] << " " << box.high[1]);
  return close_to(box.low, tp::Vec2(left, bottom), 0.01) &&
         close_to(box.high, tp::Vec2(right, top), 0.01);
}

/// A page of 100 mm.
inline std::string svg(const std::string& body) {
  return R"(<svg width="100mm" height="100mm" viewBox="0 0 100 100">)" + body + "</svg>";
}

/// Tags are written with spaces for the ends of lines.
inline std::string dxf(const std::string& entities, const std::string& blocks = "",
                       const std::string& layers = "", int unit = 4) {
  std::istringstream words(
      join({"0 SECTION 2 HEADER 9 $INSUNITS 70 ", unit, " 0 ENDSEC 0 SECTION 2 TABLES ", layers,
            " 0 ENDSEC 0 SECTION 2 BLOCKS ", blocks, " 0 ENDSEC 0 SECTION 2 ENTITIES ", entities,
            " 0 ENDSEC 0 EOF"}));
  std::string text;
  for (std::string word; words >> word;) text += word + "\n";
  return text;
}

inline std::string line(double x, double y, double to_x, double to_y) {
  return join({" 0 LINE 10 ", x, " 20 ", y, " 11 ", to_x, " 21 ", to_y});
}

inline std::string square(double x, double y, double side, const std::string& more = "") {
  return join({" 0 LWPOLYLINE 70 1 10 ", x, " 20 ", y, " 10 ", x + side, " 20 ", y, " 10 ",
               x + side, " 20 ", y + side, " 10 ", x, " 20 ", y + side, " ", more});
}

}  // namespace reading
