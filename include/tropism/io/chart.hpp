#pragma once

#include <span>
#include <tropism/geometry/require.hpp>
#include <tropism/io/detail/data/chart_axis.hpp>
#include <tropism/io/detail/files/escape.hpp>
#include <tropism/io/detail/files/output_file.hpp>
#include <tropism/io/series.hpp>

namespace tropism {

/// Lines over a pair of axes that fit them.
struct Chart {
  std::string title = {}, x_label = {}, y_label = {};
  std::vector<Series> series = {};  ///< those with a name are in the legend
  double width = 900;               ///< in pixels
  double height = 540;              ///< a legend of more than one row adds to it

  void validate() const {
    require_between("a chart's width", width, 320, 20'000);
    require_between("a chart's height", height, 240, 20'000);
  }
};

namespace detail {

class ChartPainter {
 public:
  ChartPainter(OutputFile& file, const Chart& chart) : file_(file), chart_(chart) {
    for (const Series& series : chart.series) {
      for (const Series::Point& point : series.points()) {
        x_.include(point.x);
        if (is_shown(point))
          for (const double y : {point.y, point.low, point.high}) y_.include(y);
      }
    }
    y_.finish(chart.height / 90, true);
    const double label_room = widest_label(y_);
    left_ = (chart.y_label.empty() ? 28 : 52) + label_room;
    right_ = chart.width - 36;
    ChartAxis trial = x_;
    trial.finish(8, false);
    x_.finish(std::fmax(2, (right_ - left_) / std::fmax(95, 2 * widest_label(trial))), false);
    legend_top_ = chart.title.empty() ? 26 : 62;
    const double rows = lay_out_legend([](std::size_t, double, double) {});
    top_ = legend_top_ + rows * row_height;
    height_ = chart.height + std::fmax(0, rows - 1) * row_height;
    bottom_ = height_ - (chart.x_label.empty() ? 40 : 64);
  }

  void paint() {
    file_.write({R"(<svg xmlns="http://www.w3.org/2000/svg" width=")", chart_.width,
                 R"(" height=")", height_, R"(" viewBox="0 0 )", chart_.width, " ", height_,
                 R"(" font-family="Helvetica,Arial,sans-serif" font-size="14" fill="#3e4c59")",
                 R"( stroke-linecap="round" stroke-linejoin="round">)", "\n<title>",
                 xml_text(chart_.title), "</title>\n",
                 R"(<rect width="100%" height="100%" fill="#fbf8f1"/>)", "\n"});
    text(left_, 36, R"(font-size="20" font-weight="bold" fill="#1f2933")", chart_.title);
    axes();
    for (std::size_t i = 0; i < chart_.series.size(); ++i) is_scatter(i) ? bars(i) : band(i);
    for (std::size_t i = 0; i < chart_.series.size(); ++i) curve(i);
    lay_out_legend([this](std::size_t i, double x, double y) {
      is_scatter(i) ? dot(x + 18, y - 5, i) : line(x, y - 5, x + 24, y - 5, stroke_of(i));
      text(x + 31, y, R"(class="legend")", chart_.series[i].name);
    });
    file_.write("</svg>\n");
  }

 private:
  static constexpr double row_height = 22, letter_width = 7.8;

  static bool is_shown(const Series::Point& point) {
    return ChartAxis::can_show(point.x) && ChartAxis::can_show(point.y);
  }
  static double rounded(double pixels) { return std::round(pixels * 100) / 100 + 0.0; }
  static double width_of(const std::string& words) {
    return letter_width * static_cast<double>(words.size());
  }
  static double widest_label(const ChartAxis& axis) {
    double widest = 0;
    for (const auto& tick : axis.ticks()) widest = std::fmax(widest, width_of(tick.label));
    return widest;
  }

  bool is_scatter(std::size_t index) const { return chart_.series[index].is_scatter; }
  double x_at(double value) const { return rounded(left_ + x_.along(value) * (right_ - left_)); }
  double y_at(double value) const { return rounded(bottom_ - y_.along(value) * (bottom_ - top_)); }

  std::string colour_of(std::size_t index) const {
    constexpr std::uint32_t palette[] = {0x1d6a8a, 0xe8873a, 0x4f9650, 0xc73e48,
                                         0x7d5ba6, 0x2fb0b8, 0x8a6a4a, 0x323f4b};
    return hex_colour(
        chart_.series[index].colour.value_or(Colour::hex(palette[index % 8])).packed());
  }

  /// Once the colours repeat, dashes tell the lines apart.
  std::string stroke_of(std::size_t index) const {
    constexpr const char* dashes[] = {"none", "8 5", "1 5"};
    return join({R"(stroke-width="2.2" stroke-dasharray=")", dashes[index / 8 % 3], R"(" stroke=")",
                 colour_of(index), "\""});
  }

  /// Calls `place(index, x, y)` for each entry, and returns the number of rows.
  double lay_out_legend(const auto& place) const {
    double rows = 0, x = right_;
    for (std::size_t i = 0; i < chart_.series.size(); ++i) {
      if (chart_.series[i].name.empty()) continue;
      const double width = 31 + width_of(chart_.series[i].name);
      if (x + width > right_) {
        x = left_;
        ++rows;
      }
      place(i, x, legend_top_ + (rows - 1) * row_height);
      x += width + 18;
    }
    return rows;
  }

  void text(double x, double y, std::string_view attributes, std::string_view words) {
    if (words.empty()) return;
    file_.write({"<text x=\"", rounded(x), "\" y=\"", rounded(y), "\" ", attributes, ">",
                 xml_text(words), "</text>\n"});
  }

  void line(double x0, double y0, double x1, double y1, std::string_view attributes) {
    file_.write({"<path d=\"M", rounded(x0), " ", rounded(y0), "L", rounded(x1), " ", rounded(y1),
                 "\" ", attributes, "/>\n"});
  }

  void dot(double x, double y, std::size_t index) {
    file_.write({R"(<circle r="3.2" cx=")", rounded(x), "\" cy=\"", rounded(y), "\" fill=\"",
                 colour_of(index), "\"/>\n"});
  }

  void axes() {
    constexpr const char* ink = R"(stroke="#7b8794")";
    for (const auto& [value, label] : y_.ticks()) {
      line(left_, y_at(value), right_, y_at(value), R"(stroke="#e4e0d5")");
      line(left_ - 5, y_at(value), left_, y_at(value), ink);
      text(left_ - 10, y_at(value) + 5, R"(class="y-tick" text-anchor="end")", label);
    }
    for (const auto& [value, label] : x_.ticks()) {
      line(x_at(value), bottom_, x_at(value), bottom_ + 5, ink);
      text(x_at(value), bottom_ + 23, R"(class="x-tick" text-anchor="middle")", label);
    }
    line(left_, bottom_, right_, bottom_, ink);
    line(left_, bottom_, left_, top_, ink);
    text((left_ + right_) / 2, height_ - 16, R"(text-anchor="middle")", chart_.x_label);
    text(-(top_ + bottom_) / 2, 26, "text-anchor=\"middle\" transform=\"rotate(-90)\"",
         chart_.y_label);
  }

  /// Calls `draw(points)` for each unbroken run of a series.
  void for_each_run(std::size_t index, const auto& draw) const {
    const std::vector<Series::Point> points = chart_.series[index].points();
    for (std::size_t begin = 0, end = 0; begin < points.size(); begin = ++end) {
      while (end < points.size() && is_shown(points[end])) ++end;
      if (end > begin) draw(std::span(points).subspan(begin, end - begin));
    }
  }

  void band(std::size_t index) {
    for_each_run(index, [&](std::span<const Series::Point> run) {
      bool has_width = false;
      for (const Series::Point& point : run) has_width |= point.low < point.high;
      if (!has_width) return;
      file_.write(
          {R"(<polygon class="band" opacity=".18" fill=")", colour_of(index), "\" points=\""});
      for (std::size_t i = 0; i < 2 * run.size(); ++i) {
        const Series::Point& point = run[i < run.size() ? i : 2 * run.size() - 1 - i];
        const double edge = i < run.size() ? point.low : point.high;
        file_.write({x_at(point.x), ",", y_at(ChartAxis::can_show(edge) ? edge : point.y), " "});
      }
      file_.write("\"/>\n");
    });
  }

  void bars(std::size_t index) {
    const std::string style = R"(class="bar" opacity=".35" )" + stroke_of(index);
    for (const Series::Point& point : chart_.series[index].points())
      if (is_shown(point) && point.low < point.high && ChartAxis::can_show(point.low) &&
          ChartAxis::can_show(point.high))
        line(x_at(point.x), y_at(point.low), x_at(point.x), y_at(point.high), style);
  }

  /// A short series has a dot at each point, and any series at a point with no neighbours.
  void curve(std::size_t index) {
    for_each_run(index, [&](std::span<const Series::Point> run) {
      if (!is_scatter(index)) {
        file_.write({R"(<polyline fill="none" )", stroke_of(index), " points=\""});
        for (const Series::Point& point : run)
          file_.write({x_at(point.x), ",", y_at(point.y), " "});
        file_.write("\"/>\n");
        if (run.size() > 1 && chart_.series[index].count() > 40) return;
      }
      for (const Series::Point& point : run) dot(x_at(point.x), y_at(point.y), index);
    });
  }

  OutputFile& file_;
  const Chart& chart_;
  ChartAxis x_, y_;
  double left_ = 0, right_ = 0, top_ = 0, bottom_ = 0;  ///< of the plot, in pixels
  double legend_top_ = 0, height_ = 0;
};

}  // namespace detail

/// As SVG.
TROPISM_COLD inline void write_chart(const FilePath& path, const Chart& chart) {
  chart.validate();
  detail::OutputFile file(path);
  detail::ChartPainter(file, chart).paint();
  file.commit();
}

}  // namespace tropism
