#pragma once
// The part of some loops that lies in a rectangle. The given points have even coordinates and a
// tile's sides have odd ones, so no edge runs along a side, and none passes through a corner.
// Needs: libpolyclipping-dev

#include <optional>
#include <tropism/adapters/detail/cutting/grid.hpp>

namespace tropism::detail::cutting {

inline Int& along(IntPoint& point, int axis) { return axis == 0 ? point.X : point.Y; }
inline Int along(const IntPoint& point, int axis) { return axis == 0 ? point.X : point.Y; }

/// A chain is a loop that repeats its first point, or a path from one side of a tile to another.
inline bool is_closed(const IntPath& chain) { return chain.front() == chain.back(); }

/// A line across one axis, which cuts chains.
struct Seam {
  int axis;
  Int at;
  Int first_high = at;                               ///< the least coordinate on the high side
  Int least = -(Int{1} << 60), most = Int{1} << 60;  ///< of a cut, on the other axis

  /// The parts on the low side, and those on the high side.
  std::array<IntPaths, 2> cut(IntPaths chains) const {
    std::array<IntPaths, 2> sides;
    for (IntPath& given : chains) {
      IntPath chain = std::move(given);
      IntPaths& home = sides[is_high(chain[0])];
      const std::size_t first_part = home.size();
      std::size_t start = 0;
      IntPoint entry;
      for (std::size_t i = 1; i <= chain.size(); ++i) {
        const bool was_high = is_high(chain[i - 1]), is_last = i == chain.size();
        if (!is_last && is_high(chain[i]) == was_high) continue;
        if (is_last && start == 0) break;
        IntPath& part = sides[was_high].emplace_back();
        part.reserve(i - start + 2);
        if (start != 0) part.push_back(entry);
        part.insert(part.end(), chain.data() + start, chain.data() + i);
        if (is_last) break;
        entry = was_high ? crossing(chain[i], chain[i - 1]) : crossing(chain[i - 1], chain[i]);
        part.push_back(entry);
        start = i;
      }
      if (start == 0) {
        home.push_back(std::move(chain));
      } else if (is_closed(chain)) {
        home.back().insert(home.back().end(), home[first_part].begin() + 1, home[first_part].end());
        home[first_part].swap(home.back());
        home.pop_back();
      }
    }
    return sides;
  }

  bool is_high(const IntPoint& point) const { return along(point, axis) >= first_high; }

  IntPoint crossing(const IntPoint& low, const IntPoint& high) const {
    const Vec2 from = real(low), span = real(high) - from;
    const double share = (static_cast<double>(at) - from[axis]) / span[axis];
    const Int other =
        std::clamp(nearest_even(from[1 - axis] + span[1 - axis] * share), least, most);
    return axis == 0 ? IntPoint(at, other) : IntPoint(other, at);
  }
};

/// Where an open chain starts or ends.
struct ChainEnd {
  std::array<Int, 3> place;  ///< whatever sorts them along the sides
  std::size_t chain;
  bool is_start;
};

/// Pairs starts with ends as if they were brackets, and calls `join(earlier, later, depth)`.
inline void pair_ends(std::vector<ChainEnd> ends,
                      Callback<void(const ChainEnd&, const ChainEnd&, std::size_t)> join) {
  std::stable_sort(ends.begin(), ends.end(),
                   [](const ChainEnd& a, const ChainEnd& b) { return a.place < b.place; });
  std::vector<ChainEnd> open;
  for (const ChainEnd& end : ends) {
    if (open.empty() || open.back().is_start == end.is_start) {
      open.push_back(end);
    } else {
      join(open.back(), end, open.size());
      open.pop_back();
    }
  }
}

/// One operand's share of a tile.
struct Share {
  IntPaths chains;
  Int winding = 0;  ///< at the tile's low corner

  Int edge_count() const {
    std::size_t count = 0;
    for (const IntPath& chain : chains) count += chain.size() - 1;
    return static_cast<Int>(count);
  }
};

struct Tile {
  IntPoint low, high;
  std::array<Share, 2> shares = {};

  Int edge_count() const { return shares[0].edge_count() + shares[1].edge_count(); }
  Int longer_side() const { return (std::max)(high.X - low.X, high.Y - low.Y); }

