#pragma once
// Link springs, which pull with a force, and the nodes of a force-directed graph.

#include <tropism/physics/detail/tie.hpp>
#include <tropism/physics/detail/unflatten.hpp>
#include <tropism/physics/particle.hpp>
#include <vector>

namespace tropism {

namespace detail {

/// If a wall has just squashed `own`, looks at all the links of its kind.
template <class End>
void unflatten_links(const auto& own, End& from, End& to, auto& turn) {
  using Scalar = typename End::Scalar;
  struct Tie {
    End *a, *b;
    Scalar rest;
  };
  const Tie tie{&from, &to, static_cast<Scalar>(own.rest)};
  const auto time_step = static_cast<Scalar>(turn.settings(kind<End>).time_step);
  for_each_landing<End>(turn.space(), time_step, [&](const Landing<End>& landing) {
    if (!landing.squashes(tie) || own.stiffness == 0) return;
    std::vector<Tie> ties = {tie};
    for (const auto& link : turn.all()) {
      const Tie other{turn.edit(link.a), turn.edit(link.b), static_cast<Scalar>(link.rest)};
      if (other.a != nullptr && other.b != nullptr && link.stiffness > 0) ties.push_back(other);
    }
    landing.unflatten(ties, [](const Tie&) { return Scalar{0.5}; });
  });
}

}  // namespace detail

/// Adds `stiffness * (length - rest)` along itself to the `force` of both its ends, and goes when
/// either does. End is a particle, or any agent with a member `force` that its update uses up.
template <class End>
struct Link : IDynamics<Link<End>> {
  Handle<End> a = {}, b = {};
  double rest = 0;
  double stiffness = 1;
  Style style = {};

  Link() = default;
  Link(Handle<End> from, Handle<End> to, double rest_length, double own_stiffness = 1,
       const Style& look = {})
      : a(from), b(to), rest(rest_length), stiffness(own_stiffness), style(look) {
    validate();
  }

  void interact(auto& turn) {
    static_assert(
        requires(End & end) { end.force += end.position; },
        "The ends of a Link must be agents with a vector member `force`.");
    End* from = turn.edit(a);
    End* to = turn.edit(b);
    if (from == nullptr || to == nullptr) return turn.remove();
    validate();
    using Scalar = typename End::Scalar;
    if constexpr (std::is_base_of_v<IParticle<End, End::dimension, Scalar>, End>)
      detail::unflatten_links(*this, *from, *to, turn);
    const detail::Stretch<End> stretch(*from, *to,
                                       turn.space().offset(from->position, to->position));
    const double tension = stiffness * (static_cast<double>(stretch.length) - rest);
    from->force += stretch.direction * static_cast<Scalar>(tension);
    to->force -= stretch.direction * static_cast<Scalar>(tension);
  }

  void update(auto& turn) {
    if (turn.find(a) == nullptr || turn.find(b) == nullptr) turn.remove();
  }

  void show(auto& canvas) const {
    if (style.colour.alpha > 0) detail::show_tie(*this, canvas, style);
  }

  void validate() const {
    if (!a || !b || a == b) detail::fail({"a link needs two different agents as its ends"});
    require_non_negative("a link's rest length", rest);
    require_non_negative("a link's stiffness", stiffness);
  }

  void fields(auto& field) {
    field("a", a);
    field("b", b);
    field("rest", rest);
    field("stiffness", stiffness);
    field("ink", style.colour);
    field("weight", style.weight);
  }
};

template <int Dim = 2, class Scalar = double>
struct GraphSettings : ParticleSettings<Dim, Scalar> {
  double repulsion = 1;
  double range = 10;  ///< of the repulsion, and so the best cell size

  void validate() const {
    ParticleSettings<Dim, Scalar>::validate();
    require_non_negative("repulsion", repulsion);
    require_positive("range", range);
  }

  void fields(auto& field) {
    ParticleSettings<Dim, Scalar>::fields(field);
    field("repulsion", repulsion);
    field("range", range);
  }
};

/// The base of a particle that pushes those within `range` away by `repulsion * (1 / distance -
/// 1 / range)`. The push stops growing at a hundredth of the range.
template <class Derived, int Dim = 2, class Scalar = double>
struct IGraphNode : IParticle<Derived, Dim, Scalar> {
  using Vec = tropism::Vec<Dim, Scalar>;
  using Settings = GraphSettings<Dim, Scalar>;
  using IGraphNode::IParticle::IParticle;

  Vec interact(const auto& around) const {
    const auto& rule = around.settings();
    Vec push = Vec::Zero();
    if (rule.repulsion == 0) return push;
    const auto range = static_cast<Scalar>(rule.range);
    for (const auto& [other, offset, distance2] : around.within(rule.range)) {
      const detail::Stretch<Derived> to(static_cast<const Derived&>(*this), other, offset);
      push -= to.direction * (1 / (to.length > range / 100 ? to.length : range / 100) - 1 / range);
    }
    return push * static_cast<Scalar>(rule.repulsion);
  }
};

/// A node that needs no members of its own.
template <int Dim = 2, class Scalar = double>
struct GraphNode : IGraphNode<GraphNode<Dim, Scalar>, Dim, Scalar> {
  using GraphNode::IGraphNode::IGraphNode;
};

}  // namespace tropism
