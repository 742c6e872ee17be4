#pragma once
// From a drawing to a floor plan: its scale, its exits, and the walls that they open.

#include <tropism/adapters/detail/drawings/parse.hpp>
#include <tropism/adapters/floor_plan.hpp>

namespace tropism::detail::drawings {

class PlanReader {
 public:
  PlanReader(std::string name, std::string_view bytes, DrawingSettings reading)
      : name_(std::move(name)), bytes_(bytes), reading_(std::move(reading)) {
    reading_.walls = true;
  }

  FloorPlan read(const FloorPlanSettings& settings) {
    FloorPlan plan(building_of(read_walls(), settings.solid));
    const std::string layer = settings.exits.empty() ? "exits" : settings.exits;
    std::vector<Segment2> exits = read_exits(plan.building_, layer, !settings.exits.empty());
    try {
      const std::string none =
          join({"it has no lines on the layer '", excerpt(layer), "'",
                layers_.empty() ? "" : " (its layers are " + layers_ + ")", ", so "});
      if (exits.empty() && plan.building_.has_floor()) {
        exits = {assumed_exit(plan.building_.drawn())};
        note(join({none, "an exit 1 m wide is assumed at ", place_of(exits[0])}));
      } else if (exits.empty()) {
        note(none + "people leave by the gaps in its walls");
      }
      open(plan, exits);
      plan.summary_ = summary_of(plan);
      return plan;
    } catch (const Error& error) {
      fail({name_, ": ", error.what()});
    }
  }

 private:
  /// An exit opens the walls that are this close beside it.
  static constexpr double reach = 0.5;

  static double rounded(double value) { return std::round(value * 100) / 100 + 0.0; }

  static std::string three_figures(double value) {
    char digits[40];
    char* const end = std::to_chars(digits, digits + 40, value, std::chars_format::general, 3).ptr;
    return value >= 999 ? join({std::round(value)}) : std::string(digits, end);
  }

  static Vec2 middle_of(const Segment2& line) { return (line.a + line.b) / 2; }

  static std::string place_of(const Segment2& line) {
    return place_text(Vec2(rounded(middle_of(line)[0]), rounded(middle_of(line)[1])));
  }

  void note(const std::string& sentence) const {
    if (reading_.note) reading_.note(name_ + ": " + sentence);
  }

  /// For a second look at the file, whose notes have been given.
  DrawingSettings quietly() const {
    DrawingSettings settings = reading_;
    settings.note = [](const std::string&) {};
    return settings;
  }

  std::string scale_advice() const {
    DrawingSettings believing = quietly();
    believing.unit = 0;
    const double own = parse(name_, bytes_, believing, [](auto& all) { return all.unit(); });
    return join({"`unit` is the true millimetres in one of the file's units: give ",
                 three_figures(50 * own), " if it is drawn at 1:50, ", three_figures(100 * own),
                 " at 1:100, ", three_figures(200 * own), " at 1:200, 1000 if its numbers are ",
                 "metres, or 1 if they are millimetres"});
  }

  /// In metres.
  Region read_walls() {
    DrawingSettings settings = reading_;
    // An exit retraces the wall that it is in, and a wall drawn twice is no different.
    if (reading_.note)
      settings.note = [this](const std::string& text) {
        if (!text.starts_with(name_ + ": passed over duplicates")) reading_.note(text);
      };
    double unit = 0;
    const Region drawn = parse(name_, bytes_, settings, [&](auto& outlines) {
      unit = outlines.unit();
      layers_ = outlines.layers();
      return outlines.region();
    });
    const double size = extent_of(drawn).maxCoeff();
    const bool is_on_paper = size < 2000 && reading_.unit == 0;
    if (is_on_paper) scale_ = size < 200 ? 1 : 0.1;
    const std::string across = join({three_figures(size * scale_), " m across, at a `unit` of ",
                                     three_figures(unit * scale_ * 1000)});
    if (size * scale_ < 1 || size * scale_ > Building::most_across)
      fail({name_, ": it is ", across, ", and not 1 to 1000 m; ", scale_advice()});
    if (is_on_paper)
      note(join({"it is only ", three_figures(size), " mm on paper, so it is taken as ", across,
                 "; ", scale_advice()}));
    return Region(scaled(drawn.loops()), scaled(drawn.walls()));
  }

  Loops scaled(Loops lines) const {
    for (Points& line : lines)
      for (Vec2& point : line) point *= scale_;
    return lines;
  }

  /// In metres.
  std::vector<Curve> read_lines(const DrawingSettings& settings) const {
    std::vector<Curve> lines =
        parse(name_, bytes_, settings, [](auto& outlines) { return outlines.chains(); });
    for (Curve& line : lines)
      for (Vec2& point : line.points) point *= scale_;
    return lines;
  }

