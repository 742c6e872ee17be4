#pragma once
// Fill rules. Clipper's time grows with the edges that one level line meets, so it is given only
// each knot of loops that meet. All other loops wind a constant number of times round a knot.

#include <tropism/adapters/detail/clipper_grid.hpp>
#include <tropism/adapters/detail/drawings/loop_tree.hpp>
#include <tropism/adapters/detail/drawings/snapping.hpp>

namespace tropism::detail::drawings {

enum class FillRule {
  even_odd,
  non_zero,
  twice  ///< which intersects two sets of loops that fill_loops() gave
};

struct Filling {
  Loops loops;                   ///< none cross, and the inside is on their left
  std::optional<Vec2> crossing;  ///< a place where the given loops did
};

inline bool is_painted(FillRule rule, int winding) {
  return rule == FillRule::even_odd   ? winding % 2 != 0
         : rule == FillRule::non_zero ? winding != 0
                                      : winding >= 2;
}

/// The boundary along `knot`, round which the other loops wind `around` times. A frame stands in
/// for each of those.
inline Loops fill_knot(ClipperLib::Paths knot, int around, FillRule rule, const ClipperGrid& grid,
                       const Box2& bounds) {
  const int frames = rule == FillRule::even_odd ? around % 2
                     : rule == FillRule::twice  ? around - 1
                                                : around;
  ClipperLib::Path frame;
  for (int i = 0; i < std::abs(frames); ++i) {
    const Box2 box = bounds.grown((diagonal(bounds) + 64 * grid.step()) * (1 + 1.0 / (i + 1)));
    frame = {grid.point(box.low), grid.point({box.high[0], box.low[1]}), grid.point(box.high),
             grid.point({box.low[0], box.high[1]})};
    if (frames < 0) std::swap(frame[1], frame[3]);
    knot.push_back(frame);
  }
  ClipperLib::Clipper clipper;
  ClipperLib::Paths result;
  if (clipper.AddPaths(knot, ClipperLib::ptSubject, true) &&
      !clipper.Execute(ClipperLib::ctUnion, result,
                       rule == FillRule::even_odd   ? ClipperLib::pftEvenOdd
                       : rule == FillRule::non_zero ? ClipperLib::pftNonZero
                                                    : ClipperLib::pftPositive))
    fail({"Clipper could not unite its outlines"});
  if (frames != 0)
    std::erase_if(result, [&](const ClipperLib::Path& path) {
      return path[0].X <= frame[0].X || path[0].X >= frame[2].X;
    });
  return grid.loops(result);
}

/// The boundary of what `loops` paint. A loop that meets nothing keeps its points exactly.
inline Filling fill_loops(Loops loops, FillRule rule) {
  constexpr std::int64_t work_of_contact = 200;
  std::erase_if(loops, [](const Points& loop) { return loop.size() < 3; });
  if (loops.empty()) return {};
  for (Points& loop : loops)
    if (!coincide(loop.front(), loop.back())) loop.push_back(loop.front());
  LoopTree tree(loops);
  const ClipperGrid grid(tree.bounds());

  Filling result;
  DisjointSets knots(loops.size());
  std::vector<bool> is_knotted(loops.size());
  const auto is_before = [](const Vec2& a, const Vec2& b) {
    return std::pair(a[0], a[1]) < std::pair(b[0], b[1]);
  };
  std::vector<std::vector<Touch>> touches(loops.size());
  const auto reach_in = [&](const Box2& box) { return 4 * (hairline(box) + grid.step()); };
  tree.for_each_contact(reach_in(tree.bounds()), [&](const LoopTree::Contact& contact) {
    tree.spend(contact.is_crossing ? work_of_contact : work_of_contact / 4);
    knots.unite(contact.loop, contact.other_loop);
    is_knotted[contact.loop] = is_knotted[contact.other_loop] = true;
    if (!contact.is_crossing) {
      touches[contact.loop].push_back({contact.edge, contact.point});
    } else if (!result.crossing || is_before(contact.point, *result.crossing)) {
      result.crossing = contact.point;
    }
  });

  std::vector<int> around(loops.size());
  std::vector<std::uint32_t> next(loops.size(), no_index);  // in the same knot
  for (std::uint32_t i = 0; i < loops.size(); ++i) {
    const std::uint32_t first = knots.least_with(i);
    if (first != i) next[i] = std::exchange(next[first], i);
    if (first == i)
      around[i] = tree.winding(loops[i][0],
                               [&](std::uint32_t loop) { return knots.least_with(loop) != i; });
  }

  for (std::uint32_t i = 0; i < loops.size(); ++i) {
    if (!is_knotted[i]) {
      const int turn = signed_area(loops[i]) > 0 ? 1 : -1;
      const bool is_piece = is_painted(rule, around[i] + turn);
      if (is_piece == is_painted(rule, around[i])) continue;
      if (is_piece != (turn > 0)) std::reverse(loops[i].begin(), loops[i].end());
      loops[i].pop_back();
      result.loops.push_back(std::move(loops[i]));
    } else if (knots.least_with(i) == i) {
      Box2 bounds = empty_box();
      for (std::uint32_t member = i; member != no_index; member = next[member])
        bounds = box_of(loops[member], bounds);
      const double reach = reach_in(bounds);
      Loops knot;
      for (std::uint32_t member = i; member != no_index; member = next[member])
        knot.push_back(with_touches(loops[member], std::move(touches[member]), reach));
      tree.spend(work_of_contact * std::abs(around[i]));
      for (Points& loop : fill_knot(snapped(knot, reach, grid), around[i], rule, grid, bounds))
        result.loops.push_back(std::move(loop));
    }
  }
  return result;
}

}  // namespace tropism::detail::drawings
