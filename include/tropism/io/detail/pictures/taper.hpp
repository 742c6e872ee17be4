#pragma once

#include <bit>
#include <tropism/core/scene.hpp>
#include <tropism/detail/buffer.hpp>
#include <tropism/geometry/math.hpp>
#include <tropism/random/detail/mix.hpp>

namespace tropism::detail {

/// A scene in which segments thicken towards their roots. A segment's parent is the first earlier
/// one that ends where it starts. Its weight is multiplied by (1 + its descendants)^exponent, over
/// the mean of that. player/web/shown.js does the same for each frame.
class TaperedScene {
 public:
  TROPISM_COLD TaperedScene(const Scene& scene, double exponent) : scene_(scene) {
    if (exponent == 0) return;
    const Buffer<std::size_t> parents = find_parents();
    factors_.assign(parents.size(), 1);
    for (std::size_t i = parents.size(); i-- > 0;) {
      if (parents[i] != 0) factors_[parents[i] - 1] += factors_[i];
      factors_[i] = exponential(exponent * logarithm(factors_[i]));
      mean_ += factors_[i] / static_cast<double>(parents.size());
    }
  }

  TROPISM_COLD void for_each(Scene::Visitor visit) const {
    if (factors_.empty()) return scene_.for_each(visit);
    std::size_t next = 0;
    scene_.for_each([&](Figure figure, const FigureOrigin& origin) {
      if (figure.form == Form::segment)
        figure.style.weight *= static_cast<float>(factors_[next++] / mean_);
      visit(figure, origin);
    });
  }

 private:
  /// For each segment, its parent's number from 1, or 0.
  Buffer<std::size_t> find_parents() const {
    struct End {
      std::uint64_t digest;
      std::size_t segment;
    };
    Buffer<End> ends;  // an open hash table, at most two thirds full
    std::size_t count = 0;
    scene_.for_each([&](const Figure& figure, const FigureOrigin&) {
      count += figure.form == Form::segment ? 1 : 0;
    });
    ends.assign(count + count / 2 + 1, {});
    const auto end_at = [&ends](const Vec3& point) -> End& {
      std::uint64_t digest = 0;
      for (int axis = 0; axis < 3; ++axis)
        digest = mix(digest, std::bit_cast<std::uint64_t>(point[axis] + 0.0));
      std::size_t slot = digest % ends.size();
      while (ends[slot].segment != 0 && ends[slot].digest != digest)
        slot = (slot + 1) % ends.size();
      ends[slot].digest = digest;
      return ends[slot];
    };
    Buffer<std::size_t> parents;
    parents.reserve(count);
    scene_.for_each([&](const Figure& figure, const FigureOrigin&) {
      if (figure.form != Form::segment) return;
      parents.push(end_at(figure.points[0]).segment);
      End& end = end_at(figure.points[1]);
      if (end.segment == 0) end.segment = parents.size();
    });
    return parents;
  }

  const Scene& scene_;
  Buffer<double> factors_;
  double mean_ = 0;
};

}  // namespace tropism::detail
