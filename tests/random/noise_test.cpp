#include <tropism/random/noise.hpp>
#include <tropism/random/random.hpp>

#include "support/helpers.hpp"

namespace noise_test {

template <int Dim>
tp::Vec<Dim> anywhere(tp::Random& random) {
  return random.point_in(tp::Box<Dim>{tp::Vec<Dim>::Constant(-1e4), tp::Vec<Dim>::Constant(1e4)});
}

template <int Dim>
void check_derivatives() {
  using Vec = tp::Vec<Dim>;
  const tp::Noise noise{.seed = 5, .scale = 7, .octaves = 3, .roughness = 0.7};
  const tp::CurlNoise curl{.seed = 5, .scale = 7, .octaves = 3};
  constexpr double step = 1e-5;
  tp::Random random;
  double shear = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    const Vec point = anywhere<Dim>(random);
    double divergence = 0;
    for (int axis = 0; axis < Dim; ++axis) {
      const Vec ahead = point + Vec::Unit(axis) * step, behind = point - Vec::Unit(axis) * step;
      const double slope = (noise(ahead) - noise(behind)) / (2 * step);
      REQUIRE(std::abs(slope - noise.gradient(point)[axis]) < 1e-6);
      const double stretch = (curl(ahead) - curl(behind))[axis] / (2 * step);
      divergence += stretch;
      shear += std::abs(stretch);
    }
    REQUIRE(std::abs(divergence) < 1e-5);
  }
  CHECK(shear > 100);
}

TEST_CASE("noise's gradient is its derivative, and curl noise has no divergence") {
  check_derivatives<2>();
  check_derivatives<3>();
}

template <int Dim>
void check_no_jumps() {
  const tp::Noise noise{.scale = 1};
  const tp::Vec<Dim> step = tp::Random().direction<Dim>() * 0.002;
  double worst = 0;
  for (int i = -10000; i < 10000; ++i) {
    const double foretold = tp::dot(noise.gradient(step * (i + 0.5)), step);
    worst = std::fmax(worst, std::abs(noise(step * (i + 1)) - noise(step * i) - foretold));
  }
  CHECK(worst < 1e-7);
}

TEST_CASE("noise does not jump from one simplex to the next") {
  check_no_jumps<2>();
  check_no_jumps<3>();
}

template <int Dim>
void check_statistics(int octaves) {
  const tp::Noise noise{.scale = 10, .octaves = octaves},
      other{.seed = 2, .scale = 10, .octaves = octaves};
  const tp::CurlNoise curl{.scale = 10, .octaves = octaves};
  constexpr int count = 8000;
  tp::Random random;
  double sum = 0, squares = 0, largest = 0, with_other = 0, with_close = 0, with_far = 0;
  tp::Vec<Dim> speeds = tp::Vec<Dim>::Zero();
  for (int trial = 0; trial < count; ++trial) {
    const tp::Vec<Dim> point = anywhere<Dim>(random), way = random.direction<Dim>();
    const double value = noise(point);
    sum += value;
    squares += value * value;
    largest = std::fmax(largest, std::abs(value));
    with_other += value * other(point);
    with_close += value * noise(point + way);
    with_far += value * noise(point + way * 12);
    speeds += curl(point).cwiseAbs2();
  }
  CHECK(std::abs(sum / count) < 0.02);
  CHECK((largest > 0.7 && largest <= 1));
  CHECK(std::abs(with_other / squares) < 0.04);
  CHECK(with_close / squares > 0.85);
  CHECK(with_far / squares < 0);
  for (const double along_axis : speeds) CHECK(std::abs(along_axis * Dim / count - 1) < 0.07);
}

TEST_CASE("noise has the range, mean and scale that it states, and each seed its own") {
  for (const int octaves : {1, 3}) {
    check_statistics<2>(octaves);
    check_statistics<3>(octaves);
  }
}

TEST_CASE("noise takes floats, is not zero at the origin, and refuses bad settings") {
  const tp::Noise noise;
  CHECK(noise(tp::Vec2f(1.5, 2)) == noise(tp::Vec2(1.5, 2)));
  CHECK(tp::CurlNoise()(tp::Vec3f(1, 2, 3)) == tp::CurlNoise()(tp::Vec3(1, 2, 3)).cast<float>());
  CHECK(noise(tp::Vec2(0, 0)) != 0);
  CHECK(noise(tp::Vec2(1e300, NAN)) == 0);
  const tp::Vec2 point(0, 0);
  CHECK_THROWS_WITH(tp::Noise{.scale = 0}(point), mentions("scale"));
  CHECK_THROWS_WITH(tp::Noise{.octaves = 0}.gradient(point), mentions("octaves"));
  CHECK_THROWS_WITH(tp::CurlNoise{.roughness = 2}(point), mentions("roughness"));
}

}  // namespace noise_test
