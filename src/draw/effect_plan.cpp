#include "draw/effect_plan.hpp"

#include <bit>
#include <cassert>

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
    plan.needs_more =
        traits.has_margin | traits.reads_distance | traits.reads_body | traits.has_pieces;
    plan.needs_more = material.in_world.empty() ? plan.needs_more : traits.applies;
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
    assert(plan.offsets_[plan.starts_.back()] == instance);
    plan.with_more_values_ |= InstanceSet{plan.offsets_.size() > plan.starts_.back() + 1}
                              << instance;
  }
  plan.starts_.push_back(plan.offsets_.size());
  plan.most_words = (plan.most_words_of(traits.applies) + 3) / 4 * 4;
  return plan;
}

std::size_t EffectPlan::most_words_of(InstanceSet instances) const {
  std::size_t words = set_words + 1;
  for (std::size_t section = 0; section < block_section_count; ++section) {
    words += (instances & section_users[section]) != 0 ? section_words[section] : 0;
  }
  for (; instances != 0; instances &= instances - 1) {
    words += offsets_of(std::countr_zero(instances)).size();
  }
  return words;
}

InstanceSet EffectPlan::program_for(InstanceSet active) const {
  assert((active & ~traits.applies) == 0);
  return active == 0 ? 0 : *std::find_if(programs.begin(), programs.end(), [&](InstanceSet set) {
    return (active & ~set) == 0;
  });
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
