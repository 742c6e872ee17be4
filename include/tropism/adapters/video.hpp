#pragma once
// GIF, MP4 and numbered PNGs, by the extension of the name. Link with tropism::cairo, or -lcairo.
// GIF and MP4 start the program FFmpeg.
// Needs: libcairo2-dev ffmpeg

#include <tropism/adapters/detail/video/shoot.hpp>
#include <tropism/io/detail/player/replay.hpp>

namespace tropism {

/// Throws, before a long run, if the name or the settings are wrong, or if FFmpeg is needed and is
/// missing or cannot encode the format. It does not touch `path`.
inline void check_video(const FilePath& path, const VideoSettings& settings = {}) {
  namespace video = detail::video;
  video::picture_for(path.string(), settings);
  if (video::format_of(path.string()) == video::Format::png) return;
  constexpr int side = 16;
  video::Encoder trial(path.string(), side, side, settings);
  trial.add(std::string(std::size_t{4} * side * side, '\0'));
  trial.finish();
}

/// A film, framed once for its whole length. Returns a notice if the film had dropped frames to
/// keep to its budget, and otherwise nothing.
inline std::string write_video(const FilePath& path, const Film& film,
                               const VideoSettings& settings = {}) {
  if (film.frame_count() == 0)
    detail::fail({"cannot write ", path.string(), ": the film is empty"});
  const detail::player::Reel& reel = detail::FilmDoor::reel(film);
  bool is_3d = false;
  for (const detail::player::Layout& layout : reel.layouts) is_3d |= layout.dimension == 3;
  detail::player::Replay replay(film);
  const auto scene_at = [&](std::size_t frame) {
    replay.go_to(frame);
    return Scene(replay);
  };
  detail::video::shoot(path.string(), {film.frame_count(), scene_at, is_3d, reel.bounds}, settings);
  if (film.frame_count() == film.offered_count()) return {};
  return detail::join({"The film kept ", film.frame_count(), " of ", film.offered_count(),
                       " frames, for a budget of ", film.settings().megabytes, " MB and ",
                       film.settings().max_frames, " frames."});
}

/// A turntable of a 3D scene, which loops without a jump. A flat scene is a still.
inline void write_video(const FilePath& path, const Scene& scene, VideoSettings settings = {}) {
  const bool is_3d = detail::Camera::has_3d_figures(scene);
  if (is_3d && settings.seconds == 0) settings.seconds = 6;
  if (is_3d && settings.turns == 0) settings.turns = 1;
  Box3 bounds = detail::empty_box();
  scene.for_each(
      [&](const Figure& figure, const FigureOrigin&) { detail::enclose(bounds, figure); });
  const auto scene_at = [&](std::size_t) { return scene; };
  detail::video::shoot(path.string(), {1, scene_at, is_3d, bounds}, settings);
}

/// Sends each frame of a run straight to a video, so none is kept or dropped. It cannot see what is
/// to come, so it shows the settings' `picture.view` or else the world's bounded space. After an
/// error, or without finish(), no GIF or MP4 is written.
class VideoRecorder {
 public:
  explicit VideoRecorder(const FilePath& path, const VideoSettings& settings = {})
      : path_(path.string()),
        settings_(settings),
        picture_(detail::video::picture_for(path_, settings)) {
    if (settings.seconds != 0 || settings.turns != 0)
      detail::fail({"a VideoRecorder cannot know a run's length, so seconds and turns must be 0"});
  }

  void record(const Scene& scene) {
    close();
    if (picture_.view.dimension() == 0) picture_.view = view_of(scene.space());
    const detail::Camera camera(scene, picture_);
    if (camera.is_3d && picture_.view.dimension() != 3)
      detail::fail({"a VideoRecorder needs a Box3 as picture.view for a 3D scene"});
    if (!clip_) clip_.emplace(path_, camera, settings_);
    clip_->add(scene, camera, picture_);
    is_open_ = true;
  }

  void finish() {
    close();
    if (!clip_) detail::fail({"cannot write ", path_, ": no frame was recorded"});
    clip_->finish();
    clip_.reset();
  }

 private:
  static PictureView view_of(const Space& space) {
    Vec3 ends[2];
    const bool is_3d = detail::find_ends(space, true, ends);
    if (!is_3d && !detail::find_ends(space, false, ends))
      detail::fail({"a VideoRecorder needs a picture.view, or a space bounded on every axis"});
    const auto [low, high] = Box3{ends[0], ends[1]}.grown((ends[1] - ends[0]).maxCoeff() / 25);
    if (is_3d) return Box3{low, high};
    return Box2{Vec2(low[0], low[1]), Vec2(high[0], high[1])};
  }

  void close() {
    if (!std::exchange(is_open_, false))
      detail::fail({"cannot write ", path_, ": its VideoRecorder has finished or failed"});
  }

  std::string path_;
  VideoSettings settings_;
  PictureSettings picture_;
  std::optional<detail::video::Clip> clip_;
  bool is_open_ = true;
};

}  // namespace tropism
