#pragma once
// A model with every sort of field. tests/data/zoo-1.checkpoint holds it, so never change its
// fields or its rules. It must stay harmless whatever values a file gives it.

#include <array>
#include <optional>
#include <set>
#include <tropism/io/checkpoint.hpp>
#include <tropism/space/multi_lattice.hpp>
#include <tropism/space/single_lattice.hpp>

namespace zoo {

namespace tp = tropism;

struct Hedge;

struct Family {
  std::int16_t year = 0;
  std::vector<Family> children = {};

  void fields(auto& field) {
    field("year", year);
    field("children", children);
  }
};

enum class Mood : std::int8_t { low = -3, high = 4 };

/// Parallel.
struct Mouse : tp::IAgent<Mouse> {
  struct Settings {
    double fertility = 0.1;
    void validate() const { tp::require_between("fertility", fertility, 0, 0.5); }
    void fields(auto& field) { field("fertility", fertility); }
  };
  struct Shared {
    std::uint64_t births = 0;
    tp::Handle<Mouse> latest = {};
    void fields(auto& field) {
      field("births", births);
      field("latest", latest);
    }
  };

  tp::Vec2 position = {0, 0};
  tp::Handle<Mouse> mate = {};
  std::optional<tp::Handle<Hedge>> home = {};
  std::string name = {};
  Mood mood = Mood::low;
  float weight = 1;

  tp::Handle<Mouse> interact(const auto& around) const {
    const auto nearest = around.within(3).nearest();
    return nearest && !mate ? nearest->other.handle() : mate;
  }

  void update(tp::Handle<Mouse> chosen, auto& step) {
    tp::Random& random = step.random();
    mate = chosen;
    position += random.direction();
    weight += 0.1F;
    if (random.chance(0.2)) mood = Mood::high, name += "\xc3\xa9";
    if (random.chance(step.settings().fertility))
      step.request([at = position](auto& turn) {
        ++turn.shared().births;
        turn.shared().latest = turn.spawn(Mouse{{}, at});
      });
    if (random.chance(0.08)) step.remove(mate);
    if (random.chance(0.1)) step.settle();
    if (random.chance(0.2)) step.wake(mate);
    if (random.chance(0.02)) step.draw(tp::Sphere{position, 0.5}, {random.colour(), 2});
    if (random.chance(0.02)) step.draw(tp::Segment{position, tp::Vec2(0, 0)});
  }

  void fields(auto& field) {
    field("position", position);
    field("mate", mate);
    field("home", home);
    field("name", name);
    field("mood", mood);
    field("weight", weight);
  }
};

/// In place, shuffled and sized. Its position is not listed.
struct Hedge : tp::IAgent<Hedge> {
  static constexpr tp::Order order = tp::Order::shuffled;
  tp::Vec2 position = {0, 0}, size = {2, 2};
  std::vector<tp::Handle<Mouse>> guests = {};

  tp::Box2 bounds() const { return {position, position + size}; }

  void interact(auto& turn) {
    for (const auto& found : turn.overlapping(tp::kind<Mouse>, bounds())) {
      turn.edit(found.other).home = handle();
      if (guests.size() < 4) guests.push_back(found.other.handle());
    }
    position[0] += turn.random().uniform();
  }

  void fields(auto& field) {
    field("size", size);
    field("guests", guests);
  }
};

/// Has no place.
struct Keeper : tp::IDynamics<Keeper> {
  tp::SingleLattice<std::uint8_t> cages{tp::LatticeShape<2>({4, 3})};
  tp::MultiLattice<int> bowls{tp::LatticeShape<2>({2, 2})};
  std::array<std::int64_t, 2> limits = {INT64_MIN, INT64_MAX};
  std::vector<bool> days = {};
  std::set<char> letters = {};
  Family family = {1999, {{-5, {{7}}}, {}}};

  void update(auto& turn) {
    tp::Random& random = turn.random();
    if (const auto site = cages.random_empty(random)) cages.add(*site, 200);
    if (const auto site = bowls.random_empty(random)) bowls.add(*site, -1);
    days.push_back(random.chance(0.5));
    letters.insert(static_cast<char>('a' + random.below(26)));
  }

  void fields(auto& field) {
    field("cages", cages);
    field("bowls", bowls);
    field("limits", limits);
    field("days", days);
    field("letters", letters);
    field("family", family);
  }
};

using World = tp::World<Mouse, Hedge, Keeper>;

inline World stocked(tp::WorldSettings settings, int mice = 40) {
  settings.cell_size = 3;
  settings.space = {tp::periodic(0, 20), tp::walled(-5, 15)};
  World world(settings, Mouse::Settings{.fertility = 0.12});
  const tp::Box2 area{{0, 0}, {20, 15}};
  for (int i = 0; i < mice; ++i) world.add(Mouse{{}, world.random().point_in(area)});
  for (int i = 0; i < 3; ++i) world.add(Hedge{{}, world.random().point_in(area)});
  world.add(Keeper{});
  return world;
}

}  // namespace zoo
