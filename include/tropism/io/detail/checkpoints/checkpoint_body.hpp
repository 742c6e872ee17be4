#pragma once
// A world's state as the body of a checkpoint. Nothing in it depends on how the world was stored:
// members come in creation order, and a handle is its target's place in that order.

#include <tropism/core/detail/cycle.hpp>
#include <tropism/io/detail/checkpoints/alarm_records.hpp>
#include <tropism/io/detail/checkpoints/checkpoint_file.hpp>
#include <tropism/io/detail/checkpoints/link_records.hpp>
#include <tropism/io/detail/checkpoints/records.hpp>
#include <unordered_map>

namespace tropism::detail {

template <class Kind>
concept Saveable = ListedKind<Kind> && ListedPart<typename SettingsOf<Kind>::type> &&
    ListedPart<typename SharedOf<Kind>::type>;

/// Calls `visit(kind name, ".Settings" or ".Shared", value)` once for each distinct type.
template <class... Kinds>
void for_each_part(State<Kinds...>& state, const auto& visit) {
  const auto of_kind = [&]<class Kind>(KindTag<Kind>) {
    using Settings = typename SettingsOf<Kind>::type;
    using Shared = typename SharedOf<Kind>::type;
    constexpr Id index = index_among<Kind, Kinds...>();
    if constexpr (!std::is_same_v<Settings, Absent> &&
                  index == index_among<Settings, typename SettingsOf<Kinds>::type...>())
      visit(name_of_kind<Kind>(), ".Settings", part<Settings>(state.parts));
    if constexpr (!std::is_same_v<Shared, Absent> &&
                  index == index_among<Shared, typename SharedOf<Kinds>::type...>())
      visit(name_of_kind<Kind>(), ".Shared", part<Shared>(state.parts));
  };
  (of_kind(kind<Kinds>), ...);
}

template <class... Kinds>
TROPISM_COLD Schema schema_of(State<Kinds...>& state, bool* has_handles = nullptr,
                              int edition = latest_edition) {
  static_assert((Saveable<Kinds> && ...),
                "To be saved, each kind needs a default constructor, and it, its Settings and its "
                "Shared each need `void fields(auto& field)`.");
  Describer types{edition};
  std::string names;
  const auto describe_kind = [&]<class Kind>(const Kind& member) {
    warn_if_unlisted<Kind>();
    names += join({names.empty() ? "" : ", ", name_of_kind<Kind>()});
    types.add({name_of_kind<Kind>(), order_of<Kind>() == Order::shuffled ? " shuffled {" : " {"});
    walk_member(member, types);
    types.add({"}\n"});
    if constexpr (Networked<Kind>) describe_links<Kind>(types);
  };
  (describe_kind(blank<Kinds>()), ...);
  for_each_part(state, [&]<class Part>(std::string_view name, const char* role, const Part&) {
    types.add({name, role, " "});
    types.describe(blank<Part>());
    types.add({"\n"});
  });
  if (has_handles != nullptr) *has_handles = types.has_handles;
  return {names, types.text};
}

/// Handles as numbers: 0 for none, 2n + 1 for the nth member of its kind, and 2n + 2 for the nth
/// distinct stale one.
class HandleNumbers {
 public:
  /// `count` is that of the kind's members in the file.
  TROPISM_COLD void add_kind(const char* token, const Roster& roster, std::uint64_t count) {
    kinds_.push({token, &roster, count, roster.first_generation})
        .places.assign(roster.slots.size(), no_id);
  }

  /// For the kind last added.
  void place(Id slot, Id index) { kinds_.back().places[slot] = index; }

  TROPISM_NOINLINE std::uint64_t operator()(AnyHandle handle) const {
    if (handle.index == no_id) return 0;
    const Entry& entry = entry_of(handle.kind);
    if (entry.roster->find(handle.index, handle.generation) != Roster::vacant &&
        entry.places[handle.index] != no_id)
      return 2 * std::uint64_t{entry.places[handle.index]} + 1;
    const std::uint64_t both = std::uint64_t{handle.index} << 32 | handle.generation;
    const auto [found, is_new] = entry.stale.try_emplace(both, stale_count_);
    stale_count_ += is_new ? 1 : 0;
    return 2 * found->second + 2;
  }

