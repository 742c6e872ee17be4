#include <tropism/core/drawing.hpp>

#include "use.hpp"

namespace api {

inline void layers(tp::Drawing& drawing, const tp::Scene& scene) {
  const tp::Drawing::Layer layer = drawing.layer("cut");
  layer.draw(tp::Vec2(0, 0));
  layer.draw(tp::Vec2(0, 0), tp::Colour());
  layer.draw(scene);
  layer.draw(scene, tp::Colour());
  are<std::string_view>(drawing.kind_name(1));
  are<bool>(drawing.has_named_layers(), scene.has_named_layers());
}

}  // namespace api
