#pragma once
// The links of one kind, which its Pool holds. Both ends of a link are living members: each has the
// other in a row, with the value. A link to a child waits in a list until the child has joined.

#include <tropism/core/detail/fields.hpp>
#include <tropism/core/detail/link_columns.hpp>
#include <tropism/core/detail/link_rows.hpp>
#include <tropism/core/linked.hpp>

namespace tropism::detail {

struct NoValue {};

template <class ValueType, bool IsDirected>
class LinkTable {
  static_assert(std::is_trivially_destructible_v<ValueType> &&
                    std::is_default_constructible_v<ValueType>,
                "A link's value must be plain data, such as a number or a struct of numbers.");

 public:
  using Value = ValueType;
  static constexpr bool is_directed = IsDirected;

  LinkRows<Value, IsDirected ? 2 : 1> rows;
  LinkColumns columns;

  static Value default_value() {
    if constexpr (std::is_arithmetic_v<Value>) {
      return 1;
    } else if constexpr (FixedMatrix<Value>) {
      return Value::Zero();
    } else {
      return {};
    }
  }

  /// `slot` may be no_id.
  template <class Kind>
  TROPISM_INLINE static Linked<Kind> linked(const Pool<Kind>& pool, Id slot) {
    return {pool, outgoing(slot), {}};
  }

  /// The same for the member that is acting, whose range fetches ahead for those that act next.
  template <class Kind>
  TROPISM_INLINE static Linked<Kind> linked_to_actor(const Pool<Kind>& pool, Id id) {
    return {pool, outgoing(pool.identity(id).slot), LinkLookahead<Kind>(pool, id)};
  }

  /// An undirected link from a member to itself has one end.
  std::size_t count() const { return (rows.count() + (IsDirected ? 0 : rows.loop_count())) / 2; }

  /// Returns whether the link is new. One that is not gets the value.
  template <class Kind>
  bool link(const Pool<Kind>& pool, Handle<Kind> from, Handle<Kind> to,
            const Value& value = default_value()) {
    const Id a = id_of(pool, from), b = id_of(pool, to);
    if (a == no_id || b == no_id) return false;
    if (a == Roster::unborn || b == Roster::unborn) return put_off(from, to, value);
    rows.open(from.index, pool.identity(a).key);
    rows.open(to.index, pool.identity(b).key);
    return join(from.index, to.index, value);
  }

  template <class Kind, class Given>
  bool link(const Pool<Kind>& pool, Handle<Kind> from, Handle<Kind> to, const Given& value) {
    static_assert(!std::is_empty_v<Value>,
                  "These links have no values: name a type, as in tp::Undirected<float>.");
    return link(pool, from, to, static_cast<Value>(value));
  }

  /// Returns whether the link was there.
  template <class Kind>
  bool unlink(const Pool<Kind>& pool, Handle<Kind> from, Handle<Kind> to) {
    const Id a = id_of(pool, from), b = id_of(pool, to);
    if (a == no_id || b == no_id) return false;
    if (a == Roster::unborn || b == Roster::unborn) return put_off(from, to, std::nullopt);
    if (!rows.erase(outgoing(from.index), to.index)) return false;
    rows.erase(incoming(to.index), from.index);
    return true;
  }

  /// Cuts all the links of a member.
  void drop(Id slot) {
    const auto cut_side = [&](std::size_t row, std::size_t (*far_row)(Id)) {
      rows.for_each(row, [&](Id other, const Value&) {
        if (far_row(other) != row) rows.erase(far_row(other), slot);
      });
      rows.clear(row);
    };
    cut_side(outgoing(slot), incoming);
    if constexpr (IsDirected) cut_side(incoming(slot), outgoing);
  }

  /// The same for the members that marked themselves in a parallel update.
  template <class Kind>
  void drop_removed(const Pool<Kind>& pool) {
    for (Id id = pool.settled; id < pool.size(); ++id)
      if (pool.identity(id).removed != 0) drop(pool.identity(id).slot);
  }

  /// At the end of a step, once the children have joined.
  template <class Kind>
  void commit(const Pool<Kind>& pool) {
    columns.close();  // an interact may have thrown
    const Clearing clearing{waiting_};
    for (const auto& [from, to, value] : waiting_) {
      const Handle<Kind> a{from.index, from.generation}, b{to.index, to.generation};
      if (pool.find(a) == no_id || pool.find(b) == no_id) continue;
      value ? link(pool, a, b, *value) : unlink(pool, a, b);
    }
    rows.tidy();
  }

