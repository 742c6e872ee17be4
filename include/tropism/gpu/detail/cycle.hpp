#pragma once
// A world's members and marks on the device, and one step of them: sort, act, commit.
//
// The host's State keeps everything else: the settings, the step's number and the next serial.
// Until the commit nothing has changed but the members' order, so a step that throws is undone.

#include <tropism/core/exact_sum.hpp>
#include <tropism/gpu/detail/act.hpp>
#include <tropism/gpu/detail/pool.hpp>

namespace tropism::detail::gpu {

template <int Dim, class Scalar>
struct TakeSample {
  const Spot<Dim, Scalar>* spots;
  Id count;
  Sample<Dim, Scalar>* sample;

  TROPISM_DEVICE void operator()(std::size_t index) const {
    sample->points[index] = spots[Sample<Dim, Scalar>::source_of(index, count)].point();
  }
};

struct TagBirths {
  Words words;
  int unused_bits;  ///< at the top of any serial
  const Birth* births;
  std::uint64_t* out;

  TROPISM_DEVICE void operator()(std::size_t index) const {
    out[index] = words.word(births[index].parent << unused_bits, index);
  }
};

struct NumberChildren {
  Words words;
  const std::uint64_t* sorted;
  const Birth* births;
  std::uint64_t first_serial;

  TROPISM_DEVICE void operator()(std::size_t rank) const {
    births[words.index(sorted[rank])].child->serial = first_serial + rank;
  }
};

template <class System, class... Kinds>
class DeviceCycle {
  using Host = State<Kinds...>;
  using Scalar = typename Host::Scalar;
  static constexpr int dimension = Host::dimension;
  using OwnFrame = Frame<Kinds...>;
  using OwnReport = Report<Kinds...>;
  using OwnGrid = Grid<dimension, Scalar>;

 public:
  template <class Kind>
  using PoolOf = DevicePool<System, Kind, dimension, Scalar>;

  System system;
  /// Those that the host has yet to fetch, by step.
  DeviceArray<MarkPiece, System> mark_pieces{system};
  std::size_t mark_piece_count = 0, mark_count = 0;
  DeviceArray<ExactSum, System> partial_sums{system};  ///< scratch space for sum_of()

  template <class Kind>
  PoolOf<Kind>& pool() {
    static_assert(is_among<Kind, Kinds...>, "This kind is not one of those that the World lists.");
    return pools_;
  }

  std::size_t population() { return (std::size_t{pool<Kinds>().living} + ...); }

  template <class Kind>
  void sort(const Host& host) {
    pool<Kind>().sort(grid_of(host), words_);
  }

  void step(Host& host) {
    (sort<Kinds>(host), ...);
    device_parts_.reserve(1);
    device_parts_.write(&host.parts, 1);
    try {
      do {
        make_room();
        act(host);
      } while (!had_room());
      commit(host);
    } catch (...) {
      report_ = {};  // or the next step would ask for the same room, however it was mended
      throw;
    }
  }

 private:
  struct Pools : PoolOf<Kinds>... {
    explicit Pools(System& on) : PoolOf<Kinds>(on)... {}
  };

  static OwnGrid grid_of(const Host& host) {
    return {host.settings.cell_size, host.settings.space};
  }

  template <class Kind>
  const auto& counts() const {
    return report_.of_kind[Host::template kind_index<Kind>];
  }

  /// The array that will hold a kind after this step.
  template <class Kind>
  auto& outcome() {
    return pool<Kind>().acts() ? pool<Kind>().spare : pool<Kind>().members;
  }

  /// For half as much again as the last attempt wanted.
  void make_room() {
    const auto ample = [](std::size_t wanted) { return wanted + wanted / 2; };
    const auto for_children = [&]<class Kind>(KindTag<Kind>) {
      PoolOf<Kind>& own = pool<Kind>();
      outcome<Kind>().reserve(own.size + ample(counts<Kind>().births), own.acts() ? 0 : own.size);
    };
    (for_children(kind<Kinds>), ...);
    births_.reserve(ample(report_.births));
    mark_pieces.reserve(mark_piece_count + ample(report_.mark_pieces), mark_piece_count);
    device_report_.reserve(1);
  }

  template <class Kind>
  std::size_t room_for_children() {
    return outcome<Kind>().capacity() - pool<Kind>().size;
  }

