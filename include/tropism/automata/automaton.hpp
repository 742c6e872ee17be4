#pragma once

#include <tropism/automata/detail/lattice_picture.hpp>
#include <tropism/automata/detail/storage.hpp>
#include <tropism/core/agent.hpp>

namespace tropism {

/// For an automaton that runs outside a world.
struct AutomatonRunSettings {
  std::uint64_t seed = 1;
  Kernel kernel = Kernel::best;
};

/// A lattice of cells that all follow one rule at once. A rule is a struct with
///
///     using State = ...;  // std::uint8_t if left out. State{} is an empty cell.
///     State operator()(State self, const auto& neighbours) const;  // a range of states
///
/// The call may take a `tp::Random&` as well, or in a row be `(left, centre, right)`. It runs on
/// many threads. Optional: `int states`, `validate()`, and `Colour colour(State)` or `double
/// shade(State)`. LifeRule and WolframRule take a bit-parallel path, with the same results.
/// `Outside` is tp::Edges, or a policy of edges.hpp.
template <class Rule = LifeRule, class Neighbourhood = Moore, class Outside = WrappedEdges>
class Automaton : public IDynamics<Automaton<Rule, Neighbourhood, Outside>> {
  static_assert(
      requires(const Neighbourhood& around) { around.offsets()[0][Neighbourhood::dimension - 1]; },
      "A neighbourhood needs a static `dimension` and `offsets() const`, a list of arrays.");
  static_assert(!std::is_same_v<detail::StateOf<Rule>, bool>,
                "A rule's State cannot be bool, which threads cannot share: use std::uint8_t.");

 public:
  static constexpr int dimension = Neighbourhood::dimension;
  using State = detail::StateOf<Rule>;
  /// An int in a row, and otherwise a Site2 or a Site3.
  using Site = decltype(detail::site_from(detail::CellIndex<dimension>{}));
  using Point = typename detail::CellLayout<dimension>::Place;

  LatticeAppearance appearance;

  /// Unbounded if its edges allow that, and otherwise one cell.
  Automaton() : Automaton(smallest()) {}

  /// Empty, with sites from 0 to `size` - 1. Where the edges allow it, size 0 is unbounded.
  explicit Automaton(const Site& size, Rule rule = {}, Outside edges = {},
                     Neighbourhood neighbourhood = {})
      : size_(detail::coordinates_of(size)),
        rule_(std::move(rule)),
        edges_(std::move(edges)),
        neighbourhood_(std::move(neighbourhood)) {
    configure(true);
  }

  /// For a tp::Life, whose bounded axes all have one edge. A template, so that `{}` is no Edge.
  template <std::same_as<Edge> One>
  requires std::is_same_v<Outside, AnyEdges> Automaton(const Site& size, Rule rule, One edge,
                                                       Neighbourhood neighbourhood = {})
      : Automaton(size, std::move(rule), AnyEdges{edge == Edge::periodic},
                  std::move(neighbourhood)) {
    if (edge == Edge::unbounded) check_edges(edge);
  }

  Site size() const { return detail::site_from(size_); }
  const Rule& rule() const { return rule_; }
  const Outside& edges() const { return edges_; }
  const Neighbourhood& neighbourhood() const { return neighbourhood_; }
  /// The number of steps so far.
  std::uint64_t generation() const { return generation_; }
  /// For a pattern that was saved after so many.
  void set_generation(std::uint64_t steps) {
    generation_ = steps;
    configure(false);
  }

  /// A copy that follows another rule, of any type whose states can be made from this one's.
  template <class Other>
  Automaton<Other, Neighbourhood, Outside> with_rule(Other rule) const {
    Automaton<Other, Neighbourhood, Outside> copy(size(), std::move(rule), edges_, neighbourhood_);
    copy.appearance = appearance;
    copy.generation_ = generation_;
    for_each([&](const Site& site, const State& state) {
      copy.set(site, static_cast<detail::StateOf<Other>>(state));
    });
    return copy;
  }

  bool contains(const Site& site) const {
    return detail::is_inside(detail::coordinates_of(site), size_);
  }

  /// Outside the lattice, what its edges say is there.
  State operator[](const Site& site) const {
    const CellIndex at = detail::coordinates_of(site);
    if (contains(site)) return cells_.get(at);
    if constexpr (has_plain_edges) {
      return detail::is_inside(wrapped(at), size_) ? cells_.get(wrapped(at)) : State{};
    } else {
      static_assert(
          requires { edges_.beyond(site, *this); },
          "An edge policy needs `State beyond(const auto& site, const auto& automaton) const`.");
      return static_cast<State>(edges_.beyond(site, *this));
    }
  }

  /// A site outside the lattice wraps if its edges do, and otherwise throws.
  void set(const Site& site, const State& state) {
    detail::check_state(rule_, state);
    const CellIndex at = detail::coordinates_of(site);
    if (contains(site)) return cells_.set(at, state);
    if (!detail::is_inside(wrapped(at), size_)) refuse_site(at);
    cells_.set(wrapped(at), state);
  }

  /// Sets each cell of a bounded lattice to `state_at(site)`, with x changing fastest.
  template <class StateAt>
  void fill(const StateAt& state_at) {
    const detail::CellBox<dimension> box{{}, size_};
    if (box.width() * box.rows() == 0) detail::fail({"an unbounded lattice cannot be filled"});
    for (std::size_t row = 0; row < box.rows(); ++row)
      for (CellIndex at = box.site_at(0, row); at[0] < size_[0]; ++at[0])
        set(detail::site_from(at), static_cast<State>(state_at(detail::site_from(at))));
  }

