#pragma once

#include <array>
#include <tropism/behaviors/steering/coordinates.hpp>
#include <tropism/behaviors/steering/motion.hpp>
#include <tropism/geometry/detail/expression.hpp>
#include <utility>
#include <vector>

namespace tropism {

/// A vector for each cell of a grid. Between the cells' centres it blends them, and outside it is
/// as at the nearest edge.
class FlowGrid {
 public:
  /// Empty, which a world refuses.
  FlowGrid() = default;

  /// `cells` goes along x, then y, then z. A 2D grid has one layer, and is the same at any height.
  template <int Dim, class Scalar>
  FlowGrid(const Box<Dim, Scalar>& area, const std::array<int, std::size_t{Dim}>& counts,
           std::vector<Coordinates> cells)
      : cells_(std::move(cells)) {
    lay_out(area, counts);
    loaded();
    validate();
  }

  /// Samples `field(point)` at the centre of each cell.
  template <int Dim, class Scalar, std::invocable<Vec<Dim, Scalar>> Field>
  FlowGrid(const Box<Dim, Scalar>& area, const std::array<int, std::size_t{Dim}>& counts,
           Field field) {
    detail::warn_if_expression<std::invoke_result_t<Field&, Vec<Dim, Scalar>>, Field>();
    lay_out(area, counts);
    cells_.resize(checked_size());
    for (std::size_t i = 0; i < cells_.size(); ++i)
      cells_[i] = field(centre_of(i).template as<Vec<Dim, Scalar>>());
    loaded();
  }

  template <Vector V>
  V operator()(const V& point) const {
    validate();
    const Vec3 place = Coordinates(point).value;
    std::size_t first = 0, stride = 1, steps[3];
    double parts[3];
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const auto at = static_cast<int>(axis);
      const double across = (place[at] - low_[at]) / cell_size_[at] - 0.5;
      const double last = counts_[axis] - 1;
      const double inside = across > 0 ? (across < last ? across : last) : 0;
      const auto before = static_cast<int>(inside);
      parts[axis] = inside - before;
      steps[axis] = inside < last ? stride : 0;
      first += static_cast<std::size_t>(before) * stride;
      stride *= static_cast<std::size_t>(counts_[axis]);
    }
    const auto mix = [](const Vec3& a, const Vec3& b, double part) -> Vec3 {
      return a + (b - a) * part;
    };
    const auto row = [&](std::size_t i) {
      return mix(cells_[i].value, cells_[i + steps[0]].value, parts[0]);
    };
    const auto layer = [&](std::size_t i) { return mix(row(i), row(i + steps[1]), parts[1]); };
    return Coordinates(steps[2] == 0 ? layer(first)
                                     : mix(layer(first), layer(first + steps[2]), parts[2]))
        .as<V>();
  }

  /// A faint dart in each cell.
  template <Vector V>
  void show_scenery(auto& canvas, const V&) const {
    const double size = 0.3 * std::fmin(cell_size_[0], cell_size_[1]);
    for (std::size_t i = 0; i < cells_.size(); ++i)
      canvas.draw(Arrow{centre_of(i).as<V>(), with_length(cells_[i].as<V>(), size)},
                  Colour::hex(0x1f2933, 0.3));
  }

  void validate() const {
    if (cells_.empty()) detail::fail({"the flow field is empty: give it at least one cell"});
  }

  void fields(auto& field) {
    field("low", low_);
    field("cell_size", cell_size_);
    field("counts", counts_);
    field("cells", cells_);
  }

  void loaded() const {
    if (cells_.empty() && counts_ == std::array<int, 3>{}) return;
    if (checked_size() != cells_.size())
      detail::fail({"a flow field of ", checked_size(), " cells has ", cells_.size(), " vectors"});
    for (const Coordinates& cell : cells_) require_finite("a flow field's vectors", cell);
  }

 private:
  template <int Dim, class Scalar>
  void lay_out(const Box<Dim, Scalar>& area, const std::array<int, std::size_t{Dim}>& counts) {
    counts_ = {counts[0], counts[1], Dim == 3 ? counts.back() : 1};
    low_ = Coordinates(area.low).value;
    for (int axis = 0; axis < Dim; ++axis)
      cell_size_[axis] = (static_cast<double>(area.high[axis]) - low_[axis]) /
                         counts_[static_cast<std::size_t>(axis)];
  }

  std::size_t checked_size() const {
    double size = 1;
    for (const int count : counts_) {
      if (count < 1) detail::fail({"the flow field is empty: it has ", count, " cells on an axis"});
      size *= count;
    }
    require_between("a flow field's number of cells", size, 1, 1e9);
    require_finite("a flow field's area", Coordinates(low_));
    for (int axis = 0; axis < 3; ++axis)
      require_positive("a flow field's extent", cell_size_[axis]);
    return static_cast<std::size_t>(size);
  }

  Coordinates centre_of(std::size_t index) const {
    Vec3 centre;
    for (int axis = 0; axis < 3; ++axis) {
      const auto count = static_cast<std::size_t>(counts_[static_cast<std::size_t>(axis)]);
      centre[axis] = low_[axis] + (static_cast<double>(index % count) + 0.5) * cell_size_[axis];
      index /= count;
    }
    return centre;
  }

  Vec3 low_ = Vec3::Zero(), cell_size_ = Vec3::Ones();
  std::array<int, 3> counts_ = {};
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

/// `Field` is a FlowGrid, or a functor of the point, or of the point and the time.
template <class Field = FlowGrid>
struct FollowFlow {
  Field field = {};
  double lookahead = 0, weight = 1;

  template <class Self>
  auto steer(const Self& self, const auto& around) const {
    using Vec = typename Self::Vec;
    const auto motion = self.motion(around.settings());
    const auto here = [&](const Vec& ahead) -> Vec {
      const Vec point = around.space().confined(ahead);
      if constexpr (requires { field(point); }) {
        detail::warn_if_expression<decltype(field(point)), Field>();
        return field(point);
      } else {
        static_assert(
            requires { field(point, 0.0); },
            "A flow field must be callable as `Vec field(point)` or `Vec field(point, time)`.");
        detail::warn_if_expression<decltype(field(point, 0.0)), Field>();
        return field(point, static_cast<double>(around.now()) * motion.time_step);
      }
    };
    return follow_flow(motion, here, lookahead);
  }

  void show_scenery([[maybe_unused]] auto& canvas, [[maybe_unused]] const auto& zero) const {
    if constexpr (requires { field.show_scenery(canvas, zero); }) field.show_scenery(canvas, zero);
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
