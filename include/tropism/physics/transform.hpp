#pragma once

#include <array>
#include <tropism/geometry/require.hpp>
#include <tropism/geometry/sine_table.hpp>

namespace tropism {

/// A rotation about the origin, kept as the images of the axes. The default turns nothing.
template <int Dim, class Scalar = double>
class Rotation {
 public:
  using Vec = tropism::Vec<Dim, Scalar>;

  Rotation() {
    for (int i = 0; i < Dim; ++i) at(i) = Vec::Unit(i);
  }

  /// Counter-clockwise about +z.
  template <SinePolicy Sines = PreciseSine>
  explicit Rotation(double angle, const Sines& sines = {}) : Rotation() {
    const SineCosine turn = sines(angle);
    at(0)[0] = at(1)[1] = static_cast<Scalar>(turn.cosine);
    at(0)[1] = static_cast<Scalar>(turn.sine);
    at(1)[0] = -at(0)[1];
  }

  /// Right-handed about `pivot`. A zero pivot turns nothing.
  template <SinePolicy Sines = PreciseSine>
  Rotation(double angle, const Vec& pivot, const Sines& sines = {}) requires(Dim == 3)
      : Rotation() {
    const Vec k = unit(pivot);
    if (squared_length(k) == 0) return;
    const SineCosine turn = sines(angle);
    const auto s = static_cast<Scalar>(turn.sine);
    const auto c = static_cast<Scalar>(turn.cosine);
    for (Vec& v : axes_) v = Vec(v * c + cross(k, v) * s + k * (dot(k, v) * (1 - c)));
  }

  /// Takes +x to `direction`, with no sine or cosine. In 3D the y axis stays level. A zero
  /// direction turns nothing.
  static Rotation facing(const Vec& direction) {
    Rotation result;
    const Vec ahead = unit(direction);
    if (squared_length(ahead) == 0) return result;
    result.at(0) = ahead;
    if constexpr (Dim == 2) {
      result.at(1) = {-ahead[1], ahead[0]};
    } else {
      if (ahead[0] != 0 || ahead[1] != 0) result.at(1) = unit(Vec(-ahead[1], ahead[0], 0));
      result.at(2) = cross(ahead, result.at(1));
    }
    return result;
  }

  /// Where the unit vector of axis `index` goes.
  const Vec& axis(int index) const { return axes_[static_cast<std::size_t>(index)]; }

  Vec operator()(const Vec& v) const {
    Vec result = axis(0) * v[0];
    for (int i = 1; i < Dim; ++i) result += axis(i) * v[i];
    return result;
  }

  /// The vector that this rotation takes to `v`.
  Vec undo(const Vec& v) const {
    Vec result;
    for (int i = 0; i < Dim; ++i) result[i] = dot(axis(i), v);
    return result;
  }

  /// `inner`, and then this.
  Rotation operator*(Rotation inner) const {
    for (Vec& v : inner.axes_) v = (*this)(v);
    return inner;
  }

  void fields(auto& field) { field("axes", axes_); }

 private:
  Vec& at(int index) { return axes_[static_cast<std::size_t>(index)]; }

  std::array<Vec, static_cast<std::size_t>(Dim)> axes_;
};

/// From a shape's own frame to the world: scale, then rotate, then translate.
template <int Dim, class Scalar = double>
struct Transform {
  using Vec = tropism::Vec<Dim, Scalar>;

  Vec translation = Vec::Zero();
  Rotation<Dim, Scalar> rotation = {};
  Scalar scale = 1;  ///< the same on every axis, so that a sphere stays one

  Vec operator()(const Vec& local) const { return rotation(local * scale) + translation; }
  /// The local point that lands on `point`.
  Vec undo(const Vec& point) const { return rotation.undo(point - translation) / scale; }

  /// `inner`, and then this.
  Transform operator*(const Transform& inner) const {
    return {(*this)(inner.translation), rotation * inner.rotation, scale * inner.scale};
  }

  void validate() const {
    require_positive("scale", static_cast<double>(scale));
    for (int i = 0; i < Dim; ++i) {
      require_finite("translation", static_cast<double>(translation[i]));
      require_finite("rotation", static_cast<double>(squared_length(rotation.axis(i))));
    }
  }

  void fields(auto& field) {
    field("translation", translation);
    field("rotation", rotation);
    field("scale", scale);
  }
};

using Rotation2 = Rotation<2>;
using Rotation3 = Rotation<3>;
using Transform2 = Transform<2>;
using Transform3 = Transform<3>;

}  // namespace tropism
