#pragma once

#include <tropism/adapters/cairo.hpp>

#include "support/helpers.hpp"

/// A picture read back, as 0xAARRGGBB.
struct Pixels {
  int width = 0, height = 0;
  std::vector<std::uint32_t> values = {};

  static Pixels of_png(const std::filesystem::path& path) {
    const tp::detail::CairoOwner<cairo_surface_t> png(
        cairo_image_surface_create_from_png(path.string().c_str()));
    REQUIRE(cairo_surface_status(png.get()) == CAIRO_STATUS_SUCCESS);
    Pixels read{cairo_image_surface_get_width(png.get()),
                cairo_image_surface_get_height(png.get())};
    read.values.resize(read.width * read.height);
    std::memcpy(read.values.data(), cairo_image_surface_get_data(png.get()),
                4 * read.values.size());
    return read;
  }

  /// In the channel that differs most.
  static int difference(std::uint32_t a, std::uint32_t b) {
    int most = 0;
    for (const int shift : {0, 8, 16})
      most = std::max(most, std::abs(static_cast<int>((a >> shift & 255) - (b >> shift & 255))));
    return most;
  }

  int difference(const Pixels& other) const {
    REQUIRE(std::pair(width, height) == std::pair(other.width, other.height));
    int most = 0;
    for (std::size_t i = 0; i < values.size(); ++i)
      most = std::max(most, difference(values[i], other.values[i]));
    return most;
  }

  std::uint32_t at(int x, int y) const { return values.at(y * width + x); }

  /// The left, top, right and bottom edges of all that has this colour.
  std::vector<int> span_of(std::uint32_t rgb) const {
    std::vector<int> span{width, height, 0, 0};
    for (int y = 0; y < height; ++y)
      for (int x = 0; x < width; ++x)
        if (difference(at(x, y), rgb) == 0)
          span = {std::min(span[0], x), std::min(span[1], y), std::max(span[2], x + 1),
                  std::max(span[3], y + 1)};
    return span;
  }
};
