#include <map>
#include <set>

#include "bodies.hpp"

namespace pairs_test {

using namespace bodies;
using Keys = std::pair<std::uint64_t, std::uint64_t>;
using Phase = tp::ContactPhase;

/// On a torus of side `period`, or on no torus if that is 0.
template <int Dim, class Scalar>
bool spheres_touch(const tp::Sphere<Dim, Scalar>& a, const tp::Sphere<Dim, Scalar>& b,
                   double period) {
  double sum = 0;
  for (int axis = 0; axis < Dim; ++axis) {
    const double apart = std::abs(a.centre[axis] - b.centre[axis]);
    const double shortest = period == 0 ? apart : std::min(apart, period - apart);
    sum += shortest * shortest;
  }
  return std::sqrt(sum) <= a.radius + b.radius;
}

bool any_image_touches(const tp::Sphere<2>& a, const tp::PlacedOutline<>& b, double period) {
  for (const double x : {0.0, -period, period})
    for (const double y : {0.0, -period, period})
      if (tp::touches(tp::Sphere{a.centre + Vec2(x, y), a.radius}, b)) return true;
  return false;
}

template <class Pairs>
std::vector<Keys> keys_of(const Pairs& pairs) {
  std::vector<Keys> keys;
  keys.reserve(pairs.size());
  for (const auto& pair : pairs) keys.push_back(pair.keys());
  return keys;
}

tp::CollisionFilter any_filter(tp::Random& random) {
  if (random.chance(0.6)) return {};
  return {1U << random.below(3), random.below(8U), random.below(5) - 2};
}

TEST_CASE("groups overrule masks, and masks must agree both ways") {
  using Filter = tp::CollisionFilter;
  CHECK(Filter{1, 0, 8}.allows({1, 0, 8}));
  CHECK_FALSE(Filter{.group = -8}.allows({.group = -8}));
  CHECK(Filter{.group = -8}.allows({.group = 8}));
  CHECK(Filter{1, 2}.allows({2, 1}));
  CHECK_FALSE(Filter{1, 2}.allows({2, 2}));
  CHECK_FALSE(Filter{2, 2, 3}.allows({1, 2, 4}));
}

template <int Dim, class Scalar>
void check_lists(std::uint64_t seed) {
  struct Body {
    tp::Sphere<Dim, Scalar> sphere;
    tp::CollisionFilter filter;
    const auto& shape() const { return sphere; }
  };
  tp::Random random(seed);
  const double side = Dim == 2 ? 40 : 16;
  const double period = seed % 2 == 0 ? side : 0;
  const tp::Space space = period == 0 ? tp::Space() : tp::torus(side, side, side);
  const auto any_bodies = [&] {
    std::vector<Body> list(random.below(std::size_t{200}));
    for (Body& body : list) {
      for (Scalar& x : body.sphere.centre) x = static_cast<Scalar>(random.uniform(0, side));
      const double largest = random.chance(0.03) ? side / 2 : random.chance(0.1) ? 0 : 1.5;
      body.sphere.radius = static_cast<Scalar>(random.uniform(0, largest));
      if (random.chance(0.05)) body.sphere = list[0].sphere;
      body.filter = any_filter(random);
    }
    return list;
  };
  const auto expected = [&](const std::vector<Body>& a, const std::vector<Body>& b) {
    std::vector<Keys> keys;
    for (std::size_t i = 0; i < a.size(); ++i)
      for (std::size_t j = &a == &b ? i + 1 : 0; j < b.size(); ++j)
        if (a[i].filter.allows(b[j].filter) && spheres_touch(a[i].sphere, b[j].sphere, period))
          keys.emplace_back(i, j);
    return keys;
  };
  const auto a = any_bodies();
  const auto b = any_bodies();
  REQUIRE(keys_of(tp::touching_pairs(a, space)) == expected(a, a));
  REQUIRE(keys_of(tp::touching_pairs(a, b, space)) == expected(a, b));
}

TEST_CASE("pairs in lists equal brute force") {
  for (std::uint64_t seed = 1; seed <= 24; ++seed) {
    CAPTURE(seed);
    check_lists<2, double>(seed);
    check_lists<3, float>(seed);
  }
}

TEST_CASE("lists may be empty, coincident or far apart, but must be finite") {
  using Points = std::vector<Vec2>;
  CHECK(tp::touching_pairs(Points()).empty());
  CHECK(tp::touching_pairs(Points(30, {1, 1})).size() == 435);
  const std::vector<tp::Box2> boxes{{{0, 0}, {1, 1}}, {{1e12, 0}, {2e12, 1}}, {{1, 1}, {1e12, 2}}};
  CHECK(keys_of(tp::touching_pairs(boxes)) == std::vector<Keys>{{0, 2}, {1, 2}});
  CHECK(keys_of(tp::touching_pairs(Points{{5, 5}, {0.5, 1}}, boxes)) == std::vector<Keys>{{1, 0}});
  CHECK_THROWS_WITH(tp::touching_pairs(Points{{0, 0}, {std::nan(""), 0}}), mentions("finite"));
  CHECK_THROWS_WITH(tp::touching_pairs(Points{{tp::infinity, 0}}, boxes), mentions("finite"));
}

TEST_CASE("a long chain of boxes gives its links in order") {
  constexpr std::uint64_t count = 20'011;
  constexpr std::uint64_t stride = 7'919;  // both are prime, so each index comes once
  std::vector<tp::Box2> boxes(count);
  std::vector<Keys> expected;
  for (std::uint64_t link = 0; link < count; ++link) {
    const std::uint64_t here = link * stride % count;
    const std::uint64_t next = (here + stride) % count;
    const Vec2 corner = Vec2::Constant(static_cast<double>(link) - 9'000);
    boxes[here] = {corner, corner + Vec2(1, 1)};
    if (link + 1 < count) expected.emplace_back(std::minmax(here, next));
  }
  std::sort(expected.begin(), expected.end());
  CHECK((keys_of(tp::touching_pairs(boxes)) == expected));
}

TEST_CASE("a contact begins, persists and ends, or ends when one side goes") {
  World world;
  world.add(BallContacts());
  const auto still = world.add(Ball{});
  const auto mover = world.add(Ball{.position = {-3.5, 0}, .velocity = {1, 0}});
  const auto& contacts = world.only(tp::kind<BallContacts>);
  const auto story_of = [&](int steps) {
    std::string story;
    for (int t = 0; t < steps; ++t) {
      world.step();
      story +=
          contacts.events().empty() ? '.' : "bpe"[static_cast<int>(contacts.events()[0].phase)];
    }
    return story;
  };
  SECTION("passing through") { CHECK(story_of(8) == "..bpppe."); }
  SECTION("removed") {
    CHECK(story_of(4) == "..bp");
    world.remove(still);
    CHECK(story_of(1) == "e");
    const auto& event = contacts.events().at(0);
    CHECK((event.first == still ? event.second : event.first) == mover);
    CHECK(world.find(still) == nullptr);
    CHECK(story_of(1) == ".");
  }
}

TEST_CASE("a tracker takes pairs in any order, and repeats count once") {
  tp::ContactTracker tracker;
  tracker.update({{5, 6, 5, 6}, {1, 2, 1, 2}});
  const auto& events = tracker.update({{3, 4, 3, 4}, {1, 2, 1, 2}, {3, 4, 3, 4}});
  REQUIRE(keys_of(events) == std::vector<Keys>{{1, 2}, {3, 4}, {5, 6}});
  CHECK(events[0].phase == Phase::persist);
  CHECK(events[1].phase == Phase::begin);
  CHECK(events[2].phase == Phase::end);
}

template <class First, class Second>
std::set<Keys> all_pairs(const World& world, double period) {
  std::set<Keys> keys;
  for (const First& a : world.all(tp::kind<First>)) {
    for (const Second& b : world.all(tp::kind<Second>)) {
      bool hit = false;
      if constexpr (std::is_same_v<Second, Ball>) {
        hit = a.key() < b.key() && a.filter.allows(b.filter) &&
              spheres_touch(a.shape(), b.shape(), period);
      } else {
        hit = a.filter.allows({}) &&
              any_image_touches(a.shape(), b.shape(world.settings(tp::kind<Hook>)), period);
      }
      if (hit) keys.emplace(a.key(), b.key());
    }
  }
  return keys;
}

std::size_t count_with(const std::set<Keys>& pairs, std::uint64_t key) {
  std::size_t count = 0;
  for (const auto& [first, second] : pairs) count += first == key || second == key ? 1 : 0;
  return count;
}

template <class Events>
void check_events(const Events& events, const std::set<Keys>& before, const std::set<Keys>& now) {
  std::map<Keys, Phase> expected;
  for (const Keys& keys : before) expected[keys] = Phase::end;
  for (const Keys& keys : now)
    expected[keys] = before.contains(keys) ? Phase::persist : Phase::begin;
  std::vector<std::pair<const Keys, Phase>> found;
  found.reserve(events.size());
  for (const auto& event : events) found.emplace_back(event.keys(), event.phase);
  REQUIRE(std::equal(found.begin(), found.end(), expected.begin(), expected.end()));
}

TEST_CASE("in a world, queries, pairs and contacts equal brute force as bodies come and go") {
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    CAPTURE(seed);
    const double period = seed % 2 == 0 ? 30 : 0;
    World world(threaded({.cell_size = 0.7 * static_cast<double>(seed),
                          .space = period == 0 ? tp::tank(30, 30) : tp::torus(30, 30),
                          .seed = seed},
                         1 + seed % 3));
    world.add(BallContacts());
    world.add(HookContacts());
    tp::Random& random = world.random();
    const tp::Box2 area{{0, 0}, {30, 30}};
    std::set<Keys> balls, hooks;
    for (int step = 0; step < 12; ++step) {
      for (const Ball& ball : world.all())
        if (random.chance(0.08)) world.remove(ball.handle());
      for (int i = 0; i < (step == 0 ? 60 : 4); ++i) {
        world.add(Ball{{},
                       random.point_in(area),
                       random.direction(),
                       random.uniform(0.2, i % 20 == 0 ? 9 : 1.5),
                       any_filter(random)});
        if (i % 2 == 0)
          world.add(Hook{{}, random.point_in(area), random.uniform(0, 6), random.uniform(0.3, 2)});
      }
      const auto balls_before = std::exchange(balls, all_pairs<Ball, Ball>(world, period));
      const auto hooks_before = std::exchange(hooks, all_pairs<Ball, Hook>(world, period));
      REQUIRE((balls.size() > 5 && hooks.size() > 5));
      const auto pairs = tp::touching_pairs(world, tp::kind<Ball>, tp::kind<Hook>);
      REQUIRE(keys_of(pairs) == std::vector(hooks.begin(), hooks.end()));
      REQUIRE(world.find(pairs[0].second)->key() == pairs[0].second_key);

      world.step();
      check_events(world.only(tp::kind<BallContacts>).events(), balls_before, balls);
      check_events(world.only(tp::kind<HookContacts>).events(), hooks_before, hooks);
      for (const Ball& ball : world.all()) {
        REQUIRE(ball.balls_touched == count_with(balls, ball.key()));
        REQUIRE(ball.hooks_touched == count_with(hooks, ball.key()));
      }
      for (const Hook& hook : world.all(tp::kind<Hook>))
        REQUIRE(hook.balls_touched == count_with(hooks, hook.key()));
    }
  }
}

}  // namespace pairs_test
