#pragma once
// Diffusion among hexagons, in forward Euler steps. With centres 1 apart, the Laplacian is 2/3 of
// the sum of the six differences. Odd rows lie half a cell further along x. Rows and diagonals
// cannot take turns as a square's axes do, so a long time is a leap over many short steps.

#include <tropism/geometry/require.hpp>
#include <tropism/space/detail/diffusion/decay.hpp>

namespace tropism::detail::diffusion {

template <class T, int Dim>
class HexagonSteps {
  static_assert(Dim == 2);

 public:
  HexagonSteps(const Block<T>& block, double decay)
      : block_(block), along_(block.axes[0]), upward_(block.axes[2]), decay_(block.axes, decay) {
    if (upward_.wraps && upward_.count % 2 != 0)
      fail({"hexagons with a periodic y need an even height, not ", upward_.count});
  }

  void advance(double time) const {
    const double rate = std::fmax(along_.hops, upward_.hops);
    // In one step a cell keeps as much as any neighbour gets of it. A fixed face takes double.
    const double most_faces = is_fixed(along_) || is_fixed(upward_) ? 13 : 7;
    const auto steps_in = [&](double span) {
      return rate * span * 2 / 3 * most_faces + decay_.haste() * span;
    };
    const auto share_in = [&](double span, double count) {
      return rate * span * 2 / 3 / count * decay_.stretch(span / count);
    };
    if (steps_in(time) <= 2 * smoothing_steps) {
      const double count = std::fmax(1, std::ceil(steps_in(time)));
      return take_short_steps(count, share_in(time, count), decay_.kept(time, count));
    }
    // Unless a wall works against the decay, it can all come at the end.
    const double side = std::fmax(along_.count, upward_.count);
    const double forgetting = (decay_.is_fed ? decay_.rate : 0) + rate / side / side;
    const double until_settled = std::fmin(time, 36 / forgetting);
    const double count = 2 * std::ceil(std::fmax(smoothing_steps, steps_in(until_settled)) / 2);
    const double share = share_in(until_settled, count);
    const double kept = decay_.is_fed ? decay_.kept(until_settled, count) : 1;
    take_short_steps(smoothing_steps, share, kept);
    leap(count - smoothing_steps, share, kept, decay_.is_fed ? 1 : decay_.kept(time));
  }

 private:
  /// A leap's rounding grows with the roughness of what it starts from.
  static constexpr double smoothing_steps = 64;

  static bool is_fixed(const Line& axis) { return axis.is_fixed[0] || axis.is_fixed[1]; }
  static T unless_faint(T value) { return std::abs(value) < faintest<T> ? 0 : value; }

  void take_short_steps(double count, double share, double kept) const {
    T *const values = block_.values, *const old = block_.scratch.template room_for<T>(block_.size);
    for (int step = 0; step < count; ++step) {
      for_each_cell([=](int i) { old[i] = values[i]; });
      for_each_gain(old,
                    [=, given = static_cast<T>(share), left = static_cast<T>(kept)](int i, T gain) {
                      values[i] = unless_faint((old[i] + gain * given) * left);
                    });
    }
  }

