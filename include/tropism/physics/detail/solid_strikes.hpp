#pragma once
// Where a ray first meets the shapes that space/detail/strikes.hpp does not know.

#include <tropism/physics/detail/solids.hpp>
#include <tropism/space/detail/strikes.hpp>

namespace tropism::detail {

template <int Dim>
void keep_first(std::optional<Strike<Dim>>& first, const std::optional<Strike<Dim>>& next) {
  if (next && (!first || next->distance < first->distance)) first = next;
}

template <int Dim, class Scalar>
std::optional<Strike<Dim>> strike(const Course<Dim>& course, const OrientedBox<Dim, Scalar>& box) {
  Course<Dim> local = course;
  for (int i = 0; i < Dim; ++i) {
    const Vec<Dim> axis = in_double(box.rotation.axis(i));
    local.origin[i] = dot(course.origin - in_double(box.centre), axis);
    local.stride[i] = dot(course.stride, axis);
    local.ahead[i] = dot(course.ahead, axis);
  }
  auto hit = strike(local, Box<Dim, Scalar>{-box.half_size, box.half_size});
  if (hit) hit->normal = in_double(box.rotation(hit->normal.template cast<Scalar>()));
  return hit;
}

template <class Scalar>
std::optional<Strike<2>> strike(const Course<2>& course, const PlacedOutline<Scalar>& outline) {
  const auto vertices = outline.shape->vertices();
  if (vertices.empty()) return {};
  if (Ring(outline).contains(course.origin)) return Strike<2>{0, -course.ahead};
  std::optional<Strike<2>> first;
  Segment<2, Scalar> side{Vec<2, Scalar>::Zero(), outline.transform(vertices.back())};
  for (const auto& vertex : vertices) {
    side = {side.b, outline.transform(vertex)};
    keep_first(first, strike(course, side));
  }
  return first;
}

template <int Dim, class Scalar>
std::optional<Strike<Dim>> strike(const Course<Dim>& course,
                                  const PlacedCompound<Dim, Scalar>& compound) {
  std::optional<Strike<Dim>> first;
  compound.shape->any_part(compound.transform, [&](const auto& part) {
    keep_first(first, strike(course, part));
    return false;
  });
  return first;
}

template <class Scalar>
std::optional<Strike<2>> strike(const Course<2>& course, const Outline<Scalar>& outline) {
  return strike(course, placed(outline, {}));
}

template <int Dim, class Scalar>
std::optional<Strike<Dim>> strike(const Course<Dim>& course,
                                  const Compound<Dim, Scalar>& compound) {
  return strike(course, placed(compound, {}));
}

}  // namespace tropism::detail
