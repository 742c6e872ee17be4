#pragma once
// The grammars inside SVG's attributes: numbers, lengths, transforms and colours.

#include <array>
#include <tropism/adapters/detail/drawings/affine.hpp>
#include <tropism/adapters/detail/drawings/words.hpp>
#include <tropism/detail/read_real.hpp>

namespace tropism::detail::drawings {

inline constexpr double pixel = 25.4 / 96;  ///< in millimetres

/// Reads a list whose items need nothing between them, as in "1.5.5-2e1".
class SvgScanner {
 public:
  /// `name` is the attribute's, for errors.
  SvgScanner(std::string_view name, std::string_view text) : name_(name), text_(text) {}

  bool is_done() {
    while (!text_.empty() && (TextCursor::is_blank(text_[0]) || text_[0] == ','))
      text_.remove_prefix(1);
    return text_.empty();
  }

  char peek() { return is_done() ? '\0' : text_[0]; }

  bool take(char wanted) {
    if (is_done() || text_[0] != wanted) return false;
    text_.remove_prefix(1);
    return true;
  }

  double number() {
    take('+');
    std::size_t end = at(0) == '-' ? 1 : 0;
    const auto digits = [&] {
      while (TextCursor::is_digit(at(end))) ++end;
    };
    digits();
    if (at(end) == '.') ++end, digits();
    const std::size_t sign = at(end + 1) == '+' || at(end + 1) == '-' ? 1 : 0;
    if (TextCursor::lower_case(at(end)) == 'e' && TextCursor::is_digit(at(end + 1 + sign)))
      end += 1 + sign, digits();
    const std::optional<double> value = read_real(text_.substr(0, end));
    if (!value) refuse("a number");
    text_.remove_prefix(end);
    return *value;
  }

  Vec2 pair() {
    const double x = number();
    return {x, number()};
  }

  bool flag() {
    if (take('0')) return false;
    if (!take('1')) refuse("0 or 1");
    return true;
  }

  /// The letters that follow at once, if any.
  std::string_view word() {
    std::size_t end = 0;
    while (is_letter(at(end)) || at(end) == '%') ++end;
    const std::string_view result = text_.substr(0, end);
    text_.remove_prefix(end);
    return result;
  }

  /// In pixels. `whole` is what 100% stands for.
  double size(double whole, double font_size = 16) {
    const double value = number();
    const std::string_view rest = text_;
    const std::string_view unit = word();
    const std::pair<std::string_view, double> units[] = {
        {"", 1},    {"px", 1},         {"mm", 1 / pixel}, {"cm", 10 / pixel}, {"q", 0.25 / pixel},
        {"in", 96}, {"pt", 96.0 / 72}, {"pc", 16},        {"em", font_size},  {"ex", font_size / 2},
        {"rem", 16}};
    if (unit == "%") return value / 100 * whole;
    for (const auto& [name, pixels] : units)
      if (spells(unit, name)) return value * pixels;
    text_ = rest;
    refuse("a unit of length");
  }

  double degrees() {
    const double value = number();
    const std::string_view unit = word();
    if (!is_one_of(unit, {"", "deg", "rad", "grad", "turn"})) refuse("a unit of angle");
    return value * (unit == "rad" ? 180 / pi : unit == "grad" ? 0.9 : unit == "turn" ? 360 : 1);
  }

  [[noreturn]] void refuse(const char* wanted) const {
    fail({"`", name_, "` needs ", wanted, " at ", text_.empty() ? "its end" : quoted_text(text_)});
  }

 private:
  char at(std::size_t index) const { return index < text_.size() ? text_[index] : '\0'; }

