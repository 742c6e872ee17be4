#pragma once
// A radius query in a CellWindow. It lists the points of the cells in reach as batches, and then
// tests those. Neither loop branches on what it finds, and the tests round as is_within() does.

#include <tropism/space/detail/cell_window.hpp>
#include <tropism/space/detail/kernels.hpp>

namespace tropism::detail {

template <int Dim, class Scalar>
class WindowSearch {
  using Point = Vec<Dim, Scalar>;
  using Window = CellWindow<Dim, Scalar>;
  static constexpr std::size_t axes = Dim;
  static constexpr Id batch = Window::batch;

 public:
  WindowSearch(const Window& window, const Grid<Dim, Scalar>& grid, const Point& centre)
      : window_(window), grid_(grid), centre_(centre) {}

  /// Appends the ids within `radius`, except `own`, by cell and then key. `reach` is the radius,
  /// widened. Returns false, having added none, if it meets a crowd or too many cells or points.
  TROPISM_INLINE bool add_within(Kernel kernel, Scalar radius, double reach, bool near_seam, Id own,
                                 Buffer<Id>& found) {
    if (!(near_seam ? list_batches<true>(reach) : list_batches<false>(reach))) return false;
    found.reserve(found.size() + count_ * batch);
    const Id* const end = sift(kernel, radius, near_seam, own, found.end());
    found.resize_within_capacity(static_cast<std::size_t>(end - found.data()));
    return true;
  }

 private:
  /// Past this many cells the tiles do better, as they skip the empty ones.
  static constexpr Id most_cells = 256;
  /// So many batches are written for every cell, needed or not.
  static constexpr Id usual_batches = 4;

  /// The rest of a list, of which the first `batch` count. One word, so that one sum moves it on.
  struct Batch {
    std::uint64_t word;

    Batch() = default;
    explicit Batch(CellList list) : word(list.begin | std::uint64_t{list.size} << 32) {}
    Id begin() const { return static_cast<Id>(word); }
    Id size() const { return static_cast<Id>(word >> 32); }
    TROPISM_INLINE Batch later(Id batches) const {
      Batch rest = *this;
      rest.word += batches * (batch - (std::uint64_t{batch} << 32));
      return rest;
    }
  };

  /// The window's cells in reach on one axis. Across a seam, they jump once.
  struct Line {
    std::int64_t first = 0, last = 0, jump_from = 0, jump_to = 1;

    std::int64_t count() const { return last - first + 1 - (jump_to - jump_from - 1); }
    TROPISM_INLINE std::int64_t after(std::int64_t at, bool may_jump) const {
      return may_jump && at == jump_from ? jump_to : at + 1;
    }
  };

  TROPISM_INLINE Line line_along(int axis, double reach, bool near_seam) const {
    const auto first = [&](double at) {
      return window_.first_from(axis, at * grid_.cells_per_unit);
    };
    const auto last = [&](double at) {
      return window_.last_up_to(axis, at * grid_.cells_per_unit);
    };
    const auto x = static_cast<double>(centre_[axis]);
    const double from = x - reach, to = x + reach;
    const bool below = from < grid_.seam_low(axis);
    if (!near_seam || !(below || to > grid_.seam_high(axis))) return {first(from), last(to)};
    const auto period = static_cast<double>(grid_.seam.period[axis]);
    const std::int64_t head = last(below ? to : to - period),
                       tail = first(below ? from + period : from);
    return {first(-infinity), last(infinity), head, tail > head ? tail : head + 1};
  }

  template <bool NearSeam>
  TROPISM_INLINE bool list_batches(double reach) {
    const Line xs = line_along(0, reach, NearSeam), ys = line_along(1, reach, NearSeam);
    const Line zs = Dim == 3 ? line_along(Dim - 1, reach, NearSeam) : Line{};
    if (xs.count() * ys.count() * zs.count() > most_cells) return false;

    const CellList* const lists = window_.lists.data();
    const std::int64_t width = window_.sides.at[0], height = window_.sides.at[1];
    Batch* next = batches_;
    for (std::int64_t z = zs.first; z <= zs.last; z = zs.after(z, NearSeam)) {
      for (std::int64_t y = ys.first; y <= ys.last; y = ys.after(y, NearSeam)) {
        const CellList* const row = lists + (z * height + y) * width;
        for (std::int64_t x = xs.first; x <= xs.last; x = xs.after(x, NearSeam)) {
          const CellList list = row[x];
          const Batch first(list);
          TROPISM_UNROLL
          for (Id i = 0; i < usual_batches; ++i) next[i] = first.later(i);
          if (list.size > usual_batches * batch) [[unlikely]] {
            if (list.is_crowd() || next + list.size / batch >= batches_ + most_cells) return false;
            for (Id i = 0; i * batch < list.size; ++i) next[i] = first.later(i);
          }
          next += (list.size + batch - 1) / batch;
        }
      }
    }
    count_ = static_cast<std::size_t>(next - batches_);
    return true;
  }

