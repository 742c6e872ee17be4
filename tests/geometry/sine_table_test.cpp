#include <tropism/geometry/sine_table.hpp>
#include <tropism/random/random.hpp>

#include "support/helpers.hpp"

namespace sine_table_test {

template <class Table>
double largest_error(double limit) {
  tp::Random random(3);
  double largest = 0;
  for (int i = 0; i < 50'000; ++i) {
    const double angle = random.uniform(-limit, limit);
    const auto [sine, cosine] = Table()(angle);
    largest =
        std::max({largest, std::abs(sine - std::sin(angle)), std::abs(cosine - std::cos(angle))});
  }
  return largest;
}

TEST_CASE("a sine table keeps to its stated error, and comes close to it") {
  for (const double limit : {7.0, 1e6, 2e6}) {
    CHECK(largest_error<tp::SineTable<16>>(limit) <= tp::SineTable<16>::max_error);
    CHECK(largest_error<tp::SineTable<>>(limit) <= tp::SineTable<>::max_error);
    CHECK(largest_error<tp::SineTable<65536>>(limit) <= tp::SineTable<65536>::max_error);
  }
  CHECK(largest_error<tp::SineTable<>>(7) > 0.8 * tp::SineTable<>::max_error);
  CHECK(largest_error<tp::SineTable<>>(1e300) < 1e-15);
}

TEST_CASE("a sine table is exact at right angles, and passes on what is not finite") {
  const tp::SineTable<> table;
  CHECK(tp::rotated(tp::Vec2(2, 1), 0, table) == tp::Vec2(2, 1));
  CHECK(tp::rotated(tp::Vec2(2, 1), tp::pi / 2, table) == tp::Vec2(-1, 2));
  CHECK(tp::rotated(tp::Vec3f(2, 1, 5), -tp::pi, table) == tp::Vec3f(-2, -1, 5));
  CHECK(std::isnan(table(tp::infinity).sine));
  CHECK(std::isnan(table(std::nan("")).cosine));
}

TEST_CASE("the precise policy is the default rotation") {
  CHECK(tp::rotated(tp::Vec2(2, 1), 0.3, tp::PreciseSine()) == tp::rotated(tp::Vec2(2, 1), 0.3));
}

}  // namespace sine_table_test
