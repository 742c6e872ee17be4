#pragma once
// Collapses edges between a patch's free vertices, in sweeps that allow ever greater errors. No
// collapse changes the topology, turns a triangle over, or takes one beyond the slack.

#include <tropism/io/detail/solids/closeness.hpp>
#include <tropism/io/detail/solids/patch.hpp>

namespace tropism::detail::solids {

class Simplifier {
 public:
  Simplifier(const UnionField& field, Patch& patch)
      : field_(field),
        vertices_(patch.vertices),
        triangles_(patch.triangles),
        states_(vertices_.size()),
        next_(3 * triangles_.size()) {
    for (Index corner = 0; corner < next_.size(); ++corner)
      next_[corner] = std::exchange(states_[triangles_[corner / 3][corner % 3]].first, corner);
  }

  /// Vertices keep their numbers, so some are left with no triangle.
  void run() {
    for (Index i = 0; i < vertices_.size(); ++i)
      if (vertices_[i].is_free) living_.push_back(i);
    for (const double limit : {0.015, 0.04, 0.08, 0.15, 0.25}) sweep(limit);
    for (int round = 0; round < 24 && sweep(infinity); ++round) {
    }
    for (int round = 0; round < 2; ++round)
      for (const Index vertex : living_) balance(vertex);
    std::erase_if(triangles_, [](const Mesh::Triangle& own) { return own[0] == no_index; });
  }

 private:
  /// Beyond this cost, most collapses on a tube would be checked in vain.
  static constexpr double round_limit = 0.45;

  struct State {
    Index first = no_index;  ///< of its corners, which `next_` links
    Index mark = 0;
    Index sweep = 0;  ///< the last in which it moved
    float cost = 0;   ///< it is not worth another look until the limit passes this
  };

  /// A triangle at a vertex, by its other two corners in order.
  struct Wedge {
    Index corner, from, to;
  };
  using Fan = std::vector<Wedge>;

  const Vec3& place(Index vertex) const { return vertices_[vertex].probe.at; }

  void gather(Index vertex, Fan& fan) {
    fan.clear();
    for (Index* link = &states_[vertex].first; *link != no_index;) {
      const Mesh::Triangle& own = triangles_[*link / 3];
      if (own[0] == no_index) {
        *link = next_[*link];
      } else {
        fan.push_back({*link, own[(*link + 1) % 3], own[(*link + 2) % 3]});
        link = &next_[*link];
      }
    }
  }

  /// Roughly the mean error at the best of an edge's ends and middle. Short edges come first.
  TROPISM_FLATTEN static double cost_of(const Patch::Vertex& a, const Patch::Vertex& b) {
    const Vec3 span = b.probe.at - a.probe.at;
    const double planes = a.quadric.planes + b.quadric.planes;
    const double for_length = 0.02 * squared_length(span) / (a.probe.radius * b.probe.radius);
    if (!a.probe.is_round) {  // it may be by a sharp edge, which is far better than either end
      const Quadric sum = a.quadric + b.quadric.moved(-span);
      return sum.at(sum.descent(1e-3)) / planes + for_length;
    }
    const double bend_a = dot(a.quadric.times(span), span), rise_a = dot(a.quadric.slope, span);
    const double bend_b = dot(b.quadric.times(span), span), rise_b = -dot(b.quadric.slope, span);
    const double gain = (std::min)(
        {bend_a + 2 * rise_a, bend_b + 2 * rise_b, (bend_a + bend_b) / 4 + rise_a + rise_b});
    return (a.quadric.error + b.quadric.error + gain) / planes + for_length;
  }

  /// Longer triangles on a tube would save little, and take long to check.
  static bool may_join(const Patch::Vertex& one, const Patch::Vertex& other) {
    const Probe &a = one.probe, &b = other.probe;
    return other.is_free &&
           !(a.is_round && b.is_round && squared_length(b.at - a.at) > 9 * a.radius * b.radius);
  }

