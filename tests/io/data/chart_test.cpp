#include <tropism/io/chart.hpp>

#include "support/helpers.hpp"

namespace chart_test {

using Texts = std::vector<std::string>;

std::string svg_of(const tp::Chart& chart) {
  const ScratchFolder folder;
  tp::write_chart(folder / "a.svg", chart);
  return read_file(folder / "a.svg");
}

tp::Chart chart_of(const std::vector<std::pair<double, double>>& points) {
  tp::Series series;
  for (const auto& [x, y] : points) series.add(x, y);
  return {.series = {series}};
}

/// For each line that has `mark`, the text from `before` to `after`.
Texts find_all(const std::string& svg, const std::string& mark, const std::string& before = ">",
               char after = '<') {
  Texts found;
  for (const std::string& line : split(svg, '\n')) {
    if (line.find(mark) == std::string::npos) continue;
    const std::size_t start = line.find(before) + before.size();
    found.push_back(line.substr(start, line.find(after, start) - start));
  }
  return found;
}

TEST_CASE("A series keeps a short line whole, and the ends and spikes of a long one") {
  tp::Series series;
  const auto height = [](int x) { return x == 123'457 ? 9.0 : x == 654'321 ? -9.0 : std::sin(x); };
  for (int x = 0; x < 1'000'000; ++x) {
    if (x == 2048) REQUIRE(series.points().size() == 2048);
    series.add(x, height(x));
  }
  const std::vector<tp::Series::Point> points = series.points();
  CHECK(points.size() <= 4098);
  CHECK(points.front().x == 0);
  CHECK(points.back().x == 999'999);
  int spikes = 0, faults = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const double gap = points[i].x - points[i - 1].x;
    faults += gap <= 0 || gap > 2000 || points[i].y != height(static_cast<int>(points[i].x));
    spikes += std::abs(points[i].y) == 9;
  }
  CHECK(faults == 0);
  CHECK(spikes == 2);
}

TEST_CASE("Ticks are round numbers, and points lie against them") {
  const std::string svg = svg_of(chart_of({{0, 0.03}, {40, 0.3}, {80, 0.58}}));
  CHECK(find_all(svg, "y-tick") == Texts{"0", "0.1", "0.2", "0.3", "0.4", "0.5", "0.6"});
  CHECK(find_all(svg, "x-tick") == Texts{"0", "10", "20", "30", "40", "50", "60", "70", "80"});
  CHECK(find_all(svg, "<circle", "cx=\"", '"').at(1) == find_all(svg, "x-tick", "x=\"", '"').at(4));
  CHECK(
      std::stod(find_all(svg, "<circle", "cy=\"", '"').at(1)) ==
      Approx(std::stod(find_all(svg, "y-tick", " y=\"", '"').at(3)) - 5));  // the label's baseline
}

TEST_CASE("Any numbers give a finite chart with distinct ticks") {
  const double nan = std::nan("");
  for (const tp::Chart& chart :
       {tp::Chart(), chart_of({}), chart_of({{0, 0}}), chart_of({{5, -7}, {5, -7}}),
        chart_of({{0, nan}, {1, tp::infinity}}),
        chart_of({{-1e308, 1e308}, {1e299, -1e299}, {0, 0}}), chart_of({{0, 5e-324}, {1e-200, 0}}),
        chart_of({{1e15, 1}, {1e15 + 1, 1 + 1e-9}}), chart_of({{1e9, 1}, {2e9, 1 + 1e-15}})}) {
    const std::string svg = svg_of(chart);
    CHECK(svg.find("nan") == std::string::npos);
    CHECK(svg.find("inf") == std::string::npos);
    for (const char* axis : {"x-tick", "y-tick"}) {
      const Texts ticks = find_all(svg, axis);
      CHECK((ticks.size() >= 2 && ticks.size() <= 15));
      for (std::size_t i = 1; i < ticks.size(); ++i)
        CHECK(std::stod(ticks[i - 1]) < std::stod(ticks[i]));
    }
  }
}

TEST_CASE("A missing value breaks the line") {
  const std::string svg = svg_of(chart_of({{0, 1}, {1, 2}, {2, std::nan("")}, {3, 1}, {4, 2}}));
  CHECK(find_all(svg, "<polyline").size() == 2);
}

TEST_CASE("The legend wraps, and words stay words") {
  tp::Chart chart{.title = "<script>", .x_label = "a&b", .y_label = "\"<"};
  for (int i = 0; i < 30; ++i) chart.series.emplace_back("</text> " + std::to_string(i));
  const std::string svg = svg_of(chart);
  CHECK(svg.find("<script") == std::string::npos);
  CHECK(svg.find("a&b") == std::string::npos);
  CHECK(find_all(svg, "legend").at(29) == "&#60;/text&#62; 29");
  for (const std::string& x : find_all(svg, "legend", "x=\"", '"')) CHECK(std::stod(x) < 820);
  chart.width = 10;
  CHECK_THROWS_WITH(svg_of(chart), mentions("width"));
}

}  // namespace chart_test
