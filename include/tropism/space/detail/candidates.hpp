#pragma once
// Radius queries on SortedCells. One thread keeps the strips round the cell that it last asked
// from, so askers that come in cell order share them.
//
// Invariant: the strips hold every point that can be within `reach_` of a centre in `home_`, in
// cell and key order. Extra candidates are harmless, so results do not depend on earlier queries.

#include <tropism/space/detail/strips.hpp>

namespace tropism::detail {

template <int Dim, class Scalar>
class Candidates {
 public:
  using Point = Vec<Dim, Scalar>;
  using Source = Haystack<Dim, Scalar>;

  /// Whether sift() can answer at once. If so, `centre` is finite and needs no wrapping.
  TROPISM_INLINE bool is_ready(std::uint64_t version, const Point& centre, Scalar radius) const {
    return version_ == version && radius == radius_ && is_home(centre);
  }

  /// Whether an offset in the last search could cross a periodic edge.
  bool near_seam() const { return strips_.near_seam; }

  /// Has the next query go through prepare(), which still keeps the strips if it can.
  void unready() { radius_ = std::numeric_limits<Scalar>::quiet_NaN(); }

  /// Of a sift, in tests of one candidate by a kernel.
  std::size_t cost() const { return strips_.count * (sifter_.sift != nullptr ? 1 : 4); }

  /// The place in cell order after the last strip, or after an earlier one.
  Id end() const { return strips_.end; }

  /// Makes it ready.
  TROPISM_NOINLINE void prepare(const Source& source, const Point& centre, Scalar radius) {
    const auto wanted = static_cast<double>(radius);
    const bool serves =
        wanted <= reach_ && (wanted > reach_ / 2 || reach_ <= source.grid.cell_size);
    if (!(cells_ == &source.cells && version_ == source.cells.version() && serves &&
          is_home(centre)))
      move_home(source, centre, wanted);
    radius_ = radius;
    static_cast<Band&>(probe_) = strips_.limit(band_of(source.grid, wanted));
  }

  /// Appends to `found` the ids within the radius of `centre`, except `self`.
  TROPISM_INLINE void sift(const Source& source, const Point& centre, Id self, Buffer<Id>& found) {
    found.reserve(found.size() + strips_.count + kernel_padding);
    probe_.self = self;
    Sifted at{strips_.strips.begin(), found.end()};
    if (is_plain_) [[likely]] {
      probe_.centre = rough(centre, rough_scale_);
      at = sifter_.sift(source.cells.rough_columns(), at.strip, strips_.strips.end(), probe_,
                        at.out);
    }
    if (at.strip != strips_.strips.end()) [[unlikely]]
      at.out = sift_on(source, centre, at);
    found.resize_within_capacity(static_cast<std::size_t>(at.out - found.data()));
  }

 private:
  static constexpr std::size_t axes = Dim;
  static constexpr std::uint64_t stale = ~std::uint64_t{0};

  TROPISM_INLINE bool is_home(const Point& centre) const {
    bool inside = true;
    TROPISM_UNROLL
    for (int axis = 0; axis < Dim; ++axis)
      inside = inside && static_cast<double>(centre[axis]) >= home_low_[axis] &&
               static_cast<double>(centre[axis]) <= home_high_[axis];
    return inside;
  }

  /// In cells along x. While askers sweep along a thinly filled row, several cells share strips.
  double home_width(const Grid<Dim, Scalar>& grid, const Point& centre) const {
    constexpr double fills_the_strips = Dim == 2 ? 20 : 60, widest = 5;
    const double onward = static_cast<double>(centre[0]) - home_high_[0];
    bool sweeps = onward > 0 && onward < 2 * widest * grid.cell_size;
    for (int axis = 1; axis < Dim; ++axis) {
      const auto x = static_cast<double>(centre[axis]);
      sweeps = sweeps && x >= home_low_[axis] && x <= home_high_[axis];
    }
    if (!sweeps || static_cast<double>(strips_.count) > 2 * fills_the_strips) return 1;
    const double fitting =
        fills_the_strips * (width_ + 2) / (static_cast<double>(strips_.count) + 1) - 2;
    return static_cast<int>(greater(1, lesser(fitting, widest)));
  }

