#pragma once
// The cells of a space. They start at the origin and depend on the cell size alone, so a periodic
// axis may end in a partial cell. Their order is by z, then y, then x.

#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <tropism/space/space.hpp>

namespace tropism::detail {

/// Unlike std::fmin and std::fmax, these are one instruction. A NaN in `a` gives `b`.
TROPISM_INLINE TROPISM_DEVICE double lesser(double a, double b) { return a < b ? a : b; }
TROPISM_INLINE TROPISM_DEVICE double greater(double a, double b) { return a > b ? a : b; }

/// Coordinates beyond this many cells share the last one.
inline constexpr std::int64_t last_cell = std::int64_t{1} << 52;

template <int Dim>
struct Cell {
  std::int64_t at[static_cast<std::size_t>(Dim)];

  TROPISM_DEVICE friend bool operator==(const Cell& a, const Cell& b) {
    std::int64_t difference = 0;
    for (int axis = 0; axis < Dim; ++axis) difference |= a.at[axis] ^ b.at[axis];
    return difference == 0;
  }

  TROPISM_DEVICE friend bool operator<(const Cell& a, const Cell& b) {
    for (int axis = Dim - 1; axis > 0; --axis)
      if (a.at[axis] != b.at[axis]) return a.at[axis] < b.at[axis];
    return a.at[0] < b.at[0];
  }
};

/// floor() of a value that fits, without a library call.
TROPISM_INLINE TROPISM_DEVICE std::int64_t whole_below(double value) {
  const auto whole = static_cast<std::int64_t>(value);
  return whole - std::int64_t{value < static_cast<double>(whole)};
}

/// The cell along one axis of a coordinate that is already in cell widths. It never decreases as
/// its argument grows, which is all that exact queries rely on.
TROPISM_INLINE TROPISM_DEVICE std::int64_t cell_floor(double scaled) {
  constexpr auto limit = static_cast<double>(last_cell);
  if (std::abs(scaled) < limit) [[likely]]
    return whole_below(scaled);
  return scaled < 0 ? -last_cell : last_cell;
}

/// The cells that an interval covers on one axis: two runs where it crosses a periodic edge.
struct Runs {
  struct Run {
    std::int64_t first, last;
    double shift;  ///< carries the run's coordinates to their image in the interval
  };
  Run runs[2];
  int count;
  bool laps;  ///< some cell is covered twice, so the one run has no single shift

  const Run* begin() const { return runs; }
  const Run* end() const { return runs + count; }

  TROPISM_DEVICE double cells() const {
    return static_cast<double>(runs[0].last - runs[0].first + 1 +
                               (count == 2 ? runs[1].last - runs[1].first + 1 : 0));
  }
};

/// Space::offset, with its constants worked out.
template <int Dim, class Scalar>
struct Seam {
  Scalar period[static_cast<std::size_t>(Dim)],
      half[static_cast<std::size_t>(Dim)];  ///< infinite if not periodic

  TROPISM_INLINE TROPISM_DEVICE Scalar shortest(int axis, Scalar difference) const {
    return std::abs(difference) > half[axis] ? difference - std::copysign(period[axis], difference)
                                             : difference;
  }

  TROPISM_INLINE TROPISM_DEVICE Vec<Dim, Scalar> shortest(
      const Vec<Dim, Scalar>& difference) const {
#if defined(__GNUC__) && !defined(__CUDA_ARCH__)
    if constexpr (std::is_same_v<Vec<Dim, Scalar>, Vec2>) {  // the same, without a branch
      using Pair [[gnu::vector_size(16)]] = double;
      using Mask = decltype(Pair{} < Pair{});
      const Pair along = {difference[0], difference[1]};
      const Pair limit = {half[0], half[1]};
      const auto whole = reinterpret_cast<Mask>(Pair{period[0], period[1]});
      const Mask sign = reinterpret_cast<Mask>(along) & INT64_MIN;
      const auto size = reinterpret_cast<Pair>(reinterpret_cast<Mask>(along) ^ sign);
      const Pair result = along - reinterpret_cast<Pair>((size > limit) & (whole | sign));
      Vec2 offset;
      std::memcpy(offset.data(), &result, sizeof result);
      return offset;
    }
#endif
    if constexpr (Dim == 2) {
      return {shortest(0, difference[0]), shortest(1, difference[1])};
    } else {
      return {shortest(0, difference[0]), shortest(1, difference[1]), shortest(2, difference[2])};
    }
  }
};

template <int Dim, class Scalar>
class Grid {
 public:
  using Point = Vec<Dim, Scalar>;
  static constexpr std::size_t axes = Dim;
  static constexpr double epsilon = std::numeric_limits<Scalar>::epsilon();

