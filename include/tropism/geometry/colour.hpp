#pragma once

#include <cmath>
#include <cstdint>
#include <tropism/geometry/callback.hpp>
#include <tropism/geometry/shapes.hpp>

namespace tropism {

/// sRGB and opacity, each from 0 to 1. Values outside that range are clamped on output.
struct Colour {
  float red = 0, green = 0, blue = 0, alpha = 1;

  constexpr Colour() = default;
  constexpr Colour(double r, double g, double b, double a = 1)
      : red(static_cast<float>(r)),
        green(static_cast<float>(g)),
        blue(static_cast<float>(b)),
        alpha(static_cast<float>(a)) {}

  /// From 0xRRGGBB.
  static constexpr Colour hex(std::uint32_t rgb, double opacity = 1) {
    return {(rgb >> 16 & 255) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0, opacity};
  }

  /// The hue is in turns, and wraps.
  TROPISM_DEVICE static Colour hsv(double hue, double saturation, double value) {
    const double sector = 6 * (hue - std::floor(hue));
    const auto channel = [&](double peak) {
      const double away = std::fmin(std::abs(sector - peak), 6 - std::abs(sector - peak));
      return value * (1 - saturation * std::fmin(1, std::fmax(0, away - 1)));
    };
    return {channel(0), channel(2), channel(4)};
  }

  /// As 0xRRGGBBAA.
  constexpr std::uint32_t packed() const {
    const auto byte = [](float channel) -> std::uint32_t {
      return channel >= 1  ? 255
             : channel > 0 ? (static_cast<std::uint32_t>(channel * 510) + 1) / 2
                           : 0;
    };
    return byte(red) << 24 | byte(green) << 16 | byte(blue) << 8 | byte(alpha);
  }

  void fields(auto& field) {
    field("red", red);
    field("green", green);
    field("blue", blue);
    field("alpha", alpha);
  }

  friend constexpr bool operator==(const Colour&, const Colour&) = default;
};

/// `from` at 0, `to` at 1.
constexpr Colour blend(const Colour& from, const Colour& to, double amount) {
  const auto mix = [amount](double a, double b) { return a + (b - a) * amount; };
  return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue),
          mix(from.alpha, to.alpha)};
}

/// How a shape is drawn. A Colour converts to it.
struct Style {
  Colour colour = Colour::hex(0x1f2933);
  float weight = 1;       ///< multiplies the picture's line width and dot size
  bool is_filled = true;  ///< false strokes a shape's outline or edges instead

  constexpr Style() = default;
  constexpr Style(const Colour& ink, double line_weight = 1)
      : colour(ink), weight(static_cast<float>(line_weight)) {}

  /// The same, without fill.
  constexpr Style outlined() const {
    Style result = *this;
    result.is_filled = false;
    return result;
  }
};

/// A grid of colours that fills `area`; cell (0, 0) is at its low corner.
struct Image {
  Box2 area;
  int width, height;
  Callback<Colour(int x, int y)> colour_at;

  /// The area of `count` cells along a row.
  Box2 cells(int x, int y, int count = 1) const {
    const auto corner = [this](int column, int row) {
      return Vec2(area.low[0] + (area.high[0] - area.low[0]) * column / width,
                  area.low[1] + (area.high[1] - area.low[1]) * row / height);
    };
    return {corner(x, y), corner(x + count, y + 1)};
  }
};

}  // namespace tropism
