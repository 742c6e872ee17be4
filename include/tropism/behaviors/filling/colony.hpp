#pragma once
// Space colonisation: Runions and others, "Modeling and visualization of leaf venation patterns"
// (2005) and "Modeling trees with a space colonization algorithm" (2007).

#include <tropism/behaviors/filling/detail/colonisation.hpp>
#include <tropism/behaviors/filling/detail/terrain.hpp>
#include <tropism/behaviors/filling/vein.hpp>
#include <tropism/core/world.hpp>
#include <tropism/geometry/mesh.hpp>
#include <tropism/geometry/region.hpp>

namespace tropism {

/// `Place` is Region or Mesh. `influence` and `exact_within` are read only as attractors are given.
template <class Place>
struct ColonySettings {
  Place place = {};
  bool on_surface = false;      ///< of a mesh; otherwise it grows inside
  double step = 1;              ///< from a node to its child
  double kill_distance = 1;     ///< an attractor this near a node is spent
  double influence = infinity;  ///< an attractor pulls its nearest node from within this
  /// From further than this, a sample of the attractors pulls for them all. 0 means about six
  /// times their spacing; infinity is the published rule, which is slow if `influence` is long.
  double exact_within = 0;

  void validate() const {
    place.validate();
    if (on_surface && Place::dimension == 2) detail::fail({"on_surface needs a Mesh"});
    if constexpr (Place::dimension == 3)
      if (!on_surface && !place.is_closed())
        detail::fail({"the mesh is open, so a colony cannot grow inside it: set on_surface"});
    require_positive("step", step);
    require_positive("kill_distance", kill_distance);
    if (!(influence > kill_distance))
      detail::fail({"influence must be above kill_distance, ", kill_distance, ", not ", influence});
    if (exact_within != 0 && !(exact_within > kill_distance))
      detail::fail({"exact_within must be 0 or above kill_distance, not ", exact_within});
  }

  void fields(auto& field) {
    field("place", place);
    field("on_surface", on_surface);
    field("step", step);
    field("kill_distance", kill_distance);
    field("influence", influence);
    field("exact_within", exact_within);
  }
};

/// Grows Veins towards attractors, by one node for each pulled node in each step, and settles when
/// it can grow no more. Radii are renewed then, and whenever the nodes have grown by an eighth.
template <class Place, class Scalar = double>
struct Colony : IDynamics<Colony<Place, Scalar>> {
  using Point = Vec<Place::dimension>;
  using Node = Vein<Place::dimension, Scalar>;
  using Settings = ColonySettings<Place>;

  class Shared {
   public:
    std::size_t attractors_left() const { return growth_.attraction.count_left(); }

    void fields(auto& field) {
      field("growth", growth_);
      field("has_met_veins", has_met_veins_);
      field("roots_itself", roots_itself_);
      field("new_root", new_root_);
      field("thickened", thickened_);
    }

   private:
    friend Colony;
    detail::Colonisation<Place::dimension, Node> growth_;
    bool has_met_veins_ = false, roots_itself_ = false;
    Handle<Node> new_root_ = {};   ///< one that it took in the last step
    std::uint64_t thickened_ = 0;  ///< the number of nodes when they were last given radii
  };

  /// Adds the world's one colony. A root must be in the place, or is moved on to its surface. With
  /// no roots, it roots itself.
  static void populate(auto& world, const std::vector<Point>& attractors,
                       const std::vector<Point>& roots = {}) {
    world.settings(kind<Colony>).validate();
    if (world.count(kind<Colony>) != 0) detail::fail({"a world can have only one Colony"});
    std::vector<Node> nodes;
    for (const Point& root : roots) {
      require_finite("a root", squared_length(root));
      const auto foothold = terrain_of(world).foothold(root, infinity);
      if (!foothold) detail::fail({"the root ", detail::point_text(root), " is outside the place"});
      nodes.push_back(node_at(*foothold, {}, world));
    }
    attract(world, attractors, roots.empty());
    world.add(Colony{});
    for (const Node& node : nodes) world.add(node);
  }

  /// Replaces the attractors, so that the veins so far grow on. It takes a world, or a Turn. One
  /// that `roots_itself` starts again from the lowest attractor whenever it stops, so it fills
  /// every piece.
  static void attract(auto& world, const std::vector<Point>& attractors,
                      bool roots_itself = false) {
    const Settings& settings = world.settings(kind<Colony>);
    settings.validate();
    require_between("the number of attractors", static_cast<double>(attractors.size()), 0, 1e9);
    for (const Point& point : attractors) require_finite("an attractor", squared_length(point));
    Shared& shared = world.shared(kind<Colony>) = Shared();
    shared.growth_.attraction = {attractors, settings.influence, settings.exact_within,
                                 4 * std::fmax(settings.step, settings.kill_distance)};
    shared.roots_itself_ = roots_itself;
    for (const Colony& colony : world.all(kind<Colony>)) world.wake(colony.handle());
  }

  void update(auto& turn) {
    const Settings& settings = turn.settings();
    Shared& shared = turn.shared();
    if (!std::exchange(shared.has_met_veins_, true))
      for (const Node& node : turn.all(kind<Node>))
        shared.growth_.add_bud(node.position.template cast<double>(), node.handle(), !node.parent);
    const std::size_t born =
        shared.growth_.grow(terrain_of(turn), settings.step, settings.kill_distance,
                            [&turn](const Point& position, Handle<Node> parent) {
                              return turn.spawn(node_at(position, parent, turn));
                            });
    // A root from which nothing grows would be a loose speck.
    const Handle<Node> root = std::exchange(shared.new_root_, {});
    const bool is_speck = root && born == 0;
    const bool is_bare = is_speck && turn.all(kind<Node>).count() == 1;
    if (is_speck) turn.remove(root);
    const bool goes_on = born != 0 || (shared.roots_itself_ && take_root(turn));
    if (!goes_on && is_bare && settings.influence < infinity)
      detail::fail({"nothing grew from any root: influence, ", settings.influence,
                    ", must reach from one attractor to another that is beyond kill_distance"});
    if (!goes_on) turn.settle();
    const std::uint64_t nodes = turn.all(kind<Node>).count();
    if (goes_on && nodes <= shared.thickened_ + shared.thickened_ / 8) return;
    Node::thicken(turn);
    shared.thickened_ = nodes;
  }

  void fields(auto&) {}

 private:
  static detail::GrowingGround<Place, Scalar> terrain_of(auto& world) {
    return {world.settings(kind<Colony>).place, world.settings(kind<Colony>).on_surface};
  }

  static bool take_root(auto& turn) {
    Shared& shared = turn.shared();
    const auto root = shared.growth_.attraction.take_lowest([&turn](const Point& point) {
      return terrain_of(turn).foothold(point, turn.settings().kill_distance);
    });
    if (!root) return false;
    shared.new_root_ = turn.spawn(node_at(*root, {}, turn));
    shared.growth_.add_bud(*root, shared.new_root_, true);
    return true;
  }

  static Node node_at(const Point& position, Handle<Node> parent, auto& world) {
    Node node;
    for (int axis = 0; axis < Place::dimension; ++axis)
      node.position[axis] = static_cast<Scalar>(position[axis]);
    node.parent = parent;
    node.radius = static_cast<Scalar>(world.settings(kind<Node>).tip_radius);
    return node;
  }
};

template <class Place, class Scalar = double>
using ColonyWorld = World<Colony<Place, Scalar>, Vein<Place::dimension, Scalar>>;

}  // namespace tropism
