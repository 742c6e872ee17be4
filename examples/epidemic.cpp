// An epidemic on a network. People are susceptible, then infectious for a fixed period, and then
// immune. Only those beside a case are awake.

#include <algorithm>
#include <cstdio>
#include <tropism/app.hpp>
#include <tropism/io/edge_list.hpp>
#include <tropism/physics/network_layout.hpp>

namespace tp = tropism;

enum class Health { susceptible, first_case, infectious, recovered };

struct Person : tp::IAgent<Person> {
  using Links = tp::Undirected<>;
  struct Settings {
    int period = 7;     // in steps
    double chance = 0;  // that a case infects one contact in one step
    bool shows_links = false;

    void validate() const { tp::require_between("chance", chance, 0, 1); }
    void fields(auto& field) {
      field("period", period);
      field("chance", chance);
      field("shows_links", shows_links);
    }
  };

  tp::Vec2 position = {0, 0};
  Health health = Health::susceptible;

  unsigned interact(const auto& around) const {
    unsigned cases = 0;
    for (const Person& other : around.linked()) cases += other.health == Health::infectious;
    return cases;
  }

  void update(unsigned cases, auto& step) {
    if (health == Health::infectious) {
      health = Health::recovered;
      step.settle();
    } else if (health == Health::first_case ||
               step.random().binomial(cases, step.settings().chance) > 0) {
      health = Health::infectious;
      step.sleep_for(step.settings().period);
      step.request([](auto& turn) {
        for (const Person& other : turn.linked())
          if (other.health == Health::susceptible) turn.wake(other.handle());
      });
    } else if (cases == 0) {
      step.settle();
    }
  }

  void show(auto& canvas) const {
    if (canvas.settings().shows_links)
      tp::draw_links(*this, canvas, tp::Colour::hex(0x52606d, 0.3));
    canvas.draw(tp::Sphere{position, 0.45},
                tp::Colour::hex(health == Health::susceptible ? 0x17756f
                                : health == Health::recovered ? 0xe9b872
                                                              : 0xc62839));
  }
  void fields(auto& field) { field("health", health); }
};

using Town = tp::World<Person>;
using People = std::vector<tp::Handle<Person>>;

// A case was reached by one link, and can pass the disease along its others.
double chance_for(double r0, const Town& town) {
  double ends = 0, onward = 0;
  for (const Person& person : town.all()) {
    const auto links = static_cast<double>(town.linked(person.handle()).count());
    ends += links;
    onward += links * (links - 1);
  }
  if (r0 * ends < onward)
    return 1 - tp::exponential(tp::logarithm(1 - r0 * ends / onward) / town.settings().period);
  return r0 > 0 ? 1 : 0;
}

// A network that is too large to lay out becomes a spiral, with the best linked in the middle.
void arrange(Town& town, People people, const tp::EdgeList& network) {
  town.settings().shows_links = people.size() <= 3000 && network.links.size() <= 30'000;
  if (town.settings().shows_links) {
    const auto places = tp::lay_out(network);
    for (std::size_t i = 0; i < people.size(); ++i) town.edit(people[i])->position = places[i];
    return;
  }
  std::stable_sort(people.begin(), people.end(),
                   [&](auto a, auto b) { return town.linked(a).count() > town.linked(b).count(); });
  for (double place = 0.5; const auto person : people) {
    town.edit(person)->position =
        tp::rotated(tp::Vec2(0.55 * std::sqrt(place), 0), 2.399963 * place);
    ++place;
  }
}

double count_of(const Town& town, Health health) {
  double count = 0;
  for (const Person& person : town.all()) count += person.health == health;
  return count;
}

int main(int argc, char** argv) {
  Person::Settings settings;
  std::string path;
  std::size_t count = 50'000, first_cases = 0;
  double links = 10, r0 = 2;

  tp::App app("epidemic", "A disease spreads along the links of a network, and burns out.",
              {.steps = 100'000, .finishes = true});
  app.input("--network", path, "An edge list; without one, a random network");
  app.option("--count", count, "People in the random network", tp::Footprint::of<Person>());
  app.option("--links", links, "Their mean number of links");
  app.option("--r0", r0, "How many people an early case infects, on average");
  app.option("--period", settings.period, "Steps for which a case is infectious");
  app.option("--first-cases", first_cases, "0 means one in a hundred, and at most 20");

  const auto make_network = [&](tp::Random& random) {
    const auto note = app.notes();
    if (path.empty()) {
      tp::require_positive("count", static_cast<double>(count));
      const auto others = static_cast<double>(count - 1);
      if (!app.was_given("--links")) links = std::min(links, others);
      tp::require_between("links", links, 0, others);
      tp::Footprint{40, 2e9}.require("--count with --links",
                                     static_cast<double>(count) * links / 2);
      return tp::erdos_renyi(count, links, random);
    }
    tp::EdgeList network = tp::read_edge_list(path, {.note = note});
    if (network.node_count == 0) throw tp::Error(path + " has no nodes");
    if (app.was_given("--count") || app.was_given("--links"))
      note("the file decides the numbers of people and links, not --count or --links");
    if (network.is_directed) note("the disease passes both ways along each link");
    const auto is_weighted = [](const auto& link) { return link.weight != 1; };
    if (std::any_of(network.links.begin(), network.links.end(), is_weighted))
      note("the links' weights play no part");
    return network;
  };
  const auto make_world = [&] {
    tp::require_non_negative("r0", r0);
    tp::require_between("period", settings.period, 1, 10'000);
    Town town(app.world(), settings);
    const tp::EdgeList network = make_network(town.random());
    People people = tp::add_network(town, network);
    arrange(town, people, network);
    town.settings().chance = chance_for(r0, town);
    if (town.settings().chance == 1)
      app.notes()("this network has too few links for --r0, so every contact is infected");
    if (first_cases == 0) first_cases = std::clamp<std::size_t>(people.size() / 100, 1, 20);
    tp::require_between("first-cases", double(first_cases), 1, double(people.size()));
    for (std::size_t i = 0; i < first_cases; ++i) {
      std::swap(people[i], people[i + town.random().below(people.size() - i)]);
      town.edit(people[i])->health = Health::first_case;
    }
    return town;
  };
  const auto report = [](const Town& town) {
    std::printf("nodes: %zu\nlinks: %zu\n", town.count(), town.count_links());
    std::printf("steps: %zu\n", static_cast<std::size_t>(town.now()));
    std::printf("attack rate: %.4f\n",
                1 - count_of(town, Health::susceptible) / double(town.count()));
  };
  const auto series = [](const Town& town, const auto& plot) {
    plot("susceptible", count_of(town, Health::susceptible));
    plot("infectious", count_of(town, Health::infectious));
    plot("recovered", count_of(town, Health::recovered));
  };
  return app.run(argc, argv, make_world, report, series);
}
