#pragma once

#include <tropism/io/detail/cad/chains.hpp>
#include <tropism/io/detail/cad/dxf_entities.hpp>
#include <tropism/io/units.hpp>

namespace tropism {

struct DxfSettings {
  std::string title = {};  ///< becomes the drawing's project name
  /// What the header states, and the numbers are in. A `scale` other than 1 makes `none` mean `mm`.
  Units units = Units::none;
  double scale = 1;  ///< millimetres for each model unit
  /// Segments that one agent draws end to end, such as a trail, become one polyline, in the colour
  /// of the first.
  bool join_lines = false;

  void validate() const { require_positive("scale", scale); }
};

/// DXF R2007, with a layer for each kind and a true colour on each entity that was given one.
inline void write_dxf(const FilePath& path, const Scene& scene, const DxfSettings& settings = {}) {
  settings.validate();
  const Units units =
      settings.units == Units::none && settings.scale != 1 ? Units::mm : settings.units;
  const double scale = settings.scale / detail::dxf_unit(units).millimetres;
  detail::Survey survey(scene, "<>/\\\":;?*|=,`^");
  const double extent =
      survey.bounds.low.cwiseAbs().cwiseMax(survey.bounds.high.cwiseAbs()).maxCoeff();
  if (scale != 1) require_finite("the drawing's extent times its scale", extent * scale);
  survey.bounds = {survey.bounds.low * scale, survey.bounds.high * scale};
  detail::OutputFile file(path);
  detail::DxfDocument document(file, survey, settings.title, units);
  for (const detail::Survey::Layer& layer : survey.layers) {
    detail::DxfEntities entities(document, layer.name, scale);
    const auto write = [&entities](const Figure& figure) { entities.write(figure); };
    detail::SegmentChains chains(2e-7 * extent, write);  // a float's rounding
    scene.for_each([&](const Figure& figure, const FigureOrigin& origin) {
      if (origin.kind != layer.kind || detail::is_clear(figure)) return;
      settings.join_lines&& figure.form == Form::segment ? chains.add(figure, origin)
                                                         : write(figure);
    });
    chains.finish();
  }
  document.finish();
  file.commit();
}

}  // namespace tropism
