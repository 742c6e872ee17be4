#pragma once
// The attractors of a colony, each of which remembers its nearest node.
//
// Nodes never move, so only a newborn one can take an attractor from another. Each step's newborns
// go down a k-d tree together, and are dropped from a cell once they are further from it than any
// claim there. The array's order is the tree: a cell is a range, and its halves are its children.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <tropism/detail/text.hpp>
#include <tropism/geometry/detail/facet.hpp>
#include <utility>
#include <vector>

namespace tropism::detail {

template <int Dim>
class AttractorTree {
 public:
  using Point = Vec<Dim>;
  static constexpr std::uint32_t nobody = ~std::uint32_t{0}, spent = nobody - 1;

  struct Attractor {
    Point position = Point::Zero();
    double claim = 0;              ///< the squared distance that a new node must beat
    std::uint32_t owner = nobody;  ///< a node's number, `nobody` or `spent`
    std::uint32_t index = 0;       ///< in the user's list; it breaks ties

    void fields(auto& field) {
      field("position", position);
      field("claim", claim);
      field("owner", owner);
      field("index", index);
    }
  };

  struct Newborn {
    Point position;
    std::uint32_t number;
  };

  std::vector<Attractor> attractors;

  /// Call it once `attractors` is filled.
  void arrange() {
    arrange(attractors);
    loaded();
  }

  /// Roughly, from the leaves' median diagonal.
  double spacing() const {
    std::vector<double> widths;
    for (std::size_t at = first_leaf(); at < cells_.size(); ++at)
      widths.push_back(length(cells_[at].bounds.high - cells_[at].bounds.low));
    const auto middle = widths.begin() + static_cast<std::ptrdiff_t>(widths.size() / 2);
    std::nth_element(widths.begin(), middle, widths.end());
    return *middle * std::sqrt(static_cast<double>(widths.size()) /
                               static_cast<double>(attractors.size() + 1));
  }

  /// Those that are left belong to nobody, and can be claimed from within `reach`, which must be
  /// the same each time. It costs no more than the offers since the last.
  void release(double reach) { release(1, attractors, reach * reach); }

  /// Lets the newborns spend and claim attractors, and appends to `owned` each that has an owner.
  /// `newborns` is scratch space too, but is left as it was.
  void offer(std::vector<Newborn>& newborns, double kill_distance, std::vector<Attractor*>& owned) {
    const std::size_t count = newborns.size();
    offer(1, attractors, newborns, 0, count, kill_distance * kill_distance, owned);
    newborns.resize(count);
  }

  void fields(auto& field) { field("attractors", attractors); }

  void loaded() {
    cells_.assign(2 * std::bit_ceil((attractors.size() + leaf_size - 1) / leaf_size), {});
    fit(1, attractors);
  }

 private:
  static constexpr std::size_t leaf_size = 16;

  struct Cell {
    Box<Dim> bounds;
    double claim = -1;  ///< the greatest; below 0 once all are spent
    bool has_owned = false;
    bool is_released = false;  ///< and no offer has reached it since
  };

  std::size_t first_leaf() const { return cells_.size() / 2; }

  static Box<Dim> bounds_of(std::span<const Attractor> range) {
    Box<Dim> box{Point::Constant(infinity), Point::Constant(-infinity)};
    for (const Attractor& attractor : range) box = box.including(attractor.position);
    return box;
  }

  /// The comparison has no ties, so the result does not depend on the standard library.
  static void arrange(std::span<Attractor> range) {
    if (range.size() < 2) return;
    const Box<Dim> box = bounds_of(range);
    int axis = 0;
    for (int other = 1; other < Dim; ++other)
      if (box.high[other] - box.low[other] > box.high[axis] - box.low[axis]) axis = other;
    const std::size_t half = range.size() / 2;
    std::nth_element(range.begin(), range.begin() + static_cast<std::ptrdiff_t>(half), range.end(),
                     [axis](const Attractor& a, const Attractor& b) {
                       return a.position[axis] != b.position[axis]
                                  ? a.position[axis] < b.position[axis]
                                  : a.index < b.index;
                     });
    arrange(range.first(half));
    arrange(range.subspan(half));
  }

