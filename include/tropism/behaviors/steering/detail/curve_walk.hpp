#pragma once
// The way along a Path, or a Region's loops and walls. It goes from a segment only to the next of
// the same line, however near another lies. Its functions are those of SurfaceWalk.

#include <tropism/behaviors/steering/detail/legs.hpp>
#include <tropism/behaviors/steering/path.hpp>
#include <tropism/geometry/region.hpp>

namespace tropism::detail {

class CurveWalk {
 public:
  CurveWalk() = default;

  explicit CurveWalk(const Path& path) {
    add(path.points(), path.points().empty() ? 0 : path.points().size() - 1, path.is_closed());
  }

  /// In the order of the region's edges.
  explicit CurveWalk(const Region& region) {
    for (const auto& loop : region.loops()) add(loop, loop.size(), true);
    for (const auto& wall : region.walls()) add(wall, wall.size() - 1, false);
  }

  const Box3& bounds(const auto&) const { return bounds_; }

  template <int Dim>
  std::uint32_t land(const auto& place, Vec<Dim>& at, std::optional<std::uint32_t> hint,
                     double skin) const {
    const auto nearest_of = [&](std::uint32_t index) {
      const Segment<Dim> own = segment<Dim>(index);
      return nearest_between<Dim>(own.a, own.b, at);
    };
    const bool holds = hint && *hint < links_.size() && length(nearest_of(*hint) - at) <= skin;
    const std::uint32_t index = holds ? *hint : nearest_link(place, at);
    at = nearest_of(index);
    return index;
  }

  template <int Dim>
  Vec<Dim> along(const auto&, std::uint32_t index, const Vec<Dim>& vector) const {
    return tangent<Dim>(index) * dot(vector, tangent<Dim>(index));
  }

  /// It turns back at an open end.
  template <int Dim>
  void walk(const auto&, std::uint32_t& index, Vec<Dim>& at, const Vec<Dim>& way,
            Vec<Dim>& velocity, const auto& pass) const {
    double rest = length(way);
    double sense = dot(way, tangent<Dim>(index)) < 0 ? -1 : 1;
    const double speed = dot(velocity, tangent<Dim>(index)) * sense;
    for (int count = 0; count < most_legs; ++count) {
      const Vec<Dim> corner = sense > 0 ? segment<Dim>(index).b : segment<Dim>(index).a;
      const double room = length(corner - at);
      if (rest <= room) {
        at += tangent<Dim>(index) * (rest * sense);
        break;
      }
      at = corner;
      pass(at);
      rest -= room;
      const std::uint32_t next = sense > 0 ? links_[index].next : links_[index].previous;
      if (next == index) sense = -sense;
      index = next;
    }
    velocity = tangent<Dim>(index) * (speed * sense);
  }

 private:
  struct Link {
    Coordinates a, b;
    double along;                  ///< from the start of its line to `a`
    std::uint32_t previous, next;  ///< itself, at an open end
  };

  void add(const auto& points, std::size_t count, bool is_closed) {
    const auto first = static_cast<std::uint32_t>(links_.size());
    const auto last = static_cast<std::uint32_t>(first + count - 1);
    double along = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
      Link link{points[i], points[(i + 1) % points.size()], along, first + i - 1, first + i + 1};
      if (i == 0) link.previous = is_closed ? last : first;
      if (i + 1 == count) link.next = is_closed ? first : last;
      along += length(link.b.value - link.a.value);
      bounds_ = bounds_.including(link.a.value).including(link.b.value);
      links_.push_back(link);
    }
  }

  template <int Dim>
  Segment<Dim> segment(std::uint32_t index) const {
    return {links_[index].a.as<Vec<Dim>>(), links_[index].b.as<Vec<Dim>>()};
  }

  template <int Dim>
  Vec<Dim> tangent(std::uint32_t index) const {
    const Segment<Dim> own = segment<Dim>(index);
    return unit(own.b - own.a);
  }

  std::uint32_t nearest_link(const Path& path, const Coordinates& point) const {
    const double along = path.nearest(point).along;
    const auto after = std::partition_point(links_.begin() + 1, links_.end(),
                                            [&](const Link& link) { return link.along <= along; });
    return static_cast<std::uint32_t>(after - links_.begin() - 1);
  }

  static std::uint32_t nearest_link(const Region& region, const Vec2& point) {
    return static_cast<std::uint32_t>(region.nearest(point).index);
  }

  std::vector<Link> links_;
  Box3 bounds_{Vec3::Zero(), Vec3::Zero()};  ///< of the lines and the origin
};

}  // namespace tropism::detail
