// Agents inside Box2D. The engine is stepped as a dynamic; agents own its bodies and steer them.
// Needs: libbox2d-dev

#include <box2d/box2d.h>

#include <cstdio>
#include <memory>
#include <tropism/app.hpp>
#include <tropism/behaviors/boids.hpp>

namespace tp = tropism;

constexpr float frame = 1 / 60.F;
constexpr int16 school = -1;  // fixtures that share a negative group pass through each other

tp::Vec2 ours(const b2Vec2& v) { return {v.x, v.y}; }
b2Vec2 theirs(const tp::Vec2& v) { return {static_cast<float>(v[0]), static_cast<float>(v[1])}; }

void draw_body(auto& canvas, const b2Body& body, const tp::Colour& colour) {
  for (const b2Fixture* part = body.GetFixtureList(); part != nullptr; part = part->GetNext()) {
    if (const auto* disc = dynamic_cast<const b2CircleShape*>(part->GetShape())) {
      canvas.draw(tp::Sphere{ours(body.GetWorldPoint(disc->m_p)), disc->m_radius}, colour);
    } else if (const auto* polygon = dynamic_cast<const b2PolygonShape*>(part->GetShape())) {
      std::vector<tp::Vec2> corners(polygon->m_count);
      for (int i = 0; i < polygon->m_count; ++i)
        corners[i] = ours(body.GetWorldPoint(polygon->m_vertices[i]));
      canvas.draw(tp::Polygon{corners}, colour);
    }
  }
}

struct Fish;

// What Box2D's user data leads to. A handle stays valid when the world moves its agents.
struct Label {
  tp::Handle<Fish> owner;  // nobody, for a toy
  tp::Colour colour;
};

// Box2D is locked while it reports contacts, so they are noted here and acted on afterwards.
struct Engine : b2ContactListener {
  b2World world{{0, -10}};
  std::vector<Label> labels;
  std::vector<std::pair<tp::Handle<Fish>, tp::Colour>> touches;

  Engine() { world.SetContactListener(this); }
  const Label& label(b2Body* body) const { return labels[body->GetUserData().pointer]; }

  void BeginContact(b2Contact* contact) override {  // NOLINT(readability-identifier-naming)
    b2Body* fish = contact->GetFixtureA()->GetBody();
    b2Body* toy = contact->GetFixtureB()->GetBody();
    if (!label(fish).owner) std::swap(fish, toy);
    if (label(fish).owner && toy->GetType() == b2_dynamicBody)
      touches.emplace_back(label(fish).owner, label(toy).colour);
  }

  b2Body* body(b2Vec2 position, const Label& own, b2BodyType type = b2_dynamicBody) {
    b2BodyDef plan;
    plan.type = type;
    plan.position = position;
    plan.userData.pointer = labels.size();
    labels.push_back(own);
    return world.CreateBody(&plan);
  }
};

void add_box(b2Body* body, b2Vec2 half, b2Vec2 centre = {0, 0}) {
  b2PolygonShape shape;
  shape.SetAsBox(half.x, half.y, centre, 0);
  body->CreateFixture(&shape, 1);
}

void add_disc(b2Body* body, float radius, b2Vec2 centre = {0, 0}) {
  b2CircleShape shape;
  shape.m_p = centre;
  shape.m_radius = radius;
  body->CreateFixture(&shape, 1);
}

// It flocks through the spatial hash, and hands the force to its body instead of moving itself.
struct Fish : tp::IVehicle<Fish, tp::Weighted<tp::Separate, tp::Align, tp::Cohere>> {
  using IVehicle::IVehicle;
  b2Body* body = nullptr;
  tp::Colour colour = tp::Colour::hex(0x9aa5b1);

  // Box2D is not thread-safe, so the force goes by request.
  void update(const tp::Vec2& steering, auto& step) {
    const tp::Vec2 cruise = tp::with_length(velocity, step.settings().max_speed) - velocity;
    step.request([this, push = theirs(steering + cruise)](auto&) {
      body->ApplyForceToCenter(body->GetMass() * push, true);
    });
  }

  void show(auto& canvas) const {
    canvas.draw(tp::Arrow{position, tp::with_length(velocity, 0.9)}, colour);
  }

  void fields(auto& field) {
    IVehicle::fields(field);
    field("tint", colour);
  }
};

struct Physics : tp::IDynamics<Physics> {
  std::unique_ptr<Engine> engine = std::make_unique<Engine>();
  b2MouseJoint* hand = nullptr;
  std::size_t recoloured = 0;

