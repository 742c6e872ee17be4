#pragma once
// Checkpoints and scenes of a world spread over ranks. Rank 0 writes what one process would.

#include <optional>
#include <tropism/adapters/detail/rank_cycle.hpp>
#include <tropism/adapters/detail/record_stream.hpp>
#include <tropism/core/detail/inspection.hpp>
#include <tropism/io/detail/checkpoints/checkpoint_body.hpp>

namespace tropism::detail {

template <class... Kinds>
class RankOutput {
  using Plain = State<Kinds...>;
  using Consume = Callback<void(std::string_view record)>;

 public:
  explicit RankOutput(RankCycle<Kinds...>& cycle)
      : ranks_(cycle.ranks), state_(*cycle.state), mark_places_(cycle.mark_places) {
    cycle.tidy();
    counts_ = {KindCount{ranks_.sum(state_.template pool<Kinds>().living), true}...};
    for (bool& has_drawn : state_.has_drawn) has_drawn = ranks_.most(has_drawn ? 1 : 0) != 0;
  }

  void save(const FilePath& path, std::string_view note) const {
    const std::uint64_t counts[] = {counts_[index_among<Kinds, Kinds...>()].count...,
                                    ranks_.sum(state_.marks.size())};
    const std::uint64_t version = ranks_.most(version_for(state_.marks));
    std::optional<CheckpointWriter> writer;
    ranks_.together([&] {
      require_loadable(state_);
      if (ranks_.rank() != 0) return;
      writer.emplace(path, note, schema_of(state_), version);
      Encoder encoder{.out = writer->out, .number_of = no_handles, .vets = true};
      put_head(encoder, state_, counts);
    });
    const auto copy = [&](std::string_view record) {
      writer->out.raw(record);
      writer->flush_if_full();
    };
    const auto copy_member = [&](std::string_view record) {
      ByteReader in(record);
      in.natural();  // its kind
      copy(record.substr(record.size() - in.remaining()));
    };
    (ranks_.together([&] { stream_members(index_among<Kinds, Kinds...>(), copy_member); }), ...);
    ranks_.together([&] { stream_marks(copy); });
    ranks_.together([&] {
      if (writer) writer->commit();
    });
  }

  /// Rank 0 calls `use`. Each time that it reads the scene, the others send their part.
  void show(Callback<void(const Scene&)> use) const {
    ranks_.together([&] {
      if (ranks_.rank() != 0) return serve();
      try {
        use(*this);
      } catch (...) {
        ranks_.most(stop);
        throw;
      }
      ranks_.most(stop);
    });
  }

  /// These make it a Scene on rank 0.
  void for_each_figure(Scene::Visitor visit) const {
    Buffer<Vec3> points;
    ranks_.most(send_marks);
    stream_marks([&](std::string_view record) {
      ByteReader in(record);
      Decoder decoder{in, no_handles};
      get_mark(decoder, sizeof...(Kinds), points, visit);
    });
    ranks_.most(send_members);
    stream_members(every_kind, [&](std::string_view record) {
      ByteReader in(record);
      Decoder decoder{in, no_handles};
      const std::uint64_t index = in.natural();
      ((index == index_among<Kinds, Kinds...>() && is_shown<Kinds>(state_)
            ? show_member(state_, get_member<Kinds>(decoder), visit)
            : void()),
       ...);
    });
  }
  static std::string_view kind_name(std::uint32_t index) { return name_among<Kinds...>(index); }
  const Space& space() const { return state_.settings.space; }
  std::uint64_t now() const { return state_.now; }
  std::size_t count() const { return (counts_[index_among<Kinds, Kinds...>()].count + ...); }
  const std::vector<KindCount>& kind_counts() const { return counts_; }

 private:
  enum Command : std::uint64_t { stop, send_marks, send_members };
  static constexpr Id every_kind = no_id;

  void serve() const {
    const auto unused = [](std::string_view) {};
    for (std::uint64_t command = 0; (command = ranks_.most(stop)) != stop;)
      command == send_marks ? stream_marks(unused) : stream_members(every_kind, unused);
  }

  /// In creation order. A record is the index of its kind, and then the member.
  void stream_members(Id wanted, Consume consume) const {
    std::vector<std::tuple<std::uint64_t, Id, Id>> members;  // serial, kind, id
    const auto list = [&](const auto& pool, Id index) {
      for (Id id = 0; id < pool.size() && (wanted == every_kind || wanted == index); ++id)
        members.emplace_back(pool.identity(id).serial, index, id);
    };
    (list(state_.template pool<Kinds>(), index_among<Kinds, Kinds...>()), ...);
    std::sort(members.begin(), members.end());
    const auto produce = [&](std::size_t i, ByteWriter& out) {
      const auto [serial, index, id] = members[i];
      out.natural(index);
      Encoder encoder{.out = out, .number_of = no_handles, .vets = true};
      ((index == index_among<Kinds, Kinds...>()
            ? put_member(encoder, state_.template pool<Kinds>().members[id])
            : void()),
       ...);
      return RecordPlace{serial, 0};
    };
    RecordStream(ranks_, members.size(), produce).merge(consume);
  }

  void stream_marks(Consume consume) const {
    std::vector<const Marks::Mark*> marks;
    state_.marks.for_each_mark([&](const Marks::Mark& mark) { marks.push_back(&mark); });
    const auto produce = [&](std::size_t i, ByteWriter& out) {
      Encoder encoder{out, no_handles};
      put_mark(encoder, marks[i]->figure(), marks[i]->origin());
      return RecordPlace{marks[i]->step, mark_places_[i]};
    };
    RecordStream(ranks_, marks.size(), produce).merge(consume);
  }

  const Communicator& ranks_;
  Plain& state_;
  const std::vector<std::uint64_t>& mark_places_;
  std::vector<KindCount> counts_;
};

}  // namespace tropism::detail