  /// As link() for each of many links among `nodes`, but faster. `for_each_link(visit)` calls
  /// `visit(from, to, value)` with indices into `nodes`, and is called twice.
  template <class Kind>
  void fill(const Pool<Kind>& pool, const std::vector<Handle<Kind>>& nodes,
            const auto& for_each_link) {
    for (const Handle<Kind> node : nodes) {
      if (pool.find(node) == no_id) fail({"a node was removed while its network was being added"});
      rows.open(node.index, pool.identity(pool.find(node)).key);
    }
    // The ends are sorted by row, so that each row grows where it lies.
    const std::size_t far_side = IsDirected ? nodes.size() : 0;
    std::vector<std::size_t> starts(far_side + nodes.size() + 2);
    for_each_link([&](std::size_t from, std::size_t to, const Value&) {
      ++starts[from + 2];
      ++starts[far_side + to + 2];
    });
    for (std::size_t i = 1; i < starts.size(); ++i) starts[i] += starts[i - 1];
    Buffer<End> ends;
    ends.resize_raw(starts.back());
    for_each_link([&](std::size_t from, std::size_t to, const Value& value) {
      ::new (&ends[starts[from + 1]++]) End{nodes[to].index, value};
      ::new (&ends[starts[far_side + to + 1]++]) End{nodes[from].index, value};
    });
    rows.reserve(ends.size());
    for (std::size_t list = 0; list < far_side + nodes.size(); ++list) {
      const bool is_outgoing = list < nodes.size();
      const Id slot = nodes[is_outgoing ? list : list - far_side].index;
      const std::size_t row = is_outgoing ? outgoing(slot) : incoming(slot);
      for (std::size_t i = starts[list]; i < starts[list + 1]; ++i) {
        if (ends.size() - i > 16) rows.prefetch_key(ends[i + 16].other);
        if (set(row, ends[i].other, ends[i].value)) continue;
        rows.make_room(row, ends[i].other);
        rows.insert(row, ends[i].other, ends[i].value);
      }
    }
  }

  /// Calls `visit(other, value)` for each link from a member.
  void for_each(Id slot, const auto& visit) const { rows.for_each(outgoing(slot), visit); }

  /// The links' hashes are added, so that their storage does not matter.
  template <class State>
  std::uint64_t hash(const State& state) const {
    std::uint64_t sum = 0;
    for (Id slot = 0; slot < rows.slot_count(); ++slot) {
      for_each(slot, [&](Id other, const Value& value) {
        Digest<State> digest{state, mix(~rows.key_of(slot), rows.key_of(other))};
        digest.add(value);
        sum += digest.bits;
      });
    }
    return sum;
  }

 private:
  struct End {
    Id other;
    [[no_unique_address]] Value value;
  };

  struct Waiting {
    Handle<void> from, to;
    std::optional<Value> value;  ///< none, to cut the link
  };

  struct Clearing {
    std::vector<Waiting>& list;
    ~Clearing() { list.clear(); }
  };

  static std::size_t outgoing(Id slot) { return decltype(rows)::row_of(slot, 0); }
  static std::size_t incoming(Id slot) { return decltype(rows)::row_of(slot, IsDirected); }

  /// That of a living member, Roster::unborn or no_id.
  template <class Kind>
  static Id id_of(const Pool<Kind>& pool, Handle<Kind> handle) {
    const bool is_unborn = pool.roster.find(handle.index, handle.generation) == Roster::unborn;
    return is_unborn ? Roster::unborn : pool.find(handle);
  }

  template <class Kind>
  bool put_off(Handle<Kind> from, Handle<Kind> to, const std::optional<Value>& value) {
    waiting_.push_back({{from.index, from.generation}, {to.index, to.generation}, value});
    return true;
  }

  /// Returns whether `other` is in the row.
  bool set(std::size_t row, Id other, const Value& value) {
    const Id* const place = rows.find(row, other);
    if (place != nullptr) rows.set(place, value);
    return place != nullptr;
  }

  /// If it throws, nothing has changed.
  bool join(Id from, Id to, const Value& value) {
    if (set(outgoing(from), to, value)) return !set(incoming(to), from, value);
    rows.make_room(outgoing(from), to);
    rows.make_room(incoming(to), from);
    rows.insert(outgoing(from), to, value);
    if (incoming(to) != outgoing(from)) rows.insert(incoming(to), from, value);
    return true;
  }

  std::vector<Waiting> waiting_;
};

}  // namespace tropism::detail
