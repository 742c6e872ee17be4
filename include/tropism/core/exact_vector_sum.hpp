#pragma once

#include <tropism/core/exact_sum.hpp>
#include <tropism/geometry/vector.hpp>

namespace tropism {

/// An ExactSum for each axis. Its terms may be of `float` or `double`.
template <int Dim>
struct ExactVectorSum {
  std::array<ExactSum, static_cast<std::size_t>(Dim)> axes = {};

  template <Vector V>
  ExactVectorSum& operator+=(const V& term) {
    static_assert(V::RowsAtCompileTime == Dim,
                  "The terms of a sum of vectors must have its dimension.");
    const VecOf<V>& plain = term;
    for (int axis = 0; ExactSum & sum : axes) sum += static_cast<double>(plain[axis++]);
    return *this;
  }

  ExactVectorSum& operator+=(const ExactVectorSum& other) {
    for (std::size_t axis = 0; axis < axes.size(); ++axis) axes[axis] += other.axes[axis];
    return *this;
  }

  Vec<Dim> value() const { return read(&ExactSum::value); }
  std::uint64_t count() const { return axes[0].count(); }
  /// NaN if there are no terms.
  Vec<Dim> mean() const { return read(&ExactSum::mean); }

  void fields(auto& field) { field("axes", axes); }

 private:
  Vec<Dim> read(double (ExactSum::*figure)() const) const {
    Vec<Dim> result;
    for (int axis = 0; const ExactSum& sum : axes) result[axis++] = (sum.*figure)();
    return result;
  }
};

}  // namespace tropism