  /// It is cut off-centre, as shapes are apt to have edges near the middle.
  std::array<Tile, 2> halves() && {
    const int axis = high.X - low.X == longer_side() ? 0 : 1;
    const Int at = (along(low, axis) + longer_side() / 1009 * 499) | 1;
    const Seam seam{axis, at, at, along(low, 1 - axis) + 1, along(high, 1 - axis) - 1};
    std::array<Tile, 2> result = {Tile{low, high}, Tile{low, high}};
    along(result[0].high, axis) = along(result[1].low, axis) = at;
    const auto is_passed = [&](const IntPoint& end) {
      return Int{along(end, 1 - axis) == along(low, 1 - axis) && along(end, axis) < at};
    };
    for (std::size_t i = 0; i < 2; ++i) {
      Int rise = 0;
      for (const IntPath& chain : shares[i].chains)
        rise += is_passed(chain.back()) - is_passed(chain.front());
      std::array<IntPaths, 2> sides = seam.cut(std::move(shares[i].chains));
      result[0].shares[i] = {std::move(sides[0]), shares[i].winding};
      result[1].shares[i] = {std::move(sides[1]), shares[i].winding + (axis == 0 ? rise : -rise)};
    }
    return result;
  }

  /// Loops that wind round each place in the tile as the whole operand does. Open chains are joined
  /// outside it, each pair at its own distance, as Clipper is least sure of edges that coincide.
  IntPaths loops(std::size_t operand) const {
    const IntPaths& chains = shares[operand].chains;
    const Int winding = shares[operand].winding;
    std::vector<ChainEnd> ends;
    for (std::size_t i = 0; i < chains.size(); ++i)
      if (!is_closed(chains[i])) {
        ends.push_back({place_of(chains[i].front()), i, true});
        ends.push_back({place_of(chains[i].back()), i, false});
      }
    const auto margin = [&](std::size_t lane) {
      return static_cast<Int>(2 * lane + operand) << 10;
    };
    std::vector<std::size_t> next(chains.size());
    IntPaths detours(chains.size()), result;
    pair_ends(ends, [&](const ChainEnd& earlier, const ChainEnd& later, std::size_t depth) {
      const Int out = margin(chains.size() + 1 - depth);
      IntPath detour = {beside(earlier.place, out)};
      for (Int side = earlier.place[0]; side < later.place[0]; ++side)
        detour.push_back(corner(side + 1, out));
      detour.push_back(beside(later.place, out));
      if (earlier.is_start) std::reverse(detour.begin(), detour.end());
      const std::size_t from = (earlier.is_start ? later : earlier).chain;
      next[from] = (earlier.is_start ? earlier : later).chain;
      detours[from] = std::move(detour);
    });
    for (std::size_t first = 0; first < chains.size(); ++first) {
      IntPath loop = is_closed(chains[first]) ? chains[first] : IntPath();
      for (std::size_t i = first; !detours[i].empty(); i = next[i]) {
        loop.insert(loop.end(), chains[i].begin(), chains[i].end());
        loop.insert(loop.end(), detours[i].begin(), detours[i].end());
        detours[i].clear();
      }
      if (!loop.empty()) result.push_back(std::move(loop));
    }
    for (Int i = 1; i <= std::abs(winding); ++i) {
      const Int out = margin(chains.size() + static_cast<std::size_t>(i)),
                way = winding > 0 ? 1 : 3;
      result.push_back({corner(0, out), corner(way, out), corner(2, out), corner(4 - way, out)});
    }
    return result;
  }

  /// The parts of `chains` that lie in it.
  IntPaths trimmed(IntPaths chains) const {
    for (int axis = 0; axis < 2; ++axis) {
      chains = std::move(Seam{axis, along(low, axis)}.cut(std::move(chains))[1]);
      const Int top = along(high, axis);
      chains = std::move(Seam{axis, top, top + 1}.cut(std::move(chains))[0]);
    }
    return chains;
  }

 private:
  /// A side, counter-clockwise from the bottom, and how far along it.
  std::array<Int, 3> place_of(const IntPoint& end) const {
    if (end.Y == low.Y) return {0, end.X};
    if (end.X == high.X) return {1, end.Y};
    if (end.Y == high.Y) return {2, -end.X};
    return {3, -end.Y};
  }

  /// Where a side starts, moved outwards.
  IntPoint corner(Int side, Int out) const {
    return {side == 1 || side == 2 ? high.X + out : low.X - out,
            side >= 2 ? high.Y + out : low.Y - out};
  }

  IntPoint beside(const std::array<Int, 3>& place, Int out) const {
    IntPoint point = corner(place[0], out);
    along(point, static_cast<int>(place[0] % 2)) = place[0] < 2 ? place[1] : -place[1];
    return point;
  }
};

}  // namespace tropism::detail::cutting
