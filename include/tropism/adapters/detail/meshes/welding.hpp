#pragma once
// Making one vertex of several. The first in the file stands for the rest, so no hash reaches a
// result.

#include <bit>
#include <tropism/geometry/mesh.hpp>
#include <tropism/random/detail/mix.hpp>

namespace tropism::detail {

inline constexpr std::uint32_t no_vertex = ~std::uint32_t{0};

inline std::uint64_t hash_of_place(const Vec3& place) {
  const auto bits = [&](int axis) { return std::bit_cast<std::uint64_t>(place[axis] + 0.0); };
  return mix(mix(mix(bits(0)) + bits(1)) + bits(2));
}

/// Vertices, no two at the same place.
class DistinctVertices {
 public:
  const std::vector<Vec3>& list() const { return list_; }

  /// Also starts to fetch what index_of will read, which in a large mesh is seldom in the cache.
  std::uint32_t hash_ahead(const Vec3& place) const {
    const auto hash = static_cast<std::uint32_t>(hash_of_place(place) >> 32);
    TROPISM_PREFETCH(slots_.data() + home_of(hash));
    return hash;
  }

  std::uint32_t index_of(const Vec3& place, std::uint32_t hash) {
    if (2 * list_.size() >= slots_.size()) grow();
    for (std::size_t i = home_of(hash);; i = (i + 1) & (slots_.size() - 1)) {
      Slot& slot = slots_[i];
      if (slot.vertex == no_vertex) {
        slot = {hash, static_cast<std::uint32_t>(list_.size())};
        list_.push_back(place);
        return slot.vertex;
      }
      if (slot.hash == hash && list_[slot.vertex] == place) return slot.vertex;
    }
  }

  std::vector<Vec3> release() {
    slots_ = std::vector<Slot>();
    return std::move(list_);
  }

 private:
  struct Slot {
    std::uint32_t hash = 0, vertex = no_vertex;
  };

  /// By the high bits, so that growing reads and writes in order.
  std::size_t home_of(std::uint32_t hash) const {
    return static_cast<std::size_t>(std::uint64_t{hash} * slots_.size() >> 32);
  }

  TROPISM_NOINLINE void grow() {
    const std::vector<Slot> old =
        std::exchange(slots_, std::vector<Slot>((std::max)(2 * slots_.size(), std::size_t{64})));
    for (const Slot& slot : old) {
      if (slot.vertex == no_vertex) continue;
      std::size_t i = home_of(slot.hash);
      while (slots_[i].vertex != no_vertex) i = (i + 1) & (slots_.size() - 1);
      slots_[i] = slot;
    }
  }

  std::vector<Vec3> list_;
  std::vector<Slot> slots_;
};

/// Those at an end of an edge that an odd number of triangles share. Each vertex has the exclusive
/// or of its neighbours' hashes, once for each triangle along the edge, so pairs cancel.
inline std::vector<std::uint32_t> vertices_on_open_edges(
    std::size_t vertex_count, const std::vector<Mesh::Triangle>& triangles) {
  std::vector<std::uint64_t> sums(vertex_count);
  for (const Mesh::Triangle& triangle : triangles) {
    const auto hash = [&](std::size_t corner) { return mix(triangle[corner] + golden_gamma); };
    const std::uint64_t hashes[] = {hash(0), hash(1), hash(2)};
    for (std::size_t i = 0; i < 3; ++i)
      sums[triangle[i]] ^= hashes[0] ^ hashes[1] ^ hashes[2] ^ hashes[i];
  }
  std::vector<std::uint32_t> open;
  for (std::size_t i = 0; i < vertex_count; ++i)
    if (sums[i] != 0) open.push_back(static_cast<std::uint32_t>(i));
  return open;
}

struct SeamRepair {
  std::size_t moved = 0;
  double furthest = 0;
};

/// Replaces each of `open` by the nearest earlier one within `gap` that was not itself replaced.
inline SeamRepair close_seams(const std::vector<Vec3>& vertices,
                              std::vector<Mesh::Triangle>& triangles,
                              const std::vector<std::uint32_t>& open, double gap) {
  std::vector<std::uint32_t> slots(std::bit_ceil(open.size() * 3 / 2 + 2), no_vertex);
  const std::size_t mask = slots.size() - 1;
  const Vec3& origin = vertices[open[0]];
  const auto cell_of = [&](const Vec3& place, double shift) -> Vec3 {
    return ((place - origin).array() / (4 * gap) + (0.5 + shift / 4)).floor();
  };
  std::vector<std::uint32_t> stand_ins(vertices.size(), no_vertex);
  SeamRepair repair;
  for (const std::uint32_t vertex : open) {
    const Vec3& place = vertices[vertex];
    const Vec3 ends[] = {cell_of(place, -1), cell_of(place, 1)};
    std::pair<double, std::uint32_t> nearest = {gap, no_vertex};
    for (int corner = 0; corner < 8; ++corner) {
      Vec3 cell;
      bool is_repeat = false;
      for (int axis = 0; axis < 3; ++axis) {
        cell[axis] = ends[corner >> axis & 1][axis];
        is_repeat |= (corner >> axis & 1) != 0 && ends[0][axis] == ends[1][axis];
      }
      if (is_repeat) continue;
      for (std::size_t i = hash_of_place(cell) & mask; slots[i] != no_vertex; i = (i + 1) & mask)
        nearest = (std::min)(nearest, {length(vertices[slots[i]] - place), slots[i]});
    }
    if (nearest.second != no_vertex) {
      stand_ins[vertex] = nearest.second;
      repair = {repair.moved + 1, (std::max)(repair.furthest, nearest.first)};
      continue;
    }
    std::size_t i = hash_of_place(cell_of(place, 0)) & mask;
    while (slots[i] != no_vertex) i = (i + 1) & mask;
    slots[i] = vertex;
  }
  for (Mesh::Triangle& triangle : triangles)
    for (std::uint32_t& corner : triangle)
      if (stand_ins[corner] != no_vertex) corner = stand_ins[corner];
  return repair;
}

/// Keeps the order of the rest.
inline void drop_unused_vertices(std::vector<Vec3>& vertices,
                                 std::vector<Mesh::Triangle>& triangles) {
  std::vector<std::uint32_t> places(vertices.size(), no_vertex);
  for (const Mesh::Triangle& triangle : triangles)
    for (const std::uint32_t corner : triangle) places[corner] = 0;
  std::uint32_t kept = 0;
  for (std::size_t i = 0; i < vertices.size(); ++i)
    if (places[i] != no_vertex) vertices[places[i] = kept++] = vertices[i];
  if (kept == vertices.size()) return;
  vertices.resize(kept);
  vertices.shrink_to_fit();
  for (Mesh::Triangle& triangle : triangles)
    for (std::uint32_t& corner : triangle) corner = places[corner];
}

}  // namespace tropism::detail