  /// A vertex on a tube tries its two cheapest edges, and any other tries all. True if any
  /// collapsed.
  bool sweep(double most) {
    ++sweep_;
    for (const Index vertex : living_) {
      State& state = states_[vertex];
      const bool is_round = vertices_[vertex].probe.is_round;
      const double limit = is_round ? (std::min)(most, round_limit) : most;
      if (state.first == no_index || state.sweep == sweep_ ||
          !(static_cast<double>(state.cost) < limit))
        continue;
      gather(vertex, fan_);
      costs_.clear();
      for (const Wedge& wedge : fan_)
        if (may_join(vertices_[vertex], vertices_[wedge.from]))
          costs_.emplace_back(cost_of(vertices_[vertex], vertices_[wedge.from]), wedge.from);
      state.cost = static_cast<float>(2 * limit);
      for (int failures = 0; !costs_.empty();) {
        const auto cheapest = std::min_element(costs_.begin(), costs_.end());
        const auto [cost, other] = *cheapest;
        if (cost > limit || states_[other].sweep == sweep_) {
          state.cost = static_cast<float>(cost);
          break;
        }
        if (collapse(vertex, other) || (is_round && ++failures == 2)) break;
        costs_.erase(cheapest);
      }
    }
    return std::erase_if(living_,
                         [&](Index vertex) { return states_[vertex].first == no_index; }) != 0;
  }

  /// `fan_` is that of `kept`.
  bool collapse(Index kept, Index lost) {
    gather(lost, other_fan_);
    const std::size_t valence = fan_.size() + other_fan_.size() - 4;
    if (valence < 3 || valence > (std::max)({std::size_t{16}, fan_.size(), other_fan_.size()}))
      return false;
    ++mark_;
    for (const Wedge& wedge : fan_) states_[wedge.from].mark = mark_;
    const auto is_shared = [&](const Wedge& wedge) { return states_[wedge.from].mark == mark_; };
    if (std::count_if(other_fan_.begin(), other_fan_.end(), is_shared) != 2) return false;

    ring_.clear();
    for (const Fan* fan : {&fan_, &other_fan_})
      for (const Wedge& wedge : *fan)
        if (!has(wedge, kept) && !has(wedge, lost)) ring_.push_back(wedge);
    const Vec3 half = (place(lost) - place(kept)) / 2, middle = place(kept) + half;
    const Quadric sum = vertices_[kept].quadric.moved(half) + vertices_[lost].quadric.moved(-half);
    const double reach2 =
        4 * squared_length(half) + 4 * square(field_.slack_at(vertices_[kept].probe));
    Vec3 offset = sum.descent(1e-6);
    if (squared_length(offset) > reach2 || !keeps_shape(middle + offset)) {
      offset = sum.descent(0.03);
      if (squared_length(offset) > reach2 || !keeps_shape(middle + offset)) return false;
    }
    if (sum.at(offset) > 0.6 * sum.planes) return false;
    const Probe probe = field_.probe(middle + offset);
    if (!stays_close(probe)) return false;

    vertices_[kept] = {probe, sum.moved(offset), true};
    for (const Wedge& wedge : other_fan_) {
      triangles_[wedge.corner / 3][wedge.corner % 3] = kept;
      if (has(wedge, kept)) triangles_[wedge.corner / 3][0] = no_index;
    }
    next_[other_fan_.back().corner] = states_[kept].first;
    states_[kept] = {std::exchange(states_[lost].first, no_index), 0, sweep_, 0};
    for (const Wedge& wedge : ring_) states_[wedge.from].cost = 0;
    return true;
  }

  static bool has(const Wedge& wedge, Index vertex) {
    return wedge.from == vertex || wedge.to == vertex;
  }
  static double square(double x) { return x * x; }

