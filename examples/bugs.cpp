// Beetles that collide by their outlines, legs and all. The smaller of two turns away.

#include <cstdio>
#include <tropism/app.hpp>
#include <tropism/physics/collisions.hpp>

namespace tp = tropism;

/// Facing +x, within a circle of radius 1.
tp::Outline<> beetle() {
  std::vector<tp::Vec2> points{
      {0.62, 0.03},  {0.80, 0.13},  {0.94, 0.33},  {0.76, 0.17},  {0.58, 0.11},
      {0.46, 0.17},  {0.40, 0.25},  {0.52, 0.43},  {0.72, 0.55},  {0.46, 0.48},
      {0.28, 0.30},  {0.16, 0.30},  {0.08, 0.37},  {0.10, 0.60},  {-0.04, 0.82},
      {0.02, 0.59},  {-0.04, 0.40}, {-0.22, 0.41}, {-0.42, 0.60}, {-0.72, 0.66},
      {-0.45, 0.53}, {-0.35, 0.39}, {-0.55, 0.31}, {-0.70, 0.18}, {-0.76, 0.05}};
  for (std::size_t i = points.size(); i-- > 0;) points.push_back({points[i][0], -points[i][1]});
  return tp::Outline(points);
}

struct Bug : tp::IAgent<Bug> {
  struct Settings {
    tp::Outline<> outline = beetle();
    double speed = 1, top_speed = 3;
    bool ignores_others = false;

    void validate() const {
      tp::require_positive("speed", speed);
      tp::require_positive("top-speed", top_speed);
    }
    void fields(auto& field) {
      field("outline", outline);
      field("speed", speed);
      field("top_speed", top_speed);
      field("ignores_others", ignores_others);
    }
  };

  Vec position = {0, 0}, velocity = {1, 0};
  double size = 20;
  std::size_t yields = 0;
  std::vector<Vec> track = {};

  tp::Transform2 frame() const { return {position, tp::Rotation2::facing(velocity), size}; }
  auto shape(const Settings& settings) const { return tp::placed(settings.outline, frame()); }
  tp::Box2 bounds() const { return tp::bounding_box(tp::Sphere{position, size}); }

  std::optional<Vec> interact(const auto& around) const {
    if (around.settings().ignores_others) return std::nullopt;
    return tp::turn_away(*this, tp::touching(*this, around), &Bug::size,
                         around.settings().top_speed);
  }

  void update(const std::optional<Vec>& escape, auto& step) {
    const double speed = 0.95 * tp::length(velocity) + 0.05 * step.settings().speed;
    const Vec ambling = tp::rotated(velocity, step.random().uniform(-0.08, 0.08));
    velocity = escape.value_or(tp::with_length(ambling, speed));
    if (escape) ++yields;
    position += velocity;
    tp::bounce_or_wrap(*this, step.space());
    if (step.now() % 5 != 0) return;
    if (track.size() >= 20) track.erase(track.begin());
    track.push_back(position);
  }

  /// Small ones are gold and large ones teal. One that is running away is red.
  void show(auto& canvas) const {
    const bool runs = tp::length(velocity) > 1.8 * canvas.settings().speed;
    const tp::Colour shell = runs ? tp::Colour::hex(0xe03c28)
                                  : tp::blend(tp::Colour::hex(0xf2b134), tp::Colour::hex(0x0b7a8f),
                                              std::fmin(1, (size - 15) / 35));
    for (const Vec& print : track) canvas.draw(print, {tp::Colour::hex(0x8a7f6a, 0.35), 0.5});
    tp::draw_shape(canvas, shape(canvas.settings()), tp::Colour::hex(0x22252e));
    for (const double side : {-1.0, 1.0}) {
      std::vector<Vec> wing{{0.13, 0.02},  {0.13, 0.26},  {0.02, 0.34}, {-0.28, 0.36},
                            {-0.53, 0.27}, {-0.66, 0.16}, {-0.72, 0.02}};
      for (Vec& point : wing) point = frame()({point[0], side * point[1]});
      canvas.draw(tp::Polygon{wing}, shell);
    }
  }

  void fields(auto& field) {
    field("position", position);
    field("velocity", velocity);
    field("size", size);
    field("yields", yields);
    field("track", track);
  }
};

/// Counts contacts, and the steps that they last.
struct Observer : tp::IDynamics<Observer> {
  std::size_t contacts = 0, steps = 0;

  void update(auto& turn) {
    for (const auto& event : turn.only(tp::kind<tp::Contacts<Bug>>).events()) {
      if (event.phase == tp::ContactPhase::begin) ++contacts;
      if (event.phase != tp::ContactPhase::end) ++steps;
    }
  }
  void fields(auto& field) {
    field("contacts", contacts);
    field("steps", steps);
  }
};

int main(int argc, char** argv) {
  Bug::Settings settings;
  std::size_t count = 90;
  const tp::Box2 tray{{0, 0}, {1200, 800}};

  tp::App app("bugs", "Beetles that collide by their outlines. The smaller turns away.",
              {.steps = 600});
  app.option("--count", count, "Bugs", tp::Footprint::of<Bug>());
  app.option("--speed", settings.speed, "Of one that is ambling");
  app.option("--top-speed", settings.top_speed, "Of one that is turning away");
  app.flag("--ignore-others", settings.ignores_others, "Walk over each other instead");

  const auto make_world = [&] {
    tp::require_positive("count", static_cast<double>(count));
    tp::World<Bug, tp::Contacts<Bug>, Observer> world(
        app.world({.cell_size = 100, .space = tp::tank(tray.high[0], tray.high[1])}), settings);
    tp::Random& random = world.random();
    for (std::size_t i = 0; i < count; ++i)
      world.add(Bug{.position = random.point_in(tray.grown(-70)),
                    .velocity = random.direction(),
                    .size = 70 / random.uniform(1, 4.5)});
    world.add(tp::Contacts<Bug>());
    world.add(Observer());
    return world;
  };
  return app.run(argc, argv, make_world, [](const auto& world) {
    const Observer& seen = world.only(tp::kind<Observer>);
    std::printf("contacts: %zu\nsteps in contact: %zu\n", seen.contacts, seen.steps);
  });
}
