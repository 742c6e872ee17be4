// solidify on the branch-3d example: its triangles, its error, and ten times the segments.

#include "../tests/support/solids.hpp"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <memory>
#include <tropism/behaviors/branching.hpp>
#include <tropism/core/drawing.hpp>
#include <tropism/core/world.hpp>
#include <tropism/io/solidify.hpp>

#include "support/table.hpp"

namespace {

namespace tp = tropism;
using Lines = std::vector<tp::Segment3>;

/// The example's run, which goes on past its 150 steps until it has `least` segments.
Lines branches(std::size_t least) {
  using Twig = tp::Branch<tp::SpatialTurns, tp::StopAtClearance>;
  const Twig::Settings settings;
  tp::World<Twig> world({.cell_size = settings.turning.length, .seed = 19}, settings);
  world.add(Twig{.position = {settings.turning.length, 0, 0}});
  Lines lines;
  while (world.now() < 150 || lines.size() < least) {
    bench::check(world.now() < 3000, "the branches stopped growing");
    for (int i = 0; i < 10; ++i) world.step();
    lines.clear();
    tp::Scene(world).for_each([&](const tp::Figure& figure, const tp::FigureOrigin&) {
      lines.push_back({figure.points.front(), figure.points.back()});
    });
  }
  return lines;
}

tp::Mesh solid_of(std::span<const tp::Segment3> lines) {
  tp::Drawing drawing;
  for (const tp::Segment3& line : lines) drawing.draw(line);
  tp::Mesh mesh = tp::solidify(drawing, {.min_radius = 0.5});
  bench::check(mesh.is_closed(), "the solid is open");
  return mesh;
}

struct Cost {
  double seconds, memory;  ///< on all processors together, and the peak in the system's unit
};

/// Of a child process. A large solid takes so long that one run gives both.
Cost cost_of(std::span<const tp::Segment3> lines) {
  const pid_t child = fork();
  if (child == 0) {
    solid_of(lines);
    _exit(0);
  }
  int status = 1;
  rusage usage{};
  bench::check(child > 0 && wait4(child, &status, 0, &usage) == child && status == 0,
               "the child failed");
  const auto seconds = [](const timeval& time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  };
  return {seconds(usage.ru_utime) + seconds(usage.ru_stime), static_cast<double>(usage.ru_maxrss)};
}

void declare_scaling() {
  const auto costs = std::make_shared<std::vector<Cost>>();  // of 1, 1,000, 10,000 and 100,000
  const auto growth = [costs](std::size_t to, double Cost::*part) {
    if (costs->empty()) {
      const Lines lines = branches(100'000);
      for (const std::size_t count : {1U, 1000U, 10'000U, 100'000U})
        costs->push_back(cost_of(std::span(lines).first(count)));
    }
    const auto over_base = [&](std::size_t i) { return (*costs)[i].*part - (*costs)[0].*part; };
    return over_base(to) / over_base(to - 1);
  };
  for (const std::size_t to : {2U, 3U}) {
    const std::string sizes = to == 2 ? "10,000 segments / 1,000" : "100,000 segments / 10,000";
    bench::quantity(
        "solidify, processor time: " + sizes, "x", [=] { return growth(to, &Cost::seconds); },
        bench::at_most(13));
    bench::quantity(
        "solidify, peak memory: " + sizes, "x", [=] { return growth(to, &Cost::memory); },
        bench::at_most(13));
  }
}

void declare_example() {
  const auto lines = std::make_shared<Lines>(branches(0));
  const auto mesh = std::make_shared<tp::Mesh>();
  bench::quantity("branch-3d --strut 1: time to solidify", " s",
                  [=] { return bench::seconds_of([&] { *mesh = solid_of(*lines); }); });
  bench::quantity(
      "branch-3d --strut 1: triangles for each segment", "",
      [=] {
        bench::check(tp::count_shells(*mesh) == 1, "the solid is in pieces");
        return static_cast<double>(mesh->triangles().size()) / static_cast<double>(lines->size());
      },
      bench::at_most(120));
  bench::quantity(
      "branch-3d --strut 1: greatest error, in radii", "",
      [=] { return solids::worst_error(*mesh, *lines, 0.5); }, bench::at_most(0.1));
}

}  // namespace

void bench::declare_benchmarks() {
  declare_scaling();
  declare_example();
}
