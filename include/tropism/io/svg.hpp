#pragma once

#include <bit>
#include <tropism/core/detail/marks.hpp>
#include <tropism/io/detail/svg_painter.hpp>
#include <tropism/space/detail/ranking.hpp>

namespace tropism {

namespace detail {

/// Images first, as they are the ground; then the rest as given or, in 3D, from back to front.
TROPISM_COLD inline void in_painting_order(const Scene& scene, const Camera& camera,
                                           FigureSink paint) {
  scene.for_each([&](const Figure& figure, const Origin&) {
    if (figure.form == Form::image) paint(figure);
  });
  Marks copies;
  Buffer<const Marks::Mark*> marks;
  Ranking<std::uint64_t> by_depth;
  scene.for_each([&](const Figure& figure, const Origin& origin) {
    if (figure.form == Form::image) return;
    if (!camera.is_3d) return paint(figure);
    const auto points = figure.form == Form::arrow ? figure.points.first(1) : figure.points;
    double nearness = 0;
    for (const Vec3& point : points)
      nearness += camera.nearness(camera.project(point).depth) / static_cast<double>(points.size());
    by_depth.add(std::bit_cast<std::uint64_t>(2 + nearness), 0, static_cast<Id>(marks.size()));
    marks.push(copies.add(figure, origin));
  });
  for (const auto& item : by_depth.sorted()) paint(marks[item.id]->figure());
}

}  // namespace detail

/// A picture of a World or a Drawing, framed to fit. 3D is projected and sorted by depth.
TROPISM_COLD inline void write_svg(const std::filesystem::path& path, const Scene& scene,
                                   const PictureSettings& settings = {}) {
  const detail::Camera camera(scene, settings);
  detail::OutputFile file(path);
  detail::SvgPainter painter(file, camera, settings);
  detail::in_painting_order(scene, camera, [&](const Figure& figure) { painter.paint(figure); });
  painter.finish();
  file.commit();
}

}  // namespace tropism
