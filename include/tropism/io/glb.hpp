#pragma once

#include <tropism/io/detail/models/glb_document.hpp>
#include <tropism/io/detail/models/glb_shapes.hpp>
#include <tropism/io/detail/pictures/taper.hpp>
#include <tropism/io/glb_settings.hpp>

namespace tropism {

/// Binary glTF 2.0, in metres with y up: the model's (x, y, z) is the file's (x, z, -y). Each kind
/// or layer is a named node, and all spheres share one set of vertices.
inline void write_glb(const FilePath& path, const Scene& scene, const GlbSettings& settings = {}) {
  settings.validate();
  const detail::FileRemarks remarks{path.string(), settings.note};
  const detail::Survey survey(scene, "");
  const detail::TaperedScene tapered(scene, settings.tube_radius > 0 ? settings.taper : 0);

  // An image in the plane of what lies on it would flicker, so each is a step below the next.
  std::size_t steps_down = 0;
  bool has_shapes = false;
  scene.for_each([&](const Figure& figure, const FigureOrigin&) {
    steps_down += figure.form == Form::image ? 1 : 0;
    has_shapes |= figure.form != Form::image && !detail::is_clear(figure);
  });
  if (has_shapes) ++steps_down;
  const double step = (survey.bounds.high - survey.bounds.low).maxCoeff() / 1000 /
                      static_cast<double>(steps_down > 4 ? steps_down / 4 : 1);

  detail::GlbShapes shapes(settings, survey.bounds, remarks);
  std::map<std::uint32_t, detail::GlbLayer> layers;
  tapered.for_each([&](const Figure& figure, const FigureOrigin& origin) {
    if (figure.form == Form::image) --steps_down;
    if (!detail::is_clear(figure))
      shapes.add(layers[origin.kind], figure, -step * static_cast<double>(steps_down));
  });
  shapes.finish();

  detail::GlbDocument document(shapes.unit_ball(), shapes.origin(), settings.gpu_instancing);
  for (const detail::Survey::Layer& layer : survey.layers) {
    document.add(layer.name, layers[layer.kind]);
    layers.erase(layer.kind);
  }
  document.write(path, settings.title, remarks);
}

}  // namespace tropism
