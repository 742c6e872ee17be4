#pragma once
// Listing the entries of TiledCells that a query finds. These append tokens to `found`, except
// `own`, and return whether those came by cell and then key.

#include <tropism/space/detail/tiled_cells.hpp>
#include <tropism/space/detail/window_search.hpp>

namespace tropism::detail {

/// The entries that `accept`, which must all be within `margin` of `area`.
template <int Dim, class Scalar, bool Sized, class Accept>
TROPISM_INLINE bool add_tiled(const TiledCells<Dim, Scalar, Sized>& tiled,
                              const Grid<Dim, Scalar>& grid, const Box<Dim, Scalar>& area,
                              double margin, Id own, Buffer<Id>& found, const Accept& accept) {
  return tiled.visit(grid, area, margin, [&](const CellList* pages, std::size_t count) {
    std::size_t size = found.size();
    std::size_t room = size;
    for (std::size_t i = 0; i < count; ++i) room += pages[i].size;
    found.reserve(room);
    Id* const out = found.data();
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization)
    const Accept accepts = accept;  // copies, which the stores below cannot alias
    const Id skipped = own;
    const auto* const entries = tiled.entries();
    for (const CellList* page = pages; page != pages + count; ++page) {
      const auto* entry = entries + page->begin;
      const auto* const end = entry + page->size;
      do {  // no page is empty
        out[size] = entry->id;
        size += unsigned{accepts(*entry)} & unsigned{entry->id != skipped};
      } while (++entry != end);
    }
    found.resize_within_capacity(size);
    return true;
  });
}

/// Those whose positions are within `radius`. `reach` is that, widened. `kernel` is one that this
/// processor has.
template <int Dim, class Scalar, bool Sized>
TROPISM_INLINE bool add_tiled_within(const TiledCells<Dim, Scalar, Sized>& tiled,
                                     const Grid<Dim, Scalar>& grid, const Vec<Dim, Scalar>& centre,
                                     Scalar radius, double reach, bool near_seam, Id own,
                                     Buffer<Id>& found, Kernel kernel) {
  if constexpr (!Sized) {
    if (const auto* const window = tiled.ask_for_window()) {
      WindowSearch<Dim, Scalar> search(*window, grid, centre);
      if (search.add_within(kernel, radius, reach, near_seam, own, found)) return true;
    }
  }
  return add_tiled(tiled, grid, {centre, centre}, reach, own, found,
                   [&grid, centre, radius, near_seam](const auto& entry) {
                     return is_within(grid, centre, entry.position, radius, near_seam);
                   });
}

}  // namespace tropism::detail
