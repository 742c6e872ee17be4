#pragma once
// The player's page: web/player.html, with the tracks in base 64 and their description in JSON.

#include <tropism/io/detail/files/base64.hpp>
#include <tropism/io/detail/pictures/camera.hpp>
#include <tropism/io/detail/player/encoder.hpp>
#include <tropism/io/detail/player/template.hpp>

namespace tropism::detail::player {

/// A JSON string that is safe inside a script element.
inline std::string json_text(std::string_view text) {
  std::string result = "\"";
  while (!text.empty()) {
    const std::size_t size = utf8_length(text);
    const auto first = static_cast<unsigned char>(text[0]);
    if (size == 0) {
      result += "\\ufffd";
    } else if (first < ' ' || std::string_view("\"\\<>&").find(text[0]) != std::string_view::npos) {
      result.append("\\u00") += "0123456789abcdef"[first >> 4];
      result += "0123456789abcdef"[first & 15];
    } else {
      result += text.substr(0, size);
    }
    text.remove_prefix(size == 0 ? 1 : size);
  }
  return result + '"';
}

template <class Items, class Format>
std::string json_list(const Items& items, const Format& format) {
  std::string list = "[";
  for (const auto& item : items) list.append(list.size() > 1 ? "," : "").append(format(item));
  return list + ']';
}

inline std::string json_number(double number) {
  return std::isfinite(number) ? join({number}) : "null";
}

inline std::string json_vector(const Vec3& v) {
  return join({"[", v[0], ",", v[1], ",", v[2], "]"});
}

/// A long line's columns are left for the player to fill in, as one that grows has many layouts.
inline std::string json_layout(const Layout& layout) {
  std::string columns = layout.columns, more;
  if (layout.form == Form::polyline || layout.form == Form::region)
    columns.erase(3, layout.point_count * static_cast<std::size_t>(layout.dimension));
  if (!layout.is_filled) more += R"(,"outlined":1)";
  if (layout.is_of_solid) more += R"(,"solid":1)";
  if (layout.is_dynamics) more += R"(,"dynamics":1)";
  if (!layout.loop_ends.empty())
    more +=
        R"(,"loops":)" + json_list(layout.loop_ends, [](std::uint32_t end) { return join({end}); });
  return join({R"({"kind":)", layout.kind, R"(,"form":)", static_cast<int>(layout.form),
               R"(,"dimension":)", layout.dimension, R"(,"mark":)", layout.is_mark ? 1 : 0,
               R"(,"points":)", layout.point_count, R"(,"columns":")", columns, R"(","fields":)",
               json_list(layout.fields, json_text), more, "}"});
}

/// The members of the description that do not depend on the tracks' encoding.
inline std::string describe(const Reel& reel, const Thinning& thinning,
                            const PictureSettings& picture) {
  bool is_3d = false;
  for (const Layout& layout : reel.layouts) is_3d |= layout.dimension == 3;
  Vec3 ends[2];
  const bool shows_space = picture.show_space && find_ends(reel.space, is_3d, ends);
  const auto json_curve = [&](const Curve& curve) {
    return join({R"({"name":)", json_text(curve.name), R"(,"values":)",
                 json_list(thinning.of(curve.values), json_number), "}"});
  };
  const auto json_step = [](std::uint64_t step) { return join({step}); };
  std::string json;
  const auto add = [&json](const char* name, const Piece& value) {
    json += join({"\"", name, "\":", value, ",\n"});
  };
  add("title", json_text(picture.title));
  add("background", picture.background.packed());
  add("lineWidth", picture.line_width / picture.size);
  add("taper", picture.taper);
  add("azimuth", picture.azimuth);
  add("elevation", picture.elevation);
  add("anchor", json_vector(reel.anchor));
  add("quantum", quantum_of(reel));
  add("space", shows_space ? json_list(ends, json_vector) : "null");
  add("kinds", json_list(reel.kinds, json_text));
  add("layouts", json_list(reel.layouts, json_layout));
  add("steps", json_list(thinning.of(reel.steps), json_step));
  add("census", json_list(reel.census.curves(), json_curve));
  add("series", json_list(reel.curves, json_curve));
  return json;
}

/// The whole description, from what describe() gave and an encoder that has finished.
inline std::string complete(const std::string& described, const Encoder& encoder,
                            std::string_view notice) {
  return join({"{", described, R"("notice":)", json_text(notice), R"(,"trackCount":)",
               encoder.track_count, R"(,"wordCount":)", encoder.word_count, "}"});
}

/// All of a page but its tracks and description, and a little to spare.
inline constexpr std::size_t fixed_page_size = template_size + 700;

/// `reel` is read again after `put_tracks`, which may add layouts to it.
inline void write_page(const FilePath& path, const Reel& reel, const Thinning& thinning,
                       const PictureSettings& picture, std::string_view notice,
                       Callback<void(Encoder&)> put_tracks) {
  OutputFile file(path);
  const auto write_each = [&file](const auto& pieces) {
    for (const char* piece : pieces) file.write(piece);
  };
  write_each(before_title);
  file.write(xml_text(picture.title.empty() ? "tropism" : picture.title));
  write_each(before_tracks);
  Base64 out(file);
  const auto put_bytes = [&out](std::string_view bytes) {
    for (const char byte : bytes) out.put(static_cast<unsigned char>(byte));
  };
  const Encoder::Sink sink = put_bytes;
  Encoder encoder(reel, thinning.before(thinning.frame_count), &sink);
  put_tracks(encoder);
  encoder.finish();
  out.finish();
  write_each(before_description);
  file.write(complete(describe(reel, thinning, picture), encoder, notice));
  write_each(before_extra);
  write_each(after_extra);
  file.commit();
}

}  // namespace tropism::detail::player
