#pragma once
// Springs that move their particles directly, and so stay stable however stiff they are.

#include <optional>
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
    ties_.clear();
    take(first, turn);
    for (const auto& spring : turn.all()) take(spring, turn);
    const Space space = turn.space();
    const auto h = static_cast<Scalar>(turn.settings(kind<End>).time_step);
    const bool wraps = has_edge(space, Edge::periodic);
    for (int pass = turn.settings().relaxations; pass > 0; --pass)
      for (const Tie& tie : ties_) tie.relax(wraps ? &space : nullptr, 1 / h);
    if (!has_edge(space, Edge::walled)) return;
    for (const Tie& tie : ties_) {
      tie.a->stop_at_walls(space, h);
      tie.b->stop_at_walls(space, h);
    }
    const auto share_of = [](const Tie& tie) {
      const Scalar strength = tie.share_a + tie.share_b;
      return strength == 0 ? 0 : (1 + strength) / 2;
    };
    for_each_landing<End>(space, h, [&](const Landing<End>& landing) {
      for (const Tie& tie : ties_)
        if (landing.squashes(tie)) return landing.unflatten(ties_, share_of);
    });
  }

  void fields(auto&) {}
  void loaded() { last_step_.reset(); }

 private:
  struct Tie {
    End *a, *b;
    Scalar share_a, share_b;  ///< of the error, closed by each end
    Scalar rest, max_move;
    Scalar max_error;  ///< 0 for a spring that only pushes

    TROPISM_INLINE void relax(const Space* seam, Scalar per_time) const {
      using Vec = typename End::Vec;
      const Stretch<End> stretch(*a, *b,
                                 seam != nullptr ? seam->offset(a->position, b->position)
                                                 : Vec(b->position - a->position));
      const Scalar error = stretch.length - rest < max_error ? stretch.length - rest : max_error;
      const auto move = [&](End& end, Scalar by) {
        by = by < max_move ? by : max_move;
        by = by > -max_move ? by : -max_move;
        end.position += stretch.direction * by;
        end.velocity += stretch.direction * (by * per_time);
      };
      move(*a, error * share_a);
      move(*b, -error * share_b);
    }
  };

  void take(const auto& spring, auto& turn) {
    End* a = turn.edit(spring.a);
    End* b = turn.edit(spring.b);
    if (a == nullptr || b == nullptr) return (void)turn.remove(spring.handle());
    spring.validate();
    const Scalar total = a->inverse_mass() + b->inverse_mass();
    if (total == 0) return;
    const Scalar scale = static_cast<Scalar>(spring.strength) / total;
    ties_.push_back({a, b, scale * a->inverse_mass(), scale * b->inverse_mass(),
                     static_cast<Scalar>(spring.rest),
                     static_cast<Scalar>(spring.max_move.value_or(infinity)),
                     static_cast<Scalar>(spring.only_pushes ? 0 : infinity)});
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

  Spring() = default;
  Spring(Handle<End> from, Handle<End> to, double rest_length, double own_strength = 1)
      : a(from), b(to), rest(rest_length), strength(own_strength) {
    validate();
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
  }
};

}  // namespace tropism
