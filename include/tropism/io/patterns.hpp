#pragma once
// Life pattern files: RLE, plain-text pictures, Life 1.05 and 1.06, and macrocells, told apart by
// content.

#include <tropism/automata/rule_text.hpp>
#include <tropism/io/detail/patterns/macrocell.hpp>
#include <tropism/io/file_path.hpp>
#include <unordered_set>

namespace tropism {

struct PatternSettings {
  /// Replaces the file's rule and grid.
  std::optional<LifeSettings> rule = {};

  /// A file past one of these is refused before any cell is stored.
  std::size_t max_bytes = 256'000'000;
  std::uint64_t max_cells = 100'000'000;  ///< live ones
  /// Kilobytes of cells: one for each square of 64 x 64 that holds any, or more for Generations.
  std::size_t max_kilobytes = detail::TiledPlane::max_blocks;
};

namespace detail {

class PatternLoader {
 public:
  PatternLoader(std::string_view text, const PatternSettings& settings)
      : settings_(settings), lines_{text} {}

  /// Of the fault, after load() has thrown; 0 if it is in no one line.
  std::size_t line() const { return lines_.number; }

  TROPISM_COLD Life load() {
    const PatternHeading heading(lines_);
    lines_.number = settings_.rule ? 0 : heading.rule_line;
    life_ = settings_.rule         ? *settings_.rule
            : heading.rule.empty() ? LifeSettings{}
                                   : parse_rule(heading.rule);
    life_.rule.validate();
    if ((life_.rule.birth & 1) != 0)
      check_tiles(((life_.size[0] + std::int64_t{63}) / 64) *
                  ((life_.size[1] + std::int64_t{63}) / 64));
    Life life = make_life(life_);
    life.set_generation(heading.generation);
    if (heading.format == PatternFormat::macrocell) {
      lines_ = heading.body;
      tree_.emplace(lines_);
      lines_.number = 0;
      check_cells(static_cast<std::uint64_t>(tree_->population()));
    }

    read(heading, [this](const PatternRun& run) { survey(run); });
    const PatternPlace shift = {shift_along(heading, 0), shift_along(heading, 1)};
    read(heading, [&](const PatternRun& run) { check_place(run, shift); });
    read(heading, [&](const PatternRun& run) {
      const auto y = static_cast<int>(run.y + shift[1]);
      for (std::int64_t x = run.x + shift[0], end = x + run.count; x < end; ++x)
        life.set({static_cast<int>(x), y}, static_cast<std::uint8_t>(run.state));
    });
    return life;
  }

 private:
  void read(const PatternHeading& heading, PatternSink sink) {
    if (tree_) return tree_->for_each(sink);
    lines_ = heading.body;
    if (heading.format == PatternFormat::rle) {
      RleReader(life_.rule.states == 2, max_site, sink).read(lines_, heading.size[1]);
    } else if (heading.format == PatternFormat::list) {
      read_pattern_list(lines_, sink);
    } else {
      read_pattern_picture(lines_, heading.format == PatternFormat::blocks, sink);
    }
  }

  void survey(const PatternRun& run) {
    if (run.state >= life_.rule.states)
      fail({"state ", run.state, " is not one of the ", life_.rule.states, " states of the rule ",
            rule_text(life_)});
    check_cells(cells_ += static_cast<std::uint64_t>(run.count));
    low_ = {(std::min)(low_[0], run.x), (std::min)(low_[1], run.y)};
    end_ = {(std::max)(end_[0], run.x + run.count), (std::max)(end_[1], run.y + 1)};
  }

  /// From the file's coordinates to sites. Golly's origin is the middle of a bounded grid, and it
  /// centres the box that the header gives.
  std::int64_t shift_along(const PatternHeading& heading, std::size_t axis) const {
    const std::int64_t side = coordinates_of(life_.size)[axis];
    if (heading.position) return side / 2 + (*heading.position)[axis];
    if (side == 0 || cells_ == 0) return 0;
    if (heading.format != PatternFormat::rle && heading.format != PatternFormat::picture)
      return side / 2;
    const std::int64_t hint = heading.size[axis];
    if (hint >= end_[axis] && hint <= side) return side / 2 - hint / 2;
    return side / 2 - (end_[axis] - low_[axis]) / 2 - low_[axis];
  }

  void check_place(const PatternRun& run, const PatternPlace& shift) {
    const PatternPlace first = {run.x + shift[0], run.y + shift[1]};
    const PatternPlace last = {first[0] + run.count - 1, first[1]};
    for (std::size_t axis = 0; axis < 2; ++axis) {
      const int side = coordinates_of(life_.size)[axis];
      if (side != 0 && (first[axis] < 0 || last[axis] >= side))
        fail({"a live cell lies outside the grid of the rule ", rule_text(life_)});
      if (first[axis] < -max_site || last[axis] > max_site)
        fail({"a live cell is past the limit on size, ", max_site, " cells from the origin"});
    }
    check_tiles(run.count / 64);
    for (std::int64_t column = first[0] >> 6; column <= last[0] >> 6; ++column) {
      const std::int64_t tile = (first[1] >> 6) * (std::int64_t{1} << 32) + column;
      if (std::exchange(last_tile_, tile) == tile) continue;
      if (tiles_.insert(tile).second) check_tiles(static_cast<std::int64_t>(tiles_.size()));
    }
  }

  void check_cells(std::uint64_t count) const {
    if (count > settings_.max_cells)
      fail({"the pattern is past the limit on size, ", settings_.max_cells, " live cells"});
  }

  void check_tiles(std::int64_t count) const {
    const std::size_t limit = (std::min)(settings_.max_kilobytes, TiledPlane::max_blocks);
    if (count > static_cast<std::int64_t>(limit / planes_for(life_.rule.states)))
      fail({"the pattern is past the limit on size, ", limit, " kilobytes of cells"});
  }

  const PatternSettings& settings_;
  PatternLines lines_;
  LifeSettings life_;
  std::optional<Macrocell> tree_;
  std::uint64_t cells_ = 0;
  PatternPlace low_ = {TextCursor::largest, TextCursor::largest}, end_ = {0, 0};
  std::unordered_set<std::int64_t> tiles_;
  std::optional<std::int64_t> last_tile_;
};

}  // namespace detail

/// Throws "NAME: line N: cause" for what it cannot run. On a bounded grid, sites count from the
/// top left corner.
inline Life parse_pattern(std::string text, const PatternSettings& settings = {},
                          std::string_view name = "pattern") {
  if (text.size() > settings.max_bytes) detail::refuse_file_size(name, settings.max_bytes);
  detail::normalise_pattern(text);
  detail::PatternLoader loader(text, settings);
  return detail::explaining([&] { return loader.load(); },
                            [&](const char* cause) {
                              if (loader.line() == 0) detail::fail({name, ": ", cause});
                              detail::fail({name, ": line ", loader.line(), ": ", cause});
                            });
}

inline Life read_pattern(const FilePath& path, const PatternSettings& settings = {}) {
  return parse_pattern(detail::read_whole_file(path.string(), settings.max_bytes), settings,
                       path.string());
}

}  // namespace tropism
