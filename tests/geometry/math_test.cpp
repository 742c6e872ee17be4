#include <tropism/geometry/colour.hpp>
#include <tropism/geometry/math.hpp>
#include <tropism/random/random.hpp>

#include "support/helpers.hpp"

namespace math_test {

/// The error in units of the last place, against long double.
double ulps(double value, long double exact) {
  const auto rounded = std::abs(static_cast<double>(exact));
  return static_cast<double>(std::abs(value - exact) /
                             (std::nextafter(rounded, tp::infinity) - rounded));
}

TEST_CASE("sine and cosine are within 2 ulp at every size") {
  tp::Random random(1);
  std::vector<double> angles = {0x1.6ac5b262ca1ffp+849, 1e22, 0x1p20, 1e308, 1e-300};
  for (int i = 0; i < 20000; ++i) {
    angles.push_back(random.uniform(-7, 7));
    angles.push_back(random.below(2'000'000) * (tp::pi / 2));
    const int exponent = random.below(1050) - 30;
    angles.push_back(std::ldexp(random.uniform(-1, 1), exponent));
  }
  double worst = 0;
  for (const double angle : angles) {
    const long double wide = angle;
    worst = std::max(
        {worst, ulps(tp::sine(angle), std::sin(wide)), ulps(tp::cosine(angle), std::cos(wide))});
  }
  CHECK(worst <= 2);
  CHECK(tp::sine(0) == 0);
  CHECK(tp::cosine(0) == 1);
  CHECK(std::isnan(tp::sine(tp::infinity)));
}

TEST_CASE("arctangent and logarithm are within 2 ulp") {
  tp::Random random(2);
  double worst_angle = 0;
  double worst_logarithm = 0;
  for (int i = 0; i < 200000; ++i) {
    const double x = random.uniform(-1, 1);
    const double y = std::ldexp(random.uniform(-1, 1), i % 12 - 6);
    const double positive = std::ldexp(std::abs(x), i % 2 == 0 ? 1 : i % 2000 - 1000);
    worst_angle = std::max(
        worst_angle, ulps(tp::arctangent(y, x),
                          std::atan2(static_cast<long double>(y), static_cast<long double>(x))));
    worst_logarithm = std::max(worst_logarithm, ulps(tp::logarithm(positive),
                                                     std::log(static_cast<long double>(positive))));
  }
  CHECK(worst_angle <= 2);
  CHECK(worst_logarithm <= 2);
  for (const double y : {0.0, -0.0, 1.0, -1.0, tp::infinity})
    for (const double x : {0.0, -0.0, 1.0, -1.0, -tp::infinity})
      CHECK(tp::arctangent(y, x) == std::atan2(y, x));
}

TEST_CASE("exponential is within 2 ulp, down to the subnormals") {
  tp::Random random(3);
  double worst = 0;
  for (int i = 0; i < 200000; ++i) {
    const double x =
        i % 2 == 0 ? random.uniform(-745, 709.7) : std::ldexp(random.uniform(-1, 1), 3 - i % 40);
    worst = std::max(worst, ulps(tp::exponential(x), std::exp(static_cast<long double>(x))));
  }
  CHECK(worst <= 2);
  for (const double x : {0.0, 710.0, -746.0, 1e300, -1e300, tp::infinity, -tp::infinity})
    CHECK(tp::exponential(x) == std::exp(x));
  CHECK(std::isnan(tp::exponential(std::nan(""))));
}

TEST_CASE("vector functions give their closed forms") {
  CHECK(tp::dot(tp::Vec3(1, 2, 3), tp::Vec3(4, 5, 6)) == 32);
  CHECK(tp::cross(tp::Vec3(1, 0, 0), tp::Vec3(0, 1, 0)) == tp::Vec3(0, 0, 1));
  CHECK(tp::unit(tp::Vec2(0, 0)) == tp::Vec2(0, 0));
  for (const double scale : {1e-200, 1.0, 1e200})
    CHECK(close_to(tp::unit(tp::Vec2(3, 4) * scale), tp::Vec2(0.6, 0.8), 1e-15));
  CHECK(tp::capped(tp::Vec2(3, 4), 6) == tp::Vec2(3, 4));
  CHECK(close_to(tp::capped(tp::Vec2f(3, 4), 1), tp::Vec2f(0.6F, 0.8F)));
  CHECK(close_to(tp::rotated(tp::Vec2(2, 0), tp::pi / 3), tp::Vec2(1, std::sqrt(3)), 1e-15));
  CHECK(close_to(tp::rotated(tp::Vec3(1, 0, 0), 2 * tp::pi / 3, tp::Vec3(5, 5, 5)),
                 tp::Vec3(0, 1, 0), 1e-15));
  CHECK(tp::only_if(false, tp::Vec3(1, 2, 3)) == tp::Vec3(0, 0, 0));
  CHECK(tp::only_if(true, tp::Vec3(1, 2, 3)) == tp::Vec3(1, 2, 3));
  CHECK(tp::only_if_less(1, 2, tp::Vec2(3, -4)) == tp::Vec2(3, -4));
  CHECK(tp::only_if_less(2, 2, tp::Vec2(3, -4)) == tp::Vec2(0, 0));
  CHECK(tp::only_if_less(1, 2, tp::Vec3f(3, 4, 5)) == tp::Vec3f(3, 4, 5));
}

TEST_CASE("colours convert and clamp") {
  CHECK(tp::Colour::hex(0x12ab7f).packed() == 0x12ab7fff);
  CHECK(tp::Colour(2, -1, 0.5).packed() == 0xff0080ff);
  CHECK(tp::Colour::hsv(1. / 3, 1, 1).packed() == 0x00ff00ff);
  CHECK(tp::Colour::hsv(-1. / 6, 1, 1).packed() == 0xff00ffff);
}

}  // namespace math_test
