#pragma once
// Which attractors pull which nodes of a colony.
//
// With a long reach, every attractor would pull in every step until the growth came to it. So
// beyond `horizon_` they are sampled: every 4th reaches twice as far and pulls 4 times as hard from
// there, every 16th four times as far, and so on. Those of one reach are a tier, with its own tree.

#include <optional>
#include <tropism/behaviors/filling/detail/attractor_tree.hpp>

namespace tropism::detail {

template <int Dim>
class Attraction {
 public:
  using Point = Vec<Dim>;
  using Tree = AttractorTree<Dim>;
  using Attractor = typename Tree::Attractor;

  Attraction() = default;

  /// A `horizon` of 0 is chosen from the spacing, and is then at least `least_horizon`.
  Attraction(const std::vector<Point>& points, double influence, double horizon,
             double least_horizon)
      : tiers_(1), influence_(influence) {
    for (std::size_t count = points.size(); count / 4 >= least_sample; count /= 4)
      tiers_.emplace_back();
    for (std::uint32_t i = 0; i < points.size(); ++i) {
      const auto tier = static_cast<std::size_t>(std::countr_zero(i) / 2);
      tiers_[(std::min)(tier, tiers_.size() - 1)].attractors.push_back(
          {.position = points[i], .index = i});
    }
    for (Tree& tier : tiers_) tier.arrange();
    horizon_ = horizon > 0 ? horizon : (std::max)(least_horizon, 4.5 * tiers_[0].spacing());
    release();
  }

  /// Spends the lowest attractor for which `foothold` gives a point, and returns that point. The
  /// rest forget the nodes so far.
  std::optional<Point> take_lowest(const auto& foothold) {
    if (by_height_.empty()) sort_by_height();
    while (passed_ < by_height_.size()) {
      const Rank& rank = by_height_[static_cast<std::size_t>(passed_++)];
      Attractor& attractor = tiers_[rank.tier].attractors[rank.place];
      if (attractor.owner == Tree::spent) continue;
      std::optional<Point> root = foothold(attractor.position);
      if (!root) continue;
      attractor.owner = Tree::spent;
      attractor.claim = -1;
      release();
      return root;
    }
    return {};
  }

  /// Shows the attractors the newborn nodes, and lists those that have an owner afterwards.
  void offer(std::vector<typename Tree::Newborn>& newborns, double kill_distance,
             std::vector<Attractor*>& owned) {
    owned.clear();
    for (Tree& tier : tiers_) tier.offer(newborns, kill_distance, owned);
  }

  /// For how many an owned attractor pulls.
  double weight_of(const Attractor& attractor) const {
    double weight = 1;
    for (std::size_t tier = 1; tier < tiers_.size(); ++tier) {
      if (attractor.claim < weight * horizon_ * horizon_) break;
      weight *= 4;
    }
    return weight;
  }

  void for_each_left(const auto& visit) {
    for (Tree& tier : tiers_)
      for (Attractor& attractor : tier.attractors)
        if (attractor.owner != Tree::spent) visit(attractor);
  }

  std::size_t count_left() const {
    std::size_t count = 0;
    for (const Tree& tier : tiers_)
      for (const Attractor& attractor : tier.attractors)
        count += attractor.owner != Tree::spent ? 1 : 0;
    return count;
  }

  void fields(auto& field) {
    field("tiers", tiers_);
    field("influence", influence_);
    field("horizon", horizon_);
    field("passed", passed_);
  }

  void loaded() { by_height_.clear(); }

 private:
  /// So many have the full reach, or else all do.
  static constexpr std::size_t least_sample = 256;

  struct Rank {
    double height;
    std::uint32_t tier, place;
  };

  void sort_by_height() {
    for (std::uint32_t tier = 0; tier < tiers_.size(); ++tier)
      for (std::uint32_t place = 0; place < tiers_[tier].attractors.size(); ++place)
        by_height_.push_back({tiers_[tier].attractors[place].position[Dim - 1], tier, place});
    std::stable_sort(by_height_.begin(), by_height_.end(),
                     [](const Rank& a, const Rank& b) { return a.height < b.height; });
  }

  void release() {
    double reach = horizon_;
    for (Tree& tier : tiers_) {
      tier.release(&tier == &tiers_.back() ? influence_ : (std::min)(influence_, reach));
      reach *= 2;
    }
  }

  std::vector<Tree> tiers_;
  double influence_ = 0, horizon_ = 0;
  std::vector<Rank> by_height_;  ///< spent ones too; made when a root is first wanted
  std::uint64_t passed_ = 0;     ///< so many of those have been tried as roots
};

}  // namespace tropism::detail
