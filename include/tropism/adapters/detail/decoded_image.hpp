#pragma once

#include <stb/stb_image.h>

#include <memory>
#include <tropism/adapters/detail/image_header.hpp>
#include <tropism/adapters/image_settings.hpp>
#include <tropism/io/detail/files/whole_file.hpp>
#include <tropism/space/field.hpp>

namespace tropism::detail {

inline constexpr std::size_t most_image_bytes = 1'000'000'000, most_image_pixels = 250'000'000;

/// A file's pixels the right way up, with row 0 at the bottom.
class DecodedImage {
 public:
  DecodedImage(const std::string& name, const ImageSettings& settings) : settings_(settings) {
    require_finite("paper", settings.paper);
    require_between("channel", static_cast<int>(settings.channel), 0, 4);
    const std::string bytes = read_whole_file(name, most_image_bytes);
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

}  // namespace tropism::detail
