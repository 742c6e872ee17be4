#pragma once
// Java defines StrictMath.log, and so nextGaussian(), as the results of fdlibm. The coefficients
// and the order of operations here are therefore fdlibm's, which carries this notice:
//
// Copyright (C) 1993 by Sun Microsystems, Inc. All rights reserved. Developed at SunSoft, a Sun
// Microsystems, Inc. business. Permission to use, copy, modify, and distribute this software is
// freely granted, provided that this notice is preserved.

#include <bit>
#include <cstdint>
#include <tropism/geometry/detail/compiler.hpp>

namespace tropism::detail {

/// For a positive `x` that is neither subnormal nor infinite.
TROPISM_DEVICE inline double java_logarithm(double x) {
  // x = 2^k (1 + f), with 1 + f between the roots of a half and of 2.
  const auto bits = std::bit_cast<std::uint64_t>(x);
  const std::uint64_t fraction = bits & 0xfffffffffffff;
  const std::uint64_t leading = fraction >> 32;
  const bool halved = leading >= 0x6a09c;
  const double k = static_cast<int>(bits >> 52) - (halved ? 1022 : 1023);
  const double f =
      std::bit_cast<double>(fraction | std::uint64_t{halved ? 1022U : 1023U} << 52) - 1;
  const double high = k * 0x1.62e42feep-1;
  const double low = k * 0x1.a39ef35793c76p-33;
  if (leading == 0 || leading >= 0xffffe) return high - ((f * f * (0.5 - 1. / 3 * f) - low) - f);

  const double s = f / (2 + f);
  const double z = s * s;
  const double w = z * z;
  const double even =
      w * (0x1.999999997fa04p-2 + w * (0x1.c71c51d8e78afp-3 + w * 0x1.39a09d078c69fp-3));
  const double odd =
      z * (0x1.5555555555593p-1 +
           w * (0x1.2492494229359p-2 + w * (0x1.7466496cb03dep-3 + w * 0x1.2f112df3e5244p-3)));
  const double rest = odd + even;
  if (leading < 0x6147a || leading > 0x6b851) return high - ((s * (f - rest) - low) - f);
  const double half_square = 0.5 * f * f;
  return high - ((half_square - (s * (half_square + rest) + low)) - f);
}

}  // namespace tropism::detail