  static std::vector<Segment2> edges_of(const Curve& line) {
    const Points& points = line.points;
    std::vector<Segment2> edges;
    for (std::size_t i = line.is_closed ? 0 : 1; i < points.size(); ++i)
      edges.push_back({points[(i + points.size() - 1) % points.size()], points[i]});
    std::erase_if(edges, [](const Segment2& edge) { return coincide(edge.a, edge.b); });
    return edges;
  }

  /// Outlines that abut make one floor, which has lost the wall between them.
  Building with_shared_walls(Building building) const {
    if (!building.has_floor()) return building;
    const Region& drawn = building.drawn();
    const auto is_lost = [&](const Vec2& point) {
      return !drawn.nearest(point, 0.02) && drawn.contains(point);
    };
    Loops walls = drawn.walls();
    for (const Curve& line : read_lines(quietly())) {
      if (!line.is_closed || line.is_filled()) continue;
      for (const Segment2& edge : edges_of(line)) {
        const Vec2 span = edge.b - edge.a, inset = span * std::fmin(0.5, 0.1 / length(span));
        if (is_lost(edge.a + inset) || is_lost(middle_of(edge)) || is_lost(edge.b - inset))
          walls.push_back({edge.a, edge.b});
      }
    }
    if (walls.size() == drawn.walls().size()) return building;
    return {Region(drawn.loops(), std::move(walls)), false};
  }

  Building building_of(const Region& drawn, std::optional<bool> solid) const {
    try {
      return with_shared_walls(Building(drawn, solid));
    } catch (const Error& error) {
      fail({name_, ": ", error.what()});
    }
  }

  /// A thin closed shape is one exit, and one with floor all round it is a staircase.
  std::vector<Segment2> exits_of_shape(const Building& building,
                                       const std::vector<Segment2>& edges) const {
    const Segment2 longest =
        *std::max_element(edges.begin(), edges.end(), [](const Segment2& p, const Segment2& q) {
          return distance_between(p.a, p.b) < distance_between(q.a, q.b);
        });
    const Vec2 along = unit(Vec2(longest.b - longest.a)), side(-along[1], along[0]);
    Box2 box = empty_box();
    for (const Segment2& edge : edges)
      box = box.including(Vec2(dot(edge.a, along), dot(edge.a, side)));
    const Vec2 size = box.high - box.low, aside = side * (box.low[1] + size[1] / 2);
    const Segment2 door{aside + along * box.low[0], aside + along * box.high[0]};
    if (size[1] <= std::fmin(reach, size[0] / 2) + 1e-3) return {door};
    const auto faces_floor = [&](const Segment2& edge) {
      return building.is_indoors(middle_of(edge) +
                                 unit(Vec2(middle_of(edge) - middle_of(door))) * 0.1);
    };
    if (!std::all_of(edges.begin(), edges.end(), faces_floor))
      fail({name_, ": the exit at ", place_of(door),
            " is a closed shape that is neither thin nor clear of the walls; draw each exit as one "
            "line"});
    return edges;
  }

  std::vector<Segment2> read_exits(const Building& building, const std::string& layer,
                                   bool is_required) const {
    DrawingSettings settings = quietly();
    settings.layer = layer;
    std::vector<Curve> lines;
    try {
      lines = read_lines(settings);
    } catch (const Error&) {
      if (is_required) throw;
    }
    std::vector<Segment2> exits;
    for (const Curve& line : lines) {
      std::vector<Segment2> edges = edges_of(line);
      if (line.is_closed && !edges.empty()) edges = exits_of_shape(building, edges);
      exits.insert(exits.end(), edges.begin(), edges.end());
    }
    return exits;
  }

  /// In the longest outer wall that has room for one, clear of the walls that meet it.
  static Segment2 assumed_exit(const Region& drawn) {
    std::vector<Segment2> edges;
    const Region floor(drawn.loops());
    edges.reserve(floor.edge_count());
    for (std::size_t i = 0; i < floor.edge_count(); ++i) edges.push_back(floor.edge(i));
    std::stable_sort(edges.begin(), edges.end(), [](const Segment2& p, const Segment2& q) {
      return distance_between(p.a, p.b) > distance_between(q.a, q.b);
    });
    for (const Segment2& edge : edges)
      for (const double share : {0.5, 0.4, 0.6, 0.25, 0.75}) {
        const Vec2 middle = edge.a + (edge.b - edge.a) * share;
        const Vec2 along = unit(Vec2(edge.b - edge.a)), in(-along[1], along[0]);
        if (!drawn.nearest(Vec2(middle + in * 0.55), 0.5) &&
            !drawn.first_hit(Segment2{middle - in * 0.1, middle - in * 2 * Building::most_across}))
          return {middle - along / 2, middle + along / 2};
      }
    fail({"it has no room for an exit: draw one on the layer 'exits'"});
  }

  /// How far to one side an exit opens walls: further, if it must get through a thick one.
  static double depth_of(const Building& building, const Vec2& middle, const Vec2& side) {
    const Vec2 from = middle + side * reach;
    if (!building.is_solid(from)) return reach;
    const auto face = building.drawn().first_hit(Segment2{from, from + side * 3});
    return face ? reach + face->distance + 0.01 : reach;
  }