  void move_home(const Source& source, const Point& centre, double radius) {
    const Grid<Dim, Scalar>& grid = source.grid;
    width_ = home_width(grid, centre);
    version_ = stale;
    reach_ = grid.cell_size;
    if (radius > reach_)
      reach_ = greater(radius, std::ceil(radius * grid.cells_per_unit - 1e-6) * grid.cell_size);
    const double reach = grid.widened(reach_);

    // Home begins at the centre's cell. It lacks a rim so thin that `reach` from it ends inside a
    // whole ring of cells.
    const Cell<Dim> cell = grid.cell_of(centre);
    double from[axes], to[axes];
    TROPISM_UNROLL
    for (int axis = 0; axis < Dim; ++axis) {
      const auto x = static_cast<double>(centre[axis]);
      const double rim = 2 * (reach - reach_ + Window<Dim>::slack * grid.cell_size) +
                         0x1p-49 * (std::abs(x) + reach_);
      const double corner = static_cast<double>(cell.at[axis]) * grid.cell_size;
      const double low = greater(corner, grid.seam_low(axis)) + rim;
      const double high =
          lesser(corner + grid.cell_size * (axis == 0 ? width_ : 1), grid.seam_high(axis)) - rim;
      const bool fits = low < high && std::abs(x - low) < 2 * grid.cell_size;
      from[axis] = (home_low_[axis] = fits ? lesser(low, x) : x) - reach;
      to[axis] = (home_high_[axis] = fits ? greater(high, x) : x) + reach;
    }
    sifter_ = Sifter<Dim>::of(source.kernel);
    strips_.list(source, from, to, reach, sifter_.width);
    source.cells.template look_ahead<8>(strips_.end + 24);
    if (strips_.is_blind) sifter_.sift = nullptr;
    is_plain_ = sifter_.sift != nullptr && !strips_.near_seam;
    rough_scale_ = grid.cells_per_unit * rough_units;
    cells_ = &source.cells;
    version_ = source.cells.version();
  }

  /// Goes on from `at`, over seams and strips in doubt. Returns the end of the list.
  TROPISM_NOINLINE Id* sift_on(const Source& source, const Point& centre, Sifted at) {
    if (strips_.stretches.empty()) strips_.end_stretch(Vec<Dim>::Zero());
    for (const auto& stretch : strips_.stretches) {
      const Strip* const end = strips_.strips.begin() + stretch.end;
      probe_.centre =
          rough<Dim, double>(centre.template cast<double>() - stretch.shift, rough_scale_);
      for (bool in_doubt = is_plain_; at.strip != end; in_doubt = false) {
        if (sifter_.sift != nullptr && !in_doubt)
          at = sifter_.sift(source.cells.rough_columns(), at.strip, end, probe_, at.out);
        if (at.strip == end) break;
        const Strip strip = *at.strip++;
        for (Id i = strip.first, stop = i + static_cast<Id>(std::countr_one(strip.lanes)); i < stop;
             ++i) {
          const Id id = *at.out = source.cells.ids()[i];
          at.out += unsigned{is_within(source.grid, centre, source.cells.point_at(i), radius_,
                                       strips_.near_seam)} &
                    unsigned{id != probe_.self};
        }
      }
    }
    return at.out;
  }

  const SortedCells<Dim, Scalar>* cells_ = nullptr;
  std::uint64_t version_ = stale;
  double home_low_[axes] = {}, home_high_[axes] = {};
  double reach_ = 0, width_ = 1, rough_scale_ = 0;
  Scalar radius_ = 0;
  bool is_plain_ = false;  ///< one call of the kernel usually does it all
  Probe probe_{};
  Sifter<Dim> sifter_;
  Strips<Dim, Scalar> strips_;
};

}  // namespace tropism::detail
