#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <tropism/detail/editions.hpp>
#include <tropism/random/random.hpp>
#include <tropism/space/detail/hexagons.hpp>
#include <tropism/space/detail/workspace.hpp>
#include <tropism/space/space.hpp>

namespace tropism {

/// The coordinates of a lattice cell.
template <int Dim>
using Site = Vec<Dim, int>;
using Site2 = Site<2>;
using Site3 = Site<3>;

/// The cells within a radius: by Chebyshev, Manhattan or Euclidean distance. Among hexagons, the
/// first two both count steps.
enum class Reach { square, diamond, disc };

namespace detail {

/// How a lattice differs from squares with one kind of edge.
struct LatticeForm {
  std::uint8_t walled_axes = 0;  ///< a bit for each that does not wrap, if another does
  bool is_hexagonal = false;

  bool operator==(const LatticeForm&) const = default;
  void fields(auto& field) {
    field("walled_axes", walled_axes);
    field("is_hexagonal", is_hexagonal);
  }
};

template <>
inline constexpr int edition_of<LatticeForm> = 3;

}  // namespace detail

/// The unit square or cube that a site stands for in a picture.
template <int Dim>
Box<Dim> box_of(const Site<Dim>& site) {
  const Vec<Dim> low = site.template cast<double>();
  return {low, low + Vec<Dim>::Ones()};
}

template <int Dim>
Vec<Dim> centre_of(const Site<Dim>& site) {
  return site.template cast<double>() + Vec<Dim>::Constant(0.5);
}

/// The size and edges of a lattice, without its contents. Cells are numbered with x varying
/// fastest. A site outside the lattice is an error; moved() finds sites across an edge.
template <int Dim = 2>
class LatticeShape {
  static_assert(Dim == 2 || Dim == 3, "A lattice's dimension must be 2 or 3.");

 public:
  /// No cells.
  LatticeShape() = default;
  LatticeShape(int width, int height, Edges edges = {}) requires(Dim == 2)
      : LatticeShape(Site2(width, height), edges, false) {}
  LatticeShape(int width, int height, int depth, Edges edges = {}) requires(Dim == 3)
      : LatticeShape(Site3(width, height, depth), edges, false) {}

  /// Rows of hexagons whose centres are 1 apart. Odd rows lie half a cell further along x, so a
  /// periodic y needs an even height.
  static LatticeShape hexagonal(int width, int height, Edges edges = {}) requires(Dim == 2) {
    return {Site2(width, height), edges, true};
  }

  const Site<Dim>& size() const { return size_; }
  bool is_hexagonal() const { return Dim == 2 && form_.is_hexagonal; }
  /// In 2D, z is as y.
  Edges edges() const { return {edge_of(0), edge_of(1), edge_of(Dim - 1)}; }
  /// Whether any axis is periodic.
  bool wraps() const { return wraps_; }

  /// The box of the cells, with their edges: for a world whose agents have positions among them.
  Space space() const {
    Axis axes[3];
    for (int axis = 0; axis < Dim; ++axis)
      axes[axis] = {edge_of(axis), 0, static_cast<double>(size_[axis])};
    if (is_hexagonal()) {
      if (!wraps(0) && size_[1] > 1) axes[0].high += 0.5;
      axes[1].high *= detail::hexagon_pitch;
    }
    return {axes[0], axes[1], axes[2]};
  }

  std::size_t cell_count() const {
    std::size_t count = 1;
    for (int axis = 0; axis < Dim; ++axis) count *= static_cast<std::size_t>(size_[axis]);
    return count;
  }

  TROPISM_INLINE bool contains(const Site<Dim>& site) const {
    return fits({site[0], site[1], site[Dim - 1]});
  }

  TROPISM_INLINE std::size_t index_of(const Site<Dim>& site) const {
    if (!contains(site)) [[unlikely]]
      refuse(site[0], site[1], site[Dim - 1]);
    const int row = Dim == 3 ? site[1] + size_[1] * site[Dim - 1] : site[1];
    return static_cast<unsigned>(site[0] + size_[0] * row);
  }

