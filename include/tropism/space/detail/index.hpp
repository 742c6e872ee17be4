#pragma once
// The spatial hash of one set of points or boxes, and its three searches.
//
// Each member is in `sorted` (rebuilt in bulk) or in `tiled` (kept up one at a time). One that is
// in both, because it has moved since the last rebuild or is too large to be found by its centre,
// counts only in `tiled`. Searches merge the two, so callers cannot tell which held what.

#include <tropism/space/detail/candidates.hpp>
#include <tropism/space/detail/foresight.hpp>
#include <tropism/space/detail/journal.hpp>
#include <tropism/space/detail/regrids.hpp>
#include <tropism/space/detail/reordering.hpp>
#include <tropism/space/detail/tiled_search.hpp>

namespace tropism::detail {

/// What one thread keeps between searches for the nearest.
template <int Dim, class Scalar>
struct NearestMemory {
  struct Near {
    Scalar distance2;
    Id id;
  };

  /// A radius that usually holds enough, and the answers since it was chosen.
  struct Guess {
    double radius = -1, sum_of_distances2 = 0;
    int answers = 0;
  };

  Buffer<Near> caught, spare;
  Guess guesses[8];  ///< by how many are wanted; any more share the first
  Candidates<Dim, Scalar> candidates;
  Id fetched = 0;                     ///< a place in `sorted`
  std::uint64_t crowded_version = 0;  ///< of `sorted`, when it last had too many in a few cells
};

/// One thread's memory for searching one index.
template <int Dim, class Scalar>
struct Searcher {
  Candidates<Dim, Scalar> candidates;
  Ranking<Cell<Dim>> by_cell;
  Ranking<std::uint64_t> by_rank;
  Buffer<Id> scratch;
  Foresight<Dim, Scalar> foresight{};
  NearestMemory<Dim, Scalar> nearest;

  TROPISM_NOINLINE Searcher() noexcept;
  TROPISM_NOINLINE ~Searcher();
};

template <int Dim, class Scalar, bool Sized>
class Index {
 public:
  using Point = Vec<Dim, Scalar>;
  using Area = Box<Dim, Scalar>;
  using Tiled = TiledCells<Dim, Scalar, Sized>;

  Grid<Dim, Scalar> grid;  ///< the world's, which defines the order
  Kernel kernel;
  SortedCells<Dim, Scalar> sorted;
  mutable Regrids<Dim, Scalar> regrids;
  Tiled tiled;
  Grid<Dim, Scalar> tile_grid = grid;
  mutable Retiling retiling;

  /// By id. Without keys, an id is its own key.
  Strided<Point> points;
  Strided<std::uint64_t> keys;
  /// `tiled` knows members by slots, which stay the same when ids change. Without `id_of_slot`, a
  /// slot is its own id.
  Strided<Id> slot_of_id, id_of_slot;
  /// Non-zero for a member of `sorted` that has been removed.
  Strided<std::uint8_t> removed;
  bool sorted_has_gaps = false;  ///< some of `sorted` are removed, or are also in `tiled`
  bool sorted_is_spent = false;  ///< all of them are

  Buffer<Area> boxes;  ///< of the members of `sorted`, from `first_sorted` on
  Id first_sorted = 0;
  double sorted_reach = 0;  ///< from a point in `sorted` to the farthest face of its box

  /// For the trees of positions, and of boxes.
  mutable Journal<typename Tiled::Entry> journals[Sized ? 2 : 1];

  Index(double cell_size, const Space& space, Kernel wanted)
      : grid(cell_size, space), kernel(resolved(wanted)) {}

  /// Null if the world's cells suit the radius, or no others do yet.
  const typename Regrids<Dim, Scalar>::Regrid* regrid_for(double radius) const {
    return suits(grid, radius) ? nullptr : regrids.find(radius);
  }

  /// `sorted`, or a regrid of it.
  Haystack<Dim, Scalar> haystack(
      const typename Regrids<Dim, Scalar>::Regrid* regrid = nullptr) const {
    return {regrid != nullptr ? regrid->grid : grid, regrid != nullptr ? regrid->cells : sorted,
            points, kernel};
  }

  /// Call after each build of `sorted`, once `points` is up to date.
  void renew_regrids(const Team& team) {
    for (auto& journal : journals) journal.stir();
    regrids.renew(origin(), team);
  }

  /// Whether the trees need to be told of each change to `tiled`, and each new gap in `sorted`.
  bool is_followed() const { return journals[0].is_open() || journals[Sized].is_open(); }

  void note_change(const typename Tiled::Entry& entry, bool is_present) {
    for (auto& journal : journals)
      if (journal.is_open()) journal.note({entry, is_present});
  }

  void clear_tiles() {
    reset(tiled);
    for (auto& journal : journals) journal.close();
  }

  /// The members of `sorted` in the order in which they had best ask.
  const Id* asking_order() const {
    return regrids.leader() != nullptr ? regrids.leader()->cells.ids() : sorted.ids();
  }