  Space space;
  double cell_size, cells_per_unit;
  double seam_error = 0;  ///< bounds the rounding in a coordinate carried across a periodic edge
  bool wraps = false;
  Seam<Dim, Scalar> seam;

  /// To be assigned to.
  Grid() = default;

  TROPISM_NOINLINE Grid(double size, const Space& bounds)
      : space(bounds), cell_size(size), cells_per_unit(1 / size) {
    require_positive("cell_size", size);
    require_between("cell_size", size, 1e-300, 1e300);
    space.validate();
    for (int axis = 0; axis < Dim; ++axis) {
      const Axis& line = space[axis];
      const bool open = line.edge == Edge::unbounded;
      low_[axis] = open ? std::numeric_limits<Scalar>::lowest() : static_cast<Scalar>(line.low);
      high_[axis] = open ? (std::numeric_limits<Scalar>::max)() : static_cast<Scalar>(line.high);
      if (!open)
        require_positive("the extent of space, in this scalar type,",
                         static_cast<double>(high_[axis] - low_[axis]));
      periodic_[axis] = line.edge == Edge::periodic;
      seam_low_[axis] = periodic_[axis] ? static_cast<double>(low_[axis]) : -infinity;
      seam_high_[axis] = periodic_[axis] ? static_cast<double>(high_[axis]) : infinity;
      seam.period[axis] =
          periodic_[axis] ? high_[axis] - low_[axis] : std::numeric_limits<Scalar>::infinity();
      seam.half[axis] = seam.period[axis] / 2;
      if (!periodic_[axis]) continue;
      wraps = true;
      seam_error = std::fmax(seam_error, 4 * epsilon * (std::abs(line.low) + std::abs(line.high)));
    }
  }

  TROPISM_INLINE TROPISM_DEVICE Cell<Dim> cell_of(const Point& point) const {
    Cell<Dim> cell;
    for (int axis = 0; axis < Dim; ++axis)
      cell.at[axis] = cell_floor(static_cast<double>(point[axis]) * cells_per_unit);
    return cell;
  }

  /// True only of finite points that confining would leave alone.
  TROPISM_INLINE TROPISM_DEVICE bool holds(const Point& point) const {
    bool inside = true;
    for (int axis = 0; axis < Dim; ++axis) {
      inside &= point[axis] >= low_[axis];
      inside &= point[axis] < high_[axis];
    }
    return inside;
  }

  /// Wrapped on periodic axes, but free to lie beyond a wall.
  TROPISM_COLD TROPISM_DEVICE Point wrapped(Point point) const {
    for (int axis = 0; axis < Dim; ++axis)
      if (periodic_[axis]) point[axis] = space[axis].confined(point[axis]);
    return point;
  }

  /// No point that the rounded distance test accepts is farther than this along any axis.
  TROPISM_DEVICE double widened(double radius) const {
    constexpr double underflow = sizeof(Scalar) == 4 ? 0x1p-62 : 0x1p-510;
    return radius * (1 + 8 * epsilon) + seam_error + underflow;
  }

