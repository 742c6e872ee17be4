#pragma once

#include <cstddef>
#include <cstdint>
#include <tropism/random/random.hpp>
#include <tropism/space/detail/workspace.hpp>
#include <tropism/space/space.hpp>

namespace tropism {

/// The coordinates of a lattice cell.
template <int Dim>
using Site = Vec<Dim, int>;
using Site2 = Site<2>;
using Site3 = Site<3>;

/// The cells within a radius: by Chebyshev, Manhattan or Euclidean distance.
enum class Reach { square, diamond, disc };

/// The size and edges of a lattice, without its contents. Cells are numbered with x varying
/// fastest. A site outside the lattice is an error; moved() finds sites across an edge.
template <int Dim = 2>
class LatticeShape {
  static_assert(Dim == 2 || Dim == 3, "A lattice's dimension must be 2 or 3.");

 public:
  /// No cells.
  LatticeShape() = default;
  LatticeShape(int width, int height, Edge edge = Edge::walled) requires(Dim == 2)
      : LatticeShape(Site2(width, height), edge) {}
  LatticeShape(int width, int height, int depth, Edge edge = Edge::walled) requires(Dim == 3)
      : LatticeShape(Site3(width, height, depth), edge) {}

  const Site<Dim>& size() const { return size_; }
  bool wraps() const { return wraps_; }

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

  /// The site whose box_of() holds `point`, which is wrapped or stopped at the wall.
  template <Vector Point>
  TROPISM_INLINE Site<Dim> site_of(const Point& point) const {
    static_assert(Point::RowsAtCompileTime == Dim, "A point must have the lattice's dimension.");
    Site<Dim> site;
    TROPISM_UNROLL
    for (int axis = 0; axis < Dim; ++axis) {
      const auto x = static_cast<double>(point[axis]);
      site[axis] = x >= 0 && x < size_[axis] ? static_cast<int>(x) : brought_in(x, size_[axis]);
    }
    return site;
  }

  /// `site + offset`, wrapped or stopped at the wall.
  Site<Dim> moved(Site<Dim> site, const Site<Dim>& offset) const {
    index_of(site);
    for (int axis = 0; axis < Dim; ++axis) {
      const std::int64_t to = std::int64_t{site[axis]} + offset[axis];
      const std::int64_t side = size_[axis];
      const std::int64_t stopped = to < 0 ? 0 : to < side ? to : side - 1;
      site[axis] = static_cast<int>(wraps_ && to != stopped ? (to % side + side) % side : stopped);
    }
    return site;
  }

  Site<Dim> random_site(Random& random) const { return site_of(random.below(cell_count())); }

  /// One of the 8 (or 26) cells around `site`, of those that exist, each as likely as the others,
  /// however narrow a torus is. On a lattice of one cell it is `site`.
  TROPISM_INLINE Site<Dim> random_neighbour(const Site<Dim>& site, Random& random) const {
    // Plain numbers stay in registers, and what the caller does next waits on them.
    Coordinates next = random_step(site, random);
    if (!fits(next)) [[unlikely]]
      next = neighbour_at_edge(site, next, random);
    return site_at(next);
  }

  /// Calls `visit(other)`, which may return false to stop, once for each cell within `radius` but
  /// `site` itself.
  template <class Visit>
  void for_each_within(const Site<Dim>& site, int radius, Visit&& visit,
                       Reach reach = Reach::square) const {
    bool going = true;
    for_each_run(site, radius, [&](std::size_t first, std::size_t count) {
      Site<Dim> other = site_of(first);
      for (; going && count > 0; --count, ++other[0])
        if (other != site && reaches(site, other, radius, reach))
          going = detail::goes_on(visit, std::as_const(other));
    });
  }

  /// The square within `radius`, `site` included, as calls of `visit(first_index, count)`.
  template <class Visit>
  TROPISM_INLINE void for_each_run(const Site<Dim>& site, int radius, const Visit& visit) const {
    index_of(site);
    if (radius < 0) detail::fail({"a lattice radius must not be negative, but is ", radius});
    const Stretch x = stretch(0, site[0], radius);
    const Stretch y = stretch(1, site[1], radius);
    const Stretch z = Dim == 3 ? stretch(Dim - 1, site[Dim - 1], radius) : Stretch{0, 1};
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

  LatticeShape(const Site<Dim>& size, Edge edge) : size_(size), wraps_(edge == Edge::periodic) {
    if (edge == Edge::unbounded) detail::fail({"a lattice's edge must be walled or periodic"});
    validate();
  }

  void validate() const {
    double cells = 1;
    for (int axis = 0; axis < Dim; ++axis) {
      require_at_least("a lattice's side", size_[axis], 1);
      cells *= size_[axis];
    }
    require_between("the number of cells in a lattice", cells, 1, 1e9);
  }

  [[noreturn]] TROPISM_COLD void refuse(int x, int y, int z) const {
    detail::fail({"site (", x, ", ", y, Dim == 3 ? detail::join({", ", z}) : "",
                  ") is outside a lattice of ", size_[0], " x ", size_[1],
                  Dim == 3 ? detail::join({" x ", size_[Dim - 1]}) : ""});
  }

  TROPISM_NOINLINE int brought_in(double x, int side) const {
    require_finite("a point on a lattice", x);
    require_at_least("a lattice's side", side, 1);
    if (!wraps_) return x < 0 ? 0 : side - 1;
    const auto rest = static_cast<int>(std::fmod(std::floor(x), side));
    return rest < 0 ? rest + side : rest;
  }

  TROPISM_INLINE Stretch stretch(int axis, int centre, int radius) const {
    const auto side = static_cast<std::size_t>(size_[axis]);
    const auto at = static_cast<std::size_t>(centre);
    const auto away = static_cast<std::size_t>(radius);
    if (!wraps_) return {at > away ? at - away : 0, at + away < side ? at + away + 1 : side};
    if (2 * away + 1 >= side) return {0, side};
    const std::size_t first = at >= away ? at - away : at + side - away;
    return {first, first + 2 * away + 1};
  }

  bool reaches(const Site<Dim>& site, const Site<Dim>& other, std::int64_t radius,
               Reach reach) const {
    if (reach == Reach::square) return true;
    std::int64_t total = 0;
    for (int axis = 0; axis < Dim; ++axis) {
      std::int64_t apart = std::abs(other[axis] - site[axis]);
      if (wraps_ && 2 * apart > size_[axis]) apart = size_[axis] - apart;
      total += reach == Reach::disc ? apart * apart : apart;
    }
    return total <= (reach == Reach::disc ? radius * radius : radius);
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

  TROPISM_NOINLINE Coordinates neighbour_at_edge(const Site<Dim>& site, Coordinates next,
                                                 Random& random) const {
    index_of(site);
    if (cell_count() == 1) return {0, 0, 0};
    // Across the edge of a side of 1 or 2 lie only cells that a step reaches without crossing it.
    const auto wrapped = [this](int x, int side) {
      return !wraps_ || side < 3 ? x : x < 0 ? side - 1 : x == side ? 0 : x;
    };
    for (;; next = random_step(site, random)) {
      next = {wrapped(next.x, size_[0]), wrapped(next.y, size_[1]),
              wrapped(next.z, size_[Dim - 1])};
      if (fits(next)) return next;
    }
  }

  Site<Dim> size_ = Site<Dim>::Zero();
  bool wraps_ = false;
};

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

}  // namespace tropism
