#pragma once
// A forward Euler step: each cell trades with those beside it, in place and in one pass. The block
// is cut into slabs of layers along its last axis. Each slab starts with copies of the layers
// below and above it, and keeps a layer's old values in the first copy as it climbs.

#include <tropism/space/detail/diffusion/block.hpp>

namespace tropism::detail::diffusion {

template <class T, int Dim>
class ShortStep {
 public:
  /// `kept` is the share that does not decay.
  ShortStep(const Block<T>& block, double time, double kept)
      : block_(block),
        width_(block.axes[0].count),
        layer_(block.axes[2].stride),
        layers_(block.axes[2].count),
        parts_(block.parts_for(layers_ / 4)),
        part_size_(padded(2 * layer_) + padded(1) + 5 * padded(width_ + 2)),
        scratch_(block.scratch.template room_for<T>(parts_ * part_size_)),
        kept_(static_cast<T>(kept)) {
    for (int axis = 0; axis < 3; ++axis)
      shares_[axis] = static_cast<T>(block.axes[axis].hops * time);
  }

  void take() const {
    block_.share(2 * layer_ * parts_, parts_, [this](std::size_t part) {
      const std::size_t below = (first_layer(part) + layers_ - 1) % layers_;
      const std::size_t above = first_layer(part + 1) % layers_;
      T* const copies = scratch_ + part * part_size_;
      std::memcpy(copies, block_.values + below * layer_, layer_ * sizeof(T));
      std::memcpy(copies + layer_, block_.values + above * layer_, layer_ * sizeof(T));
    });
    block_.run(*this, parts_);
  }

  template <std::size_t Bytes>
  TROPISM_INLINE void run(std::size_t part) const {
    const auto& [along, across, upward] = block_.axes;
    T* const old = scratch_ + part * part_size_;
    T* const own = old + padded(2 * layer_) + padded(1);
    const auto ghosts = [&](std::size_t index) { return own + index * padded(width_ + 2); };
    for (std::size_t z = first_layer(part), end = first_layer(part + 1); z < end; ++z) {
      T* const layer = block_.values + z * layer_;
      const T* const above = z + 1 == end ? old + layer_ : layer + layer_;
      for (std::size_t at = 0, last = layer_ - width_; at <= last; at += width_) {
        std::memcpy(own, layer + at, width_ * sizeof(T));
        own[-1] = *beyond(along, 0, own, own + width_ - 1, 1, own - 1);
        own[width_] = *beyond(along, 1, own + width_ - 1, own, 1, own + width_);
        Rows rows = {layer + at, old + at, own, old + at, above + at};
        if (z == 0) rows.down = beyond(upward, 0, own, rows.down, width_, ghosts(1));
        if (z + 1 == layers_) rows.up = beyond(upward, 1, own, rows.up, width_, ghosts(2));
        if constexpr (Dim == 3) {
          const T* const first = last == 0 ? own : old;
          rows.front =
              at != 0 ? old + at - width_ : beyond(across, 0, own, layer + last, width_, ghosts(3));
          rows.back =
              at != last ? layer + at + width_ : beyond(across, 1, own, first, width_, ghosts(4));
        }
        trade<1>(rows, trade<lanes_in<T, Bytes>>(rows, 0));
      }
    }
  }

 private:
  struct Rows {
    T* result;
    T* old;  ///< gets a copy of `own`
    const T *own, *down, *up, *front = nullptr, *back = nullptr;
  };

  /// Up to whole cache lines.
  static std::size_t padded(std::size_t count) { return (count + 15) / 16 * 16; }

  std::size_t first_layer(std::size_t part) const { return part_begin(layers_, part, parts_); }

  /// What `count` cells at an `end` of an axis see past it. At a fixed wall, that is made in
  /// `room`.
  TROPISM_INLINE static const T* beyond(const Line& axis, int end, const T* cells,
                                        const T* opposite, std::size_t count, T* room) {
    if (!axis.is_fixed[end]) return axis.wraps ? opposite : cells;
    for (std::size_t i = 0; i < count; ++i)
      room[i] = static_cast<T>(2 * axis.level[end]) - cells[i];
    return room;
  }

  /// From `x` on, while `Width` cells are left. Returns where it stopped.
  template <std::size_t Width>
  TROPISM_INLINE std::size_t trade(const Rows rows, std::size_t x) const {
    using R = Register<T, Width>;
    const R along = R::of_copies(shares_[0]), across = R::of_copies(shares_[1]);
    const R upward = R::of_copies(shares_[2]), kept = R::of_copies(kept_);
    const R faint = R::of_copies(faintest<T>), zero = R::of_copies(0);
    for (const std::size_t width = width_; x + Width <= width; x += Width) {
      const R own = R::load(rows.own + x), twice(own.raw + own.raw);
      R sum((R::load(rows.own + x - 1).raw + R::load(rows.own + x + 1).raw - twice.raw) *
            along.raw);
      if constexpr (Dim == 3)
        sum.raw +=
            (R::load(rows.front + x).raw + R::load(rows.back + x).raw - twice.raw) * across.raw;
      sum.raw += (R::load(rows.down + x).raw + R::load(rows.up + x).raw - twice.raw) * upward.raw;
      sum.raw = (own.raw + sum.raw) * kept.raw;
      R(((sum.raw < faint.raw) & (sum.raw > -faint.raw)) ? zero.raw : sum.raw)
          .store(rows.result + x);
      own.store(rows.old + x);
    }
    return x;
  }

  const Block<T>& block_;
  std::size_t width_, layer_, layers_, parts_, part_size_;
  T* scratch_;
  T kept_, shares_[3];
};

}  // namespace tropism::detail::diffusion
