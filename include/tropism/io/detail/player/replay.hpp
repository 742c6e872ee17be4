#pragma once

#include <tropism/io/detail/player/unpacked_image.hpp>
#include <tropism/io/film.hpp>
#include <tuple>

namespace tropism::detail::player {

/// One frame of a film at a time, as the source of a Scene. Lengths have passed through floats.
class Replay {
 public:
  explicit Replay(const Film& film) : reel_(FilmDoor::reel(film)) {
    // A figure starts a new track when its form changes, but it keeps its place in the scene.
    std::unordered_map<std::uint64_t, std::size_t> members, figures;  // their first tracks
    for (const Track& track : FilmDoor::tracks(film)) {
      const std::size_t index = lives_.size();
      const bool is_mark = reel_.layouts[track.layout].is_mark;
      const std::size_t member =
          is_mark ? 0 : 1 + members.try_emplace(track.key, index).first->second;
      const std::size_t figure = figures.try_emplace(track.identity, index).first->second;
      lives_.push_back({track.words[0], track.end, &track, member, figure});
    }
    std::sort(lives_.begin(), lives_.end(), [](const Life& a, const Life& b) {
      return std::tie(a.member, a.figure, a.track) < std::tie(b.member, b.figure, b.track);
    });
  }

  void go_to(std::size_t frame) {
    shown_.clear();
    for (const Life& life : lives_)
      if (life.first <= frame && frame < life.end)
        shown_.push_back({life.track, row_at(*life.track, frame)});
  }

  void for_each_figure(Scene::Visitor visit) const {
    std::vector<Vec3> points;
    for (const Shown& shown : shown_) show(*shown.track, shown.row, points, visit);
  }

  const Space& space() const { return reel_.space; }

 private:
  struct Life {
    std::uint32_t first, end;
    const Track* track;
    std::size_t member, figure;  ///< its place in a scene, where marks come first
  };

  struct Shown {
    const Track* track;
    const std::uint32_t* row;
  };

  static Colour colour_of(std::uint32_t rgba) {
    return Colour::hex(rgba >> 8, (rgba & 255) / 255.0);
  }

  /// The last row that starts at or before `frame`.
  const std::uint32_t* row_at(const Track& track, std::size_t frame) const {
    const std::size_t width = reel_.layouts[track.layout].columns.size();
    std::size_t low = 0;
    for (std::size_t end = track.words.size() / width; end - low > 1;) {
      const std::size_t middle = (low + end) / 2;
      (track.words[middle * width] <= frame ? low : end) = middle;
    }
    return &track.words[low * width];
  }

  void show(const Track& track, const std::uint32_t* row, std::vector<Vec3>& points,
            Scene::Visitor visit) const {
    const Layout& layout = reel_.layouts[track.layout];
    const std::uint32_t* word = row + 2;
    const auto next = [&word] { return static_cast<double>(std::bit_cast<float>(*word++)); };
    Figure figure{layout.form, layout.dimension, {}, 0, {colour_of(row[1]), next()}};
    points.assign(layout.point_count, Vec3::Zero());
    for (std::size_t i = 0; i < points.size(); ++i) {
      const bool is_direction = layout.form == Form::arrow && i == 1;
      for (int axis = 0; axis < layout.dimension; ++axis)
        points[i][axis] = next() + (is_direction ? 0 : reel_.anchor[axis]);
    }
    figure.points = points;
    if (radius_count(layout.form) > 0) figure.radius = next();
    if (radius_count(layout.form) > 1) figure.end_radius = next();
    figure.style.is_filled = layout.is_filled;
    figure.loop_ends = layout.loop_ends;
    figure.is_of_solid = layout.is_of_solid;
    const FigureOrigin origin{layout.kind, track.key, 0, layout.is_mark};
    if (layout.form != Form::image) return visit(figure, origin);
    show_image(figure, track.blobs[*word], origin, visit);
  }

  /// It is unpacked only if a cell is asked for, which most readings of a scene do not do.
  static void show_image(Figure figure, const std::string& packed, const FigureOrigin& origin,
                         Scene::Visitor visit) {
    BitReader heading(packed);
    const auto width = static_cast<int>(heading.get(16));
    const auto height = static_cast<int>(heading.get(16));
    std::vector<std::uint32_t> cells;
    const auto colour_at = [&](int x, int y) {
      if (cells.empty()) cells = unpacked_image(packed);
      const int index = y * width + x;
      return colour_of(cells[static_cast<std::size_t>(index)]);
    };
    const Vec3 &low = figure.points[0], &high = figure.points[1];
    const Image image{{Vec2(low[0], low[1]), Vec2(high[0], high[1])}, width, height, colour_at};
    figure.image = &image;
    visit(figure, origin);
  }

  const Reel& reel_;
  std::vector<Life> lives_;
  std::vector<Shown> shown_;
};

}  // namespace tropism::detail::player
