#pragma once

#include <algorithm>
#include <tropism/io/detail/data/kind_names.hpp>
#include <tropism/io/detail/player/track.hpp>

namespace tropism::detail::player {

struct Curve {
  std::string name;
  std::vector<double> values;  ///< by frame; it may end early, and NaN is a gap
};

/// The numbers of members in each frame of a film.
class Census {
 public:
  /// `drawn` counts the members of each kind that showed. It serves if the scene knows no better.
  void add(const Scene& scene, std::size_t frame, const std::vector<KindCount>& drawn) {
    const bool is_known = !scene.kind_counts().empty();
    const std::vector<KindCount>& counts = is_known ? scene.kind_counts() : drawn;
    std::size_t agents = is_known ? 0 : scene.population();
    if (kinds_.size() < counts.size()) kinds_.resize(counts.size());
    for (std::uint32_t kind = 0; kind < kinds_.size(); ++kind) {
      const KindCount own = kind < counts.size() ? counts[kind] : KindCount{};
      distinct_kind_name(names_, scene, kind);
      note(kinds_[kind], frame, own.count);
      if (own.is_agent) agents += own.count;
    }
    note(population_, frame, agents);
  }

  void thin(const Thinning& thinning) {
    population_ = thinning.of(population_);
    for (std::vector<double>& counts : kinds_) counts = thinning.of(counts);
  }

  /// The agents together, and then each kind, unless it would only repeat that. A lone lattice or
  /// field is no population.
  std::vector<Curve> curves() const {
    std::vector<Curve> result;
    for (std::size_t kind = 0; kind < kinds_.size(); ++kind)
      if (is_several(kinds_[kind]) && kinds_[kind] != population_)
        result.push_back({names_[kind], kinds_[kind]});
    if (is_several(population_)) result.insert(result.begin(), {"population", population_});
    return result;
  }

 private:
  static void note(std::vector<double>& counts, std::size_t frame, std::size_t count) {
    counts.resize(frame);
    counts.push_back(static_cast<double>(count));
  }

  static bool is_several(const std::vector<double>& counts) {
    return std::any_of(counts.begin(), counts.end(), [](double count) { return count > 1; });
  }

  std::vector<double> population_;
  std::vector<std::vector<double>> kinds_;
  std::vector<std::string> names_;
};

}  // namespace tropism::detail::player
