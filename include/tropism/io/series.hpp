#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <tropism/geometry/colour.hpp>
#include <vector>

namespace tropism {

/// One line of a chart, in constant memory. It keeps its first 2,048 points whole. Beyond that it
/// keeps both ends, and the lowest and highest of each of a thousand or two equal stretches, so
/// that no spike is lost.
class Series {
 public:
  struct Point {
    double x, y;
    double low, high;  ///< a band about y
  };

  std::string name;
  std::optional<Colour> colour;  ///< by default, the chart's next
  /// Dots with a bar for each band, and no line. Set it before adding: a scatter keeps every point.
  bool is_scatter = false;

  explicit Series(std::string label = {}) : name(std::move(label)) {}

  /// A `y` that is not finite leaves a gap in the line.
  void add(double x, double y) { add({x, y, y, y}); }

  void add(const Point& point) {
    last_ = {point, count_};
    if (count_ == 0) first_ = last_;
    if (count_++ % stride_ != 0) return stretches_.back().take({last_, last_});
    if (stretches_.size() == max_stretches && !is_scatter) halve();
    stretches_.push_back({last_, last_});
  }

  /// How many points were added.
  std::uint64_t count() const { return count_; }

  /// Those that it has kept, in the order added.
  std::vector<Point> points() const {
    std::vector<Point> kept;
    std::uint64_t next = 0;
    const auto keep = [&](const Sample& sample) {
      if (sample.number < next || count_ == 0) return;
      kept.push_back(sample.point);
      next = sample.number + 1;
    };
    keep(first_);
    for (const Stretch& stretch : stretches_) {
      if (stretch.lowest.number < stretch.highest.number) keep(stretch.lowest);
      keep(stretch.highest);
      keep(stretch.lowest);
    }
    keep(last_);
    return kept;
  }

 private:
  static constexpr std::size_t max_stretches = 2048;

  struct Sample {
    Point point;
    std::uint64_t number;
  };

  struct Stretch {
    Sample lowest, highest;

    void take(const Stretch& later) {
      if (!std::isfinite(later.lowest.point.y)) return;
      if (!std::isfinite(lowest.point.y)) *this = later;
      if (later.lowest.point.y < lowest.point.y) lowest = later.lowest;
      if (later.highest.point.y > highest.point.y) highest = later.highest;
    }
  };

  void halve() {
    for (std::size_t i = 0; i < max_stretches / 2; ++i) {
      stretches_[i] = stretches_[2 * i];
      stretches_[i].take(stretches_[2 * i + 1]);
    }
    stretches_.resize(max_stretches / 2);
    stride_ *= 2;
  }

  std::vector<Stretch> stretches_;
  Sample first_ = {}, last_ = {};
  std::uint64_t count_ = 0, stride_ = 1;
};

}  // namespace tropism
