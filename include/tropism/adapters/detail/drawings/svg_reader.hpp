#pragma once

#include <tropism/adapters/detail/drawings/layer_choice.hpp>
#include <tropism/adapters/detail/drawings/svg_shapes.hpp>
#include <tropism/adapters/detail/drawings/svg_styles.hpp>

namespace tropism::detail::drawings {

/// Draws an SVG, with the bottom left of its page at the origin.
class SvgReader {
 public:
  SvgReader(std::string_view text, const DrawingSettings& settings, Notes& notes,
            std::size_t& place)
      : settings_(settings),
        notes_(notes),
        document_(text, settings.max_bytes, place),
        styles_(document_, notes),
        choice_(settings.layer),
        pen_(settings, notes) {
    if (text.find("<?xml-stylesheet") != text.npos) notes.lose("style sheets in other files");
  }

  Drawing read() {
    for (const Element group : document_.groups) {
      const bool is_layer =
          group.parent() == document_.root || attribute_of(group, "inkscape:groupmode") == "layer";
      for (const char* name : layer_names) {
        if (!is_layer || attribute_of(group, name).empty()) continue;
        choice_.offer(attribute_of(group, name));
        break;
      }
    }
    Context context;
    context.is_chosen = !choice_.is_made();
    draw(document_.root, context);
    document_.blame({});
    choice_.require_found();
    const auto is_off_page = [this](const Curve& curve) {
      return curve.paint != Paint::spare && curve.clip == no_index &&
             !holds(page_->grown(diagonal(*page_) / 1000), box_of(curve.points));
    };
    if (page_ && std::any_of(pen_.curves.begin(), pen_.curves.end(), is_off_page))
      notes_.assume("what lies beyond the page is kept");
    if (has_pale_over_dark_) notes_.assume("white fills count as paint, not as holes");
    return {std::move(pen_.curves), std::move(clips_), unit_, choice_.listed()};
  }

 private:
  /// Inkscape's, Illustrator's, Affinity's, and everybody's.
  static constexpr const char* layer_names[] = {"inkscape:label", "data-name", "serif:id", "id"};

  struct Context {
    SvgSpace space;
    SvgStyle style;
    std::uint32_t clip = no_index;
    int depth = 0;
    bool is_chosen = true, is_in_clip = false;
    Element use = {};                   ///< if the element is its target
    const char* unsupported = nullptr;  ///< what applies to its shapes, but is not obeyed
  };

  struct KnownClip {
    Affine frame;
    std::uint32_t outer, clip;
  };

  void draw(Element element, const Context& parent) {
    const std::string_view name = document_.name_of(element);
    document_.spend(SvgDocument::size_of(element));
    if (is_one_of(name, {"", "defs", "title", "desc", "metadata", "style", "script", "clipPath",
                         "mask", "marker", "pattern", "filter", "linearGradient", "radialGradient",
                         "font", "view", "color-profile"}) ||
        (name == "symbol" && !parent.use))
      return;
    document_.blame(element);
    Context own = parent;
    own.use = {};
    SvgDocument::require_depth(++own.depth);
    own.style = styles_.of(element, parent.style);
    if (!parent.is_chosen) {
      for (const char* label : layer_names)
        own.is_chosen |= choice_.takes(attribute_of(element, label));
      own.style.values[SvgStyle::visibility] = {};
    } else if (own.style.is(SvgStyle::display, "none") ||
               (!own.is_in_clip && is_zero(own.style[SvgStyle::opacity]))) {
      return notes_.skip("hidden elements");
    } else if (choice_.is_made()) {
      for (const char* label : layer_names) choice_.takes(attribute_of(element, label));
    }
    if (!own.is_chosen && !is_one_of(name, {"svg", "g", "a", "switch"})) return;

    if (element == document_.root) open_page(own.space);
    apply_style(element, own);
    document_.blame(element);
    if (is_svg_shape(name)) return draw_shape(element, name, own);
    if (name == "use") return draw_use(element, own);
    if (!is_one_of(name, {"svg", "symbol", "g", "a", "switch"}))
      return notes_.lose(join({"<", excerpt(name), "> elements"}));
    if (name == "switch") return draw_switch(element, own);
    if (element != document_.root && (name == "svg" || name == "symbol")) {
      if (has_no_room(element, parent.use, own.space)) return notes_.skip("hidden elements");
      open_viewport(element, parent.use, own);
    }
    for (const Element child : element.children()) draw(child, own);
  }

