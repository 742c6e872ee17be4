#pragma once

#include <tropism/adapters/detail/video/clip.hpp>

namespace tropism::detail::video {

/// Scenes that can be read in any order, and more than once.
struct Footage {
  std::size_t count;
  Callback<Scene(std::size_t)> scene_at;
  bool is_3d;
  Box3 bounds;  ///< of them all
};

/// The middle of what will be framed.
inline Vec3 pivot_of(Box3 bounds, const Space& space, const PictureSettings& picture) {
  Vec3 ends[2];
  if (picture.show_space && find_ends(space, true, ends))
    bounds = bounds.including(ends[0]).including(ends[1]);
  if (picture.view.dimension() != 0) bounds = picture.view.box();
  return bounds.low[0] <= bounds.high[0] ? Vec3((bounds.low + bounds.high) / 2) : Vec3(0, 0, 0);
}

/// Frames all the scenes at once, and then paints them.
inline void shoot(const std::string& path, const Footage& footage, const VideoSettings& settings) {
  const PictureSettings picture = picture_for(path, settings);
  const std::size_t length = settings.seconds > 0
                                 ? static_cast<std::size_t>(std::fmax(
                                       1, std::round(settings.seconds * settings.frame_rate)))
                                 : footage.count;
  // Evenly from the first to the last.
  const auto shown_at = [&](std::size_t frame) {
    const std::uint64_t last = footage.count - 1;
    return static_cast<std::size_t>(length == 1 ? last
                                                : (frame * last + (length - 1) / 2) / (length - 1));
  };
  const auto is_new = [&](std::size_t frame) {
    return frame == 0 || shown_at(frame) != shown_at(frame - 1);
  };

  const Space space = footage.scene_at(0).space();
  const Vec3 pivot = pivot_of(footage.bounds, space, picture);
  Camera camera(picture, footage.is_3d, settings.turns != 0 ? &pivot : nullptr);
  for (std::size_t frame = 0; frame < length; ++frame)
    if (is_new(frame)) camera.take_in(footage.scene_at(shown_at(frame)));
  camera.frame(space, picture);

  Clip clip(path, camera, settings);
  const double turn = camera.is_3d ? 2 * pi * settings.turns / static_cast<double>(length) : 0;
  for (std::size_t frame = 0; frame < length; ++frame) {
    camera.turn_to(picture.azimuth + turn * static_cast<double>(frame));
    is_new(frame) || turn != 0 ? clip.add(footage.scene_at(shown_at(frame)), camera, picture)
                               : clip.repeat();
  }
  clip.finish();
}

}  // namespace tropism::detail::video
