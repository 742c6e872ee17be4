#pragma once

#include <tropism/adapters/detail/drawings/dxf_hatch.hpp>
#include <tropism/adapters/detail/drawings/dxf_index.hpp>
#include <tropism/adapters/detail/drawings/layer_choice.hpp>
#include <tropism/adapters/detail/drawings/notes.hpp>

namespace tropism::detail::drawings {

/// Draws model space. `place` is kept at the offset that an error should name, if any.
class DxfReader {
 public:
  DxfReader(std::string_view bytes, const DrawingSettings& settings, Notes& notes,
            std::size_t& place)
      : settings_(settings),
        notes_(notes),
        cursor_(bytes, place),
        index_(cursor_),
        choice_(settings.layer),
        pen_(settings, notes),
        curves_(pen_) {}

  Drawing read() {
    const double stated = settings_.unit > 0 ? settings_.unit : index_.unit();
    const double scale = stated > 0 ? stated : 1;
    if (stated == 0) notes_.assume("it states no unit, so lengths are taken as millimetres");
    double size = 0;
    for (DxfIndex::Block& section : index_.entities) size += index_.measure(section, cursor_);
    cursor_.blame(std::string_view::npos);
    if (size > static_cast<double>(settings_.max_bytes))
      fail({"its blocks expand to over ", settings_.max_bytes, " bytes; raise `max_bytes`"});

    for (const auto& [key, layer] : index_.layers) {
      choice_.offer(layer.name);
      choice_.takes(layer.name);
    }
    for (const DxfIndex::Block& section : index_.entities)
      draw_block(section, {Affine::scale(scale, scale, scale), "0", 0});
    pen_.curves.empty() ? draw_hatches() : notes_.lose("HATCH entities", hatches_.size());
    cursor_.blame(std::string_view::npos);
    choice_.require_found();
    if (curves_.highest - curves_.lowest > 1e-3)
      notes_.assume("it is not flat, so it is taken as seen from above");
    if (has_widths_) notes_.assume("polylines with a width are taken along their middles");
    return {std::move(pen_.curves), {}, scale, choice_.listed()};
  }

 private:
  struct Context {
    Affine frame;
    std::string_view layer;  ///< which entities on layer 0 take
    int depth;
  };

  struct Hatch {
    std::size_t offset;
    Affine frame;
  };

  /// Only for a drawing with nothing else, as they mostly shade outlines that are there already.
  void draw_hatches() {
    DxfRecord entity(cursor_);
    for (const Hatch& hatch : hatches_) {
      entity.cursor.seek(hatch.offset);
      entity.advance();
      draw_hatch(curves_, hatch.frame, entity);
    }
  }

  void draw_block(const DxfIndex::Block& block, const Context& context) {
    if (context.depth > deepest_nesting) fail({"blocks nest over ", deepest_nesting, " deep"});
    DxfRecord entity(cursor_);
    for (entity.cursor.seek(block.begin); entity.cursor.offset() < block.end;) {
      entity.advance();
      // The vertices met here are those of a polyline that was passed over.
      if (is_one_of(entity.type, {"VERTEX", "SEQEND", "VIEWPORT", "ATTDEF"})) continue;
      const std::string_view own = entity.text(8);
      const std::string_view layer = own.empty() || own == "0" ? context.layer : own;
      if (!is_wanted(entity, layer, context)) continue;
      entity.type == "INSERT" ? insert(entity, {context.frame, layer, context.depth + 1})
                              : draw(entity, context.frame);
    }
  }

  /// A block's entities may be on other layers than its insert, which hides them only if frozen.
  bool is_wanted(const DxfRecord& entity, std::string_view layer, const Context& context) {
    const bool is_insert = entity.type == "INSERT";
    const char* hidden = nullptr;
    choice_.offer(layer);
    if (choice_.is_made()) {
      if (!choice_.takes(layer) && !is_insert) return false;
    } else if (const auto found = index_.layers.find(in_lower_case(layer));
               found != index_.layers.end()) {
      const bool is_off = found->second.is_off || found->first == "defpoints";
      if (found->second.is_frozen || (is_off && !is_insert)) hidden = "entities on hidden layers";
    }
    if (entity.whole(60) == 1) hidden = "invisible entities";
    if (context.depth == 0 && entity.whole(67) == 1) hidden = "entities in paper space";
    if (hidden != nullptr) notes_.skip(hidden);
    return hidden == nullptr;
  }

