#pragma once
// The half of an index that the parallel stages keep: the awake agents, sorted afresh in each step.
// It takes no locks, and knows nothing of what happens to single agents.

#include <tropism/core/agent.hpp>
#include <tropism/space/detail/index.hpp>

namespace tropism::detail {

/// A pool's agents, without their type.
template <int Dim, class Scalar>
struct FlatView {
  Strided<char> agents;
  Strided<Identity> identities;
  Strided<Vec<Dim, Scalar>> points;
  Id size = 0;
  Id first_sorted = 0;  ///< those before it are settled or in place, and belong in the tiles
  Box<Dim, Scalar> (*bounds)(const void* agent) = nullptr;

  Id sorted_count() const { return size - first_sorted; }
};

template <int Dim, class Scalar, bool Sized>
class Sorter {
 public:
  Sorter(Index<Dim, Scalar, Sized>& index, const FlatView<Dim, Scalar>& view)
      : index_(index), view_(view) {}

  bool is_sorted() const { return progress_ == Progress::sorted; }
  void unsort() { progress_ = Progress::none; }

  /// With a mover, the view must be brought up to date before finish().
  TROPISM_NOINLINE void sort(const Team& team, const Mover* mover, bool holds_removed);

  /// Boxes that reach beyond a cell would widen every query, so they are handed to `file_apart`.
  TROPISM_NOINLINE void finish(const Team& team, Callback<void(Id)> file_apart);

  /// The agents by cell, if they were sorted and none has been added since.
  const Id* cell_order() const {
    return is_sorted() && index_.sorted.size() == view_.sorted_count() ? index_.asking_order()
                                                                       : nullptr;
  }

  /// An update can label() each agent for the next sort while it is in the cache. This returns
  /// whether it should; if so, close_labels() follows the last. Any other change spoils them.
  TROPISM_NOINLINE bool open_labels();
  void label(Id begin, Id end) const;
  void close_labels() { progress_ = Progress::labelled; }
  void spoil_labels() { progress_ = is_sorted() ? Progress::sorted : Progress::none; }

 private:
  enum class Progress : std::uint8_t { none, labelled, sorted };

  Unsorted<Dim, Scalar> agents() const {
    return {index_.points, index_.keys, view_.first_sorted, view_.sorted_count()};
  }

  Index<Dim, Scalar, Sized>& index_;
  const FlatView<Dim, Scalar>& view_;
  Progress progress_ = Progress::none;
};

#if TROPISM_BODIES

template <int Dim, class Scalar, bool Sized>
void Sorter<Dim, Scalar, Sized>::sort(const Team& team, const Mover* mover, bool holds_removed) {
  index_.sorted.build(index_.grid, agents(), team, mover,
                      std::exchange(progress_, Progress::none) == Progress::labelled);
  index_.first_sorted = view_.first_sorted;
  index_.sorted_has_gaps = holds_removed;
  index_.sorted_is_spent = false;
  progress_ = Progress::sorted;
}

template <int Dim, class Scalar, bool Sized>
void Sorter<Dim, Scalar, Sized>::finish(const Team& team,
                                        [[maybe_unused]] Callback<void(Id)> file_apart) {
  index_.renew_regrids(team);
  if constexpr (Sized) {
    const Id first = view_.first_sorted, count = view_.sorted_count();
    index_.boxes.resize_raw(count);
    team.run(team.tasks, [&](std::size_t task) {
      const Id end = part_begin(count, task + 1, team.tasks);
      for (Id i = part_begin(count, task, team.tasks); i < end; ++i)
        ::new (&index_.boxes[i]) Box<Dim, Scalar>(view_.bounds(&view_.agents[first + i]));
    });

    double widest = -1;
    for (Id i = 0; i < count; ++i) {
      const Vec<Dim, Scalar>& point = view_.points[first + i];
      double reach = 0;
      for (int axis = 0; axis < Dim; ++axis) {
        reach = greater(static_cast<double>(point[axis] - index_.boxes[i].low[axis]), reach);
        reach = greater(static_cast<double>(index_.boxes[i].high[axis] - point[axis]), reach);
      }
      if (reach > index_.grid.cell_size) {
        file_apart(first + i);
      } else {
        widest = greater(reach, widest);
      }
    }
    index_.sorted_reach = widest;
    index_.sorted_is_spent = widest < 0;
  }
}

template <int Dim, class Scalar, bool Sized>
bool Sorter<Dim, Scalar, Sized>::open_labels() {
  return index_.sorted.open_labels(index_.grid, agents());
}

template <int Dim, class Scalar, bool Sized>
void Sorter<Dim, Scalar, Sized>::label(Id begin, Id end) const {
  index_.sorted.label(index_.grid, agents(), begin, end);
}

#endif

}  // namespace tropism::detail
