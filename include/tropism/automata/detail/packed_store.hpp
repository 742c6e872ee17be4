#pragma once
// The bit-parallel path for rows and cubes: 64 cells of a row to a word, in planes as
// word_rule.hpp describes. The bits past the end of a row are 0.

#include <tropism/automata/detail/boxed_cells.hpp>
#include <tropism/automata/detail/word_rule.hpp>
#include <tropism/automata/wolfram_rule.hpp>

namespace tropism::detail {

class PackedStore {
 public:
  using State = std::uint8_t;

  void configure(const auto& rule) { planes_ = planes_for(rule.states); }

  void reset(std::size_t width, std::size_t rows) {
    width_ = width;
    words_.assign(rows * row_words() * planes_, 0);
  }

  bool holds(std::size_t width, std::size_t rows) const {
    if (width_ != width || words_.size() != rows * row_words() * planes_) return false;
    for (std::size_t at = 0; at < words_.size(); ++at) {
      if ((words_[at] & ~inside(at / planes_ % row_words())) != 0) return false;
      if (at % planes_ != 0 && (words_[at] & words_[at - at % planes_]) != 0) return false;
    }
    return true;
  }

  State get(std::size_t column, std::size_t row) const {
    const std::uint64_t* planes = &words_[place_of(column / 64, row)];
    unsigned bits = 0;
    for (std::size_t plane = 0; plane < planes_; ++plane)
      bits |= static_cast<unsigned>(planes[plane] >> column % 64 & 1) << plane;
    return state_of_planes(bits);
  }

  void set(std::size_t column, std::size_t row, State state) {
    std::uint64_t* planes = &words_[place_of(column / 64, row)];
    const unsigned bits = planes_of_state(state);
    for (std::size_t plane = 0; plane < planes_; ++plane)
      planes[plane] ^= (planes[plane] ^ all_if((bits >> plane & 1) != 0)) & std::uint64_t{1}
                                                                                << column % 64;
  }

  /// An elementary rule.
  void advance(const auto& lattice, const CellBox<1>& box, const Stepping& stepping) {
    const Line line = line_at(lattice, box, box.low);
    std::uint64_t outcomes[8];
    for (int i = 0; i < 8; ++i) outcomes[i] = all_if((lattice.rule().number >> i & 1) != 0);
    const auto pick = [](std::uint64_t by, std::uint64_t clear, std::uint64_t set) {
      return clear ^ ((clear ^ set) & by);
    };
    next_.resize(words_.size());
    stepping.parallel_for(words_.size(), [&](std::size_t begin, std::size_t end) {
      for (std::size_t word = begin; word < end; ++word) {
        const Three cells = read(line, word);
        const auto given_left = [&](const std::uint64_t* four) {
          return pick(cells.centre, pick(cells.right, four[0], four[1]),
                      pick(cells.right, four[2], four[3]));
        };
        next_[word] =
            pick(cells.left, given_left(outcomes), given_left(outcomes + 4)) & inside(word);
      }
    });
    words_.swap(next_);
  }

  /// A LifeRule with 26 neighbours.
  void advance(const auto& lattice, const CellBox<3>& box, const Stepping& stepping) {
    const WordRule rule(lattice.rule());
    next_.resize(words_.size());
    stepping.parallel_for(box.rows(), [&](std::size_t begin, std::size_t end) {
      for (std::size_t row = begin; row < end; ++row) {
        const CellIndex<3> site = box.site_at(0, row);
        Line lines[9];
        for (int i = 0; i < 9; ++i)
          lines[i] = line_at(lattice, box, {site[0], site[1] + i % 3 - 1, site[2] + i / 3 - 1});
        for (std::size_t word = 0; word < row_words(); ++word) step_cubes(rule, lines, word, row);
      }
    });
    words_.swap(next_);
  }

  void fields(auto& field) {
    field("width", width_);
    field("words", words_);
  }

 private:
  /// A row of plane 0, or, with no `words`, a row outside the box that is all `beyond`.
  struct Line {
    const std::uint64_t* words = nullptr;
    std::uint64_t beyond = 0, before = 0, after = 0;  ///< the last two are the bits past its ends
  };
  struct Fading {
    const std::uint64_t* now;
    std::uint64_t* next;

    void load(std::uint64_t& word, std::size_t plane) const { word = now[plane]; }
    void store(std::uint64_t word, std::size_t plane) const { next[plane] = word; }
  };
  struct Three {
    std::uint64_t left, centre, right;
  };

  std::size_t row_words() const { return (width_ + 63) / 64; }
  std::size_t place_of(std::size_t word, std::size_t row) const {
    return (row * row_words() + word) * planes_;
  }
  std::uint64_t inside(std::size_t word) const {
    return low_bits(static_cast<int>((std::min)(width_ - 64 * word, std::size_t{64})));
  }

  template <int Dim>
  Line line_at(const auto& lattice, const CellBox<Dim>& box, CellIndex<Dim> site) const {
    const CellIndex<Dim> periods = periods_of(lattice.edges(), coordinates_of(lattice.size()));
    if (!box.contains(site)) site = wrapped(site, periods);
    const std::uint64_t beyond = all_if(has_live_border(lattice.edges()));
    if (!box.contains(site)) return {nullptr, beyond};
    const std::size_t row = box.row_of(site);
    if (periods[0] == 0) return {&words_[place_of(0, row)], 0, beyond & 1, beyond & 1};
    return {&words_[place_of(0, row)], 0, get(width_ - 1, row) == 1, get(0, row) == 1};
  }

  TROPISM_INLINE Three read(const Line& line, std::size_t word) const {
    if (line.words == nullptr) return {line.beyond, line.beyond, line.beyond};
    const std::uint64_t centre = line.words[word * planes_];
    const std::uint64_t before = word == 0 ? line.before : line.words[(word - 1) * planes_] >> 63;
    const std::uint64_t after = word + 1 == row_words() ? line.after << (width_ - 1) % 64
                                                        : line.words[(word + 1) * planes_] << 63;
    return {centre << 1 | before, centre, centre >> 1 | after};
  }

  void step_cubes(const WordRule& rule, const Line* lines, std::size_t word, std::size_t row) {
    using Sum = BitSum<std::uint64_t>;
    std::uint64_t count[5] = {};
    for (int layer = 0; layer < 9; layer += 3) {
      const auto along = [&](int i) {
        const Three cells = read(lines[i], word);
        return Sum(cells.left, cells.right, i == 4 ? 0 : cells.centre);
      };
      Sum a = along(layer), b = along(layer + 1), c = along(layer + 2);
      Sum low(a.ones, b.ones, c.ones);
      Sum high(a.twos, b.twos, c.twos);
      Sum ones(count[0], low.ones, 0);
      Sum twos(count[1], low.twos, high.ones);
      Sum carried(twos.ones, ones.twos, 0);
      Sum fours(count[2], high.twos, twos.twos);
      Sum carried_again(fours.ones, carried.twos, 0);
      Sum eights(count[3], fours.twos, carried_again.twos);
      count[0] = ones.ones, count[1] = carried.ones, count[2] = carried_again.ones;
      count[3] = eights.ones, count[4] |= eights.twos;
    }
    const std::size_t at = place_of(word, row);
    Fading fading{&words_[at], &next_[at]};
    std::uint64_t alive = 0;
    rule.decide<5>(alive, words_[at], count);
    rule.fade(fading, words_[at], alive);
    next_[at] = alive & inside(word);
  }

  std::size_t width_ = 0, planes_ = 1;
  std::vector<std::uint64_t> words_, next_;
};

}  // namespace tropism::detail
