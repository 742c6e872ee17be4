#pragma once
// Which triangles share each edge, and what follows: whether a mesh is closed, its bodies, and the
// triangles that are wound against their neighbours. Vertices at one place count as one.

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <optional>
#include <span>
#include <tropism/geometry/shapes.hpp>
#include <vector>

namespace tropism::detail {

/// For each vertex, the first at the same place.
inline std::vector<std::uint32_t> first_at_each_place(std::span<const Vec3> vertices) {
  constexpr std::uint32_t vacant = ~std::uint32_t{0};
  std::vector<std::uint32_t> firsts(vertices.size());
  std::vector<std::uint32_t> table(std::bit_ceil(vertices.size() * 3 / 2 + 2), vacant);
  const int shift = std::countl_zero(std::uint64_t{table.size() - 1});
  for (std::uint32_t i = 0; i < vertices.size(); ++i) {
    std::uint64_t hash = 0;
    for (const double x : vertices[i])  // adding 0 turns -0 into 0
      hash = (std::rotl(hash, 29) ^ std::bit_cast<std::uint64_t>(x + 0.0)) * 0x9e3779b97f4a7c15;
    firsts[i] = static_cast<std::uint32_t>((hash ^ hash >> 32) * 0xbf58476d1ce4e5b9 >> shift);
  }
  for (std::uint32_t i = 0; i < vertices.size(); ++i) {
    if (i + 16 < vertices.size()) TROPISM_PREFETCH(&table[firsts[i + 16]]);
    std::size_t slot = firsts[i];
    while (table[slot] != vacant && vertices[table[slot]] != vertices[i])
      slot = (slot + 1) & (table.size() - 1);
    if (table[slot] == vacant) table[slot] = i;
    firsts[i] = table[slot];
  }
  return firsts;
}

/// Disjoint sets of numbers, each named by its least.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : above_(count) {
    std::iota(above_.begin(), above_.end(), std::uint32_t{0});
  }

  std::uint32_t least_with(std::uint32_t item) {
    while (above_[item] != item) item = above_[item] = above_[above_[item]];
    return item;
  }

  void unite(std::uint32_t a, std::uint32_t b) {
    a = least_with(a);
    b = least_with(b);
    above_[(std::max)(a, b)] = (std::min)(a, b);
  }

 private:
  std::vector<std::uint32_t> above_;
};

class MeshEdges {
 public:
  using Triangle = std::array<std::uint32_t, 3>;

  /// Edges that more triangles run along one way than the other.
  struct Unpaired {
    std::size_t count = 0;
    std::uint32_t from = 0, to = 0;  ///< the vertices of one
  };

  MeshEdges(std::span<const Vec3> vertices, std::span<const Triangle> triangles)
      : triangle_count_(triangles.size()), starts_(vertices.size() + 1) {
    const std::vector<std::uint32_t> firsts = first_at_each_place(vertices);
    const auto for_each_side = [&](const auto& visit) {
      for (std::uint32_t i = 0; i < triangles.size(); ++i) {
        const Triangle own = {firsts[triangles[i][0]], firsts[triangles[i][1]],
                              firsts[triangles[i][2]]};
        if (own[0] == own[1] || own[1] == own[2] || own[2] == own[0]) continue;
        for (std::size_t k = 0; k < 3; ++k) {
          const std::uint32_t a = own[k], b = own[(k + 1) % 3];
          visit((std::min)(a, b), Side{(std::max)(a, b), 2 * i + (a < b ? 0 : 1)});
        }
      }
    };
    for_each_side([&](std::uint32_t from, Side) { ++starts_[from]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    sides_.resize(starts_.back());
    for_each_side([&](std::uint32_t from, Side side) { sides_[--starts_[from]] = side; });
    for (std::size_t from = 0; from < vertices.size(); ++from)
      std::sort(sides_.data() + starts_[from], sides_.data() + starts_[from + 1],
                [](Side a, Side b) { return a.to != b.to ? a.to < b.to : a.use < b.use; });
  }

  /// As it would be with the `flipped` triangles turned over, if any are given.
  Unpaired unpaired(const std::vector<bool>& flipped = {}) const {
    Unpaired result;
    for_each_edge([&](std::uint32_t from, std::span<const Side> sides) {
      std::ptrdiff_t balance = 0;
      for (const Side& side : sides) balance += runs_up(side, flipped) ? 1 : -1;
      if (balance != 0 && result.count++ == 0) result = {1, from, sides[0].to};
    });
    return result;
  }

  /// The fewest triangles to turn over so that neighbours agree.
  std::vector<bool> against_the_grain() const {
    DisjointSets agree(2 * triangle_count_);  // each triangle as it is, and turned over
    for_each_edge([&](std::uint32_t, std::span<const Side> sides) {
      if (sides.size() != 2) return;
      agree.unite(sides[0].use, sides[1].use ^ 1);
      agree.unite(sides[0].use ^ 1, sides[1].use);
    });
    std::vector<std::int32_t> votes(triangle_count_);
    for (std::uint32_t i = 0; i < triangle_count_; ++i) {
      const std::uint32_t least = agree.least_with(2 * i);
      votes[least / 2] += least % 2 == 0 ? 1 : -1;
    }
    std::vector<bool> flipped(triangle_count_);
    for (std::uint32_t i = 0; i < triangle_count_; ++i) {
      const std::uint32_t least = agree.least_with(2 * i);
      flipped[i] = (least % 2 == 0) == (votes[least / 2] < 0);
    }
    return flipped;
  }

  /// For each triangle, the first of those that edges join it to. Where more than two share an
  /// edge, each pairs with the next that runs the other way, as a file lists one body after
  /// another.
  std::vector<std::uint32_t> bodies(const std::vector<bool>& flipped = {}) const {
    DisjointSets joined(triangle_count_);
    for_each_edge([&](std::uint32_t, std::span<const Side> sides) {
      if (sides.size() == 2) return joined.unite(sides[0].use / 2, sides[1].use / 2);
      std::vector<Side> waiting;
      for (const Side& side : sides) {
        if (waiting.empty() || runs_up(waiting.back(), flipped) == runs_up(side, flipped)) {
          waiting.push_back(side);
        } else {
          joined.unite(waiting.back().use / 2, side.use / 2);
          waiting.pop_back();
        }
      }
    });
    std::vector<std::uint32_t> firsts(triangle_count_);
    for (std::uint32_t i = 0; i < triangle_count_; ++i) firsts[i] = joined.least_with(i);
    return firsts;
  }

 private:
  /// A triangle's side, listed under its lower vertex.
  struct Side {
    std::uint32_t to;
    std::uint32_t use;  ///< twice the triangle's index, plus 1 if it runs towards the lower vertex
  };

  static bool runs_up(const Side& side, const std::vector<bool>& flipped) {
    return (side.use % 2 != 0) == (!flipped.empty() && flipped[side.use / 2]);
  }

  void for_each_edge(const auto& visit) const {
    for (std::uint32_t from = 0; from + 1 < starts_.size(); ++from)
      for (std::uint32_t i = starts_[from], end = i; i < starts_[from + 1]; i = end) {
        while (end < starts_[from + 1] && sides_[end].to == sides_[i].to) ++end;
        visit(from, std::span(&sides_[i], end - i));
      }
  }

  std::size_t triangle_count_;
  std::vector<std::uint32_t> starts_;
  std::vector<Side> sides_;
};

}  // namespace tropism::detail
