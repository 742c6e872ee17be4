#pragma once

#include <tropism/core/scene.hpp>
#include <tropism/io/file_path.hpp>
#include <tropism/io/picture.hpp>

#if TROPISM_BODIES
#include <tropism/io/detail/pictures/painter.hpp>
#include <tropism/io/detail/pictures/painting_order.hpp>
#include <tropism/io/detail/pictures/svg_surface.hpp>
#endif

namespace tropism {

/// A picture of a World or a Drawing, framed to fit. 3D is projected and sorted by depth.
void write_svg(const FilePath& path, const Scene& scene, const PictureSettings& settings = {});

#if TROPISM_BODIES
TROPISM_COLD TROPISM_BODY void write_svg(const FilePath& path, const Scene& scene,
                                         const PictureSettings& settings) {
  const detail::Camera camera(scene, settings);
  detail::OutputFile file(path);
  detail::SvgSurface surface(file, camera, settings);
  detail::Painter painter(surface, camera, settings.background);
  painter.paint_space();
  const detail::TaperedScene tapered(scene, settings.taper);
  if (scene.has_named_layers() && !camera.is_3d) {
    std::uint32_t layer = ~0U;
    tapered.for_each([&](const Figure& figure, const FigureOrigin& origin) {
      if (std::exchange(layer, origin.kind) != origin.kind)
        surface.start_layer(scene.kind_name(origin.kind));
      painter.paint(figure);
    });
  } else {
    detail::in_painting_order(tapered, camera,
                              [&](const Figure& figure) { painter.paint(figure); });
  }
  surface.finish();
  file.commit();
}
#endif

}  // namespace tropism
