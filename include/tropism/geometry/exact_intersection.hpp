#pragma once

#include <cmath>
#include <tropism/geometry/detail/exact_cross.hpp>
#include <tropism/geometry/intersection.hpp>

namespace tropism {

/// Decides how two 2D segments or lines meet with no rounding, for any finite coordinates. Only a
/// crossing's point is rounded. A segment of zero length is a point.
class ExactIntersection {
 public:
  static constexpr double margin() { return 0; }

  /// The point lies in both bounding boxes, and a touch gives the touching end itself.
  template <class Scalar>
  Intersection<2, Scalar> segments(const Segment<2, Scalar>& first,
                                   const Segment<2, Scalar>& second) const {
    return narrowed<Scalar>(meet_segments(widened(first), widened(second)));
  }

  /// The infinite lines through the segments. One line twice is an overlap, given as `first`.
  template <class Scalar>
  Intersection<2, Scalar> lines(const Segment<2, Scalar>& first,
                                const Segment<2, Scalar>& second) const {
    return narrowed<Scalar>(meet_lines(widened(first), widened(second)));
  }

 private:
  template <class Scalar>
  static Segment2 widened(const Segment<2, Scalar>& segment) {
    return {segment.a.template cast<double>(), segment.b.template cast<double>()};
  }

  template <class Scalar>
  static Intersection<2, Scalar> narrowed(const Intersection<2>& hit) {
    return {hit.kind, hit.point.cast<Scalar>(), hit.end.cast<Scalar>()};
  }

  /// Where the lines cross, given the non-zero cross product of their directions.
  static Vec2 crossing(const Segment2& s, const Segment2& t, detail::Scaled turn) {
    const double along = detail::ratio(detail::exact_cross(s.a, t.a, t.a, t.b), turn);
    const auto between = [along](double from, double to) {
      return std::isfinite(to - from) ? from + along * (to - from)
                                      : from * (1 - along) + to * along;
    };
    return {between(s.a[0], s.b[0]), between(s.a[1], s.b[1])};
  }

  /// These take Segment2s. As templates, they cost nothing to a program that does not call them.
  static Intersection<2> meet_segments(const auto& s, const auto& t) {
    const Box2 s_box = bounding_box(s);
    const Box2 t_box = bounding_box(t);
    if (!s_box.meets(t_box)) return {};
    const int c = detail::side(s.a, s.b, t.a);
    const int d = detail::side(s.a, s.b, t.b);
    if (c * d > 0) return {};
    const int a = detail::side(t.a, t.b, s.a);
    const int b = detail::side(t.a, t.b, s.b);
    if (a * b > 0) return {};
    if (a == 0 && b == 0 && c == 0 && d == 0) return meet_collinear(s, t);
    if (a * b * c * d == 0)
      return {Meeting::touch, a == 0 ? s.a : b == 0 ? s.b : c == 0 ? t.a : t.b};

    Vec2 point = crossing(s, t, detail::exact_cross(s.a, s.b, t.a, t.b));
    for (const Box2& box : {s_box, t_box})
      for (int axis = 0; axis < 2; ++axis)
        point[axis] = std::fmin(std::fmax(point[axis], box.low[axis]), box.high[axis]);
    return {Meeting::cross, point};
  }

  /// Segments on one line whose boxes meet.
  static Intersection<2> meet_collinear(const auto& s, const auto& t) {
    if (detail::coincide(s.a, s.b)) return {Meeting::touch, s.a};
    const int axis = s.a[0] != s.b[0] ? 0 : 1;
    const double forward = s.a[axis] < s.b[axis] ? 1 : -1;
    const auto before = [&](const Vec2& p, const Vec2& q) {
      return p[axis] * forward < q[axis] * forward;
    };
    const Vec2& entry = before(t.b, t.a) ? t.b : t.a;
    const Vec2& exit = before(t.b, t.a) ? t.a : t.b;
    const Vec2& from = before(s.a, entry) ? entry : s.a;
    const Vec2& to = before(exit, s.b) ? exit : s.b;
    return {before(from, to) ? Meeting::overlap : Meeting::touch, from, to};
  }

  static Intersection<2> meet_lines(const auto& s, const auto& t) {
    const detail::Scaled turn = detail::exact_cross(s.a, s.b, t.a, t.b);
    if (turn.sign() != 0) return {Meeting::cross, crossing(s, t, turn)};
    if (detail::coincide(s.a, s.b) && detail::coincide(t.a, t.b) && !detail::coincide(s.a, t.a))
      return {};
    if (detail::side(s.a, s.b, t.a) != 0 || detail::side(t.a, t.b, s.a) != 0) return {};
    if (detail::coincide(s.a, s.b) || detail::coincide(t.a, t.b))
      return {Meeting::touch, detail::coincide(s.a, s.b) ? s.a : t.a};
    return {Meeting::overlap, s.a, s.b};
  }
};

}  // namespace tropism
