#pragma once

#include <cstdint>
#include <tropism/core/handle.hpp>
#include <tropism/geometry/vector.hpp>

namespace tropism {

/// The order in which the members of an in-place kind take their turns.
enum class Order { creation, shuffled };

namespace detail {

/// What the world keeps inside each member.
struct Identity {
  std::uint64_t key = 0, serial = 0;
  std::uint32_t slot = ~std::uint32_t{0}, generation = 0;
  std::uint32_t born_low = 0;  // the birth step has 48 bits, to keep this struct at 32 bytes
  std::uint16_t born_high = 0;
  std::uint8_t removed = 0;
  std::uint8_t flags = 0;

  static constexpr std::uint8_t settled = 1, spawned = 2, resident = 4;
  static constexpr std::uint8_t passive = 8;   ///< found by queries, but never called
  static constexpr std::uint8_t leaving = 16;  ///< woken, or removed while settled, until a sweep

  TROPISM_DEVICE std::uint64_t born() const { return std::uint64_t{born_high} << 32 | born_low; }
  TROPISM_DEVICE void set_born(std::uint64_t step) {
    born_low = static_cast<std::uint32_t>(step);
    born_high = static_cast<std::uint16_t>(step >> 32);
  }
  TROPISM_DEVICE bool acts() const { return removed == 0 && (flags & (settled | passive)) == 0; }
};

/// Assigning to a member of a world changes its state and keeps its identity. A copy taken out of
/// the world is an ordinary value.
struct HeldIdentity : Identity {
  HeldIdentity() = default;
  HeldIdentity(HeldIdentity&&) = default;
  TROPISM_DEVICE HeldIdentity(const HeldIdentity& other) : Identity(other) {
    flags &= settled | spawned;
  }
  TROPISM_DEVICE HeldIdentity& operator=(const HeldIdentity& other) noexcept {
    if (this != &other && (flags & resident) == 0) Identity::operator=(HeldIdentity(other));
    return *this;
  }
};

/// The type of a hook that a kind has not declared.
struct Absent {};

struct Door {
  template <class Member>
  TROPISM_DEVICE static std::conditional_t<std::is_const_v<Member>, const Identity, Identity>&
  identity(Member& member) {
    return member.identity_;
  }
};

}  // namespace detail

/// The base of anything that takes part in the cycle. Derived may declare, all optional:
///
///     Result interact(const auto& around) const;  // const: the kind runs in parallel
///     Result interact(auto& turn);                // otherwise it runs in place, one at a time
///     void update(Result result, auto& step);     // or update(step), with no Result
///     void show(auto& canvas) const;              // its current shape
///     void fields(auto& field);                   // field("name", member) for each member
///     using Settings = ...;                       // parameters, which members only read
///     using Shared = ...;                         // state of the whole model
///     static constexpr Order order = ...;         // for an in-place kind
///     static constexpr const char* kind_name = ...;
///     static constexpr bool silence_warnings = true;  // what looks like a mistake is meant
template <class Derived>
class IDynamics {
 public:
  static constexpr detail::Absent interact{}, update{}, show{}, fields{};
  static constexpr Order order = Order::creation;

  /// The same however the world is stored, threaded or split.
  TROPISM_DEVICE std::uint64_t key() const { return identity_.key; }
  /// Gives creation order, across all kinds.
  TROPISM_DEVICE std::uint64_t serial() const { return identity_.serial; }
  /// The first step in which it acts. Its age is the current step less this.
  TROPISM_DEVICE std::uint64_t birth_step() const { return identity_.born(); }
  Handle<Derived> handle() const { return {identity_.slot, identity_.generation}; }
  TROPISM_DEVICE bool is_removed() const { return identity_.removed != 0; }
  TROPISM_DEVICE bool is_settled() const {
    return (identity_.flags & detail::Identity::settled) != 0;
  }

 private:
  friend struct detail::Door;
  detail::HeldIdentity identity_;
};

/// An IDynamics with a place in the spatial hash. Derived declares `Vec position`. If it also
/// declares `Box<Dim, Scalar> bounds() const`, it is sized, and `overlapping` finds it by that box.
template <class Derived, int Dim = 2, class ScalarType = double>
class IAgent : public IDynamics<Derived> {
  static_assert(Dim == 2 || Dim == 3, "An agent's dimension must be 2 or 3.");
  static_assert(std::is_same_v<ScalarType, double> || std::is_same_v<ScalarType, float>,
                "An agent's scalar must be double or float.");

 public:
  static constexpr int dimension = Dim;
  using Scalar = ScalarType;
  using Vec = tropism::Vec<Dim, Scalar>;
};

}  // namespace tropism
