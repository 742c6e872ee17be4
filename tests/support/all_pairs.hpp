#pragma once
// The growth models with their default numbers, written again with plain arrays and no hash: the
// tests' oracle and the benchmarks' baseline. They draw from the Java stream.

#include <cmath>
#include <tropism/random/random.hpp>
#include <vector>

namespace all_pairs {

using tropism::pi;
using tropism::Segment3;
using tropism::Vec2;
using tropism::Vec3;

inline Vec3 turned(const Vec3& v, double angle, const Vec3& axis = {0, 0, 1}) {
  return v * std::cos(angle) + tropism::cross(axis, v) * std::sin(angle) +
         axis * axis.dot(v) * (1 - std::cos(angle));
}

inline Vec3 in_cube(tropism::Random& random, double half) {
  return random.point_in(tropism::Box3{Vec3::Constant(-half), Vec3::Constant(half)});
}

enum class Turns { hex, random, spatial };

inline std::vector<Segment3> clearance(Turns turns, std::uint64_t seed, int steps) {
  tropism::Random random(seed, tropism::Rng::java);
  std::vector<Segment3> all = {{{0, 0, 0}, {2, 0, 0}}};
  std::size_t grown = 0;
  for (int step = 0; step < steps; ++step) {
    std::vector<Segment3> survivors, children;
    for (std::size_t i = grown; i < all.size(); ++i) {
      bool blocked = false;
      for (std::size_t j = 0; j < all.size() && !blocked; ++j)
        blocked = j != i && (all[j].b - all[i].b).squaredNorm() < 1.99 * 1.99;
      if (blocked) continue;
      survivors.push_back(all[i]);
      const Vec3 axis = turns == Turns::spatial ? in_cube(random, 1).normalized() : Vec3(0, 0, 1);
      for (const int side : {1, -1, 0}) {
        if (!random.chance(side == 0 ? 0.8 : turns == Turns::spatial ? 0.5 : 0.4)) continue;
        const double angle =
            side == 0 || turns == Turns::hex ? pi / 3 : random.uniform(pi / 3, 2 * pi / 3);
        children.push_back(
            {all[i].b,
             all[i].b + 2 * turned(all[i].b - all[i].a, side * angle, axis).normalized()});
      }
    }
    all.resize(grown);
    all.insert(all.end(), survivors.begin(), survivors.end());
    grown = all.size();
    all.insert(all.end(), children.begin(), children.end());
  }
  all.resize(grown);
  return all;
}

template <class Intersector>
std::vector<tropism::Segment2> crossing(std::uint64_t seed, int steps) {
  tropism::Random random(seed, tropism::Rng::java);
  std::vector<tropism::Segment2> all = {{{0, 0}, {0, 1}}};
  std::size_t grown = 0;
  for (int step = 0; step < steps; ++step) {
    for (std::size_t i = grown; i < all.size();) {
      const auto reach = tropism::bounding_box(all[i]).grown(0.001);
      bool blocked = false;
      for (std::size_t j = 0; j < all.size() && !blocked; ++j) {
        if (j == i || !reach.meets(tropism::bounding_box(all[j]))) continue;
        const auto hit = Intersector{}.segments(all[i], all[j]);
        blocked =
            hit && ((hit.point - all[i].a).norm() > 0.001 || (hit.end - all[i].a).norm() > 0.001);
      }
      blocked ? (void)all.erase(all.begin() + static_cast<std::ptrdiff_t>(i)) : (void)++i;
    }
    for (const std::size_t end = all.size(); grown < end; ++grown) {
      const tropism::Segment2 parent = all[grown];
      random.colour();
      for (const int side : {1, -1, 0})
        if (random.chance(0.4))
          all.push_back(
              {parent.b,
               parent.b + tropism::rotated(parent.b - parent.a,
                                           side == 0 ? 0 : side * random.uniform(0, pi / 20))});
    }
  }
  all.resize(grown);
  return all;
}

struct Ball {
  Vec3 centre;
  double radius;
  int age = 0;
};

inline void push_apart(std::vector<Ball>& balls) {
  for (Ball& ball : balls) {
    for (const Ball& other : balls) {
      const Vec3 away = ball.centre - other.centre;
      const double touching = ball.radius + other.radius;
      if (&other == &ball || tropism::squared_length(away) > 1.001 * touching * touching) continue;
      if (touching > tropism::length(away))
        ball.centre += tropism::unit(away) * (touching - tropism::length(away));
    }
  }
}

inline std::vector<Ball> spheres(std::uint64_t seed, int steps, std::size_t count = 2,
                                 double spread = 10) {
  tropism::Random random(seed, tropism::Rng::java);
  std::vector<Ball> balls;
  while (balls.size() < count) balls.push_back({in_cube(random, spread), random.uniform(5, 20)});
  for (int step = 0; step < steps; ++step) {
    push_apart(balls);
    for (std::size_t i = 0, end = balls.size(); i < end; ++i) {
      if (balls[i].age++ != 5) continue;
      const Vec3 direction = tropism::unit(in_cube(random, 1));
      const double radius = random.uniform(5, 20);
      random.colour();
      balls.push_back({balls[i].centre + direction * (balls[i].radius + radius), radius});
    }
  }
  return balls;
}

struct Rect {
  double x, y, w, h;
  bool newborn = true;
};

/// Nobody sleeps here.
inline std::vector<Rect> rectangles(std::uint64_t seed, int steps) {
  tropism::Random random(seed, tropism::Rng::java);
  std::vector<Rect> rects;
  while (rects.size() < 20) {
    const Vec3 corner = in_cube(random, 100);
    random.colour();
    rects.push_back({corner[0], corner[1], 20, 20});
  }
  for (int step = 0; step < steps; ++step) {
    for (Rect& a : rects) {
      for (const Rect& b : rects) {
        if (&a == &b || !(b.x + b.w + 1 > a.x && b.x < a.x + a.w + 1 && b.y + b.h + 1 > a.y &&
                          b.y < a.y + a.h + 1))
          continue;
        if (b.x >= a.x && b.y >= a.y) {
          b.x - a.x > b.y - a.y ? a.w = b.x - a.x - 1 : a.h = b.y - a.y - 1;
        } else if (b.x > a.x) {
          a.w = b.x - a.x - 1;
        } else if (b.y > a.y) {
          a.h = b.y - a.y - 1;
        }
      }
    }
    for (std::size_t i = 0, end = rects.size(); i < end; ++i) {
      if (!std::exchange(rects[i].newborn, false)) continue;
      const Vec3 offset = in_cube(random, 10);
      rects.push_back({rects[i].x + offset[0], rects[i].y + offset[1], random.uniform(1, 20),
                       random.uniform(1, 20)});
    }
    std::erase_if(rects, [](const Rect& rect) { return rect.w < 1 || rect.h < 1; });
  }
  return rects;
}

/// Rule 30's live cells, with each cell looking through all the others for its neighbours.
inline std::size_t automaton(int steps) {
  struct Cell {
    int x;
    bool alive;
  };
  std::vector<Cell> row = {{0, true}};
  std::size_t boxes = 0;
  for (int step = 0; step < steps; ++step) {
    std::vector<Cell> next = {{-step - 1, false}, {step + 1, false}};
    next.insert(next.end(), row.begin(), row.end());
    for (Cell& cell : next) {
      int pattern = 0;
      for (const Cell& other : row)
        if (std::abs(other.x - cell.x) <= 1 && other.alive) pattern |= 1 << (cell.x + 1 - other.x);
      boxes += std::exchange(cell.alive, (30 >> pattern & 1) != 0) ? 1U : 0U;
    }
    row = next;
  }
  return boxes;
}

}  // namespace all_pairs
