#pragma once
// STL and glTF hold 32-bit floats, and 3MF is read into them.

#include <limits>
#include <tropism/geometry/shapes.hpp>
#include <tropism/io/detail/files/bytes.hpp>

namespace tropism::detail {

inline bool fits_in_float(const Vec3& v) {
  return (v.array().abs() <= static_cast<double>((std::numeric_limits<float>::max)())).all();
}

/// `v` must fit.
inline Vec3 rounded_to_float(const Vec3& v) {
  Vec3 result;
  for (int axis = 0; axis < 3; ++axis) {
    const volatile float rounded = static_cast<float>(v[axis]);  // GCC 12 can drop the two casts
    result[axis] = static_cast<double>(rounded) + 0.0;
  }
  return result;
}

inline void put_floats(ByteWriter& bytes, std::initializer_list<double> values) {
  for (const double value : values)
    bytes.fixed(std::bit_cast<std::uint32_t>(static_cast<float>(value)), 4);
}

inline void put_vector(ByteWriter& bytes, const Vec3& v) { put_floats(bytes, {v[0], v[1], v[2]}); }

/// Whether a box reaches further from the origin than `sizes` times its longest side.
inline bool lies_beyond(const Box3& box, double sizes) {
  return box.low.cwiseAbs().cwiseMax(box.high.cwiseAbs()).maxCoeff() >
         sizes * (box.high - box.low).maxCoeff();
}

/// Beyond this, floats resolve less than a 65,000th of a model.
inline constexpr double sizes_that_floats_reach = 256;

/// Near the middle of a box, in few digits.
inline Vec3 round_middle(const Box3& box) {
  const double size = (box.high - box.low).maxCoeff();
  Vec3 middle = box.low + (box.high - box.low) / 2;
  if (!(size > 0 && size < infinity)) return middle;
  const double step = std::ldexp(1.0, std::ilogb(size) - 2);
  for (int axis = 0; axis < 3; ++axis)
    middle[axis] = middle[axis] - std::remainder(middle[axis], step) + 0.0;
  return middle;
}

}  // namespace tropism::detail
