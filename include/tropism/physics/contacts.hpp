#pragma once

#include <tropism/core/agent.hpp>
#include <tropism/physics/pairs.hpp>

namespace tropism {

enum class ContactPhase : std::uint8_t { begin, persist, end };

/// When a contact ends because an agent has gone, its handle is stale and its key still names it.
template <class First = std::uint32_t, class Second = First>
struct ContactEvent : TouchingPair<First, Second> {
  ContactPhase phase = ContactPhase::begin;

  void fields(auto& field) {
    TouchingPair<First, Second>::fields(field);
    field("phase", phase);
  }
};

/// Turns each step's pairs into events. It knows a pair by its keys, and needs no world.
template <class First = std::uint32_t, class Second = First>
class ContactTracker {
 public:
  using Pair = TouchingPair<First, Second>;
  using Event = ContactEvent<First, Second>;

  /// `pairs` are those that touch now, in any order. One that is listed twice counts once.
  const std::vector<Event>& update(std::vector<Pair> pairs) {
    detail::sort_pairs(pairs);
    std::vector<Event> next;
    next.reserve(pairs.size() + events_.size());
    auto old = events_.begin();
    const auto pass_old = [&] {
      if (old->phase != ContactPhase::end) next.push_back({*old, ContactPhase::end});
      ++old;
    };
    for (const Pair& pair : pairs) {
      if (!next.empty() && next.back().keys() == pair.keys()) continue;
      while (old != events_.end() && old->keys() < pair.keys()) pass_old();
      const bool known = old != events_.end() && old->keys() == pair.keys();
      const bool persists = known && (old++)->phase != ContactPhase::end;
      next.push_back({pair, persists ? ContactPhase::persist : ContactPhase::begin});
    }
    while (old != events_.end()) pass_old();
    return events_ = std::move(next);
  }

  /// Those of the last update, one for each pair, in the order of the keys.
  const std::vector<Event>& events() const { return events_; }

  void fields(auto& field) { field("events", events_); }
  void loaded() const {
    for (std::size_t i = 0; i < events_.size(); ++i) {
      if (events_[i].phase > ContactPhase::end) detail::fail({"contact ", i, " has no such phase"});
      if (i > 0 && !(events_[i - 1].keys() < events_[i].keys()))
        detail::fail({"contact ", i, " is out of the order of its keys"});
    }
  }

 private:
  std::vector<Event> events_;
};

/// A dynamic that follows the contacts within one kind or across two. List it in the World and add
/// one. It looks in the interact phase, so every update sees that step's events.
template <class First, class Second = First>
class Contacts : public IDynamics<Contacts<First, Second>> {
 public:
  const auto& events() const { return tracker_.events(); }

  void interact(auto& turn) { tracker_.update(touching_pairs(turn, kind<First>, kind<Second>)); }
  void fields(auto& field) { field("tracker", tracker_); }

 private:
  ContactTracker<Handle<First>, Handle<Second>> tracker_;
};

}  // namespace tropism
