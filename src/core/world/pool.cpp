#include "core/world/pool.hpp"

#include <cassert>

namespace actorfx::detail {
namespace {

void extend(IndexRange& range, int first, int count) {
  assert(range.end == 0 || range.end == first);  // An instance's parts lie side by side.
  range = {range.end == 0 ? first : range.first, first + count};
}

Lane lane_of(const Clip& clip, const MaterialData& material) {
  Lane lane{.clip = &clip};
  for (const Track& track : clip.tracks) {
    const Slot& slot = material.slots[track.slot];
    lane.instances |= instance_bit(slot.instance);
    for (int component = 0; component < slot.count; ++component) {
      lane.targets.push_back(slot.offset + component);
    }
  }
  return lane;
}

}  // namespace

NameIndex::NameIndex(const std::vector<std::uint64_t>& ids) {
  std::size_t size = 1;
  while (size < 2 * ids.size()) {
    size *= 2;
  }
  entries_.resize(size);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    entries_[entry_for(ids[i])] = {ids[i], static_cast<int>(i)};
  }
}

std::size_t NameIndex::entry_for(std::uint64_t id) const {
  const std::size_t mask = entries_.size() - 1;
  std::size_t at = static_cast<std::size_t>(id) & mask;
  while (entries_[at].position >= 0 && entries_[at].id != id) {
    at = (at + 1) & mask;
  }
  return at;
}

Pool::Pool(const Material& source, const std::optional<FlashLimit>& limit)
    : material(source),
      data(&Access::data(source)),
      lanes(2 * data->clips.size()),
      parts(data->instances.size()),
      phases_of_slot(data->slots.size()),
      active_at_first(data->active_instances(data->initial.data())),
      phase_rates(usual_phase_rates(*data, limit)) {
  std::vector<std::uint64_t> ids;
  for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
    lanes[lane] = lane_of(data->clips[lane / 2], *data);
  }
  ids.reserve(data->clips.size());
  for (const Clip& clip : data->clips) {
    ids.push_back(clip.id);
  }
  clips = NameIndex(ids);
  ids.clear();
  for (const Slot& slot : data->slots) {
    ids.push_back(slot.id);
    flashing |= slot.flashes ? instance_bit(slot.instance) : 0;
    if (slot.param != 0) {
      with_parts |= instance_bit(slot.instance);
      extend(parts[slot.instance].slot_floats, slot.offset, slot.count);
    }
  }
  for (int index = 0; index < std::ssize(data->phases); ++index) {
    const Phase& phase = data->phases[index];
    ids.push_back(phase.id);
    with_phases |= instance_bit(phase.instance);
    extend(parts[phase.instance].phase_floats, phase.offset, phase.count);
    extend(parts[phase.instance].phases, index, 1);
    const std::vector<int>& slots = data->instances[phase.instance].slots;
    for (const int param : {phase.def->rate, phase.def->scale}) {
      if (param >= 0 && slots[param] >= 0) {
        phases_of_slot[slots[param]].push_back(index);
      }
    }
  }
  with_parts |= with_phases;
  fields = NameIndex(ids);
}

double limit_phase_rate(const Phase& phase, double rate, const std::optional<FlashLimit>& limit) {
  if (limit && phase.def->flashes > 0) {
    const double fastest = limit->rate / phase.def->flashes;
    return std::clamp(rate, -fastest, fastest);
  }
  return rate;
}

std::vector<std::array<double, 4>> usual_phase_rates(const MaterialData& material,
                                                     const std::optional<FlashLimit>& limit) {
  std::vector<std::array<double, 4>> rates(material.phases.size());
  for (std::size_t i = 0; i < rates.size(); ++i) {
    const Phase& phase = material.phases[i];
    for (int component = 0; component < phase.count; ++component) {
      rates[i][component] =
          limit_phase_rate(phase, material.phase_rate(phase, component, nullptr), limit);
    }
  }
  return rates;
}

}  // namespace actorfx::detail
