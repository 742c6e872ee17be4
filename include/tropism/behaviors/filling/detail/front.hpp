#pragma once
// Packing and scattering, by an advancing front: each ball in its turn is given as many neighbours
// as fit. Seeds come from a walk over the whole boundary, which reaches every piece and narrow
// part, and from random points, which reach where the radius is unlike that around it.

#include <array>
#include <queue>
#include <tropism/behaviors/filling/detail/easing.hpp>
#include <tropism/geometry/mesh.hpp>
#include <tropism/geometry/region.hpp>
#include <tropism/random/random.hpp>

namespace tropism::detail {

template <class Place, int Dim = Place::dimension>
class Front {
 public:
  using Point = Vec<Dim>;
  using Ball = Sphere<Dim>;

  Front(const Place& place, Random& random, const FillRule<Dim>& rule)
      : place_(place), random_(random), rule_(rule), bed_(place, rule) {}

  std::vector<Ball> filled() && {
    require_non_negative("gap", rule_.gap);
    require_non_negative("margin", rule_.margin);
    require_between("max_count", static_cast<double>(rule_.max_count), 1, 1e9);
    place_.validate();
    if (!(extent() > 0)) return {};
    require_room();
    if (!rule_.is_packed()) throw_darts(16);
    walk_boundary();
    advance();
    throw_darts(2048 + bed_.balls().size() / 8);
    return rule_.is_packed() ? Easing(bed_).eased() : bed_.balls();
  }

 private:
  /// Part of an edge, or a four-sided part of a triangle. Each bit of a corner's index is one
  /// direction across it.
  using Patch = std::array<Point, Dim == 2 ? 2 : 4>;

  /// Where a ball fitted when it was found.
  struct Pocket {
    Ball ball;
    std::size_t number;

    /// Whether it comes later.
    bool operator<(const Pocket& other) const {
      const double height = ball.centre[Dim - 1], others = other.ball.centre[Dim - 1];
      return height != others ? height > others : number > other.number;
    }
  };

  bool is_on_surface() const { return rule_.filling == Filling::scattered_on; }

  double extent() const {
    if constexpr (Dim == 3)
      if (!is_on_surface()) return place_.volume();
    return place_.area();
  }

  Point random_point() {
    return is_on_surface() ? random_.point_on(place_) : random_.point_in(place_);
  }

  [[noreturn]] void refuse() const {
    fail({"the ", rule_.size_name(),
          " is too small for this place: there would be more than max_count, ", rule_.max_count});
  }

  /// Estimates the count, from a little below the share that is covered in practice.
  void require_room() {
    constexpr int samples = 1024;
    const bool is_solid = Dim == 3 && !is_on_surface();
    double count = 0;
    for (int i = 0; i < samples; ++i) {
      const Point point = random_point();
      const double size = rule_.size(point);
      require_positive(rule_.size_name(), size);
      const double reach = rule_.is_packed() ? size + rule_.gap / 2 : size / 2;
      const double share = is_solid ? (rule_.is_packed() ? 0.5 : 0.3) / (4 * pi / 3 * reach)
                                    : (rule_.is_packed() ? 0.75 : 0.5) / pi;
      if (rule_.margin == 0 || !place_.nearest(point, rule_.margin))
        count += share * extent() / reach / reach / samples;
    }
    if (count > static_cast<double>(rule_.max_count)) refuse();
  }

  void walk_boundary() {
    if constexpr (Dim == 3) {
      const auto& vertices = place_.vertices();
      for (const auto& [a, b, c] : place_.triangles())
        line_triangle({vertices[a], vertices[b], vertices[c]});
    } else {
      for (std::size_t i = 0; i < place_.edge_count(); ++i) {
        const Facet<2> edge{place_.edge(i).a, place_.edge(i).b};
        line(edge, unit(normal_of(edge)));
      }
    }
  }

  /// Its patches lie in rows along its longest side, so a sliver has as many as its length needs.
  void line_triangle(const Facet<3>& triangle) {
    const auto side2 = [&](std::size_t i) {
      return squared_length(triangle[(i + 1) % 3] - triangle[i]);
    };
    std::size_t longest = 0;
    for (std::size_t i = 1; i < 3; ++i)
      if (side2(i) > side2(longest)) longest = i;
    const Vec3 &a = triangle[longest], &b = triangle[(longest + 1) % 3],
               &apex = triangle[(longest + 2) % 3];
    const Vec3 normal = unit(normal_of(triangle));
    if (length(b - a) <= 2 * bed_.radius_at(apex)) return line({a, b, apex, apex}, normal);
    const Vec3 foot = nearest_between<3>(a, b, apex);
    line({a, foot, a, apex}, normal);
    line({foot, b, apex, b}, normal);
  }

  /// Halves a patch until its parts are smaller than the balls there, and tries a seed on each.
  void line(const Patch& patch, const Point& normal) {
    Point middle = Point::Zero();
    double longest2 = 0;
    std::size_t way = 1;
    for (std::size_t i = 0; i < patch.size(); ++i) {
      middle += (patch[i] - patch[0]) / static_cast<double>(patch.size());
      for (std::size_t bit = 1; bit < patch.size(); bit *= 2) {
        const double side2 = squared_length(patch[i ^ bit] - patch[i]);
        if (side2 <= longest2) continue;
        longest2 = side2;
        way = bit;
      }
    }
    middle += patch[0];
    const double radius = bed_.radius_at(middle);
    if (radius == 0) return;
    double least = radius;
    for (const Point& corner : patch)
      if (const double own = bed_.radius_at(corner); own > 0) least = std::fmin(least, own);
    if (least < 1e-11 * (std::abs(middle[0]) + std::abs(middle[1]) + std::abs(middle[Dim - 1])))
      fail({"the ", rule_.size_name(), " is too small for a place so far from the origin"});
    if (std::sqrt(longest2) <= (Dim == 2 ? 0.5 : 1.5) * (least + rule_.gap / 2))
      return seed_at(middle, normal, radius);
    if (++halvings_ / 64 > rule_.max_count) refuse();
    for (const std::size_t moved : {way, std::size_t{0}}) {
      Patch half = patch;
      for (std::size_t i = 0; i < patch.size(); ++i)
        if ((i & way) == moved) half[i] = (patch[i] + patch[i ^ way]) / 2;
      line(half, normal);
    }
  }

