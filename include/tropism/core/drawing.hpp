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

  /// Equal for equal drawings. It covers the shapes' points, radii and styles, in order.
  std::uint64_t hash() const {
    std::uint64_t bits = 0;
    const auto add = [&bits](double value) {
      bits = detail::mix(bits, std::bit_cast<std::uint64_t>(value));
    };
    marks_.for_each([&](const Figure& figure, const FigureOrigin&) {
      for (const Vec3& point : figure.points)
        for (const double coordinate : point) add(coordinate);
      add(figure.radius);
      add(figure.style.colour.packed());
      add(static_cast<double>(figure.style.weight));
    });
    return bits;
  }

  void for_each_figure(Scene::Visitor visit) const { marks_.for_each(visit); }

 private:
  detail::Marks marks_;
};

}  // namespace tropism
