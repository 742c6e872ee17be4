#pragma once
// The lazy half of a pool's index. It does nothing before the kind's first query.
//
// Settled and in-place agents go in the tiles. So does a sorted agent that is added or edited after
// the sort, as a "stray" until the next. Changes are noted in `pending_` and applied by the next
// query, under a lock, as that may come from several threads at once. A query that finds the awake
// agents unsorted has the Sorter sort them where they lie.

#include <atomic>
#include <mutex>
#include <tropism/core/detail/crew.hpp>
#include <tropism/core/detail/roster.hpp>
#include <tropism/core/detail/sorter.hpp>

namespace tropism::detail {

template <int Dim, class Scalar, bool Sized>
class Tracker {
 public:
  using View = FlatView<Dim, Scalar>;

  TROPISM_NOINLINE Tracker(const WorldSettings& settings, const Roster& roster, bool parallel);
  TROPISM_NOINLINE ~Tracker();

  const Grid<Dim, Scalar>& grid() const { return index_.grid; }

  /// The index, up to date.
  TROPISM_INLINE const Index<Dim, Scalar, Sized>& index() {
    if (!ready_.load(std::memory_order_acquire)) [[unlikely]]
      catch_up();
    return index_;
  }

  /// Call whenever the agents' storage or the roster's has moved or changed size. The
  /// view's `first_sorted` is the number of settled agents.
  TROPISM_NOINLINE void look_at(const View& view, std::size_t stride, bool slots_are_ids);

  /// Notes an agent that is new, or whose place may have changed.
  TROPISM_INLINE void note(Id id) {
    sorter.spoil_labels();
    if (belongs_in_tiles(id) ? tiling_ : sorter.is_sorted()) add_pending(view_.identities[id].slot);
  }

  /// As note(), but at once, for an agent that has just taken its turn.
  TROPISM_INLINE void follow(Id id) {
    if (tiling_) file(id);
  }

  void forget(const Identity& identity) {
    if (!index_.tiled.empty() || index_.is_followed()) unfile(identity);
    index_.sorted_has_gaps = true;
  }

  /// The awake agents of a parallel kind are about to move, or to change ids.
  TROPISM_NOINLINE void invalidate();

  /// Has the next query build the index from nothing, as an exception may have left it half made.
  TROPISM_COLD void start_over();

  /// An agent of a parallel kind has woken, so it will be sorted from now on.
  void unsettle(const Identity& identity) {
    if (parallel_) unfile(identity);
  }

  /// At the start of a step: whether the awake agents need a sort that a query is likely to use.
  TROPISM_NOINLINE bool is_worth_sorting();

  /// Follows sorter.sort(), once the agents are where they will stay.
  TROPISM_NOINLINE void finish_sort(const Team& team);

  /// Whether this step's sort has been queried, so that another is likely.
  bool is_in_use() const { return sorter.is_sorted() && idle_steps_ == 0; }

  /// Applies the notes now, so that no query sorts the agents again while their order is in use.
  void expect_queries() {
    if (sorter.is_sorted() && !pending_.empty()) catch_up();
  }

  void end_step();

 private:
  TROPISM_COLD void retile(double cell_size) {
    index_.tile_grid = {cell_size, index_.grid.space};
    start_over();
  }

  bool belongs_in_tiles(Id id) const { return id < view_.first_sorted; }

  TROPISM_NOINLINE void add_pending(Id slot);

  TROPISM_NOINLINE void catch_up();

  TROPISM_NOINLINE void apply_pending();

  TROPISM_NOINLINE void file(Id id);

  void unfile(const Identity& identity);

  void make_stray(Id id);

  Index<Dim, Scalar, Sized> index_;
  View view_;
  const Roster* roster_;
  bool parallel_;
  bool tiling_ = false;
  std::uint64_t idle_steps_ = 0;  ///< since the last query
  Buffer<Id> pending_, strays_;   ///< slots
  Buffer<bool> is_pending_;
  std::mutex mutex_;
  std::atomic<bool> ready_ = false;

