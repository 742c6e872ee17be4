// Vehicles with two eyes wired to two wheels. Those that gather the most light hand their wiring
// on, with mutations. It uses only the core: sensing, driving and breeding are all here.

#include <algorithm>
#include <array>
#include <cstdio>
#include <tropism/app.hpp>

namespace tp = tropism;

constexpr double lamp_range = 260;
const tp::Box2 arena{{0, 0}, {1200, 800}};

struct Lamp : tp::IAgent<Lamp> {
  Vec position = {0, 0};

  void show(auto& canvas) const {
    for (int ring = 1; ring <= 12; ++ring)
      canvas.draw(tp::Sphere{position, 4 + 0.8 * ring * ring},
                  tp::Colour::hex(0xffd98a, 0.5 / (ring * ring) + 0.015));
    canvas.draw(tp::Sphere{position, 6}, tp::Colour::hex(0xfff6dc));
  }
  void fields(auto& field) { field("position", position); }
};

struct Robot : tp::IAgent<Robot> {
  /// From the left and the right eye to the left wheel, and then to the right wheel.
  using Wiring = std::array<double, 4>;
  struct Light {
    double left = 0, right = 0, all = 0;
  };

  Vec position = {0, 0}, direction = {1, 0};
  Wiring wiring = {};
  double gathered = 0;
  std::vector<Vec> track = {};

  static Robot mutated(Wiring wiring, double mutation, tp::Random& random) {
    for (double& weight : wiring) weight += random.normal(0, mutation);
    return {.position = random.point_in(arena), .direction = random.direction(), .wiring = wiring};
  }

  double score() const { return track.empty() ? 0 : gathered / static_cast<double>(track.size()); }

  Light interact(const auto& around) const {
    const Vec left_eye = tp::rotated(direction, 1);
    const Vec right_eye = tp::rotated(direction, -1);
    Light light;
    for (const auto& [lamp, offset, distance2] : around.within(tp::kind<Lamp>, lamp_range)) {
      const double glow = 1 - std::sqrt(distance2) / lamp_range;
      light.left += glow * (1 + tp::dot(tp::unit(offset), left_eye)) / 2;
      light.right += glow * (1 + tp::dot(tp::unit(offset), right_eye)) / 2;
      light.all += glow * glow * glow;
    }
    return light;
  }

  void update(const Light& light, auto&) {
    const double left =
        std::clamp(2.5 + wiring[0] * light.left + wiring[1] * light.right, 2.0, 4.0);
    const double right =
        std::clamp(2.5 + wiring[2] * light.left + wiring[3] * light.right, 2.0, 4.0);
    track.push_back(position);
    direction = tp::unit(tp::rotated(direction, (right - left) / 40));
    position += direction * ((left + right) / 2);
    gathered += light.all;
  }

  /// From blue in the dark to orange for a good score. The track skips the jumps across an edge.
  void show(auto& canvas) const {
    const tp::Colour colour = tp::blend(tp::Colour::hex(0x2f9bff, 0.7),
                                        tp::Colour::hex(0xff8a3d, 0.7), std::min(1.0, 2 * score()));
    for (std::size_t i = 3; i < track.size(); i += 3)
      if (tp::length(track[i] - track[i - 3]) < 20)
        canvas.draw(tp::Segment{track[i - 3], track[i]}, {colour, 0.6});
    canvas.draw(tp::Arrow{position, direction * 14}, tp::Colour::hex(0xf2f5fa));
  }

  void fields(auto& field) {
    field("position", position);
    field("direction", direction);
    field("wiring", wiring);
    field("gathered", gathered);
    field("track", track);
  }
};

double mean_score(const auto& world) {
  double sum = 0;
  for (const Robot& robot : world.all(tp::kind<Robot>)) sum += robot.score();
  return sum / static_cast<double>(world.all(tp::kind<Robot>).count());
}

/// Replaces each generation by the children of its best, who start from new places.
struct Breeder : tp::IDynamics<Breeder> {
  std::uint64_t lifetime = 300;
  double parents = 0.25, mutation = 0.4;
  double founders_score = 0;

  void interact(auto& turn) {
    if (turn.now() == 0 || turn.now() % lifetime != 0) return;
    if (turn.now() == lifetime) founders_score = mean_score(turn);
    std::vector<Robot> ranked(turn.all(tp::kind<Robot>).begin(), turn.all(tp::kind<Robot>).end());
    std::stable_sort(ranked.begin(), ranked.end(),
                     [](const Robot& a, const Robot& b) { return a.score() > b.score(); });
    const auto best =
        static_cast<std::size_t>(std::ceil(parents * static_cast<double>(ranked.size())));
    for (std::size_t i = 0; i < ranked.size(); ++i) {
      turn.remove(ranked[i].handle());
      turn.spawn(Robot::mutated(ranked[i % best].wiring, mutation, turn.random()));
    }
  }

  void fields(auto& field) {
    field("lifetime", lifetime);
    field("parents", parents);
    field("mutation", mutation);
    field("founders_score", founders_score);
  }
  void loaded() const {
    tp::require_at_least("lifetime", static_cast<double>(lifetime), 2);
    tp::require_between("parents", parents, 0.001, 1);
    tp::require_between("mutation", mutation, 0, 1000);
  }
};

int main(int argc, char** argv) {
  std::size_t count = 80;
  Breeder breeder;

  tp::App app("braitenberg", "Two-eyed vehicles evolve to seek the light.", {.steps = 6000});
  app.option("--count", count, "Vehicles in each generation", tp::Footprint::of<Robot>());
  app.option("--lifetime", breeder.lifetime, "Steps in each generation");
  app.option("--parents", breeder.parents, "The share that breeds; 1 selects nothing");
  app.option("--mutation", breeder.mutation, "The standard deviation of a change in a wire");
  app.picture.background = tp::Colour::hex(0x0d1321);

  const auto make_world = [&] {
    tp::require_positive("count", static_cast<double>(count));
    breeder.loaded();
    const tp::Space torus = tp::torus(arena.high[0], arena.high[1]);
    tp::World<Lamp, Robot, Breeder> world(app.world({.cell_size = lamp_range, .space = torus}));
    for (const tp::Vec2& place :
         {tp::Vec2(210, 590), {330, 180}, {690, 480}, {980, 170}, {1040, 640}})
      world.add(Lamp{.position = place});
    for (std::size_t i = 0; i < count; ++i) world.add(Robot::mutated({}, 1, world.random()));
    world.add(breeder);
    return world;
  };
  const auto report = [](const auto& world) {
    const Breeder& own = world.only(tp::kind<Breeder>);
    if (world.now() > own.lifetime) std::printf("founders' light: %.4f\n", own.founders_score);
    std::printf("last generation's light: %.4f\n", mean_score(world));
  };
  return app.run(argc, argv, make_world, report,
                 [](const auto& world, tp::Plot& plot) { plot("light", mean_score(world)); });
}
