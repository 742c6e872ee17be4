#include <tropism/fractals/koch.hpp>
#include <tropism/fractals/l_system.hpp>
#include <tropism/fractals/trace.hpp>
#include <tropism/fractals/tree.hpp>

#include "use.hpp"

namespace api {

inline void koch_curves(const tp::Segment2& base) {
  are<std::vector<tp::Vec2>>(tp::koch_curve(base, 2), tp::koch_curve(base, 2, 1),
                             tp::koch_snowflake(1, 2), tp::koch_snowflake(1, 2, 1));
}

inline void l_systems() {
  tp::LSystem system("F", "F -> FF");
  system.add_rule('G', "F").add_rule('G', "G", 2);
  const std::string word = system.expand(2, tp::Random(1), tp::LSystem::default_limit);
  use(system.expand(2), system.length_after(2), tp::needs_3d(word), tp::trace(word));
  const tp::Limb<3> limb =
      tp::trace<3>(word, tp::TraceSettings{.angle = 1, .step = 1, .heading = 0, .draws = "F"})[0];
  use(limb.line.a, limb.depth, limb.is_tip);
}

inline void trees() {
  const tp::TreeSettings settings{
      .levels = 2, .forks = 2, .length = 1, .shrink = 1, .angle = 1, .jitter = 0};
  use(settings.limb_count(), tp::grow_tree(settings), tp::grow_tree<3>(settings, tp::Random(1)));
}

}  // namespace api
