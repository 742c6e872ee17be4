#pragma once
// The balls placed so far, and where another can go. Only fits() decides what is allowed; the rest
// looks for good places, and may miss.

#include <optional>
#include <tropism/behaviors/filling/detail/ball_tree.hpp>
#include <tropism/behaviors/filling/varying.hpp>
#include <tropism/geometry/require.hpp>

namespace tropism::detail {

enum class Filling { packed, scattered_in, scattered_on };

/// A scattered point is a ball with half its spacing as the radius, which may overhang the
/// boundary.
template <int Dim>
struct FillRule {
  Filling filling;
  const Varying<Dim>& size;  ///< the radius or the spacing
  double gap, margin;
  std::size_t max_count;

  bool is_packed() const { return filling == Filling::packed; }
  const char* size_name() const { return is_packed() ? "radius" : "spacing"; }
  /// How far a centre must be from the boundary.
  double inset(double radius) const { return is_packed() ? margin + radius : margin; }
};

template <class Place, int Dim = Place::dimension>
class Bed {
 public:
  using Point = Vec<Dim>;
  using Ball = Sphere<Dim>;

  /// Balls that touch are this share of a radius further apart, so that rounding cannot matter.
  static constexpr double slack = 1e-4;

  /// A ball, or with a normal, the boundary as if it were flat there.
  struct Contact {
    Ball ball;
    std::optional<Point> normal = {};
  };

  Bed(const Place& place, const FillRule<Dim>& rule)
      : place_(place), rule_(rule), tree_(place.bounds()) {}

  const Place& place() const { return place_; }
  const FillRule<Dim>& rule() const { return rule_; }
  const std::vector<Ball>& balls() const { return tree_.balls(); }

  /// 0 outside the place, if the user's function has no sound value there.
  double radius_at(const Point& point) const {
    const double size = rule_.size(point);
    if (size > 0 && size < infinity) return rule_.is_packed() ? size : size / 2;
    if (rule_.filling == Filling::scattered_on ? place_.nearest(point).distance == 0
                                               : place_.contains(point))
      require_positive(rule_.size_name(), size);
    return 0;
  }

  /// Makes the next questions about `area` quick.
  void look_at(const Ball& area) {
    seen_ = area;
    near_.clear();
    tree_.any(area, [this](std::uint32_t index) {
      near_.push_back(balls()[index]);
      return false;
    });
    sees_boundary_ = rule_.filling != Filling::scattered_on &&
                     place_.nearest(area.centre, area.radius + rule_.margin).has_value();
    is_inside_.reset();
  }

  /// Whether it is clear of the others, were its radius less by `leeway`.
  bool is_free(const Ball& ball, double leeway = 0) const {
    const double own = std::fmax(0, ball.radius * (1 + slack / 64) + rule_.gap - leeway);
    if (!sees(ball)) return !tree_.any({ball.centre, own}, [](std::uint32_t) { return true; });
    for (std::size_t i = near_.size(); i-- > 0;) {
      const double reach = own + near_[i].radius;
      if (squared_length(near_[i].centre - ball.centre) < reach * reach) return false;
    }
    return true;
  }

  bool fits(const Ball& ball) {
    if (!(ball.radius > 0) || !is_free(ball)) return false;
    if (rule_.filling == Filling::scattered_on) return true;
    if (!sees_boundary_ && sees(ball)) {
      if (!is_inside_) is_inside_ = place_.contains(seen_.centre);
      return *is_inside_;
    }
    return !place_.nearest(ball.centre, rule_.inset(ball.radius) + ball.radius * slack / 64) &&
           place_.contains(ball.centre);
  }

  void add(const Ball& ball) {
    tree_.add(ball);
    near_.push_back(ball);
  }

