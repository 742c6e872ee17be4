#pragma once
// The signed distance to the union of the parts, with fillets. An octree lists the parts that
// matter in each cell near the surface, so a value depends only on the point that is asked about.

#include <tropism/io/detail/solids/parts.hpp>

namespace tropism::detail::solids {

using Spot = Eigen::Matrix<std::int32_t, 3, 1>;  ///< a point of the finest lattice

struct Cell {
  Spot low;
  std::int32_t size;

  Spot corner(int bits) const { return low + Spot(bits & 1, bits >> 1 & 1, bits >> 2) * size; }
  Cell child(int bits) const { return {Cell{low, size / 2}.corner(bits), size / 2}; }
  bool touches(const Cell& other) const {
    const Spot offset = other.low - low;
    return offset.maxCoeff() <= size && offset.minCoeff() >= -other.size;
  }
};

struct Probe {
  Vec3 at, normal;
  double value;   ///< negative inside
  double radius;  ///< of the nearest part
  Index part;     ///< the nearest, if it is convex and no fillet covers it here
  bool is_round;  ///< it is a tube
};

class UnionField {
 public:
  struct Node {
    Index first = 0;     ///< of its eight children, or of its list
    Index count = 0;     ///< in its list, or no_index if it has children
    Index surfaces = 0;  ///< the leaves in it that the surface may cross
  };

  /// What a cell may hold.
  struct Survey {
    bool has_surface;
    bool is_too_large;
  };

  explicit UnionField(const Parts& all) : parts(all) {
    Box3 box = parts.bounds_of(parts.all[0]);
    for (const Part& part : parts.all) {
      const Box3 own = parts.bounds_of(part).grown(parts.fillet_at(part.radius));
      box = box.including(own.low).including(own.high);
    }
    for (step_ = parts.cell_for_ball(parts.min_radius); step_ >= parts.least_slack();) step_ /= 2;
    origin_ = box.low - Vec3(2.137, 2.291, 2.419) * step_;  // off any round coordinates
    const double steps = (box.high - box.low).maxCoeff() / step_ + 5;
    const double remoteness = box.low.cwiseAbs().maxCoeff() / step_;
    if (steps > 0x1p30 || remoteness > 0x1p40)
      fail({"the scene, from ", point_text(box.low), " to ", point_text(box.high),
            ", is too large or remote for a min_radius of ", parts.min_radius});
    root = {Spot::Zero(), static_cast<std::int32_t>(std::bit_ceil(static_cast<Index>(steps)))};
    std::vector<Index> candidates(parts.all.size());
    std::iota(candidates.begin(), candidates.end(), Index{0});
    std::vector<Reading> readings;
    nodes.emplace_back();
    build(0, root, candidates, 0, readings);
  }

  const Parts& parts;
  Cell root;
  std::vector<Node> nodes;

  Vec3 place_of(const Spot& spot) const { return origin_ + spot.cast<double>() * step_; }
  double side_of(const Cell& cell) const { return cell.size * step_; }
  double slack_at(const Probe& probe) const { return parts.slack_at(probe.radius); }

  /// Far from the surface, only the value's sign is right.
  TROPISM_NOINLINE TROPISM_FLATTEN Probe probe(const Vec3& point) const {
    const std::span<const Index> list = list_at(point);
    if (list.empty()) return {point, Vec3::Zero(), 1e60, parts.min_radius, no_index, false};
    Index nearest = list[0];
    Reading best = parts.read(parts.all[nearest], point);
    for (const Index index : list.subspan(1)) {
      const Reading own = parts.read(parts.all[index], point);
      if (own.distance >= best.distance) continue;
      best = own;
      nearest = index;
    }
    const Part::Kind kind = parts.all[nearest].kind;
    const bool is_convex = kind != Part::Kind::plate && kind != Part::Kind::body;
    Probe result{point,
                 unit(best.away),
                 best.distance,
                 best.radius,
                 is_convex ? nearest : no_index,
                 kind == Part::Kind::tube};
    if (parts.blend > 0 && list.size() > 1 && best.distance < parts.blend)
      add_fillets(list, result);
    return result;
  }

