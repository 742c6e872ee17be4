#pragma once
// The turtle that draws an L-system's word.
//
//     F G  draw a step      f  take one without drawing     [ ]  save and restore the turtle
//     + -  turn left, right |  turn round
//     & ^  pitch down, up   \ /  roll left, right           (these four need 3D)
//
// It passes over any other symbol.

#include <tropism/fractals/detail/pose.hpp>
#include <tropism/fractals/detail/symbols.hpp>
#include <tropism/fractals/limb.hpp>
#include <tropism/geometry/require.hpp>

namespace tropism {

struct TraceSettings {
  double angle = pi / 2;  ///< of each turn, pitch and roll
  double step = 1;
  double heading = pi / 2;   ///< at the start: from +x towards +y, or in 3D towards +z
  std::string draws = "FG";  ///< the symbols that draw a step

  void validate() const {
    require_finite("angle", angle);
    require_positive("step", step);
    require_finite("heading", heading);
    if (draws.find_first_of("[]+-|&^\\/") != draws.npos)
      detail::fail(
          {"draws must not hold a turn or a bracket, but is ", detail::quoted_symbols(draws)});
  }
};

/// Whether a word pitches or rolls.
inline bool needs_3d(std::string_view word) { return word.find_first_of("&^\\/") != word.npos; }

/// The lines that a turtle draws from the origin, in the order that it draws them.
template <int Dim = 2>
std::vector<Limb<Dim>> trace(std::string_view word, const TraceSettings& settings = {}) {
  settings.validate();
  detail::check_brackets(word, "the word");
  if (Dim == 2 && needs_3d(word))
    detail::fail({"the word pitches or rolls, with &, ^, \\ or /, so it needs trace<3>()"});
  bool draws[256] = {};
  for (const char symbol : settings.draws) draws[static_cast<unsigned char>(symbol)] = true;
  const SineCosine by = detail::squared_up(settings.angle);

  struct Turtle {
    detail::TurtlePose<Dim> pose;
    std::uint32_t depth = 0;
    std::size_t last = 0;  ///< the limb that it drew last, if depth is not 0
  };
  Turtle turtle;
  std::vector<Turtle> saved;
  std::vector<Limb<Dim>> limbs;
  detail::TurtlePose<Dim>& pose = turtle.pose;
  pose.turn(detail::squared_up(settings.heading));
  for (const char symbol : word) {
    if (draws[static_cast<unsigned char>(symbol)]) {
      const Vec<Dim> start = pose.position;
      pose.position += pose.ahead * settings.step;
      if (turtle.depth != 0) limbs[turtle.last].is_tip = false;
      turtle.last = limbs.size();
      limbs.push_back({{start, pose.position}, turtle.depth++});
      continue;
    }
    switch (symbol) {
      case 'f': pose.position += pose.ahead * settings.step; break;
      case '+': pose.turn(by); break;
      case '-': pose.turn(by, -1); break;
      case '|': pose.turn({0, -1}); break;
      case '&': pose.pitch(by); break;
      case '^': pose.pitch(by, -1); break;
      case '\\': pose.roll(by); break;
      case '/': pose.roll(by, -1); break;
      case '[': saved.push_back(turtle); break;
      case ']':
        turtle = saved.back();
        saved.pop_back();
        break;
      default: break;
    }
  }
  return limbs;
}

}  // namespace tropism
