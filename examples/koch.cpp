// The Koch snowflake, or one side of it.

#include <cstdio>
#include <tropism/app.hpp>
#include <tropism/fractals/koch.hpp>

namespace tp = tropism;

int main(int argc, char** argv) {
  int rounds = 5;
  double side = 1;
  double angle = 60;
  bool curve = false;

  tp::StillApp app("koch", "The Koch snowflake, or one side of it.", {.is_flat = true});
  app.option("--rounds", rounds, "Each makes every segment four", 0, 10);
  app.option("--side", side, "The length that each curve spans");
  app.option("--angle", angle, "Of a peak, in degrees; a negative one points inwards", -90, 90);
  app.flag("--curve", curve, "Draw one open curve");

  return app.run(argc, argv, [&](tp::Drawing& drawing) {
    tp::require_positive("side", side);
    const std::vector<tp::Vec2> points =
        curve ? tp::koch_curve({{0, 0}, {side, 0}}, rounds, tp::radians(angle))
              : tp::koch_snowflake(side, rounds, tp::radians(angle));
    const std::size_t segments = points.size() - (curve ? 1 : 0);
    for (std::size_t i = 0; i < segments; ++i) {
      const tp::Segment line{points[i], points[(i + 1) % points.size()]};
      const double turn = 2 * tp::pi * static_cast<double>(i) / static_cast<double>(segments);
      const double shade = std::round(16 - 16 * tp::cosine(turn)) / 32;
      drawing.draw(line, tp::blend(tp::Colour::hex(0x00a6a6), tp::Colour::hex(0x2b2d8f), shade));
    }
    std::printf("segments: %zu\n", segments);
  });
}