 public:
  Sorter<Dim, Scalar, Sized> sorter{index_, view_};
  bool holds_removed = false;  ///< removed agents are still in the pool
};

#if TROPISM_BODIES

template <int Dim, class Scalar, bool Sized>
Tracker<Dim, Scalar, Sized>::Tracker(const WorldSettings& settings, const Roster& roster,
                                     bool parallel)
    : index_(settings.cell_size, settings.space, settings.kernel),
      roster_(&roster),
      parallel_(parallel) {}

template <int Dim, class Scalar, bool Sized>
Tracker<Dim, Scalar, Sized>::~Tracker() = default;

template <int Dim, class Scalar, bool Sized>
void Tracker<Dim, Scalar, Sized>::look_at(const View& view, std::size_t stride,
                                          bool slots_are_ids) {
  view_ = view;
  if (!parallel_) view_.first_sorted = view.size;
  if (view.size == 0) return;
  index_.points = view.points;
  if (sorter.is_sorted()) index_.sorted.look_at(view.points, view_.first_sorted, stride);
  index_.keys = {&view.identities[0].key, stride};
  index_.slot_of_id = {&view.identities[0].slot, stride};
  index_.removed = {&view.identities[0].removed, stride};
  index_.id_of_slot = {&roster_->slots[0].id, sizeof(Roster::Slot)};
  if (slots_are_ids && !parallel_) index_.id_of_slot = {};
}

template <int Dim, class Scalar, bool Sized>
void Tracker<Dim, Scalar, Sized>::invalidate() {
  if (!parallel_) return;
  for (const Id slot : strays_)
    if (const Id id = roster_->id_of(slot); id < view_.size) unfile(view_.identities[id]);
  strays_.clear();
  sorter.unsort();
  ready_.store(false, std::memory_order_relaxed);
}

template <int Dim, class Scalar, bool Sized>
void Tracker<Dim, Scalar, Sized>::start_over() {
  strays_.clear();
  pending_.clear();
  is_pending_.clear();
  index_.clear_tiles();
  tiling_ = false;
  sorter.unsort();
  ready_.store(false, std::memory_order_relaxed);
}

template <int Dim, class Scalar, bool Sized>
bool Tracker<Dim, Scalar, Sized>::is_worth_sorting() {
  if (sorter.is_sorted() && !(strays_.empty() && pending_.empty())) invalidate();
  if (sorter.is_sorted() || idle_steps_ > 1) return false;
  apply_pending();
  return true;
}

template <int Dim, class Scalar, bool Sized>
void Tracker<Dim, Scalar, Sized>::finish_sort(const Team& team) {
  sorter.finish(team, [this](Id id) { make_stray(id); });
}

template <int Dim, class Scalar, bool Sized>
void Tracker<Dim, Scalar, Sized>::end_step() {
  ++idle_steps_;
  if (const double size = index_.retiling.decide(view_.first_sorted, grid().cell_size); size != 0)
    retile(size);
  if (!sorter.is_sorted()) index_.sorted.shrink_for(view_.sorted_count());
  if (parallel_) ready_.store(false, std::memory_order_relaxed);
}

template <int Dim, class Scalar, bool Sized>
void Tracker<Dim, Scalar, Sized>::add_pending(Id slot) {
  while (is_pending_.size() <= slot) is_pending_.push(false);
  if (!std::exchange(is_pending_[slot], true)) pending_.push(slot);
  ready_.store(false, std::memory_order_relaxed);
}

template <int Dim, class Scalar, bool Sized>
void Tracker<Dim, Scalar, Sized>::catch_up() {
  const std::lock_guard lock(mutex_);
  if (ready_.load(std::memory_order_relaxed)) return;
  idle_steps_ = 0;
  if (!std::exchange(tiling_, true)) {
    index_.tiled.reserve(view_.first_sorted);
    for (Id id = 0; id < view_.first_sorted; ++id) file(id);
  }
  if (sorter.is_sorted() && pending_.size() > 8 + view_.sorted_count() / 8) invalidate();
  apply_pending();
  if (parallel_ && !sorter.is_sorted()) {
    sorter.sort({1, run_in_turn}, nullptr, holds_removed);
    finish_sort({1, run_in_turn});
  }
  ready_.store(true, std::memory_order_release);
}

template <int Dim, class Scalar, bool Sized>
void Tracker<Dim, Scalar, Sized>::apply_pending() {
  for (const Id slot : pending_) {
    is_pending_[slot] = false;
    const Id id = roster_->id_of(slot);
    if (id >= view_.size) continue;
    if (belongs_in_tiles(id)) {
      if (tiling_) file(id);
    } else if (sorter.is_sorted()) {
      make_stray(id);
    }
  }
  pending_.clear();
}

template <int Dim, class Scalar, bool Sized>
void Tracker<Dim, Scalar, Sized>::file(Id id) {
  const Identity& identity = view_.identities[id];
  if (identity.removed != 0) return;
  const auto put = [this](const TileEntry<Dim, Scalar, Sized>& entry) {
    if (index_.is_followed()) [[unlikely]]
      index_.note_change(entry, true);
    index_.tiled.put(index_.tile_grid, entry);
  };
  const TileEntry<Dim, Scalar, false> entry{view_.points[id], identity.key, identity.slot};
  if constexpr (Sized) {
    put({entry, view_.bounds(&view_.agents[id])});
  } else {
    put(entry);
  }
}

template <int Dim, class Scalar, bool Sized>
void Tracker<Dim, Scalar, Sized>::unfile(const Identity& identity) {
  index_.tiled.erase(identity.slot, identity.key);
  if (!index_.is_followed()) return;
  roster_->id_of(identity.slot);  // mends the ids, which the trees read directly
  TileEntry<Dim, Scalar, Sized> gone;
  gone.id = identity.slot;
  index_.note_change(gone, false);
}

template <int Dim, class Scalar, bool Sized>
void Tracker<Dim, Scalar, Sized>::make_stray(Id id) {
  roster_->id_of(view_.identities[id].slot);  // mends the ids, which searches read directly
  if (!index_.tiled.contains(view_.identities[id].slot)) strays_.push(view_.identities[id].slot);
  index_.sorted_has_gaps = true;
  file(id);
}

#endif

}  // namespace tropism::detail