  /// `index` must be below cell_count().
  TROPISM_INLINE Site<Dim> site_of(std::size_t index) const {
    const int x = static_cast<int>(index) % size_[0];
    const int row = static_cast<int>(index) / size_[0];
    if constexpr (Dim == 2) {
      return {x, row};
    } else {
      return {x, row % size_[1], row / size_[1]};
    }
  }

  /// The cell under `point`, which is wrapped or stopped at the wall.
  template <Vector Point>
  TROPISM_INLINE Site<Dim> site_of(const Point& point) const {
    static_assert(Point::RowsAtCompileTime == Dim, "A point must have the lattice's dimension.");
    if (is_hexagonal())
      return site_at(hexagon_under(static_cast<double>(point[0]), static_cast<double>(point[1])));
    Site<Dim> site;
    TROPISM_UNROLL
    for (int axis = 0; axis < Dim; ++axis) {
      const auto x = static_cast<double>(point[axis]);
      site[axis] = x >= 0 && x < size_[axis] ? static_cast<int>(x) : brought_in(x, axis);
    }
    return site;
  }

  Vec<Dim> centre_of(const Site<Dim>& site) const {
    Vec<Dim> centre = tropism::centre_of(site);
    if (is_hexagonal()) centre[0] += 0.5 * (site[1] & 1), centre[1] *= detail::hexagon_pitch;
    return centre;
  }

  /// For a show(): draws one cell, in a colour or a style.
  void draw(auto& canvas, const Site<Dim>& site, const auto& style) const {
    if constexpr (Dim == 2) {
      if (is_hexagonal()) {
        const auto corners = detail::hexagon_corners(centre_of(site));
        canvas.draw(Polygon<2>{corners}, style);
        return;
      }
    }
    canvas.draw(box_of(site), style);
  }

  /// `site + offset`, wrapped or stopped at the wall. Among hexagons an offset's y leans towards
  /// -x, so that from any row the six steps are (1, 0), (1, 1), (0, 1) and their opposites.
  Site<Dim> moved(Site<Dim> site, const Site<Dim>& offset) const {
    index_of(site);
    const std::int64_t lean = is_hexagonal() ? (std::int64_t{offset[1]} + 1 - site[1] % 2) >> 1 : 0;
    for (int axis = 0; axis < Dim; ++axis) {
      const std::int64_t to = std::int64_t{site[axis]} + offset[axis] - (axis == 0 ? lean : 0);
      const std::int64_t side = size_[axis];
      const std::int64_t stopped = to < 0 ? 0 : to < side ? to : side - 1;
      site[axis] =
          static_cast<int>(to != stopped && wraps(axis) ? (to % side + side) % side : stopped);
    }
    return site;
  }

  Site<Dim> random_site(Random& random) const { return site_of(random.below(cell_count())); }

  /// One of the 6, 8 or 26 cells around `site`, of those that exist, each as likely as the others,
  /// however narrow a torus is. On a lattice of one cell it is `site`.
  TROPISM_INLINE Site<Dim> random_neighbour(const Site<Dim>& site, Random& random) const {
    // Plain numbers stay in registers, and what the caller does next waits on them.
    Coordinates next = random_step(site, random);
    if (!fits(next) || is_hexagonal()) [[unlikely]]
      next = checked_neighbour(site, next, random);
    return site_at(next);
  }

