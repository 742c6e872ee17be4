#pragma once

#include <array>
#include <tropism/behaviors/steering/coordinates.hpp>
#include <tropism/behaviors/steering/motion.hpp>
#include <tropism/geometry/detail/expression.hpp>
#include <tropism/geometry/field_sum.hpp>
#include <tropism/space/detail/field_layout.hpp>
#include <utility>
#include <vector>

namespace tropism {

/// A vector for each cell of a grid. Between the cells' centres it blends them, and outside it is
/// as at the nearest edge.
class FlowGrid {
 public:
  static constexpr bool is_field = true;

  /// Empty, which a world refuses.
  FlowGrid() = default;

  /// `cells` goes along x, then y, then z. A 2D grid has one layer, and is the same at any height.
  template <int Dim, class Scalar>
  FlowGrid(const Box<Dim, Scalar>& area, const std::array<int, std::size_t{Dim}>& counts,
           std::vector<Coordinates> cells)
      : layout_(Layout::over(area, counts)), cells_(std::move(cells)) {
    loaded();
    validate();
  }

  /// Samples `field(point)` at the centre of each cell.
  template <int Dim, class Scalar, std::invocable<Vec<Dim, Scalar>> Function>
  FlowGrid(const Box<Dim, Scalar>& area, const std::array<int, std::size_t{Dim}>& counts,
           Function field)
      : layout_(Layout::over(area, counts)) {
    detail::warn_if_expression<std::invoke_result_t<Function&, Vec<Dim, Scalar>>, Function>();
    cells_.resize(layout_.affordable_size("flow field", sizeof(Coordinates)));
    for (std::size_t i = 0; i < cells_.size(); ++i)
      cells_[i] = field(centre_of(i).template as<Vec<Dim, Scalar>>());
    loaded();
  }

  template <Vector V>
  V operator()(const V& point) const {
    validate();
    const auto value_at = [this](std::size_t i) { return cells_[i].value; };
    return Coordinates(layout_.blend<Vec3>(Coordinates(point).value, value_at)).as<V>();
  }

  /// A faint dart in each cell.
  template <Vector V>
  void show_scenery(auto& canvas, const V&) const {
    const double size = 0.3 * std::fmin(layout_.cell_size[0], layout_.cell_size[1]);
    for (std::size_t i = 0; i < cells_.size(); ++i)
      canvas.draw(Arrow{centre_of(i).as<V>(), with_length(cells_[i].as<V>(), size)},
                  Colour::hex(0x1f2933, 0.3));
  }

  void validate() const {
    if (cells_.empty()) detail::fail({"the flow field is empty: give it at least one cell"});
  }

  void fields(auto& field) {
    layout_.fields(field);
    field("cells", cells_);
  }

  void loaded() const {
    if (cells_.empty() && layout_.counts == Layout::Counts{}) return;
    if (const std::size_t size = layout_.checked_size("flow field"); size != cells_.size())
      detail::fail({"a flow field of ", size, " cells has ", cells_.size(), " vectors"});
    for (const Coordinates& cell : cells_) require_finite("a flow field's vectors", cell);
  }

 private:
  using Layout = detail::FieldLayout<3>;

  Coordinates centre_of(std::size_t index) const { return layout_.centre_of(index); }

  Layout layout_;
  std::vector<Coordinates> cells_;
};

/// Steers along `field(point)` where the vehicle will be after `lookahead`. It stops where the
/// field is zero.
template <class M>
typename M::Vec follow_flow(const M& motion, const auto& field, double lookahead = 0) {
  detail::warn_if_expression<decltype(field(motion.ahead(lookahead))),
                             std::remove_cvref_t<decltype(field)>>();
  return steer_along(motion, field(motion.ahead(lookahead)));
}

/// `Flow` is a FlowGrid, any field of vectors, or a functor of the point, or of the point and the
/// time.
template <class Flow = FlowGrid>
struct FollowFlow {
  Flow field = {};
  double lookahead = 0, weight = 1;

  template <class Self>
  TROPISM_DEVICE auto steer(const Self& self, const auto& around) const {
    const auto motion = self.motion(around.settings());
    const typename Self::Vec point = around.space().confined(motion.ahead(lookahead));
    if constexpr (requires { field(point); }) {
      static_assert(!std::is_arithmetic_v<decltype(field(point))>,
                    "A field of numbers has no direction: follow a tp::Slope of it.");
      detail::warn_if_expression<decltype(field(point)), Flow>();
      return steer_along(motion, field(point));
    } else {
      static_assert(
          requires { field(point, 0.0); },
          "A flow field must be callable as `Vec field(point)` or `Vec field(point, time)`.");
      detail::warn_if_expression<decltype(field(point, 0.0)), Flow>();
      return steer_along(motion,
                         field(point, static_cast<double>(around.now()) * motion.time_step));
    }
  }

  void show_scenery(auto& canvas, const auto& zero) const {
    detail::show_term(field, canvas, zero);
  }
  void validate() const {
    validate_if_able(field);
    require_non_negative("lookahead", lookahead);
  }
  void fields(auto& list) {
    list("field", field);
    list("lookahead", lookahead);
    list("weight", weight);
  }
};

}  // namespace tropism
