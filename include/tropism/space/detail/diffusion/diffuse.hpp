#pragma once
// Divides a time step into short steps, which are the more accurate, or long ones, which are of
// any length. Both widen a spot's variance by exactly 2 * rate * time, unless walls feed a decay.

#include <tropism/space/detail/diffusion/decay.hpp>
#include <tropism/space/detail/diffusion/long_step.hpp>
#include <tropism/space/detail/diffusion/short_step.hpp>
#include <tropism/space/diffusion.hpp>

namespace tropism::detail::diffusion {

template <class T, int Dim>
class Schedule {
 public:
  Schedule(const Block<T>& block, double decay) : block_(block), decay_(block.axes, decay) {
    double fastest = 0;
    for (const Line& axis : block.axes) {
      const int walls = int{axis.is_fixed[0]} + int{axis.is_fixed[1]};
      haste_ += axis.hops * (axis.count == 1 ? 2 * walls : walls == 0 ? 2 : 3);
      fastest = std::fmax(fastest, axis.hops);
    }
    haste_ += fastest + decay_.haste();
    require_finite("rate over the square of the cell size", haste_);
  }

  /// The limits on the number of short steps are about where long ones become quicker.
  void advance(double time) const {
    if (time * haste_ <= 16) return take_short_steps(time);
    if (!is_separable()) return take_short_steps(close_in(time));
    constexpr int repeats = 8;
    double kept = decay_.kept(time);
    for (const Line& axis : block_.axes)
      if (axis.hops != 0)
        LongStep(block_, axis, time / repeats, std::exchange(kept, 1), repeats).take();
  }

 private:
  void take_short_steps(double time) const {
    const double count = std::fmax(1, std::ceil(time * haste_));
    const double each = time / count;
    const ShortStep<T, Dim> step(block_, each * decay_.stretch(each), decay_.kept(time, count));
    for (int i = 0; i < count; ++i) step.take();
  }

  /// Whether the axes and the decay all draw towards one value. Then each can take its turn alone.
  bool is_separable() const {
    std::optional<double> goal;
    if (decay_.rate != 0) goal = 0;
    for (const Line& axis : block_.axes)
      for (int end = 0; end < 2; ++end) {
        if (!axis.is_fixed[end]) continue;
        if (goal.value_or(axis.level[end]) != axis.level[end]) return false;
        goal = axis.level[end];
      }
    return true;
  }

  /// Where they draw apart, taking turns errs by more in a longer step. So the steps shrink, and
  /// each mends what the last did. Returns the time that is left, which is short.
  double close_in(double time) const {
    double forgetting = decay_.rate;  // no pattern fades more slowly
    int feeders = 0;
    for (const Line& axis : block_.axes) {
      const auto count = static_cast<double>(axis.count);
      if (axis.is_fixed[0] || axis.is_fixed[1]) forgetting += 2 * axis.hops / count / count;
      feeders += int{axis.feeds()};
    }
    time = std::fmin(time, 100 / forgetting);
    for (bool backwards = false; time * haste_ > 64; backwards = !backwards) {
      const double step = time / 8;
      time -= step;
      for (int turn = 0; turn < 3; ++turn) {
        const Line& axis = block_.axes[backwards ? 2 - turn : turn];
        // Decay is solved together with the walls that work against it.
        const double kept = axis.feeds() ? 1 / (1 + decay_.rate * step / feeders) : 1;
        if (axis.hops != 0) LongStep(block_, axis, step * kept, kept, 1).take();
      }
    }
    return time;
  }

  const Block<T>& block_;
  Decay decay_;
  /// Short steps in a unit of time. In one, a cell keeps as much as any neighbour gets of it.
  double haste_ = 0;
};

/// Stands in for a Turn or a World.
struct OneThread {
  struct Settings {
    std::size_t threads = 1;
    Kernel kernel = Kernel::best;
  };
  static Settings world_settings() { return {}; }
  static void parallel_for(std::size_t count, const auto& work) { work(std::size_t{0}, count); }
};

/// One axis of a grid, with the edge that it has unless the settings give another.
struct Side {
  int count;
  double cell_size;
  Edge edge;
};

/// `values` go along x, then y, then z, and `side_of(axis)` gives a Side.
template <int Dim, template <class, int> class Method = Schedule, class T, class Threads>
void diffuse(T* values, const auto& side_of, Scratch& scratch, const Diffusion& settings,
             double time_step, Threads& threads) {
  static_assert(std::is_same_v<T, double> || std::is_same_v<T, float>,
                "Only a field of doubles or floats can diffuse.");
  const auto parallel_for = [&](std::size_t count, typename Block<T>::Range work) {
    static_assert(
        requires { threads.parallel_for(count, work); },
        "diffuse() takes its threads from a World, or from the Turn of an in-place kind.");
    threads.parallel_for(count, work);
  };
  settings.validate();
  require_non_negative("time_step", time_step);
  if (time_step == 0) return;
  const auto& world = threads.world_settings();
  const bool has_avx2 = world.kernel != Kernel::scalar && world.kernel != Kernel::vector128 &&
                        is_available(Kernel::avx2);
  Block<T> block{values,   1,           scratch, world.threads == 0 ? 16 : world.threads,
                 has_avx2, parallel_for};
  for (int axis = 0; axis < Dim; ++axis) {
    const Side side = side_of(axis);
    const auto& own = axis == 0 ? settings.x : axis == 1 ? settings.y : settings.z;
    const auto [edge, low, high] = own.value_or(settings.edges.value_or(side.edge));
    const auto count = static_cast<std::size_t>(side.count);
    block.axes[axis == Dim - 1 ? 2 : axis] = {
        count,
        block.size,
        count > 1 || low || high ? settings.rate / side.cell_size / side.cell_size : 0,
        edge == Edge::periodic,
        {low.has_value(), high.has_value()},
        {low.value_or(0), high.value_or(0)}};
    block.size *= count;
  }
  if (block.size != 0) Method<T, Dim>(block, settings.decay).advance(time_step);
}

}  // namespace tropism::detail::diffusion
