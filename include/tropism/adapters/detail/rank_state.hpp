#pragma once
// One rank's part of a world. During a step its pools also hold ghosts: copies of other ranks'
// members. They join before the sort and leave before the commit, and the stages know them only
// as passive members.

#include <tropism/core/detail/cycle.hpp>
#include <tropism/io/detail/checkpoints/codec.hpp>
#include <vector>

namespace tropism::detail {

/// What a rank asks of others after a kind's update.
enum class Errand : std::uint8_t { remove, wake, wake_area };

/// Where the member that a ghost stands for lives.
struct Home {
  Id rank, slot, generation;
};

template <class... Kinds>
struct RankState : State<Kinds...> {
  using Base = State<Kinds...>;
  using typename Base::Point;
  using Area = Box<Base::dimension, typename Base::Scalar>;
  static constexpr bool is_spread = true;
  static_assert(
      !(Networked<Kinds> || ...),
      "A link can reach beyond an MpiWorld's range, so a kind that declares Links needs a World.");

  double range = 0;
  std::vector<Home> homes[sizeof...(Kinds)];  ///< of ghosts, by slot
  ByteWriter errands;
  std::vector<std::uint64_t> serials;  ///< for this step's children, last first

  using Base::Base;

  std::uint64_t take_serial() {
    const std::uint64_t serial = serials.back();
    serials.pop_back();
    return serial;
  }

  /// Throws unless all within `radius` of `area` is in range of the asker. The test is the same on
  /// any number of ranks.
  template <class Self>
  TROPISM_INLINE void require_range(KindTag<Self>, Id asker, const Area& area,
                                    double radius) const {
    const Self& member = this->template pool<Self>().members[asker];
    for (int axis = 0; axis < Base::dimension; ++axis) {
      const auto x = static_cast<double>(member.position[axis]);
      const double below = x - static_cast<double>(area.low[axis]);
      const double above = static_cast<double>(area.high[axis]) - x;
      if (greater(below, above) + radius > range) [[unlikely]]
        require_range_closely(member, axis, {below, above, radius});
    }
  }

  /// More than the rounding in a query from `x`.
  double slack(double x) const {
    return 16 * std::numeric_limits<typename Base::Scalar>::epsilon() * (std::abs(x) + range);
  }

  template <class Kind>
  bool remove(Handle<Kind> handle) {
    return !pass_on(Errand::remove, handle) && Base::remove(handle);
  }

  template <class Kind>
  void wake(Handle<Kind> handle) {
    if (!pass_on(Errand::wake, handle)) Base::wake(handle);
  }

  /// Members may have moved into the area from any slab, so every rank looks.
  template <class Kind>
  void wake(KindTag<Kind>, const Area& area) {
    errands.natural(Base::template kind_index<Kind>);
    errands.natural(static_cast<std::uint64_t>(Errand::wake_area));
    Encoder encoder{errands, no_handles};
    encoder.put(area.low);
    encoder.put(area.high);
  }

  /// Does one errand of any rank, if it concerns this one.
  template <class Kind>
  void run_errand(ByteReader& in, std::size_t own_rank) {
    const auto errand = static_cast<Errand>(in.natural());
    if (errand != Errand::wake_area) {
      const bool is_here = in.natural() == own_rank;
      const Handle<Kind> handle{static_cast<Id>(in.natural()), static_cast<Id>(in.natural())};
      if (is_here) errand == Errand::remove ? (void)Base::remove(handle) : Base::wake(handle);
      return;
    }
    Area area;
    Decoder decoder{in, no_handles};
    decoder.get(area.low);
    decoder.get(area.high);
    Base::wake(kind<Kind>, area);
  }

 private:
  struct Reach {
    double below, above, radius;
  };

  template <class Self>
  TROPISM_NOINLINE void require_range_closely(const Self& member, int axis, Reach reach) const {
    const Axis& line = this->settings.space[axis];
    const double off_centre = std::abs(line.shortest((reach.above - reach.below) / 2));
    const double far_end = off_centre + (reach.above + reach.below) / 2 + reach.radius;
    if (far_end > range + slack(static_cast<double>(member.position[axis])))
      fail({name_of_kind<Self>(), " #", member.serial(), " at step ", this->now,
            ": a query reaches ", far_end, " away, beyond the MpiWorld's range of ", range});
  }

  template <class Kind>
  bool pass_on(Errand errand, Handle<Kind> handle) {
    const Kind* member = this->find(handle);
    if (member == nullptr || (Door::identity(*member).flags & Identity::passive) == 0) return false;
    const Home home = homes[Base::template kind_index<Kind>][handle.index];
    for (const Id number : {Base::template kind_index<Kind>, static_cast<Id>(errand), home.rank,
                            home.slot, home.generation})
      errands.natural(number);
    return true;
  }
};

}  // namespace tropism::detail
