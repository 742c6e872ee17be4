#pragma once
// Springs that move their particles directly, and so stay stable however stiff they are.

#include <optional>
#include <tropism/detail/editions.hpp>
#include <tropism/physics/detail/tie.hpp>
#include <tropism/physics/detail/unflatten.hpp>
#include <tropism/physics/particle.hpp>
#include <vector>

namespace tropism {

struct SpringSettings {
  int relaxations = 20;  ///< passes over all springs in each step; more make a chain stiffer

  void validate() const { require_between("relaxations", relaxations, 0, 1e6); }
  void fields(auto& field) { field("relaxations", relaxations); }
};

namespace detail {

/// Relaxes all the springs of one kind together. It keeps nothing from step to step.
template <class End>
class Relaxer {
  using Scalar = typename End::Scalar;

 public:
  /// True once in each step.
  bool is_due(std::uint64_t now) { return std::exchange(last_step_, now) != now; }

  void relax(const auto& first, auto& turn) {
    const auto& rule = turn.settings(kind<End>);
    const double reach = rule.time_step * Slowing::of<End::dimension, Scalar>(rule).push_time;
    ties_.clear();
    take(first, turn, reach);
    for (const auto& spring : turn.all()) take(spring, turn, reach);
    const Space space = turn.space();
    if (const auto h = static_cast<Scalar>(rule.time_step); h != 0) {
      const bool wraps = has_edge(space, Edge::periodic);
      for (int pass = turn.settings().relaxations; pass > 0; --pass)
        for (Tie& tie : ties_) tie.relax(wraps ? &space : nullptr, 1 / h);
      if (has_edge(space, Edge::walled)) land(space, h);
    }
    ties_.clear();  // so that a snapshot need not copy them
  }

  void fields(auto&) {}
  void loaded() { last_step_.reset(); }

 private:
  struct Tie {
    End *a, *b;
    Scalar share_a, share_b;  ///< of the error, closed by each end
    Scalar rest, max_move;
    Scalar max_error;   ///< 0 for a spring that only pushes
    Scalar firmness;    ///< the share of a stretch that one step closes; below 1, it is elastic
    Scalar closed = 0;  ///< so far in this step, if it is elastic

    TROPISM_INLINE void relax(const Space* seam, Scalar per_time) {
      using Vec = typename End::Vec;
      const Stretch<End> stretch(*a, *b,
                                 seam != nullptr ? seam->offset(a->position, b->position)
                                                 : Vec(b->position - a->position));
      const auto move = [&](End& end, Scalar by) {
        by = by < max_move ? by : max_move;
        by = by > -max_move ? by : -max_move;
        end.position += stretch.direction * by;
        end.velocity += stretch.direction * (by * per_time);
        return by;
      };
      if (firmness == 1) [[likely]] {
        const Scalar error = stretch.length - rest < max_error ? stretch.length - rest : max_error;
        move(*a, error * share_a);
        move(*b, -error * share_b);
      } else {
        // XPBD (Macklin, Müller and Chentanez, 2016), with the multiplier kept as a length.
        const Scalar wanted = firmness * (stretch.length - rest + closed);
        const Scalar error = (wanted < max_error ? wanted : max_error) - closed;
        closed += move(*a, error * share_a);
        closed -= move(*b, -error * share_b);
      }
    }
  };

  void land(const Space& space, Scalar time_step) const {
    for (const Tie& tie : ties_) {
      tie.a->stop_at_walls(space, time_step);
      tie.b->stop_at_walls(space, time_step);
    }
    const auto share_of = [](const Tie& tie) {
      const Scalar strength = (tie.share_a + tie.share_b) * tie.firmness;
      return strength == 0 ? 0 : (1 + strength) / 2;
    };
    for_each_landing<End>(space, time_step, [&](const Landing<End>& landing) {
      for (const Tie& tie : ties_)
        if (landing.squashes(tie)) return landing.unflatten(ties_, share_of);
    });
  }

