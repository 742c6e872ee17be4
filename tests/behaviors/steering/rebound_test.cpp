// bounce_off() and stay_inside(), without a world.
#include <tropism/behaviors/steering.hpp>

#include "support/helpers.hpp"
#include "support/places.hpp"

namespace rebound_test {

using tp::Vec2;
using tp::Vec3;

template <int Dim, class Scalar = double>
struct Ball {
  tp::Vec<Dim, Scalar> position, velocity;

  void bounce(const auto& place, double restitution = 1, double radius = 0) {
    const tp::Vec<Dim, Scalar> start = position;
    position += velocity;
    tp::bounce_off(*this, start, place, restitution, radius);
  }
};

/// Where a straight line ends up when it is folded between two mirrors.
double folded(double x, double low, double high) {
  const double lap = std::fmod(std::abs(x - low), 2 * (high - low));
  return high - std::abs(lap - (high - low));
}

template <int Dim>
double billiard_error(const auto& table, Ball<Dim> ball, double radius, int steps) {
  const Ball<Dim> first = ball;
  for (int step = 0; step < steps; ++step) ball.bounce(table, 1, radius);
  double error = (ball.velocity.cwiseAbs() - first.velocity.cwiseAbs()).cwiseAbs().maxCoeff();
  for (int axis = 0; axis < Dim; ++axis) {
    const double line = first.position[axis] + first.velocity[axis] * steps;
    error = std::fmax(error, std::abs(ball.position[axis] -
                                      folded(line, radius, table.bounds().high[axis] - radius)));
  }
  return error;
}

TEST_CASE("a billiard follows its unfolded line, at any speed and through corners") {
  const tp::Region table(tp::Box2{{0, 0}, {8, 4}});
  const tp::Mesh room = places::Soup().box({0, 0, 0}, {8, 4, 2}).mesh();
  tp::Random random(1);
  for (const double radius : {0.0, 0.25}) {
    CAPTURE(radius);
    for (const double speed : {0.3, 7.0, 900.0}) {
      const int steps = static_cast<int>(1000 / speed);
      CHECK(billiard_error<2>(table, {{1, 1}, random.direction<2>() * speed}, radius, steps) <
            1e-6);
      CHECK(billiard_error<3>(room, {{1, 1, 1}, random.direction<3>() * speed}, radius, steps) <
            1e-6);
    }
    CHECK(billiard_error<2>(table, {{1, 1}, {0.5, 0.5}}, radius, 333) < 1e-6);
    CHECK(billiard_error<2>(table, {{1, 2}, {0.1, 0}}, radius, 333) < 1e-6);
    CHECK(billiard_error<3>(room, {{1, 1, 1}, {-1, -1, -1}}, radius, 333) < 1e-6);
  }
  CHECK(billiard_error<2>(table, {{0, 0}, {-3, -1}}, 0, 21) < 1e-6);
  CHECK(billiard_error<3>(room, {{0, 1, 0}, {-3, 0.3, -1}}, 0, 21) < 1e-6);
}

TEST_CASE("a wall takes its share of the speed into it, from either side") {
  const tp::Region fence({}, {{{-9, 0}, {9, 0}}});
  const tp::Mesh sheet({{-9, 0, -9}, {9, 0, -9}, {0, 0, 9}}, {{0, 1, 2}});
  for (const double side : {-1, 1})
    for (const double restitution : {0.0, 0.5, 1.0})
      for (const double radius : {0.0, 0.5}) {
        Ball<2> disc{{0, side}, {1, -3 * side}};
        Ball<3> ball{{0, side, 0}, {1, -3 * side, 0}};
        disc.bounce(fence, restitution, radius);
        ball.bounce(sheet, restitution, radius);
        const Vec2 end(1, side * (radius + (2 + radius) * restitution));
        CHECK((close_to(disc.position, end) && close_to(ball.position.head<2>(), end)));
        CHECK(close_to(disc.velocity, Vec2(1, 3 * side * restitution)));
        CHECK(close_to(ball.velocity.head<2>(), disc.velocity));
      }

  Ball<2> glancing{{14, 0.6}, {-10, 0}};  // it meets the end with a normal of (0.8, 0.6)
  glancing.bounce(fence, 1, 1);
  CHECK(close_to(glancing.velocity, Vec2(2.8, 9.6)));
  Ball<2> leaving{{0, 0}, {0, -1}};
  leaving.bounce(fence);
  CHECK(close_to(leaving.position, Vec2(0, -1)));
  CHECK_THROWS_WITH(leaving.bounce(fence, 1.5), mentions("restitution"));
  CHECK_THROWS_WITH(leaving.bounce(fence, 1, -1), mentions("radius"));
}

TEST_CASE("a body slides along a wall or a crease, and out of a corner that it was pressed into") {
  const tp::Region wedge({{{0, 0}, {100, 0}, {100, 2}}});
  const tp::Mesh gutter({{0, -50, 0}, {0, 50, 0}, {-1, 0, 20}, {1, 0, 20}}, {{0, 1, 2}, {0, 1, 3}});
  for (const double radius : {0.0, 0.05}) {
    CAPTURE(radius);
    Ball<2> disc{{50, 0.5}, {-70, -5}};
    disc.bounce(wedge, 0, radius);
    CHECK(disc.position.x() == Approx(radius * 100.01).margin(1e-3));
    CHECK(tp::length(disc.velocity) < 1e-6);
    disc.velocity = {30, -1};
    disc.bounce(wedge, 0, radius);
    CHECK(close_to(disc.position, Vec2(30 + radius * 100.01, radius), 1e-3));

    Ball<3> ball{{0, -10, 5}, {0.1, 1, 0}};
    for (int step = 0; step < 20; ++step) {
      ball.velocity.z() -= 1;
      ball.bounce(gutter, 0, radius);
    }
    CHECK(close_to(ball.position, Vec3(0, 10, radius * std::sqrt(401)), 1e-3));
  }
}

/// Throws a body about, often straight at a vertex, and counts what must never happen.
template <class Scalar, class Place>
void check_never_escapes(const Place& place, const auto& vertices) {
  constexpr int dimension = Place::dimension;
  using Vec = tp::Vec<dimension, Scalar>;
  tp::Random random(5);
  const double size = tp::length(place.bounds().high - place.bounds().low);
  const auto vertex = [&] {
    return Vec(vertices[random.below(vertices.size())].template cast<Scalar>());
  };
  for (const double restitution : {0.0, 0.6, 1.0})
    for (const double radius : {0.0, size / 500}) {
      CAPTURE(dimension, sizeof(Scalar), restitution, radius);
      Ball<dimension, Scalar> ball;
      do ball.position = random.point_in(place).template cast<Scalar>();
      while (place.signed_distance(ball.position) > -size / 400);
      const int throws = radius == 0 ? 300 : 40;
      int faults = 0, stuck = 0;
      for (int i = 0; i < throws; ++i) {
        const Vec start = ball.position;
        const double speed =
            size * std::pow(10, random.uniform(-3, restitution < 1 && radius == 0 ? 6 : 1));
        ball.velocity = i % 4 == 0 ? Vec(vertex() - start)
                        : i % 4 == 1
                            ? tp::with_length(vertex() - start, speed)
                            : tp::with_length(random.direction<dimension, Scalar>(), speed);
        ball.position += ball.velocity;
        Vec last = start;
        const auto before = tp::length(ball.velocity);
        tp::bounce_off(ball, start, place, restitution, radius, [&](const auto& leg) {
          faults += leg.a != last || place.first_hit(leg).has_value();
          last = leg.b;
        });
        const auto change = static_cast<double>(tp::length(ball.velocity) / before) - 1;
        faults += last != ball.position || change > 1e-5 || (restitution == 1 && change < -1e-5);
        faults += place.signed_distance(ball.position) > -0.99 * radius;
        stuck += ball.position == start;
      }
      CHECK(faults == 0);
      CHECK(stuck < throws / 4);
    }
}

TEST_CASE("nothing tunnels, at absurd speeds in nasty shapes, in double or float") {
  std::vector<Vec2> star;
  star.reserve(22);
  for (int i = 0; i < 22; ++i)
    star.emplace_back(Vec2(3, 1) + tp::rotated(Vec2(i % 2 == 0 ? 10 : 1.5, 0), i * tp::pi / 11));
  const tp::Region site({star, places::rectangle(2.5, 0.5, 2.500001, 1.5)},
                        {{{3, 1}, {12, 1}}, {{3, 0.2}, {3.2, 1.8}, {3.21, 0.3}}});
  for (const auto& wall : site.walls()) star.insert(star.end(), wall.begin(), wall.end());
  check_never_escapes<double>(site, star);
  check_never_escapes<float>(site, star);

  places::Soup spiky = places::torus(9, 5);
  for (std::size_t i = 0; i < spiky.vertices.size(); i += 5) spiky.vertices[i] *= 3;
  check_never_escapes<double>(spiky.mesh(), spiky.vertices);
  check_never_escapes<float>(spiky.mesh(), spiky.vertices);
}

template <class Scalar, class Place>
int count_left_outside(const Place& place, const auto& corners) {
  constexpr int dimension = Place::dimension;
  using Vec = tp::Vec<dimension, Scalar>;
  tp::Random random(6);
  int faults = 0;
  for (std::size_t i = 0; i < 200; ++i) {
    const Vec start = (i < corners.size() ? corners[i]
                       : i % 2 == 0       ? random.point_on(place)
                                          : random.point_in(place.bounds().grown(30)))
                          .template cast<Scalar>();
    Ball<dimension, Scalar> still{start, Vec::Zero()};
    Ball<dimension, Scalar> moving{start + random.direction<dimension, Scalar>(), Vec::Zero()};
    tp::stay_inside(still, start, place);
    tp::stay_inside(moving, start, place);
    faults +=
        place.signed_distance(still.position) >= 0 || place.signed_distance(moving.position) >= 0;
    if constexpr (dimension == 3)
      faults += static_cast<double>(tp::length(still.position - start)) >
                std::fmax(0, place.signed_distance(start)) + 0.05;
  }
  return faults;
}

TEST_CASE("one that starts outside or on the boundary is put just inside, even at a sharp tip") {
  const tp::Region wedge({{{0, 0}, {30, 7}, {30, 7.5}}}, {{{20, -20}, {20, 30}}});
  const tp::Mesh needle({{0, 0, 0}, {30, 7, 1}, {30, 8, 1}, {30, 7, 2}},
                        {{0, 1, 2}, {0, 2, 3}, {0, 3, 1}, {1, 3, 2}});
  CHECK(count_left_outside<double>(wedge, wedge.loops()[0]) == 0);
  CHECK(count_left_outside<float>(wedge, wedge.loops()[0]) == 0);
  CHECK(count_left_outside<double>(needle, needle.vertices()) == 0);
  CHECK(count_left_outside<float>(needle, needle.vertices()) == 0);
}

}  // namespace rebound_test