  /// The parts that matter at and around a point.
  TROPISM_INLINE std::span<const Index> list_at(const Vec3& point) const {
    const Vec3 at = (point - origin_) * (1 / step_);
    if (!(at.minCoeff() >= 0 && at.maxCoeff() < root.size)) return {};
    const auto x = static_cast<Index>(at[0]), y = static_cast<Index>(at[1]),
               z = static_cast<Index>(at[2]);
    const Node* node = nodes.data();
    for (int bit = std::countr_zero(static_cast<Index>(root.size)) - 1; node->count == no_index;
         --bit)
      node = &nodes[node->first + (x >> bit & 1) + 2 * (y >> bit & 1) + 4 * (z >> bit & 1)];
    return list_of(*node);
  }

  /// For a cell within `leaf`.
  TROPISM_FLATTEN Survey survey(const Node& leaf, const Cell& cell) const {
    const Vec3 centre = centre_of(cell);
    const double reach = reach_of(cell), side = side_of(cell);
    Survey result{false, false};
    for (const Index index : list_of(leaf)) {
      const Part& part = parts.all[index];
      const Reading own = parts.read(part, centre);
      if (own.distance < -reach) return {false, false};
      const double web = leaf.count > 1 ? thickest_web * parts.fillet_at(part.radius) : 0;
      if (own.distance > reach + web) continue;
      result.has_surface = true;
      result.is_too_large |= side > parts.largest_cell(part, own.radius);
    }
    return result;
  }

  /// Calls `visit(centre, list)` for each leaf that the surface may cross.
  void for_each_list(const auto& visit) const { for_each_list(nodes[0], root, visit); }

 private:
  void for_each_list(const Node& node, const Cell& cell, const auto& visit) const {
    if (node.surfaces == 0) return;
    if (node.count != no_index) return visit(centre_of(cell), list_of(node));
    for (Index i = 0; i < 8; ++i)
      for_each_list(nodes[node.first + i], cell.child(static_cast<int>(i)), visit);
  }

  /// No fillet stands farther from its parts than this share of its radius.
  static constexpr double thickest_web = 0.56;

  Vec3 centre_of(const Cell& cell) const {
    return place_of(cell.low) + Vec3::Constant(side_of(cell) / 2);
  }
  /// A little over half its diagonal.
  double reach_of(const Cell& cell) const { return 0.87 * side_of(cell); }

  std::span<const Index> list_of(const Node& leaf) const {
    return {lists_.data() + leaf.first, leaf.count};
  }

  /// The parent's list is `stack` from `start` on. This cell's goes on top of it for a while.
  void build(std::size_t node, const Cell& cell, std::vector<Index>& stack, std::size_t start,
             std::vector<Reading>& readings) {
    const std::size_t end = stack.size();
    const Vec3 centre = centre_of(cell);
    const double reach = reach_of(cell);
    double least = infinity, finest = infinity;
    readings.clear();
    for (std::size_t i = start; i < end; ++i) {
      readings.push_back(parts.read(parts.all[stack[i]], centre));
      least = (std::min)(least, readings.back().distance);
    }
    const bool is_buried = least < -reach;
    for (std::size_t i = start; i < end; ++i) {
      const Part& part = parts.all[stack[i]];
      const Reading& own = readings[i - start];
      const double gap = own.distance - reach;
      const bool may_be_nearest = gap <= least + reach && gap < 1.5 * parts.slack_at(part.radius);
      const bool may_blend = parts.blend > 0 && gap < 2 * parts.fillet_at(part.radius);
      if (is_buried ? own.distance != least : !may_be_nearest && !may_blend) continue;
      stack.push_back(Index{stack[i]});
      finest = (std::min)(finest, parts.largest_cell(part, own.radius));
    }
    const auto count = static_cast<Index>(stack.size() - end);
    if (is_buried || cell.size == 1 || side_of(cell) <= (count > 12 ? 1.7 : 4) * finest) {
      nodes[node] = {static_cast<Index>(lists_.size()), count, count != 0 && !is_buried ? 1U : 0U};
      lists_.insert(lists_.end(), stack.data() + end, stack.data() + stack.size());
    } else {
      const std::size_t children = nodes.size();
      nodes[node] = {static_cast<Index>(children), no_index, 0};
      nodes.resize(children + 8);
      for (int bits = 0; bits < 8; ++bits) {
        const std::size_t child = children + static_cast<std::size_t>(bits);
        build(child, cell.child(bits), stack, end, readings);
        nodes[node].surfaces += nodes[child].surfaces;
      }
    }
    stack.resize(end);
  }

