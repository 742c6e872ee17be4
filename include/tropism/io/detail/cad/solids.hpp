#pragma once
// Meshes for the CAD formats. Faces run counter-clockwise seen from outside, or from +z if flat.

#include <tropism/io/detail/pictures/painter.hpp>
#include <vector>

namespace tropism::detail {

/// Each function replaces the mesh, and reuses its memory.
class SolidMesh {
 public:
  std::vector<Vec3> vertices;

  /// `sides` is the number of sides of anything round.
  explicit SolidMesh(int sides) : sides_(static_cast<std::size_t>(sides)) {
    for (int i = 0; i < sides; ++i) circle_.push_back(sine_cosine(2 * pi * i / sides));
  }

  std::size_t face_count() const { return ends_.size(); }
  std::span<const std::size_t> face(std::size_t index) const {
    const std::size_t start = index == 0 ? 0 : ends_[index - 1];
    return {corners_.data() + start, ends_[index] - start};
  }

  const SolidMesh& polygon(std::span<const Vec3> points) {
    clear();
    vertices.assign(points.begin(), points.end());
    cap(0, points.size(), false);
    return *this;
  }

  const SolidMesh& disc(const Vec3& centre, double radius) {
    clear();
    ring(centre, Vec3(radius, 0, 0), Vec3(0, radius, 0));
    cap(0, sides_, false);
    return *this;
  }

  const SolidMesh& sphere(const Vec3& centre, double radius) {
    clear();
    const std::size_t bands = (sides_ + 3) / 4 * 2;  // even, so that a ring lies on the equator
    for (std::size_t band = 1; band < bands; ++band) {
      const SineCosine at =
          sine_cosine(pi * static_cast<double>(band) / static_cast<double>(bands));
      ring(centre - Vec3(0, 0, radius * at.cosine), Vec3(radius * at.sine, 0, 0),
           Vec3(0, radius * at.sine, 0));
      if (band > 1) join_last_rings();
    }
    const std::size_t top = vertices.size() - sides_;
    cone(0, sides_, centre - Vec3(0, 0, radius), true);
    cone(top, sides_, centre + Vec3(0, 0, radius), false);
    return *this;
  }

  /// Capped at both ends, which must differ.
  const SolidMesh& tube(const Vec3& from, const Vec3& to, double radius) {
    clear();
    const Vec3 u = perpendicular(to - from) * radius;
    const Vec3 v = cross(unit(to - from), u);
    ring(from, u, v);
    ring(to, u, v);
    join_last_rings();
    cap(0, sides_, true);
    cap(sides_, sides_, false);
    return *this;
  }

  /// The hull of two balls, or in 2D of two discs. One radius may be 0.
  const SolidMesh& hull(const Vec3& a, double radius_a, const Vec3& b, double radius_b,
                        int dimension) {
    if (is_swallowed(length(b - a), radius_a, radius_b)) {
      const Vec3& centre = radius_a > radius_b ? a : b;
      const double radius = std::fmax(radius_a, radius_b);
      return dimension == 3 ? sphere(centre, radius) : disc(centre, radius);
    }
    clear();
    const double step = 2 * pi / static_cast<double>(sides_);
    if (dimension == 2) {
      for (const RoundEnd& arc : tube_outline(a.head<2>(), radius_a, b.head<2>(), radius_b))
        arc.for_each_point(step, [this](const Vec2& at) { vertices.push_back(in_3d(at)); });
      cap(0, vertices.size(), false);
      return *this;
    }
    // Half of the flat outline, turned about the axis, runs from a's pole to b's.
    const Vec3 axis = unit(b - a), u = perpendicular(axis), v = cross(axis, u);
    auto [first, last] = tube_outline({0, 0}, radius_a, {length(b - a), 0}, radius_b);
    first = {first.centre, radius_a, pi, first.sweep / 2};
    last.sweep /= 2;
    std::vector<Vec2> profile;
    for (const RoundEnd& arc : {first, last})
      arc.for_each_point(step, [&](const Vec2& at) { profile.push_back(at); });
    for (std::size_t i = 1; i + 1 < profile.size(); ++i) {
      ring(a + axis * profile[i][0], u * -profile[i][1], v * -profile[i][1]);
      if (i > 1) join_last_rings();
    }
    const std::size_t top = vertices.size() - sides_;
    cone(0, sides_, a - axis * radius_a, true);
    cone(top, sides_, b + axis * radius_b, false);
    return *this;
  }

  /// A rectangle in 2D.
  const SolidMesh& box(const Vec3& a, const Vec3& b, int dimension) {
    clear();
    const Vec3 ends[] = {a.cwiseMin(b), a.cwiseMax(b)};
    for (int level = 0; level < (dimension == 3 ? 8 : 4); level += 4)
      for (const int corner : {0, 1, 3, 2}) vertices.push_back(corner_of(ends, level + corner));
    if (dimension == 3) {
      join_rings(0, 4);
      cap(0, 4, true);
    }
    cap(vertices.size() - 4, 4, false);
    return *this;
  }

  /// A flat dart in 2D, and a pyramid in 3D. `direction` must not be zero.
  const SolidMesh& dart(const Vec3& centre, const Vec3& direction, int dimension) {
    clear();
    const Vec3 u = perpendicular(direction) * length(direction);
    if (dimension == 2) {
      for (const auto& [along, across] : dart_outline)
        vertices.emplace_back(centre + direction * along + u * across);
      cap(0, 4, false);
      return *this;
    }
    const Vec3 v = cross(unit(direction), u);
    for (const Vec3& side : {u, v, Vec3(-u), Vec3(-v)})
      vertices.emplace_back(centre - direction * 0.5 + side * 0.2);
    cap(0, 4, true);
    cone(0, 4, centre + direction * 0.5, false);
    return *this;
  }

 private:
  /// Of length 1, and level: to the left, seen from +z.
  static Vec3 perpendicular(const Vec3& v) {
    return v[0] == 0 && v[1] == 0 ? Vec3(1, 0, 0) : unit(Vec3(-v[1], v[0], 0));
  }

  void clear() {
    vertices.clear();
    corners_.clear();
    ends_.clear();
  }

  void add_face(std::initializer_list<std::size_t> corners) {
    corners_.insert(corners_.end(), corners);
    ends_.push_back(corners_.size());
  }

  void ring(const Vec3& centre, const Vec3& u, const Vec3& v) {
    for (const SineCosine& at : circle_)
      vertices.emplace_back(centre + u * at.cosine + v * at.sine);
  }

  void join_rings(std::size_t first, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) {
      const std::size_t next = (i + 1) % size;
      add_face({first + i, first + next, first + size + next, first + size + i});
    }
  }
  void join_last_rings() { join_rings(vertices.size() - 2 * sides_, sides_); }

  void cap(std::size_t first, std::size_t size, bool faces_back) {
    for (std::size_t i = 0; i < size; ++i)
      corners_.push_back(first + (faces_back ? size - 1 - i : i));
    ends_.push_back(corners_.size());
  }

  void cone(std::size_t first, std::size_t size, const Vec3& tip, bool faces_back) {
    for (std::size_t i = 0; i < size; ++i) {
      const std::size_t next = first + (i + 1) % size;
      add_face({faces_back ? next : first + i, faces_back ? first + i : next, vertices.size()});
    }
    vertices.push_back(tip);
  }

  std::size_t sides_;
  std::vector<SineCosine> circle_;
  std::vector<std::size_t> corners_, ends_;
};

}  // namespace tropism::detail
