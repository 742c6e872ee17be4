#pragma once
// Moving points, counting-sorted by cell and then key, with coordinates as separate arrays.
//
// A run of cells along x is one range of the arrays. The points themselves are not moved: `ids`
// leads back to them.

#include <tropism/detail/ranking.hpp>
#include <tropism/geometry/callback.hpp>
#include <tropism/space/detail/buckets.hpp>
#include <tropism/space/detail/kernels.hpp>

namespace tropism::detail {

/// A way to run `tasks` tasks, perhaps at once.
struct Team {
  std::size_t tasks;
  Callback<void(std::size_t count, Callback<void(std::size_t)> task)> run;
};

inline constexpr auto run_in_turn = [](std::size_t count, Callback<void(std::size_t)> task) {
  for (std::size_t i = 0; i < count; ++i) task(i);
};

/// Where part `index` of `parts` equal parts of `count` items begins.
inline Id part_begin(std::size_t count, std::size_t index, std::size_t parts) {
  return static_cast<Id>(std::uint64_t{count} * index / parts);
}

template <std::size_t Axes>
double row_count(const Runs (&runs)[Axes]) {
  return runs[1].cells() * (Axes == 3 ? runs[Axes - 1].cells() : 1);
}

/// Calls `visit(first, last, shifts)` for each run of cells along x, in cell order, until it
/// returns false. It goes a row at a time, as one axis's runs alternate within those of the next.
template <int Dim, class Visit>
TROPISM_NOINLINE void for_each_line(const Runs* runs, const Visit& visit) {
  const Runs flat{{{0, 0, 0}, {}}, 1, false};
  for (const Runs::Run& planes : Dim == 3 ? runs[Dim - 1] : flat)
    for (std::int64_t z = planes.first; z <= planes.last; ++z)
      for (const Runs::Run& lines : runs[1])
        for (std::int64_t y = lines.first; y <= lines.last; ++y)
          for (const Runs::Run& cells : runs[0]) {
            const double shifts[] = {cells.shift, lines.shift, planes.shift};
            Cell<Dim> first;
            first.at[Dim - 1] = z;
            first.at[1] = y;
            first.at[0] = cells.first;
            Cell<Dim> last = first;
            last.at[0] = cells.last;
            if (!visit(first, last, shifts)) return;
          }
}

template <int Dim, class Scalar>
class SortedCells {
 public:
  using Point = Vec<Dim, Scalar>;

  /// The points with ids from `first` on. Without keys, a cell's points stay in order of id.
  struct Source {
    Strided<Point> points;
    Strided<std::uint64_t> keys;
    Id first, count;
  };

  void build(const Grid<Dim, Scalar>& grid, const Source& source, const Team& team) {
    ++version_;
    count_ = source.count;
    if (count_ == 0) return;
    buckets_.fit(grid, source.points, source.first, count_, count_);
    allocate(team.tasks);
    team.run(team.tasks, [&](std::size_t task) { label(grid, source, task); });
    any_shared_ = false;
    for (const Chunk& chunk : chunks_) any_shared_ |= chunk.any_shared;
    divide_buckets();
    team.run(team.tasks, [&](std::size_t task) { tally(parts_[task]); });
    Id begin = 0;
    for (Part& part : parts_) {
      part.begin = begin;
      begin += part.size;
    }
    team.run(team.tasks, [&](std::size_t task) { place(grid, source, parts_[task]); });
    starts_[buckets_.count()] = count_;
  }

  /// Empties it and gives its memory back, if that is large and far more than `count` points need.
  void shrink_for(Id count) {
    if (labels_.capacity() / 16 <= std::size_t{count} + 4096) return;
    count_ = 0;
    for (Buffer<Id>* ids : {&starts_, &ids_, &labels_}) *ids = {};
    for (Buffer<Scalar>& axis : axes_) axis = {};
  }

  Id size() const { return count_; }
  Id* ids() const { return ids_.data(); }
  std::uint64_t version() const { return version_; }

  TROPISM_INLINE Point point_at(Id index) const {
    Point result;
    for (int axis = 0; axis < Dim; ++axis) result[axis] = axes_[axis][index];
    return result;
  }

  Columns<Scalar> columns() const {
    return {{axes_[0].data(), axes_[1].data(), axes_[Dim - 1].data()}, ids_.data()};
  }

  /// The range of the points from `first` to `last` in cell order.
  TROPISM_NOINLINE std::pair<Id, Id> range(const Grid<Dim, Scalar>& grid, const Cell<Dim>& first,
                                           Cell<Dim> last) const {
    const Id begin = count_before(grid, first);
    ++last.at[0];
    for (Id end = begin; end - begin < 4; ++end)  // where buckets are shared, most are short
      if (end == count_ || !(cell_at(grid, end) < last)) return {begin, end};
    return {begin, count_before(grid, last)};
  }

