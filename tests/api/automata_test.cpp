#include <tropism/automata/history.hpp>
#include <tropism/automata/moving.hpp>
#include <tropism/automata/rule_text.hpp>
#include <tropism/automata/variants.hpp>

#include "use.hpp"

namespace api {

using Row = tp::Automaton<tp::WolframRule, tp::LeftRight, tp::UnboundedEdges>;

inline void automata(tp::Random& random) {
  using Grid = tp::Automaton<tp::LifeRule, tp::Moore, tp::WrappedEdges>;
  Grid grid({8, 8}, {}, {}, {});
  const Grid::Site site = grid.site_of(Grid::Point(1, 1));
  grid.set(site, Grid::State{1});
  grid.fill([](const Grid::Site&) { return 0; });
  grid.scatter(random, 0.5, 1);
  grid.run(1);
  grid.run(1, tp::AutomatonRunSettings{.seed = 1, .kernel = tp::Kernel::best});
  grid.for_each([](const tp::Site2&, std::uint8_t) {});
  use(grid.size(), grid.rule(), grid.edges().wraps, grid.neighbourhood().adjacency,
      grid.generation(), grid.population(), grid.contains(site), grid.centre_of(site),
      grid.colour_of(grid[site]), grid.with_rule(tp::LifeRule{}));
  grid.appearance = tp::LatticeAppearance{.origin = {0, 0, 0},
                                          .cell_size = 1,
                                          .y_down = true,
                                          .palette = tp::Palette{.stops = {{0, 0, 0}}}};
  are<tp::Colour>(grid.appearance.palette(0.5));
}

inline void rules(const std::array<std::uint8_t, 2>& neighbours, tp::Random& random) {
  const tp::LifeRule life{
      .birth = tp::neighbour_counts({3}), .survival = tp::neighbour_counts("2-3"), .states = 2};
  const tp::WolframRule wolfram{.number = 30};
  const tp::Probabilistic<tp::LifeRule> chancy{.rule = life, .birth_chance = 1, .death_chance = 1};
  const tp::Aged<tp::LifeRule> aged{.rule = life, .middle_age = 8};
  const tp::Continuous<double, tp::Sawtooth> smooth{.function =
                                                        tp::Sawtooth{.gain = 1, .offset = 0}};
  const tp::AgedState cell = aged(tp::AgedState(1, 0), neighbours, random);
  use(life(cell.state, neighbours), life == tp::LifeRule{}, chancy(1, neighbours, random), cell.age,
      wolfram(true, true, true), wolfram.states);
  const std::array<double, 2> reals = {};
  are<double>(smooth(1, reals), tp::Continuous<>()(1, reals), tp::local_mean(1.0, reals),
              life.shade(1));
  check(life, wolfram, chancy, aged, smooth, tp::Continuous<>());
}

inline void edges_and_neighbourhoods() {
  using tp::Adjacency;
  tp::Automaton<tp::LifeRule, tp::Moore3, tp::ConstantEdges<>>({2, 2, 2}, {}, {.value = 1}).run(1);
  tp::Automaton<tp::LifeRule, tp::VonNeumann, tp::EdgeRule<tp::LifeRule>>({2, 2}, {}, {.rule = {}})
      .run(1);
  use(tp::Hexagonal::offsets(), tp::AnyNeighbourhood{.adjacency = Adjacency::moore}.offsets(),
      tp::AnyEdges{.wraps = true});
  static_assert(static_cast<int>(Adjacency::von_neumann) == 4 &&
                static_cast<int>(Adjacency::hexagonal) == 6);
}

inline void edges_of_lattices(const tp::LatticeShape<2>& shape) {
  using Grid = tp::Automaton<tp::LifeRule, tp::Moore, tp::Edges>;
  are<tp::Edges>(Grid(shape.size(), {}, shape.edges()).edges());
  use(Grid({8, 0}, {}, {tp::Edge::periodic, tp::Edge::unbounded}),
      tp::Life({8, 8}, {}, tp::Edge::periodic));
}

inline void rule_texts() {
  const tp::LifeSettings settings{
      .rule = {}, .adjacency = tp::Adjacency::moore, .size = {0, 0}, .wraps = false};
  const tp::Life life = tp::make_life(settings);
  use(tp::settings_of(life) == tp::parse_rule(tp::rule_text(settings)));
}

inline void generations(tp::Life& life) {  // an Automaton
  life.set_generation(1);
  use(tp::Adjacency::wolfram);
}

struct Spore : tp::IAgent<Spore> {
  Vec position = Vec::Zero();
  std::uint8_t state = 0;
  auto interact(const auto& around) const {
    return tp::next_state(tp::LifeRule{}, *this, around, 2);
  }
  void update(std::uint8_t next, auto&) { state = next; }
};

inline void automata_in_a_world() {
  using Cell = tp::MovingCell<tp::Contagion, 2>;
  using State = tp::Contagion::State;
  const tp::Contagion rule{.infection = 0.1, .recovery = 0.1, .relapse = 0};
  tp::World<Cell, Spore, Row, tp::RowHistory<Row>> world(
      {}, Cell::Settings{.rule = rule, .radius = 1, .palette = {}});
  world.add(Cell{.position = {0, 0}, .velocity = {0, 0}, .state = State::infected});
  world.step();
  const tp::RowHistory<Row>& history = world.only(tp::kind<tp::RowHistory<Row>>);
  use(history.at(0, history.row_count()), tp::Contagion::colour(State::susceptible),
      State::recovered, tp::Scene(world));
}

}  // namespace api
