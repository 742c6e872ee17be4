#pragma once
// Searching for a batch of askers, in groups of a few neighbouring ones that share their strips.

#include <tropism/space/detail/batch.hpp>
#include <tropism/space/detail/parts.hpp>
#include <tropism/space/detail/strips.hpp>

namespace tropism::detail {

/// Numbers in a row that has one for each asker of a batch, and room for a last whole register.
inline constexpr std::size_t batch_row = batch_size + 8;

template <int Dim, class Scalar>
class Groups {
 public:
  using Source = Haystack<Dim, Scalar>;
  using Question = AskedOf<Dim, Scalar>;

  struct Group {
    Id size;
    Id end;  ///< of its list in `unions`
    bool near_seam;
  };

  /// For each asker: its position by axis, and its id in every 32 bits of a Scalar.
  Scalar centres[static_cast<std::size_t>(Dim)][batch_row] = {};
  Id selves[batch_row][sizeof(Scalar) / sizeof(Id)] = {};

  /// What list_unions() makes. A group's list has whoever may be near any of its askers, in order.
  Group groups[batch_size];
  Id group_count = 0;
  Buffer<Id> unions;

  /// Returns for how many askers. It keeps its work for the other verbs of the same query.
  template <std::size_t Width, Id StripWidth, auto sift_union>
  TROPISM_NOINLINE Id list_unions(const Source& source, const Question& question) {
    if (question.askers.ticket == ticket_ && question.radius == radius_) return united_;
    ticket_ = group_count = 0;
    unions.clear();
    united_ =
        for_each_group<Width, StripWidth>(source, question, [&](Id first, Id size, Band band) {
          if (unions.size() > most_listed) return false;
          unions.reserve(unions.size() + strips_.count + kernel_padding);
          Id* out = unions.end();
          for_each_stretch<Width>(
              source, first, size,
              [&](const Strip* begin, const Strip* end, const RoughPoint* centre) {
                out =
                    sift_union(source.cells.rough_columns(), begin, end, centre, band.outer2, out);
              });
          unions.resize_within_capacity(static_cast<std::size_t>(out - unions.data()));
          groups[group_count++] = {size, static_cast<Id>(unions.size()), strips_.near_seam};
          return true;
        });
    ticket_ = question.askers.ticket;
    radius_ = question.radius;
    return united_;
  }

#if defined(TROPISM_X86_KERNELS)
  /// Lists each asker's own neighbours in `ids`, and returns for how many. It leaves out crowds,
  /// in which some neighbour is nearly always in doubt.
  TROPISM_NOINLINE Id list_each(const Source& source, const Question& question, Buffer<Id>& ids,
                                Listing* listings) {
    constexpr std::size_t width = 4, crowd = 1024;
    ticket_ = 0;
    ids.clear();
    return for_each_group<width, 8>(source, question, [&](Id first, Id size, Band band) {
      if (strips_.count > crowd || ids.size() > most_listed) return false;
      const std::size_t start = ids.size(), room = strips_.count + 8;
      ids.resize_raw(start + width * room);
      Id* ends[width];
      Id own[width];
      TROPISM_UNROLL
      for (Id lane = 0; lane < width; ++lane) {
        ends[lane] = ids.data() + start + lane * room;
        own[lane] = selves[first + lane][0];
      }
      unsigned doubts = band.inner2 < 0 ? ~0U : 0;
      for_each_stretch<width>(source, first, size,
                              [&](const Strip* begin, const Strip* end, const RoughPoint* centre) {
                                doubts |= sift_four_avx2<Dim>(source.cells.rough_columns(), begin,
                                                              end, centre, own, band, ends);
                              });
      TROPISM_UNROLL
      for (Id lane = 0; lane < width; ++lane)
        listings[first + lane] = {static_cast<Id>(start + lane * room),
                                  static_cast<Id>(ends[lane] - ids.data()), strips_.near_seam};
      for (doubts &= (1U << size) - 1; doubts != 0; doubts &= doubts - 1)
        settle(source, question, first + static_cast<Id>(std::countr_zero(doubts)), ids.data(),
               listings);
      return true;
    });
  }
#endif

 private:
  static constexpr std::size_t axes = Dim;
  static constexpr std::size_t most_listed = 1 << 14;