  /// Calls `visit(other)`, which may return false to stop, once for each cell within `radius` but
  /// `site` itself.
  template <class Visit>
  TROPISM_INLINE void for_each_within(const Site<Dim>& site, int radius, Visit&& visit,
                                      Reach reach = Reach::square) const {
    const Coordinates at = {site[0], site[1], site[Dim - 1]};
    if (radius == 1 && is_inland(at)) [[likely]]
      return for_each_beside(at, visit, reach);
    // A disc of hexagons has more rows than its radius, as they are less than 1 apart.
    const bool is_tall = is_hexagonal() && reach == Reach::disc && radius > 0 && radius < 1 << 30;
    const auto [x, y, z] = stretches(site, is_tall ? radius + radius / 6 : radius);
    const bool is_whole = reach == Reach::square && !is_hexagonal();
    const auto inside = [this](int axis, std::size_t place) {
      return static_cast<int>(place) - (static_cast<int>(place) < size_[axis] ? 0 : size_[axis]);
    };
    for (std::size_t k = z.first; k < z.end; ++k) {
      for (std::size_t j = y.first; j < y.end; ++j) {
        for (std::size_t i = x.first; i < x.end; ++i) {
          const Coordinates to = {inside(0, i), inside(1, j), inside(Dim - 1, k)};
          if (to.x == at.x && to.y == at.y && (Dim == 2 || to.z == at.z)) continue;
          if (!is_whole && !reaches(at, to, static_cast<unsigned>(radius), reach)) continue;
          const Site<Dim> other = site_at(to);
          if (!detail::goes_on(visit, other)) return;
        }
      }
    }
  }

  /// The square within `radius`, `site` included, as calls of `visit(first_index, count)`. Among
  /// hexagons it is the same rows and columns, so its corners are more than `radius` steps away.
  template <class Visit>
  TROPISM_INLINE void for_each_run(const Site<Dim>& site, int radius, const Visit& visit) const {
    const auto [x, y, z] = stretches(site, radius);
    const auto width = static_cast<std::size_t>(size_[0]);
    const auto height = static_cast<std::size_t>(size_[1]);
    const auto depth = static_cast<std::size_t>(size_[Dim - 1]);
    for (std::size_t k = z.first; k < z.end; ++k) {
      for (std::size_t j = y.first; j < y.end; ++j) {
        const std::size_t row =
            width * ((j < height ? j : j - height) + height * (k < depth ? k : k - depth));
        visit(row + x.first, (x.end < width ? x.end : width) - x.first);
        if (x.end > width) visit(row, x.end - width);
      }
    }
  }

  void fields(auto& field) {
    field("size", size_);
    field("wraps", wraps_);
    if (detail::knows_of<detail::LatticeForm>(field)) field("form", form_);
  }

  void loaded() const {
    if (size_ != Site<Dim>::Zero()) validate();
  }

 private:
  struct Coordinates {
    int x, y, z;  ///< z means nothing in 2D
  };

  /// Coordinates from the size on stand for those across a periodic edge.
  struct Stretch {
    std::size_t first, end;
  };

  LatticeShape(const Site<Dim>& size, Edges edges, bool of_hexagons) : size_(size) {
    unsigned walls = 0;
    for (int axis = 0; axis < Dim; ++axis) {
      if (edges[axis] == Edge::unbounded)
        detail::fail({"a lattice's edge must be walled or periodic"});
      wraps_ |= edges[axis] == Edge::periodic;
      walls |= edges[axis] == Edge::periodic ? 0 : 1U << axis;
    }
    form_ = {static_cast<std::uint8_t>(wraps_ ? walls : 0), of_hexagons};
    validate();
  }

  bool wraps(int axis) const { return wraps_ && (form_.walled_axes >> axis & 1) == 0; }
  Edge edge_of(int axis) const { return wraps(axis) ? Edge::periodic : Edge::walled; }

  void validate() const {
    double cells = 1;
    for (int axis = 0; axis < Dim; ++axis) {
      require_at_least("a lattice's side", size_[axis], 1);
      cells *= size_[axis];
    }
    require_between("the number of cells in a lattice", cells, 1, 1e9);
    if (is_hexagonal() && wraps(1) && size_[1] % 2 != 0)
      detail::fail({"hexagons with a periodic y need an even height, not ", size_[1]});
  }

  [[noreturn]] TROPISM_COLD void refuse(int x, int y, int z) const {
    detail::fail({"site (", x, ", ", y, Dim == 3 ? detail::join({", ", z}) : "",
                  ") is outside a lattice of ", size_[0], " x ", size_[1],
                  Dim == 3 ? detail::join({" x ", size_[Dim - 1]}) : ""});
  }

