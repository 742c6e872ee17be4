// Outlines for cutting: the time and the memory for ten times the shapes.
// Needs: libpolyclipping-dev libpugixml-dev

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <tropism/adapters/cutting.hpp>
#include <tropism/behaviors/branching.hpp>
#include <tropism/core/drawing.hpp>
#include <tropism/core/world.hpp>

#include "support/table.hpp"

namespace {

namespace tp = tropism;

/// Makes the input, and gives the work to be timed.
using Job = std::function<std::function<tp::Region()>(std::size_t count)>;

/// The first segments of the example branch-random.
tp::Drawing branches(std::size_t count) {
  using Twig = tp::Branch<tp::RandomTurns, tp::StopAtClearance>;
  const Twig::Settings settings;
  tp::World<Twig> world({.cell_size = settings.turning.length, .seed = 7}, settings);
  world.add(Twig{.position = {settings.turning.length, 0}});
  while (world.count() < 2 * count + 100 && world.now() < 1000) world.step();
  tp::Drawing drawing;
  tp::Scene(world).for_each([&](const tp::Figure& figure, const tp::FigureOrigin&) {
    if (figure.form == tp::Form::segment && drawing.size() < count)
      drawing.draw(tp::Segment2{figure.points[0].head<2>(), figure.points[1].head<2>()});
  });
  bench::check(drawing.size() == count, "the branches died out");
  return drawing;
}

/// Ten wandering trails, which wrap round a square whose area follows their length.
tp::Drawing trails(std::size_t count) {
  const double side = 4 * std::sqrt(static_cast<double>(count));
  tp::Random random(1);
  tp::Drawing drawing;
  for (int trail = 0; trail < 10; ++trail) {
    tp::Vec2 at = random.point_in(tp::Box2{{0, 0}, {side, side}}), way = random.direction();
    for (std::size_t i = 0; i < count / 10; ++i) {
      way = tp::rotated(way, random.uniform(-0.3, 0.3));
      drawing.draw(tp::Segment2{at, at + way});
      at += way;
      for (double& coordinate : at) coordinate -= side * std::floor(coordinate / side);
    }
  }
  return drawing;
}

Job thickening(tp::Drawing (*draw)(std::size_t), double width) {
  return [=](std::size_t count) {
    const auto drawing = std::make_shared<tp::Drawing>(draw(count));
    return [=] { return tp::thicken(*drawing, {.width = width}); };
  };
}

/// A plate, and round holes for it in rows of a hundred.
std::pair<tp::Region, tp::Region> plate_and_holes(std::size_t count) {
  tp::Drawing discs;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t row = i / 100;
    discs.draw(tp::Sphere<2>{tp::Vec2(double(i % 100), double(row)) * 10, 3});
  }
  const tp::Region holes = tp::thicken(discs);
  return {tp::Region(holes.bounds().grown(5)), holes};
}

/// The peak of a child process that does the job, in bytes.
double peak_memory(const Job& job, std::size_t count) {
  const pid_t child = fork();
  if (child == 0) _exit(job(count)().empty() ? 1 : 0);
  int status = 1;
  rusage usage{};
  bench::check(child > 0 && wait4(child, &status, 0, &usage) == child && status == 0,
               "the child failed");
  return static_cast<double>(usage.ru_maxrss);
}

void declare(const std::string& name, std::size_t most, const Job& job) {
  for (const std::size_t count : {most, most / 10})
    bench::measure(
        count == most ? name : name + ", a tenth",
        [=] {
          const auto work = job(count);
          tp::Region region;
          const double seconds = bench::seconds_of([&] { region = work(); });
          bench::check(region.area() > 0, name + " gave nothing");
          return seconds;
        },
        3);
  bench::milliseconds(name, name);
  bench::ratio(name + " / a tenth: time", name, name + ", a tenth", bench::at_most(13));
  bench::quantity(
      name + " / a tenth: peak memory", "x",
      [=] {
        const double base = peak_memory(job, 10);
        return (peak_memory(job, most) - base) / (peak_memory(job, most / 10) - base);
      },
      bench::at_most(13));
}

}  // namespace

void bench::declare_benchmarks() {
  declare("thicken 100,000 branches", 100'000, thickening(branches, 1));
  declare("thicken trails of 100,000 segments", 100'000, thickening(trails, 3));
  declare("subtract 10,000 circles from a plate", 10'000, [](std::size_t count) {
    return [both = plate_and_holes(count)] { return tp::subtract(both.first, both.second); };
  });
  declare("offset a plate with 10,000 holes", 10'000, [](std::size_t count) {
    const auto [plate, holes] = plate_and_holes(count);
    return [part = tp::subtract(plate, holes)] { return part.offset(0.1); };
  });
}