  /// A loaded pool gives out its slots in order, and never has one as high as a stale handle's.
  TROPISM_NOINLINE AnyHandle operator()(const char* token, std::uint64_t number) const {
    if (number == 0) return {token, no_id, 0};
    const std::uint64_t index = (number - 1) / 2;
    if (index >= (number % 2 == 0 ? no_id : entry_of(token).count))
      fail({"a handle refers to a member that is not in it"});
    if (number % 2 == 0) return {token, no_id - 1, static_cast<Id>(index)};
    return {token, static_cast<Id>(index), entry_of(token).generation};
  }

 private:
  struct Entry {
    const char* token;
    const Roster* roster;
    std::uint64_t count;
    Id generation;           ///< of the members that are being loaded
    Buffer<Id> places = {};  ///< by slot
    mutable std::unordered_map<std::uint64_t, std::uint64_t> stale = {};
  };

  const Entry& entry_of(const char* token) const {
    for (const Entry& entry : kinds_)
      if (entry.token == token) return entry;
    fail({"a handle refers to a kind that the world does not list"});
  }

  Buffer<Entry> kinds_;
  mutable std::uint64_t stale_count_ = 0;
};

/// The settings that decide a result.
void walk_settings(auto& settings, auto& walker) {
  walker("cell_size", settings.cell_size);
  walker("space", settings.space);
  walker("seed", settings.seed);
  walker("rng", settings.rng);
}

/// All that comes before the members. `counts` has those of each kind, and then of the marks.
template <class... Kinds>
void put_head(Encoder& encoder, State<Kinds...>& state, const std::uint64_t* counts) {
  walk_settings(state.settings, encoder);
  encoder.put(state.stream);
  encoder.put(state.now);
  encoder.put(state.next_serial);
  encoder.put(state.added);
  for (const bool has_drawn : state.has_drawn) encoder.put(has_drawn);
  for (std::size_t i = 0; i <= sizeof...(Kinds); ++i) encoder.put(counts[i]);
  for_each_part(state, [&](auto, auto, const auto& value) { encoder.put(value); });
}

/// Throws if the state could not be loaded again, so that it never replaces one that can.
template <class... Kinds>
void require_loadable(State<Kinds...>& state) {
  if (state.stepping) fail({"a world cannot be saved during a step"});
  Cycle(state).validate();
  (state.template pool<Kinds>().check_edits(state.now), ...);
}

template <class... Kinds>
TROPISM_NOINLINE void save_state(CheckpointTarget target, State<Kinds...>& state,
                                 std::string_view note) {
  require_loadable(state);
  HandleNumbers numbers;
  const auto number_kind = [&]<class Kind>(const Pool<Kind>& pool) {
    numbers.add_kind(&type_token<Kind>, pool.roster, pool.living);
    Id index = 0;
    for (const Kind& member : Members<Kind>(pool)) numbers.place(member.handle().index, index++);
  };
  (number_kind(state.template pool<Kinds>()), ...);

  const bool needs_format_3 = state.count_sleeping() != 0 || (Networked<Kinds> || ...);
  CheckpointWriter writer(target, note, schema_of(state),
                          needs_format_3 ? 3 : version_for(state.marks));
  Encoder encoder{.out = writer.out, .number_of = numbers, .vets = true};
  const std::uint64_t counts[] = {state.template pool<Kinds>().living..., state.marks.size()};
  put_head(encoder, state, counts);
  const auto put_kind = [&]<class Kind>(const Pool<Kind>& pool) {
    const Buffer<bool> waking = pool.waking_slots();
    for (const Kind& member : Members<Kind>(pool)) {
      put_member(encoder, member, waking[member.handle().index]);
      writer.flush_if_full();
    }
    if constexpr (Networked<Kind>) put_links(writer, encoder, pool);
  };
  (put_kind(state.template pool<Kinds>()), ...);
  state.marks.for_each([&](const Figure& figure, const FigureOrigin& origin) {
    put_mark(encoder, figure, origin);
    writer.flush_if_full();
  });
  if (needs_format_3) (put_alarms(writer, state.template pool<Kinds>()), ...);
  writer.commit();
}

/// Which records one of several processes keeps.
struct Share {
  std::uint64_t index = 0, of = 1;
  /// If there is one, it is asked once about each agent, in order.
  const Callback<bool(const Vec3& position)>* keeps = nullptr;

  bool has(std::uint64_t record) const { return of == 1 || record % of == index; }

