#pragma once

#include <array>
#include <map>
#include <memory>

#include "core/world/value_reader.hpp"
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
  /// Writes the set and the seed, and returns the word after them.
  std::uint32_t* write_head(InstanceSet active, std::uint32_t seed, std::uint32_t* out) const;
  /// Writes the values of `active`, and returns the word after them.
  std::uint32_t* write_values(InstanceSet active, const float* values, std::uint32_t* out) const;

  Traits traits;
  std::vector<std::string> skipped;  ///< Instances that do not apply to the target.
  std::size_t textures = 0;
  /// A block has a section if one of these is active.
  std::array<InstanceSet, block_section_count> section_users{};
  std::size_t set_words = 1;   ///< 2 for more than 32 instances.
  std::size_t most_words = 0;  ///< Of any block, rounded up to whole texels.
  /// The sets of instances that get a program, smallest first: what each clip can make active, and
  /// all. They are few and known beforehand, so `prepare` can make them all.
  std::vector<InstanceSet> programs;

 private:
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
