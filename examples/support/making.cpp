// Needs: libpolyclipping-dev

#include "making.hpp"

#include <cstdio>
#include <optional>
#include <tropism/geometry/region.hpp>
#include <tropism/io/3mf.hpp>
#include <tropism/io/detail/pictures/camera.hpp>
#include <tropism/io/solidify.hpp>
#include <tropism/io/stl.hpp>

#include "results.hpp"

#if defined(HAS_CUTTING)
#include <tropism/adapters/cutting.hpp>
#endif

namespace tp = tropism;

struct Making::Made {
  std::optional<tp::Region> outline;
  std::optional<tp::Mesh> mesh;
};

Making::Making(const tp::Scene& scene, const Product& product, double strut,
               std::function<void(const std::string&)> note)
    : scene_(scene),
      product_(product),
      strut_(strut != 0 ? strut : product.strut),
      note_(std::move(note)),
      made_(new Made) {}

Making::~Making() = default;

bool Making::is_flat() const { return !tp::detail::Camera::has_3d_figures(scene_); }

tp::Scene Making::part() { return is_flat() ? tp::Scene(outline()) : solid(); }

tp::Scene Making::solid() { return mesh(); }

void Making::write_print(const std::string& path, double scale, const std::string& title) {
  const auto write = extension_of(path) == ".stl" ? tp::write_stl : tp::write_3mf;
  write(path, mesh(), {.scale = scale, .title = title, .note = note_});
}

double Making::strut() {
  if (strut_ != 0) return strut_;
  const tp::Box3 box = tp::detail::Survey(scene_, "").bounds;
  const double size = (box.high - box.low).maxCoeff();
  strut_ = size > 0 ? std::ldexp(1, std::ilogb(size) - 7) : 1;
  note_(tp::detail::join({"no --strut was given, so nothing is thinner than ", strut_}));
  return strut_;
}

const tp::Region& Making::outline() {
  if (made_->outline) return *made_->outline;
#if defined(HAS_CUTTING)
  made_->outline =
      product_.outline ? product_.outline(strut()) : tp::thicken(scene_, {.width = strut()});
#else
  throw tp::Error("--strut needs Clipper (Debian's libpolyclipping-dev), which the build lacked");
#endif
  std::printf("pieces: %zu\n", made_->outline->pieces());
  return *made_->outline;
}

const tp::Mesh& Making::mesh() {
  if (made_->mesh) return *made_->mesh;
  const tp::Mesh& mesh =
      made_->mesh.emplace(tp::solidify(product_.outline ? tp::Scene(outline()) : scene_,
                                       {.min_radius = strut() / 2, .note = note_}));
  std::printf("triangles: %zu\nshells: %zu\n", mesh.triangles().size(), tp::count_shells(mesh));
  return mesh;
}
