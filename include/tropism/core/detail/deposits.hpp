#pragma once
// What members add to a field. A parallel kind's deposits wait in ledgers on its desks until the
// whole kind has updated. A world whose kinds make none compiles no ledger.

#include <tropism/core/detail/deposit_ledger.hpp>
#include <tropism/core/detail/fields.hpp>
#include <tropism/core/detail/kind_name.hpp>
#include <tropism/space/detail/grid.hpp>

namespace tropism::detail {

/// A desk's part.
struct Deposits {
  AnyLedger* ledger = nullptr;  ///< owned, and made at the first deposit

  Deposits() = default;
  Deposits(Deposits&& other) noexcept : ledger(std::exchange(other.ledger, nullptr)) {}
  ~Deposits() { delete ledger; }

  void clear() const {
    if (ledger != nullptr) ledger->pile_count = 0;
  }
};

/// Whether `field` is inside `part`, or inside what it lists in fields().
template <class Part, class Grid>
bool holds_field(const Part& part, const Grid& field) {
  const auto address = [](const void* object) { return reinterpret_cast<std::uintptr_t>(object); };
  bool found = address(&field) - address(&part) < sizeof part;
  if constexpr (List<Part>) {
    if constexpr (HasFields<ItemOf<Part>>)
      for (const auto& item : part) found = found || holds_field(item, field);
  } else if constexpr (HasFields<Part>) {
    const auto look = [&](const auto&, const auto& own) {
      found = found || holds_field(own, field);
    };
    if (!found) read_fields(part, look);
  }
  return found;
}

/// A const field may be written only if a Turn could, and if it will still be there. One that
/// belongs to a kind that is `Updating` in parallel may be replaced before its deposits arrive.
template <class Updating = void, template <class...> class State, class... Kinds, class Grid>
TROPISM_NOINLINE void require_own_field(State<Kinds...>& state, const Grid& field) {
  const auto has_it = [&]<class Kind>(KindTag<Kind>) {
    if constexpr (requires { typename Kind::Shared; }) {
      if (holds_field(state.template shared_of<Kind>(), field)) return true;
    }
    if constexpr (!Agent<Kind>) {
      if (state.template pool<Kind>().living == 1 &&
          holds_field(state.template only<Kind>(), field)) {
        if (std::is_same_v<Kind, Updating>)
          fail({name_of_kind<Kind>(),
                " is parallel, so it cannot deposit() in a field of its own, ",
                "which it could replace first: add to the cell, or deposit in a request"});
        return true;
      }
    }
    return false;
  };
  if (!(has_it(kind<Kinds>) || ...))
    fail(
        {"deposit() takes a reference to a field in shared() or only(kind), not a copy of it, an "
         "agent's own or one in Settings"});
}

template <class Grid>
using FieldNumber = typename decltype(std::declval<Grid&>().values())::value_type;

template <class Grid>
double volume_of_cell([[maybe_unused]] const Grid& field) {
  double volume = 1;
  if constexpr (requires { field.cell_size(); })
    for (int axis = 0; axis < Grid::dimension; ++axis) volume *= field.cell_size()[axis];
  return volume;
}

/// Checks a deposit, and gives its index in the values of a Field or a CellField.
template <class Grid, class Place>
TROPISM_INLINE std::size_t cell_of_deposit(const Space& space, const Grid& field,
                                           const Place& place, double amount) {
  static_assert(std::is_floating_point_v<FieldNumber<Grid>>,
                "deposit() takes a Field or a CellField of doubles or floats.");
  if (!(std::abs(amount) <= 1e290)) [[unlikely]]  // so that no sum overflows
    fail({"a deposit's amount must be finite and within 1e290, not ", amount});
  constexpr bool is_lattice = requires { field.shape(); };
  if constexpr (requires { requires std::is_floating_point_v<ScalarOf<Place>>; }) {
    VecOf<Place> point = place;
    if (!is_finite(point)) [[unlikely]]
      fail({"a deposit's position must be finite, not ", text_of(VecOf<Place>(place))});
    TROPISM_UNROLL
    for (int axis = 0; axis < Place::RowsAtCompileTime; ++axis)
      point[axis] = space[axis].confined(point[axis]);
    if constexpr (is_lattice) {
      return field.shape().index_of(field.shape().site_of(point));
    } else {
      return field.index_of(field.cell_at(point));
    }
  } else if constexpr (is_lattice) {
    return field.shape().index_of(place);
  } else {
    static_assert(!Vector<Place>, "deposit() takes a position in a Field, or a Field::Cell.");
    return field.index_of(place);
  }
}

/// For a Turn.
template <class State, class Grid, class Place>
void deposit_now(State& state, Grid& field, const Place& place, double amount) {
  if constexpr (std::is_const_v<Grid>) require_own_field(state, field);
  const std::size_t cell = cell_of_deposit(state.settings.space, field, place, amount);
  auto& value = const_cast<FieldNumber<Grid>&>(field.values()[cell]);
  value = static_cast<FieldNumber<Grid>>(value + amount / volume_of_cell(field));
}

/// For a Step, on any thread.
template <class Self, class State, class Grid, class Place>
TROPISM_INLINE void deposit_later(State& state, Deposits& own, const Grid& field,
                                  const Place& place, double amount) {
  if constexpr (State::is_spread) {
    fail({"each rank has its own copy of a field, so an MpiWorld refuses deposit()"});
  } else {
    const std::size_t cell = cell_of_deposit(state.settings.space, field, place, amount);
    Ledger<State>& ledger = Ledger<State>::of(own);
    auto* pile = ledger.pile_for(&field);
    if (pile == nullptr) [[unlikely]] {
      require_own_field<Self>(state, field);
      pile = &ledger.open_pile(&field, const_cast<Grid&>(field).values(), volume_of_cell(field));
    }
    pile->add(static_cast<Id>(cell), amount);
  }
}

/// After each parallel kind's update, and before its requests.
template <class State>
void add_deposits(State& state) {
  for (std::size_t desk = 0; desk < state.desks.size(); ++desk) {
    AnyLedger* const ledger = state.desks[desk]->deposits.ledger;
    if (ledger != nullptr && ledger->pile_count != 0) ledger->post(&state);
  }
}

}  // namespace tropism::detail
