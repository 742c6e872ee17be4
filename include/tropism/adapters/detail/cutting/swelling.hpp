#pragma once
// Loops that run beside given ones, to their right. The places that they wind round are the swollen
// shape. Every arc is drawn with tangents, so it errs by covering too much and leaves no cracks.
// All is in Clipper's units.
// Needs: libpolyclipping-dev

#include <tropism/adapters/detail/cutting/grid.hpp>
#include <tropism/geometry/math.hpp>

namespace tropism::detail::cutting {

struct Disc {
  IntPoint centre;
  double radius;

  bool operator==(const Disc&) const = default;
  bool operator<(const Disc& other) const {
    return centre != other.centre ? is_before(centre, other.centre) : radius < other.radius;
  }
};

/// The hull of two discs, neither of which holds the other.
using Strut = std::pair<Disc, Disc>;

class Swelling {
 public:
  /// At a tolerance of 0, a circle has 64 sides.
  explicit Swelling(double tolerance) : tolerance_(tolerance) {}

  /// An inverted one takes away from what else is there.
  void add(const Disc& disc, bool is_inverted = false) {
    corners_.push_back({disc, {1, 0}, 2 * pi, false});
    runs_.push_back({corners_.size(), is_inverted, false});
  }

  /// A region's loop, moved outwards by `distance`. No point repeats the one before it.
  /// The windings round a place count the region's pieces within that distance of it, less the
  /// holes that are wholly within it (Guibas, Ramshaw and Stolfi, 1983). So small holes are left
  /// out, and those that a short cut could bring within it take none.
  void add(IntPath loop, double distance) {
    if (distance < 0) std::reverse(loop.begin(), loop.end());
    const double room = room_in_hole(loop) / std::abs(distance);
    if (room <= 2) return;
    const auto strut = [&](std::size_t i) {
      return Strut{{loop[i], std::abs(distance)},
                   {loop[(i + 1) % loop.size()], std::abs(distance)}};
    };
    Strut before = strut(loop.size() - 1);
    for (std::size_t i = 0; i < loop.size(); before = strut(i++)) {
      const Vec2 in = span_of(before), out = span_of(strut(i));
      add_corner(before, strut(i), arctangent(cross(in, out), dot(in, out)));
      corners_.back().has_short_cut &= room > 3;
    }
    runs_.push_back({corners_.size(), distance < 0, false});
  }

  /// Walks round the network that they make, so a tree or a trail gives one loop with few
  /// crossings. A network's holes are not known, so each bend to the right goes by way of its
  /// centre. Then the windings count the strips beside the struts and the wedges at bends (Chen and
  /// McMains, 2005).
  void add(std::vector<Strut> struts) {
    for (Strut& strut : struts)
      if (strut.second < strut.first) std::swap(strut.first, strut.second);
    std::sort(struts.begin(), struts.end());
    struts.erase(std::unique(struts.begin(), struts.end()), struts.end());
    // Way 2i is along strut i, and way 2i + 1 is back.
    const auto way = [&](std::size_t index) {
      const Strut& strut = struts[index / 2];
      return index % 2 == 0 ? strut : Strut{strut.second, strut.first};
    };
    std::vector<std::tuple<Disc, double, std::size_t>> exits(2 * struts.size());
    for (std::size_t i = 0; i < exits.size(); ++i)
      exits[i] = {way(i).first, heading(span_of(way(i))), i};
    std::sort(exits.begin(), exits.end());
    std::vector<std::size_t> next(exits.size());
    std::vector<double> turns(exits.size());
    for (std::size_t i = 0, first = 0; i < exits.size(); ++i) {
      const auto& [disc, angle, back] = exits[i];
      const bool wraps = i + 1 == exits.size() || std::get<0>(exits[i + 1]) != disc;
      const auto& following = exits[wraps ? std::exchange(first, i + 1) : i + 1];
      next[back ^ 1] = std::get<2>(following);
      turns[back ^ 1] = std::get<1>(following) - angle + (wraps ? pi : -pi);
    }
    const std::size_t walked = next.size();
    corners_.reserve(corners_.size() + next.size());
    for (std::size_t first = 0; first < next.size(); ++first) {
      if (next[first] == walked) continue;
      for (std::size_t i = first; next[i] != walked; i = std::exchange(next[i], walked))
        add_corner(way(i), way(next[i]), turns[i]);
      runs_.push_back({corners_.size(), false, true});
    }
  }

