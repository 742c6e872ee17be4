// What kinds may declare and return. tests/examples/mistakes_test.py has what the compiler says.

#include <any>
#include <tropism/core/world.hpp>
#include <tropism/io/checkpoint.hpp>
#include <unordered_map>
#include <variant>

#include "support/helpers.hpp"

namespace hooks_test {

/// Reads its nearest neighbour during the update.
struct Mimic : tp::IAgent<Mimic> {
  static constexpr bool silence_warnings = true;
  tp::Vec2 position = {0, 0};
  double mood = 0;

  auto interact(const auto& around) const { return around.within(5).nearest(); }
  void update(const auto& nearest, const auto& step) {
    mood = nearest->other.mood / 2 + step.random().uniform(0, 0) + position[0];
  }
  void fields(auto& field) {
    field("mood", mood);
    field("place", position);
    field("x", position[0]);
  }
};

TEST_CASE("a kind that hands itself a neighbour updates in creation order, on any threads") {
  const auto in_reverse = [](std::size_t count, tp::Task task) {
    while (count > 0) task(--count);
  };
  tp::World<Mimic> world(threaded({.executor = in_reverse}, 4));
  std::vector<double> places = {0}, moods(40);
  for (int i = 1; i < 40; ++i) places.push_back(places.back() + 1 + i / 64.0);
  for (const double x : places) world.add(Mimic{.position = {x, 0}});
  world.run(2);
  for (int step = 0; step < 2; ++step)
    for (std::size_t i = 0; i < 40; ++i) moods[i] = moods[i == 0 ? 1 : i - 1] / 2 + places[i];
  for (const Mimic& mimic : world.all()) CHECK(mimic.mood == moods[mimic.serial()]);
}

TEST_CASE("a query leaves the hash alone after an edit beyond the edge") {
  const tp::Space space = GENERATE(tp::torus(10, 10), tp::tank(10, 10));
  tp::World<Mimic> world({.space = space}), direct({.space = space});
  world.edit(world.add(Mimic{}))->position = {12, 3};
  direct.add(Mimic{.position = {12, 3}});
  CHECK(world.hash() == direct.hash());
  CHECK(world.at({0, 0}).within(20).count() == 1);
  CHECK(world.hash() == direct.hash());
}

struct Other : tp::IAgent<Other> {
  tp::Vec2 position;
};
struct Pointing {
  tp::Vec2 pull;
  std::optional<int> rank;
  const Mimic* leader;
};
struct Referring {
  double distance;
  const Mimic& leader;
};
using Nearest = std::optional<tp::Neighbour<const Mimic&, 2, double>>;
struct Nested {
  std::optional<tp::Vec2> escape;
  Nearest nearest;
};
struct Greedy {
  Greedy() = default;
  constexpr Greedy(const auto& other) : size(other.size()) {}
  std::size_t size = 0;
};
struct Plain {
  std::optional<tp::Vec2> escape;
  Greedy greedy;
  std::any anything;
  tp::Vec2 pull;
  Mimic copy;
  tp::Handle<Mimic> handle;
  const Other* other;
  const char* name;
  std::vector<Plain> more;
};
template <class... Findings>
constexpr int reaching = (int{tp::detail::reaches_own_kind<Findings, Mimic>} + ...);
static_assert(reaching<const Mimic*, Pointing, Referring, Nearest, Nested, std::vector<Pointing>,
                       std::pair<int, const Mimic*>, std::variant<int, const Mimic*>,
                       std::reference_wrapper<const Mimic>, tp::Members<Mimic>> == 10);
static_assert(reaching<void, int, tp::Vec2, Mimic, Plain, std::optional<tp::Handle<Mimic>>,
                       tp::Neighbour<const Other&, 2, double>, std::string> == 0);

/// Its members have names that the library also uses, and its hooks take const contexts.
struct Clerk : tp::IAgent<Clerk, 3, float> {
  using Shared = int;
  Vec position = Vec::Zero();
  int order = 3;
  std::string kind_name = "own";

  void update(const auto& turn) {
    position += turn.random().direction_like(position);
    turn.shared() += order;
    turn.draw(position);
    turn.request([](auto& same) { same.spawn(Clerk{}); });
    turn.settle();
  }
  void fields(auto& field) { field("order", order); }
};

TEST_CASE("a kind may have its own `order`, take a const context and draw a 3D direction") {
  using Office = tp::World<Clerk>;
  Office world;
  const auto first = world.add(Clerk{});
  world.run(2);
  CHECK((world.shared() == 6 && world.count() == 3 && world.count_awake() == 1));
  CHECK(tp::length(world.find(first)->position) == Approx(1));
  CHECK(world.find(first)->position[2] != 0);
  CHECK(Office::kind_name(0) == "Clerk");
  static_assert(tp::detail::Saveable<Clerk>);
  CHECK(tp::detail::schema_of(tp::detail::WorldDoor::state(world)).kinds == "Clerk");
}

TEST_CASE("handles are keys of unordered maps") {
  std::unordered_map<tp::Handle<Mimic>, int> scores;
  scores[{1, 0}] = 1;
  scores[{0, 1}] = 2;
  scores[{1, 0}] += 4;
  CHECK((scores.size() == 2 && scores.at({1, 0}) == 5));
  CHECK(scores.hash_function()({1, 0}) != scores.hash_function()({0, 1}));
}

}  // namespace hooks_test
