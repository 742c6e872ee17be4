#pragma once
// Adds up the desks' deposits on all threads. A field is cut into bands of cells. Each desk sorts
// its deposits by band, and each task then takes whole bands. A cell's deposits are summed as
// integers, in units of 2^-62 of the greatest among them, so their order cannot reach the result.

#include <bit>
#include <span>
#include <tropism/core/detail/crew.hpp>

namespace tropism::detail {

struct AnyLedger {
  std::size_t pile_count = 0;

  virtual ~AnyLedger() = default;
  /// Adds to each field that this ledger has a pile for, from the piles of all desks.
  virtual void post(void* state) = 0;
};

template <class State>
class Ledger final : public AnyLedger {
  static constexpr std::size_t most_bands = 512;

  struct Entry {
    double amount;
    Id cell;
  };

 public:
  /// One desk's deposits in one field.
  struct Pile {
    const void* field;  ///< null once it is posted
    void* values;
    bool holds_floats;
    double cell_volume;
    int band_bits;
    std::size_t bands;
    Buffer<Entry> entries, sorted;
    /// Each band's count, and after sort() where it begins.
    Id marks[most_bands + 1];

    TROPISM_INLINE void add(Id cell, double amount) {
      entries.push({amount, cell});
      ++marks[cell >> band_bits];
    }

    void sort() {
      for (std::size_t band = 0; band < bands; ++band) marks[band + 1] += marks[band];
      sorted.resize_raw(entries.size());
      const int bits = band_bits;
      for (const Entry& entry : entries) sorted[--marks[entry.cell >> bits]] = entry;
    }

    std::span<const Entry> in(std::size_t band) const {
      return {sorted.data() + marks[band], sorted.data() + marks[band + 1]};
    }
  };

  static Ledger& of(auto& deposits) {
    if (deposits.ledger == nullptr) [[unlikely]]
      deposits.ledger = new Ledger;
    return static_cast<Ledger&>(*deposits.ledger);
  }

  TROPISM_INLINE Pile* pile_for(const void* field) const {
    for (std::size_t i = 0; i < pile_count; ++i)
      if (piles_[i].field == field) return &piles_[i];
    return nullptr;
  }

  template <class Value>
  TROPISM_NOINLINE Pile& open_pile(const void* field, std::span<Value> values, double cell_volume) {
    if (pile_count == piles_.size()) piles_.push(Pile{});
    Pile& pile = piles_[pile_count++];
    pile.field = field;
    pile.values = values.data();
    pile.holds_floats = std::is_same_v<Value, float>;
    pile.cell_volume = cell_volume;
    // A band is whole cache lines, so that tasks seldom write to the same one.
    for (pile.band_bits = 6; (values.size() - 1) >> pile.band_bits >= most_bands;) ++pile.band_bits;
    pile.bands = ((values.size() - 1) >> pile.band_bits) + 1;
    pile.entries.clear();
    std::memset(pile.marks, 0, (pile.bands + 1) * sizeof(Id));
    return pile;
  }

  void post(void* state) override {
    for (std::size_t i = 0; i < pile_count; ++i)
      if (piles_[i].field != nullptr) post(*static_cast<State*>(state), piles_[i].field);
    pile_count = 0;
  }

 private:
  /// A cell's sum is (high * 2^32 + low) * 2^(exponent - 1023 - 62). All are 0 between uses.
  struct Tally {
    std::int64_t high, low;
    std::uint64_t exponent;
  };

  void post(State& state, const void* field) {
    std::size_t count = 0;
    posting_.clear();
    for (const auto& desk : state.desks) {
      Pile* const pile = of(desk->deposits).pile_for(field);
      if (pile == nullptr) continue;
      pile->field = nullptr;
      count += pile->entries.size();
      posting_.push(pile);
    }
    const std::size_t tasks = state.crew.team_for(count, Pace{5}).tasks;
    state.open_desks(tasks);
    state.crew.run(tasks, [&](std::size_t task) {
      for (std::size_t i = task; i < posting_.size(); i += tasks) posting_[i]->sort();
    });
    state.crew.run(tasks, [&](std::size_t task) {
      of(state.desks[task]->deposits).post_bands(posting_, task, tasks);
    });
  }

  /// Every `stride`th band, as depositors often crowd together.
  void post_bands(const Buffer<Pile*>& piles, std::size_t band, std::size_t stride) {
    const Pile& any = *piles[0];
    const std::size_t width = std::size_t{1} << any.band_bits;
    touched_.reserve(width + 1);
    if (tallies_.size() < width) tallies_.assign(width, {});
    for (; band < any.bands; band += stride) {
      const std::span<const Id> cells = tally(piles, band, static_cast<Id>(width - 1));
      if (any.holds_floats) {
        pay(static_cast<float*>(any.values) + band * width, cells, any.cell_volume);
      } else {
        pay(static_cast<double*>(any.values) + band * width, cells, any.cell_volume);
      }
    }
  }

  /// Returns the cells that got anything, counted from the band's first.
  std::span<const Id> tally(const Buffer<Pile*>& piles, std::size_t band, Id mask) const {
    const auto exponent_of = [](double amount) {
      const std::uint64_t stored = std::bit_cast<std::uint64_t>(amount) >> 52 & 0x7ff;
      return stored == 0 ? 1 : stored;
    };
    Tally* const tallies = tallies_.data();
    Id* touched = touched_.data();
    for (const Pile* pile : piles)
      for (const auto [amount, cell] : pile->in(band)) {
        const std::uint64_t greatest = tallies[cell & mask].exponent, own = exponent_of(amount);
        tallies[cell & mask].exponent = own > greatest ? own : greatest;
        *touched = cell & mask;
        touched += greatest == 0;
      }
    if (touched == touched_.data()) return {};
    for (const Pile* pile : piles)
      for (const auto [amount, cell] : pile->in(band)) {
        Tally& sum = tallies[cell & mask];
        const double share = amount * std::bit_cast<double>((2046 - sum.exponent) << 52);
        const auto units = static_cast<std::int64_t>(share * 0x1p62);
        sum.high += units >> 32;
        sum.low += units & 0xffffffff;
      }
    return {touched_.data(), touched};
  }

  template <class Value>
  void pay(Value* values, std::span<const Id> cells, double volume) const {
    for (const Id cell : cells) {
      const auto [high, low, exponent] = std::exchange(tallies_[cell], {});
      const double units =
          static_cast<double>(high + (low >> 32)) * 0x1p32 + static_cast<double>(low & 0xffffffff);
      const double amount = units * 0x1p-62 * std::bit_cast<double>(exponent << 52);
      values[cell] = static_cast<Value>(values[cell] + amount / volume);
    }
  }

  Buffer<Pile> piles_;
  Buffer<Pile*> posting_;
  Buffer<Tally> tallies_;
  Buffer<Id> touched_;
};

}  // namespace tropism::detail
