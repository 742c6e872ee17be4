#include <tropism/behaviors/steering.hpp>

#include "use.hpp"

namespace api {

struct OwnTurns {
  void branch(const auto& parent, tp::Random&, auto& sprout) const {
    sprout(parent.direction());
    sprout(parent.direction(), parent.colour);
  }
};

struct OwnStop {
  static constexpr bool in_place = true, sized = true;
  bool blocks(const auto& branch, const auto& around) const {
    return around.overlapping(branch.bounds()).any();
  }
};

inline void growth_policies() {
  check(tp::HexTurns{.length = 2, .bend_chance = 1, .straight_chance = 1, .angle = 1},
        tp::RandomTurns{
            .length = 2, .bend_chance = 1, .straight_chance = 1, .min_angle = 0, .max_angle = 1},
        tp::SpatialTurns{
            .length = 2, .bend_chance = 1, .straight_chance = 1, .min_angle = 0, .max_angle = 1},
        tp::GentleBends{.bend_chance = 1, .straight_chance = 1, .max_angle = 1, .brightening = 0},
        tp::StopAtClearance{.clearance = 1},
        tp::StopAtCrossing<tp::TolerantIntersection>{.intersection = {}, .root_radius = 1},
        tp::BudOnce{.age = 1, .fade_to = {}, .fade = 0},
        tp::ScatterChild{.spread = 1, .min_side = 1, .max_side = 2});
}

using Twig = tp::Branch<OwnTurns, OwnStop, double>;
using Ball = tp::PackedSphere<tp::BudOnce, 2, double>;
using Rect = tp::ShrinkingRect<tp::ScatterChild, double>;
using Cell = tp::AutomatonCell<tp::WolframRule, double>;
using Garden = tp::World<Twig, Ball, Rect, Cell>;

inline void branches(Garden& world) {  // Branch
  world.settings(tp::kind<Twig>) = {.turning = {}, .stopping = {}, .fade_to = {}, .fade = 0};
  const Twig twig{.root = {0, 0}, .position = {1, 0}, .colour = {}};
  use(world.add(twig), twig.direction(), twig.segment(), twig.bounds(), tp::Branch<>(),
      tp::Scene(world));
  world.step();
}

inline void spheres(Garden& world) {  // PackedSphere
  const Ball::Settings settings{
      .count = 1, .spread = 1, .min_radius = 1, .max_radius = 1, .offspring = {}};
  Ball::populate(world);
  use(Ball{.position = {0, 0}, .radius = settings.random_radius(world.random()), .colour = {}}
          .bounds());
}

inline void rectangles(Garden& world) {  // ShrinkingRect
  check(Rect::Settings{
      .count = 1, .spread = 1, .start_side = 1, .gap = 1, .min_side = 1, .offspring = {}});
  Rect::populate(world);
  const Rect rect{.position = {0, 0}, .width = 1, .height = 1, .colour = {}};
  are<tp::Box2>(rect.bounds(), rect.reach(1));
}

inline void cells(Garden& world) {  // AutomatonCell
  check(Cell::Settings{.rule = {}, .size = 1, .width = 0, .colour = {}, .fade_to = {}, .fade = 0});
  Cell::populate(world);
  use(Cell{.position = {0, 0}, .alive = true},
      Cell::Sides{.left = Cell::Side{.present = true, .alive = true}, .right = {}});
}

inline void steering_functions(const tp::Vec2& v, const tp::Path& path,
                               const std::vector<tp::Sphere<2>>& rocks) {
  tp::Motion<2> motion{
      .position = v, .velocity = v, .max_speed = 1, .max_force = 1, .mass = 1, .time_step = 1};
  motion.drive(tp::Motion{v, v, 5}.ahead(1));
  const std::array flock{motion, motion};
  are<tp::Vec2>(tp::separate(flock, 0, 1), tp::align(flock, 0, 1, 1), tp::cohere(flock, 0, 1));
  are<tp::Vec2>(tp::steer_along(motion, v), tp::brake(motion), tp::cruise(motion),
                tp::sideways(v, v), tp::turning_only(motion, v));
  are<tp::Vec2>(tp::seek(motion, v), tp::flee(motion, v), tp::arrive(motion, v, 1),
                tp::pursue(motion, v, v, 1), tp::evade(motion, v, v, 1),
                tp::wander(motion, v, 1, 1));
  are<tp::Vec2>(tp::gravity(motion, v), tp::attract(motion, v, 1, 1), tp::repel(motion, v, 1, 1));
  are<tp::Vec2>(tp::avoid_walls(motion, tp::tank(1, 1), 1, 1, 1),
                tp::avoid_by_feeler(motion, rocks, 1, 1),
                tp::avoid_in_view(motion, rocks, 1, 1, 1));
  are<tp::Vec2>(tp::follow_path(motion, path, 1, 1, 1), tp::hug_wall(motion, path, 1, 1, 1),
                tp::follow_flow(motion, tp::FlowGrid(), 1));
  are<tp::Colour>(tp::heading_colour(v));
}

inline void followers(const tp::Motion<2>& motion, const tp::Path& path) {
  tp::PathProgress progress{.along = 1, .gap = 1};
  are<tp::Vec2>(tp::follow_path(motion, path, 1, 1, 1, progress));
  are<tp::Path::Place>(path.nearest(motion.position, 1, 1, motion.velocity));
}

inline void paths_and_flows(const tp::Vec2& v, const tp::Box2& area, tp::Drawing& drawing) {
  const tp::Path path({{0, 0}, {1, 0, 0}, v}, tp::Path::Ends::closed);
  const tp::Path::Place place = path.nearest(v);
  const tp::Coordinates point = path.at(place.along);
  use(place.point, place.tangent, path.points(), path.is_closed(), path.length());
  use(point.value, point.as<tp::Vec2>(), point.seen_from(v, tp::Space{}));
  tp::require_finite("point", point);
  tp::Path::sampled([&](double) { return v; }, 4, tp::Path::Ends::open).draw<tp::Vec2>(drawing, {});
  are<tp::Vec2>(tp::FlowGrid(area, {1, 1}, {point})(v),
                tp::FlowGrid(area, {1, 1}, [](const tp::Vec2& at) { return at; })(v));
}

inline void wander_points(const tp::Vec2& v, tp::Random& random) {
  tp::WanderPoint<tp::Vec2>{.bearing = v, .forward = v}.drift(v, 1, random);
}

struct Huddle {
  tp::Vec2 operator()(const auto&, const auto& mates) const { return mates.centre(); }
};

struct OwnPolicy {
  static constexpr bool branch_free = true;
  double radius = 1, view = 1, weight = 1;
  template <class Vec>
  using Memory = int;

