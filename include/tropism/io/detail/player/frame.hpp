#pragma once
// For a page whose frames arrive while it plays: see `player` in web/player.js.

#include <tropism/io/detail/player/page.hpp>

namespace tropism::detail::player {

struct EncodedFrame {
  std::string description;  ///< JSON
  std::string tracks;       ///< bytes
};

/// A whole scene as a reel of one frame. Each of `series` has one value.
inline EncodedFrame encode_frame(const Scene& scene, const PictureSettings& picture,
                                 std::vector<Curve> series = {}) {
  Reel reel;
  reel.steps = {scene.now()};
  reel.space = scene.space();
  reel.curves = std::move(series);
  reel.census.add(scene, 0, {});
  scene.for_each([&](const Figure& figure, const FigureOrigin&) { enclose(reel.bounds, figure); });

  EncodedFrame frame;
  const auto put_bytes = [&frame](std::string_view bytes) { frame.tracks += bytes; };
  const Encoder::Sink sink = put_bytes;
  Encoder encoder(reel, 1, &sink);
  FigureReader reader;
  Track track;
  scene.for_each([&](const Figure& figure, const FigureOrigin& origin) {
    reader.advance(origin);
    track = reader.read(reel, scene, figure, origin);
    track.end = 1;
    encoder.put(track);
  });
  encoder.finish();
  frame.description = complete(describe(reel, {1, 1}, picture), encoder, "");
  return frame;
}

/// The player with no film, followed by `extra_html` as it stands.
inline std::string empty_page(std::string_view title, std::string_view extra_html) {
  std::string page;
  const auto add_each = [&page](const auto& pieces) {
    for (const char* piece : pieces) page += piece;
  };
  add_each(before_title);
  page += xml_text(title);
  add_each(before_tracks);
  add_each(before_description);
  add_each(before_extra);
  page += extra_html;
  add_each(after_extra);
  return page;
}

}  // namespace tropism::detail::player
