#pragma once
// A world spread over MPI ranks. See docs/mpi.md.

#include <tropism/adapters/detail/rank_output.hpp>
#include <tropism/io/checkpoint.hpp>

namespace tropism {

struct MpiSettings {
  /// How far from an agent, along any axis, its queries may reach. Past it, a query throws.
  double range = 0;
  MPI_Comm communicator = MPI_COMM_WORLD;
};

/// Gives the result that World<Kinds...> does, on any number of ranks. Every rank makes the same
/// calls, with the same arguments, and an error on one is thrown on all. Only the calling
/// thread uses MPI, so MPI_THREAD_FUNNELED is enough; MPI_THREAD_SINGLE needs `threads = 1`.
template <class... Kinds>
class MpiWorld : public detail::worlds::AnyWorld<MpiWorld<Kinds...>, Kinds...> {
  static_assert(sizeof...(Kinds) > 0, "An MpiWorld needs at least one kind.");
  static_assert((detail::check_kind<Kinds>() && ...));
  static_assert((detail::Agent<Kinds> && ...),
                "An MpiWorld holds only agents: a kind without a position belongs to no rank.");

  using State = detail::RankState<Kinds...>;
  using First = std::tuple_element_t<0, std::tuple<Kinds...>>;
  static_assert(((detail::Parallel<State, Kinds> ||
                  !(detail::Interacts<Kinds> || detail::Updates<Kinds>)) &&
                 ...),
                "An in-place kind cannot run across ranks: its interact must be const.");

 public:
  static constexpr int dimension = State::dimension;
  using Scalar = typename State::Scalar;
  using Vec = tropism::Vec<dimension, Scalar>;

  /// `settings` and `parts` are those of World. `threads` and `max_population` are for each rank.
  template <class... Parts>
  explicit MpiWorld(const MpiSettings& mpi, const WorldSettings& settings = {}, Parts... parts)
      : cycle_(std::make_unique<detail::RankCycle<Kinds...>>(mpi.communicator)) {
    start(mpi, settings).set_parts(std::move(parts)...);
    detail::Cycle(state()).validate();
  }

  /// One rank keeps the member, so there is no handle to return.
  template <class Kind>
  void add(Kind member) {
    cycle_->make_room(detail::name_of_kind<Kind>());
    state().christen(member);
    if (cycle_->keeps(detail::in_3d(member.position))) state().enter(std::move(member));
  }

  void step() { cycle_->step(); }

  /// These are of the whole world.
  std::size_t count() const { return ranks().sum(state().population()); }
  template <class Kind>
  std::size_t count(KindTag<Kind>) const {
    return ranks().sum(state().template pool<Kind>().living);
  }
  std::size_t count_awake() const { return ranks().sum(state().count_awake()); }
  std::size_t mark_count() const { return ranks().sum(state().marks.size()); }
  std::uint64_t hash() const {
    return detail::finish_hash(state(), ranks().sum(detail::sum_of_hashes(state())));
  }

  void clear_marks() {
    state().marks.clear();
    cycle_->mark_places.clear();
  }

  /// Calls `use(scene)` on rank 0, where any writer can read the whole world as it streams past.
  /// The other ranks are busy sending it, so `use` must not call count(), hash() or the like.
  void with_scene(Callback<void(const Scene&)> use) const { detail::RankOutput(*cycle_).show(use); }

  /// The functions below involve no other rank.
  std::size_t rank() const { return ranks().rank(); }
  std::size_t rank_count() const { return ranks().size(); }
  const MpiTraffic& traffic() const { return cycle_->traffic; }

  /// This rank's members.
  template <class Kind = First>
  std::span<const Kind> storage(KindTag<Kind> = {}) const {
    const detail::Pool<Kind>& pool = state().template pool<Kind>();
    return {pool.members.data(), pool.size()};
  }

 private:
  friend struct detail::CheckpointDoor<MpiWorld>;
  friend detail::worlds::AnyWorld<MpiWorld, Kinds...>;
  explicit MpiWorld(MPI_Comm communicator, std::nullptr_t)
      : cycle_(std::make_unique<detail::RankCycle<Kinds...>>(communicator)) {}

  State& state() const { return *cycle_->state; }
  const detail::Communicator& ranks() const { return cycle_->ranks; }

  State& start(const MpiSettings& mpi, const WorldSettings& settings) {
    settings.validate();
    require_positive("range", mpi.range);
    if (settings.rng == Rng::java)
      detail::fail({"Rng::java is one sequential stream, so it cannot run across ranks"});
    cycle_->state = std::make_unique<State>(settings, detail::Parallel<State, Kinds>...);
    state().range = mpi.range;
    bool has_handles = false;
    detail::schema_of(state(), &has_handles);
    if (has_handles)
      detail::fail({"a Handle lasts only for a step across ranks, so it cannot be a field"});
    return state();
  }

  std::unique_ptr<detail::RankCycle<Kinds...>> cycle_;
};

template <class... Kinds>
struct detail::CheckpointDoor<MpiWorld<Kinds...>> {
  static constexpr bool can_save = true;

  static void save(const FilePath& path, const MpiWorld<Kinds...>& world, std::string_view note) {
    RankOutput(*world.cycle_).save(path, note);
  }

  /// Every rank reads the file, and keeps its share.
  static MpiWorld<Kinds...> load(const FilePath& path, const MpiSettings& mpi,
                                 const WorldSettings& given) {
    MpiWorld<Kinds...> world(mpi.communicator, nullptr);
    const auto ask = [&](const Vec3& position) { return world.cycle_->keeps(position); };
    const Callback<bool(const Vec3&)> keeps = ask;
    const Share share{world.rank(), world.rank_count(), &keeps};
    world.ranks().together([&] {
      read_checkpoint(path, [&](CheckpointReader& reader) {
        load_state<Kinds...>(
            reader, given, share, [&](const WorldSettings& settings) -> auto& {
              return world.start(mpi, settings);
            });
      });
    });
    for (std::size_t i = 0; i < world.state().marks.size(); ++i)
      world.cycle_->mark_places.push_back(i * share.of + share.index);
    return world;
  }
};

/// Any checkpoint of the same kinds loads, however many ranks wrote it.
template <class AnyMpiWorld>
AnyMpiWorld load_checkpoint(const FilePath& path, const MpiSettings& mpi,
                            const WorldSettings& settings) {
  return detail::CheckpointDoor<AnyMpiWorld>::load(path, mpi, settings);
}

}  // namespace tropism
