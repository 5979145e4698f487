#include "draw/effect_plan.hpp"

#include <bit>
#include <cassert>
#include <numeric>

#include "core/try.hpp"

namespace actorfx::detail {
namespace {

std::vector<InstanceSet> planned_programs(const MaterialData& material, InstanceSet applies) {
  const InstanceSet always = material.active_instances(material.initial.data());
  std::vector<InstanceSet> sets = {applies, always & applies};
  for (const Clip& clip : material.clips) {
    InstanceSet set = always;
    for (const Track& track : clip.tracks) {
      set |= InstanceSet{1} << material.slots[track.slot].instance;
    }
    sets.push_back(set & applies);
  }
  std::sort(sets.begin(), sets.end(), [](InstanceSet a, InstanceSet b) {
    return std::pair(std::popcount(a), a) < std::pair(std::popcount(b), b);
  });
  sets.erase(std::unique(sets.begin(), sets.end()), sets.end());
  std::erase(sets, 0);
  return sets;
}

}  // namespace

Result<EffectPlan> EffectPlan::make(const MaterialData& material, Target target) {
  ACTORFX_TAKE(const Composition whole, compose(material, {.target = target, .pieces = true}));
  EffectPlan plan;
  const Traits& traits = plan.traits = whole.traits;
  plan.skipped = whole.skipped;
  plan.textures = whole.textures.size();
  if (target == Target::sprite) {
    plan.section_users = {traits.has_margin, traits.reads_distance, traits.reads_body};
  }
  plan.set_words = material.instances.size() > 32 ? 2 : 1;
  plan.programs = planned_programs(material, traits.applies);
  for (int instance = 0; instance < std::ssize(material.instances); ++instance) {
    plan.starts_.push_back(plan.offsets_.size());
    const auto add = [&](const auto& value) {
      for (int i = 0; i < value.count; ++i) {
        plan.offsets_.push_back(value.offset + i);
      }
    };
    // A parameter that follows another reads the slot of an instance that may be idle.
    for (const int slot : material.instances[instance].slots) {
      if (slot >= 0) {
        add(material.slots[slot]);
      }
    }
    for (const Phase& phase : material.phases) {
      if (phase.instance == instance) {
        add(phase);
      }
    }
  }
  plan.starts_.push_back(plan.offsets_.size());
  const std::size_t head =
      std::accumulate(section_words.begin(), section_words.end(), plan.set_words + 1);
  plan.most_words = (head + plan.offsets_.size() + 3) / 4 * 4;
  return plan;
}

InstanceSet EffectPlan::program_for(InstanceSet active) const {
  assert((active & ~traits.applies) == 0);
  return active == 0 ? 0 : *std::find_if(programs.begin(), programs.end(), [&](InstanceSet set) {
    return (active & ~set) == 0;
  });
}

std::uint32_t* EffectPlan::write_head(InstanceSet active, std::uint32_t seed,
                                      std::uint32_t* out) const {
  const auto steps = seed_steps(seed);
  out[0] = static_cast<std::uint32_t>(active);
  out[1] = static_cast<std::uint32_t>(active >> 32U);
  out[set_words] = steps[0] | steps[1] << 16U;
  return out + set_words + 1;
}

std::uint32_t* EffectPlan::write_values(InstanceSet active, const float* values,
                                        std::uint32_t* out) const {
  for (; active != 0; active &= active - 1) {
    for (const int offset : offsets_of(std::countr_zero(active))) {
      *out++ = std::bit_cast<std::uint32_t>(values[offset]);
    }
  }
  return out;
}

const Result<EffectPlan>& EffectPlans::find(const Material& material) {
  last_data_ = &Access::data(material);
  auto known = entries_.find(last_data_);
  // A dead material's address may have gone to a new one.
  if (known == entries_.end() || known->second.material.expired()) {
    Entry entry{Access::watch(material), EffectPlan::make(*last_data_, target_)};
    known = entries_.insert_or_assign(last_data_, std::move(entry)).first;
  }
  last_ = &known->second;
  return last_->plan;
}

void EffectPlans::collect() {
  std::erase_if(entries_, [](const auto& entry) { return entry.second.material.expired(); });
  last_data_ = nullptr;
}

}  // namespace actorfx::detail
