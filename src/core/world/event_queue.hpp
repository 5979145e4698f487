#pragma once

#include <span>
#include <vector>

#include "actorfx/core/world.hpp"
#include "core/definition/clip.hpp"

namespace actorfx::detail {

/// An Event that has not been delivered yet.
struct RaisedEvent {
  double real = 0;  ///< When it happened, in ticks of real time.
  Actor actor;
  std::uint64_t user = 0;
  const Clip* clip = nullptr;
  std::uint32_t count = 1;
  std::uint16_t marker = 0;  ///< In Clip::markers, if that is its kind.
  std::uint8_t kind = 0;     ///< An EventKind.

  [[nodiscard]] Event event() const;
};
static_assert(max_markers <= 1U << 16U);

/// Collects events in any order, and hands them out in order of time at the end of each advance.
class EventQueue {
 public:
  void raise(const RaisedEvent& event) { raised_.push_back(event); }
  /// Withdraws the actor's events that have been raised so far and not delivered.
  void withdraw(Actor actor);
  /// What the next advance will deliver, if nothing else happens.
  const std::vector<RaisedEvent>& raised();

  /// Replaces `delivered()` by what was raised, mostly between these two real times.
  void deliver(Ticks since, Ticks now);
  [[nodiscard]] std::span<const Event> delivered() const { return delivered_; }

 private:
  void apply_withdrawals();

  /// An entry with no clip is a withdrawal. Searching at once would make resetting a crowd
  /// quadratic.
  std::vector<RaisedEvent> raised_;
  std::size_t withdrawn_below_ = 0;  ///< Above the index of every actor that has a withdrawal.
  std::vector<Event> delivered_;
  std::vector<std::uint32_t> bucket_ends_;
  std::vector<std::uint32_t> order_;
};

}  // namespace actorfx::detail
