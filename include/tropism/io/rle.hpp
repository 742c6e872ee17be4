#pragma once
// Writes Life patterns as the RLE that Golly opens. patterns.hpp reads them.

#include <tropism/automata/rule_text.hpp>
#include <tropism/io/detail/files/output_file.hpp>

namespace tropism {

namespace detail {

/// Joins equal symbols into runs, and breaks lines between runs.
class RleEncoder {
 public:
  static constexpr int end_of_row = -1;

  RleEncoder(std::string& text, bool two_states) : text_(text), two_states_(two_states) {}

  void add(int state, std::int64_t count) {
    if (count == 0) return;
    if (state != state_) flush();
    state_ = state;
    count_ += count;
  }

  void finish() {
    flush();
    put("!");
    text_ += '\n';
  }

 private:
  void flush() {
    if (count_ == 0) return;
    std::string run = count_ > 1 ? std::to_string(count_) : std::string();
    if (state_ > 24) run += static_cast<char>('p' + (state_ - 25) / 24);
    run += state_ == end_of_row ? '$'
           : two_states_        ? "bo"[state_]
           : state_ == 0        ? '.'
                                : static_cast<char>('A' + (state_ - 1) % 24);
    put(run);
    count_ = 0;
  }

  void put(std::string_view run) {
    if (column_ + run.size() > 70) text_ += '\n', column_ = 0;
    text_ += run;
    column_ += run.size();
  }

  std::string& text_;
  bool two_states_;
  int state_ = 0;
  std::int64_t count_ = 0;
  std::size_t column_ = 0;
};

}  // namespace detail

/// Its rule, grid and cells, with their position and generation.
inline std::string rle_text(const Life& life) {
  Box<2, std::int64_t> box{{0, 0}, {-1, -1}};
  life.for_each([&](const Site2& site, std::uint8_t) {
    const Vec<2, std::int64_t> at(site[0], site[1]);
    box = box.high[0] < box.low[0] ? decltype(box){at, at} : box.including(at);
  });
  const std::string generation =
      life.generation() == 0 ? "" : detail::join({" Gen=", life.generation()});
  std::string text = detail::join(
      {"#CXRLE Pos=", box.low[0] - life.size()[0] / 2, ",", box.low[1] - life.size()[1] / 2,
       generation, "\nx = ", box.high[0] - box.low[0] + 1, ", y = ", box.high[1] - box.low[1] + 1,
       ", rule = ", rule_text(settings_of(life)), "\n"});
  detail::RleEncoder encoder(text, life.rule().states == 2);
  std::int64_t x = box.low[0];
  std::int64_t y = box.low[1];
  life.for_each([&](const Site2& site, std::uint8_t state) {
    if (site[1] != y) x = box.low[0];
    encoder.add(detail::RleEncoder::end_of_row, site[1] - y);
    encoder.add(0, site[0] - x);
    encoder.add(state, 1);
    x = site[0] + 1, y = site[1];
  });
  encoder.finish();
  return text;
}

inline void write_rle(const FilePath& path, const Life& life) {
  const std::string text = rle_text(life);
  detail::OutputFile file(path);
  file.write(text);
  file.commit();
}

}  // namespace tropism
