#pragma once

#include <vector>

#include "core/world_state.hpp"

namespace actorfx::detail {

/// WorldState::read_values for a renderer, which reads many actors while the world stands still.
/// How far a phase has turned is worked out once for actors that share its rate and a clock.
class ValueReader {
 public:
  /// Call before reading, and again whenever the pool is another or the world may have changed.
  void reset() { clock_ = no_index; }

  /// Valid until the next call. Without `idle_phases`, those of effects at amount 0 are not read.
  const float* read(const WorldState& world, const Pool& pool, const ActorSlot& actor,
                    bool idle_phases) {
    return pool.phase_stride == 0 ? pool.shown.data() + actor.row * pool.stride
                                  : read_with_phases(world, pool, actor, idle_phases);
  }

 private:
  const float* read_with_phases(const WorldState& world, const Pool& pool, const ActorSlot& actor,
                                bool idle_phases);

  std::vector<float> values_;
  std::uint32_t clock_ = no_index;
  std::vector<std::optional<std::uint32_t>> turns_;  ///< On that clock, as Pool::phase_offsets.
};

}  // namespace actorfx::detail
