#pragma once
// Keeps one pool's spatial index in step with its agents, doing only what queries need.
//
// Settled agents and in-place kinds go in the tiles, but not before the kind's first query. The
// awake agents of a parallel kind are sorted in bulk; those that are added or edited afterwards go
// in the tiles as "strays" until the next sort. Changes are noted in `pending_` and applied by the
// next query, under a lock, as that may come from several threads at once.

#include <atomic>
#include <mutex>
#include <tropism/core/detail/crew.hpp>
#include <tropism/core/detail/roster.hpp>
#include <tropism/space/detail/index.hpp>

namespace tropism::detail {

template <int Dim, class Scalar, bool Sized>
class Tracker {
 public:
  using Point = Vec<Dim, Scalar>;
  using Area = Box<Dim, Scalar>;

  /// A pool's agents, without their type. The first `settled` are settled.
  struct View {
    Strided<char> agents;
    Strided<Identity> identities;
    Strided<Point> points;
    Id settled = 0, size = 0;
    bool slots_are_ids = false;
    Area (*bounds)(const void* agent) = nullptr;
  };

  TROPISM_NOINLINE Tracker(const WorldSettings& settings, const Roster& roster, bool parallel);
  TROPISM_NOINLINE ~Tracker();

  const Grid<Dim, Scalar>& grid() const { return index_.grid; }

  /// The index, up to date.
  TROPISM_INLINE const Index<Dim, Scalar, Sized>& index() {
    if (!ready_.load(std::memory_order_acquire)) [[unlikely]]
      catch_up();
    return index_;
  }

  /// Call whenever the agents' storage or the roster's has moved or changed size.
  TROPISM_NOINLINE void look_at(const View& view, std::size_t stride);

  /// Notes an agent that is new, or whose place may have changed.
  TROPISM_INLINE void note(Id id) {
    is_labelled_ = false;
    if (belongs_in_tiles(id) ? tiling_ : sorted_is_valid_) add_pending(view_.identities[id].slot);
  }

  /// As note(), but at once, for an agent that has just taken its turn.
  TROPISM_INLINE void follow(Id id) {
    if (tiling_) file(id);
  }