  /// Calls `visit(begin, end)` for each row of a block of cells, until it returns false. Where
  /// points are sparse, one range may stand for several rows, and hold the points between them too.
  template <class Visit>
  TROPISM_INLINE bool for_each_row(const Grid<Dim, Scalar>& grid, const Cell<Dim>& first,
                                   const Cell<Dim>& last, const Visit& visit) const {
    const auto low = buckets_.place(first);
    const bool direct = !low.shared && !buckets_.place(last).shared;
    const auto width = static_cast<Id>(last.at[0] - first.at[0] + 1);
    for (std::int64_t z = 0; z <= (Dim == 3 ? last.at[Dim - 1] - first.at[Dim - 1] : 0); ++z) {
      Cell<Dim> from = first, to = last;
      if constexpr (Dim == 3) to.at[2] = from.at[2] += z;
      if (!direct && from.at[1] != to.at[1]) {
        if (const auto [begin, end] = range(grid, from, to); end - begin <= 48) {
          if (!visit(begin, end)) return false;
          continue;
        }
      }
      for (std::int64_t y = 0; y <= last.at[1] - first.at[1]; ++y) {
        if (direct) {
          const Id* const start =
              &starts_[low.bucket + static_cast<Id>(z) * buckets_.stride(Dim - 1) +
                       static_cast<Id>(y) * buckets_.stride(1)];
          if (!visit(start[0], start[width])) return false;
          continue;
        }
        to.at[1] = from.at[1] = first.at[1] + y;
        const auto [begin, end] = range(grid, from, to);
        if (!visit(begin, end)) return false;
      }
    }
    return true;
  }

  /// Whether it is quicker to take all the points than to look up these rows.
  bool is_fewer_than_rows(const Runs (&runs)[static_cast<std::size_t>(Dim)]) const {
    return row_count(runs) > count_ + 16.0;
  }

  /// Calls `visit(begin, end)` with ranges, in order, that hold every point within `margin` of
  /// `area`, until it returns false. There must be some points.
  TROPISM_NOINLINE void visit(const Grid<Dim, Scalar>& grid, const Box<Dim, Scalar>& area,
                              double margin, Callback<bool(Id begin, Id end)> visit) const {
    Runs runs[static_cast<std::size_t>(Dim)];
    bool split = false;
    for (int axis = 0; axis < Dim; ++axis) {
      grid.find_runs(axis, static_cast<double>(area.low[axis]) - margin,
                     static_cast<double>(area.high[axis]) + margin, grid.cells_per_unit,
                     runs[axis]);
      split |= runs[axis].count == 2;
    }
    if (is_fewer_than_rows(runs)) {
      visit(0, count_);
      return;
    }
    const auto visit_block = [&](const Cell<Dim>& first, const Cell<Dim>& last, const double*) {
      return for_each_row(grid, first, last,
                          [&](Id begin, Id end) { return begin == end || visit(begin, end); });
    };
    if (split) return for_each_line<Dim>(runs, visit_block);
    Cell<Dim> first, last;
    for (int axis = 0; axis < Dim; ++axis) {
      first.at[axis] = runs[axis].runs[0].first;
      last.at[axis] = runs[axis].runs[0].last;
    }
    visit_block(first, last, nullptr);
  }

 private:
  /// Points are labelled in chunks. A task skips the chunks that hold none of its buckets, which
  /// is nearly all of the others' when the points arrive nearly sorted.
  static constexpr Id chunk_size = 4096;
  static constexpr Id shared_bit = Id{1} << 31;
  static constexpr Id batch_size = 256, batch_room = 511;

  struct Chunk {
    Id lowest, highest;
    bool any_shared;
  };

  /// One task's buckets, and the range of the output that they fill.
  struct Part {
    Id first_bucket = 0, end_bucket = 0, begin = 0, size = 0;
    Ranking<Cell<Dim>> ranking;
  };

  void allocate(std::size_t tasks) {
    labels_.resize_raw(count_);
    chunks_.resize_raw((count_ + chunk_size - 1) / chunk_size);
    starts_.clear();
    starts_.reserve(std::size_t{count_} * 4 + 256);  // the window may grow to this
    starts_.resize_raw(buckets_.count() + 1);
    ids_.resize_raw(count_ + kernel_padding);
    std::memset(ids_.data() + count_, 0, kernel_padding * sizeof(Id));
    for (Buffer<Scalar>& axis : axes_) {
      axis.resize_raw(count_ + kernel_padding);
      std::memset(axis.data() + count_, 0, kernel_padding * sizeof(Scalar));
    }
    if (parts_.size() > tasks) parts_.truncate(tasks);
    while (parts_.size() < tasks) parts_.push(Part{});
  }

