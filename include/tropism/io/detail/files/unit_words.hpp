#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <tropism/automata/detail/text_cursor.hpp>

namespace tropism::detail {

inline std::string in_lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = TextCursor::lower_case(c);
  return lower;
}

/// The millimetres in a unit of length, given its symbol or its name in any letter case.
inline std::optional<double> millimetres_in_word(std::string_view word) {
  struct Unit {
    std::string_view spellings;
    double millimetres;
  };
  constexpr Unit units[] = {
      {" um \xC2\xB5m \xCE\xBCm micron microns micrometre micrometres micrometer micrometers ",
       0.001},
      {" mm millimetre millimetres millimeter millimeters ", 1},
      {" cm centimetre centimetres centimeter centimeters ", 10},
      {" dm decimetre decimetres decimeter decimeters ", 100},
      {" m metre metres meter meters ", 1000},
      {" km kilometre kilometres kilometer kilometers ", 1e6},
      {" in inch inches ", 25.4},
      {" ft foot feet ", 304.8},
      {" yd yard yards ", 914.4}};
  if (word.find(' ') != std::string_view::npos) return std::nullopt;
  const std::string wanted = ' ' + in_lower_case(word) + ' ';
  for (const Unit& unit : units)
    if (unit.spellings.find(wanted) != std::string_view::npos) return unit.millimetres;
  return std::nullopt;
}

}  // namespace tropism::detail