  /// `walls`, less what runs beside `door`, from `right` on its right to `left` on its left.
  static Region cut(const Region& walls, const Segment2& door, double right, double left) {
    const double width = distance_between(door.a, door.b);
    const Vec2 along = (door.b - door.a) / width;
    Loops lines;
    for (std::size_t i = 0; i < walls.edge_count(); ++i) {
      Segment2 edge = walls.edge(i);
      if (dot(edge.b - edge.a, along) < 0) std::swap(edge.a, edge.b);
      const double from = dot(edge.a - door.a, along), to = dot(edge.b - door.a, along);
      const auto at = [&](double distance) -> Vec2 {
        return edge.a + (edge.b - edge.a) * ((std::clamp(distance, from, to) - from) / (to - from));
      };
      const auto is_beside = [&] {
        const double aside = cross(along, Vec2(at(width / 2) - door.a));
        return aside >= -right && aside <= left;
      };
      if (to - from < 0.9 * distance_between(edge.a, edge.b) || to <= 0 || from >= width ||
          !is_beside()) {
        lines.push_back({edge.a, edge.b});
        continue;
      }
      if (from < -1e-3) lines.push_back({edge.a, at(0)});
      if (to > width + 1e-3) lines.push_back({at(width), edge.b});
    }
    return Region({}, std::move(lines));
  }

  /// Sets the plan's exits, goals and site.
  void open(FloorPlan& plan, const std::vector<Segment2>& exits) const {
    const Building& building = plan.building_;
    Region walls = building.drawn();
    Loops doors;
    for (const Segment2& door : exits) {
      const Vec2 middle = middle_of(door), along = unit(Vec2(door.b - door.a));
      const Vec2 side(-along[1], along[0]);
      const double left = depth_of(building, middle, side);
      const double right = depth_of(building, middle, -side);
      walls = cut(walls, door, right, left);
      const Vec2 to_left = side * (left + reach), to_right = -side * (right + reach);
      const bool is_left_in = building.is_indoors(middle + to_left);
      const bool is_right_in = building.is_indoors(middle + to_right);
      Vec2 out = is_left_in ? to_right : to_left;
      if (is_left_in == is_right_in || walls.first_hit(Segment2{middle, middle + out}))
        out = Vec2(0, 0);
      plan.goals_.push_back({door.a + out, door.b + out});
      doors.push_back({door.a, door.b});
    }
    if (walls.edge_count() == 0) fail({"it has exits, but no walls"});
    plan.exits_ = Region({}, std::move(doors));
    note_stray_exit(building, walls, exits);

    Box2 box = building.drawn().bounds();
    for (const Segment2& goal : plan.goals_) box = box.including(goal.a).including(goal.b);
    Loops lines = walls.walls();
    for (Points loop : walls.loops()) {
      loop.push_back(loop[0]);
      lines.push_back(std::move(loop));
    }
    plan.site_ = Region(Region(box.grown(2)).loops(), std::move(lines));
    if (!exits.empty()) return;
    const Region ring(box.grown(1));
    for (std::size_t i = 0; i < ring.edge_count(); ++i) plan.goals_.push_back(ring.edge(i));
  }

  void note_stray_exit(const Building& building, const Region& walls,
                       const std::vector<Segment2>& exits) const {
    for (const Segment2& door : exits) {
      const double gap = std::fmin(walls.nearest(door.a).distance, walls.nearest(door.b).distance);
      if (gap <= reach || building.is_indoors(middle_of(door), walls) ||
          building.is_solid(middle_of(door)))
        continue;
      return note(join({"the exit at ", place_of(door), " is outdoors, ", three_figures(gap),
                        " m from the nearest wall, so it opens none; draw it within ", reach,
                        " m of its wall"}));
    }
  }

  std::string summary_of(const FloorPlan& plan) const {
    const Building& building = plan.building_;
    const std::size_t count = plan.exits_.edge_count();
    double width = 0;
    for (const Points& door : plan.exits_.walls()) width += distance_between(door[0], door[1]);
    const std::string exits = count == 0 ? "no exits"
                                         : join({count, count == 1 ? " exit, " : " exits, in all ",
                                                 three_figures(width), " m wide"});
    return join({"the plan is ", three_figures(building.extent()[0]), " x ",
                 three_figures(building.extent()[1]), " m, with ",
                 building.has_floor() ? "" : "about ", three_figures(building.floor_area()),
                 " square metres of floor and ", exits, "; closed shapes are ",
                 building.has_floor() ? "the floor" : "solid",
                 layers_.empty() || !reading_.layer.empty() ? "" : "; its layers are " + layers_});
  }

  std::string name_;
  std::string_view bytes_;
  DrawingSettings reading_;
  std::string layers_;
  double scale_ = 0.001;  ///< metres in a millimetre of the drawing
};

}  // namespace tropism::detail::drawings