  void forget(const Identity& identity) {
    if (!index_.tiled.empty()) unfile(identity);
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

  /// Follow it by finish_sort(), once the agents are where they will stay.
  TROPISM_NOINLINE void sort(const Team& team, const Mover* mover);

  TROPISM_NOINLINE void finish_sort(const Team& team);

  /// In place of invalidate(), ahead of an update that could label() each agent for the next sort
  /// while it is in the cache. Returns whether it should; if so, close_labels() follows the last.
  TROPISM_NOINLINE bool open_labels();
  void label(Id begin, Id end) const;
  void close_labels() { is_labelled_ = true; }

  /// Applies the notes now, so that no query sorts the agents again while cell_order() is in use.
  void expect_queries() {
    if (sorted_is_valid_ && !pending_.empty()) catch_up();
  }

  /// The awake agents by cell, if they were sorted and none has been added since.
  const Id* cell_order() const {
    return sorted_is_valid_ && index_.sorted.size() == view_.size - view_.settled
               ? index_.asking_order()
               : nullptr;
  }

  void end_step();

 private:
  Unsorted<Dim, Scalar> awake() const {
    return {index_.points, index_.keys, view_.settled, view_.size - view_.settled};
  }
  TROPISM_COLD void retile(double cell_size) {
    index_.tile_grid = {cell_size, index_.grid.space};
    start_over();
  }

  bool belongs_in_tiles(Id id) const { return !parallel_ || id < view_.settled; }

  TROPISM_NOINLINE void add_pending(Id slot);

  TROPISM_NOINLINE void catch_up();

  TROPISM_NOINLINE void apply_pending();

  TROPISM_NOINLINE void file(Id id);

  void unfile(const Identity& identity);

  void make_stray(Id id);

  /// Boxes that reach beyond a cell would widen every query, so they become strays.
  void measure_boxes(const Team& team);

  Index<Dim, Scalar, Sized> index_;
  View view_;
  const Roster* roster_;
  bool parallel_;
  bool tiling_ = false, sorted_is_valid_ = false, is_labelled_ = false;
  std::uint64_t idle_steps_ = 0;  ///< since the last query
  Buffer<Id> pending_, strays_;   ///< slots
  Buffer<bool> is_pending_;
  std::mutex mutex_;
  std::atomic<bool> ready_ = false;

 public:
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
void Tracker<Dim, Scalar, Sized>::look_at(const View& view, std::size_t stride) {
  view_ = view;
  if (view.size == 0) return;
  index_.points = view.points;
  if (sorted_is_valid_) index_.sorted.look_at(view.points, view.settled, stride);
  index_.keys = {&view.identities[0].key, stride};
  index_.slot_of_id = {&view.identities[0].slot, stride};
  index_.removed = {&view.identities[0].removed, stride};
  index_.id_of_slot = {&roster_->slots[0].id, sizeof(Roster::Slot)};
  if (view.slots_are_ids && !parallel_) index_.id_of_slot = {};
}

template <int Dim, class Scalar, bool Sized>
void Tracker<Dim, Scalar, Sized>::invalidate() {
  if (!parallel_) return;
  is_labelled_ = false;
  for (const Id slot : strays_)
    if (const Id id = roster_->id_of(slot); id < view_.size)
      index_.tiled.erase(slot, view_.identities[id].key);
  strays_.clear();
  sorted_is_valid_ = false;
  ready_.store(false, std::memory_order_relaxed);
}

template <int Dim, class Scalar, bool Sized>
void Tracker<Dim, Scalar, Sized>::start_over() {
  strays_.clear();
  pending_.clear();
  is_pending_.clear();
  reset(index_.tiled);
  tiling_ = sorted_is_valid_ = is_labelled_ = false;
  ready_.store(false, std::memory_order_relaxed);
}

template <int Dim, class Scalar, bool Sized>
bool Tracker<Dim, Scalar, Sized>::is_worth_sorting() {
  if (sorted_is_valid_ && !(strays_.empty() && pending_.empty())) invalidate();
  if (sorted_is_valid_ || idle_steps_ > 1) return false;
  apply_pending();
  return true;
}

template <int Dim, class Scalar, bool Sized>
void Tracker<Dim, Scalar, Sized>::sort(const Team& team, const Mover* mover) {
  index_.sorted.build(index_.grid, awake(), team, mover, std::exchange(is_labelled_, false));
  index_.first_sorted = view_.settled;
  index_.sorted_has_gaps = holds_removed;
  index_.sorted_is_spent = false;
  sorted_is_valid_ = true;
}

template <int Dim, class Scalar, bool Sized>
void Tracker<Dim, Scalar, Sized>::finish_sort(const Team& team) {
  index_.renew_regrids(team);
  measure_boxes(team);
}

template <int Dim, class Scalar, bool Sized>
bool Tracker<Dim, Scalar, Sized>::open_labels() {
  const bool was_used = sorted_is_valid_ && idle_steps_ == 0;
  invalidate();
  return was_used && index_.sorted.open_labels(index_.grid, awake());
}

template <int Dim, class Scalar, bool Sized>
void Tracker<Dim, Scalar, Sized>::label(Id begin, Id end) const {
  index_.sorted.label(index_.grid, awake(), begin, end);
}

template <int Dim, class Scalar, bool Sized>
void Tracker<Dim, Scalar, Sized>::end_step() {
  ++idle_steps_;
  if (const double size = index_.retiling.decide(parallel_ ? view_.settled : view_.size); size != 0)
    retile(size);
  if (!sorted_is_valid_) index_.sorted.shrink_for(view_.size - view_.settled);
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
    const Id count = parallel_ ? view_.settled : view_.size;
    index_.tiled.reserve(count);
    for (Id id = 0; id < count; ++id) file(id);
  }
  if (sorted_is_valid_ && pending_.size() > 8 + (view_.size - view_.settled) / 8) invalidate();
  apply_pending();
  if (parallel_ && !sorted_is_valid_) {
    sort({1, run_in_turn}, nullptr);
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
    } else if (sorted_is_valid_) {
      make_stray(id);
    }
  }
  pending_.clear();
}

template <int Dim, class Scalar, bool Sized>
void Tracker<Dim, Scalar, Sized>::file(Id id) {
  const Identity& identity = view_.identities[id];
  if (identity.removed != 0) return;
  const TileEntry<Dim, Scalar, false> entry{view_.points[id], identity.key, identity.slot};
  if constexpr (Sized) {
    index_.tiled.put(index_.tile_grid, {entry, view_.bounds(&view_.agents[id])});
  } else {
    index_.tiled.put(index_.tile_grid, entry);
  }
}

template <int Dim, class Scalar, bool Sized>
void Tracker<Dim, Scalar, Sized>::unfile(const Identity& identity) {
  index_.tiled.erase(identity.slot, identity.key);
}

template <int Dim, class Scalar, bool Sized>
void Tracker<Dim, Scalar, Sized>::make_stray(Id id) {
  if (!index_.tiled.contains(view_.identities[id].slot)) strays_.push(view_.identities[id].slot);
  index_.sorted_has_gaps = true;
  file(id);
}

template <int Dim, class Scalar, bool Sized>
void Tracker<Dim, Scalar, Sized>::measure_boxes([[maybe_unused]] const Team& team) {
  if constexpr (Sized) {
    const Id count = view_.size - view_.settled;
    index_.boxes.resize_raw(count);
    team.run(team.tasks, [&](std::size_t task) {
      const Id end = part_begin(count, task + 1, team.tasks);
      for (Id i = part_begin(count, task, team.tasks); i < end; ++i)
        ::new (&index_.boxes[i]) Area(view_.bounds(&view_.agents[view_.settled + i]));
    });

    double widest = -1;
    for (Id i = 0; i < count; ++i) {
      const Point& point = view_.points[view_.settled + i];
      double reach = 0;
      for (int axis = 0; axis < Dim; ++axis) {
        reach = greater(static_cast<double>(point[axis] - index_.boxes[i].low[axis]), reach);
        reach = greater(static_cast<double>(index_.boxes[i].high[axis] - point[axis]), reach);
      }
      if (reach > index_.grid.cell_size) {
        make_stray(view_.settled + i);
      } else {
        widest = greater(reach, widest);
      }
    }
    index_.sorted_reach = widest;
    index_.sorted_is_spent = widest < 0;
  }
}

#endif

}  // namespace tropism::detail
