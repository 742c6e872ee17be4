// How collision time grows with the number of bodies, at one density, and the sine table's speed.

#include <benchmark/benchmark.h>

#include <tropism/core/world.hpp>
#include <tropism/physics/collisions.hpp>

#include "support/table.hpp"

namespace tp = tropism;

namespace {

/// Bodies of radius 0.3 to 0.7 at this spacing touch about one other each.
double side_for(std::size_t count) { return std::sqrt(3.3 * static_cast<double>(count)); }

/// Few bodies are timed over more steps, so that every run does much the same work.
std::size_t steps_for(std::size_t count) { return std::max<std::size_t>(300'000 / count, 1); }

template <bool Outlined>
struct Mover : tp::IAgent<Mover<Outlined>> {
  struct Settings {
    bool looks = true;
    tp::Outline<> outline{{1, 0}, {0.3, 0.4}, {-0.6, 0.8}, {-0.2, 0}, {-0.6, -0.8}, {0.3, -0.4}};
  };

  tp::Vec2 position = {0, 0}, direction = {1, 0};
  double radius = 1;
  std::size_t touched = 0;

  tp::Box2 bounds() const { return tp::bounding_box(tp::Sphere{position, radius}); }
  auto shape(const Settings& settings) const {
    if constexpr (Outlined) {
      return tp::placed(settings.outline, {position, tp::Rotation2::facing(direction), radius});
    } else {
      return tp::Sphere{position, radius};
    }
  }

  std::size_t interact(const auto& around) const {
    return around.settings().looks ? tp::touching(*this, around).count() : 0;
  }
  void update(std::size_t count, auto&) {
    touched = count;
    position += direction * 0.1;
  }
};

/// Seconds for each body and step. With `events`, Contacts does the looking instead of the bodies.
template <bool Outlined>
double step_time(std::size_t count, bool events, std::size_t threads) {
  using Kind = Mover<Outlined>;
  using Contacts = tp::Contacts<Kind>;
  const double side = side_for(count);
  tp::World<Kind, Contacts> world(
      {.cell_size = 2, .space = tp::torus(side, side), .threads = threads},
      typename Kind::Settings{.looks = !events});
  tp::Random& random = world.random();
  for (std::size_t i = 0; i < count; ++i)
    world.add(Kind{{},
                   random.point_in(tp::Box2{{0, 0}, {side, side}}),
                   random.direction(),
                   random.uniform(0.3, 0.7)});
  if (events) world.add(Contacts());
  world.run(2);
  const double seconds = bench::seconds_of([&] { world.run(steps_for(count)); });
  std::size_t found = events ? world.only(tp::kind<Contacts>).events().size() : 0;
  for (const Kind& body : world.storage()) found += body.touched;
  bench::check(found > count / 4 && found < 2 * count, "the bodies should touch about one each");
  return seconds / static_cast<double>(count * steps_for(count));
}

double list_time(std::size_t count) {
  tp::Random random;
  const double side = side_for(count);
  std::vector<tp::Sphere<2>> circles(count);
  for (auto& circle : circles)
    circle = {random.point_in(tp::Box2{{0, 0}, {side, side}}), random.uniform(0.3, 0.7)};
  const double seconds = bench::seconds_of([&] {
    for (std::size_t i = 0; i < steps_for(count); ++i)
      bench::check(tp::touching_pairs(circles).size() > count / 4, "too few circles touch");
  });
  return seconds / static_cast<double>(count * steps_for(count));
}

void declare_growth(const std::string& name, const std::string& label,
                    const std::function<double(std::size_t)>& time) {
  for (const std::size_t count : {10'000U, 100'000U, 1'000'000U})
    bench::measure(
        name + "/" + std::to_string(count), [=] { return time(count); }, 3);
  bench::ratio(label + ", per body: 1M / 10,000", name + "/1000000", name + "/10000",
               bench::at_most(1.5));
  bench::ratio("  100,000 / 10,000", name + "/100000", name + "/10000");
}

template <class Sines>
double sine_time(const Sines& sines) {
  tp::Random random;
  std::vector<double> angles(100'000);
  for (double& angle : angles) angle = random.uniform(-10, 10);
  const double seconds = bench::seconds_of([&] {
    for (const double angle : angles) {
      tp::SineCosine result = sines(angle);
      benchmark::DoNotOptimize(result);
    }
  });
  return seconds / static_cast<double>(angles.size());
}

}  // namespace

void bench::declare_benchmarks() {
  declare_growth("circles", "A step of touching() circles",
                 [](std::size_t count) { return step_time<false>(count, false, 1); });
  declare_growth("outlines", "A step of touching() concave outlines",
                 [](std::size_t count) { return step_time<true>(count, false, 1); });
  declare_growth("contacts", "A step of contact events for circles",
                 [](std::size_t count) { return step_time<false>(count, true, 1); });
  declare_growth("list", "touching_pairs() of a list of circles", list_time);
  measure(
      "circles/threads", [] { return step_time<false>(1'000'000, false, 2); }, 3);
  ratio("1M touching() circles: one thread / two", "circles/1000000", "circles/threads");

  measure("sine/precise", [] { return sine_time(tp::PreciseSine()); });
  measure("sine/table", [] { return sine_time(tp::SineTable<>()); });
  measure("sine/std", [] {
    return sine_time([](double x) { return tp::SineCosine{std::sin(x), std::cos(x)}; });
  });
  ratio("Sine and cosine: the default / SineTable<1024>", "sine/precise", "sine/table");
  ratio("  std::sin and std::cos / SineTable<1024>", "sine/std", "sine/table");
}
