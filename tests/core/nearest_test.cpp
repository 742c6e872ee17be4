// nearest() and first_hit() in worlds whose members keep changing.

#include <algorithm>
#include <atomic>
#include <tropism/core/world.hpp>

#include "support/brute_force.hpp"
#include "support/brute_rays.hpp"
#include "support/helpers.hpp"

namespace nearest_test {

struct Tally {
  std::atomic<int> asked = 0, wrong = 0, hits = 0;
};

/// Compares a query with all() of the kind.
template <class Kind>
bool finds_the_nearest(const auto& found, const auto& all, const tp::Space& space,
                       const typename Kind::Vec& centre, std::size_t count) {
  std::vector<std::tuple<double, std::uint64_t, const Kind*>> expected;
  for (const Kind& other : all)
    expected.emplace_back(tp::squared_length(brute_offset(space, centre, other.position)),
                          other.key(), &other);
  std::sort(expected.begin(), expected.end());
  bool same = found.count() == std::min(count, expected.size());
  for (std::size_t i = 0; same && i < found.count(); ++i)
    same = &found[i].other == std::get<2>(expected[i]) &&
           found[i].distance2 == std::get<0>(expected[i]);
  return same;
}

/// Moves, grows, settles, breeds and dies, and does the like to others.
template <bool InPlace, int Dim, class Scalar>
struct Mote : tp::IAgent<Mote<InPlace, Dim, Scalar>, Dim, Scalar> {
  using Vec = tp::Vec<Dim, Scalar>;
  struct Settings {
    Tally* tally = nullptr;
  };

  Vec position = Vec::Zero();
  Scalar size = 0.25;

  tp::Box<Dim, Scalar> bounds() const { return tp::Box{position, position}.grown(size); }

  void check(const auto& around) const {
    const std::size_t counts[] = {1, 7, 7, 1000};
    const std::size_t count = counts[(this->key() + around.now()) % 4];
    Tally& tally = *around.settings().tally;
    ++tally.asked;
    tally.wrong += !finds_the_nearest<Mote>(around.nearest(count), around.all(), around.space(),
                                            position, count);

    tp::Random random(this->key() + around.now());
    const tp::Segment way{position, Vec(position + random.direction_like(position) * 6)};
    if (tp::length(position) > 100) return;
    double first = tp::infinity;
    for (const Mote& other : around.all())
      first = std::min(first, brute_strike(around.space(), way, other.bounds()));
    const auto hit = around.first_hit(way);
    tally.hits += hit.has_value();
    tally.wrong += hit ? !(std::abs(hit->distance - first) < 1e-3) : first != tp::infinity;
  }

  void interact(const auto& around) const requires(!InPlace) { check(around); }
  void interact(auto& turn) requires InPlace { check(turn); }

  void update(auto& step) {
    tp::Random& random = step.random();
    if (random.chance(0.5)) position = awkward_point<Dim, Scalar>(random);
    if (random.chance(0.5)) position += random.direction_like(position) / 4;
    if (random.chance(0.1)) size = static_cast<Scalar>(random.uniform(0, 2));
    if (random.chance(0.2)) step.spawn(Mote{.position = position});
    if (random.chance(0.2)) step.settle();
    if (random.chance(0.05)) return step.remove();
    if (!random.chance(0.4)) return;
    position = step.space().confined(position);
    step.request([this](auto& turn) {
      const auto nearest = turn.nearest();
      if (!nearest || this->is_removed()) return;
      const int deed = turn.random().below(4);
      if (deed == 0) turn.remove(nearest->other.handle());
      if (deed == 1) turn.edit(nearest->other).position = awkward_point<Dim, Scalar>(turn.random());
      if (deed >= 2) turn.wake(nearest->other.handle());
      (void)turn.nearest();  // confines the one that moved
      check(turn);
      if (turn.random().chance(0.1)) turn.remove();
    });
  }
};

template <class Kind>
void churn(std::uint64_t seed, int population, int steps) {
  tp::Random random(seed);
  const auto anywhere = [&] {
    return awkward_point<Kind::dimension, typename Kind::Scalar>(random);
  };
  const double cell_sizes[] = {1e-5, 0.5, 3, 1e6};
  Tally tally;
  tp::World<Kind> world(
      threaded({.cell_size = cell_sizes[seed % 4], .space = random_space(random)}, 3),
      typename Kind::Settings{&tally});
  for (int i = 0; i < population; ++i) world.add(Kind{.position = anywhere()});
  for (int step = 0; step < steps; ++step) {
    world.step();
    for (int change = 0; change < 4; ++change) {
      const auto centre = world.space().confined(anywhere());
      const auto found = world.at(centre).nearest(3);
      REQUIRE(finds_the_nearest<Kind>(found, world.all(), world.space(), centre, 3));
      if (found.count() < 3) continue;
      const tp::Handle<Kind> first = found[0].other.handle(), second = found[1].other.handle();
      if (random.chance(0.3)) world.remove(first);
      if (random.chance(0.3)) world.edit(second)->position = anywhere();
      if (random.chance(0.3)) world.add(Kind{.position = anywhere()});
      if (random.chance(0.1)) world.storage();
    }
  }
  REQUIRE(tally.asked > population);
  REQUIRE((population < 100 || tally.hits > 20));
  REQUIRE(tally.wrong == 0);
}

TEST_CASE("searches at any distance keep up with every change to a world") {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    INFO("seed " << seed);
    churn<Mote<false, 2, float>>(seed, seed < 4 ? 250 : 12, 20);
    churn<Mote<true, 3, double>>(seed, seed < 4 ? 250 : 12, 20);
  }
}

struct Crumb : tp::IAgent<Crumb> {
  tp::Vec2 position = {0, 0};

  void interact(const auto&) const {}
  void update(auto& step) { step.settle(); }
};

/// Eats the nearest crumb, and drops two beyond all the others.
struct Grazer : tp::IAgent<Grazer> {
  tp::Vec2 position = {0, 0};
  double last_meal = -1;

  void interact(auto& turn) {
    const auto meal = turn.nearest(tp::kind<Crumb>);
    last_meal = meal->offset.x();
    turn.remove(meal->other.handle());
    for (const double more : {0, 1})
      turn.spawn(Crumb{.position = {50'000 + 2 * last_meal + more, 0}});
  }
};

// If each step built a tree of them all, or read the eaten, this would take minutes.
TEST_CASE("a few arrivals and departures in each step cost nothing for those that stay") {
  tp::World<Grazer, Crumb> world({.cell_size = 1e-3, .threads = 1});
  const auto grazer = world.add(Grazer{});
  for (int i = 0; i < 50'000; ++i) world.add(Crumb{.position = {i, 0}});
  world.run(60'000);
  REQUIRE(world.find(grazer)->last_meal == 59'999);
  REQUIRE(world.at({-1, 0}).nearest(tp::kind<Crumb>, 2).centre() == tp::Vec2(60'000.5, 0));
  REQUIRE(world.at({9, 9}).nearest()->other.handle() == grazer);
}

}  // namespace nearest_test
