// Joining segments into strokes, tapering them, and sorting them by depth.

#include <map>
#include <set>
#include <tropism/core/drawing.hpp>
#include <tropism/io/detail/pictures/painting_order.hpp>

#include "support/every_writer.hpp"
#include "support/helpers.hpp"

namespace lines_test {

using tp::detail::PenPoint;

TEST_CASE("strokes draw each line once, and a tree with the fewest") {
  tp::Random random(GENERATE(1U, 2U, 3U));
  const bool is_tree = GENERATE(true, false);
  // No three points of a parabola are in line, so no point is dropped from a stroke.
  const auto point = [](int i) { return PenPoint{i, i * i}; };
  std::set<std::pair<int, int>> given;
  std::multiset<std::pair<int, int>> drawn;
  std::size_t stroke_count = 0;
  const auto pen = [&](std::span<const PenPoint> stroke) {
    ++stroke_count;
    for (std::size_t i = 1; i < stroke.size(); ++i)
      drawn.insert(std::minmax(stroke[i - 1].x, stroke[i].x));
  };
  tp::detail::StrokeJoiner joiner(pen);
  std::map<int, int> degrees;
  for (int i = 1; i < 500; ++i) {
    for (int repeat = 0; repeat < (is_tree ? 1 : 3); ++repeat) {
      const int other = random.below(i);
      joiner.add(point(i), point(other));
      joiner.add(point(other), point(i));
      given.emplace(other, i);
      ++degrees[i], ++degrees[other];
    }
  }
  joiner.flush();
  CHECK(std::equal(drawn.begin(), drawn.end(), given.begin(), given.end()));
  std::size_t odd = 0;
  for (const auto& entry : degrees) odd += static_cast<std::size_t>(entry.second % 2);
  if (is_tree) CHECK(stroke_count == odd / 2);
}

TEST_CASE("a tapered segment's weight follows its descendants") {
  tp::Random random(5);
  tp::Drawing tree;
  std::vector<std::size_t> parents(1);  // by segment, from 1
  std::vector<double> expected(1);
  tree.draw(tp::Vec2(0, 0), {tp::Colour(), 3});
  for (std::size_t i = 1; i <= 300; ++i) {
    parents.push_back(random.below(i));
    expected.push_back(0);
    for (std::size_t at = i; at != 0; at = parents[at]) ++expected[at];
    tree.draw(tp::Segment{tp::Vec2(parents[i], 0), tp::Vec2(i, -0.0)}, {tp::Colour(), 2});
  }
  double mean = 0;
  for (double& count : expected) mean += (count = std::sqrt(count)) / 300;

  const tp::Scene scene = tree;
  std::size_t next = 0;
  tp::detail::TaperedScene(scene, 0.5)
      .for_each([&](const tp::Figure& figure, const tp::FigureOrigin&) {
        CHECK(figure.style.weight == Approx(next == 0 ? 3 : 2 * expected[next] / mean));
        ++next;
      });
  CHECK(next == 301);
}

TEST_CASE("a scene too large to sort at once is still painted from back to front") {
  const writers::Walk walk{150'000, 3};
  const tp::Scene scene = walk;
  const tp::detail::Camera camera(scene, {});
  std::size_t count = 0, out_of_order = 0;
  double last = 0;
  tp::detail::in_painting_order({scene, 0}, camera, [&](const tp::Figure& figure) {
    ++count;
    out_of_order += camera.nearness(figure) < last - 1e-12 ? 1U : 0U;
    last = camera.nearness(figure);
  });
  CHECK(count == walk.count);
  CHECK(out_of_order == 0);
}

}  // namespace lines_test
