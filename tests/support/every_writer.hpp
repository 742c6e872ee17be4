#pragma once
// Each writer behind one signature, and a scene of any length that takes no memory.

#include <functional>
#include <tropism/io/csv.hpp>
#include <tropism/io/dxf.hpp>
#include <tropism/io/html.hpp>
#include <tropism/io/obj.hpp>
#include <tropism/io/plotter.hpp>
#include <tropism/io/svg.hpp>
#include <tropism/random/random.hpp>

#if defined(HAS_CAIRO)
#include <tropism/adapters/cairo.hpp>
#endif

namespace writers {

namespace tp = tropism;

struct Writer {
  std::string ending;  ///< of its files' names
  void (*write)(const std::string& path, const tp::Scene& scene, const tp::PictureSettings& look);
};

inline std::vector<Writer> all() {
  using Path = const std::string&;
  using Scene = const tp::Scene&;
  using Look = const tp::PictureSettings&;
  std::vector<Writer> list = {
      {".svg", [](Path path, Scene scene, Look look) { tp::write_svg(path, scene, look); }},
      {".plot.svg", [](Path path, Scene scene,
                       Look look) { tp::write_plotter_svg(path, scene, {.title = look.title}); }},
      {".html", [](Path path, Scene scene, Look look) { tp::write_html(path, scene, look); }},
      {".obj", [](Path path, Scene scene,
                  Look look) { tp::write_obj(path, scene, {.title = look.title}); }},
      {".dxf", [](Path path, Scene scene, Look look) { tp::write_dxf(path, scene, {look.title}); }},
      {".csv", [](Path path, Scene scene, Look) { tp::write_csv(path, scene); }}};
#if defined(HAS_CAIRO)
  list.push_back(
      {".png", [](Path path, Scene scene, Look look) { tp::write_png(path, scene, look); }});
  list.push_back(
      {".pdf", [](Path path, Scene scene, Look look) { tp::write_pdf(path, scene, look); }});
#endif
  return list;
}

/// Joined segments that wander, and change colour every thousand.
struct Walk {
  std::size_t count;
  int dimension = 2;
  std::function<void()> after_each_thousand = [] {};

  void for_each_figure(tp::Scene::Visitor visit) const {
    tp::Random random(1);
    tp::Vec3 ends[] = {tp::Vec3::Zero(), tp::Vec3::Zero()};
    tp::Colour colour;
    for (std::size_t i = 0; i < count; ++i) {
      if (i % 1000 == 0) colour = random.colour();
      ends[0] = ends[1];
      for (int axis = 0; axis < dimension; ++axis) ends[1][axis] += random.uniform(-1, 1);
      visit({tp::Form::segment, dimension, ends, 0, colour}, {});
      if (i % 1000 == 999) after_each_thousand();
    }
  }
};

}  // namespace writers
