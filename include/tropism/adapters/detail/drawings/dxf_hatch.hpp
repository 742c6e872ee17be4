#pragma once
// A hatch's boundaries. Each starts with group 92, and is a polyline or a list of edges, each of
// which starts with group 72. Group 75 follows the last.

#include <tropism/adapters/detail/drawings/dxf_curves.hpp>

namespace tropism::detail::drawings {

/// The runs of `tags` that each start with `code`.
inline std::vector<std::span<const DxfTag>> runs_from(int code, std::span<const DxfTag> tags) {
  std::vector<std::span<const DxfTag>> runs;
  for (std::size_t i = 0; i < tags.size(); ++i) {
    if (tags[i].code == code) runs.push_back(tags.subspan(i, 0));
    if (!runs.empty()) runs.back() = {runs.back().data(), runs.back().size() + 1};
  }
  return runs;
}

inline void draw_hatch_edge(DxfCurves& curves, const Affine& plane, const DxfRecord& edge) {
  enum { line = 1, circle, ellipse, spline };
  const int kind = edge.whole(72);
  if (kind == line) {
    for (const int code : {10, 11}) curves.pen.line_to(curves.placed(plane, edge.point(code)));
  } else if (kind == circle || kind == ellipse) {
    const Vec3 u = kind == circle ? Vec3(edge.needed(40), 0, 0) : edge.point(11);
    const double ratio = kind == circle ? 1 : edge.needed(40);
    // A clockwise edge measures its angles clockwise. They are true angles, not parameters.
    const Vec3 v = Vec3(-u[1], u[0], 0) * (edge.whole(73, 1) != 0 ? ratio : -ratio);
    const auto parameter = [&](int code) {
      const Vec2 direction = at_degrees(edge.number(code));
      return arctangent(direction[1], direction[0] * ratio);
    };
    const double sweep = sweep_between(parameter(50), parameter(51), 2 * pi);
    curves.arc(curves.placed(plane, edge.point(10), u, v), parameter(50),
               sweep < 1e-9 && edge.number(50) != edge.number(51) ? 2 * pi : sweep);
  } else if (kind == spline) {
    DxfCurves::Spline given = DxfCurves::spline_of(edge.tags, edge.cursor, 42);
    given.degree = edge.whole(94, 3);
    curves.spline(plane, given);
  } else {
    fail({"a hatch has an edge of the unknown type ", kind});
  }
  curves.pen.lift();
}

/// Edges come loose, as some programs write them out of order.
inline void draw_hatch(DxfCurves& curves, const Affine& frame, const DxfRecord& hatch) {
  const Affine plane = frame * plane_of(hatch) * Affine::shift(0, 0, hatch.number(30));
  const DxfTag* const end = hatch.find(75);
  const std::size_t count =
      end != nullptr ? static_cast<std::size_t>(end - hatch.tags.data()) : hatch.tags.size();
  DxfRecord part(hatch.cursor);
  part.type = hatch.type;
  for (const auto boundary : runs_from(92, {hatch.tags.data(), count})) {
    part.tags = {boundary[0]};
    if ((part.whole(92) & 2) != 0) {
      curves.polyline(plane, DxfCurves::vertices_of(boundary, hatch.cursor), true);
      continue;
    }
    for (const auto edge : runs_from(72, boundary)) {
      part.tags.assign(edge.begin(), edge.end());
      draw_hatch_edge(curves, plane, part);
    }
  }
}

}  // namespace tropism::detail::drawings
