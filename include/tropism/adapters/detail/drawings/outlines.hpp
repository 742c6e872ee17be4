#pragma once
// From a drawing's curves to a region, or to paths.

#include <tropism/adapters/detail/drawings/duplicates.hpp>
#include <tropism/adapters/detail/drawings/network.hpp>
#include <tropism/adapters/detail/drawings/painting.hpp>
#include <tropism/adapters/drawing_settings.hpp>
#include <tropism/geometry/region.hpp>

namespace tropism::detail::drawings {

class Outlines {
 public:
  /// Throws if the drawing is empty.
  Outlines(Drawing drawing, const DrawingSettings& settings, Notes& notes)
      : curves_(std::move(drawing.curves)),
        clips_(std::move(drawing.clips)),
        layers_(std::move(drawing.layers)),
        unit_(drawing.unit),
        painting_(clips_, settings.max_points),
        settings_(settings),
        notes_(notes) {
    const auto is_spare = [](const Curve& curve) { return curve.paint == Paint::spare; };
    if (!std::all_of(curves_.begin(), curves_.end(), is_spare)) {
      notes.skip("backgrounds and unpainted shapes", count_shapes(is_spare));
      std::erase_if(curves_, is_spare);
    }
    if (curves_.empty()) fail({"it has no lines or shapes", notes.passed_over()});
    for (const Curve& curve : curves_) bounds_ = box_of(curve.points, bounds_);
    // Files round their numbers, and larger drawings more coarsely.
    const double size = diagonal(bounds_);
    gap_ = settings.gap > 0 ? settings.gap
                            : (std::min)(std::clamp(size / 10'000, 0.01, 10.0), size / 500);
  }

  const std::string& layers() const { return layers_; }
  double unit() const { return unit_; }

  /// Every curve, with loose ones joined.
  std::vector<Curve> chains() {
    std::vector<Curve> result = take_closed();
    for (Curve& chain : Network(std::move(curves_), gap_).take_chains())
      if (chain.points.size() > 1) result.push_back(std::move(chain));
    return result;
  }

  Region region() {
    const bool is_painted =
        std::any_of(curves_.begin(), curves_.end(), [](const Curve& c) { return c.is_filled(); });
    return is_painted ? painted_region() : nested_region();
  }

 private:
  std::size_t count_shapes(const auto& test) const {
    std::size_t count = 0;
    for (std::size_t i = 0; i < curves_.size(); ++i)
      count += test(curves_[i]) &&
               (i == 0 || !test(curves_[i - 1]) || curves_[i - 1].shape != curves_[i].shape);
    return count;
  }

  std::vector<Curve> take_if(const auto& test) {
    std::vector<Curve> taken;
    for (Curve& curve : curves_)
      if (test(curve)) taken.push_back(std::exchange(curve, {}));
    std::erase_if(curves_, [](const Curve& curve) { return curve.points.empty(); });
    return taken;
  }

  /// Leaves the open curves, with no two alike.
  std::vector<Curve> take_closed() {
    notes_.lose("clip paths on lines",
                count_shapes([&](const Curve& curve) { return painting_.may_be_clipped(curve); }));
    for (Curve& curve : curves_) {
      // A path that is closed after coming back to its start, give or take rounding.
      Points& points = curve.points;
      const double slack = (std::min)(gap_, distance_between(points[0], points[1]) / 20);
      if (points.size() > 3 && distance_between(points.front(), points.back()) <= slack) {
        points.pop_back();
        curve.is_closed = true;
      }
    }
    notes_.skip("duplicates", remove_duplicates(curves_, bounds_, gap_));
    return take_if([](const Curve& curve) { return curve.is_closed; });
  }

  static Loops lines_of(std::vector<Curve> curves, bool repeats_start) {
    Loops lines;
    for (Curve& curve : curves) {
      if (curve.is_closed && repeats_start) curve.points.push_back(curve.points.front());
      if (curve.points.size() > 1) lines.push_back(std::move(curve.points));
    }
    return lines;
  }

  /// A Region cannot tell which side of a hairline is inside.
  Loops without_slivers(Loops loops) {
    Box2 bounds = empty_box();
    for (const Points& loop : loops) bounds = box_of(loop, bounds);
    const auto is_sliver = [&](const Points& loop) {
      return ClipperGrid::is_sliver(loop, 4 * hairline(bounds));
    };
    notes_.skip("slivers", std::erase_if(loops, is_sliver));
    return loops;
  }

  Region finished(Region region) const {
    if (region.edge_count() == 0) fail({"its shapes enclose nothing", notes_.passed_over()});
    return region;
  }

  Region painted_region() {
    Loops loops = without_slivers(
        painting_.loops_of(take_if([](const Curve& curve) { return curve.is_filled(); })));
    if (settings_.walls) return finished(Region(std::move(loops), lines_of(chains(), true)));
    Region region(std::move(loops));
    notes_.lose("unfilled lines beside filled shapes",
                count_shapes([&](const Curve& curve) { return !retraces(region, curve); }));
    return finished(std::move(region));
  }

  Region nested_region() {
    std::vector<Curve> closed = take_closed();
    Network network(std::move(curves_), gap_);
    const Points open_ends = network.open_ends();
    for (Curve& loop : network.take_loops()) closed.push_back(std::move(loop));
    notes_.skip("duplicates", remove_duplicates(closed, bounds_, gap_));
    Filling filling = fill_loops(lines_of(std::move(closed), false), FillRule::even_odd);
    if (filling.crossing)
      notes_.assume(join({"outlines cross, as at ", place_text(*filling.crossing),
                          ", so where two overlap is outside"}));
    Region region(without_slivers(std::move(filling.loops)));

    std::vector<Curve> rest = network.take_chains();
    notes_.skip("duplicates",
                std::erase_if(rest, [&](const Curve& curve) { return retraces(region, curve); }));
    if (rest.empty()) return finished(std::move(region));
    if (!settings_.walls) refuse_open(open_ends, rest, region);
    return finished(Region(region.loops(), lines_of(std::move(rest), true)));
  }

  bool is_on(const Region& region, const Vec2& point) const {
    return region.edge_count() > 0 && region.nearest(point, gap_).has_value();
  }

  /// Whether a curve only goes over the region's boundary again.
  bool retraces(const Region& region, const Curve& curve) const {
    const Points& points = curve.points;
    for (std::size_t i = curve.is_closed ? 0 : 1; i < points.size(); ++i) {
      const Vec2& from = points[i == 0 ? points.size() - 1 : i - 1];
      for (const double share : {0.0, 0.31, 0.73, 1.0})
        if (!is_on(region, from + (points[i] - from) * share)) return false;
    }
    return true;
  }

  [[noreturn]] void refuse_open(Points ends, const std::vector<Curve>& rest,
                                const Region& region) const {
    constexpr std::size_t most_named = 8;
    std::erase_if(ends, [&](const Vec2& end) { return is_on(region, end); });
    const bool is_gap = !ends.empty();
    if (!is_gap)
      for (const Curve& curve : rest)
        ends.insert(ends.end(), {curve.points.front(), curve.points.back()});
    std::vector<std::string> names;
    for (std::size_t i = 0; i < ends.size() && i < most_named; ++i)
      names.push_back(place_text(ends[i]));
    fail({is_gap ? "an outline is not closed: it has open ends at "
                 : "lines branch off an outline at ",
          in_a_row(names, ends.size()), ", in mm; ",
          is_gap ? "join them, widen `gap`, " : "remove them, ",
          "choose a `layer`, or set `walls` to keep open lines"});
  }

  std::vector<Curve> curves_;
  std::vector<Clip> clips_;
  std::string layers_;
  double unit_;
  Painting painting_;
  const DrawingSettings& settings_;
  Notes& notes_;
  Box2 bounds_ = empty_box();
  double gap_;
};

}  // namespace tropism::detail::drawings
