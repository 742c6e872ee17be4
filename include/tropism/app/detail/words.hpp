#pragma once
// Options' values as text. Each reader throws an error that starts with the option's name.

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tropism::detail::app {

bool is_among(const auto& value, const auto& list) {
  return std::find(list.begin(), list.end(), value) != list.end();
}

/// As CLI11 reads a flag: a word such as "yes" or "disable", or whether an integer is above 0.
bool truth_of(const std::string& name, const std::string& word);
std::int64_t signed_of(const std::string& name, const std::string& word, std::int64_t largest);
std::uint64_t unsigned_of(const std::string& name, const std::string& word, std::uint64_t largest);
double real_of(const std::string& name, const std::string& word, double largest);

/// Red, green, blue and alpha, from "#rrggbb", "#rrggbbaa", or three or four numbers with commas.
std::array<float, 4> channels_of(const std::string& name, const std::string& word);
/// In hexadecimal, if that is exact.
std::string colour_text(const std::array<float, 4>& channels);

/// Such as "from 0 to 1" or "at least 2".
std::string range_text(double low, double high);
std::string joined(const std::vector<std::string>& words, std::string_view between);
/// Makes "max_speed", "MaxSpeed" or "Max speed" into "max-speed".
std::string dashed(std::string_view name);

}  // namespace tropism::detail::app
