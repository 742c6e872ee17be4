#include <tropism/core/sums.hpp>

#include "walker.hpp"

namespace exact_sum_test {

using Limits = std::numeric_limits<double>;

tp::ExactSum sum(const std::vector<double>& terms) {
  tp::ExactSum total;
  for (const double term : terms) total += term;
  return total;
}

/// Any finite double, with every exponent as likely.
double any_double(tp::Random& random) {
  for (;;)
    if (const auto value = std::bit_cast<double>(random.bits()); std::isfinite(value)) return value;
}

TEST_CASE("The sum of two terms is the processor's, which is correctly rounded") {
  tp::Random random(1);
  int wrong = 0;
  for (int i = 0; i < 100'000; ++i) {
    const double a = any_double(random);
    const double scale = random.uniform(-1, 1);
    const double b = i % 4 == 0 ? any_double(random) : std::ldexp(a * scale, -random.below(70));
    wrong += sum({a, b}).value() != a + b ? 1 : 0;
  }
  CHECK(wrong == 0);
}

TEST_CASE("Sums that ordinary addition gets wrong") {
  CHECK(sum({}).value() == 0);
  CHECK(sum({1e308, 1, -1e308}).value() == 1);
  CHECK(sum({Limits::max(), Limits::max(), -Limits::max()}).value() == Limits::max());
  CHECK(sum({Limits::max(), Limits::max()}).value() == Limits::infinity());
  CHECK(sum({1, -Limits::denorm_min(), -1}).value() == -Limits::denorm_min());
  CHECK(sum(std::vector<double>(10, 0.1)).value() == 1);
  CHECK(sum({1, 0x1p-53}).value() == 1);  // a tie goes to even
  CHECK(sum({1, 0x1p-53, 0x1p-1000}).value() == 1 + 0x1p-52);
  CHECK(sum({-1, -0x1p-53, -0x1p-1000}).value() == -1 - 0x1p-52);
}

TEST_CASE("Infinities and NaN add as usual") {
  CHECK(sum({1, -Limits::infinity()}).value() == -Limits::infinity());
  CHECK(std::isnan(sum({1, Limits::quiet_NaN()}).value()));
  CHECK(std::isnan((sum({Limits::infinity()}) += sum({-Limits::infinity()})).value()));
  CHECK(std::isnan(sum({}).mean()));
}

TEST_CASE("Three million terms give what integers give") {
  tp::Random random(2);
  tp::ExactSum total;
  std::int64_t expected = 0;
  for (int i = 0; i < 3'000'000; ++i) {
    const auto whole = static_cast<std::int64_t>(random.bits() >> 23) - (std::int64_t{1} << 39);
    expected += whole;
    total += static_cast<double>(whole) * 0x1p-37;
  }
  CHECK(total.value() == static_cast<double>(expected) * 0x1p-37);
  CHECK(total.count() == 3'000'000);
}

std::vector<std::int64_t> listed(tp::ExactSum total) {
  std::vector<std::int64_t> digits;
  const auto field = [&](std::string_view, auto& value) {
    if constexpr (requires { value.begin(); }) digits.assign(value.begin(), value.end());
  };
  total.fields(field);
  return digits;
}

TEST_CASE("Order and splitting change nothing") {
  tp::Random random(3);
  std::vector<double> terms = {0.25};
  for (int i = 0; i < 500; ++i) {
    terms.push_back(any_double(random));
    terms.push_back(-terms.back());
  }
  for (std::size_t parts = 1; parts < 8; ++parts) {
    random.shuffle(terms);
    std::vector<tp::ExactSum> shares(parts);
    for (const double term : terms) shares[random.below(parts)] += term;
    tp::ExactSum total;
    for (const tp::ExactSum& share : shares) total += share;
    CHECK(total.value() == 0.25);
    CHECK(total.count() == terms.size());
    CHECK(listed(total) == listed(sum(terms)));
  }
  STATIC_REQUIRE(std::is_trivially_copyable_v<tp::ExactSum>);
}

TEST_CASE("A sum over a kind is the same on any threads or executor") {
  const auto in_reverse = [](std::size_t count, tp::Task task) {
    while (count > 0) task(--count);
  };
  for (const tp::WorldSettings& settings :
       {threaded({}, 1), threaded({}, 3), threaded({.executor = in_reverse}, 7)}) {
    Walkers world(settings);
    tp::ExactSum expected;
    for (std::uint64_t i = 0; i < 1000; ++i) {
      const double size = world.random().normal();
      const double weight = std::ldexp(size, world.random().below(80));
      world.add(Walker{.weight = weight, .lifetime = 1 + i % 3});
      if (i % 3 != 0) expected += weight;
    }
    world.step();
    CHECK(tp::sum_of(world, tp::kind<Walker>, &Walker::weight).value() == expected.value());
    CHECK(tp::sum_of(world, tp::kind<Walker>, [](const Walker& w) {
            return w.position[0];
          }).mean() == 0.5);
    CHECK_THROWS_WITH(
        tp::sum_of(world, tp::kind<Walker>, [](const Walker&) -> double { throw tp::Error("no"); }),
        "no");
    world.run(2);
    CHECK(tp::sum_of(world, tp::kind<Walker>, &Walker::weight).value() == 0);
  }
}

TEST_CASE("A sum of vectors is exact on each axis") {
  tp::ExactVectorSum<3> sum, other;
  CHECK(std::isnan(sum.mean()[2]));
  sum += tp::Vec3(1e100, 1, -0x1p-80);
  other += tp::Vec3f(1, 2, 0.5F);
  other += tp::Vec3(-1e100, 3, 0) - tp::Vec3(0, 0, 0.5);
  sum += other;
  CHECK(sum.value() == tp::Vec3(1, 6, -0x1p-80));
  CHECK(sum.mean() == tp::Vec3(1.0 / 3, 2, -0x1p-80 / 3));
  CHECK(sum.count() == 3);
}

TEST_CASE("A sum of vectors over a kind is the same on any threads") {
  for (const std::size_t threads : {1U, 3U}) {
    Walkers world(threaded({}, threads));
    for (int i = 1; i <= 100; ++i) {
      world.add(Walker{.position = {1e9 / i, 0x1p-30 * i}});
      world.add(Walker{.position = {-1e9 / i, 1}});
    }
    const tp::Vec2 total(0, 100 + 5050 * 0x1p-30);
    CHECK(tp::sum_of(world, tp::kind<Walker>, &Walker::position).value() == total);
    const auto doubled = [](const Walker& walker) { return 2 * walker.position; };
    CHECK(tp::sum_of(world, tp::kind<Walker>, doubled).mean() == total / 100);
  }
}

}  // namespace exact_sum_test
