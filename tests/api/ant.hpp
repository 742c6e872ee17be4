#pragma once

#include "use.hpp"

namespace api {

/// A kind with every optional member.
struct Ant : tp::IAgent<Ant, 2, double> {
  struct Settings {
    double radius = 1;
    void validate() const {}
    void fields(auto& field) { field("radius", radius); }
  };
  using Shared = int;
  static constexpr const char* kind_name = "ant";

  Vec position = Vec::Zero(), velocity = Vec::Zero();
  Scalar energy = 0;

  tp::Box<dimension, Scalar> bounds() const { return {position, position}; }
  bool interact(const auto& around) const { return around.any_within(around.settings().radius); }
  void update(bool, auto&) {}
  void show(auto& canvas) const { canvas.draw(position); }
  void fields(auto& field) { field("position", position); }
  void loaded() {}
};

}  // namespace api
