#pragma once

#include <tropism/geometry/detail/facets.hpp>
#include <tropism/geometry/detail/mesh_edges.hpp>
#include <tropism/geometry/figure.hpp>

namespace tropism {

/// A fixed surface of triangles. If it is closed it has an inside, which is the union of its
/// bodies, less their cavities. Any number of threads may query it at once.
class Mesh : public detail::Facets<3> {
 public:
  using Triangle = std::array<std::uint32_t, 3>;

  /// Empty: it contains nothing, and a world refuses it.
  Mesh() = default;

  /// Both arrays keep their order, and vertices at one place count as one. If the surface is
  /// closed, triangles that face inwards are turned over.
  Mesh(std::vector<Vec3> vertices, std::vector<Triangle> triangles) {
    points_ = std::move(vertices);
    corners_ = std::move(triangles);
    build(true);
  }

  const std::vector<Vec3>& vertices() const { return points_; }
  /// A closed mesh's run counter-clockwise as seen from outside. A Hit's index is one of these.
  const std::vector<Triangle>& triangles() const { return corners_; }

  /// Whether the triangles pair up along every edge.
  bool is_closed() const { return why_no_inside_.empty(); }
  double area() const { return totals_.empty() ? 0 : totals_.back(); }
  /// Where bodies overlap, it counts each.
  double volume() const {
    require_inside();
    return content_;
  }

  /// Makes it a Scene, and a shape: a facet for each triangle. As a scene it is the colour of clay.
  void for_each_figure(const auto& visit) const {
    for (std::size_t i = 0; i < corners_.size(); ++i) {
      const detail::Facet<3> corners = facet(i);
      visit(Figure{.form = Form::facet,
                   .dimension = 3,
                   .points = corners,
                   .style = Colour::hex(0xd99873),
                   .is_of_solid = is_closed()},
            {});
    }
  }

  void fields(auto& field) {
    field("vertices", points_);
    field("triangles", corners_);
  }

  void loaded() { build(false); }

 private:
  void check() const {
    if ((std::max)(points_.size(), corners_.size()) > most_facets)
      detail::fail({"a mesh may have ", most_facets, " vertices and triangles at most"});
    for (std::size_t i = 0; i < points_.size(); ++i)
      if (!is_usable(points_[i]))
        detail::fail({"vertex ", i, " of a mesh is ", detail::point_text(points_[i]),
                      ", which is not within ", most_coordinate});
    for (std::size_t i = 0; i < corners_.size(); ++i)
      for (const std::uint32_t corner : corners_[i])
        if (corner >= points_.size())
          detail::fail({"triangle ", i, " of a mesh uses vertex ", corner, ", but there are only ",
                        points_.size()});
  }

  void build(bool mends) {
    check();
    const std::vector<std::uint32_t> bodies = pair_up(mends);
    build_tree();
    if (!empty() && area() == 0) detail::fail({"none of a mesh's triangles has any area"});
    solid_count_ = is_closed() ? corners_.size() : 0;
    if (!bodies.empty()) face_outwards(bodies);
    content_ = 0;
    for (std::size_t i = 0; i < solid_count_; ++i) content_ += volume_under(i, bounds().low);
    content_ /= 6;
  }

  /// Finds whether it is closed. If so, and if it `mends`, it returns MeshEdges::bodies().
  std::vector<std::uint32_t> pair_up(bool mends) {
    const detail::MeshEdges edges(points_, corners_);
    auto gaps = edges.unpaired();
    std::vector<bool> flipped;
    if (mends && gaps.count != 0) {
      flipped = edges.against_the_grain();
      gaps = edges.unpaired(flipped);
      for (std::size_t i = 0; i < flipped.size() && gaps.count == 0; ++i)
        if (flipped[i]) turn_over(i);
    }
    why_no_inside_.clear();
    if (gaps.count == 0) return mends ? edges.bodies(flipped) : std::vector<std::uint32_t>();
    why_no_inside_ = detail::join({"the mesh is open, so it has no inside: ", gaps.count,
                                   " of its edges lack a matching triangle, such as the one from ",
                                   detail::point_text(points_[gaps.from]), " to ",
                                   detail::point_text(points_[gaps.to])});
    return {};
  }

  /// A body that lies wholly within larger ones is turned over if they are inside out, so a cavity
  /// stays one. Any other is made to face outwards.
  void face_outwards(const std::vector<std::uint32_t>& bodies) {
    std::vector<double> volumes(bodies.size());  // at each body's first triangle
    for (std::size_t i = 0; i < bodies.size(); ++i)
      volumes[bodies[i]] += volume_under(i, points_[corners_[bodies[i]][0]]);
    if (std::none_of(volumes.begin(), volumes.end(), [](double own) { return own < 0; })) return;
    std::vector<bool> flipped(bodies.size()), sticks_out(bodies.size());
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      const std::uint32_t body = bodies[i];
      if (i == body) flipped[body] = volumes[body] < 0;
      if (sticks_out[body]) continue;
      const auto larger = [&](std::uint32_t other) {
        const bool is_larger = std::abs(volumes[bodies[other]]) > std::abs(volumes[body]);
        return is_larger ? std::optional(facet(other)) : std::nullopt;
      };
      const auto [a, b, c] = facet(i);
      const std::optional<int> wraps = detail::Winding<3>::around(tree_, larger, (a + b + c) / 3);
      if (!wraps) continue;
      sticks_out[body] = *wraps == 0;
      flipped[body] = *wraps == 0 ? volumes[body] < 0 : *wraps < 0;
    }
    for (std::size_t i = 0; i < bodies.size(); ++i)
      if (flipped[bodies[i]]) turn_over(i);
  }

  void turn_over(std::size_t index) { std::swap(corners_[index][1], corners_[index][2]); }

  /// Six times that of the tetrahedron between a triangle and `apex`.
  double volume_under(std::size_t index, const Vec3& apex) const {
    const detail::Facet<3> own = facet(index);
    return dot(own[0] - apex, detail::normal_of(own));
  }
};

}  // namespace tropism
