// A coral that fills a mesh, or covers it, by space colonisation.
// Needs: libassimp-dev libminizip-dev

#include <algorithm>
#include <cstdio>
#include <tropism/adapters/read_mesh.hpp>
#include <tropism/app.hpp>
#include <tropism/behaviors/filling/colony.hpp>
#include <tropism/behaviors/filling/scatter.hpp>

namespace tp = tropism;

using Vein = tp::Vein<3>;

void print_colony(const auto& world) {
  std::size_t roots = 0;
  double length = 0, thickest = 0;
  for (const Vein& vein : world.all(tp::kind<Vein>)) {
    const Vein* parent = world.find(vein.parent);
    roots += parent == nullptr ? 1 : 0;
    length += parent == nullptr ? 0 : tp::length(vein.position - parent->position);
    thickest = std::max(thickest, vein.radius);
  }
  std::printf("nodes: %zu\nroots: %zu\nlength: %.6g\nlargest radius: %.6g\n",
              world.count(tp::kind<Vein>), roots, length, thickest);
  std::printf("attractors left: %zu\nfinished: %s\n", world.shared().attractors_left(),
              world.count_awake() == 0 ? "yes" : "no");
}

int main(int argc, char** argv) {
  std::string mesh_file;
  int count = 1500;
  double influence = 2.5;
  bool on_surface = false, y_is_up = false;
  tp::MeshSettings reading;
  tp::VeinSettings veins{
      .exponent = 3.4, .thin = tp::Colour::hex(0xffc49a), .thick = tp::Colour::hex(0xd01f3c)};

  tp::App app("coral", "A coral that fills a mesh, or covers it, by space colonisation.",
              {.steps = 100'000, .finishes = true});
  app.refuse("--taper");
  app.input("--mesh", mesh_file, "OBJ, STL, or another format of mesh");
  app.option("--unit", reading.unit, "The millimetres in one of its units; 0 believes it");
  app.flag("--y-up", y_is_up, "Its y is up, as in an OBJ from Blender");
  app.flag("--surface", on_surface, "Grow over it, as on any open mesh, and not inside");
  app.option("--count", count, "Roughly how many attractors", {.bytes = 1000, .most = 1e7});
  app.option("--influence", influence, "How far they pull, in their spacings; more is straighter");
  app.option("--exponent", veins.exponent, "Of the pipe model; less makes the trunk thicker");
  app.product.extension = ".stl";
  app.picture.background = tp::Colour::hex(0x08222e);
  app.picture.azimuth = tp::radians(10);
  app.picture.elevation = tp::radians(15);

  const auto make_world = [&] {
    tp::require_at_least("count", count, 1);
    tp::require_at_least("influence", influence, 2);
    reading.note = app.notes();
    if (y_is_up) reading.y_is_up = true;
    const tp::Mesh mesh =
        tp::read_mesh(mesh_file.empty() ? tp::sample_file("crown.obj") : mesh_file, reading);
    if ((mesh.bounds().high - mesh.bounds().low).maxCoeff() < 10)
      reading.note("the mesh is under 10 mm across; if it is in metres, give --unit 1000");
    on_surface = on_surface || !mesh.is_closed() || mesh.volume() <= 0;
    const double spacing = on_surface
                               ? std::sqrt(0.8 * mesh.area() / count)
                               : tp::exponential(tp::logarithm(0.8 * mesh.volume() / count) / 3);
    veins.tip_radius = spacing / 9;
    tp::ColonyWorld<tp::Mesh> world(app.world(), veins,
                                    tp::ColonySettings<tp::Mesh>{.place = mesh,
                                                                 .on_surface = on_surface,
                                                                 .step = spacing / 8,
                                                                 .kill_distance = spacing * 0.8,
                                                                 .influence = spacing * influence});
    tp::Colony<tp::Mesh>::populate(
        world, on_surface ? tp::scatter_on(mesh, world.random(), {.spacing = spacing})
                          : tp::scatter_in(mesh, world.random(), {.spacing = spacing}));
    return world;
  };

  return app.run(argc, argv, make_world, [&](const auto& world) {
    app.product.strut = 2 * world.settings(tp::kind<Vein>).tip_radius;
    std::printf("grows: %s\n", world.settings().on_surface ? "on the surface" : "inside");
    print_colony(world);
  });
}
