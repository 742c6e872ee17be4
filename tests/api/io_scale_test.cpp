#include <tropism/io/dxf.hpp>
#include <tropism/io/obj.hpp>
#include <tropism/io/plotter.hpp>

#include "use.hpp"

namespace api {

inline void true_scale(const tp::Scene& scene) {
  use(tp::Units::none, tp::Units::mm, tp::Units::cm, tp::Units::m, tp::Units::inch,
      tp::Units::foot);
  const tp::DxfSettings dxf{.title = "", .units = tp::Units::mm, .scale = 2, .join_lines = true};
  dxf.validate();
  tp::write_dxf("a.dxf", scene, {.units = tp::Units::mm});
  tp::write_plotter_svg("a.svg", scene,
                        tp::PlotterSettings{.max_pens = 1, .scale = 1, .trim_page = true});
  tp::write_csv("a.csv", scene, tp::CsvColumns{.origin = true});
}

inline void obj_to_scale(const tp::Scene& scene) {
  tp::write_obj("a.obj", scene, tp::ObjSettings{.scale = 25.4});
}

}  // namespace api