  void fit(std::size_t at, std::span<Attractor> range) {
    if (at >= first_leaf()) {
      cells_[at].bounds = bounds_of(range);
      return sum_up_leaf(at, range);
    }
    fit(2 * at, range.first(range.size() / 2));
    fit(2 * at + 1, range.subspan(range.size() / 2));
    const Box<Dim>& other = cells_[2 * at + 1].bounds;
    cells_[at].bounds = cells_[2 * at].bounds.including(other.low).including(other.high);
    sum_up_children(at);
  }

  void sum_up_leaf(std::size_t at, std::span<const Attractor> range) {
    double claim = -1;
    bool has_owned = false;
    for (const Attractor& attractor : range) {
      claim = (std::max)(claim, attractor.claim);
      has_owned |= attractor.owner < spent;
    }
    cells_[at].claim = claim;
    cells_[at].has_owned = has_owned;
  }

  void sum_up_children(std::size_t at) {
    cells_[at].claim = (std::max)(cells_[2 * at].claim, cells_[2 * at + 1].claim);
    cells_[at].has_owned = cells_[2 * at].has_owned || cells_[2 * at + 1].has_owned;
  }

  void release(std::size_t at, std::span<Attractor> range, double reach2) {
    if (std::exchange(cells_[at].is_released, true)) return;
    if (at < first_leaf()) {
      release(2 * at, range.first(range.size() / 2), reach2);
      release(2 * at + 1, range.subspan(range.size() / 2), reach2);
      return sum_up_children(at);
    }
    for (Attractor& attractor : range) {
      if (attractor.owner == spent) continue;
      attractor.owner = nobody;
      attractor.claim = reach2;
    }
    sum_up_leaf(at, range);
  }

  /// The newborns that reached the parent cell are those from `first` up to `end`. Those that reach
  /// this one are listed after them, with no branch to mispredict.
  void offer(std::size_t at, std::span<Attractor> range, std::vector<Newborn>& newborns,
             std::size_t first, std::size_t end, double kill2, std::vector<Attractor*>& owned) {
    Cell& cell = cells_[at];
    const double claim = cell.claim;
    if (claim < 0) return;
    if (newborns.size() < 2 * end - first) newborns.resize(2 * end - first);
    const Box<Dim> bounds = cell.bounds;
    Newborn* const list = newborns.data();
    std::size_t last = end;
    for (std::size_t i = first; i < end; ++i) {
      const Point position = list[i].position;
      list[last] = list[i];
      last += squared_length(nearest_in(bounds, position) - position) <= claim ? 1 : 0;
    }
    if (last == end && !cell.has_owned) return;
    cell.is_released = false;
    if (at < first_leaf()) {
      offer(2 * at, range.first(range.size() / 2), newborns, end, last, kill2, owned);
      offer(2 * at + 1, range.subspan(range.size() / 2), newborns, end, last, kill2, owned);
      return sum_up_children(at);
    }
    for (Attractor& attractor : range) {
      if (attractor.owner == spent) continue;
      contest(attractor, {list + end, list + last}, kill2);
      if (attractor.owner < spent) owned.push_back(&attractor);
    }
    sum_up_leaf(at, range);
  }

  static void contest(Attractor& attractor, std::span<const Newborn> newborns, double kill2) {
    double claim = attractor.claim;
    std::uint32_t owner = attractor.owner;
    for (const Newborn& newborn : newborns) {
      const double distance2 = squared_length(attractor.position - newborn.position);
      owner ^= (owner ^ newborn.number) & (0U - std::uint32_t{distance2 < claim});  // no branch
      claim = (std::min)(claim, distance2);
    }
    attractor.claim = claim <= kill2 ? -1 : claim;
    attractor.owner = claim <= kill2 ? spent : owner;
  }

  std::vector<Cell> cells_;  ///< the children of cell n are 2n and 2n + 1
};

}  // namespace tropism::detail
