#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <tropism/app/detail/words.hpp>
#include <tropism/detail/read_real.hpp>
#include <tropism/detail/text.hpp>
#include <tropism/io/detail/files/unit_words.hpp>

namespace tropism::detail::app {

namespace {

template <class Whole>
Whole whole_of(const std::string& name, const std::string& word, Whole least, Whole largest) {
  Whole value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error == std::errc::invalid_argument || end != word.data() + word.size())
    fail({name, " needs a whole number", least != 0 ? "" : ", 0 or more", ", not '", word, "'"});
  if (error != std::errc() || value < least || value > largest)
    fail({name, " ", word, " is out of range: it is too ",
          word[0] == '-' ? "far below 0" : "large"});
  return value;
}

float channel_of(unsigned byte) { return static_cast<float>(byte / 255.0); }
bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_lower(char c) { return c >= 'a' && c <= 'z'; }

}  // namespace

bool truth_of(const std::string& name, const std::string& word) {
  const std::string text = in_lower_case(word);
  for (const char* yes : {"true", "yes", "on", "enable", "t", "y", "+"})
    if (text == yes) return true;
  for (const char* no : {"false", "no", "off", "disable", "f", "n", "-"})
    if (text == no) return false;
  char* end = nullptr;
  const bool is_positive = std::strtoll(word.c_str(), &end, 10) > 0;
  if (end != word.c_str()) return is_positive;
  fail({name, " needs true or false, not '", word, "'"});
}

std::int64_t signed_of(const std::string& name, const std::string& word, std::int64_t largest) {
  return whole_of<std::int64_t>(name, word, -largest - 1, largest);
}

std::uint64_t unsigned_of(const std::string& name, const std::string& word, std::uint64_t largest) {
  return whole_of<std::uint64_t>(name, word, 0, largest);
}

double real_of(const std::string& name, const std::string& word, double largest) {
  const std::optional<double> value = read_real(word);
  if (value && !(std::isfinite(*value) && std::abs(*value) > largest)) return *value;
  // The shortest text of the largest float is a little above it.
  if (value && std::abs(*value) < largest * (1 + 0x1p-25)) return std::copysign(largest, *value);
  char* end = nullptr;
  errno = 0;
  const double nearest = std::strtod(word.c_str(), &end);
  if (!value && (errno != ERANGE || *end != '\0'))
    fail({name, " needs a number, not '", word, "'"});
  fail({name, " ", word, " is out of range: it is too ",
        std::abs(nearest) < 1 ? "near" : "far from", " 0"});
}

std::array<float, 4> channels_of(const std::string& name, const std::string& word) {
  std::array<float, 4> channels = {0, 0, 0, 1};
  std::size_t count = 0;
  bool is_good = true;
  if (word.find(',') == std::string::npos) {
    const std::string digits = word.substr(word.starts_with('#') ? 1 : 0);
    is_good = digits.size() == 6 || digits.size() == 8;
    for (; is_good && 2 * count < digits.size(); ++count) {
      unsigned byte = 0;
      const char* const first = &digits[2 * count];
      is_good = std::from_chars(first, first + 2, byte, 16).ptr == first + 2;
      channels[count] = channel_of(byte);
    }
  } else {
    for (std::size_t start = 0; is_good && start <= word.size(); ++count) {
      const std::size_t end = (std::min)(word.find(',', start), word.size());
      const double level = read_real(word.substr(start, end - start)).value_or(NAN);
      is_good = count < 4 && std::abs(level) < 1e30;
      if (is_good) channels[count] = static_cast<float>(level);
      start = end + 1;
    }
  }
  if (!is_good || count < 3)
    fail({name, " needs a colour, as in ff8000 or 1,0.5,0, not '", word, "'"});
  return channels;
}

std::string colour_text(const std::array<float, 4>& channels) {
  std::string digits = "#";
  std::vector<std::string> levels;
  bool is_exact = true;
  for (std::size_t i = 0; i < (channels[3] == 1 ? 3U : 4U); ++i) {
    const auto byte = static_cast<unsigned>(std::lround(channels[i] * 255) & 255);
    is_exact = is_exact && channel_of(byte) == channels[i];
    for (const unsigned digit : {byte / 16, byte % 16}) digits += "0123456789abcdef"[digit];
    levels.push_back(join({channels[i]}));
  }
  return is_exact ? digits : joined(levels, ",");
}

std::string range_text(double low, double high) {
  if (high == HUGE_VAL) return low == -HUGE_VAL ? "" : join({"at least ", low});
  return low == -HUGE_VAL ? join({"at most ", high}) : join({"from ", low, " to ", high});
}

std::string joined(const std::vector<std::string>& words, std::string_view between) {
  std::string text;
  for (const std::string& word : words) text.append(&word == words.data() ? "" : between) += word;
  return text;
}

std::string dashed(std::string_view name) {
  std::string text;
  char last = 0;
  for (const char c : name) {
    const bool is_letter = is_upper(c) || is_lower(c) || (c >= '0' && c <= '9') || (c & 0x80) != 0;
    const bool starts_word = !is_letter || (is_upper(c) && is_lower(last));
    if (starts_word && !text.empty() && text.back() != '-') text += '-';
    if (is_letter) text += c;
    last = c;
  }
  if (text.ends_with('-')) text.pop_back();
  return in_lower_case(text);
}

}  // namespace tropism::detail::app
