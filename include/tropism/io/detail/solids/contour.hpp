#pragma once
// The triangles in a block, after Kazhdan, Klein, Dalal and Hoppe (2007). The surface is traced
// over each face of a cell, as finely as the neighbours divide it, and the loops are filled. Both
// cells at a face trace the same lines and no other edge lies in it, so each edge has two faces.

#include <tropism/io/detail/solids/patch.hpp>
#include <tropism/io/detail/solids/refinement.hpp>

namespace tropism::detail::solids {

class Contour {
 public:
  Contour(const UnionField& field, const Cell& block)
      : field_(field), block_(block), lattice_(field) {}

  Patch patch(std::span<const Cell> faults) && {
    const Refinement refinement(field_, block_, faults, lattice_);
    patch_.vertices.reserve(refinement.leaves.size());
    for (const Leaf& leaf : refinement.leaves) add(leaf);
    return std::move(patch_);
  }

 private:
  struct Point {
    Spot spot;
    Index corner;
  };
  struct Link {
    Index from, to;  ///< crossings
  };
  struct Stop {
    Index vertex;
    unsigned faces;  ///< a bit for each face of the cell that it lies on
  };

  bool is_inside(const Point& point) const { return lattice_.corners[point.corner].is_inside(); }

  Point between(const Point& a, const Point& b) const {
    const Spot middle = a.spot + (b.spot - a.spot) / 2;
    return {middle, lattice_.find(middle)};
  }

  bool has_finer_cell(const Point& point, std::int32_t size) const {
    return lattice_.corners[point.corner].finest < size;
  }

  void add(const Leaf& leaf) {
    const auto point = [&](Index i) {
      return Point{leaf.cell.corner(static_cast<int>(i)), leaf.corners[i]};
    };
    unsigned inside = 0, finer = 0;  // a bit for each corner
    for (Index i = 0; i < 8; ++i) {
      const Lattice::Corner& own = lattice_.corners[leaf.corners[i]];
      inside |= unsigned{own.is_inside()} << i;
      finer |= unsigned{own.finest < leaf.cell.size} << i;
    }
    // Counter-clockwise as seen from outside the cell.
    static constexpr Index faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                          {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    for (const auto& [a, b, c, d] : faces) {
      const unsigned all = 1U << a | 1U << b | 1U << c | 1U << d;
      if ((finer & all) != 0 || ((inside & all) != 0 && (inside & all) != all))
        trace({point(a), point(b), point(c), point(d)}, leaf.cell.size);
    }
    const std::size_t first = patch_.triangles.size();
    while (!links_.empty()) {
      loop_.clear();
      for (auto link = links_.end() - 1; link != links_.end();) {
        const Link taken = std::exchange(*link, links_.back());
        links_.pop_back();
        loop_.push_back({taken.from, faces_at(lattice_.crossings[taken.from], leaf.cell)});
        link = std::find_if(links_.begin(), links_.end(),
                            [&](const Link& next) { return next.from == taken.to; });
      }
      if (loop_.size() > 2) fill(leaf.cell);
    }
    for (std::size_t i = first; i < patch_.triangles.size() && finer != 0 && leaf.cell.size > 1;
         ++i)
      if (spans_crevice(patch_.triangles[i])) return patch_.faults.push_back(leaf.cell);
  }

  bool spans_crevice(const Mesh::Triangle& own) const {
    const Probe &a = patch_.vertices[own[0]].probe, &b = patch_.vertices[own[1]].probe,
                &c = patch_.vertices[own[2]].probe;
    return (a.part != b.part || b.part != c.part) &&
           (std::max)({a.part, b.part, c.part}) != no_index && !is_close(field_, a, b, c);
  }

  /// Links the crossings round a square.
  void trace(const std::array<Point, 4>& square, std::int32_t size) {
    const auto is_by_finer = [&](const Point& point) { return has_finer_cell(point, size); };
    if (const Point centre = std::any_of(square.begin(), square.end(), is_by_finer)
                                 ? between(square[0], square[2])
                                 : Point{Spot::Zero(), no_index};
        centre.corner != no_index) {
      Point middles[4];
      for (std::size_t i = 0; i < 4; ++i) middles[i] = between(square[i], square[(i + 1) % 4]);
      // A quarter that lacks a corner is the face of a cell that has no surface.
      for (std::size_t i = 0; i < 4; ++i)
        if (middles[i].corner != no_index && middles[(i + 3) % 4].corner != no_index)
          trace({square[i], middles[i], centre, middles[(i + 3) % 4]}, size / 2);
      return;
    }
    round_.clear();
    for (std::size_t i = 0; i < 4; ++i) walk(square[i], square[(i + 1) % 4], size);
    const std::size_t count = round_.size();
    const bool joins_inside =
        count > 2 && field_.probe((field_.place_of(square[0].spot.cwiseMin(square[2].spot)) +
                                   field_.place_of(square[0].spot.cwiseMax(square[2].spot))) /
                                  2)
                             .value <= 0;
    for (std::size_t entry = is_inside(square[0]) ? 1 : 0; entry < count; entry += 2)
      links_.push_back({round_[entry], round_[(entry + (joins_inside ? count - 1 : 1)) % count]});
  }

  void walk(const Point& from, const Point& to, std::int32_t size) {
    if (has_finer_cell(from, size) || has_finer_cell(to, size)) {
      if (const Point middle = between(from, to); middle.corner != no_index) {
        walk(from, middle, size / 2);
        return walk(middle, to, size / 2);
      }
    }
    if (is_inside(from) == is_inside(to)) return;
    const int axis = from.spot[0] != to.spot[0] ? 0 : from.spot[1] != to.spot[1] ? 1 : 2;
    const bool rises = from.spot[axis] < to.spot[axis];
    const Point &low = rises ? from : to, &high = rises ? to : from;
    round_.push_back(lattice_.crossing(low.corner, high.corner, low.spot, axis, size));
  }

  static unsigned faces_at(const Lattice::Crossing& crossing, const Cell& cell) {
    unsigned faces = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const std::int32_t offset = crossing.start[axis] - cell.low[axis];
      if (axis != crossing.axis)
        faces |= (offset == 0 ? 1U : offset == cell.size ? 2U : 0U) << 2 * axis;
    }
    return faces;
  }

