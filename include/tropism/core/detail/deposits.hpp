#pragma once
// What parallel members add to a field. It waits on their desks until the whole kind has updated.

#include <algorithm>
#include <tropism/detail/buffer.hpp>

namespace tropism::detail {

struct Deposits {
  struct Entry {
    double* cell;
    double amount;
  };
  Buffer<Entry> entries;

  void clear() { entries.clear(); }
};

/// For a Turn.
template <class State, class Grid, class Place>
void deposit_now(State&, Grid& field, const Place& place, double amount) {
  field[field.cell_at(place)] += amount;
}

/// For a Step, on any thread.
template <class State, class Grid, class Place>
void deposit_later(State&, Deposits& own, const Grid& field, const Place& place, double amount) {
  own.entries.push({&const_cast<Grid&>(field)[field.cell_at(place)], amount});
}

/// After each parallel kind's update, and before its requests. The least amounts go first, so that
/// the split never shows.
template <class State>
void add_deposits(State& state) {
  auto& all = state.desks[0]->deposits.entries;
  for (std::size_t desk = 1; desk < state.desks.size(); ++desk) {
    for (const auto& entry : state.desks[desk]->deposits.entries) all.push(entry);
    state.desks[desk]->deposits.clear();
  }
  std::sort(all.begin(), all.end(), [](auto a, auto b) { return a.amount < b.amount; });
  for (const auto& entry : all) *entry.cell += entry.amount;
  all.clear();
}

}  // namespace tropism::detail
