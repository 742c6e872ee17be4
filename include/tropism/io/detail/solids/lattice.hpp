#pragma once
// The corners of an octree's cells in one block, and where the surface crosses their edges.

#include <tropism/io/detail/solids/union_field.hpp>

namespace tropism::detail::solids {

class Lattice {
 public:
  struct Corner {
    Probe probe;
    Index crossings[3];  ///< the latest found on an edge that starts here, along each axis

    std::int32_t finest;  ///< the size of the least cell that has it

    bool is_inside() const { return probe.value <= 0; }
  };

  struct Crossing {
    Probe probe;
    Spot start;
    std::int32_t axis, size;
    Index vertex;
  };

  explicit Lattice(const UnionField& field) : field_(field), slots_(1024) {}

  std::vector<Corner> corners;
  std::vector<Crossing> crossings;

  Index find(const Spot& spot) const { return slots_[slot_of(spot)].corner; }

  Index add(const Spot& spot, std::int32_t size) {
    Slot& slot = slots_[slot_of(spot)];
    if (slot.corner != no_index) {
      corners[slot.corner].finest = (std::min)(corners[slot.corner].finest, size);
      return slot.corner;
    }
    const auto index = static_cast<Index>(corners.size());
    slot = {spot, index};
    corners.push_back({field_.probe(field_.place_of(spot)), {no_index, no_index, no_index}, size});
    if (2 * corners.size() > slots_.size())
      for (const Slot& old : std::exchange(slots_, std::vector<Slot>(4 * slots_.size())))
        if (old.corner != no_index) slots_[slot_of(old.spot)] = old;
    return index;
  }

  /// On the edge from corner `low`, which is at `start`, to `high`. Just one of them is inside.
  Index crossing(Index low, Index high, const Spot& start, int axis, std::int32_t size) {
    Index& known = corners[low].crossings[axis];
    if (known != no_index && crossings[known].size == size) return known;
    const Probe &a = corners[low].probe, &b = corners[high].probe;
    const Probe found = corners[low].is_inside() ? root(a, b, axis) : root(b, a, axis);
    crossings.push_back({found, start, axis, size, no_index});
    return known = static_cast<Index>(crossings.size() - 1);
  }

 private:
  struct Slot {
    Spot spot = Spot::Zero();
    Index corner = no_index;
  };

  TROPISM_INLINE std::size_t slot_of(const Spot& spot) const {
    const auto part = [&](int axis) { return static_cast<std::uint64_t>(spot[axis]); };
    const std::uint64_t hash =
        part(0) * 0x9e3779b97f4a7c15 + part(1) * 0xbf58476d1ce4e5b9 + part(2) * 0x94d049bb133111eb;
    auto slot =
        static_cast<std::size_t>(hash >> std::countl_zero(std::uint64_t{slots_.size() - 1}));
    while (slots_[slot].corner != no_index && slots_[slot].spot != spot)
      slot = (slot + 1) & (slots_.size() - 1);
    return slot;
  }

  /// Newton's method within a bracket. It ends just outside, since the value is also 0 between
  /// boxes that abut, and it keeps off the corners, so that no two vertices meet.
  Probe root(const Probe& inside, const Probe& outside, int axis) const {
    constexpr double margin = 0.02;
    const double span = outside.at[axis] - inside.at[axis];
    const double aim = field_.slack_at(inside) / 32;
    double low = 0, high = 1, share = (aim - inside.value) / (outside.value - inside.value);
    for (int round = 0;; ++round) {
      share = std::clamp(share, margin, 1 - margin);
      Vec3 point = inside.at;
      point[axis] += share * span;
      Probe probe = field_.probe(point);
      (probe.value <= 0 ? low : high) = share;
      const double enough = field_.slack_at(probe) / 16;
      if ((probe.value > 0 && probe.value < enough) || high <= margin || low >= 1 - margin ||
          round == 16)
        return probe;
      const double slope = probe.normal[axis] * span;
      share = slope > 0 ? share + (enough / 2 - probe.value) / slope : low;
      if (!(share > low && share < high) || round > 5) share = (low + high) / 2;
    }
  }

  const UnionField& field_;
  std::vector<Slot> slots_;
};

}  // namespace tropism::detail::solids
