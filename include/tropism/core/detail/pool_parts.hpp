#pragma once
// The types that link a pool to the spatial hash.

#include <tropism/core/detail/tracker.hpp>
#include <tropism/core/detail/traits.hpp>
#include <tropism/space/detail/question.hpp>

namespace tropism::detail {

/// Stands in for the Tracker of a kind that has no place.
struct Untracked {
  Untracked(const WorldSettings&, const Roster&, bool) {}
  static void note(Id) {}
  static void forget(const Identity&) {}
  static void unsettle(const Identity&) {}
  static void invalidate() {}
  static void start_over() {}
  static void end_step() {}
  static void expect_queries() {}
  static bool is_in_use() { return false; }

  struct {
    static const Id* cell_order() { return nullptr; }
    static bool open_labels() { return false; }
    static void label(Id, Id) {}
    static void close_labels() {}
  } sorter;
  bool holds_removed = false;
};

template <class Kind>
struct TrackerOf {
  using type = Untracked;
};
template <Agent Kind>
struct TrackerOf<Kind> {
  using type = Tracker<Kind::dimension, typename Kind::Scalar, Sized<Kind>>;
};

/// What Neighbours needs to know of a pool.
template <class Kind>
struct PoolSource {
  static constexpr int dimension = Kind::dimension;
  using Scalar = typename Kind::Scalar;
  using Other = const Kind&;

  static constexpr bool has_question = true;

  const Kind* members;
  Question<dimension, Scalar, Sized<Kind>> question = {};

  const typename Kind::Vec& position(Id id) const { return members[id].position; }
  Other other(Id id) const { return members[id]; }
  TROPISM_DEVICE static std::uint64_t key_of(Other other) { return Door::identity(other).key; }
  std::uint64_t serial(Id id) const { return Door::identity(members[id]).serial; }
};

/// Reads and checks where a member is.
template <class Kind>
struct PlaceOf {
  static auto bounds_of(const void* member) {
    return Box<Kind::dimension, typename Kind::Scalar>(static_cast<const Kind*>(member)->bounds());
  }

  [[noreturn]] TROPISM_COLD static void refuse(const Kind& member, std::uint64_t step,
                                               const std::string& fault) {
    fail({name_of_kind<Kind>(), " #", Door::identity(member).serial, " at step ", step, ": ",
          fault});
  }

  static void require_finite_position(const Kind& member, std::uint64_t step) {
    if (!is_finite(member.position))
      refuse(member, step, join({"position is not finite: ", text_of(member.position)}));
  }

  TROPISM_INLINE static void require_sound_bounds([[maybe_unused]] const Kind& member,
                                                  [[maybe_unused]] std::uint64_t step) {
    if constexpr (Sized<Kind>) {
      if (!is_sound(bounds_of(&member))) [[unlikely]]
        refuse(member, step,
               join({"bounds must be finite, with low <= high, but are ",
                     text_of(bounds_of(&member).low), " to ", text_of(bounds_of(&member).high)}));
    }
  }
};

}  // namespace tropism::detail
