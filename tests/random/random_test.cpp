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

TEST_CASE("the Java stream gives nextFloat(), and Processing's random(low, high)") {
  tp::Random random(42, tp::Rng::java);
  CHECK(random.uniform_float() == 0.7275637F);
  CHECK(random.uniform_float(5, 5) == 5);  // draws nothing
  CHECK(random.uniform_float(0, 100) == 0.054665208F * 100);
  CHECK(random.uniform_float(-1, 2) == 0.6832234F * 3 - 1);
  CHECK_THROWS_WITH(random.uniform_float(-3e38F, 3e38F), mentions("finite range"));
}

TEST_CASE("a float stays below the top of its range, and fills it evenly") {
  tp::Random random(3, GENERATE(tp::Rng::counter, tp::Rng::java));
  double sum = 0;
  float highest = 0;
  for (int i = 0; i < 20000; ++i) {
    sum += static_cast<double>(random.uniform_float());
    highest = std::max(highest, random.uniform_float(0x1p23F, 0x1p23F + 2));
  }
  CHECK(sum / 20000 == Approx(0.5).margin(0.01));
  CHECK(highest == 0x1p23F + 1);
}

TEST_CASE("the Java stream gives both Gaussians of each pair, across other draws and a save") {
  const auto as_java = [](double value) { return Approx(value).epsilon(1e-15); };
  tp::Random random(42, tp::Rng::java);
  CHECK(random.normal() == as_java(1.1419053154730547));
  CHECK(random.normal() == as_java(0.9194079489827879));
  CHECK(random.normal() == as_java(-0.9498666368908959));
  CHECK(random.uniform() == 0.6655489517945736);
  CHECK(random.uniform_float() == 0.9033722F);

  std::map<std::string, std::uint64_t> saved;
  const auto save = [&](const char* name, std::uint64_t value) { saved[name] = value; };
  const auto load = [&](const char* name, std::uint64_t& value) { value = saved.at(name); };
  tp::Random loaded;
  random.fields(save);
  loaded.fields(load);
  CHECK(loaded.normal() == as_java(-1.1069902863993377));
  CHECK(loaded.normal(1, 2) == as_java(1 + 2 * -0.8890108504574524));

  tp::Random long_run(7, tp::Rng::java);
  double sum = 0;
  for (int i = 0; i < 100'000; ++i) sum += (i % 7 - 3) * long_run.normal();
  CHECK(sum == Approx(879.2956674185003).epsilon(1e-12));  // the same loop in Java
  CHECK(long_run.uniform() == 0.14692464256853321);

  // With no Gaussian owed, its fields are the Java state and the Rng.
  loaded.normal();
  loaded.fields(save);
  CHECK((saved.size() == 2 && saved["rng"] == 1 && saved["state"] >> 48 == 0));
}

}  // namespace random_test
