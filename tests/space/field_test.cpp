#include <tropism/core/scene.hpp>
#include <tropism/space/attractor_field.hpp>
#include <tropism/space/field.hpp>

#include "support/helpers.hpp"

namespace field_test {

using tp::Vec2;
using tp::Vec3;

const tp::Box2 plot{{-4, 1}, {4, 7}};
const tp::Box3 room{{-4, 0, 0}, {4, 6, 10}};

/// Every cell's value, weighted by a tent as wide as two cells.
template <int Dim>
double by_tents(const tp::Field<Dim>& field, tp::Vec<Dim> point) {
  const std::size_t size = field.values().size();
  point = point.cwiseMax(field.centre_of(0)).cwiseMin(field.centre_of(size - 1));
  double sum = 0;
  for (std::size_t i = 0; i < size; ++i) {
    const tp::Vec<Dim> away = (point - field.centre_of(i)).cwiseQuotient(field.cell_size());
    sum += field.values()[i] * (1 - away.array().abs()).max(0).prod();
  }
  return sum;
}

template <int Dim>
void check_against_tents(const tp::Box<Dim>& area) {
  tp::Random random(Dim);
  for (int trial = 0; trial < 40; ++trial) {
    typename tp::Field<Dim>::Cell counts;
    for (int& count : counts) count = 1 + static_cast<int>(random.below(5));
    const tp::Field<Dim> field(area, counts, [&](const auto&) { return random.normal(); });
    for (int i = 0; i < 20; ++i) {
      const tp::Vec<Dim> point = random.point_in(area.grown(2));
      REQUIRE(std::abs(field(point) - by_tents(field, point)) < 1e-12);
    }
  }
}

TEST_CASE("a field blends as a sum of tents does, inside and outside") {
  check_against_tents(plot);
  check_against_tents(room);
}

TEST_CASE("a field's cells go along x first, with values at their centres") {
  tp::Field<2> field(plot, {4, 2}, {1, 2, 3, 4, 5, 6, 7, 8});
  CHECK(field.cell_size() == Vec2(2, 3));
  CHECK((field.area().low == plot.low && field.area().high == plot.high));
  CHECK(field.index_of({2, 1}) == 6);
  CHECK(field.centre_of(6) == Vec2(1, 5.5));
  CHECK(field(Vec2(1, 5.5)) == 7);
  CHECK(field(tp::Vec2f(0, 4)) == 4.5);
  CHECK(field.cell_at(Vec2(0.1, 4.1)) == std::array{2, 1});
  CHECK(field.cell_at(Vec2(1e300, NAN)) == std::array{3, 0});
  CHECK(field(Vec2(tp::infinity, NAN)) == 4);
  field[{2, 1}] = 70;
  CHECK(field.values()[6] == 70);
  CHECK(tp::Field<3, tp::Vec3f>(room, {2, 2, 2})(Vec3(1, 2, 3)) == Vec3(0, 0, 0));
}

TEST_CASE("a field of vectors gives a linear flow back, in the point's scalar") {
  const auto flow = [](const Vec3& p) { return Vec3(p[1] + 1, 2 * p[2], p[0] - p[1]); };
  const tp::Field<3, Vec3> doubles(room, {4, 3, 5}, flow);
  const tp::Field<3, tp::Vec3f> floats(room, {4, 3, 5}, doubles);
  const Vec3 point(0.3, 2.2, 7.9);
  CHECK(close_to(doubles(point), flow(point), 1e-12));
  CHECK(close_to(floats(point), flow(point), 1e-5));
  const tp::Vec3f narrow = doubles(point.cast<float>());
  CHECK(close_to(narrow.cast<double>(), flow(point), 1e-5));
}

TEST_CASE("a field's gradient is exact for a quadratic, and for a plane past its edges too") {
  const tp::Field<3> bowl(room, {8, 6, 5}, [](const Vec3& p) {
    return p[0] * p[0] - 2 * p[1] * p[1] + p[0] * p[2] + 3 * p[1];
  });
  const tp::Field<2> ramp(plot, {3, 2}, [](const Vec2& p) { return 2 * p[0] - 5 * p[1]; });
  tp::Random random;
  for (int trial = 0; trial < 200; ++trial) {
    const Vec3 p = random.point_in(room.grown(-2));
    REQUIRE(close_to(bowl.gradient(p), Vec3(2 * p[0] + p[2], 3 - 4 * p[1], p[0]), 1e-11));
    REQUIRE(close_to(ramp.gradient(random.point_in(plot.grown(5))), Vec2(2, -5), 1e-12));
  }
  const tp::Field<2, float> strip(plot, {1, 2}, {0, 6});
  CHECK(strip.gradient(tp::Vec2f(0, 0)) == tp::Vec2f(0, 2));
}

TEST_CASE("a field that is empty, broken or too large is refused") {
  using Flat = tp::Field<2>;
  CHECK_THROWS_WITH(Flat()(Vec2(0, 0)), mentions("field is empty"));
  CHECK_THROWS_WITH(Flat().gradient(Vec2(0, 0)), mentions("field is empty"));
  CHECK_THROWS_WITH(Flat(plot, {3, -1}), mentions("-1 cells on an axis"));
  CHECK_THROWS_WITH(Flat(plot.grown(-3), {1, 1}), mentions("extent"));
  CHECK_THROWS_WITH(Flat(plot.grown(tp::infinity), {1, 1}), mentions("area"));
  CHECK_THROWS_WITH(Flat(plot, {2, 2}, {1, 2, 3}), mentions("4 cells has 3 values"));
  CHECK_THROWS_WITH(Flat(plot, {1, 1}, [](const Vec2& p) { return 1 / p[0]; }),
                    mentions("that at (0, 4) is not"));
  CHECK_THROWS_WITH((Flat(plot, {2, 2})[{0, 2}]), mentions("axis 1 has no cell 2"));
  CHECK_THROWS_WITH(tp::Field<3>(room, {2000000000, 2000000000, 2000000000}),
                    mentions("number of cells"));
}

TEST_CASE("a field that the system has no memory for is refused") {
  const auto layout = tp::detail::FieldLayout<3>::over(room, {1000, 1000, 1000});
  CHECK_THROWS_WITH(layout.affordable_size("field", SIZE_MAX / 1000),
                    mentions("more memory than there is"));
}

std::vector<tp::Form> forms_of(const tp::Scene& scene) {
  std::vector<tp::Form> forms;
  scene.for_each([&](const tp::Figure& figure, const auto&) { forms.push_back(figure.form); });
  return forms;
}

TEST_CASE("a field is drawn as an image, darts or dots") {
  const tp::Field<2> tone(plot, {3, 1}, {-2, 0, 6});
  REQUIRE(forms_of(tone) == std::vector{tp::Form::image});
  tp::Scene(tone).for_each([](const tp::Figure& figure, const auto&) {
    CHECK(figure.image->area.high == plot.high);
    CHECK(figure.image->colour_at(0, 0) == tp::Colour(0, 0, 0));
    CHECK(figure.image->colour_at(1, 0) == tp::Colour(0.25, 0.25, 0.25));
    CHECK(figure.image->colour_at(2, 0) == tp::Colour(1, 1, 1));
  });
  const auto outwards = [](const Vec2& p) { return p; };
  CHECK(forms_of(tp::Field<2, Vec2>(plot, {4, 3}, outwards)) == std::vector(12, tp::Form::arrow));
  CHECK(forms_of(tp::Field<2, Vec2>(plot, {100, 100}, outwards)).size() == 48 * 36);
  CHECK(forms_of(tp::Field<2, Vec2>(plot, {4, 3})).empty());
  CHECK(forms_of(tp::Field<3>(room, {2, 3, 4})) == std::vector(24, tp::Form::point));
  CHECK(forms_of(tp::Field<2>()).empty());
}

TEST_CASE("each decay gives its formula, and attractors add up") {
  tp::AttractorField<2> pull{{{.position = {3, 4}, .strength = 2, .radius = 10}}};
  const auto at = [&](tp::Decay decay, double distance) {
    pull.decay = decay;
    const Vec2 place = Vec2(3, 4) - Vec2(0.6, 0.8) * distance;
    REQUIRE(close_to(pull(place), Vec2(0.6, 0.8) * pull.influence(place), 1e-12));
    return pull.influence(place);
  };
  CHECK(at(tp::Decay::none, 500) == 2);
  CHECK(std::abs(at(tp::Decay::linear, 2.5) - 1.5) < 1e-12);
  CHECK(at(tp::Decay::linear, 11) == 0);
  CHECK(std::abs(at(tp::Decay::gaussian, 20) - 2 * std::exp(-2)) < 1e-12);
  CHECK(at(tp::Decay::inverse_square, 5) == 2);
  CHECK(std::abs(at(tp::Decay::inverse_square, 40) - 0.125) < 1e-12);
  CHECK(pull(Vec2(3, 4)) == Vec2(0, 0));

  const tp::AttractorField<3> pair{{{{5, 0, 0}, 3}, {{0, 0, 5}, -1}}, tp::Decay::none};
  CHECK(pair(tp::Vec3f(0, 0, 0)) == tp::Vec3f(3, 0, -1));
  CHECK(pair.influence(Vec3(0, 0, 0)) == 2);
  pull.points[0].radius = 0;
  CHECK_THROWS_WITH(pull(Vec2(0, 0)), mentions("attractor's radius"));
}

TEST_CASE("fields, functors and constants add and scale into one flat sum") {
  const tp::Field<2> a(plot, {4, 4}, [](const Vec2& p) { return p[0]; });
  const tp::Field<2, float> b(plot, {4, 3}, [](const Vec2& p) { return p[1]; });
  const tp::FieldSum<double, tp::Field<2>, tp::Field<2, float>> sum = 1 - 2 * (a - b * 3);
  CHECK(sum(Vec2(0.5, 3)) == 18);
  CHECK(sum.gradient(Vec2(0.5, 3)) == Vec2(-2, 6));
  CHECK((-sum + [](const Vec2& p) { return p[1]; })(Vec2(0.5, 3)) == -15);

  auto flow = tp::downhill(sum) + 2 * tp::uphill(a) + Vec2(0, 1);
  CHECK(flow(tp::Vec2f(0, 3)) == tp::Vec2f(4, -5));
  flow.weights[1] = 0;
  flow.get<2>() = Vec2(1, 0);
  CHECK(flow(Vec2(0, 3)) == Vec2(3, -6));
  CHECK(tp::FieldSum<Vec2, Vec2>()(Vec2(1, 1)) == Vec2(0, 0));

  CHECK_THROWS_WITH((a * NAN).validate(), mentions("weight"));
  CHECK_THROWS_WITH((a + tp::infinity).validate(), mentions("constant"));
  CHECK_THROWS_WITH(tp::uphill(a + tp::Field<2>()).validate(), mentions("field is empty"));
}

}  // namespace field_test
