#pragma once

#include <tropism/core/detail/marks.hpp>
#include <tropism/core/scene.hpp>

namespace tropism {

/// Shapes without a world, for any writer: `drawing.draw(shape, colour); write_svg(path, drawing);`
class Drawing {
 public:
  template <Shape Drawn>
  void draw(const Drawn& shape, const Style& style = {}) {
    static_assert(!std::is_same_v<Drawn, Image>,
                  "An Image cannot be kept: draw it in a show() function.");
    detail::emit(shape, style, [this](const Figure& figure) {
      if (!detail::is_finite(figure))
        detail::fail({"shape ", size(), " of a drawing is not finite"});
      marks_.add(figure, {});
    });
  }

  std::size_t size() const { return marks_.size(); }
  void for_each_figure(Scene::Visitor visit) const { marks_.for_each(visit); }

 private:
  detail::Marks marks_;
};

}  // namespace tropism
