#pragma once
// The rollback of docs/game-loops.md. A test checks that the page has the same text.

#include <algorithm>
#include <array>
#include <tropism/core/world.hpp>
#include <vector>

namespace tp = tropism;

namespace rollback {

struct Moth : tp::IAgent<Moth> {
  using Shared = std::array<tp::Vec2, 2>;  // each player holds a lamp
  tp::Vec2 position = {0, 0};

  tp::Vec2 interact(const auto& around) const { return around.within(1).separation(); }

  void update(const tp::Vec2& push, auto& step) {
    const tp::Vec2 way = step.shared()[serial() % 2] - position;
    position += tp::unit(way + push) + step.random().direction();
    if (tp::length(way) > 1) return;
    step.remove();
    step.spawn(Moth{.position = step.random().direction() * 30});
  }
};

class Peer {
 public:
  tp::World<Moth> world;

  /// A player's next input, local or remote. Each player's come in order.
  void receive(std::size_t player, const tp::Vec2& lamp) {
    const std::uint64_t frame = inputs_[player].size();
    if (lamp != input(player, frame)) right_until_ = std::min(right_until_, frame);
    inputs_[player].push_back(lamp);
  }

  /// Stops short if it would get further ahead of a player than it can roll back.
  void run_to(std::uint64_t frame) {
    if (right_until_ < world.now()) world.restore(ring_[right_until_ % window]);
    const std::uint64_t known = std::min(inputs_[0].size(), inputs_[1].size());
    while (world.now() < std::min(frame, known + window)) {
      world.save(ring_[world.now() % window]);
      world.shared() = {input(0, world.now()), input(1, world.now())};
      world.step();
    }
    right_until_ = world.now();
  }

 private:
  /// An input that has yet to come is guessed to be the same as the last.
  tp::Vec2 input(std::size_t player, std::uint64_t frame) const {
    const std::vector<tp::Vec2>& own = inputs_[player];
    return own.empty() ? tp::Vec2(0, 0) : frame < own.size() ? own[frame] : own.back();
  }

  static constexpr std::uint64_t window = 8;
  tp::Snapshot ring_[window];
  std::vector<tp::Vec2> inputs_[2];
  std::uint64_t right_until_ = 0;
};

}  // namespace rollback
