// Needs: libpolyclipping-dev libpugixml-dev

#if defined(HAS_DRAWINGS)
#include <tropism/adapters/read_floor_plan.hpp>

#include "reading.hpp"

namespace floor_plan_test {

using namespace reading;

tp::FloorPlan plan_of(Reader& reader, const std::string& text,
                      const tp::FloorPlanSettings& settings = {}) {
  return reader.read(text, [&](const auto& path, const tp::DrawingSettings& drawing) {
    return tp::read_floor_plan(path, drawing, settings);
  });
}

std::string in_metres(const std::string& entities) { return dxf(entities, "", "", 6); }

/// 1 m wide, from (x, 9.5).
std::string exit_at(double x, const std::string& layer = "EXITS") {
  return line(x, 9.5, x, 10.5) + " 8 " + layer;
}

/// 20 m square inside.
std::string hall(double wall) { return square(0, 0, 20) + square(-wall, -wall, 20 + 2 * wall); }

bool has_way_out(const tp::FloorPlan& plan) {
  const tp::Segment2 goal = plan.goals().at(0);
  return !plan.site().first_hit(tp::Segment2{{10, 10}, (goal.a + goal.b) / 2});
}

TEST_CASE("thick walls are not the floor, and an exit anywhere in one goes through it") {
  for (const auto& [wall, x] : {std::pair(0.7, -0.35), {0.7, 0}, {1.2, -1.2}}) {
    CAPTURE(wall, x);
    Reader reader;
    const tp::FloorPlan plan = plan_of(reader, in_metres(hall(wall) + exit_at(x)));
    CHECK(reader.notes.empty());
    CHECK(plan.floor_area() == Approx(400).epsilon(0.02));
    CHECK(says(plan.summary(), "1 exit, 1 m wide; closed shapes are solid"));
    CHECK(has_way_out(plan));
    CHECK(plan.goals()[0].a[0] < -wall - 0.4);
    tp::Random random(1);
    const tp::Box2 inside{{0.2, 0.2}, {19.8, 19.8}};
    for (const tp::Vec2& place : plan.places(20, 0.2, random)) CHECK(inside.contains(place));
  }
}

TEST_CASE("a building round a courtyard is a floor, and either guess can be overruled") {
  Reader reader;
  const std::string cloister = in_metres(hall(3) + exit_at(-3));
  CHECK(says(plan_of(reader, cloister).summary(), "26 x 26 m, with 276 square metres of floor"));
  CHECK(plan_of(reader, cloister, {.solid = true}).is_indoors({10, 10}));
  CHECK_FALSE(
      plan_of(reader, in_metres(hall(1) + exit_at(-1)), {.solid = false}).is_indoors({10, 10}));
  CHECK_THROWS_WITH(plan_of(reader, in_metres(line(0, 0, 9, 9)), {.solid = false}),
                    mentions("no closed shape"));
}

TEST_CASE("the unit that a plan's note advises gives its true size") {
  const std::string sheet = R"(<svg width="130mm" height="80mm" viewBox="0 0 26000 16000">)"
                            R"(<path d="M0 0H24600V14000H0Z"/></svg>)";
  Reader reader;
  plan_of(reader, sheet);
  CHECK(says(reader.notes, "123 m across, at a `unit` of 5;"));
  CHECK(says(reader.notes, ", 1 at 1:200"));
  reader.settings.unit = 1;
  CHECK(says(plan_of(reader, sheet).summary(), "24.6 x 14 m"));
  reader.settings.unit = 200;
  CHECK_THROWS_WITH(plan_of(reader, sheet), mentions("4920 m across") && mentions(", 1 at 1:200"));
}

TEST_CASE("a plan's notes blame an exit that is on another layer, or off its wall") {
  for (const std::string& walls : {square(0, 0, 20), hall(0.3)}) {
    Reader reader;
    const std::string misnamed = in_metres(walls + exit_at(0, "A-EXIT"));
    plan_of(reader, misnamed);
    CHECK(says(reader.notes, "no lines on the layer 'exits' (its layers are '0' and 'A-EXIT')"));
    CHECK(has_way_out(plan_of(reader, misnamed, {.exits = "a-exit"})));
    CHECK(reader.notes.empty());
    CHECK_FALSE(has_way_out(plan_of(reader, in_metres(walls + exit_at(-1.5)))));
    CHECK(says(reader.notes, "the exit at (-1.5, 10) is outdoors"));
    CHECK(has_way_out(plan_of(reader, in_metres(walls + exit_at(5)))));
    CHECK(reader.notes.empty());
  }
}

TEST_CASE("an exit that is too far inside to open its wall has its goal indoors") {
  Reader reader;
  for (const std::string& walls : {square(0, 0, 20), hall(0.2)})
    CHECK(has_way_out(plan_of(reader, in_metres(walls + exit_at(0.7)))));
}

std::string svg_plan(const std::string& walls, const std::string& exits) {
  return R"(<svg width="20000mm" height="20000mm" viewBox="0 0 20 20">)"
         R"(<g id="walls" fill="none" stroke="black">)" +
         walls + R"(</g><g id="exits" stroke="red">)" + exits + "</g></svg>";
}

TEST_CASE("a thin closed shape is one exit, and a thick one across a wall is refused") {
  Reader reader;
  const std::string room = R"(<rect width="20" height="20"/>)";
  for (const std::string fill : {"red", "none"}) {
    const std::string bar = R"(<rect x="9" y="-.1" width="1" height=".2" fill=")" + fill + "\"/>";
    const tp::FloorPlan plan = plan_of(reader, svg_plan(room, bar));
    CHECK(says(plan.summary(), "1 exit, 1 m wide"));
    CHECK(plan.floor_area() == Approx(400).epsilon(0.02));
    CHECK(has_way_out(plan));
  }
  CHECK_THROWS_WITH(plan_of(reader, svg_plan(room, R"(<circle cx="9" r=".5"/>)")),
                    mentions("draw each exit as one line"));
}

TEST_CASE("rooms that abut keep the wall between them") {
  Reader reader;
  for (const std::string& other : {square(20, 0, 20), square(20, 8, 4), square(20, 9, 20)}) {
    const tp::FloorPlan plan = plan_of(reader, in_metres(square(0, 0, 20) + other + exit_at(0)));
    CHECK(plan.site().first_hit(tp::Segment2{{19, 10}, {21, 10}}).has_value());
    CHECK(plan.is_indoors({21, 10}));
    CHECK(has_way_out(plan));
  }
}

}  // namespace floor_plan_test
#endif
