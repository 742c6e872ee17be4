#pragma once
// Exact sums over a kind, taken on the device.

#include <algorithm>
#include <tropism/core/sums.hpp>
#include <tropism/gpu/world.hpp>

namespace tropism {

namespace detail::gpu {

/// Thread `i` of `stride` adds every `stride`th term from the `i`th on.
template <class Item, class Term>
struct AddTerms {
  const Item* items;
  std::size_t count, stride;
  Term term;
  ExactSum* sums;

  TROPISM_DEVICE void operator()(std::size_t thread) const {
    ExactSum sum;
    for (std::size_t i = thread; i < count; i += stride) {
      if constexpr (std::is_same_v<Item, ExactSum>) {
        sum += items[i];
      } else if constexpr (std::is_member_object_pointer_v<Term>) {
        sum += static_cast<double>(items[i].*term);
      } else {
        sum += static_cast<double>(term(items[i]));
      }
    }
    ::new (sums + thread) ExactSum(sum);
  }
};

}  // namespace detail::gpu

/// As for a World. `term` is a data member, or a TROPISM_DEVICE function object that holds plain
/// values. Only the total is copied back.
template <class System, class... Kinds, class Kind, class Term>
ExactSum sum_of(BasicGpuWorld<System, Kinds...>& world, KindTag<Kind> tag, const Term& term) {
  static_assert(std::is_member_object_pointer_v<Term> || std::is_class_v<Term>,
                "On a GPU, the term of a sum must be a data member or a TROPISM_DEVICE lambda.");
  constexpr std::size_t most_threads = 1 << 15, fan_in = 8;
  const DeviceSpan<Kind> members = world.storage(tag);
  auto& device = detail::GpuDoor::device(world);
  std::size_t threads = std::min(members.size / fan_in + 1, most_threads);
  device.partial_sums.reserve(threads);
  device.system.for_each(threads, [&](detail::gpu::Launch on) {
    return detail::gpu::AddTerms<Kind, Term>{members.device_pointer, members.size, threads, term,
                                             device.partial_sums.in(on)};
  });
  while (threads > 1) {
    const std::size_t count = std::exchange(threads, (threads + fan_in - 1) / fan_in);
    device.system.for_each(threads, [&](detail::gpu::Launch on) {
      ExactSum* const sums = device.partial_sums.in(on);
      return detail::gpu::AddTerms<ExactSum, detail::Absent>{sums, count, threads, {}, sums};
    });
  }
  ExactSum total;
  device.partial_sums.read(&total, 1);
  return total;
}

}  // namespace tropism
