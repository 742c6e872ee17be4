#pragma once

#include <tropism/core/world.hpp>

#include "support/helpers.hpp"

/// Walks along x, and goes after its lifetime.
struct Walker : tp::IAgent<Walker> {
  tp::Vec2 position = tp::Vec2::Zero();
  double weight = 0;
  std::uint64_t lifetime = 1'000'000'000;
  std::string label = {};

  void interact(const auto&) const {}
  void update(auto& step) {
    position[0] += 0.5;
    if (step.age() + 1 >= lifetime) step.remove();
  }
};

using Walkers = tp::World<Walker>;
