#pragma once
// Schelling and predator-prey as one would write them for speed without a library: flat arrays,
// one random stream, no identities and no checks.

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <tropism/models/predator_prey.hpp>
#include <tropism/models/schelling.hpp>
#include <vector>

namespace bench {

/// Returns how many residents were content at their last turn.
inline std::size_t plain_schelling(const tropism::SchellingSettings& rule, std::uint64_t seed,
                                   int steps) {
  struct Resident {
    int x, y;
    std::uint8_t group;
  };
  const int side = rule.side;
  const int radius = rule.radius;
  const int minimum = static_cast<int>(rule.minimum);
  tropism::Random random(seed);
  std::vector<std::uint8_t> cells(side * side);
  std::vector<int> empty(cells.size());
  std::iota(empty.begin(), empty.end(), 0);
  std::vector<Resident> residents(rule.count);
  for (std::size_t i = 0; i < rule.count; ++i) {
    int& cell = empty[random.below(empty.size())];
    residents[i] = {cell % side, cell / side, static_cast<std::uint8_t>(1 + i % 2)};
    cells[cell] = residents[i].group;
    cell = empty.back();
    empty.pop_back();
  }
  std::size_t content = 0;
  for (int step = 0; step < steps; ++step) {
    random.shuffle(residents);
    content = 0;
    for (Resident& resident : residents) {
      const auto [x, y, group] = resident;
      const int left = std::max(x - radius, 0), right = std::min(x + radius, side - 1);
      const int top = std::min(y + radius, side - 1);
      int alike = -1;
      for (int j = std::max(y - radius, 0); j <= top; ++j)
        for (int i = left; i <= right; ++i) alike += cells[j * side + i] == group ? 1 : 0;
      if (alike >= minimum) {
        ++content;
        continue;
      }
      const int to = std::exchange(empty[random.below(empty.size())], y * side + x);
      cells[y * side + x] = 0;
      cells[to] = group;
      resident = {to % side, to / side, group};
    }
  }
  return content;
}

class PlainMeadow {
 public:
  std::size_t turns = 0;  ///< taken by all animals so far

  PlainMeadow(const tropism::PredatorPreySettings& rule, std::uint64_t seed)
      : rule_(rule), random_(seed), wait_(rule.side * rule.side), first_(wait_.size(), -1) {
    for (std::int16_t& wait : wait_)
      if (random_.chance(0.5)) wait = static_cast<std::int16_t>(1 + random_.below(rule.regrowth));
    scatter(sheep_, rule.sheep);
    scatter(wolves_, rule.wolves);
  }

  void step() {
    turns += sheep_.size() + wolves_.size();
    graze();
    hunt();
    for (std::vector<Animal>* animals : {&sheep_, &wolves_})
      std::erase_if(*animals, [](const Animal& animal) { return animal.energy < 0; });
    for (std::int16_t& wait : wait_) wait = static_cast<std::int16_t>(wait > 0 ? wait - 1 : 0);
    std::fill(first_.begin(), first_.end(), -1);
  }

 private:
  struct Animal {
    int x, y;
    double energy;
  };

  void scatter(std::vector<Animal>& animals,
               const tropism::PredatorPreySettings::Species& species) {
    for (std::size_t i = 0; i < species.count; ++i) {
      const int cell = random_.below(rule_.side * rule_.side);
      animals.push_back(
          {cell % rule_.side, cell / rule_.side, std::floor(random_.uniform(0, 2 * species.gain))});
    }
  }

  int wander(Animal& animal) {
    static constexpr int dx[] = {-1, 0, 1, -1, 1, -1, 0, 1}, dy[] = {-1, -1, -1, 0, 0, 1, 1, 1};
    for (;;) {
      const int way = random_.below(8);
      const int x = animal.x + dx[way], y = animal.y + dy[way];
      if (x < 0 || x >= rule_.side || y < 0 || y >= rule_.side) continue;
      animal = {x, y, animal.energy - 1};
      return y * rule_.side + x;
    }
  }

  void breed(std::vector<Animal>& animals, int parent, double chance) {
    if (!random_.chance(chance)) return;
    animals[parent].energy /= 2;
    animals.push_back(animals[parent]);
  }

  void graze() {
    random_.shuffle(sheep_);
    const int count = static_cast<int>(sheep_.size());
    next_.resize(sheep_.size());
    for (int i = 0; i < count; ++i) {
      const int cell = wander(sheep_[i]);
      if (wait_[cell] == 0) {
        sheep_[i].energy += rule_.sheep.gain;
        wait_[cell] = static_cast<std::int16_t>(rule_.regrowth);
      }
      if (sheep_[i].energy < 0) continue;
      next_[i] = std::exchange(first_[cell], i);
      breed(sheep_, i, rule_.sheep.breeding);
    }
  }

  void hunt() {
    random_.shuffle(wolves_);
    const int count = static_cast<int>(wolves_.size());
    for (int i = 0; i < count; ++i) {
      if (int* link = &first_[wander(wolves_[i])]; *link >= 0) {
        int present = 0;
        for (int at = *link; at >= 0; at = next_[at]) ++present;
        for (int skip = present > 1 ? random_.below(present) : 0; skip > 0; --skip)
          link = &next_[*link];
        sheep_[*link].energy = -1;
        *link = next_[*link];
        wolves_[i].energy += rule_.wolves.gain;
      }
      if (wolves_[i].energy >= 0) breed(wolves_, i, rule_.wolves.breeding);
    }
  }

  tropism::PredatorPreySettings rule_;
  tropism::Random random_;
  std::vector<std::int16_t> wait_;
  std::vector<int> first_, next_;  ///< the sheep in each cell, as linked lists
  std::vector<Animal> sheep_, wolves_;
};

}  // namespace bench
