#pragma once
// The general path: a value for each cell, and a call of the rule for each.

#include <tropism/automata/detail/boxed_cells.hpp>
#include <tropism/automata/detail/unrolled.hpp>

namespace tropism::detail {

template <class Value>
class PlainStore {
 public:
  using State = Value;

  static void configure(const auto&) {}

  void reset(std::size_t width, std::size_t rows) {
    width_ = width;
    states_.assign(width * rows, State{});
  }

  bool holds(std::size_t width, std::size_t rows) const {
    return width_ == width && states_.size() == width * rows;
  }

  const State& get(std::size_t column, std::size_t row) const {
    return states_[row * width_ + column];
  }
  void set(std::size_t column, std::size_t row, const State& state) {
    states_[row * width_ + column] = state;
  }

  template <class Lattice, int Dim>
  void advance(const Lattice& lattice, const CellBox<Dim>& box, const Stepping& stepping) {
    next_.resize(states_.size());
    const std::size_t pieces = (width_ + piece - 1) / piece;
    stepping.parallel_for(box.rows() * pieces, [&](std::size_t begin, std::size_t end) {
      Sweep<Lattice, Dim> sweep(lattice, box, stepping.seed);
      for (std::size_t i = begin; i < end; ++i) {
        const std::size_t first = i % pieces * piece;
        const std::size_t at = i / pieces * width_ + first;
        sweep.run(box.site_at(first, i / pieces), (std::min)(width_ - first, piece), &states_[at],
                  &next_[at]);
      }
    });
    states_.swap(next_);
  }

  void fields(auto& field) {
    field("width", width_);
    field("states", states_);
  }

 private:
  static constexpr std::size_t piece = 4096;  ///< the most cells of a row that one item of work has

  /// A list with an item for each offset. A length known to the compiler lets it unroll the rule.
  template <class Item, class Offsets>
  static auto one_for_each([[maybe_unused]] const Offsets& offsets) {
    if constexpr (requires { std::tuple_size<Offsets>::value; }) {
      return std::array<Item, std::tuple_size_v<Offsets>>{};
    } else {
      return std::vector<Item>(offsets.size());
    }
  }

  template <class Lattice, int Dim>
  class Sweep {
    using Offsets = std::decay_t<decltype(std::declval<Lattice>().neighbourhood().offsets())>;

   public:
    Sweep(const Lattice& lattice, const CellBox<Dim>& box, std::uint64_t seed)
        : lattice_(lattice),
          box_(box),
          seed_(seed),
          reach_(reach_of(lattice.neighbourhood())),
          offsets_(lattice.neighbourhood().offsets()),
          strides_(one_for_each<std::ptrdiff_t>(offsets_)),
          seen_(one_for_each<State>(offsets_)) {
      for (std::size_t i = 0; i < offsets_.size(); ++i)
        for (std::size_t axis = Dim; axis-- > 0;)
          strides_[i] = strides_[i] * box.size[axis] + offsets_[i][axis];
    }

    /// Steps `count` cells along a row. A cell's random stream depends on its site alone.
    void run(CellIndex<Dim> site, std::size_t count, const State* from, State* to) {
      std::uint64_t row_seed = seed_;
      for (std::size_t axis = 1; axis < Dim; ++axis)
        row_seed = mix(row_seed, static_cast<std::uint64_t>(site[axis]));
      const int end = site[0] + static_cast<int>(count);
      const bool inner_row = box_.contains(site, reach_, 1);
      const int inner_begin = box_.low[0] + reach_;
      const int inner_end = (std::min)(end, box_.low[0] + box_.size[0] - reach_);
      while (site[0] < end) {
        if (inner_row && site[0] >= inner_begin && site[0] < inner_end) {
          const int length = inner_end - site[0];
          run_inner(row_seed + static_cast<std::uint64_t>(site[0]), length, from, to);
          site[0] += length, from += length, to += length;
        } else {
          Random random(row_seed + static_cast<std::uint64_t>(site[0]));
          *to++ = at_edge(site, *from++, random);
          ++site[0];
        }
      }
    }

   private:
    void run_inner(std::uint64_t first_seed, int count, const State* from, State* to) const {
      const auto strides = strides_;  // copies, which the stores below cannot alias
      auto seen = seen_;
      const auto& rule = lattice_.rule();
      for (int x = 0; x < count; ++x) {
        count_unrolled(strides.size(), [&](std::size_t i) { seen[i] = from[x + strides[i]]; });
        Random random(first_seed + static_cast<std::uint64_t>(x));
        to[x] = apply_rule(rule, from[x], std::span<const State>(seen), random);
      }
    }

    State at_edge(const CellIndex<Dim>& site, const State& self, Random& random) {
      constexpr bool own_rule = requires { lattice_.edges().rule; };
      std::size_t count = 0;
      for (const CellIndex<Dim>& offset : offsets_) {
        CellIndex<Dim> other = site;
        for (std::size_t axis = 0; axis < Dim; ++axis) other[axis] += offset[axis];
        if (own_rule && !lattice_.contains(site_from(other))) continue;
        seen_[count++] = lattice_[site_from(other)];
      }
      const std::span<const State> neighbours(seen_.data(), count);
      if constexpr (own_rule) {
        if (count < offsets_.size())
          return apply_rule(lattice_.edges().rule, self, neighbours, random);
      }
      return apply_rule(lattice_.rule(), self, neighbours, random);
    }

    const Lattice& lattice_;
    const CellBox<Dim>& box_;
    std::uint64_t seed_;
    int reach_;
    Offsets offsets_;
    decltype(one_for_each<std::ptrdiff_t>(std::declval<Offsets>())) strides_;
    decltype(one_for_each<State>(std::declval<Offsets>())) seen_;
  };

  std::size_t width_ = 0;
  std::vector<State> states_, next_;
};

}  // namespace tropism::detail
