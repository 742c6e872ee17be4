// People leave a building by the shortest way, and queue at its doors. Units are metres and
// seconds.
// Needs: libpolyclipping-dev libpugixml-dev

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <sstream>
#include <tropism/adapters/read_paths.hpp>
#include <tropism/adapters/read_region.hpp>
#include <tropism/app.hpp>
#include <tropism/behaviors/steering/find_way.hpp>
#include <tropism/behaviors/steering/pedestrian.hpp>
#include <tropism/behaviors/steering/vehicle.hpp>

namespace tp = tropism;

constexpr double least_radius = 0.18, most_radius = 0.22;

struct Person : tp::IVehicle<Person, tp::Weighted<tp::FindWay, tp::Pedestrian>> {
  double radius = 0.2;
  tp::Vec2 start = {0, 0};

  /// One who has no way out settles.
  void update(const tp::Vec2& force, auto& step) {
    const Settings& settings = step.settings();
    if (step.age() == 0 && !settings.steering.get<tp::FindWay>().field.is_reachable(position))
      step.settle();
    IVehicle::update(force, step);
  }

  tp::Colour colour(const auto&) const {
    return tp::Colour::hex(is_settled() ? 0xc0392b : 0x1f5f8b);
  }

  void fields(auto& field) {
    IVehicle::fields(field);
    field("radius", radius);
    field("start", start);
  }
};

/// Counts people out, and leaves a dot where each began: green at once, red at two minutes.
struct Warden : tp::IDynamics<Warden> {
  int left = 0;
  double seconds = 0, closest = tp::infinity;

  void update(auto& turn) {
    const Person::Settings& settings = turn.settings(tp::kind<Person>);
    const tp::WalkingField& ways = settings.steering.get<tp::FindWay>().field;
    int walking = 0;
    for (const Person& person : turn.all(tp::kind<Person>)) {
      const double reach = std::min(closest * 2 * most_radius, 2000.0);
      for (const auto& mate : turn.at(person.position).within(tp::kind<Person>, reach))
        if (mate.other.key() != person.key())
          closest =
              std::min(closest, tp::length(mate.offset) / (person.radius + mate.other.radius));
      if (ways.distance(person.position) > 0.2) {
        walking += person.is_settled() ? 0 : 1;
        continue;
      }
      ++left;
      seconds = static_cast<double>(turn.now() + 1) * settings.time_step;
      const double hue = std::max(1 - seconds / 120, 0.0) / 3;
      turn.draw(tp::Sphere<2>{person.start, 0.1}, tp::Colour::hsv(hue, 0.8, 0.8));
      turn.remove(person.handle());
    }
    if (walking == 0) turn.settle();
  }

  void show(auto& canvas) const {
    const Person::Settings& settings = canvas.settings(tp::kind<Person>);
    for (const auto& wall : settings.steering.get<tp::Pedestrian>().walls.walls())
      canvas.draw(tp::Polyline<2>{wall}, tp::Style(tp::Colour::hex(0x1f2933), 1.5));
  }

  void fields(auto& field) {
    field("left", left);
    field("seconds", seconds);
    field("closest", closest);
  }
};

std::string text(const auto&... pieces) {
  std::ostringstream stream;
  stream.precision(12);
  (stream << ... << pieces);
  return stream.str();
}

/// A building and its exits, in metres, from a drawing. docs/crowds.md gives the rules.
class FloorPlan {
 public:
  /// If the exits' layer is not `required`, the drawing may lack it. `reading` must have a `note`.
  FloorPlan(const std::string& path, tp::DrawingSettings reading, const std::string& exit_layer,
            bool required) {
    reading.walls = true;
    const tp::Region drawn = tp::read_region(path, reading);
    double scale = 0.001;
    if (const double size = extent_of(drawn).maxCoeff(); size < 2000 && reading.unit == 0) {
      scale = size < 200 ? 1 : 0.1;
      reading.note(text("the plan is only ", rounded(size), " mm across, so it is taken as ",
                        rounded(size * scale), " m; --unit sets its scale"));
    }
    walls_ = drawn_ = tp::Region(scaled(drawn.loops(), scale), scaled(drawn.walls(), scale));
    const double across = extent_of(drawn_).maxCoeff();
    if (across < 1 || across > 1000)
      throw tp::Error(
          text("the plan is ", across, " m across, not 1 to 1000: --unit sets its scale"));
    has_floor_ = shows_a_floor();

    std::vector<tp::Segment2> exits = read_exits(path, reading, exit_layer, required, scale);
    const std::string none = "the plan has no lines on the layer '" + exit_layer + "', so ";
    if (exits.empty() && has_floor_) {
      exits = {assumed_exit()};
      const tp::Vec2 middle = (exits[0].a + exits[0].b) / 2;
      reading.note(text(none, "an exit 1 m wide is assumed at (", rounded(middle.x()), ", ",
                        rounded(middle.y()), ")"));
    } else if (exits.empty()) {
      reading.note(none + "people leave by the gaps in its walls");
      const tp::Region ring(surroundings(1));
      for (std::size_t i = 0; i < ring.edge_count(); ++i) goals_.push_back(ring.edge(i));
    }
    for (const tp::Segment2& door : exits) open(door);
  }