  /// Whether a haystack alone has every answer.
  bool is_all_sorted() const { return has_sorted() && tiled.empty() && !sorted_has_gaps; }

  /// The centre of a query, as the searches need it.
  TROPISM_INLINE Point checked(const Point& centre) const {
    return grid.holds(centre) ? centre : check_outside(centre);
  }

  /// Where a search was made from, and the seam if an offset can cross a periodic edge.
  struct Searched {
    Point centre;
    const Seam<Dim, Scalar>* seam;
  };

  /// Replaces `found` by the members within `radius`, except `self`.
  TROPISM_NOINLINE Searched within(Searcher<Dim, Scalar>& searcher, const Point& centre,
                                   double radius, Id self, Buffer<Id>& found) const;

  TROPISM_NOINLINE bool any_within(const Point& centre, Scalar radius, Id self) const;

  /// Replaces `found` by the members whose boxes (or points) meet `area`, except `self`.
  TROPISM_NOINLINE void overlapping(Searcher<Dim, Scalar>& searcher, const Area& area, Id self,
                                    Buffer<Id>& found) const;

  std::uint64_t key_of(Id id) const { return keys ? keys[id] : id; }

  bool has_sorted() const { return sorted.size() != 0 && !sorted_is_spent; }

  /// Whether a member of `sorted` is to be found there.
  bool counts(Id id) const {
    return !sorted_has_gaps || (removed[id] == 0 && !tiled.contains(slot_of_id[id]));
  }

 private:
  void drop_gaps(Buffer<Id>& found) const {
    if (sorted_has_gaps) filter_ids(found, [&](Id id) { return counts(id); });
  }

  TROPISM_COLD Point check_outside(const Point& centre) const {
    if (!is_finite(centre)) fail({"a query's centre is not finite: ", text_of(centre)});
    return grid.wrapped(centre);
  }

  TROPISM_NOINLINE Searched within_afresh(Searcher<Dim, Scalar>& searcher, const Point& given,
                                          double given_radius, Id self, Buffer<Id>& found) const {
    require_radius(given_radius);
    const Point centre = checked(given);
    const auto radius = static_cast<Scalar>(given_radius);
    found.clear();
    if (has_sorted()) add_sorted(searcher, centre, radius, self, found);
    const double reach = grid.widened(given_radius);
    const bool near_seam = grid.near_seam(centre, reach);
    if (const std::size_t before = found.size(); !tiled.empty()) {
      retiling.note(given_radius, tile_grid);
      merge_tiled(searcher, before,
                  add_tiled_within(tiled, tile_grid, centre, radius, reach, near_seam,
                                   slot_of(self), found, kernel),
                  found);
    }
    return {centre, near_seam ? &grid.seam : nullptr};
  }

  TROPISM_NOINLINE void add_sorted(Searcher<Dim, Scalar>& searcher, const Point& centre,
                                   Scalar radius, Id self, Buffer<Id>& found) const {
    const bool is_misfit = !suits(grid, static_cast<double>(radius));
    const auto* const regrid = is_misfit ? regrids.find(static_cast<double>(radius)) : nullptr;
    const Haystack<Dim, Scalar> source = haystack(regrid);
    searcher.candidates.prepare(source, centre, radius);
    searcher.candidates.sift(source, centre, self, found);
    if (is_misfit) searcher.candidates.unready();
    if (regrid != nullptr) {
      order_by_rank(found, regrids.ranks(), first_sorted, kernel, searcher.by_rank);
    } else if (is_misfit) {
      regrids.report(origin(), static_cast<double>(radius), searcher.candidates.cost(),
                     found.size());
    }
    drop_gaps(found);
  }

  typename Regrids<Dim, Scalar>::Origin origin() const {
    return {grid, sorted, points, first_sorted};
  }

  Id slot_of(Id id) const { return id == no_id || !slot_of_id ? id : slot_of_id[id]; }

