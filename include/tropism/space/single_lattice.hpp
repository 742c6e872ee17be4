#pragma once

#include <optional>
#include <tropism/space/cell_field.hpp>
#include <tropism/space/detail/vacancies.hpp>

namespace tropism {

/// A lattice with at most one occupant to a cell. An occupant is whatever its neighbours need to
/// know of it: a Handle, or just a group number. `T{}` stands for nobody.
template <class T, int Dim = 2>
class SingleLattice {
  static_assert(std::equality_comparable<T>, "A lattice's occupants must have an operator==.");

 public:
  SingleLattice() = default;
  explicit SingleLattice(const LatticeShape<Dim>& shape) : cells_(shape) {
    vacancies_.list(shape.cell_count(), [](std::size_t) { return true; });
  }

  const LatticeShape<Dim>& shape() const { return cells_.shape(); }
  const CellField<T, Dim>& cells() const { return cells_; }
  const T& operator[](const Site<Dim>& site) const { return cells_[site]; }
  bool is_empty(const Site<Dim>& site) const { return cells_[site] == T{}; }
  std::size_t count() const { return shape().cell_count() - vacancies_.size(); }
  std::size_t count_empty() const { return vacancies_.size(); }

  /// Throws if the cell is taken.
  void add(const Site<Dim>& site, const T& occupant) {
    if (occupant == T{}) detail::fail({"a lattice's occupant must not be the value for nobody"});
    if (!is_empty(site)) refuse(site, "already occupied");
    cells_[site] = occupant;
    vacancies_.fill(shape().index_of(site));
  }

  /// Returns where it went. Throws if the lattice is full.
  Site<Dim> add_at_random(const T& occupant, Random& random) {
    if (count_empty() == 0)
      detail::fail({"the lattice is full: all its ", count(), " cells are occupied"});
    Site<Dim> site = shape().site_of(vacancies_.pick(random));
    add(site, occupant);
    return site;
  }

  /// Returns the occupant, or `T{}` if there was none.
  T remove(const Site<Dim>& site) {
    if (!is_empty(site)) vacancies_.open(shape().index_of(site));
    return std::exchange(cells_[site], T{});
  }

  /// Returns whether `to` was free; if not, nothing changes. Throws if `from` is empty.
  bool move(const Site<Dim>& from, const Site<Dim>& to) {
    const std::size_t origin = occupied(from);
    if (!is_empty(to)) return false;
    transfer(origin, shape().index_of(to));
    return true;
  }

  /// Returns the occupant's new site, which on a full lattice is the old one.
  TROPISM_INLINE Site<Dim> move_to_random_empty(const Site<Dim>& from, Random& random) {
    const std::size_t origin = occupied(from);
    if (count_empty() == 0) return from;
    const std::size_t target = vacancies_.pick(random);
    transfer(origin, target);
    return shape().site_of(target);
  }

  /// In constant time, however crowded the lattice. Nothing if it is full.
  std::optional<Site<Dim>> random_empty(Random& random) const {
    if (count_empty() == 0) return std::nullopt;
    return shape().site_of(vacancies_.pick(random));
  }

  /// How many other cells in the square, or the hexagon, within `radius` hold `occupant`.
  TROPISM_INLINE std::size_t count_within(const Site<Dim>& site, int radius,
                                          const T& occupant) const {
    return cells_.count_within(site, radius, occupant);
  }

  /// Calls `visit(its_site, occupant)`, which may return false to stop, for the other cells within
  /// `radius` that are occupied.
  template <class Visit>
  TROPISM_INLINE void for_each_within(const Site<Dim>& site, int radius, Visit&& visit,
                                      Reach reach = Reach::square) const {
    const auto each = [&](const Site<Dim>& other) {
      return is_empty(other) || detail::goes_on(visit, other, cells_[other]);
    };
    shape().for_each_within(site, radius, each, reach);
  }

  void fields(auto& field) {
    field("cells", cells_);
    field("vacancies", vacancies_);
  }

  void loaded() {
    cells_.loaded();
    vacancies_.restore(shape().cell_count(),
                       [this](std::size_t cell) { return cells_.values()[cell] == T{}; });
  }

 private:
  TROPISM_INLINE std::size_t occupied(const Site<Dim>& site) const {
    if (is_empty(site)) refuse(site, "empty, so nobody can move from it");
    return shape().index_of(site);
  }

  TROPISM_INLINE void transfer(std::size_t from, std::size_t to) {
    vacancies_.exchange(to, from);
    std::swap(cells_.values()[from], cells_.values()[to]);
  }

  [[noreturn]] TROPISM_COLD static void refuse(Site<Dim> site, const char* state) {
    detail::fail({"site (", site[0], ", ", site[1],
                  Dim == 3 ? detail::join({", ", site[Dim - 1]}) : "", ") is ", state});
  }

  CellField<T, Dim> cells_;
  detail::Vacancies vacancies_;
};

}  // namespace tropism