  /// The reader has no language and no extensions, so it takes the first child that asks for none.
  void draw_switch(Element element, const Context& own) {
    constexpr const char* translations = "alternatives for particular languages";
    std::size_t passed = 0;
    for (const Element child : element.children()) {
      if (is_one_of(document_.name_of(child), {"", "title", "desc", "foreignObject"}) ||
          child.attribute("requiredExtensions"))
        continue;
      if (!child.attribute("systemLanguage")) {
        if (own.is_chosen) notes_.skip(translations, passed);
        return draw(child, own);
      }
      ++passed;
    }
    if (own.is_chosen) notes_.lose(translations, passed);
  }

  /// A share of a page whose size is not known is 0 too, but hides nothing.
  static bool has_no_room(Element element, Element use, SvgSpace space) {
    space.viewport = Vec2(1, 1);
    const Vec2 size = viewport_size(element, use, space);
    return size[0] == 0 || size[1] == 0;
  }

  static Vec2 viewport_size(Element element, Element use, const SvgSpace& space) {
    const auto side = [&](const char* name, SvgSpace::Way way) {
      const double its_own = space.size(element, name, way).value_or(space.viewport[way]);
      return space.size(use, name, way).value_or(its_own);
    };
    return {side("width", SvgSpace::across), side("height", SvgSpace::down)};
  }

  void open_page(SvgSpace& space) {
    const Element root = document_.root;
    const std::optional<SvgView> view = SvgView::from(attribute_of(root, "viewBox"));
    Vec2 size;  // in millimetres, or 0 if it is not known
    bool has_unit = false;
    for (const auto way : {SvgSpace::across, SvgSpace::down}) {
      const char* const name = way == SvgSpace::across ? "width" : "height";
      const std::string_view text = attribute_of(root, name);
      size[way] = space.size(root, name, way).value_or(0) * pixel;
      if (text.ends_with("mm")) size[way] = SvgScanner(name, text).number();  // without rounding
      has_unit |= size[way] > 0 && is_letter(text.back()) && !text.ends_with("px");
    }
    space.viewport = view ? view->size : Vec2(size / pixel);
    const double unit = settings_.unit > 0 ? settings_.unit : pixel;
    if (settings_.unit > 0 || (size[0] == 0 && size[1] == 0)) size = space.viewport * unit;
    if (view && size[0] == 0) size[0] = size[1] * view->size[0] / view->size[1];
    if (view && size[1] == 0) size[1] = size[0] * view->size[1] / view->size[0];
    unit_ = view ? size.cwiseQuotient(view->size).minCoeff() : unit;
    if (!has_unit && settings_.unit == 0)
      notes_.assume("it states no unit, so a pixel is taken as 1/96 inch");
    space.frame = Affine::flat(1, 0, 0, -1, 0, size[1]) *
                  (view ? view->fitted(size, attribute_of(root, "preserveAspectRatio"))
                        : Affine::scale(unit, unit));
    if (size[0] > 0 && size[1] > 0) page_ = Box2{Vec2(0, 0), size};
  }

  void open_viewport(Element element, Element use, Context& own) {
    SvgSpace& space = own.space;
    const Vec2 size = viewport_size(element, use, space);
    const Vec2 corner = space.pair(element, "x", "y");
    const bool overflows =
        own.style.is(SvgStyle::overflow, "visible") || own.style.is(SvgStyle::overflow, "auto");
    if (!overflows && size[0] > 0 && size[1] > 0) {
      own.clip = add_clip(own.clip, [&] {
        draw_rectangle(pen_, space.frame, corner, size);
        for (Curve& curve : pen_.curves) curve.paint = Paint::non_zero;
      });
    }
    const std::optional<SvgView> view = SvgView::from(attribute_of(element, "viewBox"));
    space.frame = space.frame * Affine::shift(corner[0], corner[1]);
    if (view && size[0] > 0 && size[1] > 0)
      space.frame = space.frame * view->fitted(size, attribute_of(element, "preserveAspectRatio"));
    space.viewport = view ? view->size : size;
  }

  void apply_style(Element element, Context& own) {
    const SvgStyle& style = own.style;
    SvgSpace& space = own.space;
    if (style.has(SvgStyle::font_size) && TextCursor::is_digit(style[SvgStyle::font_size][0]))
      space.font_size = SvgScanner("font-size", style[SvgStyle::font_size])
                            .size(space.font_size, space.font_size);
    if (style.has(SvgStyle::transform)) {
      const Vec2 origin = svg_origin(style[SvgStyle::transform_origin], space.viewport);
      space.frame = space.frame * Affine::shift(origin[0], origin[1]) *
                    svg_transform(style[SvgStyle::transform], space.viewport) *
                    Affine::shift(-origin[0], -origin[1]);
      if (style.has(SvgStyle::transform_box) && !style.is(SvgStyle::transform_box, "view-box"))
        own.unsupported = "shapes' transform-box";
    }
    if (document_.name_of(element) == "use") {
      const Vec2 offset = space.pair(element, "x", "y");
      space.frame = space.frame * Affine::shift(offset[0], offset[1]);
    }
    if (style.has(SvgStyle::mask)) own.unsupported = "shapes' masks";
    if (style.has(SvgStyle::clip_path)) apply_clip(own);
  }

