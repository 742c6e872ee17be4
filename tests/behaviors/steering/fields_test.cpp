#include <map>
#include <tropism/behaviors/steering.hpp>
#include <tropism/core/world.hpp>
#include <tropism/io/checkpoint.hpp>
#include <tropism/random/noise.hpp>
#include <tropism/space/attractor_field.hpp>
#include <tropism/space/field.hpp>

#include "support/helpers.hpp"

namespace fields_test {

using tp::Vec2;
using tp::Vec2f;
using Flow = tp::FieldSum<tp::Slope<tp::Field<2>>, tp::CurlNoise, tp::AttractorField<2>,
                          tp::Field<2, Vec2>, tp::FlowGrid, Vec2>;
using Mote = tp::BasicVehicle<2, float, tp::FollowFlow<Flow>>;
using World = tp::World<Mote, tp::Scenery<Mote>>;

Flow& flow_of(Mote::Settings& settings) { return settings.steering.get<0>().field; }

/// Its first term is a bowl round (20, -10).
World make_world(double others, const tp::WorldSettings& base = {}) {
  const tp::Box2 area{{-100, -100}, {100, 100}};
  const tp::Field<2> bowl(
      area, {20, 20}, [](const Vec2& p) { return tp::squared_length(p - Vec2(20, -10)) / 100; });
  const tp::Noise noise{.scale = 40};
  Mote::Settings settings{.max_speed = 1, .max_force = 1};
  flow_of(settings) = tp::downhill(bowl) +
                      others * (tp::CurlNoise{.seed = 3, .scale = 30, .octaves = 2} +
                                tp::AttractorField<2>{{{{50, 50}, 2, 40}}, tp::Decay::gaussian} -
                                tp::Field<2, Vec2>(area, {3, 3}, tp::uphill(noise)) +
                                tp::FlowGrid(area, {1, 1}, {{0, 1}}) + Vec2(0.5, 0));
  World world(base, settings);
  world.add(tp::Scenery<Mote>());
  for (int i = 0; i < 30; ++i)
    world.add(Mote(world.random().point_in(area.grown(30)).cast<float>(), Vec2f(0, 0)));
  return world;
}

TEST_CASE("vehicles follow a field downhill, from inside it and outside") {
  World world = make_world(0);
  world.run(250);
  for (const Mote& mote : world.all(tp::kind<Mote>))
    REQUIRE(close_to(mote.position, Vec2f(20, -10), 2));
}

TEST_CASE("a sum of every kind of field steers alike on any threads, and after a checkpoint") {
  const ScratchFolder folder;
  World world = make_world(0.7), shared = make_world(0.7, threaded({}, 3)), plain = make_world(0);
  world.run(10);
  tp::save_checkpoint(folder / "a", world);
  World resumed = tp::load_checkpoint<World>(folder / "a");
  world.run(20);
  resumed.run(20);
  shared.run(30);
  plain.run(30);
  CHECK(resumed.hash() == world.hash());
  CHECK(shared.hash() == world.hash());
  CHECK(plain.hash() != world.hash());
}

TEST_CASE("scenery shows each term of a sum that can be shown") {
  const World world = make_world(1);
  std::map<tp::Form, int> forms;
  tp::Scene(world).for_each([&](const tp::Figure& figure, const auto&) { ++forms[figure.form]; });
  CHECK(forms[tp::Form::image] == 1);
  CHECK(forms[tp::Form::point] == 1);
  CHECK(forms[tp::Form::arrow] == 9 + 1 + 30);
}

}  // namespace fields_test