  TROPISM_NOINLINE int brought_in(double x, int axis) const {
    const int side = size_[axis];
    require_finite("a point on a lattice", x);
    require_at_least("a lattice's side", side, 1);
    if (!wraps(axis)) return x < 0 ? 0 : side - 1;
    const auto rest = static_cast<int>(std::fmod(std::floor(x), side));
    return rest < 0 ? rest + side : rest;
  }

  /// The nearest centre is in one of the two rows whose centres lie either side of the point.
  TROPISM_NOINLINE Coordinates hexagon_under(double x, double y) const {
    for (const double coordinate : {x, y}) require_finite("a point on a lattice", coordinate);
    const Vec2 point = space().confined(Vec2(x, y));
    const auto inside = [this](int axis, double place) {
      const auto cell = static_cast<int>(std::floor(place));
      return wraps(axis) ? cell : cell < 0 ? 0 : cell < size_[axis] ? cell : size_[axis] - 1;
    };
    Coordinates best = {};
    double least = infinity;
    for (const double shift : {-0.5, 0.5}) {
      const int row = inside(1, point[1] / detail::hexagon_pitch + shift);
      const int column = inside(0, point[0] - 0.5 * (row & 1));
      const Vec<Dim> centre = centre_of(site_at({column, row, 0}));
      const double distance2 = squared_length(Vec2(centre[0] - point[0], centre[1] - point[1]));
      if (distance2 < least) least = distance2, best = {column, row, 0};
    }
    return {(best.x + size_[0]) % size_[0], (best.y + size_[1]) % size_[1], 0};
  }

  /// Whether all the cells around exist without crossing an edge. A visitor that indexes this
  /// lattice repeats these very tests, so the compiler can drop its own.
  TROPISM_INLINE bool is_inland(Coordinates at) const {
    TROPISM_UNROLL
    for (int test = 0; test < 3 * Dim; ++test) {
      const int axis = test / 3, offset = test % 3 == 2 ? -1 : test % 3;
      const int place = (axis == 0 ? at.x : axis == 1 ? at.y : at.z) + offset;
      if (static_cast<unsigned>(place) >= static_cast<unsigned>(size_[axis])) [[unlikely]]
        return false;
    }
    return true;
  }

  template <class Visit>
  TROPISM_INLINE void for_each_beside(Coordinates at, Visit& visit, Reach reach) const {
    // Of the corners of the square, those on one side touch a hexagon.
    const bool has_left = is_hexagonal() ? at.y % 2 == 0 : reach == Reach::square;
    const bool has_right = is_hexagonal() ? at.y % 2 != 0 : reach == Reach::square;
    constexpr int count = Dim == 2 ? 9 : 27;
    TROPISM_UNROLL
    for (int layer = 0; layer < count / 9; ++layer) {
      TROPISM_UNROLL
      for (int cell = 0; cell < 9; ++cell) {
        const int x = cell % 3 - 1, y = cell / 3 - 1, z = Dim == 2 ? 0 : layer - 1;
        const int steps = x * x + y * y + z * z;
        if (steps == 0 || (steps > 1 && !(x < 0 ? has_left : has_right))) continue;
        const Site<Dim> other = site_at({at.x + x, at.y + y, at.z + z});
        if (!detail::goes_on(visit, other)) return;
      }
    }
  }

  TROPISM_INLINE std::array<Stretch, 3> stretches(const Site<Dim>& site, int radius) const {
    index_of(site);
    if (radius < 0) detail::fail({"a lattice radius must not be negative, but is ", radius});
    return {stretch(0, site[0], radius), stretch(1, site[1], radius),
            Dim == 3 ? stretch(Dim - 1, site[Dim - 1], radius) : Stretch{0, 1}};
  }

