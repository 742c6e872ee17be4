#pragma once

#include <string_view>
#include <tropism/geometry/callback.hpp>

namespace tropism {

/// Gives a series in the player's plot its value for this step: `plot("sheep", count)`.
class Plot {
 public:
  explicit Plot(Callback<void(std::string_view, double)> sink) : sink_(sink) {}

  void operator()(std::string_view name, auto value) const {
    sink_(name, static_cast<double>(value));
  }

 private:
  Callback<void(std::string_view, double)> sink_;
};

}  // namespace tropism
