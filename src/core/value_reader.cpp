#include "core/value_reader.hpp"

namespace actorfx::detail {

const float* ValueReader::read_with_phases(const WorldState& world, const Pool& pool,
                                           const ActorSlot& actor, bool idle_phases) {
  if (clock_ != actor.clock) {
    clock_ = actor.clock;
    values_.resize(pool.data->value_count);
    turns_.assign(pool.phase_stride, std::nullopt);
  }
  const float* shown = pool.shown.data() + actor.row * pool.stride;
  const std::uint32_t* offsets = pool.phase_offsets.data() + actor.row * pool.phase_stride;
  std::copy_n(shown, pool.stride, values_.data());
  for (const Phase& phase : pool.data->phases) {
    const bool wanted = idle_phases || shown[phase.instance] > 0;
    for (int component = 0; component < phase.count; ++component) {
      const std::size_t at = phase.offset + component - pool.stride;
      if (wanted && (!turns_[at] || phase.own_rate)) {
        turns_[at] =
            world.phase_at(actor, phase, component, world.clocks.now(clock_)) - offsets[at];
      }
      values_[pool.stride + at] = wanted ? phase_value(phase, offsets[at] + *turns_[at]) : 0;
    }
  }
  return values_.data();
}

}  // namespace actorfx::detail
