#pragma once
// A PNG or JPEG file as a Field, decoded by stb_image. Link tropism::images, or -lstb.
// Needs: libstb-dev

#include <stb/stb_image.h>

#include <functional>
#include <memory>
#include <tropism/adapters/detail/image_header.hpp>
#include <tropism/io/detail/patterns/pattern_text.hpp>
#include <tropism/io/file_path.hpp>
#include <tropism/space/field.hpp>

namespace tropism {

struct ImageSettings {
  /// `grey` is 0.299 red + 0.587 green + 0.114 blue. `alpha` is 1 where the image is opaque.
  enum class Channel { grey, red, green, blue, alpha };
  /// For an area of other proportions. `cover` and `contain` keep the image's, and centre it: the
  /// first overhangs the area, and the second leaves paper at two sides.
  enum class Fit { stretch, cover, contain };

  Channel channel = Channel::grey;
  Fit fit = Fit::stretch;
  double paper = 1;  ///< what shows through transparency, in any channel but alpha
  /// Is told what was assumed or passed over. Without it, an animation is refused.
  std::function<void(const std::string&)> note = {};
};

namespace detail {

inline constexpr std::size_t most_image_bytes = 1'000'000'000, most_image_pixels = 250'000'000;

/// A file's pixels the right way up, with row 0 at the bottom.
class DecodedImage {
 public:
  DecodedImage(const std::string& name, const ImageSettings& settings) : settings_(settings) {
    require_finite("paper", settings.paper);
    require_between("channel", static_cast<int>(settings.channel), 0, 4);
    const std::string bytes = read_pattern_bytes(name, most_image_bytes);
    const ImageHeader header(bytes, name);
    if (std::uint64_t{header.width} * header.height > most_image_pixels)
      fail({name, ": ", header.width, " x ", header.height, " pixels is past the limit of ",
            most_image_pixels});
    if (header.frames > 1) {
      const std::string text = join({name, ": only the first of its ", header.frames, " frames"});
      if (!settings.note) fail({text, " can be read: set `note` to allow that"});
      settings.note(text + " was read");
    }
    orientation_ = header.orientation;
    samples_ = decode(bytes, stored_[0], stored_[1], channels_);
    if (!samples_) {
      const char* const reason = stbi_failure_reason();
      fail({name, ": the image cannot be decoded: ", reason != nullptr ? reason : "it is damaged"});
    }
  }

  int width() const { return stored_[is_turned() ? 1 : 0]; }
  int height() const { return stored_[is_turned() ? 0 : 1]; }

  /// With `margin` cells of paper on both sides of each axis.
  Field<2> field(const Box2& area, const std::array<int, 2>& margin = {}) const {
    Field<2> result(area, {width() + 2 * margin[0], height() + 2 * margin[1]});
    if (margin[0] + margin[1] > 0 && settings_.channel != ImageSettings::Channel::alpha)
      for (double& value : result.values()) value = settings_.paper;
    for (int y = 0; y < height(); ++y) {
      double* const row = &result[{margin[0], margin[1] + y}];
      for (int x = 0; x < width(); ++x) row[x] = level(pixel(x, y));
    }
    return result;
  }

 private:
  struct Free {
    void operator()(stbi_us* samples) const { stbi_image_free(samples); }
  };
  using Samples = std::unique_ptr<stbi_us[], Free>;

  static Samples decode(std::string_view bytes, int& width, int& height, int& channels) {
    return Samples(stbi_load_16_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                                            static_cast<int>(bytes.size()), &width, &height,
                                            &channels, 0));
  }

  /// A program that loads textures may have told stb to flip them all, which only a trial shows.
  static bool stb_flips() {
    int width = 0, height = 0, channels = 0;
    const Samples column = decode("P5 1 2 255 ab", width, height, channels);
    return column && column[0] > column[1];
  }

  bool is_turned() const { return orientation_ >= 5; }

  const stbi_us* pixel(int x, int y) const {
    // For each orientation: whether the stored image starts at the right, and at the bottom.
    const bool from_right = (0b011001100 >> orientation_ & 1) != 0;
    const bool from_bottom = (0b110011000 >> orientation_ & 1) != 0;
    const int across = from_right ? width() - 1 - x : x, down = from_bottom ? y : height() - 1 - y;
    const int column = is_turned() ? down : across, row = is_turned() ? across : down;
    const auto index = std::ptrdiff_t{flipped_ ? stored_[1] - 1 - row : row} * stored_[0] + column;
    return samples_.get() + index * channels_;
  }

  double level(const stbi_us* pixel) const {
    using Channel = ImageSettings::Channel;
    constexpr double full = 65535;
    const double opacity = channels_ % 2 == 0 ? pixel[channels_ - 1] / full : 1;
    if (settings_.channel == Channel::alpha) return opacity;
    const int shown =
        channels_ < 3 ? 0 : static_cast<int>(settings_.channel) - static_cast<int>(Channel::red);
    const double ink = shown >= 0
                           ? pixel[shown] / full
                           : (299 * pixel[0] + 587 * pixel[1] + 114 * pixel[2]) / (1000 * full);
    return opacity == 1 ? ink : settings_.paper + (ink - settings_.paper) * opacity;
  }

  const ImageSettings& settings_;
  bool flipped_ = stb_flips();
  Samples samples_;
  int stored_[2] = {}, channels_ = 0;
  std::uint32_t orientation_ = 1;
};

}  // namespace detail

/// A cell for each pixel, from 0 for black to 1 for white, upright with y up. Levels are as
/// stored: no gamma or colour profile is applied. It takes up to 1 GB and 250 million pixels.
inline Field<2> read_image(const FilePath& path, const Box2& area,
                           const ImageSettings& settings = {}) {
  using Fit = ImageSettings::Fit;
  const Vec2 extent = area.high - area.low;
  require_positive("the width of an image's area", extent[0]);
  require_positive("the height of an image's area", extent[1]);
  const detail::DecodedImage image(path.string(), settings);
  const Vec2 pixels(image.width(), image.height()), pitch = extent.cwiseQuotient(pixels);
  const int wider = pitch[0] > pitch[1] ? 0 : 1;
  const double stretch = pitch[wider] / pitch[1 - wider];
  if (settings.fit == Fit::stretch && stretch > 1.01 && settings.note)
    settings.note(detail::join({path.string(), ": the image was stretched by ",
                                std::round(100 * (stretch - 1)), "% along ", wider == 0 ? "x" : "y",
                                " to fill its area"}));
  if (settings.fit == Fit::stretch || stretch < 1 + 1e-12) return image.field(area);

  const int axis = settings.fit == Fit::contain ? wider : 1 - wider;  // on which they differ
  std::array<int, 2> margin = {};
  if (settings.fit == Fit::contain) margin[static_cast<std::size_t>(axis)] = 1;
  const double half = (pixels[axis] / 2 + margin[0] + margin[1]) * pitch[1 - axis];
  const double middle = area.low[axis] + extent[axis] / 2;
  Box2 placed = area;
  placed.low[axis] = middle - half;
  placed.high[axis] = middle + half;
  return image.field(placed, margin);
}

/// At its own proportions: `width` wide, with its bottom left corner at the origin.
inline Field<2> read_image(const FilePath& path, double width, const ImageSettings& settings = {}) {
  require_positive("an image's width", width);
  const detail::DecodedImage image(path.string(), settings);
  return image.field({{0, 0}, {width, width * image.height() / image.width()}});
}

}  // namespace tropism
