#pragma once

#include <cmath>
#include <tropism/geometry/intersection.hpp>
#include <tropism/geometry/require.hpp>

namespace tropism {

/// Segments or lines meet when they pass within `tolerance`, in 2D or 3D. They count as parallel
/// when the cross product of their spans is shorter than the tolerance squared.
class TolerantIntersection {
 public:
  double tolerance = 0.001;

  void validate() const { require_positive("tolerance", tolerance); }
  void fields(auto& field) { field("tolerance", tolerance); }
  double margin() const { return tolerance; }

  /// An end of `first` near an end of `second` is the answer, its start before its end. Otherwise
  /// the point is on the line of `first`, at most `tolerance` past either end.
  template <int Dim, class Scalar>
  Intersection<Dim, Scalar> segments(const Segment<Dim, Scalar>& first,
                                     const Segment<Dim, Scalar>& second) const {
    validate();
    if (!bounding_box(first).grown(tolerance).meets(bounding_box(second))) return {};
    const Vec<Dim, Scalar> ends[] = {first.a, first.b};
    for (const Vec<Dim, Scalar>& end : ends)
      if (close(end - second.a) || close(end - second.b)) return {Meeting::touch, end};
    return meet(first, second, static_cast<Scalar>(tolerance));
  }

  /// The infinite lines through the segments. One line twice is an overlap, given as `first`.
  template <int Dim, class Scalar>
  Intersection<Dim, Scalar> lines(const Segment<Dim, Scalar>& first,
                                  const Segment<Dim, Scalar>& second) const {
    validate();
    return meet(first, second, static_cast<Scalar>(infinity));
  }

 private:
  template <Vector V>
  bool close(const V& gap) const {
    return static_cast<double>(squared_length(gap)) <= tolerance * tolerance;
  }

  /// The dot product of two cross products, which are scalars in 2D.
  template <class Normal>
  static auto product(const Normal& a, const Normal& b) {
    if constexpr (Vector<Normal>) {
      return dot(a, b);
    } else {
      return a * b;
    }
  }

  /// `overrun` is how far past its ends each segment reaches.
  template <int Dim, class Scalar>
  Intersection<Dim, Scalar> meet(const Segment<Dim, Scalar>& s, const Segment<Dim, Scalar>& t,
                                 Scalar overrun) const {
    using V = Vec<Dim, Scalar>;
    const V u = s.b - s.a;
    const V v = t.b - t.a;
    const V w = t.a - s.a;
    const auto normal = cross(u, v);
    const Scalar normal2 = product(normal, normal);
    if (std::sqrt(static_cast<double>(normal2)) < tolerance * tolerance || normal2 == 0)
      return meet_parallel(s, t, overrun);

    const Scalar along_s = product(cross(w, v), normal) / normal2;
    const Scalar along_t = product(cross(w, u), normal) / normal2;
    const Scalar inside = std::fmin(std::fmin(along_s, 1 - along_s) * length(u),
                                    std::fmin(along_t, 1 - along_t) * length(v));
    if (inside < -overrun) return {};
    if constexpr (Dim == 3) {
      if (static_cast<double>(std::abs(dot(w, normal)) / std::sqrt(normal2)) > tolerance) return {};
    }
    const bool at_an_end = std::isfinite(overrun) && inside <= overrun;
    return {at_an_end ? Meeting::touch : Meeting::cross, s.a + u * along_s};
  }

  template <int Dim, class Scalar>
  Intersection<Dim, Scalar> meet_parallel(const Segment<Dim, Scalar>& s,
                                          const Segment<Dim, Scalar>& t, Scalar overrun) const {
    using V = Vec<Dim, Scalar>;
    // The longer segment gives the line, since the shorter may be a point.
    const V u = s.b - s.a;
    const V v = t.b - t.a;
    const V w = t.a - s.a;
    V axis = unit(squared_length(u) >= squared_length(v) ? u : v);
    if (dot(axis, u) < 0) axis = -axis;
    if (!close(w - axis * dot(w, axis))) return {};

    const Scalar span = dot(u, axis);
    const Scalar c = dot(w, axis);
    const Scalar d = dot(t.b - s.a, axis);
    if (!std::isfinite(overrun) && span > 0 && c != d) return {Meeting::overlap, s.a, s.b};
    if (!std::isfinite(overrun)) return {Meeting::touch, span > 0 ? V(s.a + axis * c) : s.a};
    const Scalar from = std::fmax(std::fmin(c, d), Scalar{0});
    const Scalar to = std::fmin(std::fmax(c, d), span);
    if (from - to > overrun) return {};
    const V point = s.a + axis * std::fmin(from, span);
    if (to - from <= overrun) return {Meeting::touch, point};
    return {Meeting::overlap, point, s.a + axis * to};
  }
};

}  // namespace tropism