  /// In one step, a unit force moves a unit mass by `reach`.
  void take(const auto& spring, auto& turn, double reach) {
    End* a = turn.edit(spring.a);
    End* b = turn.edit(spring.b);
    if (a == nullptr || b == nullptr) return (void)turn.remove(spring.handle());
    spring.validate();
    const Scalar total = a->inverse_mass() + b->inverse_mass();
    if (total == 0) return;
    const Scalar scale = static_cast<Scalar>(spring.strength) / total;
    const double effect = spring.stiffness.value_or(0) * reach * static_cast<double>(total);
    const double firmness = !spring.stiffness ? 1
                            : effect < 1      ? effect / (1 + effect)
                                              : 1 / (1 + 1 / effect);
    ties_.push_back(
        {a, b, scale * a->inverse_mass(), scale * b->inverse_mass(),
         static_cast<Scalar>(spring.rest), static_cast<Scalar>(spring.max_move.value_or(infinity)),
         static_cast<Scalar>(spring.only_pushes ? 0 : infinity), static_cast<Scalar>(firmness)});
  }

  std::vector<Tie> ties_;
  std::optional<std::uint64_t> last_step_;
};

}  // namespace detail

/// Joins two particles of kind End, and goes when either does. List it after End in the world, so
/// that it corrects each step's move. One relaxation closes `strength * (length - rest)`, shared
/// by inverse mass; the springs take each pass in creation order.
template <class End>
struct Spring : IDynamics<Spring<End>> {
  using Settings = SpringSettings;
  using Shared = detail::Relaxer<End>;

  Handle<End> a = {}, b = {};
  double rest = 0;
  double strength = 1;                  ///< from 0 to 1
  std::optional<double> max_move = {};  ///< of each end in one relaxation
  bool only_pushes = false;
  Style style = {};
  std::optional<double> stiffness = {};  ///< force for each unit of stretch; see elastic()

  Spring() = default;
  Spring(Handle<End> from, Handle<End> to, double rest_length, double own_strength = 1)
      : a(from), b(to), rest(rest_length), strength(own_strength) {
    validate();
  }

  /// A copy that pulls by Hooke's law, whatever the time step. More relaxations then bring it
  /// closer to that law, instead of making it stiffer.
  Spring elastic(double own_stiffness) const {
    Spring spring = *this;
    spring.stiffness = own_stiffness;
    spring.validate();
    return spring;
  }

  /// A copy whose every move is capped.
  Spring constrained(double cap) const {
    Spring spring = *this;
    spring.max_move = cap;
    spring.validate();
    return spring;
  }

  /// A copy that acts only while its ends are closer than `rest`.
  Spring minimum_distance() const {
    Spring spring = *this;
    spring.only_pushes = true;
    return spring;
  }

  /// A copy that is drawn in `look`; a clear colour hides it.
  Spring styled(const Style& look) const {
    Spring spring = *this;
    spring.style = look;
    return spring;
  }

  /// The first spring to take its turn does the work of all.
  void update(auto& turn) {
    static_assert(std::is_base_of_v<IParticle<End, End::dimension, typename End::Scalar>, End>,
                  "The ends of a Spring must derive from tp::IParticle.");
    if (turn.shared().is_due(turn.now())) turn.shared().relax(*this, turn);
  }

  void show(auto& canvas) const {
    if (style.colour.alpha > 0) detail::show_tie(*this, canvas, style);
  }

  void validate() const {
    if (!a || !b || a == b) detail::fail({"a spring needs two different particles as its ends"});
    require_non_negative("a spring's rest length", rest);
    require_between("a spring's strength", strength, 0, 1);
    if (max_move) require_non_negative("a spring's max_move", *max_move);
    if (stiffness) require_non_negative("a spring's stiffness", *stiffness);
  }

  void fields(auto& field) {
    field("a", a);
    field("b", b);
    field("rest", rest);
    field("strength", strength);
    field("max_move", max_move);
    field("only_pushes", only_pushes);
    field("ink", style.colour);
    field("weight", style.weight);
    detail::list_gained<3>(field, "stiffness", stiffness);
  }
};

}  // namespace tropism
