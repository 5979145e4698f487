#include "core/time/clocks.hpp"

namespace actorfx::detail {
namespace {

void bend(Clocks& clocks, std::uint32_t index) {
  double rate = 1;
  Ticks resume = clocks.real;
  for (std::uint32_t at = index; at != no_index; at = clocks.all[at].parent) {
    const Clock& level = clocks.all[at];
    rate *= level.paused ? 0 : level.scale;
    resume = std::max(resume, level.stopped_until);
  }
  Clock& clock = clocks.all[index];
  // Setting the same scale in every frame must not round in every frame.
  if (rate != clock.rate || resume != std::max(clock.anchor_real, clocks.real)) {
    clock.anchor_time = clock.time_at(clocks.real);
    clock.anchor_real = resume;
    clock.rate = rate;
  }
}

}  // namespace

std::uint32_t Clocks::of_group(std::uint32_t id) {
  const auto found = groups.find(id);
  return found != groups.end() ? found->second : groups[id] = branch(world);
}

std::uint32_t Clocks::branch(std::uint32_t parent) {
  const Clock child{.parent = parent,
                    .anchor_real = all[parent].anchor_real,
                    .anchor_time = all[parent].anchor_time,
                    .rate = all[parent].rate};
  if (unused.empty()) {
    all.push_back(child);
    return static_cast<std::uint32_t>(all.size() - 1);
  }
  const std::uint32_t index = unused.back();
  unused.pop_back();
  all[index] = child;
  return index;
}

void Clocks::retune(std::uint32_t clock) {
  bend(*this, clock);
  if (is_own(clock)) {
    return;
  }
  for (std::uint32_t other = default_group; other < all.size(); ++other) {
    if (clock == world || all[other].parent == clock) {
      bend(*this, other);
    }
  }
}

}  // namespace actorfx::detail
