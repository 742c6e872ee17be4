#pragma once
// What each figure of a scene becomes, and whether the whole will fit in memory.

#include <tropism/core/scene.hpp>
#include <tropism/io/detail/solids/parts.hpp>
#include <tropism/io/solid_settings.hpp>

namespace tropism::detail::solids {

class Gathering {
 public:
  explicit Gathering(const SolidSettings& settings)
      : settings_(settings), parts_{settings.min_radius, settings.blend, settings.tolerance} {}

  Parts parts_of(const Scene& scene) && {
    scene.for_each([this](const Figure& figure, const FigureOrigin&) {
      check(figure);
      if (!is_clear(figure)) add(figure);
      ++figure_count_;
    });
    add_struts();
    add_body();
    if (crossed_ != 0)
      note({crossed_, " polygons cross themselves, so only their edges are solid"});
    if (parts_.all.empty()) note({"the scene has no shape to make solid"});
    return std::move(parts_);
  }

 private:
  using Points = std::span<const Vec3>;

  void note(std::initializer_list<Piece> sentence) const {
    if (settings_.note) settings_.note(join(sentence));
  }

  void check(const Figure& figure) const {
    constexpr double most = 1e30;
    bool is_usable = std::abs(figure.radius) <= most && std::abs(figure.end_radius) <= most;
    for (const Vec3& point : figure.points)
      for (const double x : point) is_usable = is_usable && std::abs(x) <= most;
    if (!is_usable) fail({"shape ", figure_count_, " of the scene is not within ", most});
  }

  /// Counts a part and its `area`. Hidden surface counts too, so this errs on the high side.
  void charge(double area, double radius) {
    constexpr double bytes_per_part = 300, bytes_per_triangle = 150;
    const double triangles = area / (2.5 * radius * parts_.error_at(radius));
    bytes_ += bytes_per_part + bytes_per_triangle * triangles;
    if (bytes_ > static_cast<double>(settings_.max_bytes))
      fail({"the solid is too fine for max_bytes, which is ", settings_.max_bytes,
            ": raise min_radius, which is ", settings_.min_radius, ", or tolerance, which is ",
            settings_.tolerance});
  }

  void add(const Figure& figure) {
    const Points points = figure.points;
    const bool is_filled = figure.style.is_filled;
    switch (figure.form) {
      case Form::point:
      case Form::segment:
      case Form::polyline: return add_line(points, false);
      case Form::arrow:
        return add_tube(points[0] - points[1] / 2, points[0] + points[1] / 2, length(points[1]) / 4,
                        0);
      case Form::sphere:
        if (!is_filled && figure.dimension == 2) return add_ring(points[0], figure.radius);
        return add_tube(points[0], points[0], figure.radius, figure.radius);
      case Form::tube: return add_tube(points[0], points[1], figure.radius, figure.end_radius);
      case Form::box:
        return is_filled ? add_box(points[0], points[1]) : add_frame(points[0], points[1]);
      case Form::image: return for_each_run(*figure.image, [this](const Figure& run) { add(run); });
      case Form::facet:
        if (!figure.is_of_solid) return add_sheet(points[0], points[1], points[2]);
        return void(body_corners_.insert(body_corners_.end(), points.begin(), points.end()));
      case Form::polygon:
      case Form::region:
        if (is_filled && add_filling(figure)) return;
        return for_each_loop(figure, [this](Points loop) { add_line(loop, true); });
    }
  }

  void add_tube(const Vec3& from, const Vec3& to, double first, double last) {
    parts_.add_tube(from, to, first, last);
    const Part& tube = parts_.all.back();
    const double radius = tube.radius - tube.taper * tube.length / 2;
    const bool has_caps = !last_end_ || *last_end_ != from;
    charge(2 * pi * radius * (tube.length + (has_caps ? 2 * radius : 0)), radius);
    last_end_ = to;
  }

  void add_line(Points points, bool is_closed) {
    for (std::size_t i = 1; i < points.size(); ++i)
      strut_ends_.insert(strut_ends_.end(), {points[i - 1], points[i]});
    if (points.size() == 1 || (is_closed && points.size() > 2))
      strut_ends_.insert(strut_ends_.end(), {points.back(), points.front()});
  }

  /// Segments that continue each other in a straight line become one tube.
  void add_struts() {
    const std::vector<Vec3>& ends = strut_ends_;
    const std::vector<Index> places = first_at_each_place(ends);
    std::vector<Index> starting(ends.size(), no_index), next(ends.size());  // lists, by place
    for (auto i = static_cast<Index>(ends.size()); i != 0;) {
      i -= 2;
      next[i] = std::exchange(starting[places[i]], i);
    }
    const double stray = parts_.least_slack() / 200;
    std::vector<bool> is_taken(ends.size());
    for (Index first = 0; first < ends.size(); first += 2) {
      if (is_taken[first]) continue;
      const Vec3 way = unit(ends[first + 1] - ends[first]);
      Index last = first;
      is_taken[first] = true;
      for (Index i = starting[places[first + 1]], tries = 0; i != no_index && tries < 16;) {
        const bool continues = !is_taken[i] && dot(way, ends[i + 1] - ends[i]) > 0 &&
                               length(cross(way, ends[i + 1] - ends[first])) < stray;
        if (continues) is_taken[last = i] = true;
        tries = continues ? 0 : tries + 1;
        i = continues ? starting[places[i + 1]] : next[i];
      }
      add_tube(ends[first], ends[last + 1], 0, 0);
    }
  }

