#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <vector>

#include "draw/effect_plan.hpp"
#include "draw/growing_array.hpp"
#include "draw/sprite/sprite_records.hpp"

namespace actorfx::detail {

/// Why a batch could not take the next sprite.
enum class BatchBreak { none, material, texture, blend };

/// The material of a batch's active actors. Idle ones and plain sprites join any batch.
struct BatchEffects {
  std::optional<Material> material;
  const EffectPlan* plan = nullptr;
  std::uint32_t page_limit = max_sprite_pages;  ///< What the material's textures leave room for.
};

/// Consecutive records that are one draw call.
struct SpriteBatch {
  std::size_t first = 0;  ///< Record.
  std::size_t count = 0;
  BatchBreak reason = BatchBreak::none;  ///< That ended the one before.
  Blend blend = Blend::normal;           ///< Never `add`, which is a flag of the record.
  std::array<Texture, max_sprite_pages> pages;
  std::uint32_t page_count = 0;
  std::uint32_t features = 0;  ///< Apart from those of the page count.
  BatchEffects effects;
  InstanceSet active = 0;
  std::size_t quads = 0;                   ///< More than `count` if it has pieces.
  std::optional<std::size_t> first_block;  ///< Of its QuadBlocks, if it has pieces.
};

/// Records in the order of drawing, cut into batches.
class SpriteBatches {
 public:
  void clear();
  /// Makes the open batch one that takes this texture, if any, and blend mode. Returns the flags
  /// that say them in a record.
  std::uint32_t admit(const Texture* texture, Blend blend, std::uint32_t features) {
    std::uint32_t page = flattened_page;
    if (texture != nullptr) {
      // Without branches: sprites that are sorted by y come from their pages in no order.
      const auto wanted = std::bit_cast<std::uint64_t>(*texture);
      const auto at = [&](std::uint32_t i) {
        return (i + 1) * std::uint32_t{open_pages_[i] == wanted};
      };
      static_assert(max_sprite_pages == 4);
      page = at(0) + at(1) + at(2) + at(3) - 1;
    }
    const Blend mode = blend == Blend::add ? Blend::normal : blend;
    if (page == ~0U || mode != batches.back().blend) [[unlikely]] {
      page = make_room(texture, mode);
    }
    batches.back().features |= features;
    return page | (blend == Blend::add ? record_additive : 0U);
  }
  /// The same for an actor on which the instances in `active` are.
  [[gnu::always_inline]] std::uint32_t admit_active(const Texture* texture, Blend blend,
                                                    std::uint32_t features,
                                                    const BatchEffects& effects,
                                                    InstanceSet active) {
    std::uint32_t flags = admit(texture, blend, features);
    if (batches.back().effects.plan != effects.plan) [[unlikely]] {
      flags = change_effects(effects) ? admit(texture, blend, features) : flags;
    }
    batches.back().active |= active;
    return flags | record_active;
  }
  /// Ends the open batch, and opens one that has nothing yet.
  void open(BatchBreak reason);
  /// Ends the open batch for good.
  void finish();
  /// After finish: makes a batch begin at this record, and returns its position.
  std::size_t split_at(std::size_t record);

  GrowingArray<SpriteRecord> records;
  std::vector<SpriteBatch> batches;  ///< Until finish, the last is open.

 private:
  /// True if that took a new batch.
  bool change_effects(const BatchEffects& effects);
  std::uint32_t make_room(const Texture* texture, Blend mode);

  std::array<std::uint64_t, max_sprite_pages> open_pages_{};  ///< As bits; all ones where free.
};

}  // namespace actorfx::detail