  IntPaths loops() && {
    std::vector<Corner> corners = std::move(corners_);
    double count = 0;
    for (const Corner& corner : corners) count += 1 + (std::max)(sides_of(corner), 0.0);
    require_room_for(count);
    IntPaths result;
    std::size_t first = 0;
    for (const auto& [last, is_inverted, is_network] : runs_) {
      IntPath& loop = result.emplace_back();
      // A short cut takes away a place that two strips share. Were all of a loop's corners to take
      // one, a place that all its strips share would be left bare.
      std::size_t gentlest = first;
      for (std::size_t i = first; i < last; ++i)
        if (corners[i].wedge > corners[gentlest].wedge) gentlest = i;
      corners[gentlest].has_short_cut &= !is_network;
      for (std::size_t i = first; i < last; ++i)
        go_round(corners[i], corners[i + 1 < last ? i + 1 : first].normal_in, is_network, loop);
      if (is_inverted) std::reverse(loop.begin(), loop.end());
      first = last;
    }
    return result;
  }

 private:
  struct Corner {
    Disc disc;
    Vec2 normal_in;
    double wedge;        ///< the angle by which the normal turns to the left
    bool has_short_cut;  ///< the two strips' sides cross, and the loop may turn there
  };

  struct Run {
    std::size_t end;
    bool is_inverted, is_network;
  };

  /// The shorter side of its box, if it runs clockwise.
  static double room_in_hole(const IntPath& loop) {
    std::vector<Vec2> points;
    Box2 box = {real(loop[0]), real(loop[0])};
    for (const IntPoint& at : loop) box = box.including(points.emplace_back(real(at)));
    if (signed_area(points) > 0) return infinity;
    return (std::min)(box.high[0] - box.low[0], box.high[1] - box.low[1]);
  }

  static Vec2 span_of(const Strut& strut) {
    return real(strut.second.centre) - real(strut.first.centre);
  }

  /// Of the angle by which its side's normal leans forward.
  static SineCosine lean_of(const Strut& strut) {
    if (strut.first.radius == strut.second.radius) return {.sine = 0, .cosine = 1};
    const double rise = (strut.first.radius - strut.second.radius) / length(span_of(strut));
    return {.sine = rise, .cosine = std::sqrt((std::max)(1 - rise * rise, 0.0))};
  }

  void add_corner(const Strut& in, const Strut& out, double turn) {
    const Vec2 from = span_of(in), to = span_of(out), ahead = unit(from);
    const SineCosine lean = lean_of(in), next = lean_of(out);
    const bool is_even = lean.sine == 0 && next.sine == 0;
    if (!is_even) turn += arctangent(next.sine, next.cosine) - arctangent(lean.sine, lean.cosine);
    const double overlap = out.first.radius * std::abs(cross(ahead, unit(to)));
    corners_.push_back(
        {out.first, Vec2(ahead[1], -ahead[0]) * lean.cosine + ahead * lean.sine, turn,
         is_even && dot(from, to) > 0 && overlap <= (std::min)(length(from), length(to))});
  }

  /// Not rounded up.
  double sides_of(const Corner& corner) const {
    const double in_circle =
        tolerance_ == 0 ? 64 : 4 * std::ceil(0.6 * std::sqrt(corner.disc.radius / tolerance_) + 1);
    return corner.wedge / (2 * pi) * in_circle;
  }

  void go_round(const Corner& corner, const Vec2& normal_out, bool by_centre, IntPath& loop) const {
    const auto reach = [&](const Vec2& way) {
      loop.push_back(even_point(real(corner.disc.centre) + way * corner.disc.radius));
    };
    const auto reach_mitre = [&](const Vec2& a, const Vec2& b) {
      reach((a + b) / (1 + dot(a, b)));
    };
    if (corner.wedge >= 0 || corner.has_short_cut) {
      const int count = corner.wedge > 0 ? static_cast<int>(std::ceil(sides_of(corner) - 0.01)) : 1;
      Vec2 normal = corner.normal_in;
      for (int i = 1; i < count; ++i) {
        const Vec2 next = rotated(corner.normal_in, corner.wedge * i / count);
        reach_mitre(std::exchange(normal, next), next);
      }
      return reach_mitre(normal, normal_out);
    }
    reach(corner.normal_in);
    // It goes a little past the centre, where all the loops of a hub would otherwise meet.
    const Vec2 across = unit(normal_out - corner.normal_in);
    if (by_centre) reach(Vec2(across[1], -across[0]) / 8);
    reach(normal_out);
  }

  double tolerance_;
  std::vector<Corner> corners_;
  std::vector<Run> runs_;
};

}  // namespace tropism::detail::cutting
