#pragma once
// Which of a plotter's pens draws each colour.

#include <algorithm>
#include <map>
#include <set>
#include <tropism/io/detail/pictures/survey.hpp>

namespace tropism::detail {

/// A pen for each colour, numbered as they first appear. Opacity makes no difference to a pen.
class Pens {
 public:
  static constexpr std::size_t none = ~std::size_t{0};

  std::vector<std::uint32_t> colours;                    ///< of each pen, as 0xRRGGBBAA
  std::set<std::pair<std::size_t, std::uint32_t>> uses;  ///< each pen with each kind that uses it

  /// With more than `limit` colours, the most unlike get pens, and the rest take the nearest.
  Pens(const Scene& scene, std::size_t limit) {
    std::vector<std::uint32_t> seen;
    std::set<std::pair<std::uint32_t, std::uint32_t>> colours_and_kinds;
    scene.for_each([&](const Figure& figure, const FigureOrigin& origin) {
      const auto note = [&](const Figure& part) {
        const std::uint32_t colour = part.style.colour.packed() | 255;
        if (is_clear(part) || !colours_and_kinds.insert({colour, origin.kind}).second) return;
        if (pen_of_.insert({colour, 0}).second) seen.push_back(colour);
      };
      figure.form == Form::image ? for_each_run(*figure.image, note) : note(figure);
    });
    colours = seen.size() <= limit ? seen : most_unlike(seen, limit);
    for (auto& [colour, pen] : pen_of_)
      for (std::size_t other = 1; other < colours.size(); ++other)
        if (contrast(colour, colours[other]) < contrast(colour, colours[pen])) pen = other;
    for (const auto& [colour, kind] : colours_and_kinds) uses.insert({pen_for(colour), kind});
  }

  std::size_t colour_count() const { return pen_of_.size(); }

  /// `none` for a clear colour.
  std::size_t pen_for(std::uint32_t rgba) const {
    const auto found = (rgba & 255) == 0 ? pen_of_.end() : pen_of_.find(rgba | 255);
    return found == pen_of_.end() ? none : found->second;
  }

 private:
  static int contrast(std::uint32_t a, std::uint32_t b) {
    int sum = 0;
    for (const int shift : {8, 16, 24}) {
      const int gap = static_cast<int>(a >> shift & 255) - static_cast<int>(b >> shift & 255);
      sum += gap * gap;
    }
    return sum;
  }

  /// The first, and then again and again whichever is furthest from those chosen.
  static std::vector<std::uint32_t> most_unlike(const std::vector<std::uint32_t>& all,
                                                std::size_t count) {
    std::vector<std::uint32_t> chosen;
    std::vector<int> gaps(all.size(), 1 << 20);
    while (chosen.size() < count) {
      const auto furthest = std::max_element(gaps.begin(), gaps.end()) - gaps.begin();
      chosen.push_back(all[static_cast<std::size_t>(furthest)]);
      for (std::size_t i = 0; i < all.size(); ++i)
        gaps[i] = (std::min)(gaps[i], contrast(all[i], chosen.back()));
    }
    return chosen;
  }

  std::map<std::uint32_t, std::size_t> pen_of_;
};

}  // namespace tropism::detail
