#pragma once
// A counting sort of points by cell and then key, on several threads. Each task labels a share of
// the points, and then counts, places and ranks those of a share of the buckets.

#include <tropism/space/detail/buckets.hpp>
#include <tropism/space/detail/packs.hpp>
#include <tropism/space/detail/team.hpp>
#include <tropism/space/detail/workspace.hpp>

namespace tropism::detail {

/// The points with ids from `first` on. Without keys, a cell's points stay in order of id.
template <int Dim, class Scalar>
struct Unsorted {
  Strided<Vec<Dim, Scalar>> points;
  Strided<std::uint64_t> keys;
  Id first, count;
};

template <int Dim, class Scalar>
class CellSort {
 public:
  using Source = Unsorted<Dim, Scalar>;
  /// Is told of each range of the output once that is final, while its points are in the cache. If
  /// memory runs out after the first call, the others still follow, though their order is wrong.
  using Done = Callback<void(Id begin, Id end, Id readable_end)>;

  Id size() const { return count_; }

  /// Makes room for the labels of `count` points.
  void open(Id count) {
    count_ = count;
    labels_.resize_raw(count);
    chunks_.resize_raw((count + chunk_size - 1) / chunk_size);
  }

  /// Notes the buckets of the points from the `begin`th to the `end`th.
  TROPISM_NOINLINE void label(const Grid<Dim, Scalar>& grid, const Buckets<Dim>& shared_buckets,
                              const Source source, Id begin, Id end) const {
    const Buckets<Dim> buckets = shared_buckets;
    const double cells_per_unit = grid.cells_per_unit;
    Id* const labels = labels_.data();
    for (Id i = begin; i < end; ++i) {
      if (source.count - i > 64) TROPISM_PREFETCH(&source.points[source.first + i + 64]);
      const Vec<Dim, Scalar>& point = source.points[source.first + i];
      Id bucket = buckets.plain_place(cells_per_unit, point);
      if (bucket == no_id) [[unlikely]] {
        const auto place = shared_buckets.place(grid, point);
        bucket = place.shared ? place.bucket | shared_bit : place.bucket;
      }
      labels[i] = bucket;
    }
  }

  /// Follows the labelling, or does it first if asked to. Returns how many points are in shared
  /// buckets.
  Id survey(const Grid<Dim, Scalar>& grid, const Buckets<Dim>& buckets, const Source& source,
            const Team& team, bool is_labelled) {
    if (parts_.size() > team.tasks) parts_.truncate(team.tasks);
    while (parts_.size() < team.tasks) parts_.push(Part{});
    team.run(team.tasks, [&](std::size_t task) {
      const Id end = part_begin(chunks_.size(), task + 1, team.tasks);
      for (Id chunk = part_begin(chunks_.size(), task, team.tasks); chunk < end; ++chunk) {
        if (!is_labelled) label(grid, buckets, source, chunk * chunk_size, chunk_end(chunk));
        survey_chunk(chunk);
      }
    });
    divide_buckets(buckets.count());
    Id shared = 0;
    for (const Chunk& chunk : chunks_) shared += chunk.shared;
    any_shared_ = shared != 0;
    return shared;
  }

  /// Fills `ids`, and `starts` with where each bucket begins among them.
  void order(const Grid<Dim, Scalar>& grid, const Source& source, const Team& team, Id* starts,
             Id* ids, Done done) {
    starts_ = starts;
    ids_ = ids;
    team.run(team.tasks, [&](std::size_t task) { tally(parts_[task]); });
    Id begin = 0;
    for (Part& part : parts_) {
      part.begin = begin;
      begin += part.size;
    }
    team.run(team.tasks, [&](std::size_t task) {
      Part& part = parts_[task];
      place(source.first, part);
      for (Id at = part.begin, end, stop = at + part.size; at < stop; at = end) {
        TROPISM_TRY { end = order_batch(grid, source, part, at); }
        TROPISM_CATCH_ALL {
          done(at, stop, stop);
          TROPISM_RETHROW;
        }
        done(at, end, stop);
      }
    });
  }

 private:
  /// Points are labelled in chunks. A task skips the chunks that hold none of its buckets, which
  /// is nearly all of the others' when the points arrive nearly sorted.
  static constexpr Id chunk_size = 4096;
  static constexpr Id shared_bit = Id{1} << 31;
  static constexpr Id batch_size = 128, batch_room = 511;

  struct Chunk {
    Id lowest, highest, shared;
  };

