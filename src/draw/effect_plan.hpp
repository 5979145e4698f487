#pragma once

#include <array>
#include <bit>
#include <map>
#include <memory>

#include "core/world/value_reader.hpp"
#include "draw/growing_array.hpp"
#include "shader/compose/compose.hpp"

namespace actorfx::detail {

/// Words that only some sprites need, between a value block's seed and its values. Each is a pair
/// of signed 16-bit numbers of texels.
enum BlockSection : std::size_t {
  margin_section,  ///< The quad's top left corner in the frame, then its bottom right.
  field_section,   ///< The frame's top left in the field atlas; then the field's two corners.
  body_section,    ///< The two corners of what is not clear.
  block_section_count
};
inline constexpr std::array<std::size_t, block_section_count> section_words = {2, 3, 2};

/// What drawing needs to know of one material on one target.
///
/// An actor with an active effect has a *value block* of 32-bit words: the set of its active
/// instances, its seed, the sections that those need, then the values of each of them. An idle
/// actor has none.
class EffectPlan {
 public:
  static Result<EffectPlan> make(const MaterialData& material, Target target);

  /// The smallest of `programs` that has all of `active`.
  [[nodiscard]] InstanceSet program_for(InstanceSet active) const;
  /// Where the floats of an instance lie in an actor's values, in the order of a block.
  [[nodiscard]] std::span<const int> offsets_of(std::size_t instance) const {
    return {offsets_.data() + starts_[instance], offsets_.data() + starts_[instance + 1]};
  }
  /// The length of a block in which all of these are active.
  [[nodiscard]] std::size_t most_words_of(InstanceSet instances) const;
  /// Appends an actor's block, in whole texels. `write_sections` takes the word at which they
  /// begin, and returns the one after them.
  template <class WriteSections>
  void add_block(const ActorValues& actor, GrowingArray<std::uint32_t>& words,
                 WriteSections write_sections) const {
    const std::size_t first = words.size();
    std::uint32_t* const start = words.append(most_words);
    const auto steps = seed_steps(actor.seed);
    start[0] = static_cast<std::uint32_t>(actor.active);
    start[1] = static_cast<std::uint32_t>(actor.active >> 32U);
    start[set_words] = steps[0] | steps[1] << 16U;
    std::uint32_t* out = write_sections(start + set_words + 1);
    const float* const values = actor.values;
    for (InstanceSet left = actor.active; left != 0; left &= left - 1) {
      // Every instance begins with its amount, and most have no more.
      const int instance = std::countr_zero(left);
      *out++ = std::bit_cast<std::uint32_t>(values[instance]);
      if ((with_more_values_ >> instance & 1U) != 0) {
        for (const int offset : offsets_of(instance).subspan(1)) {
          *out++ = std::bit_cast<std::uint32_t>(values[offset]);
        }
      }
    }
    words.truncate(first + static_cast<std::size_t>(out - start + 3) / 4 * 4);
  }

  Traits traits;
  std::vector<std::string> skipped;  ///< Instances that do not apply to the target.
  std::size_t textures = 0;
  /// A block has a section if one of these is active.
  std::array<InstanceSet, block_section_count> section_users{};
  InstanceSet needs_more = 0;  ///< Those that have a section or pieces; all, under `in_world`.
  std::size_t set_words = 1;   ///< 2 for more than 32 instances.
  std::size_t most_words = 0;  ///< Of any block, rounded up to whole texels.
  /// The sets of instances that get a program, smallest first: what each clip can make active, and
  /// all. They are few and known beforehand, so `prepare` can make them all.
  std::vector<InstanceSet> programs;

 private:
  InstanceSet with_more_values_ = 0;  ///< Than their amount.
  std::vector<int> offsets_;
  std::vector<std::size_t> starts_;
};

/// The plans of the materials that are alive, for one target.
class EffectPlans {
 public:
  explicit EffectPlans(Target target) : target_(target) {}

  /// Valid while the material lives.
  const Result<EffectPlan>& of(const Material& material) {
    const bool is_last = last_data_ == &Access::data(material) && !last_->material.expired();
    return is_last ? last_->plan : find(material);
  }
  /// Frees those of dead materials.
  void collect();

 private:
  struct Entry {
    std::weak_ptr<const MaterialData> material;
    Result<EffectPlan> plan;
  };
  const Result<EffectPlan>& find(const Material& material);

  Target target_;
  std::map<const MaterialData*, Entry> entries_;
  const MaterialData* last_data_ = nullptr;
  const Entry* last_ = nullptr;
};

}  // namespace actorfx::detail
