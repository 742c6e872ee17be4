// A recursive tree, with leaves at the tips.

#include <cstdio>
#include <tropism/app.hpp>
#include <tropism/fractals/tree.hpp>

namespace tp = tropism;

template <int Dim>
void draw_tree(tp::Drawing& drawing, const tp::TreeSettings& settings, double leaf_radius,
               tp::Random random) {
  const std::vector<tp::Limb<Dim>> limbs = tp::grow_tree<Dim>(settings, random);
  std::vector<double> weights{16};
  for (const auto& limb : limbs) {
    if (limb.depth == weights.size()) weights.push_back(std::fmax(weights.back() * 0.7, 0.3));
    drawing.draw(limb.line, {tp::Colour::hex(0x3b2a20), weights[limb.depth]});
  }
  std::size_t tips = 0;
  for (const auto& limb : limbs) {
    if (!limb.is_tip) continue;
    ++tips;
    const tp::Colour colour = tp::blend(tp::Colour::hex(0xc2361f, 0.85),
                                        tp::Colour::hex(0xf4b223, 0.85), random.uniform());
    if (leaf_radius > 0) drawing.draw(tp::Sphere{limb.line.b, leaf_radius}, colour);
  }
  std::printf("branches: %zu\ntips: %zu\n", limbs.size(), tips);
}

int main(int argc, char** argv) {
  tp::TreeSettings settings{.shrink = 0.8, .jitter = 0.45};
  double angle = 24;
  double leaf_radius = 4.5;
  bool in_3d = false;

  tp::StillApp app("tree", "A recursive tree, with leaves at the tips.", {.is_random = true});
  app.option("--levels", settings.levels, "The trunk is the first");
  app.slider("--levels", 1, 16);
  app.option("--forks", settings.forks, "Branches that grow from each");
  app.slider("--forks", 1, 4);
  app.option("--length", settings.length, "Of the trunk");
  app.option("--shrink", settings.shrink, "A branch's length, over its parent's", 0, 1);
  app.option("--angle", angle, "From a branch to its children, in degrees");
  app.option("--jitter", settings.jitter, "How much lengths and angles vary", 0, 1);
  app.option("--leaf-radius", leaf_radius, "0 leaves it bare");
  app.flag("--3d", in_3d, "Grow in three dimensions");

  return app.run(argc, argv, [&](tp::Drawing& drawing) {
    tp::require_between("angle", angle, -180, 180);
    tp::require_non_negative("leaf-radius", leaf_radius);
    settings.angle = tp::radians(angle);
    (in_3d ? draw_tree<3> : draw_tree<2>)(drawing, settings, leaf_radius, app.random());
  });
}
