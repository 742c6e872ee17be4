#pragma once

#include <string>
#include <tropism/core/detail/marks.hpp>
#include <tropism/core/scene.hpp>
#include <vector>

namespace tropism {

/// Shapes without a world, for any writer: `drawing.draw(shape, colour); write_svg(path, drawing);`
class Drawing {
 public:
  /// Draws onto one layer of a drawing, which must outlive it and stay where it is.
  class Layer {
   public:
    template <Shape Drawn>
    void draw(const Drawn& shape, const Style& style = {}) const {
      static_assert(!std::is_same_v<Drawn, Image>,
                    "An Image cannot be kept: draw it in a show() function.");
      detail::emit(shape, style, [this](const Figure& figure) { keep(marks(), figure, {}); });
    }

    /// Copies every shape of a world or another drawing. An image becomes boxes.
    void draw(const Scene& scene) const { copy(scene, nullptr); }
    /// The same in one style, without the shapes that are clear.
    void draw(const Scene& scene, const Style& style) const { copy(scene, &style); }

   private:
    friend Drawing;
    Layer(Drawing& drawing, std::uint32_t index) : drawing_(&drawing), index_(index) {}

    detail::Marks& marks() const {
      return index_ == 0 ? drawing_->marks_ : drawing_->named_[index_ - 1].marks;
    }

    void keep(detail::Marks& to, const Figure& figure, const FigureOrigin& origin) const {
      if (!detail::is_finite(figure))
        detail::fail({"shape ", drawing_->size(), " of a drawing is not finite"});
      to.add(figure, {index_, origin.key, origin.step});
    }

    void copy(const Scene& scene, const Style* style) const {
      detail::Marks copies;  // the scene may be this drawing, and may throw
      scene.for_each([&](const Figure& figure, const FigureOrigin& origin) {
        const auto take = [&](Figure part) {
          if (style != nullptr && detail::is_clear(part)) return;
          if (style != nullptr) part.style = *style;
          keep(copies, part, origin);
        };
        figure.form == Form::image ? detail::for_each_run(*figure.image, take) : take(figure);
      });
      copies.for_each_mark([this](const detail::Marks::Mark& mark) { marks().add(mark); });
    }

    Drawing* drawing_;
    std::uint32_t index_;
  };

  /// Onto the first layer, whose name is "Drawing".
  template <Shape Drawn>
  void draw(const Drawn& shape, const Style& style = {}) {
    Layer(*this, 0).draw(shape, style);
  }

  /// The layer of this name, which is added on top if it is new. Writers treat it as a kind.
  Layer layer(std::string_view name) {
    if (name.empty()) detail::fail({"a layer's name must not be empty"});
    std::uint32_t index = 0;
    while (index <= named_.size() && kind_name(index) != name) ++index;
    if (index > most_layers) detail::fail({"a drawing may name ", most_layers, " layers at most"});
    if (index > named_.size()) named_.push_back({std::string(name), {}});
    return {*this, index};
  }

  std::size_t size() const {
    std::size_t count = marks_.size();
    for (const Named& own : named_) count += own.marks.size();
    return count;
  }

  /// Equal for equal drawings. It covers the shapes' points, radii, styles and layers, in order.
  std::uint64_t hash() const {
    std::uint64_t bits = 0;
    const auto add = [&bits](double value) {
      bits = detail::mix(bits, std::bit_cast<std::uint64_t>(value));
    };
    std::uint32_t last_layer = 0;
    for_each_figure([&](const Figure& figure, const FigureOrigin& origin) {
      if (std::exchange(last_layer, origin.kind) != origin.kind)
        for (const char letter : kind_name(origin.kind)) add(static_cast<unsigned char>(letter));
      for (const Vec3& point : figure.points)
        for (const double coordinate : point) add(coordinate);
      add(figure.radius);
      add(figure.style.colour.packed());
      add(static_cast<double>(figure.style.weight));
      if (detail::is_basic(figure)) return;
      add(detail::code_of(figure));
      add(figure.end_radius);
      for (const std::uint32_t end : figure.loop_ends) add(end);
    });
    return bits;
  }

  /// Layer by layer.
  void for_each_figure(Scene::Visitor visit) const {
    marks_.for_each(visit);
    for (const Named& own : named_) own.marks.for_each(visit);
  }

  /// The name of a layer, by its number.
  std::string_view kind_name(std::uint32_t kind) const {
    return kind == 0 ? std::string_view("Drawing") : named_.at(kind - 1).name;
  }
  bool has_named_layers() const { return !named_.empty(); }

 private:
  static constexpr std::size_t most_layers = 1000;

  struct Named {
    std::string name;
    detail::Marks marks;
  };

  detail::Marks marks_;
  std::vector<Named> named_;
};

}  // namespace tropism
