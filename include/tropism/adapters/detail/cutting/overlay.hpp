#pragma once
// Clipper's time grows with the edges that one level line meets, so it is given small tiles, and
// their results are stitched together.
// Needs: libpolyclipping-dev

#include <tropism/adapters/detail/cutting/tile.hpp>

namespace tropism::detail::cutting {

class Overlay {
 public:
  /// Each operand covers the places that it winds round counter-clockwise, or with `pftNonZero`
  /// either way.
  explicit Overlay(ClipperLib::ClipType operation,
                   ClipperLib::PolyFillType rule = ClipperLib::pftPositive)
      : operation_(operation), rule_(rule) {}

  /// The result's boundary, with the inside on its left. Rounding may leave it a few units astray.
  IntPaths operator()(IntPaths first, IntPaths second = {}) && {
    Tile all = {{}, {}, {Share{std::move(first)}, Share{std::move(second)}}};
    for (Share& share : all.shares) {
      close(share.chains);
      for (const IntPath& chain : share.chains)
        for (const IntPoint& at : chain) {
          all.low = {(std::min)(all.low.X, at.X), (std::min)(all.low.Y, at.Y)};
          all.high = {(std::max)(all.high.X, at.X), (std::max)(all.high.Y, at.Y)};
        }
    }
    all.low = {(all.low.X - 64) | 1, (all.low.Y - 64) | 1};
    all.high = {(all.high.X + 64) | 1, (all.high.Y + 64) | 1};
    divide(std::move(all), 0);
    return stitched();
  }

 private:
  static constexpr Int edges_in_tile = 400;
  /// Under this many shapes, edges are apt to cross each other, and smaller tiles to settle.
  static constexpr Int heap_depth = 8, edges_in_heap_tile = 48;

  static void close(IntPaths& loops) {
    std::erase_if(loops, [](const IntPath& loop) { return loop.size() < 3; });
    for (IntPath& loop : loops) loop.push_back(loop.front());
  }

  /// Whether it covers all of its tile or none, if it has too few edges to do otherwise. Then its
  /// edges are dropped, so the depths of a heap of shapes cost little.
  std::optional<bool> settle(Share& share, const IntPoint& corner) const {
    // The way from the corner to any place crosses each edge once at most, and in a known
    // direction.
    Int least = share.winding, most = share.winding;
    const bool may_be_negative = rule_ == ClipperLib::pftNonZero;
    const auto is_all = [&] { return least > 0 || (may_be_negative && most < 0); };
    const auto is_none = [&] { return most <= 0 && (!may_be_negative || least >= 0); };
    for (const IntPath& chain : share.chains)
      for (std::size_t i = 1; i < chain.size(); ++i) {
        const int way = side(real(chain[i - 1]), real(chain[i]), real(corner));
        least -= way >= 0 ? 1 : 0;
        most += way <= 0 ? 1 : 0;
        if (!is_all() && !is_none()) return {};
      }
    share = {{}, is_all() ? 1 : 0};
    return is_all();
  }

  /// No cut parts edges that coincide, so `vain_cuts` counts those that left both halves as full.
  void divide(Tile tile, int vain_cuts) {
    const std::optional<bool> first = settle(tile.shares[0], tile.low);
    const std::optional<bool> second = settle(tile.shares[1], tile.low);
    if (first.has_value() && second.has_value()) return;
    if (operation_ != ClipperLib::ctUnion &&
        (first == false || second == (operation_ == ClipperLib::ctDifference)))
      return;
    const Int count = tile.edge_count();
    const bool is_heap =
        std::abs(tile.shares[0].winding) + std::abs(tile.shares[1].winding) >= heap_depth;
    if (count <= (is_heap ? edges_in_heap_tile : edges_in_tile) || vain_cuts == 6 ||
        tile.longer_side() < 16 * Grid::units_in_pixel)
      return clip(tile);
    std::array<Tile, 2> halves = std::move(tile).halves();
    if ((std::min)(halves[0].edge_count(), halves[1].edge_count()) > count - count / 8) ++vain_cuts;
    for (Tile& half : halves) divide(std::move(half), vain_cuts);
  }

  void clip(const Tile& tile) {
    ClipperLib::Clipper clipper;
    const bool has_first = clipper.AddPaths(tile.loops(0), ClipperLib::ptSubject, true);
    const bool has_second = clipper.AddPaths(tile.loops(1), ClipperLib::ptClip, true);
    if (!has_first && !has_second) return;
    IntPaths result;
    if (!clipper.Execute(operation_, result, rule_, rule_))
      fail({"Clipper could not combine the outlines"});
    close(result);
    for (IntPath& chain : tile.trimmed(std::move(result))) {
      chain.erase(std::unique(chain.begin(), chain.end()), chain.end());
      point_count_ += static_cast<double>(chain.size());
      chains_.push_back(std::move(chain));
    }
    require_room_for(point_count_);
  }

  IntPaths stitched() {
    const auto place_of = [](const IntPoint& at) {
      return at.X % 2 != 0 ? std::array<Int, 3>{0, at.X, at.Y} : std::array<Int, 3>{1, at.Y, at.X};
    };
    IntPaths loops;
    std::vector<ChainEnd> ends;
    for (std::size_t i = 0; i < chains_.size(); ++i) {
      if (is_closed(chains_[i])) {
        loops.push_back(std::exchange(chains_[i], {}));
        loops.back().pop_back();
      } else {
        ends.push_back({place_of(chains_[i].front()), i, true});
        ends.push_back({place_of(chains_[i].back()), i, false});
      }
    }
    std::vector<std::size_t> next(chains_.size());
    pair_ends(std::move(ends), [&](const ChainEnd& a, const ChainEnd& b, std::size_t) {
      if (a.place[0] != b.place[0] || a.place[1] != b.place[1])
        fail({"Clipper's outlines do not join up"});
      next[(a.is_start ? b : a).chain] = (a.is_start ? a : b).chain;
    });
    for (std::size_t first = 0; first < chains_.size(); ++first) {
      IntPath loop;
      std::vector<bool> is_cut;
      for (std::size_t i = first; !chains_[i].empty(); i = next[i]) {
        const IntPath chain = std::exchange(chains_[i], {});
        loop.insert(loop.end(), chain.begin(), chain.end());
        is_cut.push_back(true);
        is_cut.resize(loop.size() - 1, false);
        is_cut.push_back(true);
      }
      if (!loop.empty()) loops.push_back(healed(loop, is_cut));
    }
    return loops;
  }

  /// Without the points at which seams cut its edges.
  static IntPath healed(const IntPath& loop, const std::vector<bool>& is_cut) {
    const std::size_t size = loop.size();
    std::size_t first = 0;
    while (first + 1 < size && is_cut[first]) ++first;
    IntPath result = {loop[first]};
    for (std::size_t k = 1; k < size; ++k) {
      const std::size_t i = (first + k) % size;
      if (!is_cut[i] || !is_near(result.back(), loop[(i + 1) % size], loop[i], 64))
        result.push_back(loop[i]);
    }
    return result;
  }

  ClipperLib::ClipType operation_;
  ClipperLib::PolyFillType rule_;
  IntPaths chains_;
  double point_count_ = 0;
};

}  // namespace tropism::detail::cutting