  template <class Kind>
  bool has(std::uint64_t record, [[maybe_unused]] const Kind& member) const {
    if constexpr (Agent<Kind>) {
      if (keeps != nullptr) return (*keeps)(in_3d(member.position));
    }
    return has(record);
  }
};

/// `given`, with the file's own settings in place of those that decide a result.
TROPISM_COLD inline WorldSettings get_settings(Decoder& decoder, WorldSettings given) {
  walk_settings(given, decoder);
  given.validate();
  bool known = given.rng == Rng::counter || given.rng == Rng::java;
  for (int axis = 0; axis < 3; ++axis)
    known &= given.space[axis].edge >= Edge::unbounded && given.space[axis].edge <= Edge::periodic;
  if (!known) fail({"it names an unknown rng or edge"});
  return given;
}

template <class Kind, class State>
void get_members(Decoder& decoder, State& state, std::uint64_t count, Share share) {
  Pool<Kind>& pool = state.template pool<Kind>();
  std::uint64_t least_serial = 0;
  for (std::uint64_t i = 0; i < count; ++i) {
    Kind member = get_member<Kind>(decoder);
    const Identity& identity = Door::identity(member);
    if (identity.serial < least_serial || identity.serial >= state.next_serial ||
        identity.born() > state.now)
      fail({"a ", name_of_kind<Kind>(), " is out of order, or from the future"});
    least_serial = identity.serial + 1;
    pool.confine(member, state.now);
    if (!share.has(i, member)) continue;
    if (state.population() >= state.settings.max_population)
      fail({"it has more members than max_population, ", state.settings.max_population});
    if (member.is_settled()) pool.note_settling();
    pool.admit(std::move(member));
  }
  pool.announce(0);
  pool.sweep();
  if constexpr (Networked<Kind>) get_links(decoder, pool);
}

/// Slots are not saved, so a handle from the saved world could lead to another member of the loaded
/// one. Its slots start at a generation that follows from the moment of the save, and is far from
/// those of a new world or, but for one chance in a billion, of any other loaded one.
template <class State>
Id generation_after_load(const State& state, std::uint64_t population) {
  const std::uint64_t moment =
      mix(mix(mix(state.settings.seed, state.now), state.next_serial), population);
  return Id{1} << 31 | static_cast<Id>(moment >> 34);
}

/// `make(settings)` returns an empty state, once with the defaults and once with the file's.
template <class... Kinds>
TROPISM_NOINLINE void load_state(CheckpointReader& reader, const WorldSettings& given, Share share,
                                 const auto& make) {
  State<Kinds...>& blank_state = make({});
  const int edition =
      reader.expect([&](int wanted) { return schema_of(blank_state, nullptr, wanted); });
  ByteReader& in = reader.in;
  HandleNumbers numbers;
  Decoder decoder{in, numbers, edition};
  State<Kinds...>& state = make(get_settings(decoder, given));
  decoder.get(state.stream);
  state.now = in.natural(std::uint64_t{1} << 47);
  state.next_serial = in.natural(std::uint64_t{1} << 62);
  state.added = in.natural();
  for (bool& has_drawn : state.has_drawn) decoder.get(has_drawn);
  std::uint64_t counts[sizeof...(Kinds) + 1];
  for (std::uint64_t& count : counts) count = in.length();
  const std::uint64_t population = (counts[index_among<Kinds, Kinds...>()] + ...);
  const Id generation = generation_after_load(state, population);
  // If nobody has been born or removed, all get their old slots, and old handles can stay good.
  const bool is_as_added = population == state.next_serial && population == state.added;
  ((state.template pool<Kinds>().roster.first_generation = is_as_added ? 0 : generation), ...);
  (numbers.add_kind(&type_token<Kinds>, state.template pool<Kinds>().roster,
                    counts[index_among<Kinds, Kinds...>()]),
   ...);
  for_each_part(state, [&](auto, auto, auto& value) { decoder.get(value); });
  Cycle(state).validate();

  (get_members<Kinds>(decoder, state, counts[index_among<Kinds, Kinds...>()], share), ...);
  ((state.template pool<Kinds>().roster.first_generation = generation), ...);
  Buffer<Vec3> points;
  for (std::uint64_t i = 0; i < counts[sizeof...(Kinds)]; ++i)
    get_mark(decoder, sizeof...(Kinds), points,
             [&](const Figure& figure, const FigureOrigin& origin) {
               if (share.has(i)) state.marks.add(figure, origin);
             });
  if (reader.version >= 3) {
    if (share.keeps != nullptr)
      fail({"it has sleeping members, but an MpiWorld has no timed waking"});
    (get_alarms(in, state.template pool<Kinds>(), state.now), ...);
  }
  if (in.remaining() != 0) fail({"it goes on after its last mark"});
}

}  // namespace tropism::detail
