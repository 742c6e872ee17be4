#include <algorithm>
#include <cstring>
#include <tropism/core/exact_sum.hpp>
#include <tropism/core/world.hpp>
#include <tropism/space/field.hpp>

#include "support/helpers.hpp"

namespace diffusion_test {

using tp::Edge;
using Room = tp::Field<3>;
using Sheet = tp::Field<2>;

struct Idle : tp::IDynamics<Idle> {};

double total(const auto& field) {
  tp::ExactSum sum;
  for (const double value : field.values()) sum += value;
  return sum.value();
}

double least(const auto& field) {
  return *std::min_element(field.values().begin(), field.values().end());
}

double greatest_gap(const auto& field, const auto& expected_at) {
  double gap = 0;
  for (std::size_t i = 0; i < field.values().size(); ++i) {
    const double own = std::abs(field.values()[i] - expected_at(field.centre_of(i)));
    if (!(own <= gap)) gap = own;
  }
  return gap;
}

/// Mostly empty, with peaks of all heights.
template <class Field>
Field spiky(const decltype(Field().area())& area, const typename Field::Cell& counts,
            tp::Random& random) {
  return Field(area, counts,
               [&](const auto&) { return random.chance(0.2) ? random.uniform(0, 100) : 0; });
}

tp::FieldEdge any_edge(tp::Random& random) {
  const tp::FieldEdge edges[] = {Edge::walled,       Edge::periodic,      tp::fixed_at(0),
                                 tp::fixed_at(3, 0), tp::fixed_at(2, {}), tp::fixed_at({}, 2)};
  return edges[random.below(6)];
}

/// One forward Euler step, from the definition.
Room by_definition(const Room& old, const tp::Diffusion& settings, double time) {
  Room next = old;
  const auto feeds = [](const auto& edge) { return edge->low > 0.0 || edge->high > 0.0; };
  const bool is_fed =
      settings.decay != 0 && (feeds(settings.x) || feeds(settings.y) || feeds(settings.z));
  const double span = is_fed ? std::expm1(settings.decay * time) / settings.decay : time;
  for (std::size_t i = 0; i < old.values().size(); ++i) {
    const Room::Cell cell = old.cell_at(old.centre_of(i));
    for (std::size_t axis = 0; axis < 3; ++axis)
      for (const int way : {-1, 1}) {
        const tp::FieldEdge edge = *(axis == 0 ? settings.x : axis == 1 ? settings.y : settings.z);
        const int count = old.counts()[axis];
        Room::Cell other = cell;
        other[axis] = (cell[axis] + way + count) % count;
        double flow = old[other] - old[cell];
        if (other[axis] != cell[axis] + way && edge.edge == Edge::walled)
          flow = 2 * ((way < 0 ? edge.low : edge.high).value_or(old[cell]) - old[cell]);
        next[cell] += settings.rate * span * flow / std::pow(old.cell_size()[int(axis)], 2);
      }
    next[cell] *= std::exp(-settings.decay * time);
  }
  return next;
}

TEST_CASE("diffusion follows its definition, for any edges and any shape of grid") {
  tp::Random random(1);
  for (int round = 0; round < 150; ++round) {
    const Room::Cell counts = {1 + random.below(11), 1 + random.below(4), 1 + random.below(4)};
    const tp::Vec3 size(counts[0] * 1.0, counts[1] * 1.5, counts[2] * 0.8);
    const Room start = spiky<Room>({{0, 0, 0}, size}, counts, random);
    const tp::Diffusion settings{.rate = 2,
                                 .decay = 0.1 * (round % 2),
                                 .x = any_edge(random),
                                 .y = any_edge(random),
                                 .z = any_edge(random)};
    Room field = start;
    field.diffuse(settings, 0.02);
    REQUIRE(greatest_gap(field, by_definition(start, settings, 0.02)) < 1e-11);

    Room at_once = field;
    at_once.diffuse(settings, 4);
    for (int step = 0; step < 400; ++step) field.diffuse(settings, 0.01);
    REQUIRE(greatest_gap(at_once, field) < 1);  // of peaks up to 100
  }
}

template <class Field>
void check_variance(Field field, double time, double tolerance) {
  const auto middle = field.centre_of(field.values().size() / 2);
  field[field.cell_at(middle)] = 1;
  for (const Edge edge : {Edge::walled, Edge::periodic}) {
    Field spread = field;
    spread.diffuse({.rate = 2, .decay = 0.01, .edges = edge}, time);
    CHECK(total(spread) == Approx(std::exp(-0.01 * time)).epsilon(tolerance));
    CHECK(least(spread) >= 0);
    for (int axis = 0; axis < Field::dimension; ++axis) {
      double moment = 0;
      for (std::size_t i = 0; i < spread.values().size(); ++i)
        moment += spread.values()[i] * std::pow(spread.centre_of(i)[axis] - middle[axis], 2);
      CHECK(moment / total(spread) == Approx(2 * 2 * time).epsilon(tolerance));
    }
  }
}

TEST_CASE("a point's variance grows by 2Dt on each axis, in a time step of any length") {
  for (const double time : {1e-3, 0.3, 2.5}) {
    check_variance(Room({{0, 0, 0}, {71, 76, 70}}, {71, 51, 61}), time, 1e-7);
    check_variance(tp::Field<2, float>({{0, 0}, {101, 90}}, {101, 121}), time, 1e-5);
  }
  check_variance(Sheet({{0, 0}, {601, 602}}, {601, 301}), 100, 1e-9);
}

TEST_CASE("closed and periodic edges keep the mass, and a huge step evens it out") {
  tp::Random random(2);
  const Room start = spiky<Room>({{0, 0, 0}, {37, 3, 4}}, {37, 5, 3}, random);
  const double mean = total(start) / static_cast<double>(start.values().size());
  for (const Edge edge : {Edge::walled, Edge::periodic})
    for (const double time : {0.0137, 0.7, 3.3, 1e3, 1e9, 1e308}) {
      Room field = start;
      field.diffuse({.rate = 3, .edges = edge}, time);
      if (time >= 1e9) CHECK(greatest_gap(field, [&](const auto&) { return mean; }) < 1e-12);
      for (int step = 0; step < 1000; ++step) {
        field.diffuse({.rate = 3, .edges = edge}, time);
        std::rotate(field.values().begin(), field.values().begin() + 7, field.values().end());
      }
      CHECK(std::abs(total(field) / total(start) - 1) < 1e-13);
    }
}

TEST_CASE("no time step takes a value below the least or above the greatest") {
  tp::Random random(3);
  for (int round = 0; round < 600; ++round) {
    const tp::Vec2 size(random.uniform(1, 30), random.uniform(1, 30));
    auto field = spiky<tp::Field<2, float>>({{0, 0}, size},
                                            {1 + random.below(20), 1 + random.below(20)}, random);
    const double time =
        std::pow(10, round % 10 == 0 ? random.uniform(-300, 300) : random.uniform(-2, 3));
    field.diffuse({.rate = 1.0 * (round % 7),
                   .decay = 1.0 * (round % 3),
                   .x = any_edge(random),
                   .y = any_edge(random)},
                  time);
    REQUIRE(greatest_gap(field, [](const auto&) { return 50.0; }) <= 50);
  }
}

/// Runs for `whole` in steps of `time`, or for one step.
Sheet settled(Sheet field, const tp::Diffusion& settings, double time, double whole) {
  for (double done = 0; done < whole; done += time) field.diffuse(settings, time);
  return field;
}

TEST_CASE("fixed edges lead to the steady states that theory gives") {
  const double time = GENERATE(0.01, 1.0, 1e6, 1e300);
  CAPTURE(time);
  const Sheet strip({{0, 0}, {10, 1}}, {50, 2});
  CHECK(greatest_gap(settled(strip, {.rate = 2, .x = tp::fixed_at(1, 6)}, time, 150),
                     [](const tp::Vec2& at) { return 1 + at[0] / 2; }) < 1e-9);
  CHECK(greatest_gap(settled(strip, {.rate = 2, .edges = tp::fixed_at(4)}, time, 5),
                     [](const tp::Vec2&) { return 4; }) < 1e-9);
  CHECK(greatest_gap(
            settled(strip, {.rate = 2, .decay = 0.5, .x = tp::fixed_at(1, {})}, time, 50),
            [](const tp::Vec2& at) { return std::cosh((10 - at[0]) / 2) / std::cosh(5); }) < 2e-3);

  // A square whose four walls feed it against the decay: each pair of walls gives a Fourier series.
  const Sheet square = settled(Sheet({{0, 0}, {10, 10}}, {41, 41}),
                               {.rate = 2, .decay = 0.5, .edges = tp::fixed_at(1)}, time, 30);
  const auto from_two_walls = [](double along, double across) {
    double sum = 0;
    for (int n = 1; n < 200; n += 2) {
      const double wave = n * tp::pi / 10, fall = std::sqrt(wave * wave + 0.25);
      sum += 4 / (n * tp::pi) * std::sin(wave * along) * std::cosh(fall * (across - 5)) /
             std::cosh(fall * 5);
    }
    return sum;
  };
  const double gap = greatest_gap(square, [&](const tp::Vec2& at) {
    return from_two_walls(at[0], at[1]) + from_two_walls(at[1], at[0]);
  });
  CHECK(gap < 0.003);

  // One of four walls is at 1, so by symmetry the middle is at a quarter.
  const Sheet lopsided =
      settled(Sheet({{0, 0}, {10, 10}}, {41, 41}),
              {.rate = 2, .edges = tp::fixed_at(0), .x = tp::fixed_at(1, 0)}, time, 30);
  CHECK(lopsided(tp::Vec2(5, 5)) == Approx(0.25).margin(0.001));
}

template <class Field>
void check_same_bits(const Field& start, tp::Random& random) {
  for (const double time : {0.05, 0.4, 9.0}) {
    const tp::Diffusion settings{
        .decay = 0.01, .x = any_edge(random), .y = any_edge(random), .z = any_edge(random)};
    Field alone = start;
    alone.diffuse(settings, time);
    std::size_t threads = 1;
    for (const tp::Kernel kernel : available_kernels()) {
      tp::World<Idle> world(threaded({.kernel = kernel}, ++threads));
      Field shared = start;
      shared.diffuse(settings, time, world);
      CHECK(std::memcmp(shared.values().data(), alone.values().data(),
                        alone.values().size_bytes()) == 0);
    }
  }
}

TEST_CASE("diffusion has the same bits on any threads and kernel") {
  tp::Random random(4);
  for (int round = 0; round < 3; ++round) {
    check_same_bits(spiky<Room>({{0, 0, 0}, {37, 31, 35}}, {37, 31, 35}, random), random);
    check_same_bits(spiky<tp::Field<2, float>>({{0, 0}, {203, 190}}, {203, 190}, random), random);
  }
}

TEST_CASE("diffusion hands its work to the world's executor") {
  std::size_t tasks = 0;
  const auto executor = [&](std::size_t count, tp::Task task) {
    for (tasks += count; count > 0;) task(--count);
  };
  tp::World<Idle> world({.threads = 4, .executor = executor});
  Sheet field({{0, 0}, {400, 400}}, {400, 400});
  field.diffuse({}, 0.1, world);
  CHECK(tasks >= 4);
}

TEST_CASE("a time step of 0 does nothing, and bad settings are named and change nothing") {
  const Sheet start({{0, 0}, {2, 1}}, {2, 1}, {1e-320, 5});
  Sheet field = start;
  field.diffuse({.decay = 1, .edges = tp::fixed_at(9)}, 0);
  CHECK_THROWS_WITH(field.diffuse({.rate = -1}, 1), mentions("rate must"));
  CHECK_THROWS_WITH(field.diffuse({.decay = NAN}, 1), mentions("decay must"));
  CHECK_THROWS_WITH(field.diffuse({}, -1), mentions("time_step must"));
  CHECK_THROWS_WITH(field.diffuse({}, tp::infinity), mentions("time_step must"));
  CHECK_THROWS_WITH(field.diffuse({.y = Edge::unbounded}, 1), mentions("walled or periodic"));
  CHECK_THROWS_WITH(field.diffuse({.x = tp::fixed_at(NAN)}, 1), mentions("fixed edge"));
  CHECK_THROWS_WITH(Sheet().diffuse({}, 1), mentions("empty"));
  CHECK(std::equal(start.values().begin(), start.values().end(), field.values().begin()));
}

}  // namespace diffusion_test
