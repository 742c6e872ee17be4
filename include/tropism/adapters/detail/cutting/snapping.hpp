#pragma once
// Iterated snap rounding (Halperin and Packer, 2002). A pixel that holds a point is hot, and an
// edge is bent through each hot pixel that it meets, so rounding makes no edges cross. Whatever is
// thinner than a pixel collapses into edges that run both ways.
// Needs: libpolyclipping-dev

#include <tropism/adapters/detail/cutting/grid.hpp>

namespace tropism::detail::cutting {

struct Pixel {
  std::int32_t x, y;

  bool operator==(const Pixel&) const = default;
  bool operator<(const Pixel& other) const { return x != other.x ? x < other.x : y < other.y; }
};

struct PixelEdge {
  Pixel from, to;
};

class Snapping {
 public:
  explicit Snapping(IntPaths loops) {
    std::size_t count = 0;
    for (const IntPath& loop : loops) count += loop.size();
    points_.reserve(count);
    next_.reserve(count);
    for (IntPath& loop : loops) {
      const std::size_t first = points_.size();
      for (std::size_t i = 0; i < loop.size(); ++i) {
        points_.push_back(loop[i]);
        next_.push_back(static_cast<std::uint32_t>(i + 1 < loop.size() ? points_.size() : first));
      }
      loop = IntPath();
    }
  }

  std::vector<PixelEdge> edges() && {
    if (points_.empty()) return {};
    const std::vector<std::pair<std::uint32_t, Pixel>> passes = close_passes();
    edges_.reserve(points_.size() + passes.size());
    auto pass = passes.begin();
    std::vector<Pixel> hot;
    for (std::uint32_t i = 0; i < points_.size(); ++i) {
      for (hot.clear(); pass != passes.end() && pass->first == i; ++pass)
        hot.push_back(pass->second);
      route(points_[i], points_[next_[i]], hot);
    }
    return std::move(edges_);
  }

 private:
  static constexpr Int size = Grid::units_in_pixel;
  /// How far a pixel reaches below its point. These are not halves, as the points of an earlier
  /// result would then lie on the pixels' sides, and diagonals would pass through their corners.
  static constexpr Int left = size / 2 - 1237, below = size / 2 - 701;

  static Pixel pixel_of(const IntPoint& at) {
    return {static_cast<std::int32_t>((at.X + left) >> Grid::pixel_bits),
            static_cast<std::int32_t>((at.Y + below) >> Grid::pixel_bits)};
  }

  static IntPoint point_of(const Pixel& pixel) { return {pixel.x * size, pixel.y * size}; }

  /// Each edge, in order, with the hot pixels near it other than its ends'.
  std::vector<std::pair<std::uint32_t, Pixel>> close_passes() const {
    constexpr double reach = 4 * size;
    const BoxTree<2> tree(static_cast<std::uint32_t>(points_.size()), [this](std::uint32_t i) {
      return Facet<2>{real(points_[i]), real(points_[next_[i]])};
    });
    std::vector<std::pair<std::uint32_t, Pixel>> passes;
    for (const IntPoint& point : points_) {
      const Pixel pixel = pixel_of(point);
      tree.search_near(
          real(point), reach * reach, [this](std::uint32_t i) { return next_[i]; },
          [&](std::uint32_t from, std::uint32_t to) {
            if (pixel != pixel_of(points_[from]) && pixel != pixel_of(points_[to]) &&
                is_near(points_[from], points_[to], point, reach))
              passes.emplace_back(from, pixel);
          });
    }
    std::sort(passes.begin(), passes.end());
    passes.erase(std::unique(passes.begin(), passes.end()), passes.end());
    return passes;
  }

  /// For a pixel within the box of the two ends' pixels.
  static bool meets(const IntPoint& a, const IntPoint& b, const Pixel& pixel) {
    const Vec2 low = real(point_of(pixel)) - Vec2(left + 0.5, below + 0.5);
    int on_left = 0;
    for (const Vec2& step : {Vec2(0, 0), Vec2(size, 0), Vec2(0, size), Vec2(size, size)})
      on_left += side(real(a), real(b), low + step) >= 0 ? 1 : 0;
    return on_left % 4 != 0;
  }

  void route(const IntPoint& a, const IntPoint& b, const std::vector<Pixel>& hot) {
    const Pixel from = pixel_of(a), to = pixel_of(b);
    if (from == to) return;
    const auto steps = [](const Pixel& p, const Pixel& q) {
      return std::abs(p.x - q.x) + std::abs(p.y - q.y);
    };
    std::vector<std::pair<int, Pixel>> met;
    for (const Pixel& pixel : hot)
      if (pixel != from && pixel != to &&
          steps(from, pixel) + steps(pixel, to) == steps(from, to) && meets(a, b, pixel))
        met.emplace_back(steps(from, pixel), pixel);
    if (met.empty() && (hot.empty() || (a == point_of(from) && b == point_of(to))))
      return edges_.push_back({from, to});
    std::sort(met.begin(), met.end());
    met.emplace_back(0, to);
    Pixel last = from;
    for (const auto& [order, pixel] : met)
      route(point_of(std::exchange(last, pixel)), point_of(pixel), hot);
  }

  IntPath points_;
  std::vector<std::uint32_t> next_;
  std::vector<PixelEdge> edges_;
};

}  // namespace tropism::detail::cutting
