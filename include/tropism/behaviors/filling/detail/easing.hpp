#pragma once
// Evens out a packing. Each ball in turn moves towards the middle of the room that the others leave
// it, and only to where it fits, so the spare room spreads and no overlap can arise.

#include <tropism/behaviors/filling/detail/bed.hpp>

namespace tropism::detail {

template <class Place, int Dim = Place::dimension>
class Easing {
 public:
  using Point = Vec<Dim>;
  using Ball = Sphere<Dim>;

  explicit Easing(const Bed<Place>& bed) : bed_(bed), gap_(bed.rule().gap), balls_(bed.balls()) {
    BallTree<Dim> pens(bed.place().bounds());
    for (std::size_t i = 0; i < balls_.size(); ++i) pens.add(pen_of(i));
    for (std::size_t i = 0; i < balls_.size(); ++i) {
      pens.any(pen_of(i), [&](std::uint32_t other) {
        if (other != i) neighbours_.push_back(other);
        return false;
      });
      starts_.push_back(neighbours_.size());
      is_on_border_.push_back(
          bed.place().nearest(pen_of(i).centre, pen_of(i).radius + bed.rule().margin).has_value());
    }
  }

  std::vector<Ball> eased() && {
    for (int sweep = 0; sweep < (Dim == 2 ? 12 : 4); ++sweep)
      for (std::size_t i = 0; i < balls_.size(); ++i)
        ease(sweep % 2 == 0 ? balls_.size() - 1 - i : i);
    return std::move(balls_);
  }

 private:
  static constexpr double slack = Bed<Place>::slack;
  static constexpr double softness = 0.1;  ///< added to each clearance, as a share of the size

  /// A ball stays in its pen with half the gap, so its neighbours are those whose pens meet that.
  Ball pen_of(std::size_t i) const {
    return {bed_.balls()[i].centre, 1.6 * (bed_.balls()[i].radius + gap_ / 2)};
  }

  std::span<const std::uint32_t> neighbours_of(std::size_t i) const {
    return {neighbours_.data() + starts_[i], neighbours_.data() + starts_[i + 1]};
  }

  /// Each neighbour pushes with the inverse of its clearance, and this is a step of Newton's
  /// method.
  Point way_to_middle(std::size_t i) const {
    const Ball& ball = balls_[i];
    const double size = ball.radius + gap_ / 2;
    Point push = Point::Zero();
    double stiffness = 0;
    for (const std::uint32_t index : neighbours_of(i)) {
      const Point away = ball.centre - balls_[index].centre;
      const double touching = ball.radius + balls_[index].radius + gap_;
      if (squared_length(away) > (touching + size) * (touching + size)) continue;
      const double distance = length(away), force = 1 / (distance - touching + softness * size);
      push += away * ((force - 1 / ((1 + softness) * size)) / distance);
      stiffness += force * force;
    }
    return stiffness == 0 ? push : capped(Point(push * (Dim / stiffness)), ball.radius / 4);
  }

  void ease(std::size_t i) {
    Point move = way_to_middle(i);
    for (; length(move) > balls_[i].radius / 512; move /= 3) {
      Ball moved{balls_[i].centre + move, 0};
      moved.radius = bed_.radius_at(moved.centre);
      if (is_on_border_[i] && !slide_inside(moved)) continue;
      if (!fits(i, moved)) continue;
      balls_[i] = moved;
      return;
    }
  }

  /// The boundary does not push, so the balls that line it stay against it, and slide along it.
  bool slide_inside(Ball& ball) const {
    for (int round = 0; round < 4; ++round) {
      const double inset = bed_.rule().inset(ball.radius);
      const auto hit = bed_.place().nearest(ball.centre, inset + ball.radius * slack / 64);
      if (!hit) return true;
      ball.centre =
          hit->point + with_length(ball.centre - hit->point, inset + ball.radius * 8 * slack);
      ball.radius = bed_.radius_at(ball.centre);
    }
    return false;
  }

  /// A move of less than its radius cannot take a ball across the boundary.
  bool fits(std::size_t i, const Ball& ball) const {
    const double own = ball.radius * (1 + slack / 64);
    if (!(ball.radius > 0) || length(ball.centre - balls_[i].centre) >= balls_[i].radius ||
        length(ball.centre - pen_of(i).centre) + own + gap_ / 2 > pen_of(i).radius)
      return false;
    for (const std::uint32_t index : neighbours_of(i)) {
      const double reach = own + balls_[index].radius + gap_;
      if (squared_length(balls_[index].centre - ball.centre) < reach * reach) return false;
    }
    return true;
  }

  const Bed<Place>& bed_;
  double gap_;
  std::vector<Ball> balls_;
  std::vector<std::uint32_t> neighbours_;
  std::vector<std::size_t> starts_ = {0};  ///< of each ball's neighbours
  std::vector<bool> is_on_border_;
};

}  // namespace tropism::detail
