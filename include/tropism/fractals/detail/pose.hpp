#pragma once

#include <tropism/geometry/vector.hpp>

namespace tropism::detail {

/// As sine_cosine, but exact at right angles, so that a figure on a grid stays on it.
inline SineCosine squared_up(double angle) {
  const SineCosine turn = sine_cosine(angle);
  if (std::abs(turn.sine) < 1e-15) return {0, std::copysign(1.0, turn.cosine)};
  if (std::abs(turn.cosine) < 1e-15) return {std::copysign(1.0, turn.sine), 0};
  return turn;
}

/// A turtle's place and axes. It starts in the plane of the page: xy in 2D, and upright xz in 3D.
template <int Dim>
struct TurtlePose {
  static_assert(Dim == 2 || Dim == 3, "A fractal's dimension must be 2 or 3.");

  Vec<Dim> position = Vec<Dim>::Zero();
  Vec<Dim> ahead = Vec<Dim>::UnitX(), left = Vec<Dim>::Unit(Dim - 1);
  Vec<Dim> up = Vec<Dim>::UnitY() * (Dim == 3 ? -1 : 0);

  /// With `sign` 1, each is to the left or, for a pitch, down.
  void turn(const SineCosine& by, double sign = 1) { swing(ahead, left, by, sign); }
  void pitch(const SineCosine& by, double sign = 1) { swing(up, ahead, by, sign); }
  void roll(const SineCosine& by, double sign = 1) { swing(up, left, by, sign); }

 private:
  static void swing(Vec<Dim>& from, Vec<Dim>& towards, const SineCosine& by, double sign) {
    const Vec<Dim> before = from;
    from = before * by.cosine + towards * (sign * by.sine);
    towards = towards * by.cosine - before * (sign * by.sine);
  }
};

}  // namespace tropism::detail