  /// A fillet is what a ball leaves as it rolls on two parts. Where the ball can rest on one
  /// without entering the other there is none, so a straight chain does not bulge.
  TROPISM_NOINLINE void add_fillets(std::span<const Index> list, Probe& probe) const {
    struct Near {
      const Part* part;
      Reading reading;
    };
    constexpr std::size_t most = 32;
    Near nearby[most];  // the nearest, in order
    std::size_t count = 0;
    for (const Index index : list) {
      Reading own = parts.read(parts.all[index], probe.at);
      if (own.distance >= 2 * parts.fillet_at(own.radius)) continue;
      if (count == most && own.distance >= nearby[most - 1].reading.distance) continue;
      std::size_t at = count < most ? count++ : most - 1;
      for (; at > 0 && nearby[at - 1].reading.distance > own.distance; --at)
        nearby[at] = nearby[at - 1];
      own.away = unit(own.away);
      nearby[at] = {&parts.all[index], own};
    }
    // A fillet is no deeper than a ball that rests on the nearest part goes into any other.
    const double own_ball = parts.fillet_at(probe.radius);
    const Vec3 resting = probe.at + probe.normal * (own_ball - probe.value);
    double depth = 0;
    for (std::size_t i = 1; i < count; ++i)
      depth = (std::max)(depth, own_ball - parts.read(*nearby[i].part, resting).distance);
    const double floor = probe.value - depth;
    for (std::size_t i = 0; i < count && probe.value > floor; ++i)
      for (std::size_t j = i + 1; j < count; ++j) {
        const Reading &one = nearby[i].reading, &other = nearby[j].reading;
        const double radius = (std::min)(one.radius, other.radius), ball = parts.fillet_at(radius);
        const double turn = dot(one.away, other.away);
        const double rise = ball - one.distance, other_rise = ball - other.distance;
        if (rise <= 0 || other_rise <= turn * rise || other_rise <= -ball || turn > 1 - 1e-6)
          continue;
        // The squared sine, held up where the parts face each other, so that webs stay short.
        const double spread = (1 - turn) * (std::max)(1 + turn, 0.5);
        const auto value_at = [&](double up, double overlap) {
          return overlap > 0 ? ball - std::sqrt(up * up + overlap * overlap / spread) : infinity;
        };
        if (value_at(rise, other_rise - turn * rise) >= probe.value) continue;
        const double overlap =
            (std::min)(other_rise - turn * rise,
                       ball - parts.read(*nearby[j].part, probe.at + one.away * rise).distance);
        if (value_at(rise, overlap) >= probe.value) continue;
        const double back =
            ball - parts.read(*nearby[i].part, probe.at + other.away * other_rise).distance;
        const double value =
            (std::max)({value_at(rise, overlap), value_at(other_rise, back), floor});
        if (value >= probe.value) continue;
        const Vec3 to_ball = one.away * rise + (other.away - one.away * turn) * (overlap / spread);
        probe = {probe.at, unit(to_ball), value,
                 radius,   no_index,      nearby[i].part->kind == Part::Kind::tube};
      }
  }

  Vec3 origin_;
  double step_;
  std::vector<Index> lists_;
};

}  // namespace tropism::detail::solids
