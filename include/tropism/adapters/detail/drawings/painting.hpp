#pragma once

#include <map>
#include <tropism/adapters/detail/drawings/filling.hpp>
#include <tropism/adapters/detail/drawings/notes.hpp>

namespace tropism::detail::drawings {

inline void append(Loops& loops, Loops more) {
  for (Points& loop : more) loops.push_back(std::move(loop));
}

/// Turns filled shapes into loops: each by its own rule, cut by its clips, and then all united.
class Painting {
 public:
  Painting(const std::vector<Clip>& clips, std::size_t max_points)
      : clips_(clips), outlines_(clips.size()), points_left_(max_points) {}

  /// Of the filled ones among `curves`.
  Loops loops_of(std::vector<Curve> curves) {
    std::map<std::uint32_t, std::vector<Loops>> shapes;  // by their clips
    Loops shape;
    for (std::size_t i = 0; i < curves.size(); ++i) {
      Curve& curve = curves[i];
      if (!curve.is_filled()) continue;
      shape.push_back(std::move(curve.points));
      if (i + 1 < curves.size() && curves[i + 1].shape == curve.shape) continue;
      const FillRule rule =
          curve.paint == Paint::even_odd ? FillRule::even_odd : FillRule::non_zero;
      shapes[curve.clip].push_back(fill_loops(std::exchange(shape, {}), rule).loops);
    }
    std::vector<Loops> groups;
    for (auto& [first_clip, members] : shapes) {
      Loops loops = united(std::move(members));
      for (std::uint32_t clip = first_clip; clip != no_index; clip = clips_[clip].outer) {
        if (surely_holds(clip, loops, 1e-9)) continue;
        append(loops, outline_of(clip));
        loops = fill_loops(std::move(loops), FillRule::twice).loops;
      }
      groups.push_back(std::move(loops));
    }
    return united(std::move(groups));
  }

  /// Whether a line may be cut short by a clip, which only fills obey.
  bool may_be_clipped(const Curve& curve) const {
    for (std::uint32_t clip = curve.clip; clip != no_index; clip = clips_[clip].outer)
      if (!surely_holds(clip, {&curve.points, 1}, 1e-3)) return true;
    return false;
  }

 private:
  static Loops united(std::vector<Loops> parts) {
    if (parts.size() == 1) return std::move(parts[0]);
    Loops all;
    for (Loops& part : parts) append(all, std::move(part));
    return fill_loops(std::move(all), FillRule::non_zero).loops;
  }

  /// Most clips are a frame round everything. `slack` is a share of its size.
  bool surely_holds(std::uint32_t clip, std::span<const Points> loops, double slack) const {
    const std::optional<Box2> frame = as_rectangle(clips_[clip].curves);
    return frame && std::all_of(loops.begin(), loops.end(), [&](const Points& loop) {
             return holds(frame->grown(slack * diagonal(*frame)), box_of(loop));
           });
  }

  const Loops& outline_of(std::uint32_t clip) {
    std::optional<Loops>& outline = outlines_[clip];
    if (!outline) outline = loops_of(clips_[clip].curves);
    for (const Points& loop : *outline) {
      if (loop.size() > points_left_) fail({"its clip paths are past `max_points` in all"});
      points_left_ -= loop.size();
    }
    return *outline;
  }

  const std::vector<Clip>& clips_;
  std::vector<std::optional<Loops>> outlines_;
  std::size_t points_left_;
};

}  // namespace tropism::detail::drawings
