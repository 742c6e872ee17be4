#include <tropism/physics/collisions.hpp>
#include <tropism/physics/link.hpp>
#include <tropism/physics/spring.hpp>

#include "use.hpp"

namespace api {

inline void transforms(const tp::Vec2& v, const tp::Vec3& w) {
  const tp::Rotation<2> rotation =
      tp::Rotation2(1) * tp::Rotation2(1, tp::SineTable<>{}) * tp::Rotation2::facing(v);
  const tp::Transform<2> transform =
      tp::Transform2{.translation = v, .rotation = rotation, .scale = 1};
  are<tp::Vec2>(rotation(v), rotation.undo(v), rotation.axis(0), (transform * transform)(v),
                transform.undo(v));
  check(tp::Transform3{w, tp::Rotation3(1, w)});
}

inline void solids(const tp::Vec2& v, const tp::Box2& box, const tp::Sphere<2>& disc,
                   tp::Drawing& drawing) {
  const tp::OrientedBox<2> plank{.centre = v, .half_size = v, .rotation = {}};
  const tp::Outline<double> outline{v, v, v};
  tp::Compound<2> compound;
  compound.add(disc).add(box).add(plank).add(outline, tp::Compound<2>::Offset{v}).add(compound);
  use(plank.corner(0), plank.reach_along(v), outline.vertices(), outline.area(), compound.size(),
      compound.any_part({}, [](const auto&) { return true; }));
  const tp::Placed<tp::Outline<>, 2, double> moved = tp::placed(outline, {v});
  are<tp::PlacedOutline<>>(moved, tp::placed(moved, moved.transform));
  are<tp::PlacedCompound<2>>(tp::placed(compound, {v}));
  use(moved.shape, tp::placed(disc, {v}).radius, tp::placed(box, {v}).rotation,
      tp::placed(plank, {v}).rotation);
  are<tp::Box2>(tp::bounding_box(plank), tp::bounding_box(outline), tp::bounding_box(moved),
                tp::bounding_box(compound));
  static_assert(tp::Solid<tp::Vec2> && tp::Solid<tp::Compound<3>>);
  are<bool>(tp::touches(compound, disc), tp::touches(v, plank, tp::torus(1, 1)));
  tp::draw_shape(drawing, compound, {});
}

inline void pairs(const std::vector<tp::Sphere<2>>& discs) {
  const std::vector<tp::TouchingPair<>> found = tp::touching_pairs(discs, discs, tp::Space{});
  use(tp::touching_pairs(discs), found[0].first, found[0].second, found[0].first_key,
      found[0].second_key, found[0].keys());
  using Tracker = tp::ContactTracker<>;
  Tracker tracker;
  const tp::ContactEvent<> event = tracker.update(tp::meals(found))[0];
  are<Tracker::Pair>(Tracker::Event(tracker.events()[0]),
                     event.phase == tp::ContactPhase::end ? found[0] : found[1]);
  static_assert(static_cast<int>(tp::ContactPhase::begin) == 0 &&
                static_cast<int>(tp::ContactPhase::persist) == 1);
}

inline void responses(tp::Vec2& v, const tp::Box2& box) {
  const tp::CollisionFilter filter{.category = 1, .mask = 1, .group = 0};
  const tp::Stature stature{.size = 1, .key = 1};
  are<bool>(filter.allows(filter), stature.yields_to(stature),
            tp::bounce_or_wrap(v, v, box, tp::Space{}));
  are<std::optional<tp::Vec2>>(tp::turn_away(stature, stature, v, 1));
}

struct Bug : tp::IParticle<Bug, 2, double> {
  tp::CollisionFilter filter;

  tp::Sphere<2> shape() const { return {position, 1}; }
  tp::Box2 bounds() const { return tp::bounding_box(shape()); }
  Vec interact(const auto& around) const {
    return tp::turn_away(*this, tp::touching(*this, around, tp::kind<Bug>), &Bug::mass, 1)
        .value_or(velocity);
  }
  void update(const Vec& push, auto& step) {
    IParticle::update(push + force * inverse_mass(), step);
    if (!locked && !is_fixed() && !tp::bounce_or_wrap(*this, step.space()))
      stop_at_walls(step.space(), 1);
    tp::eat(*this, step, handle(), [](const Bug&, auto&) {});
  }
};

struct Node : tp::IGraphNode<Node, 2, double> {};

inline void springs(tp::Handle<Bug> end) {
  tp::Spring<Bug> spring =
      tp::Spring<Bug>(end, end, 1, 1).constrained(1).minimum_distance().styled({});
  use(spring.a, spring.b, spring.rest, spring.strength, spring.max_move, spring.only_pushes,
      spring.style);
  check(spring, tp::SpringSettings{.relaxations = 1},
        tp::ParticleSettings<2>{.gravity = {0, 0}, .drag = 0, .time_step = 1});
  use(tp::Particle<3, float>({0, 0, 0}, 2));
}

inline void springs_in_units_of_time(tp::Handle<Bug> end) {
  are<std::optional<double>>(tp::Spring<Bug>(end, end, 1).elastic(1).stiffness);
  check(tp::ViscousSettings<2>{.gravity = {0, 0}, .drag = 0, .time_step = 0, .drag_rate = 1});
  use(tp::ViscousParticle<3, float>({0, 0, 0}, 2));
}

/// A new member of the base would take the value that is meant for `repulsion`.
inline void settings_by_position() {
  const auto [gravity, drag, time_step] = tp::ParticleSettings<>{};
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-braces"
  check(tp::GraphSettings<>{gravity, drag, time_step, 5, 20});
#pragma GCC diagnostic pop
}

inline void links(tp::Handle<Node> end) {
  const tp::Link<Node> link(end, end, 1, 1, {});
  use(link.a, link.b, link.rest, link.stiffness, link.style, tp::GraphNode<2>({0, 0}));
  check(link, tp::GraphSettings<2>{.repulsion = 1, .range = 1});
}

inline void physics_in_a_world() {
  tp::World<Bug, Node, tp::Spring<Bug>, tp::Link<Node>, tp::Contacts<Bug, Node>> world;
  world.step();
  use(world.only(tp::kind<tp::Contacts<Bug, Node>>).events(),
      tp::touching_pairs(world, tp::kind<Bug>, tp::kind<Node>), tp::Scene(world));
}

}  // namespace api
