// Parallel askers are answered in batches, in vector lanes, and from grids of the index's own
// choosing. Each answer must have the bits of a plain loop over everybody in cell and key order.

#include <algorithm>
#include <atomic>
#include <tropism/core/world.hpp>

#include "support/brute_force.hpp"
#include "support/helpers.hpp"

namespace batches_test {

std::atomic<bool> has_used_lanes = false;

enum class Asks { sums, verbs, lists, everything };

struct Plan {
  double radius = 1;
  Asks asks = Asks::sums;
  bool is_uneven = false;  ///< askers differ in their radii, their values, and whether they ask
};

template <int Dim, class Scalar>
struct Answer {
  using Vec = tp::Vec<Dim, Scalar>;
  Vec pull = Vec::Zero(), centre = Vec::Zero(), velocity = Vec::Zero(), push = Vec::Zero();
  Scalar overlap = 0;
  std::size_t close = 0, count = 0;
  std::uint64_t keys = 0;  ///< a digest that depends on their order

  bool operator==(const Answer&) const = default;
};

template <int Dim, class Scalar, int Sort>
struct Mote : tp::IAgent<Mote<Dim, Scalar, Sort>, Dim, Scalar> {
  using Vec = tp::Vec<Dim, Scalar>;
  using Settings = Plan;
  using Prey = Mote<Dim, Scalar, 0>;

  Vec position, velocity;
  Scalar size;
  Answer<Dim, Scalar> answer = {};

  /// Some make a squared length vanish, underflow or overflow.
  Scalar scale() const {
    using Limits = std::numeric_limits<Scalar>;
    return std::array<Scalar, 5>{0, Limits::min() * 1024, Limits::max() / 1024, 1,
                                 size}[this->key() % 5];
  }
  double radius(const Plan& plan) const {
    return plan.is_uneven && this->key() % 16 == 0 ? plan.radius / 2 : plan.radius;
  }
  Scalar limit(const Plan& plan) const {
    return static_cast<Scalar>(plan.is_uneven && this->key() % 8 == 1 ? 0.1 : plan.radius / 3);
  }
  bool asks(const Plan& plan, Asks what) const {
    return (plan.asks == what || plan.asks == Asks::everything) &&
           !(plan.is_uneven && this->key() % 7 == static_cast<unsigned>(what));
  }

  Answer<Dim, Scalar> interact(const auto& around) const {
    const Plan& plan = around.settings();
    const auto mates = around.within(tp::kind<Prey>, radius(plan));
    Answer<Dim, Scalar> result;
    if (asks(plan, Asks::sums)) {
      const auto [pull_sum, overlap, close] = mates.sum(
          [](const Prey& other, auto offset, auto distance2, auto own, auto own_size, auto most) {
            if (sizeof distance2 > sizeof(Scalar)) has_used_lanes = true;
            auto pull = (other.velocity - own) / distance2;
            pull += tp::unit(offset * other.scale());
            return tp::terms(tp::only_if(distance2 > 0, pull),
                             max(own_size + other.size - tp::length(offset), 0),
                             distance2 < most && !(tp::dot(offset, own) < 0));
          },
          velocity, size, limit(plan));
      result.pull = pull_sum;
      result.overlap = overlap;
      result.close = close;
    }
    if (asks(plan, Asks::verbs)) {
      result.centre = mates.centre();
      result.velocity = mates.mean_velocity();
      result.push = mates.separation();
      result.count = mates.count();
    }
    if (asks(plan, Asks::lists))
      for (const auto& mate : mates) result.keys = 3 * result.keys + mate.other.key();
    return result;
  }

  void update(const Answer<Dim, Scalar>& found, auto&) { answer = found; }

