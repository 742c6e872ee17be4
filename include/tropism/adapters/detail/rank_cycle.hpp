#pragma once
// One step of a world spread over ranks.
//
// Invariant: when the kinds interact, each member is on the rank whose slab holds its position, and
// has a ghost on every other rank whose slab is within `range` of its position or bounds. Every
// rank makes the same collective calls whatever fails.

#include <tropism/adapters/detail/dealer.hpp>
#include <tropism/adapters/detail/rank_state.hpp>
#include <tropism/adapters/detail/slabs.hpp>
#include <tropism/adapters/mpi_traffic.hpp>
#include <tropism/io/detail/checkpoints/records.hpp>

namespace tropism::detail {

template <class... Kinds>
class RankCycle {
  using Own = RankState<Kinds...>;

 public:
  Communicator ranks;
  std::unique_ptr<Own> state;
  MpiTraffic traffic;
  /// For each mark, what orders it among all ranks' marks of its step.
  std::vector<std::uint64_t> mark_places;

  explicit RankCycle(MPI_Comm communicator)
      : ranks(communicator), dealer_(ranks.size(), Own::dimension), outgoing_(ranks.size()) {}

  /// Whether this rank is to hold the next member that is added or loaded.
  bool keeps(const Vec3& position) {
    return dealer_.deal(position, state->settings.max_population) == ranks.rank();
  }

  void tidy() {
    ranks.together([&] {
      require_whole();
      Cycle(*state).tidy();
    });
  }

  /// Throws on every rank if one is full. They confer only when one might be.
  void make_room(std::string_view kind) {
    const std::size_t most = state->settings.max_population;
    if (room_ == 0) room_ = ranks.least(most - (std::min)(most, state->population()));
    if (room_ == 0) state->refuse_birth(kind);
    --room_;
  }

  void step() {
    Cycle cycle(*state);
    traffic = {};
    room_ = 0;
    ranks.together([&] {
      require_whole();
      cycle.check();
    });
    balance();
    (migrate<Kinds>(), ...);
    (haunt<Kinds>(), ...);
    cycle.begin();
    cycle.attempt([&] {
      require_whole();
      cycle.sort();
      cycle.interact();
    });
    ((cycle.attempt([&] { cycle.template update<Kinds>(); }), run_errands(cycle)), ...);
    (drop_ghosts<Kinds>(), ...);
    number_children();
    for (const std::uint64_t author : authors(&Own::OwnDesk::drawn)) mark_places.push_back(author);
    ranks.together([&] { cycle.commit(); });
  }

 private:
  template <class Kind>
  Pool<Kind>& pool() const {
    return state->template pool<Kind>();
  }

  /// Runs the model's own code between collective calls, where nothing may throw.
  void in_transit(const auto& work) {
    try {
      work();
    } catch (...) {
      if (loss_.empty())
        loss_ =
            join({"the MpiWorld cannot go on, as members failed to cross between ranks at step ",
                  state->now, ": ", current_message()});
      for (ByteWriter& writer : outgoing_) writer.clear();
    }
  }

  void require_whole() const {
    if (!loss_.empty()) fail({loss_});
  }

  void balance() {
    const std::uint64_t own = state->population();
    const std::uint64_t fair = ranks.sum(own) / ranks.size();
    const bool uneven = ranks.most(own) > fair + fair / 25 + 2;
    if (slabs_.is_cut() && !(uneven && state->now >= cut_at_ + 4)) return;
    cut_at_ = state->now;
    std::vector<double> samples[static_cast<std::size_t>(Own::dimension)];
    const auto sample = [&](const auto& members) {
      for (std::size_t i = 0; i < members.size(); i += own / 8192 + 1)
        for (int axis = 0; axis < Own::dimension; ++axis)
          samples[axis].push_back(static_cast<double>(members[i].position[axis]));
    };
    (sample(pool<Kinds>().members), ...);
    slabs_.cut(ranks, samples, own);
  }