  TROPISM_INLINE Stretch stretch(int axis, int centre, int radius) const {
    const auto side = static_cast<std::size_t>(size_[axis]);
    const auto at = static_cast<std::size_t>(centre);
    const auto away = static_cast<std::size_t>(radius);
    if (!wraps(axis)) return {at > away ? at - away : 0, at + away < side ? at + away + 1 : side};
    if (2 * away + 1 >= side) return {0, side};
    const std::size_t first = at >= away ? at - away : at + side - away;
    return {first, first + 2 * away + 1};
  }

  bool reaches(Coordinates from, Coordinates to, std::uint64_t radius, Reach reach) const {
    const auto apart = [this](int axis, int difference, int parts_of_a_cell = 1) -> std::uint64_t {
      const int direct = std::abs(difference), round = parts_of_a_cell * size_[axis] - direct;
      return static_cast<unsigned>(wraps(axis) && round < direct ? round : direct);
    };
    const std::uint64_t y = apart(1, to.y - from.y);
    if (is_hexagonal()) {
      const std::uint64_t halves = apart(0, 2 * (to.x - from.x) + to.y % 2 - from.y % 2, 2);
      return reach == Reach::disc ? halves * halves + 3 * y * y <= 4 * radius * radius
                                  : halves + y <= 2 * radius;
    }
    const std::uint64_t x = apart(0, to.x - from.x);
    const std::uint64_t z = Dim == 3 ? apart(Dim - 1, to.z - from.z) : 0;
    return reach == Reach::disc ? x * x + y * y + z * z <= radius * radius : x + y + z <= radius;
  }

  TROPISM_INLINE bool fits(Coordinates at) const {
    const auto below = [](int value, int side) {
      return static_cast<unsigned>(value) < static_cast<unsigned>(side);
    };
    return below(at.x, size_[0]) && below(at.y, size_[1]) &&
           (Dim == 2 || below(at.z, size_[Dim - 1]));
  }

  TROPISM_INLINE static Site<Dim> site_at(Coordinates at) {
    if constexpr (Dim == 2) {
      return {at.x, at.y};
    } else {
      return {at.x, at.y, at.z};
    }
  }

  TROPISM_INLINE static Coordinates random_step(const Site<Dim>& from, Random& random) {
    // Unsigned, as `from` has yet to be checked and may be at the limits of an int.
    const auto along = [&from](int axis, int offset_plus_1) {
      return static_cast<int>(static_cast<unsigned>(from[axis]) +
                              static_cast<unsigned>(offset_plus_1) - 1);
    };
    if constexpr (Dim == 2) {
      const int digit = 4 * random.below(8);  // each hexadecimal digit is an offset plus 1
      return {along(0, 0x21020210 >> digit & 3), along(1, 0x22211000 >> digit & 3), 0};
    } else {
      int way = random.below(26);
      way += way >= 13 ? 1 : 0;
      return {along(0, way % 3), along(1, way / 3 % 3), along(2, way / 9)};
    }
  }

  /// `next`, or further random steps until one reaches a neighbour.
  TROPISM_NOINLINE Coordinates checked_neighbour(const Site<Dim>& site, Coordinates next,
                                                 Random& random) const {
    index_of(site);
    if (cell_count() == 1) return {0, 0, 0};
    // Across the edge of a side of 1 or 2 lie only cells that a step reaches without crossing it.
    const auto wrapped = [this](int x, int axis) {
      const int side = size_[axis];
      return !wraps(axis) || side < 3 ? x : x < 0 ? side - 1 : x == side ? 0 : x;
    };
    for (;; next = random_step(site, random)) {
      next = {wrapped(next.x, 0), wrapped(next.y, 1), wrapped(next.z, Dim - 1)};
      if (fits(next) && (!is_hexagonal() || reaches({site[0], site[1], 0}, next, 1, Reach::square)))
        return next;
    }
  }

  Site<Dim> size_ = Site<Dim>::Zero();
  bool wraps_ = false;
  detail::LatticeForm form_;
};

}  // namespace tropism