  bool had_room() {
    return report_.births <= births_.capacity() &&
           report_.mark_pieces <= mark_pieces.capacity() - mark_piece_count &&
           ((counts<Kinds>().births <= room_for_children<Kinds>()) && ...);
  }

  OwnFrame frame(const Host& host, Launch on) {
    const WorldSettings& given = host.settings;
    OwnFrame result{grid_of(host),
                    {given.cell_size, given.space, given.seed, given.rng, given.max_population},
                    host.now,
                    seed_of_phase(given.seed, host.now, Phase::update),
                    device_parts_.in(on),
                    device_report_.in(on),
                    births_.in(on),
                    mark_pieces.in(on) + mark_piece_count,
                    births_.capacity(),
                    mark_pieces.capacity() - mark_piece_count};
    const auto describe = [&]<class Kind>(KindTag<Kind>) {
      auto& own = part<typename OwnFrame::template Members<Kind>>(result.kinds);
      own = {pool<Kind>().members.in(on), outcome<Kind>().in(on), pool<Kind>().size,
             static_cast<Id>(room_for_children<Kind>()), pool<Kind>().table(on)};
      name_of_kind<Kind>().copy(own.name, sizeof own.name - 1);
    };
    (describe(kind<Kinds>), ...);
    return result;
  }

  void act(const Host& host) {
    report_ = {};
    device_report_.write(&report_, 1);
    (act<Kinds>(host), ...);
    device_report_.read(&report_, 1);
    if (report_.fault.claimed != 0) fail({report_.fault.message()});
    std::size_t after = population() + report_.births;
    ((after -= counts<Kinds>().removals), ...);
    ((after > host.settings.max_population && counts<Kinds>().births != 0
          ? host.refuse_birth(name_of_kind<Kinds>())
          : void()),
     ...);
  }

  template <class Kind>
  void act(const Host& host) {
    PoolOf<Kind>& own = pool<Kind>();
    if constexpr (Interacts<Kind> && FitForGpu<Host, Kind>)
      system.for_each(own.acts() ? own.size : 0,
                      [&](Launch on) { return Act<OwnFrame, Kind>{frame(host, on)}; });
    system.for_each(Agent<Kind> && own.size != 0 ? own.sample.size : 0, [&](Launch on) {
      return TakeSample<dimension, Scalar>{
          own.table(on).spots, own.size,
          &device_report_.in(on)->samples[Host::template kind_index<Kind>]};
    });
  }

  void commit(Host& host) {
    if (report_.births != 0) number_children(host.next_serial);
    (commit<Kinds>(host), ...);
    mark_piece_count += report_.mark_pieces;
    host.next_serial += report_.births;
    ++host.now;
  }

  /// In the order of their parents' serials. Siblings are already in order among the births.
  void number_children(std::uint64_t first_serial) {
    const Words layout(report_.births);
    words_.reserve(report_.births);
    system.for_each(report_.births, [&](Launch on) {
      return TagBirths{layout, std::countl_zero(first_serial), births_.in(on), words_.in(on)};
    });
    system.sort(words_, report_.births, [&](Launch on) {
      return WordOrder<dimension, Scalar>{layout, {&births_.in(on)->parent, sizeof(Birth)}};
    });
    system.for_each(report_.births, [&](Launch on) {
      return NumberChildren{layout, words_.in(on), births_.in(on), first_serial};
    });
  }

  template <class Kind>
  void commit(Host& host) {
    constexpr Id index = Host::template kind_index<Kind>;
    PoolOf<Kind>& own = pool<Kind>();
    const auto& [births, removals, settlings, marks] = counts<Kind>();
    if (Agent<Kind> && own.size != 0) own.sample = report_.samples[index];
    own.is_sorted = !own.acts() && births == 0;
    if (own.acts()) own.members.swap(own.spare);
    own.size += births;
    own.living += births - removals;
    own.awake += births - removals - settlings;
    host.has_drawn[index] |= marks != 0;
    mark_count += marks;
  }

  Pools pools_{system};
  DeviceArray<std::uint64_t, System> words_{system};
  DeviceArray<Birth, System> births_{system};
  DeviceArray<typename OwnFrame::Parts, System> device_parts_{system};
  DeviceArray<OwnReport, System> device_report_{system};
  OwnReport report_ = {};
};

}  // namespace tropism::detail::gpu
