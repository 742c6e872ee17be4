#pragma once
// A model that uses everything a GPU offers, and folds all that it sees into its hash.

#include <array>
#include <tropism/core/world.hpp>

namespace meadow {

namespace tp = tropism;

struct Rules {
  double radius = 1, stride = 0.5, birth = 0.1, death = 0.1, rest = 0.02, ink = 0.1;

  void fields(auto& field) {
    field("radius", radius);
    field("stride", stride);
    field("birth", birth);
    field("death", death);
    field("rest", rest);
    field("ink", ink);
  }
};

struct Weather {
  std::array<double, 3> wind = {};
  void fields(auto& field) { field("wind", wind); }
};

/// It never acts.
template <int Dim, class Scalar>
struct Stone : tp::IAgent<Stone<Dim, Scalar>, Dim, Scalar> {
  tp::Vec<Dim, Scalar> position = tp::Vec<Dim, Scalar>::Zero();
  void fields(auto&) {}
};

template <int Dim, class Scalar>
struct Grazer : tp::IAgent<Grazer<Dim, Scalar>, Dim, Scalar> {
  using Vec = tp::Vec<Dim, Scalar>;
  using Settings = Rules;
  using Shared = Weather;
  using Rock = Stone<Dim, Scalar>;

  Vec position = Vec::Zero(), velocity = Vec::Zero();
  std::uint64_t seen = 0;

  /// It depends on the order of what it is given, and on every bit.
  struct Notes {
    std::uint64_t bits;

    TROPISM_DEVICE void add(std::uint64_t number) { bits = tp::detail::mix(bits, number); }
    TROPISM_DEVICE void add(const Vec& vector) {
      for (int axis = 0; axis < Dim; ++axis)
        add(std::bit_cast<std::uint64_t>(static_cast<double>(vector[axis])));
    }
  };

  TROPISM_DEVICE std::uint64_t interact(const auto& around) const {
    const double radius = around.settings().radius;
    Notes notes{seen + around.age()};
    const auto mates = around.within(radius);
    notes.add(mates.any());
    notes.add(mates.count());
    notes.add(mates.centre());
    notes.add(mates.mean_velocity());
    notes.add(mates.separation());
    if (const auto nearest = mates.nearest()) notes.add(nearest->other.key());
    int wanted = 3;
    mates.for_each([&](const Grazer& other, const Vec&, Scalar) {
      notes.add(other.serial() + other.is_settled());
      return --wanted > 0;
    });
    const auto odd =
        mates.where([](const Grazer& other, const Vec&, Scalar) { return other.seen % 2 == 1; });
    for (const auto& mate : odd.ahead(velocity, 1.2)) notes.add(mate.offset);
    notes.add(around.at(position + velocity * 9).within(tp::kind<Rock>, 2 * radius).centre());
    notes.add(around.any_within(radius / 3));
    return notes.bits;
  }

  TROPISM_DEVICE void update(std::uint64_t notes, auto& step) {
    const Rules& rules = step.settings();
    tp::Random& random = step.random();
    const Vec turn = random.direction<Dim, Scalar>();
    const Vec heading =
        tp::with_length(tp::rotated(velocity + turn, random.normal()), rules.stride);
    *this = Grazer{{}, position + heading, heading, notes};
    position[0] += static_cast<Scalar>(step.shared().wind[step.now() % 3]);
    if (random.chance(rules.ink)) sketch(step);
    while (random.chance(rules.birth)) step.spawn(Grazer{{}, position - velocity, turn, notes + 1});
    if (random.chance(rules.birth / 4)) step.spawn(Rock{{}, position + turn});
    if (random.chance(rules.rest)) step.settle();
    if (random.chance(rules.death)) step.remove();
  }

  TROPISM_DEVICE void sketch(auto& step) const {
    const Vec corners[] = {position, position + velocity, velocity, -velocity, -position};
    const tp::Colour colour = step.random().colour();
    step.draw(position, colour);
    step.draw(tp::Polygon<Dim, Scalar>{{corners, step.random().below(std::size_t{6})}});
    step.draw(tp::Arrow{position, velocity}, {colour, 2});
    step.draw(tp::Segment{position, velocity});
    step.draw(tp::Sphere<Dim, Scalar>{position, 2});
    step.draw(tp::Box{position, position}.grown(1), tp::Style(colour).outlined());
    step.draw(tp::Tube<Dim, Scalar>{position, velocity, 2, 1});
    step.draw(tp::Polyline<Dim, Scalar>{{corners, 3}});
  }

  void fields(auto& field) {
    field("velocity", velocity);
    field("seen", seen);
  }
};

/// A dynamic, which leaves a few grazers wherever the origin is clear, and at last goes.
template <int Dim, class Scalar>
struct Spring : tp::IDynamics<Spring<Dim, Scalar>> {
  using Vec = tp::Vec<Dim, Scalar>;
  using Child = Grazer<Dim, Scalar>;
  int left = 4;

  TROPISM_DEVICE bool interact(const auto& around) const {
    return around.at(Vec::Zero())
        .any_within(tp::kind<Child>, around.settings(tp::kind<Child>).stride / 4);
  }

  TROPISM_DEVICE void update(bool crowded, auto& step) {
    for (int i = 0; i < 3 && !crowded; ++i) step.spawn(Child{});
    if (--left == 0) step.remove();
  }

  void fields(auto& field) { field("left", left); }
};

template <int Dim, class Scalar>
using World = tp::World<Grazer<Dim, Scalar>, Stone<Dim, Scalar>, Spring<Dim, Scalar>>;

/// The seed picks the edges, the scales and how the members lie.
template <int Dim, class Scalar>
World<Dim, Scalar> random_world(std::uint64_t seed, int count) {
  using Vec = tp::Vec<Dim, Scalar>;
  tp::Random random(seed);
  const auto one_of = [&](std::initializer_list<double> values) {
    return values.begin()[random.below(values.size())];
  };
  const double side = std::ceil(std::pow(count / one_of({0.2, 1, 3}), 1.0 / Dim));
  const double low = one_of({0, -side / 2, -3.3});
  const auto axis = [&] {
    const tp::Axis axes[] = {{}, tp::walled(low, low + side), tp::periodic(low, low + side)};
    return axes[random.below(3)];
  };
  const tp::WorldSettings settings{.cell_size = one_of({count < 500 ? 0.03 : 0.5, 0.7, 1, 1, 4}),
                                   .space = {axis(), axis(), axis()},
                                   .seed = seed};
  const Rules rules{.radius = one_of({0, 1, 1, 2.5, count < 500 ? side : 1}),
                    .stride = one_of({0, 0.5, 3})};
  World<Dim, Scalar> world(settings, rules, Weather{{0, one_of({0, 0.25}), 0}});

  const bool on_lattice = random.chance(0.3);
  const double heaped = one_of({0, 0, 40.0 / count}), far = one_of({0, 0, 0.02});
  for (int i = 0; i < count; ++i) {
    Vec place;
    for (Scalar& x : place) {
      const double drawn = random.uniform(low, low + side);
      x = static_cast<Scalar>(random.chance(far) ? one_of({-1e30, -1e6, 1e12})
                              : on_lattice       ? std::floor(drawn)
                                                 : drawn);
    }
    if (random.chance(heaped)) place.setConstant(1);
    i % 5 == 4 ? (void)world.add(Stone<Dim, Scalar>{{}, place})
               : (void)world.add(Grazer<Dim, Scalar>{{}, place});
  }
  for (int i = random.below(3); i > 0; --i) world.add(Spring<Dim, Scalar>{});
  return world;
}

}  // namespace meadow