  /// A soup: each cell is `state` with probability `density`, and otherwise empty.
  void scatter(Random& random, double density, const State& state = State{1}) {
    require_between("density", density, 0, 1);
    fill([&](const Site&) { return random.chance(density) ? state : State{}; });
  }

  /// Calls `visit(site, state)` for each cell that is not empty, with x changing fastest.
  template <class Visit>
  void for_each(const Visit& visit) const {
    cells_.for_each(
        [&](const CellIndex& at, const State& state) { visit(detail::site_from(at), state); });
  }

  /// The cells that are not empty. It counts them each time.
  std::uint64_t population() const { return cells_.population(); }

  /// The cell under a point in the world, and the reverse. See `appearance`.
  Site site_of(const Point& point) const { return detail::site_from(layout().site_at(point)); }
  Point centre_of(const Site& site) const {
    return layout().centre_of(detail::coordinates_of(site));
  }

  Colour colour_of(const State& state) const {
    if constexpr (requires { rule_.colour(state); }) {
      return rule_.colour(state);
    } else if constexpr (std::is_same_v<State, Colour>) {
      return state;
    } else {
      if (!std::is_floating_point_v<State> && detail::is_empty_cell(state)) return {0, 0, 0, 0};
      return appearance.palette(detail::shade_of(rule_, state));
    }
  }

  /// Steps it outside any world, on the calling thread.
  void run(std::uint64_t steps, const AutomatonRunSettings& settings = {}) {
    const auto in_turn = [](std::size_t count, detail::CellWork work) { work(0, count); };
    for (; steps > 0; --steps)
      advance({generation_, detail::mix(settings.seed, generation_), settings.kernel, in_turn});
  }

  /// In a world it steps in its update, so every interact sees the same cells.
  void update(auto& turn) {
    const auto shared = [&turn](std::size_t count, detail::CellWork work) {
      turn.parallel_for(count, work);
    };
    const Kernel kernel = turn.world_settings().kernel;
    advance({generation_, draws_random() ? turn.random().bits() : 0, kernel, shared});
  }

  void show(auto& canvas) const {
    appearance.validate();
    if constexpr (dimension == 3) {
      detail::show_cubes(canvas, *this);
    } else {
      detail::show_flat(canvas, *this, layout().hexagonal);
    }
  }

  void fields(auto& field) {
    field("generation", generation_);
    field("size", size_);
    field("rule", rule_);
    field("edges", edges_);
    field("neighbourhood", neighbourhood_);
    field("appearance", appearance);
    field("cells", cells_);
  }

  /// Checks that the fields agree, and rebuilds what follows from them.
  void loaded() { configure(false); }

 private:
  template <class, class, class>
  friend class Automaton;
  using CellIndex = detail::CellIndex<dimension>;
  static constexpr bool has_plain_edges = std::is_same_v<Outside, Edges>;
  static constexpr bool may_be_open = requires { Outside::may_be_open; };

  CellIndex wrapped(const CellIndex& at) const {
    return detail::wrapped(at, detail::periods_of(edges_, size_));
  }

  void check_edges(const Edges& edges) const {
    for (int axis = 0; axis < dimension; ++axis)
      if (const int side = size_[static_cast<std::size_t>(axis)];
          (side == 0) != (edges[axis] == Edge::unbounded))
        detail::fail(
            {"an automaton's size must be 0 just where its edge is unbounded, but on axis ", axis,
             " it is ", side});
  }

  void configure(bool fresh) {
    validate_if_able(rule_);
    validate_if_able(edges_);
    validate_if_able(neighbourhood_);
    appearance.validate();
    if constexpr (has_plain_edges) check_edges(edges_);
    bool open = false;
    for (const int along : size_) {
      require_between("size", along, may_be_open || has_plain_edges ? 0 : 1,
                      std::is_same_v<Outside, UnboundedEdges> ? 0 : detail::max_site);
      open |= along == 0;
    }
    if (open && detail::lights_background(rule_, neighbourhood_.offsets().size()))
      detail::fail(
          {"a rule that fills empty space, as B0 and the odd elementary rules do, needs a "
           "bounded grid"});
    cells_.configure(*this, fresh);
  }

  static Site smallest() {
    CellIndex size;
    size.fill(may_be_open ? 0 : 1);
    return detail::site_from(size);
  }

  static constexpr bool draws_random() {
    if constexpr (requires(Outside edges) { edges.rule; }) {
      if (detail::DrawsRandom<decltype(Outside::rule)>) return true;
    }
    return detail::DrawsRandom<Rule>;
  }

  detail::CellLayout<dimension> layout() const {
    if constexpr (requires { neighbourhood_.adjacency; }) {
      return {appearance, neighbourhood_.adjacency == Adjacency::hexagonal};
    } else {
      return {appearance, false};
    }
  }

  void advance(const detail::Stepping& stepping) {
    cells_.advance(*this, stepping);
    ++generation_;
  }

  [[noreturn]] TROPISM_COLD void refuse_site(const CellIndex& site) const {
    std::string place, extent;
    for (std::size_t axis = 0; axis < site.size(); ++axis) {
      place += detail::join({axis == 0 ? "" : ", ", site[axis]});
      extent += detail::join({axis == 0 ? "" : " x ", size_[axis]});
    }
    detail::fail({"cell (", place, ") is outside a lattice of ", extent});
  }

  std::uint64_t generation_ = 0;
  CellIndex size_;
  Rule rule_;
  Outside edges_;
  Neighbourhood neighbourhood_;
  detail::StorageFor<Rule, Neighbourhood, Outside> cells_;
};

/// Any flat Life-like or Generations automaton: what a pattern file describes.
using Life = Automaton<LifeRule, AnyNeighbourhood, AnyEdges>;

}  // namespace tropism
