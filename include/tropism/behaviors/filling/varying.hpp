#pragma once

#include <functional>
#include <tropism/geometry/vector.hpp>
#include <utility>

namespace tropism {

/// A number that may depend on position. A number, or any function of a point, converts to it.
template <int Dim>
class Varying {
 public:
  Varying(double value) : value_(value) {}

  template <class Function>
  requires(!std::is_same_v<Function, Varying> &&
           std::is_invocable_r_v<double, const Function&, const Vec<Dim>&>)
      Varying(Function function)
      : function_(std::move(function)) {}

  double operator()(const Vec<Dim>& point) const { return function_ ? function_(point) : value_; }

 private:
  double value_ = 0;
  std::function<double(const Vec<Dim>&)> function_;
};

}  // namespace tropism