  Id chunk_end(Id chunk) const {
    return count_ - chunk * chunk_size < chunk_size ? count_ : (chunk + 1) * chunk_size;
  }

  void label(const Grid<Dim, Scalar>& shared_grid, const Source source, std::size_t task) {
    const Grid<Dim, Scalar> grid = shared_grid;
    const Buckets<Dim> buckets = buckets_;
    Id* const labels = labels_.data();
    const Id end = part_begin(chunks_.size(), task + 1, parts_.size());
    for (Id chunk = part_begin(chunks_.size(), task, parts_.size()); chunk < end; ++chunk) {
      Chunk range{no_id, 0, false};
      for (Id i = chunk * chunk_size, stop = chunk_end(chunk); i < stop; ++i) {
        if (count_ - i > 64) TROPISM_PREFETCH(&source.points[source.first + i + 64]);
        const auto [bucket, shared] = buckets.place(grid, source.points[source.first + i]);
        labels[i] = shared ? bucket | shared_bit : bucket;
        range = {bucket < range.lowest ? bucket : range.lowest,
                 bucket > range.highest ? bucket : range.highest, range.any_shared || shared};
      }
      chunks_[chunk] = range;
    }
  }

  /// Gives each task about as many points, judging by a sample.
  void divide_buckets() {
    const std::size_t tasks = parts_.size();
    sample_.clear();
    const std::size_t samples = tasks > 1 ? 256 * tasks : 0;
    for (std::size_t i = 0; i < samples; ++i)
      sample_.add(labels_[part_begin(count_, i, samples)] & ~shared_bit, 0, 0);
    const auto& sorted = sample_.sorted();
    for (std::size_t task = 0; task < tasks; ++task) {
      parts_[task].first_bucket = task == 0 ? 0 : parts_[task - 1].end_bucket;
      parts_[task].end_bucket =
          task + 1 == tasks ? buckets_.count() : static_cast<Id>(sorted[256 * (task + 1)].major);
    }
  }

  template <class Visit>
  TROPISM_INLINE void for_each_label(const Part& part, const Visit& visit) const {
    const Id first = part.first_bucket;
    const Id span = part.end_bucket - first;
    const Id* const labels = labels_.data();
    for (Id chunk = 0; chunk < chunks_.size(); ++chunk) {
      if (chunks_[chunk].highest < first || chunks_[chunk].lowest >= first + span) continue;
      for (Id i = chunk * chunk_size, stop = chunk_end(chunk); i < stop; ++i)
        if (const Id bucket = labels[i] & ~shared_bit; bucket - first < span) visit(i, bucket);
    }
  }

  void tally(Part& part) {
    Id* const counts = starts_.data();
    std::memset(counts + part.first_bucket, 0, (part.end_bucket - part.first_bucket) * sizeof(Id));
    Id size = 0;
    for_each_label(part, [&](Id, Id bucket) {
      ++counts[bucket];
      ++size;
    });
    part.size = size;
  }

  void place(const Grid<Dim, Scalar>& grid, const Source source, Part& part) {
    Id* const starts = starts_.data();
    Id* const ids = ids_.data();
    Id begin = part.begin;
    for (Id bucket = part.first_bucket, stop = part.end_bucket; bucket < stop; ++bucket)
      begin += std::exchange(starts[bucket], begin);
    for_each_label(part, [&](Id i, Id bucket) { ids[starts[bucket]++] = source.first + i; });
    if (part.first_bucket == part.end_bucket) return;
    // Each start has advanced to the next one.
    std::memmove(starts + part.first_bucket + 1, starts + part.first_bucket,
                 (part.end_bucket - part.first_bucket - 1) * sizeof(Id));
    starts[part.first_bucket] = part.begin;

    for (Id at = part.begin; at < part.begin + part.size;)
      at = finish_batch(grid, source, part, at);
  }

  /// Where the bucket with this label ends. The next part may still be writing its own starts.
  Id bucket_end(const Part& part, Id label) const {
    const Id next = (label & ~shared_bit) + 1;
    return next < part.end_bucket ? starts_[next] : part.begin + part.size;
  }

