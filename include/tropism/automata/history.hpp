#pragma once

#include <tropism/automata/automaton.hpp>
#include <tropism/core/handle.hpp>

namespace tropism {

/// Records the world's one `Automaton`, a row, before each step, and shows the record with time
/// running down to the row itself.
template <class Automaton>
class RowHistory : public IDynamics<RowHistory<Automaton>> {
  static_assert(Automaton::dimension == 1, "A RowHistory records an automaton that is a row.");

 public:
  using State = typename Automaton::State;

  std::size_t row_count() const { return rows_.size(); }

  State at(int x, std::size_t row) const {
    const Record& record = rows_.at(row);
    const auto index = static_cast<std::size_t>(std::int64_t{x} - record.first);
    return index < record.states.size() ? record.states[index] : State{};
  }

  void interact(auto& turn) {
    const Automaton& automaton = turn.only(kind<Automaton>);
    source_ = automaton.handle();
    Record record;
    automaton.for_each([&](int site, const State& state) {
      if (record.states.empty()) record.first = site;
      record.states.resize(static_cast<std::size_t>(site - record.first));
      record.states.push_back(state);
    });
    rows_.push_back(std::move(record));
    if (fits(automaton.size())) return;
    rows_.pop_back();
    detail::fail({"a history is limited to ", detail::max_box_cells, " cells, which it reached in ",
                  rows_.size(), " steps"});
  }

  void show(auto& canvas) const {
    const Automaton* automaton = canvas.find(source_);
    if (automaton == nullptr || low_ > high_) return;
    LatticeAppearance appearance = automaton->appearance;
    if (!std::exchange(appearance.y_down, true)) appearance.origin[1] += appearance.cell_size;
    const auto rows = static_cast<int>(rows_.size());
    detail::show_cells(canvas, appearance, {low_, -rows}, {high_, -1}, [&](const auto& site) {
      const int row = site[1] + rows;
      return automaton->colour_of(at(site[0], static_cast<std::size_t>(row)));
    });
  }

  void fields(auto& field) {
    field("source", source_);
    field("low", low_);
    field("high", high_);
    field("rows", rows_);
  }

  void loaded() const {
    require_between("low", low_, -detail::max_site, detail::max_site);
    require_between("high", high_, -detail::max_site, detail::max_site);
    if (area(low_, high_) > detail::max_box_cells) detail::fail({"a history has too many cells"});
  }

 private:
  struct Record {
    int first = 0;
    std::vector<State> states;

    void fields(auto& field) {
      field("first", first);
      field("states", states);
    }
  };

  double area(int low, int high) const {
    return std::fmax(1, 1.0 + high - low) * static_cast<double>(rows_.size());
  }

  /// Widens the picture to the last row, if the limit allows.
  bool fits(int size) {
    const Record& last = rows_.back();
    int low = size != 0 ? 0 : low_;
    int high = size != 0 ? size - 1 : high_;
    if (!last.states.empty()) {
      low = (std::min)(low, last.first);
      high = (std::max)(high, last.first + static_cast<int>(last.states.size()) - 1);
    }
    if (area(low, high) > detail::max_box_cells) return false;
    low_ = low, high_ = high;
    return true;
  }

  Handle<Automaton> source_ = {};
  int low_ = detail::max_site, high_ = -detail::max_site;
  std::vector<Record> rows_;
};

}  // namespace tropism