  tp::Vec2 sense(const auto&, const auto&, const tp::Vec2& offset, double) const { return offset; }
  tp::Vec2 steer(const auto&, const auto&, const tp::Tally<tp::Vec2>& tally, int) const {
    return tally.sum * static_cast<double>(tally.count);
  }
  void after_move(const auto&, auto&, int& memory) const { ++memory; }
  void show(const auto&, auto&, int) const {}
  void show_scenery(auto&, const tp::Vec2&) const {}
};

inline auto every_policy() {
  using Rock = tp::Obstacle<>;
  const auto all = []<class... Policies>(Policies... policies) {
    return tp::Weighted<Policies...>(policies...);
  };
  return all(
      tp::Separate{.radius = 1, .weight = 1, .view = 1},
      tp::Align{.radius = 1, .weight = 1, .view = 1},
      tp::Cohere{.radius = 1, .weight = 1, .view = 1},
      tp::Brain<Huddle>{.radius = 1, .weight = 1, .view = 1, .think = {}},
      tp::Seek{.target = {}, .weight = 1}, tp::Flee{.threat = {}, .range = 1, .weight = 1},
      tp::Arrive{.target = {}, .slowing_radius = 1, .weight = 1},
      tp::Pursue<Rock>{.radius = 1, .weight = 1, .view = 1, .foresight = 1}, tp::Evade<Rock>{},
      tp::Wander{.distance = 1, .radius = 1, .jitter = 1, .weight = 1}, tp::Cruise{.weight = 1},
      tp::Gravity{.acceleration = {}, .weight = 1}, tp::Wind{.force = {}, .weight = 1},
      tp::Attractor{.centre = {}, .strength = 1, .closest = 1, .weight = 1}, tp::Repeller{},
      tp::AvoidWalls{
          .strength = 1, .closest = 1, .range = 1, .keep_speed = true, .weight = 1, .tank = {}},
      tp::AvoidByFeeler<Rock>{.lookahead = 1, .clearance = 1, .weight = 1},
      tp::AvoidInView<Rock>{.range = 1, .view = 1, .clearance = 1, .weight = 1},
      tp::FollowPath{.path = {}, .radius = 1, .lookahead = 1, .lead = 1, .weight = 1},
      tp::HugWall{.wall = {}, .offset = 1, .lookahead = 1, .lead = 1, .weight = 1},
      tp::FollowFlow<tp::FlowGrid>{.field = {}, .lookahead = 1, .weight = 1}, tp::Trail{.width = 1},
      tp::Tail{.points = 1, .every = 1, .width = 1}, tp::Priority<OwnPolicy, tp::Crowd>());
}

inline void combiners(tp::Weighted<tp::Seek, tp::Priority<tp::Flee>> steering) {
  steering.weight = steering.get<0>().weight + steering.get<tp::Flee>().weight;
  static_assert(std::is_same_v<tp::Boid, tp::Vehicle<tp::Separate, tp::Align, tp::Cohere>>);
  static_assert(std::is_same_v<tp::Boid3, tp::Vehicle3<tp::Separate, tp::Align, tp::Cohere>>);
  use(tp::BasicVehicle<3, float, tp::Seek>({0, 0, 0}, {1, 0, 0}));
}

struct Fish : tp::IVehicle<Fish, decltype(every_policy()), 2, double> {
  using IVehicle::IVehicle;
};

inline void vehicles(const tp::Vec2& v) {  // IVehicle
  const Fish::Settings settings{.max_speed = 1,
                                .max_force = 1,
                                .mass = 1,
                                .time_step = 1,
                                .size = 1,
                                .colour = {},
                                .steering = every_policy()};
  const Fish fish(v, v);
  const tp::Obstacle<2, double> rock(v, 1);
  use(fish.position, fish.velocity, fish.memory, fish.motion(settings), fish.colour(settings));
  use(rock.position, rock.radius, rock.bounds());
  tp::World<Fish, tp::Obstacle<>, tp::Scenery<Fish>, tp::FlockingTurtle<>> world({}, settings);
  world.step();
  use(tp::Scene(world));
}

struct Tortoise : tp::ITurtle<Tortoise, 3, double> {
  void walk(tp::Random& random) {
    face(position, 1);
    face_along(direction, 1);
    turn(1);
    turn(1, direction);
    random_turn(random, 1);
    are<tp::Segment3>(forward(1));
  }
};

inline void flocking_turtles(const tp::Vec2& v) {
  use(tp::FlockingTurtle<2, double>(v, v));
  check(tp::FlockingTurtle<>::Settings{
      .radius = 1, .separation = 1, .max_turn = 1, .wiggle = 1, .speed = 1, .pen = 1, .size = 1});
}

}  // namespace api
