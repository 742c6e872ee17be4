#pragma once
// Each block is contoured and simplified alone, so the fine mesh never exists as a whole. The
// bands along the blocks' borders are then sewn together and simplified in their turn.

#include <exception>
#include <tropism/core/executor.hpp>
#include <tropism/io/detail/solids/contour.hpp>
#include <tropism/io/detail/solids/simplifier.hpp>

namespace tropism::detail::solids {

inline void list_cells(const UnionField& field, const UnionField::Node& node, const Cell& cell,
                       std::vector<Cell>& blocks) {
  constexpr Index most_surfaces = 1000;
  if (node.surfaces == 0) return;
  if (node.surfaces <= most_surfaces) return blocks.push_back(cell);
  for (Index i = 0; i < 8; ++i)
    list_cells(field, field.nodes[node.first + i], cell.child(static_cast<int>(i)), blocks);
}

/// A simplified block. The band has the triangles at its seams' vertices and their neighbours.
struct Block {
  Skin inner;
  Patch band;
  std::vector<Index> in_inner;  ///< each vertex of the band that is not free is also one of those

  Block() = default;

  explicit Block(Patch patch) {
    std::vector<bool> is_free(patch.vertices.size());
    for (const Mesh::Triangle& own : patch.triangles)
      if (std::any_of(own.begin(), own.end(), [&](Index i) { return !patch.vertices[i].is_free; }))
        for (const Index i : own) is_free[i] = true;
    std::vector<Index> inner_of(is_free.size(), no_index), band_of = inner_of;
    const auto to_inner = [&](Index i) {
      if (inner_of[i] != no_index) return inner_of[i];
      inner.vertices.push_back(patch.vertices[i].probe.at);
      return inner_of[i] = static_cast<Index>(inner.vertices.size() - 1);
    };
    const auto to_band = [&](Index i) {
      if (band_of[i] != no_index) return band_of[i];
      band.vertices.push_back({patch.vertices[i].probe, patch.vertices[i].quadric, is_free[i]});
      in_inner.push_back(is_free[i] ? no_index : to_inner(i));
      return band_of[i] = static_cast<Index>(band.vertices.size() - 1);
    };
    for (const auto& [a, b, c] : patch.triangles) {
      if (is_free[a] || is_free[b] || is_free[c])
        band.triangles.push_back({to_band(a), to_band(b), to_band(c)});
      else
        inner.triangles.push_back({to_inner(a), to_inner(b), to_inner(c)});
    }
    for (const Patch::Seam& seam : patch.seams)
      band.seams.push_back({seam.edge, to_band(seam.vertex)});
  }
};

inline void append_shifted(std::vector<Mesh::Triangle>& to, const std::vector<Mesh::Triangle>& from,
                           Index shift) {
  for (const auto& [a, b, c] : from) to.push_back({a + shift, b + shift, c + shift});
}

/// Makes one vertex of those that lie on the same lattice edge.
inline void sew(Patch& patch) {
  std::sort(patch.seams.begin(), patch.seams.end(), [](const Patch::Seam& a, const Patch::Seam& b) {
    return std::tie(a.edge, a.vertex) < std::tie(b.edge, b.vertex);
  });
  std::vector<Index> firsts(patch.vertices.size());
  std::iota(firsts.begin(), firsts.end(), Index{0});
  for (std::size_t i = 1; i < patch.seams.size(); ++i)
    if (patch.seams[i].edge == patch.seams[i - 1].edge)
      firsts[patch.seams[i].vertex] = firsts[patch.seams[i - 1].vertex];
  for (Mesh::Triangle& own : patch.triangles)
    for (Index& corner : own) corner = firsts[corner];
}

/// A block that touches a fault is made again, with that cell divided.
inline std::vector<Block> blocks_of(const UnionField& field, std::size_t threads) {
  constexpr int most_rounds = 6;
  std::vector<Cell> cells, faults;
  list_cells(field, field.nodes[0], field.root, cells);
  std::vector<Block> blocks(cells.size());
  std::vector<std::size_t> due(cells.size());
  std::iota(due.begin(), due.end(), std::size_t{0});
  ThreadPool pool(threads);
  for (int round = 1; !due.empty(); ++round) {
    std::vector<std::vector<Cell>> found(due.size());
    std::vector<std::exception_ptr> failures(due.size());
    pool(due.size(), [&](std::size_t i) {
      try {
        Patch patch = Contour(field, cells[due[i]]).patch(faults);
        if (round < most_rounds) found[i] = patch.faults;
        if (!found[i].empty()) return;
        Simplifier(field, patch).run();
        blocks[due[i]] = Block(std::move(patch));
      } catch (...) {
        failures[i] = std::current_exception();
      }
    });
    for (const std::exception_ptr& failure : failures)
      if (failure) std::rethrow_exception(failure);
    const std::size_t known = faults.size();
    for (const std::vector<Cell>& own : found) faults.insert(faults.end(), own.begin(), own.end());
    const std::span<const Cell> fresh = std::span(faults).subspan(known);
    due.clear();
    for (std::size_t i = 0; i < cells.size(); ++i)
      if (std::any_of(fresh.begin(), fresh.end(),
                      [&](const Cell& own) { return own.touches(cells[i]); }))
        due.push_back(i);
  }
  return blocks;
}

inline Skin skin_of(const UnionField& field, std::size_t threads) {
  Skin skin;
  Patch band;
  std::vector<Index> in_skin;
  for (Block& slot : blocks_of(field, threads)) {
    const Block piece = std::move(slot);
    const auto shift = static_cast<Index>(skin.vertices.size());
    const auto band_shift = static_cast<Index>(band.vertices.size());
    skin.vertices.insert(skin.vertices.end(), piece.inner.vertices.begin(),
                         piece.inner.vertices.end());
    band.vertices.insert(band.vertices.end(), piece.band.vertices.begin(),
                         piece.band.vertices.end());
    append_shifted(skin.triangles, piece.inner.triangles, shift);
    append_shifted(band.triangles, piece.band.triangles, band_shift);
    for (const Index i : piece.in_inner) in_skin.push_back(i == no_index ? i : i + shift);
    for (const Patch::Seam& seam : piece.band.seams)
      band.seams.push_back({seam.edge, seam.vertex + band_shift});
  }
  sew(band);
  Simplifier(field, band).run();
  for (Mesh::Triangle own : band.triangles) {
    for (Index& corner : own) {
      if (in_skin[corner] == no_index) {
        in_skin[corner] = static_cast<Index>(skin.vertices.size());
        skin.vertices.push_back(band.vertices[corner].probe.at);
      }
      corner = in_skin[corner];
    }
    skin.triangles.push_back(own);
  }
  return skin;
}

}  // namespace tropism::detail::solids
