#pragma once
// A PNG or JPEG file as a Field, decoded by stb_image. Link tropism::images, or -lstb.
// Needs: libstb-dev

#include <tropism/adapters/detail/linkage.hpp>
#include <tropism/adapters/image_settings.hpp>
#include <tropism/io/file_path.hpp>
#include <tropism/space/field.hpp>

#if !defined(TROPISM_LINKS_IMAGES)
#include <tropism/adapters/detail/decoded_image.hpp>
#endif

namespace tropism {

/// A cell for each pixel, from 0 for black to 1 for white, upright with y up. Levels are as
/// stored: no gamma or colour profile is applied. It takes up to 1 GB and 250 million pixels.
Field<2> read_image(const FilePath& path, const Box2& area, const ImageSettings& settings = {});

/// At its own proportions: `width` wide, with its bottom left corner at the origin.
Field<2> read_image(const FilePath& path, double width, const ImageSettings& settings = {});

#if !defined(TROPISM_LINKS_IMAGES)

TROPISM_ADAPTER_BODY Field<2> read_image(const FilePath& path, const Box2& area,
                                         const ImageSettings& settings) {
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

TROPISM_ADAPTER_BODY Field<2> read_image(const FilePath& path, double width,
                                         const ImageSettings& settings) {
  require_positive("an image's width", width);
  const detail::DecodedImage image(path.string(), settings);
  return image.field({{0, 0}, {width, width * image.height() / image.width()}});
}

#endif

}  // namespace tropism