  /// `all` are in order.
  Answer<Dim, Scalar> expected(const Plan& plan, const tp::Space& space,
                               const std::vector<const Prey*>& all) const {
    Answer<Dim, Scalar> sums, verbs, result;
    const auto reach = static_cast<Scalar>(radius(plan));
    for (const Prey* other : all) {
      const Vec offset = brute_offset(space, position, other->position);
      const Scalar distance2 = tp::squared_length(offset);
      if (distance2 > reach * reach || other->key() == this->key()) continue;
      if (distance2 > 0)
        sums.pull += (other->velocity - velocity) / distance2 + tp::unit(offset * other->scale());
      sums.overlap += std::max<Scalar>(size + other->size - std::sqrt(distance2), 0);
      sums.close += distance2 < limit(plan) && tp::dot(offset, velocity) >= 0 ? 1U : 0U;
      verbs.centre += offset;
      verbs.velocity += other->velocity;
      verbs.push -= distance2 > 0
                        ? Vec(offset / distance2)
                        : Vec(-tp::parting_direction<Dim, Scalar>(this->key(), other->key()));
      ++verbs.count;
      if (asks(plan, Asks::lists)) result.keys = 3 * result.keys + other->key();
    }
    if (asks(plan, Asks::sums))
      std::tie(result.pull, result.overlap, result.close) =
          std::tie(sums.pull, sums.overlap, sums.close);
    if (!asks(plan, Asks::verbs)) return result;
    const auto count = static_cast<Scalar>(std::max<std::size_t>(verbs.count, 1));
    result.centre = position + verbs.centre / count;
    result.velocity = verbs.velocity / count;
    result.push = verbs.push;
    result.count = verbs.count;
    return result;
  }
};

template <class Kind>
std::vector<const Kind*> in_order(const auto& world) {
  std::vector<const Kind*> all;
  for (const Kind& member : world.all(tp::kind<Kind>)) all.push_back(&member);
  const auto place = [scale = 1 / world.world_settings().cell_size](const Kind* member) {
    const auto cell = [&](int axis) {
      return std::clamp(std::floor(static_cast<double>(member->position[axis]) * scale), -0x1p52,
                        0x1p52);
    };
    return std::tuple(cell(Kind::dimension - 1), cell(1), cell(0), member->key());
  };
  std::sort(all.begin(), all.end(),
            [&](const Kind* a, const Kind* b) { return place(a) < place(b); });
  return all;
}

/// Two steps, as the second uses the grids that the first has chosen.
template <int Dim, class Scalar>
void check_world(std::uint64_t seed) {
  using Prey = Mote<Dim, Scalar, 0>;
  using Hunter = Mote<Dim, Scalar, 1>;
  tp::Random random(seed);
  const std::vector<tp::Kernel> kernels = available_kernels();
  const Plan plan{std::array{0.2, 1.0, 2.0, 4.5}[random.below(4U)] * (Dim - 1),
                  static_cast<Asks>(seed % 4), random.chance(0.3)};
  const double cell_size =
      plan.radius * std::array{1.0, 1.0, 1.0, 0.7, 2.5, 0.34, 0.21, 0.02, 300.0}[random.below(9U)];
  const tp::WorldSettings settings{.cell_size = cell_size,
                                   .space = random_space(random),
                                   .kernel = kernels[seed / 4 % kernels.size()]};
  tp::World<Prey, Hunter> world(threaded(settings, 1 + random.below(2U)), plan);
  const bool is_awkward = random.chance(0.4), has_outliers = random.chance(0.3);
  for (int i = 0, count = std::array{40, 400, 1000}[random.below(3U)]; i < count; ++i) {
    typename Prey::Vec position = awkward_point<Dim, Scalar>(random, has_outliers);
    for (int axis = 0; axis < Dim && !(is_awkward && i < 400); ++axis)
      position[axis] = static_cast<Scalar>(random.uniform(-10, 20));
    const typename Prey::Vec velocity = random.direction<Dim>().template cast<Scalar>();
    const auto size = static_cast<Scalar>(random.uniform(0, plan.radius));
    i % 8 != 0 ? (void)world.add(Prey{{}, position, velocity, size})
               : (void)world.add(Hunter{{}, position, velocity, size});
  }
  std::vector<Answer<Dim, Scalar>> expected;
  for (int step = 0; step < 2; ++step) {
    world.step();
    const std::vector<const Prey*> all = in_order<Prey>(world);
    std::size_t wrong = 0, i = 0;
    const auto check = [&](const auto& member) {
      if (step == 0) expected.push_back(member.expected(plan, world.space(), all));
      wrong += member.answer == expected[i++] ? 0U : 1U;
    };
    for (const Prey& prey : world.all()) check(prey);
    for (const Hunter& hunter : world.all(tp::kind<Hunter>)) check(hunter);
    CAPTURE(Dim, step, plan.radius, cell_size, i);
    REQUIRE(wrong == 0);
  }
}

TEST_CASE(
    "sums, verbs and lists have the bits of a loop over everybody, on every kernel and cell size") {
  for (std::uint64_t seed = 0; seed < 64; ++seed) {
    CAPTURE(seed);
    check_world<2, double>(seed);
    check_world<3, float>(seed + 1000);
  }
  CHECK(has_used_lanes == tp::is_available(tp::Kernel::vector128));
}

/// In place, and so in the tiles.
struct Mite : tp::IAgent<Mite> {
  using Settings = Plan;
  tp::Vec2 position;
  std::vector<std::uint64_t> keys = {};
  bool any = false;

  void interact(auto& turn) {
    keys.clear();
    for (const auto& mate : turn.within(turn.settings().radius)) keys.push_back(mate.other.key());
    any = turn.any_within(turn.settings().radius / 2);
  }
};

TEST_CASE("tiles that change their cell size keep the world's order") {
  const double cell_size = GENERATE(0.01, 100.0);
  tp::World<Mite> world({.cell_size = cell_size, .space = tp::torus(20, 21)});
  for (int i = 0; i < 600; ++i)
    world.add(Mite{.position = world.random().point_in(tp::Box2{{0, 0}, {20, 21}})});
  world.run(2);
  CHECK(tp::detail::WorldDoor::state(world).pool<Mite>().tracker.index().tile_grid.cell_size == 1);
  const std::vector<const Mite*> all = in_order<Mite>(world);
  for (const Mite* mite : all) {
    std::vector<std::uint64_t> keys;
    bool any = false;
    for (const Mite* other : all) {
      const double distance2 =
          tp::squared_length(brute_offset(world.space(), mite->position, other->position));
      if (other != mite && distance2 <= 1) keys.push_back(other->key());
      any |= other != mite && distance2 <= 0.25;
    }
    REQUIRE((mite->keys == keys && mite->any == any));
  }
}

}  // namespace batches_test
