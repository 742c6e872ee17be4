#pragma once
// Errors from code that may run on a GPU, where nothing can be thrown. There, the first thread to
// fail writes the pieces of its message down and ends, and the host throws them after the launch.

#include <bit>
#include <cstdint>
#include <tropism/detail/text.hpp>

namespace tropism::detail {

/// A message whose numbers have yet to be formatted. All zeros is no fault.
class Fault {
 public:
  unsigned claimed = 0;

  TROPISM_DEVICE void add(const char* text) {
    for (; *text != 0 && length_ < sizeof text_; ++text) text_[length_++] = *text;
  }

  template <class Number>
  requires std::is_arithmetic_v<Number> TROPISM_DEVICE void add(Number value) {
    if (number_count_ == most_numbers) return;
    if constexpr (std::is_floating_point_v<Number>) {
      numbers_[number_count_++] = {std::is_same_v<Number, float> ? Type::single : Type::real,
                                   length_, std::bit_cast<std::int64_t>(double{value})};
    } else {
      numbers_[number_count_++] = {Type::whole, length_, static_cast<std::int64_t>(value)};
    }
  }

  TROPISM_COLD std::string message() const {
    std::string result(text_, length_);
    for (unsigned i = number_count_; i-- > 0;) {
      const auto& [type, place, bits] = numbers_[i];
      const auto real = std::bit_cast<double>(bits);
      result.insert(place, join({type == Type::whole  ? Piece(bits)
                                 : type == Type::real ? Piece(real)
                                                      : Piece(static_cast<float>(real))}));
    }
    return result;
  }

 private:
  static constexpr unsigned most_numbers = 8;
  enum class Type { whole, single, real };
  struct Entry {
    Type type;
    unsigned place;
    std::int64_t bits;
  };

  unsigned length_ = 0, number_count_ = 0;
  Entry numbers_[most_numbers] = {};
  char text_[236] = {};
};

#if defined(__CUDACC__)

/// Where a block's threads report to. Shared memory starts as whatever was left in it, so the seal
/// tells whether this very launch opened the route, which a user's own kernel does not.
struct FaultRoute {
  Fault* fault;
  std::uint64_t seal;

  __device__ static FaultRoute& of_block() {
    __shared__ FaultRoute route;
    return route;
  }
  __device__ void open(Fault* to) { *this = {to, seal_for(to)}; }
  __device__ bool is_open() const { return seal == seal_for(fault); }

 private:
  __device__ static std::uint64_t seal_for(const Fault* to) {
    std::uint64_t launch = 0;
    asm("mov.u64 %0, %%gridid;" : "=l"(launch));
    return ~reinterpret_cast<std::uintptr_t>(to) + launch;
  }
};

#endif

/// fail(), for C strings and numbers, on the host or on a GPU. In a user's own kernel it traps.
template <class... Pieces>
[[noreturn]] TROPISM_COLD TROPISM_DEVICE void fail_anywhere(Pieces... pieces) {
#if defined(__CUDA_ARCH__)
  const FaultRoute& route = FaultRoute::of_block();
  if (!route.is_open()) __trap();
  if (atomicExch(&route.fault->claimed, 1U) == 0) (route.fault->add(pieces), ...);
  asm volatile("exit;" ::: "memory");
  __builtin_unreachable();
#else
  fail({pieces...});
#endif
}

}  // namespace tropism::detail
