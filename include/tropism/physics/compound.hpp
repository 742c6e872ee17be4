#pragma once

#include <tropism/physics/placed.hpp>
#include <utility>

namespace tropism {

/// The union of spheres, boxes and, in 2D, outlines. They may overlap. An empty one touches
/// nothing.
template <int Dim = 2, class Scalar = double>
class Compound {
 public:
  using Offset = Transform<Dim, Scalar>;

  /// Each copies a shape, and places it in the compound's frame by `offset`.
  Compound& add(const Sphere<Dim, Scalar>& sphere, const Offset& offset = {}) {
    offset.validate();
    const auto [centre, radius] = placed(sphere, offset);
    return keep(balls_, Ball{centre, radius});
  }

  Compound& add(const Box<Dim, Scalar>& box, const Offset& offset = {}) {
    return add(placed(box, {}), offset);
  }

  Compound& add(const OrientedBox<Dim, Scalar>& box, const Offset& offset = {}) {
    offset.validate();
    return keep(boxes_, placed(box, offset));
  }

  Compound& add(const Outline<Scalar>& outline, const Offset& offset = {}) requires(Dim == 2) {
    return keep(outlines_, Part{outline, offset});
  }

  Compound& add(const Compound& other, const Offset& offset = {}) {
    offset.validate();
    Compound sum = *this;  // `other` may be this one
    other.any_part(offset, [&sum](const auto& part) {
      if constexpr (requires { part.shape; }) {
        sum.add(*part.shape, part.transform);
      } else {
        sum.add(part);
      }
      return false;
    });
    return *this = std::move(sum);
  }

  std::size_t size() const { return balls_.size() + boxes_.size() + outlines_.size(); }

  /// Calls `test` with each Sphere, OrientedBox and PlacedOutline under `transform`, until one
  /// gives true.
  template <class Test>
  bool any_part(const Offset& transform, const Test& test) const {
    for (const Ball& ball : balls_)
      if (test(placed(Sphere<Dim, Scalar>{ball.centre, ball.radius}, transform))) return true;
    for (const auto& box : boxes_)
      if (test(placed(box, transform))) return true;
    if constexpr (Dim == 2)
      for (const Part& part : outlines_)
        if (test(placed(part.outline, transform * part.offset))) return true;
    return false;
  }

  void fields(auto& field) {
    field("spheres", balls_);
    field("boxes", boxes_);
    if constexpr (Dim == 2) field("outlines", outlines_);
  }

  void loaded() const {
    for (const Ball& ball : balls_) check(ball);
    for (const auto& box : boxes_) check(box);
    for (const Part& part : outlines_) check(part);
  }

 private:
  struct Ball {
    Vec<Dim, Scalar> centre = Vec<Dim, Scalar>::Zero();
    Scalar radius = 0;

    void fields(auto& field) {
      field("centre", centre);
      field("radius", radius);
    }
  };

  struct Part {
    Outline<Scalar> outline;
    Offset offset;

    void fields(auto& field) {
      field("outline", outline);
      field("offset", offset);
    }
  };

  static void check(const Ball& ball) {
    require_non_negative("a sphere's radius", static_cast<double>(ball.radius));
    Offset{ball.centre}.validate();
  }

  static void check(const OrientedBox<Dim, Scalar>& box) {
    for (int axis = 0; axis < Dim; ++axis)
      require_non_negative("a box's size", 2 * static_cast<double>(box.half_size[axis]));
    Offset{box.centre, box.rotation}.validate();
  }

  static void check(const Part& part) { part.offset.validate(); }

  template <class Item>
  Compound& keep(std::vector<Item>& items, Item item) {
    check(item);
    items.push_back(std::move(item));
    return *this;
  }

  std::vector<Ball> balls_;
  std::vector<OrientedBox<Dim, Scalar>> boxes_;
  std::vector<Part> outlines_;
};

/// An empty compound has the box of its origin.
template <int Dim, class Scalar>
Box<Dim, Scalar> bounding_box(const PlacedCompound<Dim, Scalar>& compound) {
  const auto& origin = compound.transform.translation;
  Box<Dim, Scalar> all{origin, origin};
  bool first = true;
  compound.shape->any_part(compound.transform, [&](const auto& part) {
    const Box<Dim, Scalar> box = bounding_box(part);
    all = std::exchange(first, false) ? box : all.including(box.low).including(box.high);
    return false;
  });
  return all;
}

template <int Dim, class Scalar>
Box<Dim, Scalar> bounding_box(const Compound<Dim, Scalar>& compound) {
  return bounding_box(placed(compound, {}));
}

}  // namespace tropism
