#pragma once

#include <tropism/adapters/detail/drawings/pen.hpp>
#include <tropism/adapters/detail/drawings/svg_values.hpp>

namespace tropism::detail::drawings {

/// SVG's path commands, in an element's own coordinates.
class SvgPath {
 public:
  SvgPath(Pen& pen, const Affine& frame) : pen_(pen), frame_(frame) {}

  void move_to(const Vec2& point) { pen_.move_to(frame_.point(start_ = here_ = point)); }
  void line_to(const Vec2& point) { pen_.line_to(frame_.point(here_ = point)); }

  /// A command that follows starts from the same point.
  void close() {
    pen_.lift(true);
    move_to(start_);
  }

  /// Radii too short to reach grow until they do.
  void arc_to(Vec2 radii, double degrees, bool is_large, bool is_positive, const Vec2& end) {
    radii = Vec2(std::abs(radii[0]), std::abs(radii[1]));
    if (radii[0] == 0 || radii[1] == 0) return line_to(end);
    const Vec2 x = at_degrees(degrees);
    const Vec2 y(-x[1], x[0]);
    const Vec2 chord = (here_ - end) / 2;
    // Where the ellipse is the unit circle, `half` leads from the chord's middle to the start.
    Vec2 half(dot(chord, x) / radii[0], dot(chord, y) / radii[1]);
    double reach = length(half);
    if (reach < 1e-9) return line_to(end);
    if (reach > 1 - 1e-14) {
      radii *= reach;
      half /= std::exchange(reach, 1.0);
    }
    const double rise = std::sqrt((1 - reach) * (1 + reach));
    const Vec2 centre =
        Vec2(half[1], -half[0]) * ((is_large != is_positive ? rise : -rise) / reach);
    const Ellipse own{here_ - chord, x * radii[0], y * radii[1]};
    const double sweep = 2 * arctangent(reach, is_large ? -rise : rise);
    pen_.arc_to({frame_.point(own.at(centre)), frame_.direction(own.u), frame_.direction(own.v)},
                heading(Vec2(half - centre)), is_positive ? sweep : -sweep, frame_.point(end));
    here_ = end;
  }

  void draw(std::string_view data) {
    SvgScanner scanner("d", data == "none" ? "" : data);
    if (!scanner.is_done() && TextCursor::lower_case(scanner.peek()) != 'm') scanner.refuse("M");
    for (char command = 0, last = 0; !scanner.is_done(); last = TextCursor::lower_case(command)) {
      const char next = scanner.peek();
      if (std::string_view("mlhvcsqtaz").find(TextCursor::lower_case(next)) !=
          std::string_view::npos) {
        scanner.take(command = next);
      } else if (last == 'z' || is_letter(next)) {
        scanner.refuse("a command");
      } else if (last == 'm') {
        command = command == 'm' ? 'l' : 'L';
      }
      obey(command, last, scanner);
    }
    pen_.lift();
  }

 private:
  void obey(char command, char last, SvgScanner& scanner) {
    const char kind = TextCursor::lower_case(command);
    const Vec2 base = kind == command ? here_ : Vec2(0, 0);
    const auto point = [&]() -> Vec2 { return base + scanner.pair(); };
    const Vec2 mirrored = here_ + (here_ - control_);
    switch (kind) {
      case 'm': return move_to(point());
      case 'l': return line_to(point());
      case 'h': return line_to({base[0] + scanner.number(), here_[1]});
      case 'v': return line_to({here_[0], base[1] + scanner.number()});
      case 'c':
      case 's': {
        const Vec2 first = kind == 'c' ? point() : last == 'c' || last == 's' ? mirrored : here_;
        control_ = point();
        return cubic_to(first, control_, point());
      }
      case 'q':
      case 't': {
        control_ = kind == 'q' ? point() : last == 'q' || last == 't' ? mirrored : here_;
        const Vec2 end = point();
        return cubic_to(control_ + (here_ - control_) / 3, control_ + (end - control_) / 3, end);
      }
      case 'a': {
        const Vec2 radii = scanner.pair();
        const double degrees = scanner.number();
        const bool is_large = scanner.flag();
        const bool is_positive = scanner.flag();
        return arc_to(radii, degrees, is_large, is_positive, point());
      }
      default: return close();
    }
  }

  void cubic_to(const Vec2& b, const Vec2& c, const Vec2& end) {
    pen_.cubic_to(frame_.point(b), frame_.point(c), frame_.point(end));
    here_ = end;
  }

  Pen& pen_;
  const Affine& frame_;
  Vec2 start_ = Vec2(0, 0), here_ = Vec2(0, 0), control_ = Vec2(0, 0);
};

}  // namespace tropism::detail::drawings