  Index add_vertex(const Probe& probe, bool is_free) {
    patch_.vertices.push_back({probe, Quadric::of(probe, field_.slack_at(probe)), is_free});
    return static_cast<Index>(patch_.vertices.size() - 1);
  }

  Index vertex_at(Lattice::Crossing& crossing) {
    if (crossing.vertex != no_index) return crossing.vertex;
    const bool is_free = faces_at(crossing, block_) == 0;
    crossing.vertex = add_vertex(crossing.probe, is_free);
    const Spot& start = crossing.start;
    if (!is_free)
      patch_.seams.push_back({{start[0], start[1], start[2], crossing.axis}, crossing.vertex});
    return crossing.vertex;
  }

  /// Cuts off the ear with the shortest base that lies in no face, for as long as there is one.
  void fill(const Cell& cell) {
    for (Stop& stop : loop_) stop.vertex = vertex_at(lattice_.crossings[stop.vertex]);
    const auto place = [&](const Stop& stop) { return patch_.vertices[stop.vertex].probe.at; };
    for (std::size_t count = loop_.size(); count > 3; --count) {
      std::size_t best = count;
      double least = infinity;
      for (std::size_t i = 0; i < count; ++i) {
        const Stop &before = loop_[i], &after = loop_[(i + 2) % count];
        const double size = squared_length(place(after) - place(before));
        if ((before.faces & after.faces) != 0 || size >= least) continue;
        least = size;
        best = i;
      }
      if (best == count) return fill_from_middle(cell);
      const std::size_t ear = (best + 1) % count;
      patch_.triangles.push_back(
          {loop_[best].vertex, loop_[ear].vertex, loop_[(best + 2) % count].vertex});
      loop_.erase(loop_.begin() + static_cast<std::ptrdiff_t>(ear));
    }
    patch_.triangles.push_back({loop_[0].vertex, loop_[1].vertex, loop_[2].vertex});
  }

  void fill_from_middle(const Cell& cell) {
    Vec3 sum = Vec3::Zero();
    for (const Stop& stop : loop_) sum += patch_.vertices[stop.vertex].probe.at;
    const Box3 box{field_.place_of(cell.low), field_.place_of(cell.corner(7))};
    const Box3 room = box.grown(-0.02 * field_.side_of(cell));
    Probe middle = field_.probe(nearest_in(room, sum / static_cast<double>(loop_.size())));
    for (int round = 0; round < 2; ++round)
      middle = field_.probe(nearest_in(room, middle.at - middle.normal * middle.value));
    const Index hub = add_vertex(middle, true);
    for (std::size_t i = 0; i < loop_.size(); ++i)
      patch_.triangles.push_back({hub, loop_[i].vertex, loop_[(i + 1) % loop_.size()].vertex});
  }

  const UnionField& field_;
  Cell block_;
  Lattice lattice_;
  Patch patch_;
  std::vector<Index> round_;
  std::vector<Link> links_;
  std::vector<Stop> loop_;
};

}  // namespace tropism::detail::solids
