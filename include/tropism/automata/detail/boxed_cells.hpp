#pragma once
// Cells kept as one box. On an unbounded axis the box grows, so that before each step everything
// within a neighbourhood's reach of its faces is empty. `Store` holds the box's cells, by row.

#include <algorithm>
#include <cstdlib>
#include <tropism/automata/detail/rule_traits.hpp>
#include <tropism/automata/detail/stepping.hpp>
#include <tropism/automata/edges.hpp>

namespace tropism::detail {

inline constexpr int max_box_cells = 1 << 28;

inline void check_box(double cells) {
  if (cells > max_box_cells)
    fail({"this rule keeps its cells in one box, and the box would pass the limit of ",
          max_box_cells, " cells"});
}

template <int Dim>
struct CellBox {
  CellIndex<Dim> low = {}, size = {};

  std::size_t width() const { return static_cast<std::size_t>(size[0]); }
  std::size_t rows() const {
    std::size_t count = 1;
    for (std::size_t axis = 1; axis < Dim; ++axis) count *= static_cast<std::size_t>(size[axis]);
    return count;
  }

  /// Whether `site` is at least `margin` inside, on the axes from `first` on.
  bool contains(const CellIndex<Dim>& site, int margin = 0, std::size_t first = 0) const {
    for (std::size_t axis = first; axis < Dim; ++axis)
      if (site[axis] < low[axis] + margin || site[axis] >= low[axis] + size[axis] - margin)
        return false;
    return true;
  }

  std::size_t column_of(const CellIndex<Dim>& site) const {
    return static_cast<std::size_t>(site[0] - low[0]);
  }
  std::size_t row_of(const CellIndex<Dim>& site) const {
    std::size_t row = 0;
    for (std::size_t axis = Dim - 1; axis > 0; --axis)
      row = row * static_cast<std::size_t>(size[axis]) +
            static_cast<std::size_t>(site[axis] - low[axis]);
    return row;
  }

  CellIndex<Dim> site_at(std::size_t column, std::size_t row) const {
    CellIndex<Dim> site = low;
    site[0] += static_cast<int>(column);
    for (std::size_t axis = 1; axis < Dim; ++axis) {
      site[axis] += static_cast<int>(row % static_cast<std::size_t>(size[axis]));
      row /= static_cast<std::size_t>(size[axis]);
    }
    return site;
  }

  void validate() const {
    double cells = 1;
    for (std::size_t axis = 0; axis < Dim; ++axis) {
      require_between("a lattice's extent", size[axis], 0, max_site);
      require_between("a cell's coordinate", low[axis], -max_site, max_site - size[axis]);
      cells *= size[axis] > 0 ? size[axis] : 1;
    }
    check_box(cells);
  }

  void fields(auto& field) {
    field("low", low);
    field("size", size);
  }
};

template <class Neighbourhood>
int reach_of(const Neighbourhood& neighbourhood) {
  int reach = 0;
  for (const auto& offset : neighbourhood.offsets())
    for (const int along : offset) reach = (std::max)(reach, std::abs(along));
  return reach;
}

template <int Dim, class Store>
class BoxedCells {
  using State = typename Store::State;

 public:
  /// Takes on an automaton's size and rule. Unless it is fresh, checks its cells against them.
  void configure(const auto& automaton, bool fresh) {
    bounds_ = coordinates_of(automaton.size());
    if (fresh) box_.size = bounds_;
    box_.validate();
    store_.configure(automaton.rule());
    if (fresh) store_.reset(box_.width(), box_.rows());
    bool agrees = store_.holds(box_.width(), box_.rows());
    for (std::size_t axis = 0; axis < Dim; ++axis)
      agrees &= bounds_[axis] == 0 || (box_.low[axis] == 0 && box_.size[axis] == bounds_[axis]);
    if (!agrees) fail({"a lattice's cells do not match its size"});
    if (!fresh)
      for_each([&](const auto&, const State& state) { check_state(automaton.rule(), state); });
  }

  State get(const CellIndex<Dim>& site) const {
    return box_.contains(site) ? store_.get(box_.column_of(site), box_.row_of(site)) : State{};
  }

  void set(const CellIndex<Dim>& site, const State& state) {
    if (!box_.contains(site)) {
      if (is_empty_cell(state)) return;
      include(site, site);
    }
    store_.set(box_.column_of(site), box_.row_of(site), state);
  }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (std::size_t row = 0; row < box_.rows(); ++row) {
      CellIndex<Dim> site = box_.site_at(0, row);
      for (std::size_t column = 0; column < box_.width(); ++column, ++site[0])
        if (const State state = store_.get(column, row); !is_empty_cell(state)) visit(site, state);
    }
  }

  std::uint64_t population() const {
    std::uint64_t count = 0;
    for_each([&](const auto&, const auto&) { ++count; });
    return count;
  }

  void advance(const auto& automaton, const Stepping& stepping) {
    if (box_.width() * box_.rows() == 0) return;
    if (std::find(bounds_.begin(), bounds_.end(), 0) != bounds_.end())
      make_room(reach_of(automaton.neighbourhood()));
    store_.advance(automaton, box_, stepping);
  }

  void fields(auto& field) {
    field("box", box_);
    store_.fields(field);
  }

 private:
  /// Looks only at the cells within `reach` of a face.
  void make_room(int reach) {
    CellIndex<Dim> low = box_.low;
    CellIndex<Dim> high = box_.low;
    const auto ends = static_cast<std::size_t>(reach);
    for (std::size_t row = 0; row < box_.rows(); ++row) {
      const bool inner = box_.contains(box_.site_at(0, row), reach, 1) && box_.width() > 2 * ends;
      for (std::size_t column = 0; column < box_.width(); ++column) {
        if (inner && column == ends) column = box_.width() - ends;
        if (column == box_.width() || is_empty_cell(store_.get(column, row))) continue;
        const CellIndex<Dim> site = box_.site_at(column, row);
        for (std::size_t axis = 0; axis < Dim; ++axis) {
          low[axis] = (std::min)(low[axis], site[axis] - reach);
          high[axis] = (std::max)(high[axis], site[axis] + reach);
        }
      }
    }
    include(low, high);
  }

  /// Grows by more than is needed, so that it is seldom done.
  void include(const CellIndex<Dim>& low, const CellIndex<Dim>& high) {
    CellBox<Dim> grown = box_;
    for (std::size_t axis = 0; axis < Dim; ++axis) {
      if (bounds_[axis] != 0) continue;
      const std::int64_t spare = 4 + box_.size[axis] / 8;
      std::int64_t begin = box_.size[axis] == 0 ? low[axis] : box_.low[axis];
      std::int64_t end = begin + box_.size[axis];
      if (low[axis] < begin) begin = low[axis] - spare;
      if (high[axis] >= end) end = high[axis] + 1 + spare;
      require_between("a cell's coordinate", static_cast<double>(begin), -max_site, max_site);
      check_box(static_cast<double>(end - begin));
      grown.low[axis] = static_cast<int>(begin);
      grown.size[axis] = static_cast<int>(end - begin);
    }
    if (grown.size == box_.size) return;
    grown.validate();
    Store moved = store_;
    moved.reset(grown.width(), grown.rows());
    for_each([&](const CellIndex<Dim>& site, const State& state) {
      moved.set(grown.column_of(site), grown.row_of(site), state);
    });
    store_ = std::move(moved);
    box_ = grown;
  }

  CellIndex<Dim> bounds_ = {};  ///< the automaton's size
  CellBox<Dim> box_;
  Store store_;
};

}  // namespace tropism::detail
