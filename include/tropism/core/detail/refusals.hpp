#pragma once
// What Around and Step cannot do. A call of one of these is a compile error that says where it
// belongs instead. Those that return something give what a Turn would, so no other errors follow.

#include <tropism/core/detail/abilities.hpp>

namespace tropism::detail {

template <class...>
inline constexpr bool never = false;

template <class State, class Self>
class OnlyLooking : public Looking<State, Self> {
 public:
  using Looking<State, Self>::Looking;

  Random& random() const {
    static_assert(never<Self>, "A const interact has no random(): use step.random() in update.");
    return this->actor().random();
  }

  template <class Target>
  decltype(auto) edit(const Target& target) const {
    static_assert(never<Target>,
                  "A const interact cannot edit(): do it in a step.request() in update, or take "
                  "the const off interact and its argument to run the kind in place.");
    return this->state().edit(target);
  }

  void spawn(const auto&...) const { refuse_to_act(); }
  void remove(const auto&...) const { refuse_to_act(); }
  void wake(const auto&...) const { refuse_to_act(); }
  void draw(const auto&...) const { refuse_to_act(); }
  void request(const auto&) const { refuse_to_act(); }
  void deposit(const auto&...) const { refuse_to_act(); }
  void link(const auto&...) const { refuse_to_act(); }
  void unlink(const auto&...) const { refuse_to_act(); }
  void settle() const { refuse_to_act(); }
  void sleep_for(double) const { refuse_to_act(); }
  void sleep_until(std::uint64_t) const { refuse_to_act(); }

 private:
  static void refuse_to_act() {
    static_assert(never<Self>, "A const interact only looks: return a value, and act in update.");
  }
};

template <class State, class Self>
class NotLooking : public Reading<State, Self> {
 public:
  using Reading<State, Self>::Reading;

  auto within(const auto&... query) const { return look().within(query...); }
  auto any_within(const auto&... query) const { return look().any_within(query...); }
  auto overlapping(const auto&... query) const { return look().overlapping(query...); }
  auto nearest(const auto&... query) const { return look().nearest(query...); }
  auto first_hit(const auto&... query) const { return look().first_hit(query...); }
  auto can_see(const auto&... query) const { return look().can_see(query...); }
  auto at(const auto& point) const { return look().at(point); }
  auto all(const auto&... tag) const { return look().all(tag...); }
  auto find(const auto& handle) const { return look().find(handle); }
  auto linked(const auto&... handle) const { return look().linked(handle...); }

  template <class Target>
  decltype(auto) edit(const Target& target) const {
    static_assert(never<Target>, "A parallel update cannot edit(): do it in a step.request().");
    return this->state().edit(target);
  }

 private:
  Looking<State, Self> look() const {
    static_assert(never<Self>,
                  "A parallel update cannot see other members: look in interact, and return what "
                  "update needs.");
    return Looking<State, Self>(this->actor());
  }
};

}  // namespace tropism::detail