  void apply_clip(Context& own) {
    const Element path = document_.referent(own.style[SvgStyle::clip_path]);
    if (own.is_in_clip || document_.name_of(path) != "clipPath" ||
        attribute_of(path, "clipPathUnits") == "objectBoundingBox") {
      own.unsupported = "clip paths that are missing, relative or inside others";
      return;
    }
    const auto known = known_clips_.find(path.internal_object());
    if (known != known_clips_.end() && known->second.outer == own.clip &&
        known->second.frame == own.space.frame) {
      own.clip = known->second.clip;
      return;
    }
    Context inside{own.space, styles_.of(path, {}), own.clip, own.depth + 1};
    SvgDocument::require_depth(inside.depth);
    apply_style(path, inside);
    inside.is_in_clip = true;
    const std::uint32_t clip = add_clip(inside.clip, [&] {
      for (const Element child : path.children()) draw(child, inside);
    });
    known_clips_[path.internal_object()] = {own.space.frame, own.clip, clip};
    own.clip = clip;
  }

  std::uint32_t add_clip(std::uint32_t outer, const auto& draw_outline) {
    std::vector<Curve> drawn = std::exchange(pen_.curves, {});
    draw_outline();
    clips_.push_back({std::exchange(pen_.curves, std::move(drawn)), outer});
    return static_cast<std::uint32_t>(clips_.size() - 1);
  }

  void draw_use(Element element, Context& own) {
    const Element target = document_.target_of(element);
    if (!target) return notes_.lose("<use> elements whose targets are not in the file");
    own.use = element;
    draw(target, own);
  }

  void draw_shape(Element element, std::string_view name, const Context& own) {
    const SvgStyle& style = own.style;
    if (style.is(SvgStyle::visibility, "hidden") || style.is(SvgStyle::visibility, "collapse"))
      return notes_.skip("hidden elements");
    const std::size_t first = pen_.curves.size();
    draw_svg_shape(pen_, element, name, own.space);
    const std::span<Curve> curves = std::span(pen_.curves).subspan(first);
    const Paint paint =
        own.is_in_clip ? rule_of(style, SvgStyle::clip_rule) : paint_of(element, style, curves);
    for (Curve& curve : curves) {
      curve.paint = paint;
      curve.shape = shape_count_;
      curve.clip = own.is_in_clip ? no_index : own.clip;
    }
    ++shape_count_;
    if (style.gives_geometry) notes_.lose("sizes and shapes given in CSS");
    if (own.unsupported != nullptr) notes_.lose(own.unsupported);
    for (const auto marker :
         {SvgStyle::marker, SvgStyle::marker_start, SvgStyle::marker_mid, SvgStyle::marker_end})
      if (style.has(marker)) return notes_.lose("shapes' markers");
  }

  static Paint rule_of(const SvgStyle& style, SvgStyle::Property rule) {
    return style.is(rule, "evenodd") ? Paint::even_odd : Paint::non_zero;
  }

  Paint paint_of(Element element, const SvgStyle& style, std::span<const Curve> curves) {
    const Ink fill = ink_of(style[SvgStyle::fill]);
    const bool is_stroked = style.has(SvgStyle::stroke) &&
                            !is_zero(style[SvgStyle::stroke_opacity]) &&
                            ink_of(style[SvgStyle::stroke]) != Ink::clear;
    if (fill == Ink::clear || is_zero(style[SvgStyle::fill_opacity]) ||
        std::none_of(curves.begin(), curves.end(), has_inside))
      return is_stroked ? Paint::line : Paint::spare;
    // A background would swallow whatever is drawn on it.
    if (!is_stroked && !has_dark_ && page_ &&
        (fill == Ink::pale || attribute_of(element, "width") == "100%")) {
      const std::optional<Box2> box = as_rectangle(curves);
      if (box && holds(box->grown(diagonal(*page_) / 1000), *page_)) return Paint::spare;
    }
    has_pale_over_dark_ |= fill == Ink::pale && has_dark_;
    has_dark_ |= fill != Ink::pale;
    return rule_of(style, SvgStyle::fill_rule);
  }

  const DrawingSettings& settings_;
  Notes& notes_;
  SvgDocument document_;
  SvgStyles styles_;
  LayerChoice choice_;
  double unit_ = 1;
  Pen pen_;
  std::optional<Box2> page_;
  std::vector<Clip> clips_;
  std::unordered_map<const void*, KnownClip> known_clips_;
  std::uint32_t shape_count_ = 0;
  bool has_dark_ = false, has_pale_over_dark_ = false;
};

}  // namespace tropism::detail::drawings