  /// As an even `count` of short steps, in about 9 sqrt(count) passes, and then scales the values.
  /// A step's nth power is the mean of its Chebyshev polynomials T_k, where k is the distance that
  /// a random walk goes in n steps, and a walk seldom goes far.
  void leap(double count, double share, double kept, double scale) const {
    T* const values = block_.values;
    double* const term = block_.scratch.template room_for<double>(3 * block_.size);
    double *const pace = term + block_.size, *const sum = pace + block_.size;
    for_each_cell([=](int i) { term[i] = sum[i] = values[i], pace[i] = 0; });
    double weight = 2, total = 1;
    double k = 0;
    while (k < count && weight > 1e-17) {
      weight *= (count - k) / (count + k + 2);
      for (const bool is_even : {false, true}) {
        const double times = k == 0 && !is_even ? 1 : 2, counted = is_even ? weight : 0;
        for_each_gain(term, [=](int i, double gain) {
          pace[i] += times * (gain * (share * kept) - term[i] * (1 - kept));
        });
        for_each_cell([=](int i) { term[i] += pace[i], sum[i] += counted * term[i]; });
      }
      total += weight, k += 2;
    }
    // Short steps keep to this range, but the terms swing outside it and leave their rounding.
    double low = kept < 1 ? 0 : values[0], high = low;
    const auto include = [&](double value) {
      low = value < low ? value : low, high = value > high ? value : high;
    };
    for (std::size_t i = 0; i < block_.size; ++i) include(values[i]);
    for (const Line& axis : block_.axes)
      for (int end = 0; end < 2; ++end)
        if (axis.is_fixed[end]) include(axis.level[end]);
    for_each_cell([=](int i) {
      const double mean = sum[i] / total;
      values[i] = unless_faint(static_cast<T>((mean < low    ? low
                                               : mean > high ? high
                                                             : mean) *
                                              scale));
    });
  }

  void for_each_row(const auto& work) const {
    const std::size_t rows = upward_.count, parts = block_.parts_for(rows);
    block_.share(block_.size, parts, [&](std::size_t part) {
      const std::size_t end = part_begin(rows, part + 1, parts);
      for (std::size_t y = part_begin(rows, part, parts); y < end; ++y) work(static_cast<int>(y));
    });
  }

  void for_each_cell(const auto& work) const {
    for_each_row([&](int y) {
      const auto own = work;  // what it captured stays in registers
      const auto width = static_cast<int>(along_.count);
      for (int i = y * width; i < (y + 1) * width; ++i) own(i);
    });
  }

  /// Calls `put(index, gain)` with the sum of what each cell's six neighbours exceed it by.
  template <class Value>
  void for_each_gain(const Value* cells, const auto& put) const {
    for_each_row([&](int y) {
      const auto own = put;
      const auto width = static_cast<int>(along_.count);
      const Value* const row = cells + y * width;
      const int left = y % 2 - 1;  // from x to the left one of two in the next row
      const auto add_up = [&](int x, const auto& gain_from) {
        own(y * width + x, (gain_from(-1, 0) + gain_from(1, 0)) +
                               (gain_from(left, -1) + gain_from(left + 1, -1)) +
                               (gain_from(left, 1) + gain_from(left + 1, 1)));
      };
      const auto add_up_at_edge = [&](int x) {
        add_up(x, [&](int dx, int dy) { return gain_at_edge(cells, row[x], x + dx, y + dy); });
      };
      const int inland_end = y == 0 || y + 1 == static_cast<int>(upward_.count) ? 0 : width - 1;
      add_up_at_edge(0);
      int x = 1;
      for (; x < inland_end; ++x)
        add_up(x, [&](int dx, int dy) { return row[x + dx + dy * width] - row[x]; });
      for (; x < width; ++x) add_up_at_edge(x);
    });
  }

  /// By how much the cell at (x, y), which may be past an edge, exceeds `own`. Past a corner, a
  /// closed wall prevails, and two fixed ones give their mean.
  template <class Value>
  TROPISM_NOINLINE Value gain_at_edge(const Value* cells, Value own, int x, int y) const {
    int walls = 0;
    double levels = 0;
    const auto lets_through = [&](const Line& axis, int& place) {
      const auto count = static_cast<int>(axis.count);
      if (place >= 0 && place < count) return true;
      const int end = place < 0 ? 0 : 1;
      if (axis.wraps) {
        place = end == 0 ? count - 1 : 0;
      } else {
        ++walls, levels += axis.level[end];
      }
      return axis.wraps || axis.is_fixed[end];
    };
    if (!lets_through(along_, x) || !lets_through(upward_, y)) return 0;
    if (walls != 0) return 2 * (static_cast<Value>(levels / walls) - own);
    return cells[y * static_cast<int>(along_.count) + x] - own;
  }

  const Block<T>& block_;
  const Line &along_, &upward_;
  Decay decay_;
};

}  // namespace tropism::detail::diffusion