  /// Whether anything within `reach` of `point` can lie across a periodic edge.
  TROPISM_INLINE TROPISM_DEVICE bool near_seam(const Point& point, double reach) const {
    bool near_one = false;
    for (int axis = 0; axis < Dim; ++axis) {
      const auto x = static_cast<double>(point[axis]);
      near_one |= (x - reach < seam_low_[axis]) | (x + reach > seam_high_[axis]);
    }
    return near_one;
  }

  /// The cells, `scale` to a unit, that cover [from, to], in ascending order.
  TROPISM_INLINE TROPISM_DEVICE void find_runs(int axis, double from, double to, double scale,
                                               Runs& result) const {
    if (from < seam_low_[axis] || to > seam_high_[axis]) {
      result = runs_across_seam(axis, from, to, scale);
      return;
    }
    result.runs[0].first = cell_floor(from * scale);
    result.runs[0].last = cell_floor(to * scale);
    result.runs[0].shift = 0;
    result.count = 1;
    result.laps = false;
  }

  /// The ends of a periodic axis; infinite for any other.
  double seam_low(int axis) const { return seam_low_[axis]; }
  double seam_high(int axis) const { return seam_high_[axis]; }

 private:
  TROPISM_NOINLINE TROPISM_DEVICE Runs runs_across_seam(int axis, double from, double to,
                                                        double scale) const {
    const double low = seam_low_[axis];
    const double high = seam_high_[axis];
    const auto period = static_cast<double>(high_[axis] - low_[axis]);
    const std::int64_t first = cell_floor(low * scale);
    const std::int64_t last = cell_floor(high * scale);
    const Runs whole{{{first, last, 0}, {}}, 1, true};
    if (!(to - from < period)) return whole;

    const bool adjacent = from >= low - period && from < high;
    const double shift =
        adjacent ? (from < low ? -period : 0) : std::floor((from - low) / period) * period;
    const double doubt = adjacent ? 0 : 4 * epsilon * std::abs(shift);
    const std::int64_t tail = cell_floor((from - shift - doubt) * scale);
    if (from - shift - doubt < low && !adjacent) return whole;
    if (to - shift + doubt < high)
      return {{{tail, cell_floor((to - shift + doubt) * scale), shift}, {}}, 1, false};
    const std::int64_t head = cell_floor((to - shift - period + doubt) * scale);
    if (head >= tail) return whole;
    return {{{first, head < first ? first : head, shift + period},
             {tail > last ? last : tail, last, shift}},
            2,
            false};
  }

  Scalar low_[axes], high_[axes];
  double seam_low_[axes], seam_high_[axes];
  bool periodic_[axes];
};

/// The definition of "within": every path ends in this test, or in a proof of its outcome.
template <int Dim, class Scalar>
TROPISM_INLINE TROPISM_DEVICE bool is_within(const Grid<Dim, Scalar>& grid,
                                             const Vec<Dim, Scalar>& centre,
                                             const Vec<Dim, Scalar>& point, Scalar radius,
                                             bool near_seam) {
  Vec<Dim, Scalar> offset = point - centre;
  if (near_seam) offset = grid.seam.shortest(offset);
  return squared_length(offset) <= radius * radius;
}

template <int Dim, class Scalar>
TROPISM_DEVICE bool is_finite(const Vec<Dim, Scalar>& point) {
  bool finite = true;
  for (int axis = 0; axis < Dim; ++axis) finite &= std::isfinite(point[axis]);
  return finite;
}

/// Finite, with no low face above its high face.
template <int Dim, class Scalar>
TROPISM_DEVICE bool is_sound(const Box<Dim, Scalar>& box) {
  return is_finite(box.low) && is_finite(box.high) && box.meets(box);
}

template <int Dim, class Scalar>
TROPISM_COLD std::string text_of(const Vec<Dim, Scalar>& point) {
  if constexpr (Dim == 2) {
    return join({"(", point[0], ", ", point[1], ")"});
  } else {
    return join({"(", point[0], ", ", point[1], ", ", point[2], ")"});
  }
}

}  // namespace tropism::detail