  /// A pace outside each exit.
  const std::vector<tp::Segment2>& goals() const { return goals_; }

  /// The walls, open at each exit, with ground all round them.
  tp::Region site() const {
    tp::Region::Lines lines = walls_.walls();
    for (auto loop : walls_.loops()) {
      loop.push_back(loop[0]);
      lines.push_back(loop);
    }
    return tp::Region(tp::Region(surroundings(2)).loops(), lines);
  }

  /// Random places indoors, at which discs of that radius touch nothing.
  std::vector<tp::Vec2> places(std::size_t count, double radius, tp::Random& random) const {
    const double play = 0.05, pitch = 2 * (radius + play);
    const auto columns = static_cast<std::size_t>(extent_of(drawn_).x() / pitch);
    std::vector<std::size_t> cells(columns *
                                   static_cast<std::size_t>(extent_of(drawn_).y() / pitch));
    std::iota(cells.begin(), cells.end(), 0);
    random.shuffle(cells);
    std::vector<tp::Vec2> found;
    for (const std::size_t cell : cells) {
      if (found.size() == count) break;
      const std::size_t row = cell / columns;
      const tp::Vec2 point = drawn_.bounds().low + random.direction() * play +
                             tp::Vec2(cell % columns + 0.5, row + 0.5) * pitch;
      if (!drawn_.nearest(point, radius) && is_indoors(point)) found.push_back(point);
    }
    if (found.size() < count)
      throw tp::Error(text("--count is ", count, ", but the plan has room for ", found.size()));
    return found;
  }

 private:
  static double rounded(double value) { return std::round(value * 100) / 100 + 0.0; }

  static tp::Vec2 extent_of(const tp::Region& region) {
    return region.bounds().high - region.bounds().low;
  }

  static tp::Region::Lines scaled(tp::Region::Lines lines, double scale) {
    for (auto& line : lines)
      for (tp::Vec2& point : line) point *= scale;
    return lines;
  }

  static std::vector<tp::Segment2> read_exits(const std::string& path, tp::DrawingSettings reading,
                                              const std::string& layer, bool required,
                                              double scale) {
    reading.layer = layer;
    reading.note = [](const std::string&) {};  // the whole drawing's have been given
    std::vector<tp::Segment2> exits;
    try {
      for (const tp::Path& line : tp::read_paths(path, reading)) {
        const auto& points = line.points();
        for (std::size_t i = line.is_closed() ? 0 : 1; i < points.size(); ++i)
          exits.push_back({points[(i + points.size() - 1) % points.size()].as<tp::Vec2>() * scale,
                           points[i].as<tp::Vec2>() * scale});
      }
    } catch (const tp::Error&) {
      if (required) throw;
    }
    return exits;
  }

  tp::Box2 surroundings(double margin) const {
    tp::Box2 box = drawn_.bounds();
    for (const tp::Segment2& goal : goals_)
      box = {box.low.cwiseMin(goal.a).cwiseMin(goal.b), box.high.cwiseMax(goal.a).cwiseMax(goal.b)};
    return {box.low - tp::Vec2(margin, margin), box.high + tp::Vec2(margin, margin)};
  }

  /// Otherwise its closed shapes are thick walls or columns.
  bool shows_a_floor() const {
    if (drawn_.loops().empty()) return false;
    double perimeter = 0;
    for (const auto& loop : drawn_.loops())
      for (std::size_t i = 0; i < loop.size(); ++i)
        perimeter += tp::length(loop[i] - loop[(i + 1) % loop.size()]);
    return 2 * drawn_.area() / perimeter > 0.6 &&
           extent_of(tp::Region(drawn_.loops())).prod() > 0.5 * extent_of(drawn_).prod();
  }

  bool is_indoors(const tp::Vec2& point) const {
    const bool is_enclosed = !drawn_.loops().empty() && drawn_.contains(point);
    if (has_floor_ || is_enclosed) return has_floor_ && is_enclosed;
    int walled = 0;
    for (int i = 0; i < 16; ++i) {
      const tp::Vec2 end = point + tp::rotated(tp::Vec2(2000, 0), (i + 0.5) * tp::pi / 8);
      walled += drawn_.first_hit(tp::Segment2{point, end}) ? 1 : 0;
    }
    return walled >= 12;
  }

