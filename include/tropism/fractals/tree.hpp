#pragma once

#include <tropism/fractals/detail/pose.hpp>
#include <tropism/fractals/limb.hpp>
#include <tropism/geometry/require.hpp>
#include <tropism/random/random.hpp>
#include <vector>

namespace tropism {

struct TreeSettings {
  int levels = 10;             ///< the trunk is the first
  int forks = 2;               ///< limbs that grow from each
  double length = 100;         ///< of the trunk
  double shrink = 0.75;        ///< a limb's length, over its parent's
  double angle = radians(25);  ///< from a limb to its outermost children
  double jitter = 0;           ///< each length and angle varies at random by up to this share

  /// 1 + forks + forks^2 + ...
  double limb_count() const {
    double count = 0;
    for (int level = 0; level < levels && count < infinity; ++level) count = count * forks + 1;
    return count;
  }

  void validate() const {
    require_between("levels", levels, 1, 1000);
    require_between("forks", forks, 1, 1000);
    require_positive("length", length);
    require_between("shrink", shrink, 0, 1);
    require_between("angle", angle, -pi, pi);
    require_between("jitter", jitter, 0, 1);
    if (limb_count() > 5e6)
      detail::fail({"a tree of ", levels, " levels and ", forks,
                    " forks would have more than the limit of 5000000 limbs"});
  }
};

/// The limbs, level by level, of a tree that rises from the origin along +y, or in 3D along +z.
/// Children fan out in 2D. In 3D they stand round their parent, turned by the golden angle at each
/// level.
template <int Dim = 2>
std::vector<Limb<Dim>> grow_tree(const TreeSettings& settings, Random random = Random()) {
  settings.validate();
  struct Bud {
    detail::TurtlePose<Dim> pose;
    double length;
  };
  const auto varied = [&](double value) {
    return value * (1 + random.uniform(-settings.jitter, settings.jitter));
  };
  const auto child_of = [&](Bud bud, int fork) {
    double angle = settings.angle;
    if constexpr (Dim == 3) {
      bud.pose.roll(sine_cosine(pi * (3 - std::sqrt(5.0)) + 2 * pi * fork / settings.forks));
    } else if (settings.forks > 1) {
      angle *= 1 - 2.0 * fork / (settings.forks - 1);
    }
    bud.pose.turn(detail::squared_up(varied(angle)));
    bud.length *= settings.shrink;
    return bud;
  };

  std::vector<Limb<Dim>> limbs;
  limbs.reserve(static_cast<std::size_t>(settings.limb_count()));
  std::vector<Bud> buds;
  const auto grow = [&](Bud bud, int level) {
    const Vec<Dim> start = bud.pose.position;
    bud.pose.position += bud.pose.ahead * (level == 0 ? bud.length : varied(bud.length));
    const bool is_tip = level + 1 == settings.levels;
    limbs.push_back({{start, bud.pose.position}, static_cast<std::uint32_t>(level), is_tip});
    if (!is_tip) buds.push_back(bud);
  };
  Bud trunk{{}, settings.length};
  trunk.pose.turn({1, 0});
  grow(trunk, 0);
  for (int level = 1; level < settings.levels; ++level)
    for (const Bud& parent : std::exchange(buds, {}))
      for (int fork = 0; fork < settings.forks; ++fork) grow(child_of(parent, fork), level);
  return limbs;
}

}  // namespace tropism
