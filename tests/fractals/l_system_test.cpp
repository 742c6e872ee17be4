#include <algorithm>
#include <tropism/fractals/koch.hpp>
#include <tropism/fractals/l_system.hpp>
#include <tropism/fractals/trace.hpp>

#include "support/helpers.hpp"

namespace l_system_test {

using tp::LSystem;
using tp::Vec2;
using tp::Vec3;

TEST_CASE("all symbols are rewritten at once") {
  const LSystem algae("A", "A -> AB; B -> A");
  CHECK(algae.expand(0) == "A");
  CHECK(algae.expand(4) == "ABAABABA");
  CHECK(algae.expand(10).size() == 144);
  CHECK(algae.length_after(10) == 144);
  CHECK(algae.length_after(70) == 498'454'011'879'264);
  CHECK(LSystem("AB+C", "A -> B; B -> A; C ->").expand(1) == "BA+");
  CHECK(LSystem("-").add_rule('-', "+-").expand(2) == "++-");
}

TEST_CASE("random systems equal rewriting one symbol at a time, and their length is foreseen") {
  tp::Random random(5);
  for (int trial = 0; trial < 200; ++trial) {
    std::string words[4];
    LSystem system("abd");
    for (int i = 0; i < 3; ++i) {
      for (int size = random.below(5); size > 0; --size) words[i] += "abcd"[random.below(4)];
      system.add_rule("abc"[i], words[i]);
    }
    words[3] = "d";
    std::string expected = "abd";
    for (int round = 0; round < 5; ++round)
      for (const char symbol : std::exchange(expected, "")) expected += words[symbol - 'a'];
    REQUIRE(system.expand(5) == expected);
    REQUIRE(system.length_after(5) == static_cast<double>(expected.size()));
  }
}

TEST_CASE("rules are read as people write them") {
  for (const char* rules :
       {"X->F-[X];F->FF", "X = F-[X], F = FF", "X: F - [ X ]\r\nF:\tFF\r\n\r\n",
        "X --> F-[X]; F => FF;", "X ::= F-[X]; F := FF", "\xEF\xBB\xBFX -> F-[X]; F (0.5) -> FF",
        "(X \xE2\x86\x92 F\xE2\x88\x92[X]),\xC2\xA0(F \xE2\x86\x92 FF)"}) {
    CAPTURE(rules);
    CHECK(LSystem("X", rules).expand(2) == "FF-[F-[X]]");
  }
  CHECK(LSystem("+-", "- -> +; + -> -").expand(1) == "-+");
}

TEST_CASE("a rule that would be misread is refused, with its text") {
  const std::pair<const char*, const char*> cases[] = {
      {"F -> F[+F", "'F -> F[+F' has an unbalanced bracket: the [ at symbol 2"},
      {"F -> F][", "the ] at symbol 2 closes nothing"},
      {"[ -> F", "must not rewrite a bracket"},
      {"FF -> F", "'FF->F' must be one symbol"},
      {"F", "must be one symbol"},
      {"-> F", "the rule '->F'"},
      {"F -> FF X -> F", "put a ; between rules"},
      {"A < B > C -> F", "context"},
      {"F(x) -> F(x*2)", "parameters"},
      {"F -> F(2)", "parameters"},
      {"F (0) -> FF", "positive and finite weight"},
      {"F (nan) -> FF", "positive and finite weight"},
      {"F (1 -> FF", "weight"},
      {"F -> \xCE\xB1", "ASCII"},
      {"\xFF -> F", "ASCII"}};
  for (const auto& [rules, message] : cases)
    CHECK_THROWS_WITH(LSystem("F", rules), mentions(message));
  CHECK_THROWS_WITH(LSystem("[F"), mentions("the axiom '[F' has an unbalanced bracket"));
  CHECK_THROWS_WITH(LSystem(" "), mentions("axiom"));
}

TEST_CASE("any text is a system that can be drawn, or is refused") {
  const std::string_view pieces[] = {
      "F", "X", "F->", "X=", ";F->", ";X(2):",       "[",       "]",    "[F]", "(", ")",
      "+", "-", "&",   ",",  "\xE2", "\xE2\x86\x92", {"\0", 1}, "1e308"};
  tp::Random random(6);
  int accepted = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    std::string text = trial % 2 == 0 ? "F->" : "";
    for (int i = random.below(7); i > 0; --i) text += pieces[random.below(std::size(pieces))];
    std::string word;
    try {
      word = LSystem("FX", text).expand(3);
    } catch (const tp::Error&) {
      continue;
    }
    ++accepted;
    REQUIRE(std::cmp_equal(tp::trace<3>(word).size(), std::count(word.begin(), word.end(), 'F')));
  }
  CHECK((accepted > 500 && accepted < 4500));
}

