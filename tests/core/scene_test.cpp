#include <tropism/core/drawing.hpp>
#include <tropism/core/world.hpp>

#include "support/helpers.hpp"

namespace scene_test {

struct Snail : tp::IAgent<Snail> {
  tp::Vec2 position = {0, 0};
  void update(auto& step) { step.draw(position); }
  void show(auto& canvas) const { canvas.draw(tp::Sphere{position, 1}); }
};

int figures_in(const tp::Scene& scene) {
  int count = 0;
  scene.for_each([&](const tp::Figure&, const tp::FigureOrigin&) { ++count; });
  return count;
}

TEST_CASE("a scene can be cut down to its marks, or to one kind or layer") {
  tp::World<Snail> world;
  world.add(Snail{});
  world.run(3);
  const tp::Scene scene = world;
  CHECK(figures_in(scene.only("Snail")) == 4);
  CHECK(figures_in(scene.only("Snail").marks()) == 3);
  CHECK_THROWS_WITH(scene.only("Slug"), mentions("'Slug'"));
  tp::Drawing drawing;
  drawing.draw(tp::Vec2(0, 0));
  drawing.layer("cut").draw(scene);
  CHECK(figures_in(tp::Scene(drawing).only("cut")) == 4);
  CHECK(figures_in(tp::Scene(drawing).only("Drawing")) == 1);
  CHECK_THROWS_WITH(tp::Scene(drawing).only("etch"), mentions("'etch'"));
}

}  // namespace scene_test
