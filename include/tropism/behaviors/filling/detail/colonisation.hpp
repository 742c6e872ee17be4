#pragma once
// The rule of space colonisation, apart from the world that holds its nodes.
//
// A node gains attractors only when it is new to them, so one that has none is finished, and only
// the rest, the buds, are kept. Each birth brings some attractor nearer by a fixed length, so
// growth ends.

#include <optional>
#include <tropism/behaviors/filling/detail/attraction.hpp>
#include <tropism/core/handle.hpp>
#include <utility>

namespace tropism::detail {

template <int Dim, class Node>
class Colonisation {
 public:
  using Point = Vec<Dim>;

  Attraction<Dim> attraction;

  /// Shows the attractors a node that was not born here.
  void add_bud(const Point& position, Handle<Node> handle, bool is_root) {
    buds_.push_back({position, handle, true, is_root});
  }

  /// One step. `spawn(position, parent)` returns the child's handle. Returns the number born.
  std::size_t grow(const auto& terrain, double step, double kill_distance, const auto& spawn) {
    newborns_.clear();
    for (std::uint32_t i = 0; i < buds_.size(); ++i)
      if (std::exchange(buds_[i].is_new, false)) newborns_.push_back({buds_[i].position, i});
    attraction.offer(newborns_, kill_distance, owned_);
    follow_pulls(terrain, step);
    follow_nearest(terrain, step);

    std::uint32_t kept = 0;
    for (std::size_t i = 0; i < shoots_.size(); ++i) {
      if (!shoots_[i].helps) continue;
      shoots_[i].renumbered = kept;
      buds_[kept++] = buds_[i];
    }
    buds_.resize(kept);
    for (Attractor* attractor : owned_)
      if (attractor->owner != Tree::nobody) attractor->owner = shoots_[attractor->owner].renumbered;
    for (const Shoot& shoot : shoots_)
      if (shoot.helps)
        buds_.push_back({*shoot.tip, spawn(*shoot.tip, buds_[shoot.renumbered].handle)});
    return kept;
  }

  void fields(auto& field) {
    field("attraction", attraction);
    field("buds", buds_);
  }

  void loaded() {
    attraction.for_each_left([this](const Attractor& attractor) {
      if (attractor.owner != Tree::nobody && attractor.owner >= buds_.size())
        fail({"an attractor's owner is not one of the colony's buds"});
    });
  }

 private:
  using Tree = AttractorTree<Dim>;
  using Attractor = typename Tree::Attractor;

  struct Bud {
    Point position = Point::Zero();
    Handle<Node> handle = {};
    bool is_new = true, is_root = false;

    void fields(auto& field) {
      field("position", position);
      field("handle", handle);
      field("is_new", is_new);
      field("is_root", is_root);
    }
  };

  /// What a bud does in this step.
  struct Shoot {
    Point pull = Point::Zero();
    std::optional<Point> tip = {};
    bool helps = false;  ///< the tip is nearer than the bud to one of its attractors
    std::uint32_t renumbered = Tree::nobody;
  };

  static bool is_helped(const Attractor& attractor, const Point& tip, double step) {
    return length(attractor.position - tip) < std::sqrt(attractor.claim) - step / 100;
  }

  void follow_pulls(const auto& terrain, double step) {
    shoots_.assign(buds_.size(), {});
    for (const Attractor* attractor : owned_)
      shoots_[attractor->owner].pull +=
          (attractor->position - buds_[attractor->owner].position) *
          (attraction.weight_of(*attractor) / std::sqrt(attractor->claim));
    for (std::size_t i = 0; i < buds_.size(); ++i)
      if (squared_length(shoots_[i].pull) > 0)
        shoots_[i].tip =
            terrain.step(buds_[i].position, with_length(shoots_[i].pull, step), buds_[i].is_root);
    for (const Attractor* attractor : owned_) {
      Shoot& shoot = shoots_[attractor->owner];
      if (!shoot.helps && shoot.tip) shoot.helps = is_helped(*attractor, *shoot.tip, step);
    }
  }

  /// A bud that is barred, or caught between attractors, heads for the nearest that it can. It
  /// gives up those that are nearer still, which then wait for a nearer node.
  void follow_nearest(const auto& terrain, double step) {
    std::vector<Attractor*> waiting;
    for (Attractor* attractor : owned_)
      if (!shoots_[attractor->owner].helps) waiting.push_back(attractor);
    std::sort(waiting.begin(), waiting.end(), [](const Attractor* a, const Attractor* b) {
      return a->claim != b->claim ? a->claim < b->claim : a->index < b->index;
    });
    for (Attractor* attractor : waiting) {
      Shoot& shoot = shoots_[attractor->owner];
      if (shoot.helps) continue;
      const Bud& bud = buds_[attractor->owner];
      shoot.tip =
          terrain.step(bud.position, capped(attractor->position - bud.position, step), bud.is_root);
      shoot.helps = shoot.tip && is_helped(*attractor, *shoot.tip, step);
      if (!shoot.helps) attractor->owner = Tree::nobody;
    }
  }

  std::vector<Bud> buds_;
  // Scratch space for one step.
  std::vector<typename Tree::Newborn> newborns_;
  std::vector<Attractor*> owned_;
  std::vector<Shoot> shoots_;
};

}  // namespace tropism::detail