  std::string_view name_, text_;
};

/// The attribute, or CSS's property. `viewport` is what percentages are of.
inline Affine svg_transform(std::string_view text, const Vec2& viewport) {
  Affine result;
  SvgScanner scanner("transform", text == "none" ? "" : text);
  while (!scanner.is_done()) {
    const SvgScanner start = scanner;
    const std::string name = in_lower_case(scanner.word());
    if (!scanner.take('(')) start.refuse("a function");
    std::array<double, 6> v{};
    std::size_t count = 0;
    for (; !scanner.take(')'); ++count) {
      if (count == 6) scanner.refuse("a bracket");
      const bool is_angle = name.starts_with("skew") || (name == "rotate" && count == 0);
      const double whole =
          name.starts_with("scale") ? 1 : viewport[count > 0 || name.ends_with('y')];
      v[count] = is_angle ? scanner.degrees() : scanner.size(whole);
    }
    const auto is = [&](std::string_view wanted, std::size_t least, std::size_t most) {
      return name == wanted && (count == least || count == most);
    };
    const auto slope = [](double angle) { return at_degrees(angle)[1] / at_degrees(angle)[0]; };
    const auto step = [&] {
      if (is("matrix", 6, 6)) return Affine::flat(v[0], v[1], v[2], v[3], v[4], v[5]);
      if (is("translate", 1, 2) || is("translatex", 1, 1)) return Affine::shift(v[0], v[1]);
      if (is("translatey", 1, 1)) return Affine::shift(0, v[0]);
      if (is("scale", 1, 2)) return Affine::scale(v[0], v[count - 1]);
      if (is("scalex", 1, 1)) return Affine::scale(v[0], 1);
      if (is("scaley", 1, 1)) return Affine::scale(1, v[0]);
      if (is("skewx", 1, 1) || is("skew", 1, 2))
        return Affine::flat(1, slope(v[1]), slope(v[0]), 1, 0, 0);
      if (is("skewy", 1, 1)) return Affine::flat(1, slope(v[0]), 0, 1, 0, 0);
      if (!is("rotate", 1, 3)) start.refuse("a known function with its number of arguments");
      return Affine::shift(v[1], v[2]) * Affine::turn(v[0]) * Affine::shift(-v[1], -v[2]);
    };
    result = result * step();
  }
  return result;
}

/// A `transform-origin`, which is (0, 0) if it is empty.
inline Vec2 svg_origin(std::string_view text, const Vec2& viewport) {
  SvgScanner scanner("transform-origin", text);
  Vec2 origin = viewport * (text.empty() ? 0 : 0.5);
  for (int axis = 0; axis < 2 && !scanner.is_done(); ++axis) {
    const std::string_view word = scanner.word();
    if (word.empty()) origin[axis] = scanner.size(viewport[axis]);
    if (word == "left" || word == "right") origin[0] = word == "left" ? 0 : viewport[0];
    if (word == "top" || word == "bottom") origin[1] = word == "top" ? 0 : viewport[1];
  }
  return origin;
}

/// A `viewBox`: its corner and its size.
struct SvgView {
  Vec2 corner, size;

  static std::optional<SvgView> from(std::string_view text) {
    SvgScanner scanner("viewBox", text);
    if (scanner.is_done()) return std::nullopt;
    const SvgView view{scanner.pair(), scanner.pair()};
    if (!scanner.is_done() || view.size[0] <= 0 || view.size[1] <= 0)
      fail({"`viewBox` needs four numbers, the last two positive, not ", quoted_text(text)});
    return view;
  }

  /// Into a viewport at the origin, by the `preserveAspectRatio` that is `rule`.
  Affine fitted(const Vec2& viewport, std::string_view rule) const {
    const auto says = [rule](std::string_view word) { return rule.find(word) != rule.npos; };
    double x = viewport[0] / size[0];
    double y = viewport[1] / size[1];
    if (!says("none")) x = y = says("slice") ? (std::max)(x, y) : (std::min)(x, y);
    const double across = says("xMin") ? 0 : says("xMax") ? 1 : 0.5;
    const double down = says("YMin") ? 0 : says("YMax") ? 1 : 0.5;
    return Affine::shift(across * viewport[0], down * viewport[1]) * Affine::scale(x, y) *
           Affine::shift(-corner[0] - across * size[0], -corner[1] - down * size[1]);
  }
};

inline bool is_zero(std::string_view opacity) {
  const std::optional<double> value = read_real(take_until(opacity, "%"));
  return value && *value <= 0;
}

/// All that matters of a `fill` or a `stroke`.
enum class Ink { clear, pale, other };

inline Ink ink_of(std::string_view paint) {
  if (spells(paint, "none") || spells(paint, "transparent")) return Ink::clear;
  if (spells(paint, "white")) return Ink::pale;
  if (paint.starts_with('#')) {
    const std::size_t width = paint.size() > 5 ? 2 : 1;
    if (paint.size() == 1 + 4 * width && paint.ends_with(width == 1 ? "0" : "00"))
      return Ink::clear;
    for (std::size_t i = 1; i < paint.size() && i <= 3 * width; i += width)
      if (TextCursor::lower_case(paint[i]) < 'e') return Ink::other;
    return Ink::pale;
  }
  const std::string_view function = take_until(paint, "(");
  if (!is_one_of(function, {"rgb", "rgba", "hsl", "hsla"})) return Ink::other;
  bool is_pale = function[0] == 'r';
  for (int channel = 0; !paint.empty();) {
    std::string_view part = take_until(paint, " ,/)");
    if (part.empty()) continue;
    if (++channel == 4) return is_zero(part) ? Ink::clear : is_pale ? Ink::pale : Ink::other;
    const double least = part.ends_with('%') ? 87.5 : 224;
    is_pale = is_pale && read_real(take_until(part, "%")).value_or(0) >= least;
  }
  return is_pale ? Ink::pale : Ink::other;
}

}  // namespace tropism::detail::drawings