  /// A packing lines the whole boundary before it advances, which gives it a neat border.
  void seed_at(const Point& foot, const Point& normal, double radius) {
    if (squared_length(foot - last_foot_) < radius * radius / 64) return;
    last_foot_ = foot;
    if (is_on_surface()) return seed({foot, radius});
    for (const Point& side : {normal, Point(-normal)}) {
      const Point centre = foot + side * (rule_.inset(radius) + Bed<Place>::slack * radius);
      const Ball ball{centre, bed_.radius_at(centre)};
      if (!rule_.is_packed()) {
        seed(ball);
      } else if (ball.radius > 0 && bed_.is_free(ball, leeway(ball)) && place_.contains(centre)) {
        if (!place(bed_.nestled(ball, {{foot, 0}, side}))) place(ball);
      }
    }
  }

  void throw_darts(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      const Point point = is_on_surface() ? random_point() : random_.point_in(place_.bounds());
      if (is_on_surface() || place_.contains(point)) seed({point, bed_.radius_at(point)});
    }
  }

  void seed(const Ball& ball) {
    if (place(ball)) advance();
  }

  bool place(const Ball& ball) {
    const bool fits = bed_.fits(ball);
    if (fits) add(ball);
    return fits;
  }

  void add(const Ball& ball) {
    if (bed_.balls().size() == rule_.max_count) refuse();
    bed_.add(ball);
  }

  bool offer(const Ball& ball) {
    const bool fits = bed_.fits(ball);
    if (!fits) return false;
    pockets_.push({ball, offers_++});
    found_.push_back(ball.centre);
    return true;
  }

  /// A ball that overlaps by more than this is not worth rolling.
  double leeway(const Ball& ball) const { return 0.6 * ball.radius + 0.3 * rule_.gap; }

  /// Taking the lowest place first leaves no arches with voids under them, and no seams.
  void advance() {
    for (;;) {
      while (done_ < bed_.balls().size()) surround(bed_.balls()[done_++]);
      if (pockets_.empty()) return;
      const Ball lowest = pockets_.top().ball;
      pockets_.pop();
      if (bed_.is_free(lowest)) add(lowest);
    }
  }

  void surround(const Ball parent) {
    bed_.look_at({parent.centre, 3.6 * parent.radius + 2.4 * rule_.gap});
    found_.clear();
    for (const Point& direction : directions_from(parent)) bud(parent, direction);
  }

  /// Evenly spread and turned at random; on a surface, along it.
  const std::vector<Point>& directions_from(const Ball& parent) {
    const bool is_flat = Dim == 2 || is_on_surface();
    if (pattern_.empty()) {
      const int count = is_flat ? 18 : 60;
      for (int i = 0; i < count; ++i) {
        const double z = is_flat ? 0 : 1 - (2 * i + 1.0) / count;
        const double turns = is_flat ? static_cast<double>(i) / count : i * 0.381966;
        pattern_.push_back(rotated(Vec3(std::sqrt(1 - z * z), 0, z), 2 * pi * turns));
      }
    }
    Point x = random_.direction<Dim>(), y, z = Point::Zero();
    if constexpr (Dim == 3) {
      z = is_flat ? place_.nearest(parent.centre).normal : random_.direction<3>();
      y = unit(cross(z, x));
      x = cross(y, z);
    } else {
      y = {-x[1], x[0]};
    }
    directions_.clear();
    for (const Vec3& way : pattern_) directions_.push_back(x * way[0] + y * way[1] + z * way[2]);
    return directions_;
  }

  void bud(const Ball& parent, const Point& direction) {
    const double stretch = rule_.is_packed() ? 1 + Bed<Place>::slack : random_.uniform(1.01, 1.2);
    const auto beside = [&](double radius) -> Point {
      return parent.centre + direction * ((parent.radius + radius) * stretch + rule_.gap);
    };
    const double radius = bed_.radius_at(beside(parent.radius));
    if (radius == 0) return;
    Ball ball{beside(radius), radius};
    const bool rolls = rule_.is_packed() && radius < 3 * parent.radius;
    if (!bed_.is_free(ball, rolls ? leeway(ball) : radius / 8)) return;
    for (const Point& centre : found_)
      if (squared_length(centre - ball.centre) < leeway(ball) * leeway(ball)) return;
    if (rolls && offer(bed_.nestled(ball, {parent}))) return;
    if (is_on_surface()) ball.centre = place_.nearest(ball.centre).point;
    ball.radius = bed_.radius_at(ball.centre);
    rule_.is_packed() ? offer(ball) : place(ball);
  }

  const Place& place_;
  Random& random_;
  FillRule<Dim> rule_;
  Bed<Place> bed_;
  std::size_t done_ = 0;  ///< the balls that have had their turn
  std::priority_queue<Pocket> pockets_;
  std::vector<Point> found_;  ///< the pockets round the ball whose turn it is
  std::size_t offers_ = 0, halvings_ = 0;
  Point last_foot_ = Point::Constant(infinity);
  std::vector<Vec3> pattern_;
  std::vector<Point> directions_;
};

}  // namespace tropism::detail