  void update(auto& turn) {
    // The paddle is pulled along, so that it meets things with a real velocity.
    const double time = static_cast<double>(turn.now()) * frame;
    hand->SetTarget(theirs({20 + 13 * tp::sine(0.7 * time), 4 + 1.5 * tp::sine(1.9 * time)}));
    engine->world.Step(frame, 8, 3);
    for (const Fish& fish : turn.all(tp::kind<Fish>)) {
      turn.edit(fish).position = ours(fish.body->GetPosition());
      turn.edit(fish).velocity = ours(fish.body->GetLinearVelocity());
    }
    for (const auto& [fish, colour] : engine->touches) turn.edit(fish)->colour = colour;
    recoloured += engine->touches.size();
    engine->touches.clear();
  }

  void show(auto& canvas) const {
    for (b2Joint* joint = engine->world.GetJointList(); joint != nullptr; joint = joint->GetNext())
      canvas.draw(tp::Segment{ours(joint->GetAnchorA()), ours(joint->GetAnchorB())});
    for (b2Body* body = engine->world.GetBodyList(); body != nullptr; body = body->GetNext())
      if (!engine->label(body).owner) draw_body(canvas, *body, engine->label(body).colour);
  }
};

Physics build_toys() {
  Physics physics;
  Engine& engine = *physics.engine;
  const auto paint = [](std::uint32_t rgb) { return Label{{}, tp::Colour::hex(rgb)}; };

  b2Body* tank = engine.body({20, 12}, paint(0x323f4b), b2_staticBody);
  for (const float side : {-1.F, 1.F}) {
    add_box(tank, {20.4F, 0.2F}, {0, 12.2F * side});
    add_box(tank, {0.2F, 12.4F}, {20.2F * side, 0});
  }

  b2Body* mill = engine.body({9, 15}, paint(0xd8433b));  // a compound body on a driven axle
  add_box(mill, {4.5F, 0.3F});
  add_box(mill, {0.3F, 4.5F});
  add_disc(mill, 0.9F);
  b2RevoluteJointDef axle;
  axle.Initialize(tank, mill, mill->GetPosition());
  axle.enableMotor = true;
  axle.motorSpeed = 0.9F;
  axle.maxMotorTorque = 5000;
  engine.world.CreateJoint(&axle);

  b2Body* above = tank;  // a chain of beads on distance joints
  for (const float x : {30.F, 33.F, 36.F}) {
    b2Body* bead = engine.body({x, 22}, paint(0x1d8a8a));
    add_disc(bead, 1.1F);
    b2DistanceJointDef rod;
    rod.Initialize(above, bead, above == tank ? b2Vec2(26, 24) : above->GetPosition(), {x, 22});
    engine.world.CreateJoint(&rod);
    above = bead;
  }

  b2Body* paddle = engine.body({20, 4}, paint(0xe8a33a));
  add_box(paddle, {3.2F, 0.35F});
  paddle->SetAngularDamping(0.5F);
  b2MouseJointDef hand;
  hand.bodyA = tank;
  hand.bodyB = paddle;
  hand.collideConnected = true;
  hand.target = paddle->GetPosition();
  hand.maxForce = 1000 * paddle->GetMass();
  b2LinearStiffness(hand.stiffness, hand.damping, 2, 0.7F, tank, paddle);
  physics.hand = static_cast<b2MouseJoint*>(engine.world.CreateJoint(&hand));
  return physics;
}

void add_fish(auto& world, Engine& engine) {
  const tp::Vec2 position = world.random().point_in(tp::Box2{{15, 7}, {38, 19}});
  const auto fish = world.add(Fish(position, world.random().direction()));
  b2Body* body = world.edit(fish)->body = engine.body(theirs(position), {fish, {}});
  body->SetGravityScale(0);
  body->SetLinearVelocity(theirs(world.find(fish)->velocity));
  b2CircleShape shape;
  shape.m_radius = 0.3F;
  b2FixtureDef fixture;
  fixture.shape = &shape;
  fixture.density = fixture.restitution = 1;
  fixture.friction = 0;
  fixture.filter.groupIndex = school;
  body->CreateFixture(&fixture);
}

int main(int argc, char** argv) {
  std::size_t count = 300;
  tp::App app("box2d-toys", "Fish take the colour of the last toy they touched.", {.steps = 600});
  app.option("--count", count, "Fish", tp::Footprint::of<Fish>());
  app.refuse_checkpoints();

  return app.guard(argc, argv, [&] {
    const Fish::Settings steering{
        .max_speed = 6,
        .max_force = 8,
        .steering = {{.radius = 1.1, .weight = 2.2}, {.radius = 2.5}, {.radius = 2.5}}};
    tp::World<Fish, Physics> world(app.world({.cell_size = 2.5}), steering);
    world.add(build_toys());
    for (std::size_t i = 0; i < count; ++i) add_fish(world, *world.only(tp::kind<Physics>).engine);
    world.run(app.steps(), [&](auto&) { app.record(world); });
    std::printf("touches: %zu\n", world.only(tp::kind<Physics>).recoloured);
    app.print_hash(world.hash());
    app.write(world);
  });
}
