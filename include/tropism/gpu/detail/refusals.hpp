#pragma once
// What a GPU cannot do. Each is a compile error of one sentence.

#include <tropism/core/detail/calls.hpp>

namespace tropism::detail::gpu {

/// Whether copying its bytes copies all of it.
template <class T>
concept PlainData = std::is_trivially_destructible_v<T> && std::is_copy_constructible_v<T> &&
    !std::is_polymorphic_v<T>;

template <class State, class Kind>
concept ActsInParallelIfAtAll = Parallel<State, Kind> || !(Interacts<Kind> || Updates<Kind>);

template <class State, class Kind>
concept FitForGpu =
    ActsInParallelIfAtAll<State, Kind> && PlainData<Kind> && !Networked<Kind> &&
    PlainData<typename SettingsOf<Kind>::type> && PlainData<typename SharedOf<Kind>::type>;

template <class State, class Kind>
constexpr bool check_gpu_kind() {
  static_assert(
      ActsInParallelIfAtAll<State, Kind>,
      "An in-place kind cannot run on a GPU: it needs a const interact, if only an empty one.");
  static_assert(
      PlainData<Kind>,
      "A kind on a GPU is copied as bytes, so no member may own memory, as a std::vector does.");
  static_assert(
      PlainData<typename SettingsOf<Kind>::type> && PlainData<typename SharedOf<Kind>::type>,
      "Settings and Shared values on a GPU are copied as bytes, so they may not own memory.");
  static_assert(!Networked<Kind>,
                "A GPU keeps no links, so a kind that declares Links needs a World.");
  return true;
}

/// These return what lets a typical caller go on, so that no other errors follow.
template <class Found>
struct RefusedVerbs {
  TROPISM_DEVICE Found nearest(std::size_t) const { return refuse_list(); }
  TROPISM_DEVICE Found in_creation_order() const { return refuse_list(); }
  TROPISM_DEVICE auto operator[](std::size_t) const { return *refuse_list().begin(); }

 private:
  TROPISM_DEVICE Found refuse_list() const {
    static_assert(
        never<Found>,
        "A GPU keeps no list of neighbours, so it has no nearest(k), in_creation_order() or [].");
    return static_cast<const Found&>(*this);
  }
};

template <class Self>
struct RefusedLooks {
  TROPISM_DEVICE void overlapping(const auto&...) const { refuse_to_look(); }
  TROPISM_DEVICE void all(const auto&...) const { refuse_to_look(); }
  TROPISM_DEVICE void find(const auto&) const { refuse_to_look(); }
  TROPISM_DEVICE void only(const auto&) const { refuse_to_look(); }
  TROPISM_DEVICE void nearest(const auto&...) const { refuse_trees(); }
  TROPISM_DEVICE void first_hit(const auto&...) const { refuse_trees(); }
  TROPISM_DEVICE bool can_see(const auto&...) const { return refuse_trees(); }

 private:
  TROPISM_DEVICE static bool refuse_trees() {
    static_assert(never<Self>,
                  "A GPU searches only within a radius, as in within(radius).nearest(), so it has "
                  "no nearest() at any distance, first_hit() or can_see().");
    return false;
  }

  TROPISM_DEVICE static void refuse_to_look() {
    static_assert(never<Self>,
                  "On a GPU, others are found by within() and any_within(), not by overlapping(), "
                  "all(), find() or only().");
  }
};

template <class Self>
struct RefusedRequests {
  TROPISM_DEVICE void request(const auto&) const { refuse_to_ask(); }
  TROPISM_DEVICE void remove(const auto&) const { refuse_to_ask(); }
  TROPISM_DEVICE void wake(const auto&...) const { refuse_to_ask(); }
  TROPISM_DEVICE void sleep_for(double) const { refuse_to_sleep(); }
  TROPISM_DEVICE void sleep_until(std::uint64_t) const { refuse_to_sleep(); }

  TROPISM_DEVICE void deposit(const auto&...) const {
    static_assert(never<Self>, "A field owns memory, so a GPU has no deposit().");
  }

 private:
  TROPISM_DEVICE static void refuse_to_sleep() {
    static_assert(never<Self>, "Nothing wakes on a GPU: count the steps in place of sleep_for().");
  }

  TROPISM_DEVICE static void refuse_to_ask() {
    static_assert(
        never<Self>,
        "Requests run one at a time, so a GPU has no request(), remove(handle) or wake().");
  }
};

}  // namespace tropism::detail::gpu