  /// Orders some whole buckets from `begin` on, copies their coordinates, and returns their end.
  Id finish_batch(const Grid<Dim, Scalar>& grid, const Source& source, Part& part, Id begin) {
    const Id stop = part.begin + part.size;
    const Id last = (stop - begin < batch_size ? stop : begin + batch_size) - 1;
    const Id end = bucket_end(part, labels_[ids_[last] - source.first]);
    if (source.keys && end - begin <= batch_room && rank_batch(source, part, begin, end))
      return end;

    for (Id at = begin; at < end && (source.keys || any_shared_);) {
      const Id label = labels_[ids_[at] - source.first];
      const Id size = bucket_end(part, label) - at;
      if (size > 1 && (source.keys || (label & shared_bit) != 0))
        sort_by_cell_and_key(grid, source, part.ranking, &ids_[at], size);
      at += size;
    }
    const Columns<Scalar> out = columns();
    const Strided<Point> points = source.points;
    for (Id at = begin; at < end; ++at) {
      if (stop - at > 64) TROPISM_PREFETCH(&points[out.ids[at + 64]]);
      for (int axis = 0; axis < Dim; ++axis) out.axes[axis][at] = points[out.ids[at]][axis];
    }
    return end;
  }

  /// The usual case, without a branch that depends on keys or on the sizes of small cells: a
  /// point's place is the number of smaller tags, where a tag is its cell and then the top of its
  /// key. Returns false, with the buckets in some order, if tags cannot decide.
  bool rank_batch(const Source source, const Part& part, Id begin, Id end) {
    constexpr Id stride = 16;
    constexpr int key_bits = 22;
    const Id count = end - begin;
    const Id stop = part.begin + part.size;
    Id* const ids = ids_.data() + begin;
    std::int32_t tags[batch_room + stride];
    Id unsorted[batch_room];
    Id labels_seen = 0;
    for (Id i = 0; i < count; ++i) {
      const Id id = unsorted[i] = ids[i];
      const Id label = labels_[id - source.first];
      labels_seen |= label;
      const Id cell_begin = starts_[label & ~shared_bit] - begin;
      tags[i] = static_cast<std::int32_t>(cell_begin << key_bits |
                                          static_cast<Id>(source.keys[id] >> (64 - key_bits)));
    }
    if ((labels_seen & shared_bit) != 0) return false;
    for (Id i = 0; i < stride; ++i) tags[count + i] = INT32_MAX;

    const Columns<Scalar> out = columns();
    Id rank_sum = 0;
    for (Id i = 0; i < count; ++i) {
      if (end + i < stop) {  // the next batch arrives while this one is ranked
        TROPISM_PREFETCH(&source.points[ids[count + i]]);
        TROPISM_PREFETCH(&labels_[ids[count + i] - source.first]);
      }
      const std::int32_t tag = tags[i];
      Id rank = static_cast<Id>(tag) >> key_bits;
      for (const std::int32_t* others = tags + rank;; others += stride) {
        rank += count_below(others, tag);
        if (others[stride - 1] >> key_bits != tag >> key_bits) break;
      }
      rank_sum += rank;
      ids[rank] = unsorted[i];
      for (int axis = 0; axis < Dim; ++axis)
        out.axes[axis][begin + rank] = source.points[unsorted[i]][axis];
    }
    if (rank_sum == count * (count - 1) / 2) return true;
    std::memcpy(ids, unsorted, count * sizeof(Id));  // equal tags took one place
    return false;
  }

  TROPISM_NOINLINE static void sort_by_cell_and_key(const Grid<Dim, Scalar>& grid,
                                                    const Source& source,
                                                    Ranking<Cell<Dim>>& ranking, Id* ids, Id size) {
    ranking.clear();
    for (Id i = 0; i < size; ++i)
      ranking.add(grid.cell_of(source.points[ids[i]]), source.keys ? source.keys[ids[i]] : 0,
                  ids[i]);
    for (const auto& item : ranking.sorted()) *ids++ = item.id;
  }

  TROPISM_INLINE Cell<Dim> cell_at(const Grid<Dim, Scalar>& grid, Id index) const {
    return grid.cell_of(point_at(index));
  }

  Id count_before(const Grid<Dim, Scalar>& grid, const Cell<Dim>& cell) const {
    const auto [bucket, shared] = buckets_.place(cell);
    Id begin = starts_[bucket];
    Id end = shared ? starts_[bucket + 1] : begin;
    while (begin < end) {
      const Id middle = begin + (end - begin) / 2;
      const bool before = cell_at(grid, middle) < cell;
      begin = before ? middle + 1 : begin;
      end = before ? end : middle;
    }
    return begin;
  }

  Buckets<Dim> buckets_;
  Buffer<Id> starts_, ids_, labels_;
  Buffer<Scalar> axes_[static_cast<std::size_t>(Dim)];
  Buffer<Chunk> chunks_;
  Buffer<Part> parts_;
  Ranking<std::uint64_t> sample_;
  Id count_ = 0;
  bool any_shared_ = false;
  std::uint64_t version_ = 0;
};

}  // namespace tropism::detail
