// Writes a file of each format into the present folder, and reads back those that have a reader.
// Every platform must leave the same names and bytes.

#include <filesystem>
#include <tropism/behaviors/steering/orca.hpp>
#include <tropism/core/drawing.hpp>
#include <tropism/fractals/tree.hpp>
#include <tropism/io/3mf.hpp>
#include <tropism/io/csv.hpp>
#include <tropism/io/dxf.hpp>
#include <tropism/io/edge_list.hpp>
#include <tropism/io/glb.hpp>
#include <tropism/io/html.hpp>
#include <tropism/io/obj.hpp>
#include <tropism/io/patterns.hpp>
#include <tropism/io/plotter.hpp>
#include <tropism/io/read_csv.hpp>
#include <tropism/io/recorder.hpp>
#include <tropism/io/rle.hpp>
#include <tropism/io/solidify.hpp>
#include <tropism/io/stl.hpp>
#include <tropism/io/svg.hpp>
#include <tropism/random/noise.hpp>
#include <tropism/space/field.hpp>
#include <tropism/space/walking_field.hpp>

#include "../fuzz/zoo.hpp"

namespace {

namespace tp = tropism;

/// No code page has both of its letters.
const std::string accented = "\xc3\xa9\xe6\x9c\xa8";

void require(bool holds, const char* what) {
  if (!holds) throw tp::Error(what);
}

void write_text(const tp::FilePath& path, std::string_view text) {
  tp::detail::OutputFile file(path);
  file.write(text);
  file.commit();
}

void write_pictures(const std::string& name, const tp::Scene& scene) {
  tp::write_svg(name + ".svg", scene, {.title = accented, .taper = 0.25});
  tp::write_plotter_svg(name + "-plot.svg", scene);
  tp::write_dxf(name + ".dxf", scene);
  tp::write_obj(name + ".obj", scene, {.tube_radius = 0.1, .taper = 0.25});
  tp::write_glb(name + ".glb", scene, {.tube_radius = 0.1});
  tp::write_html(name + ".html", scene);
  tp::write_csv(name + ".csv", scene);
}

/// A run that is saved, loaded and recorded across the break.
void write_run() {
  const std::string checkpoint = accented + ".checkpoint", table = accented + "-counts.csv";
  zoo::World world = zoo::stocked({.threads = 3, .grain = 1});
  tp::Film film;
  world.run(10, [&](const auto&) { film.record(world); });
  tp::write_html("film.html", film);
  tp::save_checkpoint(checkpoint, world);
  tp::Recorder(world, table).add_count("mice", tp::kind<zoo::Mouse>).run(10);

  auto loaded = tp::load_checkpoint<zoo::World>(checkpoint);
  loaded.run(5);
  tp::Recorder recorder(loaded, table, {.resume = true});
  recorder.add_count("mice", tp::kind<zoo::Mouse>).run(5);
  require(loaded.hash() == world.hash(), "the loaded run went another way");
  tp::write_chart("chart.svg", recorder.chart());
  write_pictures("zoo", world);
}

void write_solids() {
  tp::Drawing drawing;
  for (const auto& limb : tp::grow_tree<3>({.levels = 3, .jitter = 0.4})) drawing.draw(limb.line);
  write_pictures("tree", drawing);
  const tp::Mesh mesh = tp::solidify(drawing, {.min_radius = 3, .blend = 1, .tolerance = 0.25});
  tp::write_stl("tree.stl", mesh);
  tp::write_3mf("tree.3mf", mesh);
}

void write_and_read() {
  tp::Random random(1);
  tp::Life cells = tp::make_life(tp::parse_rule("B3/S23:T40,30"));
  cells.scatter(random, 0.4);
  tp::write_rle(accented + ".rle", cells);
  tp::write_rle("again.rle", tp::read_pattern(accented + ".rle"));

  tp::write_edge_list("links.csv", tp::erdos_renyi(30, 4, random));
  tp::write_edge_list("links.txt", tp::read_edge_list("links.csv"));

  std::string wide = "\xff\xfe";  // UTF-16, as Excel saves it
  for (const char c : std::string_view("x\ty\r\n0.1\t-2e-300\r\n")) wide += {c, '\0'};
  write_text("wide.txt", wide);
  require(tp::read_points("wide.txt") == std::vector<tp::Vec2>{{0.1, -2e-300}},
          "a point was misread");
}

/// Methods that have no golden hash, to the last bit.
void write_numbers() {
  std::string text;
  const auto put = [&text](const auto& numbers) {
    for (const double x : numbers)
      text += tp::detail::join({std::bit_cast<std::uint64_t>(x), "\n"});
  };
  const tp::Box2 area{{0, 0}, {20, 12}};
  tp::Field<2> heat(area, {20, 12}, tp::Noise{.scale = 3});
  for (const double time_step : {0.1, 2.0, 500.0}) {
    heat.diffuse({.rate = 1, .decay = 0.001}, time_step);
    put(heat.values());
  }

  struct Walker {
    tp::Vec2 position, velocity;
    double radius = 0.25;
  };
  tp::Random random(1);
  std::vector<Walker> walkers(100);
  for (Walker& walker : walkers) walker = {random.point_in(area), random.direction()};
  const tp::Region room(tp::Region(area).loops(), {{{10, 0}, {9, 8}}});
  const tp::WalkingField ways(room, {{18, 2}}, {.clearance = 0.25, .cell_size = 0.5});
  for (const Walker& walker : walkers)
    put(tp::orca(walker, ways.direction(walker.position), walkers, {}, room));
  write_text("numbers.txt", text);
}

void replace_files() {
  const std::string name = accented + ".txt";
  write_text(name + ".0.part", "another writer's, which must be left alone\n");
  write_text(name, "first\n");
  write_text(std::filesystem::path(std::u8string(name.begin(), name.end())), "second\n");
  tp::detail::OutputFile(name).write("abandoned\n");
  require(tp::detail::read_whole_file(name, 100) == "second\n", "the file was not replaced");
  try {
    write_text("no folder/" + name, "");
  } catch (const tp::Error& error) {
    write_text("refusal.txt", error.what());
  }
}

}  // namespace

int main() {
  write_run();
  write_solids();
  write_and_read();
  write_numbers();
  replace_files();
}
