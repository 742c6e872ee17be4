#pragma once

#include <bit>
#include <tropism/core/detail/marks.hpp>
#include <tropism/detail/ranking.hpp>
#include <tropism/io/detail/pictures/slices.hpp>
#include <tropism/io/detail/pictures/taper.hpp>

namespace tropism::detail {

/// From back to front. Sorting needs copies, so a large scene is read many times, for a slab of
/// about an eighth of its figures each time.
TROPISM_COLD inline void by_depth(const TaperedScene& scene, const Camera& camera,
                                  FigureSink paint) {
  constexpr int layer_count = 1024;
  const auto layer_of = [](double nearness) {
    return static_cast<int>(nearness * (layer_count - 1));
  };
  std::size_t counts[layer_count] = {};
  const auto for_each_piece = [&](SliceSink sink) {
    scene.for_each(
        [&](const Figure& figure, const FigureOrigin&) { for_each_slice(figure, camera, sink); });
  };
  std::size_t total = 0;
  for_each_piece([&](const Figure&, double nearness) {
    ++counts[layer_of(nearness)];
    ++total;
  });

  const std::size_t limit = total > 240'000 ? total / 8 : 30'000;
  Marks copies;
  struct Copy {
    const Marks::Mark* mark;
  };
  Buffer<Copy> marks;
  Ranking<std::uint64_t> ranking;
  for (int first = 0, end = 0; first < layer_count; first = end) {
    std::size_t count = counts[end++];
    while (end < layer_count && count + counts[end] <= limit) count += counts[end++];
    for_each_piece([&](const Figure& figure, double nearness) {
      const int layer = layer_of(nearness);
      if (figure.form == Form::image || layer < first || layer >= end) return;
      if (count > limit) return paint(figure);  // one crowded layer, all at much the same depth
      ranking.add(std::bit_cast<std::uint64_t>(2 + nearness), 0, static_cast<Id>(marks.size()));
      marks.push({copies.add(figure, {})});
    });
    for (const auto& item : ranking.sorted()) paint(marks[item.id].mark->figure());
    copies.clear();
    marks.clear();
    ranking.clear();
  }
}

/// Images first, as they are the ground; then the rest as given or, in 3D, from back to front.
TROPISM_COLD inline void in_painting_order(const TaperedScene& scene, const Camera& camera,
                                           FigureSink paint) {
  scene.for_each([&](const Figure& figure, const FigureOrigin&) {
    if (figure.form == Form::image) paint(figure);
  });
  if (camera.is_3d) return by_depth(scene, camera, paint);
  scene.for_each([&](const Figure& figure, const FigureOrigin&) {
    if (figure.form != Form::image) paint(figure);
  });
}

}  // namespace tropism::detail
