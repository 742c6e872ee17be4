#pragma once

#include <tropism/adapters/cairo.hpp>
#include <tropism/adapters/detail/video/encoder.hpp>

namespace tropism::detail::video {

/// Checks the name and the settings, and returns those of each frame.
inline PictureSettings picture_for(const std::string& path, const VideoSettings& settings) {
  settings.validate();
  if (format_of(path) == Format::gif)  // browsers slow a quicker one down
    require_between("the frame_rate of a GIF", settings.frame_rate, 0.1, 50);
  PictureSettings picture = settings.picture;
  if (settings.width != 0) picture.width = settings.width;
  if (settings.height != 0) picture.height = settings.height;
  const int longer = (std::max)(picture.width, picture.height);
  require_between("the size of a video", longer != 0 ? longer : picture.size, 16, 8192);
  return picture;
}

/// Paints frames, one at a time, and sends them to a video or to numbered PNGs.
class Clip {
 public:
  /// It takes its size from `camera`.
  Clip(const std::string& path, const Camera& camera, const VideoSettings& settings)
      : path_(path),
        held_(std::llround(settings.hold * settings.frame_rate)),
        width_(side(camera.width)),
        height_(side(camera.height)),
        pixels_(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width_, height_)) {
    check_cairo(cairo_surface_status(pixels_.get()));
    if (format_of(path) == Format::png) return;
    encoder_.emplace(path, width_, height_, settings);
    file_.emplace(path);
  }

  void add(const Scene& scene, const Camera& camera, const PictureSettings& picture) {
    std::memset(data(), encoder_ ? 255 : 0, size());  // white, where there can be no opacity
    cairo_surface_mark_dirty(pixels_.get());
    paint_on(pixels_.get(), scene, camera, picture);
    cairo_surface_flush(pixels_.get());
    repeat();
  }

  /// Adds the last frame again.
  void repeat() {
    if (encoder_) return encoder_->add({reinterpret_cast<const char*>(data()), size()});
    std::string number = join({count_++});
    number.insert(0, number.size() < 5 ? 5 - number.size() : 0, '0');
    save_png(std::string(path_).insert(path_.size() - 4, "-" + number), pixels_.get());
  }

  void finish() {
    for (long long i = 0; i < held_; ++i) repeat();
    if (!encoder_) return;
    encoder_->finish();
    encoder_->copy_to(*file_);
    file_->commit();
  }

 private:
  /// MP4 keeps one colour for each two pixels by two, so its sides are even.
  int side(double pixels) const {
    require_between("each side of a video", pixels, 0, 8192);
    const auto whole = static_cast<int>(std::ceil(pixels));
    return format_of(path_) == Format::mp4 ? whole + whole % 2 : whole;
  }

  unsigned char* data() const { return cairo_image_surface_get_data(pixels_.get()); }
  std::size_t size() const {
    return 4 * static_cast<std::size_t>(width_) * static_cast<std::size_t>(height_);
  }

  std::string path_;
  long long held_, count_ = 0;
  int width_, height_;
  CairoOwner<cairo_surface_t> pixels_;
  std::optional<Encoder> encoder_;
  std::optional<OutputFile> file_;
};

}  // namespace tropism::detail::video
