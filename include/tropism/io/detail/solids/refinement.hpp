#pragma once
// Divides a block into cells that each hold a simple piece of surface. Whether a cell is divided
// depends on it alone, so a block learns how its neighbours divide its faces by doing so itself.

#include <tropism/io/detail/solids/closeness.hpp>
#include <tropism/io/detail/solids/lattice.hpp>

namespace tropism::detail::solids {

struct Leaf {
  Cell cell;
  std::array<Index, 8> corners;
};

class Refinement {
 public:
  /// The `faults` are divided, however simple they seem.
  Refinement(const UnionField& field, const Cell& block, std::span<const Cell> faults,
             Lattice& lattice)
      : field_(field), block_(block), lattice_(lattice) {
    for (const Cell& cell : faults)
      if (cell.touches(block)) faults_.push_back(cell);
    visit(field.nodes[0], field.root);
  }

  std::vector<Leaf> leaves;  ///< those in the block that the surface may cross

 private:
  void visit(const UnionField::Node& node, const Cell& cell) {
    if (node.surfaces == 0 || !cell.touches(block_)) return;
    const bool has_children = node.count == no_index;
    const auto survey = has_children ? UnionField::Survey{true, true} : field_.survey(node, cell);
    if (!survey.has_surface) return;
    Leaf leaf{cell, {}};
    for (Index i = 0; i < 8; ++i)
      leaf.corners[i] = lattice_.add(cell.corner(static_cast<int>(i)), cell.size);
    const auto is_this = [&](const Cell& fault) {
      return fault.size == cell.size && fault.low == cell.low;
    };
    if (cell.size > 1 &&
        (survey.is_too_large || std::any_of(faults_.begin(), faults_.end(), is_this) ||
         !is_simple(leaf))) {
      for (Index i = 0; i < 8; ++i)
        visit(has_children ? field_.nodes[node.first + i] : node, cell.child(static_cast<int>(i)));
    } else if (const Spot offset = cell.low - block_.low;
               offset.minCoeff() >= 0 && offset.maxCoeff() < block_.size) {
      leaves.push_back(leaf);
    }
  }

  bool is_simple(const Leaf& leaf) {
    const auto corner = [&](Index i) -> const Lattice::Corner& {
      return lattice_.corners[leaf.corners[i]];
    };
    const double side = field_.side_of(leaf.cell);
    double radius = infinity;
    bool is_one_part = corner(0).probe.part != no_index;
    for (Index i = 0; i < 8; ++i) {
      radius = (std::min)(radius, corner(i).probe.radius);
      is_one_part = is_one_part && corner(i).probe.part == corner(0).probe.part;
    }
    const double slack = field_.parts.slack_at(radius);
    const bool is_one_tube = is_one_part && corner(0).probe.is_round;
    // At a crease, what a finer neighbour finds on an edge could be joined to anything.
    const double least_hidden = is_one_part ? slack : slack / 64;
    if (side < slack || (is_one_tube && side <= field_.parts.cell_for_ball(radius))) return true;

    Index found[12];
    std::size_t count = 0;
    for (int axis = 0; axis < 3; ++axis)
      for (Index low = 0; low < 8; ++low) {
        const Index high = low | 1U << axis;
        if (high == low) continue;
        if (corner(low).is_inside() != corner(high).is_inside()) {
          found[count++] =
              lattice_.crossing(leaf.corners[low], leaf.corners[high],
                                leaf.cell.corner(static_cast<int>(low)), axis, leaf.cell.size);
        } else if (hides_something(corner(low).probe, corner(high).probe, axis, least_hidden)) {
          return false;
        }
      }
    return are_close({found, count});
  }

  /// Whichever way the crossings are joined. Creases keep a reserve, as neighbours add crossings.
  bool are_close(std::span<const Index> found) const {
    const auto probe = [&](std::size_t i) -> const Probe& {
      return lattice_.crossings[found[i]].probe;
    };
    for (std::size_t i = 0; i < found.size(); ++i)
      for (std::size_t j = 0; j < i; ++j) {
        const Probe &a = probe(i), &b = probe(j);
        if (!is_close(field_, a, b, a.part == b.part ? 1 : 0.85)) return false;
        for (std::size_t k = 0; k < j; ++k)
          if (are_on_three_parts(a, b, probe(k)) && !is_close(field_, a, b, probe(k))) return false;
      }
    return true;
  }

  /// Whether a gap or a ridge lies between two corners on the same side of the surface.
  bool hides_something(const Probe& a, const Probe& b, int axis, double least) const {
    const double sign = a.value <= 0 ? 1 : -1, span = b.at[axis] - a.at[axis];
    const double first = sign * a.normal[axis], last = sign * b.normal[axis];
    if (first <= 0 || last >= 0) return false;
    const double along = (sign * (b.value - a.value) - last * span) / (first - last);
    if (!(along > 0 && along < span)) return false;
    return sign * field_.probe(a.at + Vec3::Unit(axis) * along).value > least;
  }

  const UnionField& field_;
  Cell block_;
  Lattice& lattice_;
  std::vector<Cell> faults_;
};

}  // namespace tropism::detail::solids