  /// Makes ids of the slots that follow the first `before` in `found`, and merges them in.
  TROPISM_INLINE void merge_tiled(Searcher<Dim, Scalar>& searcher, std::size_t before, bool ordered,
                                  Buffer<Id>& found) const {
    if (id_of_slot)
      for (std::size_t i = before; i < found.size(); ++i) found[i] = id_of_slot[found[i]];
    ordered &= tile_grid.cell_size == grid.cell_size;
    if (found.size() > before && (before != 0 || !ordered))
      order_by_cell(found, grid, points, keys, kernel, searcher.by_cell);
  }
};

#if TROPISM_BODIES

template <int Dim, class Scalar>
Searcher<Dim, Scalar>::Searcher() noexcept = default;

template <int Dim, class Scalar>
Searcher<Dim, Scalar>::~Searcher() = default;

template <int Dim, class Scalar, bool Sized>
auto Index<Dim, Scalar, Sized>::within(Searcher<Dim, Scalar>& searcher, const Point& centre,
                                       double radius, Id self, Buffer<Id>& found) const
    -> Searched {
  Candidates<Dim, Scalar>& candidates = searcher.candidates;
  if (!(candidates.is_ready(sorted.version(), centre, static_cast<Scalar>(radius)) &&
        tiled.empty() && !sorted_has_gaps))
    return within_afresh(searcher, centre, radius, self, found);
  found.clear();
  candidates.sift(haystack(), centre, self, found);
  return {centre, candidates.near_seam() ? &grid.seam : nullptr};
}

template <int Dim, class Scalar, bool Sized>
bool Index<Dim, Scalar, Sized>::any_within(const Point& centre, Scalar radius, Id self) const {
  const double reach = grid.widened(static_cast<double>(radius));
  const bool near_seam = grid.near_seam(centre, reach);
  const Id own_slot = self == no_id ? no_id : slot_of_id[self];
  const auto is_near = [&](const Point& point) {
    return is_within(grid, centre, point, radius, near_seam);
  };
  const bool is_misfit = has_sorted() && !suits(grid, static_cast<double>(radius));
  const auto* const regrid = is_misfit ? regrids.find(static_cast<double>(radius)) : nullptr;
  const SortedCells<Dim, Scalar>& cells = regrid != nullptr ? regrid->cells : sorted;
  if (!tiled.empty()) retiling.note(static_cast<double>(radius), tile_grid);
  bool any = false;
  std::size_t tested = 0;
  std::int64_t patience = 0;  // how many more may be tested
  const auto look_in_tiles = [&](const CellList* pages, std::size_t count) {
    for (const CellList* page = pages; page != pages + count && !any; ++page) {
      if ((patience -= page->size) < 0) return false;
      const auto* entry = tiled.entries() + page->begin;
      for (const auto* const end = entry + page->size; entry != end && !any; ++entry)
        any = is_near(entry->position) & (entry->id != own_slot);
    }
    return !any;
  };
  const auto look_in_sorted = [&](Id begin, Id end) {
    if ((patience -= end - begin) < 0) return false;
    for (Id i = begin; i < end && !any; ++i, ++tested)
      any = is_near(cells.point_at(i)) && cells.ids()[i] != self && counts(cells.ids()[i]);
    return !any;
  };
  // On meeting a crowd it starts again, with the centre's own cell first. Otherwise each of one
  // crowd would read the whole of another that is just out of range.
  for (int pass = 0; pass < 3; ++pass) {
    const double margin = pass == 1 ? 0 : reach;
    patience = pass == 0 ? 128 : INT64_MAX;
    if (!tiled.empty()) tiled.visit(tile_grid, {centre, centre}, margin, look_in_tiles);
    if (!any && has_sorted())
      cells.visit(regrid != nullptr ? regrid->grid : grid, {centre, centre}, margin,
                  look_in_sorted);
    if (any || (pass == 0 && patience >= 0)) break;
  }
  if (is_misfit && regrid == nullptr)
    regrids.report(origin(), static_cast<double>(radius), 4 * tested, 0);
  return any;
}

template <int Dim, class Scalar, bool Sized>
void Index<Dim, Scalar, Sized>::overlapping(Searcher<Dim, Scalar>& searcher, const Area& area,
                                            Id self, Buffer<Id>& found) const {
  if (!is_sound(area))
    fail({"a query's box must be finite, with low <= high, but is ", text_of(area.low), " to ",
          text_of(area.high)});
  const auto meets = [&](const Area& box) {
    return grid.wraps ? grid.space.meet(area, box) : area.meets(box);
  };
  double error = grid.widened(0);
  for (int axis = 0; axis < Dim; ++axis)
    error += 8 * grid.epsilon *
             static_cast<double>(std::abs(area.low[axis]) + std::abs(area.high[axis]));

  found.clear();
  if (has_sorted()) {
    sorted.visit(grid, area, sorted_reach * 1.0001 + error, [&](Id begin, Id end) {
      std::size_t size = found.size();
      found.reserve(size + (end - begin));
      Id* const out = found.data();
      for (Id i = begin; i < end; ++i) {
        const Id id = out[size] = sorted.ids()[i];
        size += unsigned{meets(Sized ? boxes[id - first_sorted]
                                     : Area{sorted.point_at(i), sorted.point_at(i)})} &
                unsigned{id != self};
      }
      found.resize_within_capacity(size);
      return true;
    });
    drop_gaps(found);
  }
  if (tiled.empty()) return;
  retiling.note_content();
  const std::size_t before = found.size();
  merge_tiled(searcher, before,
              add_tiled(tiled, tile_grid, area, error, slot_of(self), found,
                        [&](const typename Tiled::Entry& entry) {
                          if constexpr (Sized) {
                            return meets(entry.box);
                          } else {
                            return meets({entry.position, entry.position});
                          }
                        }),
              found);
}

#endif

}  // namespace tropism::detail
