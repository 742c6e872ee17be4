#include <algorithm>
#include <set>
#include <tropism/core/exact_sum.hpp>
#include <tropism/core/world.hpp>
#include <tropism/io/checkpoint.hpp>
#include <tropism/space/cell_field.hpp>

#include "support/helpers.hpp"

namespace cell_diffusion_test {

using tp::Edge;
using Shape = tp::LatticeShape<2>;
using Sheet = tp::CellField<double>;
using Room = tp::CellField<double, 3>;

double total(const auto& field) {
  tp::ExactSum sum;
  for (const double value : field.values()) sum += value;
  return sum.value();
}

template <int Dim>
void check_variance(const tp::LatticeShape<Dim>& shape, double time) {
  tp::CellField<double, Dim> field(shape);
  const tp::Site<Dim> middle = shape.size() / 2;
  field[middle] = 1;
  field.diffuse({.rate = 2, .decay = 0.01}, time);
  CHECK(total(field) == Approx(std::exp(-0.01 * time)).epsilon(1e-12));
  for (int axis = 0; axis < Dim; ++axis) {
    double moment = 0;
    for (std::size_t i = 0; i < shape.cell_count(); ++i)
      moment +=
          field.values()[i] *
          std::pow(shape.centre_of(shape.site_of(i))[axis] - shape.centre_of(middle)[axis], 2);
    CHECK(moment / total(field) == Approx(2 * 2 * time).epsilon(1e-7));
  }
}

TEST_CASE("A point's variance grows by 2Dt on each axis, among squares, cubes and hexagons") {
  for (const double time : {0.01, 0.7, 5.0}) {
    check_variance<2>({121, 131}, time);
    check_variance(Shape::hexagonal(90, 100), time);
  }
  check_variance<3>({31, 29, 33, Edge::periodic}, 0.7);
}

template <int Dim>
void check_mass(const tp::LatticeShape<Dim>& shape, tp::Random& random) {
  tp::CellField<double, Dim> field(shape);
  for (double& value : field.values()) value = random.chance(0.3) ? random.uniform(0, 100) : 0;
  const double before = total(field);
  for (const double time : {0.05, 3.0, 30.0, 1e300}) {
    field.diffuse({}, time);
    REQUIRE(std::abs(total(field) - before) <= 1e-12 * before);
    for (const double value : field.values())
      if (!(value >= 0 && value <= 100)) FAIL(value);
  }
  for (const double value : field.values())
    REQUIRE(value == Approx(before / double(shape.cell_count())));
}

TEST_CASE("Closed and periodic edges keep the mass, and it evens out") {
  tp::Random random(1);
  for (int round = 0; round < 24; ++round) {
    const auto any = [&] { return random.chance(0.5) ? Edge::walled : Edge::periodic; };
    const tp::Edges edges = {any(), any(), any()};
    const int width = 1 + random.below(6), height = 2 + 2 * random.below(3);
    check_mass<2>({width, height, edges}, random);
    check_mass(Shape::hexagonal(width, height, edges), random);
    check_mass<3>({width, 3, height, edges}, random);
  }
}

TEST_CASE("A lattice diffuses across its periodic edges alone, unless the settings differ") {
  const tp::Edges tube = {Edge::periodic, Edge::walled};
  for (const Shape& shape : {Shape(6, 6, tube), Shape::hexagonal(6, 6, tube)}) {
    Sheet own(shape);
    own[{0, 0}] = 1;
    Sheet other = own;
    own.diffuse({}, 0.1);
    other.diffuse({.edges = Edge::periodic, .x = Edge::walled}, 0.1);
    const double share = shape.is_hexagonal() ? 0.2 / 3 : 0.1;
    CHECK(own[{5, 0}] == Approx(share));
    CHECK(own[{0, 5}] == 0);
    CHECK(other[{5, 0}] == 0);
    CHECK(other[{0, 5}] == Approx(share));
  }
}

TEST_CASE("Between two fixed edges the values settle in a straight line") {
  for (const Shape& shape : {Shape(4, 5), Shape::hexagonal(4, 5)}) {
    tp::CellField<float> sheet(shape);
    sheet.diffuse({.y = tp::fixed_at(10, 20)}, 100);
    for (std::size_t i = 0; i < 20; ++i)
      REQUIRE(sheet.values()[i] == Approx(11 + 2 * shape.site_of(i)[1]).epsilon(1e-4));
    sheet.diffuse({.edges = tp::fixed_at(3)}, 100);
    for (const float value : sheet.values()) REQUIRE(value == Approx(3).epsilon(1e-4));
  }
  Room room({3, 2, 5, Edge::periodic});
  room.diffuse({.z = tp::fixed_at(10, 20)}, 1e9);
  for (int z = 0; z < 5; ++z) CHECK(room[{2, 1, z}] == Approx(11 + 2 * z));
}

TEST_CASE("Walls that feed a decay lead to the discrete steady state, in steps of any length") {
  const double rate = 0.01, decay = GENERATE(0.01, 0.1, 1.0, 100.0);
  const double lifetimes = GENERATE(0.1, 1.0, 10.0, 1e9);
  CAPTURE(decay, lifetimes);
  const auto settled = [&](const Shape& shape, tp::FieldEdge sides) {
    Sheet sheet(shape);
    for (int step = 0; step * lifetimes < 40; ++step)
      sheet.diffuse({.rate = rate, .decay = decay, .x = sides, .y = tp::fixed_at(1)},
                    lifetimes / decay);
    return sheet;
  };
  for (const Shape& shape : {Shape(2, 16), Shape::hexagonal(2, 16)}) {
    const double between_rows = shape.is_hexagonal() ? rate * 4 / 3 : rate;
    const double fall = std::acosh(1 + decay / between_rows / 2);
    const Sheet tube = settled(shape, Edge::periodic);
    for (int y = 0; y < 16; ++y) {
      const double expected =
          std::cosh(fall * (y - 7.5)) / std::cosh(fall * 8) / std::cosh(fall / 2);
      REQUIRE(std::abs(tube[{0, y}] - expected) < 1e-9);
    }
  }

  // With four walls it is a sum of sines. The axes take turns in a huge step, which errs a little.
  const Sheet square = settled({16, 16}, tp::fixed_at(1));
  for (int y = 0; y < 8; ++y) {
    double expected = 1;
    for (int p = 1; p < 16; p += 2)
      for (int q = 1; q < 16; q += 2) {
        const double a = std::sin(p * tp::pi / 32), b = std::sin(q * tp::pi / 32);
        expected -= std::sin(q * tp::pi * (y + 0.5) / 16) / (64 * b) * decay /
                    (decay + 4 * rate * (a * a + b * b));
      }
    REQUIRE(square[{0, y}] == Approx(expected).epsilon(lifetimes > 1 ? 1e-4 : 1e-9));
  }
}

TEST_CASE("A long step among hexagons equals the short ones that it stands for") {
  tp::Random random(2);
  const tp::Diffusion all[] = {{.decay = 0.02},
                               {.decay = 0.002, .x = tp::fixed_at(0)},
                               {.decay = 0.002, .x = Edge::periodic, .y = tp::fixed_at(-1, 3)}};
  for (const tp::Diffusion& settings : all) {
    Sheet once(Shape::hexagonal(30, 24));
    for (double& value : once.values()) value = random.uniform(0, 1);
    Sheet often = once;
    // Either way there are 1000 short steps, of the same length.
    const double time = 999 * 1.5 / (settings.x ? 13 : 7);
    once.diffuse(settings, time);
    for (int i = 0; i < 10; ++i) often.diffuse(settings, time / 10);
    for (std::size_t i = 0; i < once.values().size(); ++i)
      REQUIRE(std::abs(once.values()[i] - often.values()[i]) < 1e-12);
  }
  Sheet spot(Shape::hexagonal(50, 50));
  spot[{3, 4}] = 1;
  for (const double time : {30.0, 1e9}) {
    spot.diffuse({}, time);
    CHECK(std::abs(total(spot) - 1) < 1e-12);
    CHECK(*std::min_element(spot.values().begin(), spot.values().end()) >= 0);
  }
  CHECK(spot[{49, 49}] == Approx(1.0 / 2500).epsilon(1e-10));
}

TEST_CASE("Hexagons refuse what they cannot diffuse, and are left as they were") {
  Sheet sheet(Shape::hexagonal(3, 3), 1);
  CHECK_THROWS_WITH(sheet.diffuse({.decay = 1, .y = Edge::periodic}, 1), mentions("even height"));
  CHECK_THROWS_WITH(sheet.diffuse({.rate = -1}, 1), mentions("rate"));
  CHECK(total(sheet) == 9);
}

struct Scents {
  Sheet comb;
  Room air;