  /// Lists the strips of each group, and calls `visit(first, size, band)` until that declines one.
  /// Returns how many askers were in the others.
  template <std::size_t Width, Id StripWidth>
  TROPISM_INLINE Id for_each_group(const Source& source, const Question& question,
                                   const auto& visit) {
    const Grid<Dim, Scalar>& grid = source.grid;
    const double reach = grid.widened(question.radius);
    const Band usual = band_of(grid, question.radius);
    const Id count = copy_askers(source, question);
    // Between askers of another kind there may be any number of points.
    const double cell = grid.cell_size, longest = question.are_among ? infinity : 8 * cell;
    Id first = 0, ahead = 0;
    while (first < count) {
      double low[axes], high[axes];
      Id size = Width;
      if (count - first < Width || !enclose(first, Width, cell, longest, low, high)) [[unlikely]]
        for (size = count - first < Width ? count - first : Width - 1;
             !enclose(first, size, cell, longest, low, high);)
          --size;
      TROPISM_UNROLL
      for (int axis = 0; axis < Dim; ++axis) {
        low[axis] -= reach;
        high[axis] += reach;
      }
      strips_.list(source, low, high, reach, StripWidth);
      // The last row is new to the cache, and its end moves on as fast as the askers do.
      if (first == 0) ahead = strips_.end + 32;
      source.cells.template look_ahead<Width + 1>(ahead + first);
      if (!visit(first, size, strips_.limit(usual))) break;
      first += size;
    }
    return first;
  }

  /// Calls `visit(begin, end, centres)`. Lanes that the group does not fill get any centre.
  template <std::size_t Width>
  TROPISM_INLINE void for_each_stretch(const Source& source, Id first, Id size,
                                       const auto& visit) const {
    const Strip* begin = strips_.strips.begin();
    if (!strips_.near_seam) [[likely]]
      return visit(begin, strips_.strips.end(), rough_centres_ + first);
    for (const auto& stretch : strips_.stretches) {
      RoughPoint shifted[Width] = {};
      for (Id lane = 0; lane < size; ++lane)
        shifted[lane] =
            rough<Dim, double>(centre_of(first + lane).template cast<double>() - stretch.shift,
                               source.grid.cells_per_unit * rough_units);
      const Strip* const end = strips_.strips.begin() + stretch.end;
      visit(std::exchange(begin, end), end, shifted);
    }
  }

  TROPISM_INLINE Id copy_askers(const Source& source, const Question& question) {
    const Askers<Dim, Scalar> askers = question.askers;
    const double scale = source.grid.cells_per_unit * rough_units;
    const Id nobody = question.are_among ? 0 : no_id, count = askers.count();
    for (Id i = 0; i < count; ++i) {
      const Id id = askers.next[i];
      const Vec<Dim, Scalar>& point = askers.points[id];
      rough_centres_[i] = rough(point, scale);
      for (int axis = 0; axis < Dim; ++axis) centres[axis][i] = point[axis];
      for (Id& self : selves[i]) self = id | nobody;
    }
    return count;
  }

  /// Finds the box round some askers, and returns whether they are side by side in a row of cells.
  TROPISM_INLINE bool enclose(Id first, Id size, double cell_size, double longest, double* low,
                              double* high) const {
    TROPISM_UNROLL
    for (int axis = 0; axis < Dim; ++axis) {
      const Scalar* const along = centres[axis] + first;
      low[axis] = high[axis] = static_cast<double>(along[0]);
      for (Id lane = 1; lane < size; ++lane) {
        low[axis] = lesser(low[axis], static_cast<double>(along[lane]));
        high[axis] = greater(high[axis], static_cast<double>(along[lane]));
      }
    }
    return high[0] - low[0] <= longest &&
           greater(static_cast<double>(centres[0][first]) - low[0],
                   greater(high[1] - low[1], high[Dim - 1] - low[Dim - 1])) <= cell_size;
  }

  Vec<Dim, Scalar> centre_of(Id asker) const {
    return VectorPart<Dim, Scalar>::total(centres[0] + asker, batch_row);
  }

  /// Keeps those of an asker's list that pass the exact test.
  TROPISM_NOINLINE void settle(const Source& source, const Question& question, Id asker, Id* ids,
                               Listing* listings) const {
    Listing& listing = listings[asker];
    const Vec<Dim, Scalar> centre = centre_of(asker);
    const auto radius = static_cast<Scalar>(question.radius);
    const Id end = std::exchange(listing.end, listing.begin);
    Id kept = listing.begin;
    for (Id i = listing.begin; i < end; ++i) {
      const Id id = ids[kept] = ids[i];
      kept += Id{is_within(source.grid, centre, source.points[id], radius, listing.near_seam)};
    }
    listing.end = kept;
  }

  Strips<Dim, Scalar> strips_;
  RoughPoint rough_centres_[batch_row] = {};
  std::uint64_t ticket_ = 0;
  double radius_ = 0;
  Id united_ = 0;
};

}  // namespace tropism::detail
