#include <map>
#include <tropism/random/random.hpp>

#include "support/helpers.hpp"

namespace random_test {

TEST_CASE("the Java stream gives java.util.Random's doubles") {
  tp::Random random(1, tp::Rng::java);
  CHECK(random.chance(1));  // neither of these draws
  CHECK_FALSE(random.chance(0));
  CHECK(random.uniform() == 0.7308781907032909);
  CHECK(random.uniform(3, 3) == 3);  // this does
  CHECK(random.uniform() == 0.20771484130971707);
  CHECK(tp::Random(1, tp::Rng::java).colour() == tp::Colour(187 / 255.0, 104 / 255.0, 53 / 255.0));
}

TEST_CASE("distributions have their moments") {
  tp::Random random(3, GENERATE(tp::Rng::counter, tp::Rng::java));
  constexpr int draws = 50000;
  double uniform = 0, normal = 0, normal2 = 0, polar = 0, chances = 0;
  std::map<std::vector<int>, int> orders;
  for (int i = 0; i < draws; ++i) {
    uniform += random.uniform(2, 4);
    const double z = random.normal(1, 2);
    normal += z;
    normal2 += (z - 1) * (z - 1);
    polar += random.direction<3>()[2] > 0.8 ? 1 : 0;
    chances += random.chance(0.3) ? 1 : 0;
    std::vector<int> order = {0, 1, 2};
    random.shuffle(order);
    ++orders[order];
  }
  CHECK(uniform / draws == Approx(3).margin(0.01));
  CHECK(normal / draws == Approx(1).margin(0.04));
  CHECK(normal2 / draws == Approx(4).margin(0.1));
  CHECK(polar / draws == Approx(0.1).margin(0.005));  // a cap's area follows its height
  CHECK(chances / draws == Approx(0.3).margin(0.01));
  CHECK(orders.size() == 6);
  for (const auto& order : orders) CHECK(order.second == Approx(draws / 6.0).epsilon(0.04));
  CHECK_THROWS_WITH(random.below(0), mentions("positive count"));
}

}  // namespace random_test
