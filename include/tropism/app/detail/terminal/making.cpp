// Needs: libpolyclipping-dev

#include <cstdio>
#include <optional>
#include <tropism/app/detail/results.hpp>
#include <tropism/app/detail/terminal/making.hpp>
#include <tropism/core/drawing.hpp>
#include <tropism/geometry/region.hpp>
#include <tropism/io/3mf.hpp>
#include <tropism/io/detail/pictures/camera.hpp>
#include <tropism/io/solidify.hpp>
#include <tropism/io/stl.hpp>

#if defined(TROPISM_APP_CUTTING)
#include <tropism/adapters/cutting.hpp>
#endif

namespace tropism::detail::app {

struct Making::Made {
  std::optional<Region> outline;
  std::optional<Mesh> mesh;
  Drawing cut;
};

Making::Making(const Scene& scene, const Product& product, Settings settings)
    : scene_(scene), product_(product), settings_(std::move(settings)), made_(new Made) {
  if (settings_.strut == 0) settings_.strut = product.strut;
}

Making::~Making() = default;

bool Making::is_flat() const { return !Camera::has_3d_figures(scene_); }

Scene Making::part() {
  if (!is_flat()) return solid();
  if (made_->cut.size() != 0) return made_->cut;
  Region path = outline();
#if defined(TROPISM_APP_CUTTING)
  if (settings_.kerf != 0) path = path.offset(settings_.kerf / 2);
#endif
  if (path.holes() < outline().holes())
    settings_.note(join({"--kerf leaves ", path.holes(), " of ", outline().holes(), " holes"}));
  made_->cut.layer("cut").draw(path);
  return made_->cut;
}

Scene Making::solid() { return mesh(); }

void Making::write_print(const std::string& path, double scale, const std::string& title) {
  const auto write = extension_of(path) == ".stl" ? write_stl : write_3mf;
  write(path, mesh(), {.scale = scale, .title = title, .note = settings_.note});
}

double Making::strut() {
  const Box3 box = Survey(scene_, "").bounds;
  const double size = (box.high - box.low).maxCoeff();
  if (size > 0 && settings_.strut > size)
    settings_.note(join({"--strut is in model units, and the model is only ", size, " across"}));
  if (settings_.strut != 0) return settings_.strut;
  settings_.strut = size > 0 ? std::ldexp(1, std::ilogb(size) - 7) : 1;
  settings_.note(join({"no --strut was given, so nothing is thinner than ", settings_.strut}));
  return settings_.strut;
}

const Region& Making::outline() {
  if (made_->outline) return *made_->outline;
#if defined(TROPISM_APP_CUTTING)
  made_->outline =
      product_.outline ? product_.outline(strut()) : thicken(scene_, {.width = strut()});
#else
  throw Error("--strut needs Clipper (Debian's libpolyclipping-dev), which the build lacked");
#endif
  std::printf("pieces: %zu\n", made_->outline->pieces());
  return *made_->outline;
}

const Mesh& Making::mesh() {
  if (made_->mesh) return *made_->mesh;
  if (product_.solid != nullptr && settings_.strut == 0) return *product_.solid;
  const double radius = strut() / 2;
  Region core;  // a plate gains a round rim
#if defined(TROPISM_APP_CUTTING)
  if (product_.outline) core = outline().offset(-0.95 * radius);
#endif
  const Mesh& mesh = made_->mesh.emplace(
      solidify(product_.outline ? Scene(core) : scene_,
               {.min_radius = radius, .threads = settings_.threads, .note = settings_.note}));
  std::printf("triangles: %zu\nshells: %zu\n", mesh.triangles().size(), count_shells(mesh));
  return mesh;
}

}  // namespace tropism::detail::app
