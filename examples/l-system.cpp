// An L-system, with rules from the command line:
//
//     examples/run l-system --axiom F --rule 'F -> F+F--F+F' --angle 60 --rounds 4

#include <algorithm>
#include <cstdio>
#include <tropism/app.hpp>
#include <tropism/fractals/l_system.hpp>
#include <tropism/fractals/trace.hpp>

namespace tp = tropism;

/// From dark at the root to bright at the farthest tip.
template <int Dim>
void draw_word(tp::Drawing& drawing, const std::string& word, const tp::TraceSettings& turtle) {
  const std::vector<tp::Limb<Dim>> limbs = tp::trace<Dim>(word, turtle);
  std::uint32_t deepest = 1;
  for (const auto& limb : limbs) deepest = std::max(deepest, limb.depth);
  for (const auto& limb : limbs) {
    const double shade = std::round(32.0 * limb.depth / deepest) / 32;
    drawing.draw(limb.line, tp::blend(tp::Colour::hex(0x10343f), tp::Colour::hex(0x5fb336), shade));
  }
}

int main(int argc, char** argv) {
  std::string axiom = "X";
  std::vector<std::string> rules = {"X -> F+[[X]-X]-F[-FX]+X; F -> FF"};
  int rounds = 6;
  double angle = 25;
  double heading = 90;
  tp::TraceSettings turtle;
  std::size_t limit = tp::LSystem::default_limit;
  bool print = false;

  tp::StillApp app(
      "l-system",
      "An L-system. F and G draw, f moves, + - turn, & ^ pitch, \\ / roll, | turns round, "
      "and [ ] save and restore the turtle.",
      {.is_random = true});
  app.option("--axiom", axiom, "The first word");
  app.option("--rule", rules, "As in 'F -> FF', or with a weight 'F (2) -> FF'; repeatable");
  app.option("--rounds", rounds, "Of rewriting");
  app.slider("--rounds", 1, 8);
  app.option("--angle", angle, "Of a turn, in degrees");
  app.slider("--angle", 0, 180);
  app.option("--heading", heading, "At the start, in degrees from +x");
  app.option("--length", turtle.step, "Of a line");
  app.option("--draws", turtle.draws, "The symbols that draw a line");
  app.option("--limit", limit, "On the length of a word");
  app.flag("--print", print, "Print the last word");

  return app.run(argc, argv, [&](tp::Drawing& drawing) {
    std::string text;
    for (const std::string& rule : rules) text += rule + ';';
    tp::require_positive("length", turtle.step);
    turtle.angle = tp::radians(angle);
    turtle.heading = tp::radians(heading);

    const std::string word = tp::LSystem(axiom, text).expand(rounds, app.random(), limit);
    if (word == axiom && rounds > 0 && !app.was_given("--axiom"))
      throw tp::Error("no --rule rewrites X, so the rules need an --axiom");
    (tp::needs_3d(word) ? draw_word<3> : draw_word<2>)(drawing, word, turtle);
    if (word.find('[') != std::string::npos && !app.was_given("--taper")) app.picture.taper = 0.2;
    if (print) std::printf("word: %s\n", word.c_str());
    std::printf("symbols: %zu\nsegments: %zu\n", word.size(), drawing.size());
    if (drawing.size() == 0) std::fputs("l-system: no symbol draws a line; see --draws\n", stderr);
  });
}
