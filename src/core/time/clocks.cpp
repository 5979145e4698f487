#include "core/time/clocks.hpp"

#include <cassert>

namespace actorfx::detail {

/// Gives the clock the line that its controls and its parents' call for from now on.
void Clocks::bend(std::uint32_t index) {
  double rate = 1;
  Ticks resume = real;
  for (std::uint32_t at = index; at != no_index; at = all[at].parent) {
    const Clock& level = all[at];
    rate *= level.paused ? 0 : level.scale;
    resume = std::max(resume, level.stopped_until);
  }
  Clock& clock = all[index];
  // Setting the same scale in every frame must not round in every frame.
  if (rate != clock.rate || resume != std::max(clock.anchor_real, real)) {
    clock.anchor_time = clock.time_at(real);
    clock.anchor_real = resume;
    clock.rate = rate;
  }
}

/// Adds a clock that shows the same time as its parent until its own controls change.
std::uint32_t Clocks::branch(std::uint32_t parent) {
  if (unused_.empty()) {
    unused_.push_back(static_cast<std::uint32_t>(all.size()));
    all.emplace_back();
  }
  const std::uint32_t index = unused_.back();
  unused_.pop_back();
  all[index] = {.anchor_real = all[parent].anchor_real,
                .anchor_time = all[parent].anchor_time,
                .rate = all[parent].rate,
                .parent = parent,
                .next = index,
                .previous = index};
  return index;
}

void Clocks::release(std::uint32_t index) {
  Clock& clock = all[index];
  all[clock.previous].next = clock.next;
  all[clock.next].previous = clock.previous;
  clock.parent = no_index;
  unused_.push_back(index);
}

bool Clocks::is_spare(std::uint32_t group) const {
  const Clock& clock = all[group];
  return group != default_group && clock.members == 0 && clock.scale == 1 && !clock.paused &&
         clock.stopped_until <= real;
}

void Clocks::forget_if_spare(std::uint32_t group) {
  if (is_spare(group)) {
    groups.erase(all[group].group_id);
    release(group);
  }
}

void Clocks::forget_spare_groups() {
  for (auto group = groups.begin(); group != groups.end();) {
    forget_if_spare((group++)->second);
  }
  next_search_ = 2 * groups.size() + 16;
}

std::uint32_t Clocks::of_group(std::uint32_t id) {
  if (const auto found = groups.find(id); found != groups.end()) {
    const std::uint32_t known = found->second;
    if (!is_spare(known)) {
      return known;
    }
    forget_if_spare(known);  // So that no result depends on when spare groups are looked for.
  }
  if (groups.size() >= next_search_) {
    forget_spare_groups();
  }
  const std::uint32_t clock = groups[id] = branch(world);
  all[clock].group_id = id;
  return clock;
}

void Clocks::join(std::uint32_t clock) {
  const std::uint32_t group = group_of(clock);
  ++all[group].members;
  if (clock != group) {
    all[clock].previous = group;
    all[clock].next = all[group].next;
    all[all[group].next].previous = clock;
    all[group].next = clock;
  }
}

void Clocks::leave(std::uint32_t clock) {
  const std::uint32_t group = drop_own(clock);
  assert(all[group].members > 0);
  --all[group].members;
  forget_if_spare(group);
}

std::uint32_t Clocks::make_own(std::uint32_t group) {
  assert(!is_own(group) && all[group].members > 0);
  const std::uint32_t own = branch(group);
  join(own);
  --all[group].members;
  return own;
}

std::uint32_t Clocks::drop_own(std::uint32_t clock) {
  const std::uint32_t group = group_of(clock);
  if (clock != group) {
    release(clock);
  }
  return group;
}

void Clocks::retune(std::uint32_t clock) {
  bend(clock);
  if (clock == world) {
    for (const auto& group : groups) {
      bend_followers(group.second);
      bend(group.second);
    }
  } else if (!is_own(clock)) {
    bend_followers(clock);
    forget_if_spare(clock);
  }
}

void Clocks::bend_followers(std::uint32_t group) {
  for (std::uint32_t own = all[group].next; own != group; own = all[own].next) {
    bend(own);
  }
}

}  // namespace actorfx::detail