  /// The stretch of the axis from which the member can be found.
  template <class Kind>
  TROPISM_INLINE Interval reach_of(const Kind& member, int axis, double margin) const {
    const auto x = static_cast<double>(member.position[axis]);
    Interval span{x, x};
    if constexpr (Sized<Kind>) {
      const typename Own::Area bounds = member.bounds();
      span = {lesser(x, static_cast<double>(bounds.low[axis])),
              greater(x, static_cast<double>(bounds.high[axis]))};
    }
    return {span.low - margin - 4 * state->slack(span.low),
            span.high + margin + 4 * state->slack(span.high)};
  }

  template <class Kind>
  double margin() const {
    return pool<Kind>().tracker.grid().widened(state->range);
  }

  /// Writes out the members that have left the slab, and lists in `rim_` those near its edges.
  template <class Kind>
  void pack_leavers(std::vector<Id>& leavers) {
    const Pool<Kind>& own = pool<Kind>();
    std::vector<Id>& rim = rim_[Own::template kind_index<Kind>];
    rim.clear();
    const int axis = slabs_.axis();
    const double reach = margin<Kind>();
    const Interval inside = slabs_.inside(ranks.rank(), state->settings.space);
    for (Id id = 0, end = ranks.size() > 1 ? own.size() : 0; id < end; ++id) {
      const Kind& member = own.members[id];
      if (end - id > 64) TROPISM_PREFETCH(&own.members[id + 64].position);
      const Interval span = reach_of(member, axis, reach);
      if (span.low > inside.low && span.high < inside.high) continue;
      const std::size_t owner = slabs_.owner(static_cast<double>(member.position[axis]));
      (owner == ranks.rank() ? rim : leavers).push_back(member.handle().index);
      if (owner == ranks.rank()) continue;
      Encoder encoder{outgoing_[owner], no_handles};
      put_member(encoder, member);
    }
  }

  template <class Kind>
  void migrate() {
    Pool<Kind>& own = pool<Kind>();
    std::vector<Id> leavers;
    in_transit([&] { pack_leavers<Kind>(leavers); });
    traffic.migrants += leavers.size();
    own.evict({leavers.data(), leavers.size()});

    const Parcels parcels = exchange();
    const Id first = own.size();
    in_transit([&] {
      ByteReader in(parcels.bytes);
      for (Decoder decoder{in, no_handles}; in.remaining() != 0;) {
        own.admit(get_member<Kind>(decoder));
        if (own.members.back().is_settled()) own.note_settling();
        rim_[Own::template kind_index<Kind>].push_back(own.members.back().handle().index);
      }
    });
    own.announce(first);
    own.sweep();
  }

  template <class Kind>
  void pack_ghosts() {
    const Pool<Kind>& own = pool<Kind>();
    for (const Id slot : rim_[Own::template kind_index<Kind>]) {
      const Kind& member = own.members[own.roster.id_of(slot)];
      const Interval span = reach_of(member, slabs_.axis(), margin<Kind>());
      slabs_.for_each_meeting(span, state->settings.space, [&](std::size_t rank) {
        if (rank == ranks.rank()) return;
        Encoder encoder{outgoing_[rank], no_handles};
        encoder.put(slot);
        encoder.put(member.handle().generation);
        put_member(encoder, member);
        ++traffic.ghosts;
      });
    }
  }

  template <class Kind>
  void admit_ghosts(const Parcels& parcels) {
    Pool<Kind>& own = pool<Kind>();
    constexpr Id index = Own::template kind_index<Kind>;
    for (Id rank = 0; rank < ranks.size(); ++rank) {
      ByteReader in = parcels.from(rank);
      for (Decoder decoder{in, no_handles}; in.remaining() != 0;) {
        const Home home{rank, static_cast<Id>(in.natural()), static_cast<Id>(in.natural())};
        Identity& identity = own.admit(get_member<Kind>(decoder));
        identity.flags |= Identity::passive;
        state->homes[index].resize(own.roster.slots.size());
        state->homes[index][identity.slot] = home;
        ghosts_[index].push_back(identity.slot);
      }
    }
  }