  TROPISM_INLINE Id* sift([[maybe_unused]] Kernel kernel, Scalar radius, bool near_seam, Id own,
                          Id* out) const {
#if defined(TROPISM_X86_KERNELS) && defined(TROPISM_TYPED_PACKS)
    if (kernel >= Kernel::avx2)
      return near_seam ? sift_avx2<true>(radius, own, out) : sift_avx2<false>(radius, own, out);
#endif
    return sift_singly(radius, near_seam, own, out);
  }

  TROPISM_NOINLINE Id* sift_singly(Scalar radius, bool near_seam, Id own, Id* out) const {
    const Point centre = centre_;
    for (const Batch *next = batches_, *last = next + count_; next != last;
         next += (next->size() + batch - 1) / batch) {
      for (std::size_t i = next->begin(), end = i + next->size(); i < end; ++i) {
        Point point;
        TROPISM_UNROLL
        for (int axis = 0; axis < Dim; ++axis) point[axis] = window_.columns[axis][i];
        const Id id = *out = window_.ids[i];
        out += unsigned{is_within(grid_, centre, point, radius, near_seam)} & unsigned{id != own};
      }
    }
    return out;
  }

#if defined(TROPISM_X86_KERNELS) && defined(TROPISM_TYPED_PACKS)
  template <bool NearSeam>
  [[gnu::target("avx2")]] Id* sift_avx2(Scalar radius, Id own, Id* out) const {
    constexpr Id lanes = 32 / sizeof(Scalar);
    using Reals = Pack<Scalar, lanes>;
    using Ints = Pack<int, batch>;

    Reals centre[axes], period[axes];
    const Scalar* columns[axes];
    TROPISM_UNROLL
    for (int axis = 0; axis < Dim; ++axis) {
      centre[axis] = centre_[axis] - Reals{};
      period[axis] = grid_.seam.period[axis] - Reals{};
      columns[axis] = window_.columns[axis].data();
    }
    const Id* const all_ids = window_.ids.data();
    for (const Batch *next = batches_, *end = next + count_; next != end; ++next) {
      std::uint32_t inside = 0;
      TROPISM_UNROLL
      for (Id lane = 0; lane < batch; lane += lanes) {
        Reals sum = {};
        TROPISM_UNROLL
        for (int axis = 0; axis < Dim; ++axis) {
          Reals along;
          std::memcpy(&along, columns[axis] + next->begin() + lane, sizeof along);
          along = centre[axis] - along;
          if constexpr (NearSeam) {
            along = reinterpret_cast<Reals>(reinterpret_cast<Ints>(along) &
                                            ~reinterpret_cast<Ints>(-Reals{}));
            const Reals other_way = period[axis] - along;
            if constexpr (lanes == 4) {
              along = __builtin_ia32_minpd256(other_way, along);
            } else {
              along = __builtin_ia32_minps256(other_way, along);
            }
          }
          sum = axis == 0 ? along * along : sum + along * along;
        }
        const auto mask = sum <= radius * radius;
        if constexpr (lanes == 4) {
          inside |=
              static_cast<std::uint32_t>(__builtin_ia32_movmskpd256(reinterpret_cast<Reals>(mask)))
              << lane;
        } else {
          inside = bits_of(mask);
        }
      }
      Ints ids;
      std::memcpy(&ids, all_ids + next->begin(), sizeof ids);
      const Ints used = Ints{0, 1, 2, 3, 4, 5, 6, 7} < static_cast<int>(next->size());
      out = append_avx2(ids, inside & bits_of(used & (ids != static_cast<int>(own))), out);
    }
    return out;
  }
#endif

  const Window& window_;
  const Grid<Dim, Scalar>& grid_;
  const Point& centre_;
  Batch batches_[(usual_batches + 1) * most_cells];
  std::size_t count_ = 0;
};

}  // namespace tropism::detail
