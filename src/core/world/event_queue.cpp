#include "core/world/event_queue.hpp"

#include <tuple>

#include "core/world/storage.hpp"

namespace actorfx::detail {

Event RaisedEvent::event() const {
  Event event{static_cast<EventKind>(kind), actor, user, clip->name, count};
  if (event.kind == EventKind::marker) {
    event.marker = clip->markers[marker].name;
  }
  return event;
}

void EventQueue::withdraw(Actor actor) {
  if (!raised_.empty()) {
    raised_.push_back({.actor = actor});
    withdrawn_below_ = std::max<std::size_t>(withdrawn_below_, actor.index + 1);
  }
}

void EventQueue::apply_withdrawals() {
  // From the newest entry back: by actor's index, the generation whose events go. 0 is none.
  std::vector<std::uint32_t> withdrawn(withdrawn_below_);
  for (auto event = raised_.rbegin(); event != raised_.rend(); ++event) {
    const Actor actor = event->actor;
    if (event->clip == nullptr) {
      withdrawn[actor.index] = actor.generation;
    } else if (actor.index < withdrawn.size() && withdrawn[actor.index] == actor.generation) {
      event->clip = nullptr;
    }
  }
  std::erase_if(raised_, [](const RaisedEvent& event) { return event.clip == nullptr; });
  withdrawn_below_ = 0;
}

const std::vector<RaisedEvent>& EventQueue::raised() {
  if (withdrawn_below_ > 0) {
    apply_withdrawals();
  }
  return raised_;
}

/// A bucket sort by time, as a large crowd of short loops raises thousands in a frame.
void EventQueue::deliver(Ticks since, Ticks now) {
  const std::size_t count = raised().size();
  const auto last_bucket = static_cast<double>(count);
  const double buckets_a_tick = last_bucket / static_cast<double>(std::max<Ticks>(now - since, 1));
  const auto bucket_of = [&](const RaisedEvent& event) {
    return static_cast<std::size_t>(
        std::clamp((event.real - static_cast<double>(since)) * buckets_a_tick, 0.0, last_bucket));
  };
  bucket_ends_.resize(count + 2);
  for (const RaisedEvent& event : raised_) {
    ++bucket_ends_[bucket_of(event) + 1];
  }
  for (std::size_t i = 1; i < bucket_ends_.size(); ++i) {
    bucket_ends_[i] += bucket_ends_[i - 1];
  }
  order_.resize(count);
  for (std::uint32_t i = 0; i < count; ++i) {
    order_[bucket_ends_[bucket_of(raised_[i])]++] = i;
  }
  // Ties are broken by nothing that depends on where plays are stored, which a restore changes.
  const auto earlier = [this](std::uint32_t a, std::uint32_t b) {
    const RaisedEvent& x = raised_[a];
    const RaisedEvent& y = raised_[b];
    return std::tie(x.real, x.actor.index, x.clip->name, a) <
           std::tie(y.real, y.actor.index, y.clip->name, b);
  };
  std::uint32_t begin = 0;
  for (const std::uint32_t end : bucket_ends_) {
    if (end > begin + 1) {
      std::sort(order_.begin() + begin, order_.begin() + end, earlier);
    }
    begin = end;
  }
  delivered_.clear();
  for (const std::uint32_t index : order_) {
    delivered_.push_back(raised_[index].event());
  }
  release_spare(delivered_);
  clear_scratch(raised_);
  clear_scratch(bucket_ends_);
  clear_scratch(order_);
}

}  // namespace actorfx::detail