  void add_ring(const Vec3& centre, double radius) {
    const double sides = 3 + std::ceil(pi * std::sqrt(4 * std::abs(radius) / parts_.least_slack()));
    const auto corner = [&](double i) -> Vec3 {
      return centre + rotated(Vec3(radius, 0, 0), i == sides ? 0 : 2 * pi * i / sides);
    };
    if (sides > 1e7) charge(infinity, parts_.min_radius);
    for (int i = 0; i < sides; ++i) add_tube(corner(i), corner(i + 1), 0, 0);
  }

  void add_box(const Vec3& from, const Vec3& to) {
    const Vec3 sides = (to - from).cwiseAbs().cwiseMax(2 * parts_.min_radius);
    const Vec3 growth = (sides - (to - from).cwiseAbs()) / 2;
    const double radius = sides.minCoeff() / 2;
    parts_.all.push_back(
        {Part::Kind::box, from.cwiseMin(to) - growth, from.cwiseMax(to) + growth, sides, radius});
    charge(dot(sides, Vec3(sides[1], sides[2], sides[0])) / 8, radius);  // flat faces cost less
  }

  void add_frame(const Vec3& low, const Vec3& high) {
    const auto corner = [&](int bits) {
      return Vec3((bits & 1 ? high : low)[0], (bits & 2 ? high : low)[1],
                  (bits & 4 ? high : low)[2]);
    };
    for (int bits = 0; bits < (low[2] == high[2] ? 4 : 8); ++bits)
      for (const int axis : {1, 2, 4})
        if ((bits & axis) == 0) add_tube(corner(bits), corner(bits | axis), 0, 0);
  }

  void add_sheet(const Vec3& a, const Vec3& b, const Vec3& c) {
    const double twice_area = length(cross(b - a, c - a));
    const double girth = length(b - a) + length(c - b) + length(a - c);
    if (twice_area <= 1e-8 * girth * girth) return add_line(std::array{a, b, c}, true);
    parts_.all.push_back({Part::Kind::sheet, a, b, c, parts_.swollen(parts_.min_radius)});
    charge(twice_area / 8 + girth * parts_.min_radius, parts_.min_radius);
  }

  /// A plate, or sheets round the middle of a polygon that is bent. False if it has no inside.
  bool add_filling(const Figure& figure) {
    const Points points = figure.points;
    if (points.size() < 3) return false;
    Vec3 normal = Vec3::Zero(), middle = Vec3::Zero();
    for (std::size_t i = 0; i < points.size(); ++i) {
      normal += cross(points[i] - points[0], points[(i + 1) % points.size()] - points[0]);
      middle += points[i] / static_cast<double>(points.size());
    }
    normal = figure.dimension == 2 ? Vec3::UnitZ() : unit(normal);
    if (squared_length(normal) == 0) return false;
    const auto is_off_plane = [&](const Vec3& point) {
      return std::abs(dot(point - points[0], normal)) > parts_.least_slack() / 16;
    };
    if (std::none_of(points.begin(), points.end(), is_off_plane)) return add_plate(figure, normal);
    for (std::size_t i = 0; i < points.size(); ++i)
      add_sheet(middle, points[i], points[(i + 1) % points.size()]);
    return true;
  }

  bool add_plate(const Figure& figure, const Vec3& normal) {
    const Vec3 origin = figure.dimension == 2 ? Vec3::Zero() : figure.points[0];
    const Vec3 u = unit(cross(Vec3::Unit(std::abs(normal[1]) < 0.7 ? 1 : 0), normal));
    const Vec3 v = cross(normal, u);
    Region::Lines loops;
    double girth = 0;
    for_each_loop(figure, [&](Points loop) {
      loops.emplace_back();
      for (std::size_t i = 0; i < loop.size(); ++i) {
        loops.back().emplace_back(dot(loop[i] - origin, u), dot(loop[i] - origin, v));
        girth += length(loop[i] - loop[(i + 1) % loop.size()]);
      }
    });
    try {
      parts_.regions.emplace_back(std::move(loops));
    } catch (const Error&) {
      ++crossed_;
      return false;
    }
    parts_.all.push_back({.kind = Part::Kind::plate,
                          .a = origin,
                          .b = u,
                          .c = v,
                          .radius = parts_.swollen(parts_.min_radius),
                          .place = static_cast<Index>(parts_.regions.size() - 1)});
    charge(parts_.regions.back().area() / 4 + pi * girth * parts_.min_radius, parts_.min_radius);
    return true;
  }

  void add_body() {
    if (body_corners_.empty()) return;
    std::vector<Mesh::Triangle> triangles(body_corners_.size() / 3);
    for (Index i = 0; i < triangles.size(); ++i) triangles[i] = {3 * i, 3 * i + 1, 3 * i + 2};
    parts_.body = Mesh(std::move(body_corners_), std::move(triangles));
    parts_.all.push_back({.kind = Part::Kind::body, .radius = parts_.min_radius});
    charge(parts_.body.area() / 8, parts_.min_radius);
  }

  const SolidSettings& settings_;
  Parts parts_;
  std::vector<Vec3> strut_ends_, body_corners_;
  std::optional<Vec3> last_end_;
  std::size_t figure_count_ = 0, crossed_ = 0;
  double bytes_ = 0;
};

}  // namespace tropism::detail::solids