  /// Whether the triangles of `ring_`, with their corner at `hub`, still face out and have a width.
  TROPISM_NOINLINE TROPISM_FLATTEN bool keeps_shape(const Vec3& hub) const {
    const double least_width2 = square(field_.parts.least_slack() / 4);
    for (const Wedge& wedge : ring_) {
      const Probe& old = vertices_[triangles_[wedge.corner / 3][wedge.corner % 3]].probe;
      const Probe &b = vertices_[wedge.from].probe, &c = vertices_[wedge.to].probe;
      const Vec3 base = c.at - b.at, now = cross(base, hub - b.at),
                 before = cross(base, old.at - b.at);
      const double size2 = squared_length(now), old_size2 = squared_length(before);
      const double agreement = dot(now, before);
      if (agreement <= 0 || square(agreement) < 0.1 * size2 * old_size2) {
        // A sliver may face any way, so it is enough to agree with the surface.
        const double least =
            (std::min)({dot(now, old.normal), dot(now, b.normal), dot(now, c.normal)});
        if (least <= 0 || square(least) < 0.5 * size2) return false;
      } else if (const Vec3 out = old.normal + b.normal + c.normal;
                 dot(now, out) <= 0 && dot(before, out) > 0) {
        return false;
      }
      const double longest2 = (std::max)(
          {squared_length(base), squared_length(hub - b.at), squared_length(hub - c.at)});
      if (size2 < least_width2 * longest2 && size2 < old_size2) return false;
    }
    return true;
  }

  TROPISM_NOINLINE bool stays_close(const Probe& hub) {
    const auto is_near = [&](const Wedge& wedge) {
      return is_close(field_, hub, vertices_[wedge.from].probe, vertices_[wedge.to].probe);
    };
    if (!is_close(field_, hub) || !std::all_of(ring_.begin(), ring_.end(), is_near)) return false;
    tubes_.clear();
    const auto list_tubes = [&](const Vec3& point) {
      for (const Index index : field_.list_at(point))
        if (std::find(tubes_.begin(), tubes_.end(), index) == tubes_.end() &&
            field_.parts.all[index].kind == Part::Kind::tube)
          tubes_.push_back(index);
    };
    list_tubes(hub.at);
    for (const Wedge& wedge : ring_) list_tubes((hub.at + place(wedge.from) * 2) / 3);
    for (const Wedge& wedge : ring_) {
      const Probe &b = vertices_[wedge.from].probe, &c = vertices_[wedge.to].probe;
      for (const Index index : tubes_) {
        const bool is_known = index == hub.part && index == b.part && index == c.part;
        if (!is_known && cuts_into(field_.parts, field_.parts.all[index], {hub.at, b.at, c.at}))
          return false;
      }
    }
    return true;
  }

  /// Moves a vertex in or out, so that its triangles hold as much as the true surface does.
  void balance(Index vertex) {
    const auto excess = [&](const Probe& probe) {
      return probe.value +
             (!probe.is_round ? 0 : Parts::swell_share * field_.parts.error_at(probe.radius));
    };
    gather(vertex, ring_);
    Patch::Vertex& own = vertices_[vertex];
    Vec3 normal = Vec3::Zero();
    double area = 0, volume = 0;
    for (const Wedge& wedge : ring_) {
      const Probe &a = own.probe, &b = vertices_[wedge.from].probe, &c = vertices_[wedge.to].probe;
      const Vec3 facing = cross(b.at - a.at, c.at - a.at);
      const Probe centre = field_.probe((a.at + b.at + c.at) / 3);
      normal += facing;
      area += length(facing);
      volume += length(facing) * ((excess(a) + excess(b) + excess(c)) / 12 + 0.75 * excess(centre));
    }
    const double slack = field_.slack_at(own.probe);
    if (!(std::abs(volume) > 0.04 * slack * area)) return;
    const double rise = (std::min)(-1.5 * volume / area, 0.95 * slack - own.probe.value);
    const Vec3 offset = unit(normal) * rise;
    const Probe probe = field_.probe(own.probe.at + offset);
    if (keeps_shape(probe.at) && stays_close(probe)) own = {probe, own.quadric.moved(offset), true};
  }

  const UnionField& field_;
  std::vector<Patch::Vertex>& vertices_;
  std::vector<Mesh::Triangle>& triangles_;
  std::vector<State> states_;
  std::vector<Index> next_, living_, tubes_;
  Fan fan_, other_fan_, ring_;
  std::vector<std::pair<double, Index>> costs_;
  Index sweep_ = 0, mark_ = 0;
};

}  // namespace tropism::detail::solids