  /// In the longest outer wall that has room for one, clear of the walls that meet it.
  tp::Segment2 assumed_exit() const {
    std::vector<tp::Segment2> edges;
    const tp::Region floor(drawn_.loops());
    for (std::size_t i = 0; i < floor.edge_count(); ++i) edges.push_back(floor.edge(i));
    std::stable_sort(edges.begin(), edges.end(), [](const auto& p, const auto& q) {
      return tp::length(p.b - p.a) > tp::length(q.b - q.a);
    });
    for (const tp::Segment2& edge : edges)
      for (const double share : {0.5, 0.4, 0.6, 0.25, 0.75}) {
        const tp::Vec2 middle = edge.a + (edge.b - edge.a) * share;
        const tp::Vec2 along = tp::unit(edge.b - edge.a), in(-along.y(), along.x());
        if (!drawn_.nearest(tp::Vec2(middle + in * 0.55), 0.5) &&
            !drawn_.first_hit(tp::Segment2{middle - in * 0.1, middle - in * 2000}))
          return {middle - along / 2, middle + along / 2};
      }
    throw tp::Error(
        text("the plan has no room for an exit: draw one on a layer, and give --exits"));
  }

  /// Cuts it out of the walls that run beside it, and adds its goal.
  void open(const tp::Segment2& door) {
    const double width = tp::length(door.b - door.a);
    if (width == 0) return;
    const tp::Vec2 along = (door.b - door.a) / width, left(-along.y(), along.x());
    tp::Region::Lines lines;
    for (std::size_t i = 0; i < walls_.edge_count(); ++i) {
      tp::Segment2 edge = walls_.edge(i);
      if (tp::dot(edge.b - edge.a, along) < 0) std::swap(edge.a, edge.b);
      const double from = tp::dot(edge.a - door.a, along), to = tp::dot(edge.b - door.a, along);
      const auto at = [&](double distance) -> tp::Vec2 {
        return edge.a + (edge.b - edge.a) * ((std::clamp(distance, from, to) - from) / (to - from));
      };
      if (to - from < 0.9 * tp::length(edge.b - edge.a) || to <= 0 || from >= width ||
          std::abs(tp::dot(at(width / 2) - door.a, left)) > 0.5) {
        lines.push_back({edge.a, edge.b});
        continue;
      }
      if (from < -1e-3) lines.push_back({edge.a, at(0)});
      if (to > width + 1e-3) lines.push_back({at(width), edge.b});
    }
    walls_ = tp::Region({}, lines);

    const tp::Vec2 middle = (door.a + door.b) / 2;
    const int side = int{is_indoors(middle - left)} - int{is_indoors(middle + left)};
    goals_.push_back({door.a + left * side, door.b + left * side});
  }

  tp::Region drawn_, walls_;  ///< before and after the exits are opened
  std::vector<tp::Segment2> goals_;
  bool has_floor_ = false;
};

int main(int argc, char** argv) {
  std::string plan_file, exit_layer = "exits";
  tp::DrawingSettings reading;
  std::size_t count = 500;
  Person::Settings people{.max_speed = 1.34, .time_step = 0.1, .size = 0.3};
  auto& pedestrian = people.steering.get<tp::Pedestrian>();

  tp::App app("evacuation", "People leave a building, and queue at its doors.",
              {.steps = 36'000, .finishes = true});
  app.input("--plan", plan_file, "The floor plan, as SVG or DXF");
  app.option("--exits", exit_layer, "The plan's layer that has a line across each exit");
  app.drawing_options(reading);
  app.refuse("--walls");  // they always are
  app.option("--count", count, "People", tp::Footprint::of<Person>());
  app.option("--speed", people.max_speed, "Of one who walks freely, in m/s");
  app.option("--time-gap", pedestrian.time_gap, "To the one in front, in seconds");

  const auto make_world = [&] {
    tp::require_positive("count", static_cast<double>(count));
    tp::require_between("speed", people.max_speed, 0.1, 5);
    const FloorPlan plan(plan_file.empty() ? tp::sample_file("offices.svg") : plan_file, reading,
                         exit_layer, app.was_given("--exits"));
    pedestrian.walls = plan.site();
    const double cell_size = std::max(0.25, std::sqrt(pedestrian.walls.area() / 250'000));
    people.steering.get<tp::FindWay>().field = tp::WalkingField(
        pedestrian.walls, plan.goals(), {.clearance = most_radius, .cell_size = cell_size});

    tp::World<Person, Warden> world(app.world({.cell_size = pedestrian.range}), people);
    for (const tp::Vec2& place : plan.places(count, most_radius, world.random())) {
      Person person;
      person.position = person.start = place;
      person.radius = world.random().uniform(least_radius, most_radius);
      world.add(person);
    }
    world.add(Warden{});
    return world;
  };

  const auto report = [&](const tp::World<Person, Warden>& world) {
    const Warden& warden = world.only(tp::kind<Warden>);
    const tp::WalkingField& ways = world.settings().steering.get<tp::FindWay>().field;
    std::size_t trapped = 0;
    for (const Person& person : world.all())
      if (!ways.is_reachable(person.position) && trapped++ == 0)
        app.notes()(ways.why_unreachable(person.position));
    std::printf("left: %d\nseconds: %.1f\nclosest: %.3f\n", warden.left, warden.seconds,
                warden.closest);
    std::printf("trapped: %zu\nstill walking: %zu\n", trapped,
                world.count(tp::kind<Person>) - trapped);
  };
  return app.run(argc, argv, make_world, report, [](const auto& world, const auto& note) {
    note("left", world.only(tp::kind<Warden>).left);
  });
}