  void insert(const DxfRecord& entity, const Context& inside) {
    const auto found = index_.blocks.find(in_lower_case(entity.text(2)));
    if (found == index_.blocks.end()) fail({"there is no block ", quoted_text(entity.text(2))});
    const DxfIndex::Block& block = found->second;
    if (block.is_external && block.begin == block.end)
      return notes_.lose("references to other drawings");
    const Vec3 at = entity.point_or_zero(10);
    const Affine grid = inside.frame * plane_of(entity) * Affine::shift(at[0], at[1], at[2]) *
                        Affine::turn(entity.number(50));
    const Affine cell =
        Affine::scale(entity.number(41, 1), entity.number(42, 1), entity.number(43, 1)) *
        Affine::shift(-block.base[0], -block.base[1], -block.base[2]);
    const Vec2 spacing(entity.number(44), entity.number(45));
    const int columns = DxfIndex::copies(entity, 70);
    const int rows = DxfIndex::copies(entity, 71);
    for (int row = 0; row < rows; ++row)
      for (int column = 0; column < columns; ++column)
        draw_block(block, {grid * Affine::shift(column * spacing[0], row * spacing[1]) * cell,
                           inside.layer, inside.depth});
  }

  void draw(DxfRecord& entity, const Affine& frame) {
    const std::string_view type = entity.type;
    if (type == "LINE") {
      for (const int code : {10, 11}) pen_.line_to(curves_.placed(frame, entity.point(code)));
    } else if (type == "CIRCLE" || type == "ARC") {
      draw_arc(entity, frame * plane_of(entity));
    } else if (type == "ELLIPSE") {
      draw_ellipse(entity, frame);
    } else if (type == "LWPOLYLINE") {
      for (const int code : {40, 41, 43}) has_widths_ |= entity.number(code) != 0;
      curves_.polyline(frame * plane_of(entity) * Affine::shift(0, 0, entity.number(38)),
                       DxfCurves::vertices_of(entity.tags, cursor_), (entity.whole(70) & 1) != 0);
    } else if (type == "POLYLINE") {
      draw_old_polyline(entity, frame);
    } else if (type == "SPLINE") {
      DxfCurves::Spline spline = DxfCurves::spline_of(entity.tags, cursor_, 41);
      spline.degree = entity.whole(71, 3);
      spline.is_closed = (entity.whole(70) & 1) != 0;
      curves_.spline(frame, spline);
      pen_.lift(spline.is_closed);
    } else if (type == "SOLID" || type == "TRACE") {
      const Affine plane = frame * plane_of(entity);
      for (const int code : {10, 11, entity.find(13) != nullptr ? 13 : 12, 12})
        pen_.line_to(curves_.placed(plane, entity.point(code)));
      pen_.lift(true);
    } else if (type == "HATCH") {
      hatches_.push_back({entity.start, frame});
    } else {
      notes_.lose(excerpt(type) + " entities");
    }
    pen_.lift();
  }

  void draw_arc(const DxfRecord& entity, const Affine& plane) {
    const double radius = std::abs(entity.needed(40));
    const Ellipse circle =
        curves_.placed(plane, entity.point(10), Vec3(radius, 0, 0), Vec3(0, radius, 0));
    if (entity.type == "CIRCLE") return pen_.whole(circle);
    const double from = entity.number(50);
    const double sweep = sweep_between(from, entity.number(51, 360), 360);
    sweep == 360 ? pen_.whole(circle) : curves_.arc_in_degrees(circle, from, sweep);
  }

  void draw_ellipse(const DxfRecord& entity, const Affine& frame) {
    const Vec3 major = entity.point(11);
    const Vec3 minor = cross(extrusion_of(entity), major) * entity.needed(40);
    const Ellipse ellipse = curves_.placed(frame, entity.point(10), major, minor);
    const double from = entity.number(41);
    const double to = entity.number(42, 2 * pi);
    // Files round 2 pi, to as few as three places.
    if (from == to || std::abs(std::abs(to - from) - 2 * pi) < 2e-4) return pen_.whole(ellipse);
    curves_.arc(ellipse, from, sweep_between(from, to, 2 * pi));
  }

  void draw_old_polyline(DxfRecord& entity, const Affine& frame) {
    enum { closed = 1, spatial = 8, mesh = 16 | 64, spline_frame = 16 };
    const int flags = entity.whole(70);
    if ((flags & mesh) != 0) return notes_.lose("meshes");
    for (const int code : {40, 41}) has_widths_ |= entity.number(code) != 0;
    const bool is_spatial = (flags & spatial) != 0;
    const Affine plane =
        is_spatial ? frame : frame * plane_of(entity) * Affine::shift(0, 0, entity.number(30));
    std::vector<DxfCurves::Vertex> vertices;
    for (entity.advance(); entity.type == "VERTEX"; entity.advance()) {
      if ((entity.whole(70) & spline_frame) != 0) continue;
      vertices.push_back({entity.point(10), is_spatial ? 0 : entity.number(42)});
      if (!is_spatial) vertices.back().point[2] = 0;
    }
    entity.cursor.seek(entity.start);
    curves_.polyline(plane, vertices, (flags & closed) != 0);
  }

  const DrawingSettings& settings_;
  Notes& notes_;
  DxfCursor cursor_;
  DxfIndex index_;
  LayerChoice choice_;
  Pen pen_;
  DxfCurves curves_;
  std::vector<Hatch> hatches_;
  bool has_widths_ = false;
};

}  // namespace tropism::detail::drawings
