#pragma once
// A block of values that diffuses, and how work on it is shared out.

#include <limits>
#include <tropism/space/detail/register.hpp>
#include <tropism/space/detail/team.hpp>

namespace tropism::detail::diffusion {

/// Working memory that a field keeps between calls. A copy of the field starts without any.
class Scratch {
 public:
  Scratch() = default;
  Scratch(const Scratch&) {}
  Scratch(Scratch&&) = default;
  Scratch& operator=(const Scratch&) noexcept { return *this; }

  template <class T>
  T* room_for(std::size_t count) {
    bytes_.reserve(count * sizeof(T));
    return reinterpret_cast<T*>(bytes_.data());
  }

 private:
  Buffer<unsigned char> bytes_;
};

struct Line {
  std::size_t count = 1, stride = 1;
  double hops = 0;  ///< the share of a cell that goes to each neighbour in a unit of time
  bool wraps = false;
  bool is_fixed[2] = {};  ///< at the low end, and the high
  double level[2] = {};

  /// Whether a wall brings anything in.
  bool feeds() const { return hops != 0 && (level[0] != 0 || level[1] != 0); }
};

/// Values nearer to 0 become 0. Fading ones would end as subnormal numbers, which are slow.
template <class T>
inline constexpr T faintest = (std::numeric_limits<T>::min)() / std::numeric_limits<T>::epsilon();

template <class T>
struct Block {
  using Range = Callback<void(std::size_t begin, std::size_t end)>;

  T* values;
  std::size_t size;
  Scratch& scratch;
  std::size_t most_parts;
  bool has_avx2;
  Callback<void(std::size_t count, Range work)> parallel_for;
  Line axes[3] = {};  ///< a 2D block has the first and the last

  /// No result depends on it.
  std::size_t parts_for(std::size_t pieces) const {
    const std::size_t worth = pieces < size / 8192 ? pieces : size / 8192;
    return worth < 1 ? 1 : worth < most_parts ? worth : most_parts;
  }

  /// Calls `work(part)` for each part. The world times its work by the item, so it is told of the
  /// `cells` that the parts touch in all.
  void share(std::uint64_t cells, std::size_t parts, Callback<void(std::size_t)> work) const {
    if (parts == 1) return work(0);
    parallel_for(static_cast<std::size_t>(cells), [&](std::uint64_t begin, std::uint64_t end) {
      for (auto part = (begin * parts + cells - 1) / cells; part * cells < end * parts; ++part)
        work(static_cast<std::size_t>(part));
    });
  }

  /// Calls `sweep.run<Bytes>(part)` for each part, with the size of the widest register.
  template <class Sweep>
  void run(const Sweep& sweep, std::size_t parts) const {
    share(size, parts, [&](std::size_t part) {
#if defined(TROPISM_TYPED_PACKS)
#if defined(TROPISM_X86_KERNELS)
      if (has_avx2) return run_with_avx2(sweep, part);
#endif
      sweep.template run<16>(part);
#else
      sweep.template run<0>(part);
#endif
    });
  }

 private:
  template <class Sweep>
  TROPISM_LANE_TARGET static void run_with_avx2(const Sweep& sweep, std::size_t part) {
    sweep.template run<32>(part);
  }
};

template <class T, std::size_t Bytes>
inline constexpr std::size_t lanes_in = Bytes == 0 ? 1 : Bytes / sizeof(T);

}  // namespace tropism::detail::diffusion