TEST_CASE("weighted rules are drawn in proportion, by the seed") {
  const LSystem system(std::string(40'000, 'A'), "A (3) -> B; A -> C");
  const std::string word = system.expand(1, tp::Random(1));
  CHECK(std::abs(std::count(word.begin(), word.end(), 'B') - 30'000) < 350);  // 4 deviations
  CHECK(std::count(word.begin(), word.end(), 'A') == 0);
  CHECK((word == system.expand(1, tp::Random(1))));
  CHECK((word != system.expand(1, tp::Random(2))));
}

TEST_CASE("an expansion past the limit is refused, and no other") {
  const LSystem doubling("F", "F -> FF");
  CHECK(doubling.expand(10, tp::Random(), 1024).size() == 1024);
  CHECK_THROWS_WITH(doubling.expand(10, tp::Random(), 1023),
                    mentions("1024 symbols, and the limit is 1023"));
  CHECK_THROWS_WITH(doubling.expand(40),
                    mentions("1099511627776 symbols, and the limit is 10000000"));
  CHECK_THROWS_WITH(LSystem("F", "F -> FFFFF").expand(1000), mentions("limit"));
  CHECK_THROWS_WITH(doubling.expand(-1), mentions("rounds"));
  CHECK_THROWS_WITH(LSystem("F").expand(1001), mentions("rounds"));
  CHECK_THROWS_WITH(LSystem("A", "A -> BBBB; B ->").expand(2, tp::Random(), 3), mentions("limit"));
  CHECK(LSystem("F", "F (20) -> F; F -> FF").expand(60).size() < 1000);
  CHECK_THROWS_WITH(LSystem("F", "F -> F; F (20) -> FF").expand(60, tp::Random(), 5000),
                    mentions("limit"));
}

TEST_CASE("F -> F+F--F+F at 60 degrees is the Koch curve") {
  const auto limbs =
      tp::trace(LSystem("F", "F -> F+F--F+F").expand(4), {.angle = tp::pi / 3, .heading = 0});
  const auto points = tp::koch_curve({{0, 0}, {81, 0}}, 4);
  REQUIRE(limbs.size() + 1 == points.size());
  for (std::size_t i = 0; i < limbs.size(); ++i)
    REQUIRE(close_to(limbs[i].line.b, points[i + 1], 1e-11));
}

TEST_CASE("brackets save and restore the turtle") {
  const auto limbs = tp::trace("F[+G[-F]]Xf[|F]", {.step = 2});
  REQUIRE(limbs.size() == 4);
  const Vec2 ends[][2] = {
      {{0, 0}, {0, 2}}, {{0, 2}, {-2, 2}}, {{-2, 2}, {-2, 4}}, {{0, 4}, {0, 2}}};
  for (std::size_t i = 0; i < 4; ++i) {
    CHECK(limbs[i].line.a == ends[i][0]);
    CHECK(limbs[i].line.b == ends[i][1]);
    CHECK(limbs[i].depth == (i == 3 ? 1 : i));
    CHECK(limbs[i].is_tip == (i >= 2));
  }
  CHECK(tp::trace("ABF", {.draws = "AB"}).size() == 2);
  CHECK_THROWS_WITH(tp::trace("F]"), mentions("unbalanced bracket"));
  CHECK_THROWS_WITH(tp::trace("[F"), mentions("unbalanced bracket"));
  CHECK_THROWS_WITH(tp::trace("&F"), mentions("trace<3>"));
  CHECK_THROWS_WITH(tp::trace("F", {.draws = "F]"}), mentions("draws"));
}

TEST_CASE("a 3D turtle turns, pitches and rolls about its own axes") {
  const auto end_of = [](const char* word) { return tp::trace<3>(word).back().line.b; };
  CHECK(end_of("F") == Vec3(0, 0, 1));
  CHECK(end_of("+F") == Vec3(-1, 0, 0));
  CHECK(end_of("&F") == Vec3(0, 1, 0));
  CHECK(end_of("^F") == Vec3(0, -1, 0));
  CHECK(end_of("\\+F") == end_of("&F"));
  CHECK(end_of("/+F") == end_of("^F"));
}

TEST_CASE("the 3D Hilbert curve visits each point of its cube once") {
  const LSystem hilbert("X", R"(X -> ^\XF^\XFX-F^//XFX&F+//XFX-F/X-/)");
  std::vector<std::array<double, 3>> points{{0, 0, 0}};
  tp::Box3 cube{Vec3::Zero(), Vec3::Zero()};
  for (const auto& limb : tp::trace<3>(hilbert.expand(3))) {
    points.push_back({limb.line.b[0], limb.line.b[1], limb.line.b[2]});
    cube = cube.including(limb.line.b);
  }
  std::sort(points.begin(), points.end());
  CHECK(points.size() == 512);
  CHECK(std::adjacent_find(points.begin(), points.end()) == points.end());
  CHECK(cube.high - cube.low == Vec3(7, 7, 7));
}

}  // namespace l_system_test
