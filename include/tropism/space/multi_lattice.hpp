#pragma once

#include <optional>
#include <tropism/space/cell_field.hpp>
#include <tropism/space/detail/vacancies.hpp>

namespace tropism {

/// A lattice with any number of occupants, usually Handles, to a cell. A cell lists its latest
/// arrival first. Adding takes constant time; finding an occupant goes through its cell.
template <class T, int Dim = 2>
class MultiLattice {
  static_assert(std::equality_comparable<T>, "A lattice's occupants must have an operator==.");

 public:
  MultiLattice() = default;
  explicit MultiLattice(const LatticeShape<Dim>& shape) : firsts_(shape) {}

  const LatticeShape<Dim>& shape() const { return firsts_.shape(); }
  bool is_empty(const Site<Dim>& site) const { return firsts_[site] == none; }
  std::size_t count() const { return count_; }

  std::size_t count(const Site<Dim>& site) const {
    std::size_t found = 0;
    for (Number at = firsts_[site]; at != none; at = node(at).next) ++found;
    return found;
  }

  TROPISM_INLINE void add(const Site<Dim>& site, const T& occupant) {
    Number& first = firsts_[site];
    if (lists_vacancies_ && first == none) vacancies_.fill(shape().index_of(site));
    if (spare_ == none) {
      nodes_.push_back({occupant, first});
      first = static_cast<Number>(nodes_.size());
    } else {
      const Number reused = std::exchange(spare_, node(spare_).next);
      node(reused) = {occupant, first};
      first = reused;
    }
    ++count_;
  }

  /// Returns whether it was there.
  bool remove(const Site<Dim>& site, const T& occupant) {
    Number* link = &firsts_[site];
    while (*link != none && !(node(*link).occupant == occupant)) link = &node(*link).next;
    if (*link == none) return false;
    unlink(site, *link);
    return true;
  }

  /// Returns whether it was at `from`; if not, nothing changes.
  bool move(const Site<Dim>& from, const Site<Dim>& to, T occupant) {
    shape().index_of(to);
    if (!remove(from, occupant)) return false;
    add(to, occupant);
    return true;
  }

  /// Removes and returns one of the cell's occupants, each as likely as the others.
  TROPISM_INLINE std::optional<T> take_random(const Site<Dim>& site, Random& random) {
    Number* link = &firsts_[site];
    if (*link == none) return std::nullopt;
    if (node(*link).next != none)
      for (std::size_t skip = random.below(count(site)); skip > 0; --skip) link = &node(*link).next;
    return unlink(site, *link);
  }

  void clear() {
    for (Number& first : firsts_.values()) first = none;
    nodes_.clear();
    spare_ = none;
    count_ = 0;
    lists_vacancies_ = false;
    vacancies_ = {};
  }

  /// Nothing if every cell is occupied. The first call since clear() lists the empty cells; the
  /// list is then kept up, and later calls take constant time.
  std::optional<Site<Dim>> random_empty(Random& random) {
    if (!std::exchange(lists_vacancies_, true)) vacancies_.list(shape().cell_count(), vacancy());
    if (vacancies_.size() == 0) return std::nullopt;
    return shape().site_of(vacancies_.pick(random));
  }

  /// Calls `visit(occupant)`, which may return false to stop, and must not change the lattice.
  /// Returns whether it reached the end.
  template <class Visit>
  bool for_each_at(const Site<Dim>& site, Visit&& visit) const {
    for (Number at = firsts_[site]; at != none; at = node(at).next)
      if (!detail::goes_on(visit, node(at).occupant)) return false;
    return true;
  }

  /// The same with `visit(its_site, occupant)`, for `site` and then the others within `radius`.
  template <class Visit>
  TROPISM_INLINE void for_each_within(const Site<Dim>& site, int radius, Visit&& visit,
                                      Reach reach = Reach::square) const {
    const auto each = [&](const Site<Dim>& cell) {
      return for_each_at(cell, [&](const T& one) { return detail::goes_on(visit, cell, one); });
    };
    if (each(site)) shape().for_each_within(site, radius, each, reach);
  }

  void fields(auto& field) {
    field("firsts", firsts_);
    field("nodes", nodes_);
    field("spare", spare_);
    field("lists_vacancies", lists_vacancies_);
    field("vacancies", vacancies_);
  }

  /// Every node must be in one list, once.
  void loaded() {
    firsts_.loaded();
    std::vector<bool> seen(nodes_.size());
    const auto length = [&](Number at) {
      std::size_t found = 0;
      for (; at != none; at = node(at).next, ++found) {
        if (at > nodes_.size() || seen[at - 1]) detail::fail({"a lattice's lists are tangled"});
        seen[at - 1] = true;
      }
      return found;
    };
    count_ = 0;
    for (const Number first : firsts_.values()) count_ += length(first);
    if (count_ + length(spare_) != nodes_.size())
      detail::fail({"a lattice has occupants that are in no cell"});
    if (lists_vacancies_) vacancies_.restore(shape().cell_count(), vacancy());
  }

 private:
  using Number = std::uint32_t;  ///< of a node, from 1
  static constexpr Number none = 0;

  struct Node {
    T occupant = {};
    Number next = none;

    void fields(auto& field) {
      field("occupant", occupant);
      field("next", next);
    }
  };

  Node& node(Number number) { return nodes_[number - 1]; }
  const Node& node(Number number) const { return nodes_[number - 1]; }

  auto vacancy() const {
    return [this](std::size_t cell) { return firsts_.values()[cell] == none; };
  }

  TROPISM_INLINE T unlink(const Site<Dim>& site, Number& link) {
    const Number gone = std::exchange(link, node(link).next);
    node(gone).next = std::exchange(spare_, gone);
    --count_;
    if (lists_vacancies_ && is_empty(site)) vacancies_.open(shape().index_of(site));
    return std::exchange(node(gone).occupant, T{});
  }

  CellField<Number, Dim> firsts_;
  std::vector<Node> nodes_;
  Number spare_ = none;  ///< the first of the unused nodes
  std::size_t count_ = 0;
  bool lists_vacancies_ = false;
  detail::Vacancies vacancies_;
};

}  // namespace tropism