  /// One task's buckets, and the range of the output that they fill.
  struct Part {
    Id first_bucket = 0, end_bucket = 0, begin = 0, size = 0;
    Ranking<Cell<Dim>> by_cell;
    Ranking<std::uint64_t> by_key;
  };

  Id chunk_end(Id chunk) const {
    return count_ - chunk * chunk_size < chunk_size ? count_ : (chunk + 1) * chunk_size;
  }

  void survey_chunk(Id chunk) {
    Chunk range{no_id, 0, 0};
    for (const Id label :
         std::span(&labels_[chunk * chunk_size], labels_.data() + chunk_end(chunk))) {
      const Id bucket = label & ~shared_bit;
      range = {bucket < range.lowest ? bucket : range.lowest,
               bucket > range.highest ? bucket : range.highest, range.shared + label / shared_bit};
    }
    chunks_[chunk] = range;
  }

  /// Gives each task about as many points, judging by a sample.
  void divide_buckets(Id buckets) {
    const std::size_t tasks = parts_.size();
    sample_.clear();
    const std::size_t samples = tasks > 1 ? 256 * tasks : 0;
    for (std::size_t i = 0; i < samples; ++i)
      sample_.add(labels_[part_begin(count_, i, samples)] & ~shared_bit, 0, 0);
    const auto& sorted = sample_.sorted();
    for (std::size_t task = 0; task < tasks; ++task) {
      parts_[task].first_bucket = task == 0 ? 0 : parts_[task - 1].end_bucket;
      parts_[task].end_bucket =
          task + 1 == tasks ? buckets : static_cast<Id>(sorted[256 * (task + 1)].major);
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
    Id* const counts = starts_;
    std::memset(counts + part.first_bucket, 0, (part.end_bucket - part.first_bucket) * sizeof(Id));
    Id size = 0;
    for_each_label(part, [&](Id, Id bucket) {
      ++counts[bucket];
      ++size;
    });
    part.size = size;
  }

  void place(Id first, const Part& part) {
    Id* const starts = starts_;
    Id* const ids = ids_;
    Id begin = part.begin;
    for (Id bucket = part.first_bucket, stop = part.end_bucket; bucket < stop; ++bucket)
      begin += std::exchange(starts[bucket], begin);
    for_each_label(part, [&](Id i, Id bucket) { ids[starts[bucket]++] = first + i; });
    if (part.first_bucket == part.end_bucket) return;
    // Each start has advanced to the next one.
    std::memmove(starts + part.first_bucket + 1, starts + part.first_bucket,
                 (part.end_bucket - part.first_bucket - 1) * sizeof(Id));
    starts[part.first_bucket] = part.begin;
  }

  /// Where the bucket with this label ends. The next part may still be writing its own starts.
  Id bucket_end(const Part& part, Id label) const {
    const Id next = (label & ~shared_bit) + 1;
    return next < part.end_bucket ? starts_[next] : part.begin + part.size;
  }

  /// Orders some whole buckets from `begin` on, and returns their end.
  Id order_batch(const Grid<Dim, Scalar>& grid, const Source& source, Part& part, Id begin) {
    const Id stop = part.begin + part.size;
    const Id last = (stop - begin < batch_size ? stop : begin + batch_size) - 1;
    const Id end = bucket_end(part, labels_[ids_[last] - source.first]);
    if (source.keys && end - begin <= batch_room && rank_batch(source, part, begin, end))
      return end;

    if (!source.keys && !any_shared_) return end;
    for (Id at = begin, bucket = labels_[ids_[begin] - source.first], size; at < end; at += size) {
      size = bucket_end(part, bucket++) - at;
      if (size < 2) continue;
      if (any_shared_ && (labels_[ids_[at] - source.first] & shared_bit) != 0) {
        sort_ids({ids_ + at, size}, part.by_cell, [&](Id id) {
          return std::pair(grid.cell_of(source.points[id]), source.keys ? source.keys[id] : 0);
        });
      } else if (source.keys) {
        sort_ids({ids_ + at, size}, part.by_key,
                 [&](Id id) { return std::pair(source.keys[id], std::uint64_t{0}); });
      }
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
    Id* const ids = ids_ + begin;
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
    }
    if (rank_sum == count * (count - 1) / 2) return true;
    std::memcpy(ids, unsorted, count * sizeof(Id));  // equal tags took one place
    return false;
  }

  Id *starts_ = nullptr, *ids_ = nullptr;
  Id count_ = 0;
  bool any_shared_ = false;
  Buffer<Id> labels_;
  Buffer<Chunk> chunks_;
  Buffer<Part> parts_;
  Ranking<std::uint64_t> sample_;
};

}  // namespace tropism::detail
