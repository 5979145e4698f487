#pragma once

#include "draw/sprite/sprite_records.hpp"
#include "gl/program_cache.hpp"

namespace actorfx::detail {

/// The bits of ProgramKey::kind. Its features are SpriteFeatures.
enum SpriteKind : std::uint32_t {
  sprite_encodes = 1,
  sprite_hdr = 2,
  sprite_discards = 4,
  sprite_flattens = 8,  ///< It draws into the offscreen atlas, so none that reads it may stand in.
  sprite_tints_encoded = 16
};

/// Positions in ProgramSource::uniforms.
enum SpriteUniform : std::size_t { sprite_matrix, sprite_viewport, sprite_batch, sprite_pages };

/// Its samplers are the data texture, the pages, the flattened actors if the key has that feature,
/// and the distance fields if one of its instances reads them.
Result<ProgramSource> make_sprite_program(const MaterialData& material, const EffectPlan& plan,
                                          const ProgramKey& key);

}  // namespace actorfx::detail