  /// Rolls `ball` on `first` until it touches one thing for each dimension, or nothing else is
  /// near. Its radius follows its centre. The result may not fit.
  Ball nestled(Ball ball, const Contact& first) {
    Contacts contacts{{first}, 1};
    for (int round = 0; round < 12; ++round) {
      if (!sees(ball)) look_at({ball.centre, 2 * ball.radius + 2 * rule_.gap});
      const bool gained = touch_more(ball, contacts);
      const Point move = move_to_touch(ball, contacts);
      ball.centre += capped(move, ball.radius + rule_.gap);
      const double radius = radius_at(ball.centre);
      if (radius == 0 || radius > 2 * ball.radius || round == 11) return {ball.centre, radius};
      const double change = length(move) + std::abs(radius - ball.radius);
      if (!gained && change < slack / 8 * radius) return {ball.centre, radius};
      // Where the radius jumps, it settles for the room that the larger needs.
      ball.radius = round < 7 ? radius : std::fmax(radius, ball.radius);
      if (contacts.count == Dim && !is_free(ball, ball.radius / 4 + change)) break;
    }
    return {ball.centre, 0};
  }

 private:
  struct Contacts {
    Contact at[static_cast<std::size_t>(Dim)];
    int count;
  };

  /// Whether `near_` has all that could touch it, and is not too long a list to go through.
  bool sees(const Ball& ball) const {
    const double reach = ball.radius * (1 + slack) + rule_.gap, spare = seen_.radius - reach;
    return spare >= 0 && spare < 8 * reach &&
           squared_length(ball.centre - seen_.centre) <= spare * spare;
  }

  double clearance(const Ball& ball, const Contact& contact) const {
    const Point away = ball.centre - contact.ball.centre;
    return contact.normal ? dot(away, *contact.normal) - rule_.inset(ball.radius)
                          : length(away) - contact.ball.radius - ball.radius - rule_.gap;
  }

  /// Follows a curving boundary, and adds the closest other thing if there is room in the list.
  bool touch_more(const Ball& ball, Contacts& contacts) const {
    std::optional<Contact> closest;
    double least = 2 * ball.radius + rule_.gap;
    if (const auto hit = sees_boundary_
                             ? place_.nearest(ball.centre, rule_.inset(ball.radius) + ball.radius)
                             : std::nullopt) {
      closest = Contact{{hit->point, 0}, unit(ball.centre - hit->point)};
      for (int i = 0; i < contacts.count && closest; ++i)
        if (contacts.at[i].normal && dot(*contacts.at[i].normal, *closest->normal) > 0.8)
          contacts.at[i] = *std::exchange(closest, std::nullopt);
      if (closest) least = clearance(ball, *closest);
    }
    if (contacts.count == Dim) return false;
    for (const Ball& other : near_) {
      const double reach = least + other.radius + ball.radius + rule_.gap;
      if (reach <= 0 || squared_length(other.centre - ball.centre) >= reach * reach) continue;
      bool is_known = false;
      for (int i = 0; i < contacts.count; ++i)
        is_known = is_known || contacts.at[i].ball.centre == other.centre;
      if (is_known) continue;
      closest = Contact{other};
      least = clearance(ball, *closest);
    }
    if (closest) contacts.at[contacts.count++] = *closest;
    return closest.has_value();
  }

  /// A step of Newton's method: the shortest move that closes each contact, to first order.
  Point move_to_touch(const Ball& ball, const Contacts& contacts) const {
    Point move = Point::Zero();
    Point axes[static_cast<std::size_t>(Dim)];
    for (int i = 0; i < contacts.count; ++i) {
      const Contact& contact = contacts.at[i];
      const Point normal =
          contact.normal ? *contact.normal : unit(ball.centre - contact.ball.centre);
      axes[i] = normal;
      for (int j = 0; j < i; ++j) axes[i] -= axes[j] * dot(axes[j], normal);
      const double share = length(axes[i]);
      if (share < 1e-3) break;
      axes[i] /= share;
      move +=
          axes[i] * ((slack * ball.radius - clearance(ball, contact) - dot(normal, move)) / share);
    }
    return move;
  }

  const Place& place_;
  FillRule<Dim> rule_;
  BallTree<Dim> tree_;
  Ball seen_ = {Point::Zero(), 0};
  std::vector<Ball> near_;  ///< all that meet `seen_`
  bool sees_boundary_ = false;
  std::optional<bool> is_inside_;
};

}  // namespace tropism::detail
