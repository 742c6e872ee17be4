#pragma once
// The bounds of one node of a BoxTree, and the least distances to them.

#include <algorithm>
#include <cstdint>
#include <span>
#include <tropism/geometry/detail/facet.hpp>

namespace tropism::detail {

/// A box, and a disc about its centre that lies along the surface. Where that is slanted, a box is
/// as thick as it is wide, and far too many would tie for nearest.
template <int Dim>
class BoxTreeNode {
  using Point = Vec<Dim>;

 public:
  /// A segment, made ready to be tested against many nodes.
  struct Probe {
    explicit Probe(const Segment<Dim>& way)
        : start(way.a),
          span(way.b - way.a),
          rate(span.cwiseInverse()),
          size(length(span)),
          slack(0x1p-48 * (size + length(start))) {}

    Point start, span, rate;
    double size, slack;
  };

  /// A leaf's items are `count` from `first`. A fork has a count of 0, and two children there.
  std::uint32_t first, count;
  Box<Dim> box;

  /// At most the squared distance from `point` to any item.
  TROPISM_INLINE double squared_gap(const Point& point) const {
    double to_box = 0, along = 0, aside = 0, offset[std::size_t{Dim}];
    TROPISM_UNROLL
    for (int i = 0; i < Dim; ++i) {
      const double outside = point[i] - (std::min)(larger(point[i], box.low[i]), box.high[i]);
      to_box += outside * outside;
      offset[i] = point[i] - (box.low[i] + box.high[i]) * 0.5;
      along += offset[i] * axis_[i];
    }
    TROPISM_UNROLL
    for (int i = 0; i < Dim; ++i) {
      const double part = offset[i] - axis_[i] * along;
      aside += part * part;
    }
    const double above = along - (std::min)(larger(along, low_), high_);
    const double beside = larger(std::sqrt(aside), radius_) - radius_;
    return (1 - 0x1p-40) * larger(to_box, above * above + beside * beside);
  }

  /// At most the distance at which the probe meets any item, or infinity if it meets none.
  TROPISM_INLINE double entry(const Probe& probe) const {
    double in = 0, out = 1;
    const auto clip = [&](double low, double high, double rate) {
      // Along a face these are not numbers, which the comparisons pass over.
      const double enters = (rate > 0 ? low : high) * rate, leaves = (rate > 0 ? high : low) * rate;
      in = larger(enters * (1 - 0x1p-30), in);
      out = leaves < out ? leaves : out;
      return in <= out;
    };
    TROPISM_UNROLL
    for (int i = 0; i < Dim; ++i)
      clip(box.low[i] - probe.start[i], box.high[i] - probe.start[i], probe.rate[i]);
    if (in > out) return infinity;
    const double along = dot(probe.start - centre(), axis_);
    return clip(low_ - along - probe.slack, high_ - along + probe.slack, 1 / dot(probe.span, axis_))
               ? in * probe.size - probe.slack
               : infinity;
  }

  void fit(std::span<const Facet<Dim>> items) {
    Point normal = Point::Zero();
    box = box_of(items[0]);
    for (const Facet<Dim>& item : items) {
      normal = merged(normal, normal_of(item));
      grow(box_of(item));
    }
    begin_disc(normal);
    for (const Facet<Dim>& item : items)
      for (const Point& corner : item) cover(corner, 0, 0, 0);
    allow_for_rounding();
  }

  void fit(const BoxTreeNode& left, const BoxTreeNode& right) {
    box = left.box;
    grow(right.box);
    begin_disc(merged(left.axis_ * left.radius_, right.axis_ * right.radius_));
    for (const BoxTreeNode* child : {&left, &right}) {
      const double agreement = dot(axis_, child->axis_);
      const double tilt = length(axis_ - child->axis_ * agreement);
      const double ends[] = {child->low_ * agreement, child->high_ * agreement};
      cover(child->centre(), (std::min)(ends[0], ends[1]) - tilt * child->radius_,
            larger(ends[0], ends[1]) + tilt * child->radius_,
            child->radius_ + tilt * larger(-child->low_, child->high_));
    }
    allow_for_rounding();
  }

 private:
  TROPISM_INLINE static double larger(double a, double b) { return a > b ? a : b; }

  /// The sum of two normals, whichever way each is wound.
  static Point merged(const Point& a, const Point& b) {
    return a + b * (dot(a, b) < 0 ? -1.0 : 1.0);
  }

  TROPISM_INLINE Point centre() const { return (box.low + box.high) * 0.5; }

  void grow(const Box<Dim>& other) {
    box = {box.low.cwiseMin(other.low), box.high.cwiseMax(other.high)};
  }

  void begin_disc(const Point& normal) {
    axis_ = unit(normal);
    if (squared_length(axis_) == 0) axis_[0] = 1;
    low_ = infinity;
    high_ = -infinity;
    radius_ = 0;
  }

  /// Widens the disc to hold what lies from `low` to `high` above `point`, and `radius` beside it.
  TROPISM_INLINE void cover(const Point& point, double low, double high, double radius) {
    const Point offset = point - centre();
    const double along = dot(offset, axis_);
    low_ = (std::min)(low_, along + low);
    high_ = larger(high_, along + high);
    radius_ = larger(radius_, length(offset - axis_ * along) + radius);
  }

  void allow_for_rounding() {
    const double slack = 0x1p-48 * (length(box.low) + length(box.high));
    low_ -= slack;
    high_ += slack;
    radius_ = (std::min)(radius_, length(box.high - box.low) / 2) + slack;
  }

  Point axis_;
  double low_, high_;  ///< the disc's faces, along the axis from the centre
  double radius_;
};

}  // namespace tropism::detail