  void fields(auto& field) {
    field("comb", comb);
    field("air", air);
  }
};

struct Bee : tp::IAgent<Bee> {
  using Shared = Scents;
  tp::Vec2 position = {0, 0};

  void interact(const auto&) const {}
  void update(auto& step) {
    const auto& [comb, air] = step.shared();
    step.deposit(comb, position, 1);
    step.deposit(air, tp::Vec3(position[0], position[1], 2.5), 0.25);
    step.deposit(air, air.shape().random_site(step.random()), 0.25);
    position += 5 * step.random().direction();
  }
  void fields(auto& field) { field("position", position); }
};

TEST_CASE("Bees' deposits in hexagons and cubes diffuse alike on any threads, and across a save") {
  const auto spread = [](auto& world) {
    world.shared().comb.diffuse({}, 0.5, world);
    world.shared().air.diffuse({}, 0.5, world);
  };
  const ScratchFolder folder;
  std::vector<std::uint64_t> hashes;
  for (const std::size_t threads : {1U, 3U}) {
    tp::World<Bee> world(threaded({}, threads),
                         Scents{Sheet(Shape::hexagonal(160, 160, {Edge::periodic, Edge::walled})),
                                Room({30, 30, 30, {Edge::walled, Edge::periodic, Edge::walled}})});
    for (int i = 0; i < 200; ++i) world.add(Bee{.position = {-0.4, 29.5}});
    world.step();
    CHECK(world.shared().comb[{159, 34}] == 200);
    CHECK(world.shared().air[{0, 29, 2}] >= 50);
    world.run(2, spread);
    if (threads != 1) {
      tp::save_checkpoint(folder / "bees", world);
      world = tp::load_checkpoint<tp::World<Bee>>(folder / "bees", threaded({}, threads));
      CHECK(world.shared().comb.shape().is_hexagonal());
    }
    world.run(2, spread);
    world.shared().comb.diffuse({}, 40, world);
    CHECK(total(world.shared().comb) == Approx(1000).epsilon(1e-12));
    CHECK(total(world.shared().air) == Approx(500).epsilon(1e-12));
    hashes.push_back(world.hash());
  }
  CHECK(hashes[0] == hashes[1]);

  std::set<std::uint64_t> of_shapes;
  for (const Shape& shape : {Shape(4, 4), Shape(4, 4, Edge::periodic), Shape::hexagonal(4, 4),
                             Shape(4, 4, {Edge::periodic, Edge::walled})})
    of_shapes.insert(tp::World<Bee>({}, Scents{Sheet(shape), Room()}).hash());
  CHECK(of_shapes.size() == 4);
}

}  // namespace cell_diffusion_test