  template <class Kind>
  void haunt() {
    in_transit([&] { pack_ghosts<Kind>(); });
    const Parcels parcels = exchange();
    const Id first = pool<Kind>().size();
    in_transit([&] { admit_ghosts<Kind>(parcels); });
    pool<Kind>().announce(first);
  }

  template <class Kind>
  void drop_ghosts() {
    std::vector<Id>& ghosts = ghosts_[Own::template kind_index<Kind>];
    pool<Kind>().evict({ghosts.data(), ghosts.size()});
    ghosts.clear();
  }

  void run_errands(auto& cycle) {
    const Parcels parcels = ranks.share(state->errands.view());
    state->errands.clear();
    cycle.attempt([&] {
      for (ByteReader in(parcels.bytes); in.remaining() != 0;) {
        const std::uint64_t index = in.natural();
        ((index == Own::template kind_index<Kinds>
              ? state->template run_errand<Kinds>(in, ranks.rank())
              : void()),
         ...);
      }
    });
  }

  /// The serials of the members that did this step's deeds of one sort, ascending.
  std::vector<std::uint64_t> authors(Buffer<Deed> Own::OwnDesk::*deeds) const {
    std::vector<std::uint64_t> serials;
    for (const auto& desk : state->desks)
      for (const Deed& deed : *desk.*deeds) serials.push_back(deed.actor);
    std::sort(serials.begin(), serials.end());
    return serials;
  }

  /// Children get the serials that one process would give. Each rank orders the children of one
  /// range of parents, so none sees all births.
  void number_children() {
    const std::vector<std::uint64_t> parents = authors(&Own::OwnDesk::births);
    const std::uint64_t total = ranks.sum(parents.size());
    if (total == 0) return;
    const std::uint64_t low = ranks.least(parents.empty() ? state->next_serial : parents.front());
    const std::uint64_t high = ranks.most(parents.empty() ? 0 : parents.back());
    const std::uint64_t width = (high - low) / ranks.size() + 1;
    for (const std::uint64_t parent : parents) outgoing_[(parent - low) / width].natural(parent);
    const Parcels asked = exchange();

    std::vector<std::pair<std::uint64_t, std::size_t>> births;  // parent, and the rank that asked
    for (std::size_t rank = 0; rank < ranks.size(); ++rank)
      for (ByteReader in = asked.from(rank); in.remaining() != 0;)
        births.emplace_back(in.natural(), rank);
    std::sort(births.begin(), births.end());
    ByteWriter count;
    count.natural(births.size());
    const Parcels counts = ranks.share(count.view());
    std::uint64_t serial = state->next_serial;
    for (std::size_t rank = 0; rank < ranks.rank(); ++rank) serial += counts.from(rank).natural();
    for (const auto& birth : births) outgoing_[birth.second].natural(serial++);

    const Parcels answers = exchange();
    state->serials.clear();
    for (ByteReader in(answers.bytes); in.remaining() != 0;) state->serials.push_back(in.natural());
    std::reverse(state->serials.begin(), state->serials.end());
    state->next_serial += total;
  }

  Parcels exchange() {
    for (std::size_t rank = 0; rank < ranks.size(); ++rank)
      traffic.bytes += rank == ranks.rank() ? 0 : outgoing_[rank].view().size();
    return ranks.exchange(outgoing_);
  }

  Dealer dealer_;
  Slabs slabs_;
  std::uint64_t cut_at_ = 0;
  std::uint64_t room_ = 0;            ///< how many more members every rank could take
  std::string loss_;                  ///< why members are missing, if any are
  std::vector<ByteWriter> outgoing_;  ///< by rank
  std::vector<Id> rim_[sizeof...(Kinds)], ghosts_[sizeof...(Kinds)];  ///< slots
};

}  // namespace tropism::detail
