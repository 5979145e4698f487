#pragma once

#include <cstdint>

#include "shader/program_source.hpp"

namespace actorfx::detail {

inline constexpr int max_sprite_pages = 4;

/// Which program a batch needs. A software rasteriser runs both sides of every branch, so whatever
/// a whole batch can do without is compiled out.
struct SpriteVariant {
  int pages = 1;       ///< 1, 2 or 4.
  bool atlas = false;  ///< Some frame is not a whole texture of the library's own.
  bool copy = false;   ///< Every sprite is idle and untinted, so texels pass through unchanged.
  bool bare = false;   ///< No sprite has an atlas, a tint, an opacity or mipmaps.
  Encoding encoding = Encoding::srgb;
  bool hdr = false;
  /// For llvmpipe, where a pixel reads a flat varying far faster than a uniform. The same for all
  /// of a device's programs, so not part of the key.
  bool shared_as_varyings = false;

  [[nodiscard]] std::uint32_t key() const {
    return static_cast<std::uint32_t>(pages) << 5U | (bare ? 16U : 0U) | (atlas ? 8U : 0U) |
           (copy ? 4U : 0U) | (encoding == Encoding::linear ? 2U : 0U) | (hdr ? 1U : 0U);
  }
};

/// Positions in ProgramSource::uniforms.
enum SpriteUniform : std::size_t {
  sprite_matrix,
  sprite_viewport,
  sprite_batch,
  sprite_page_scales
};

/// A sprite's record in the data texture. Its actor's values follow, padded to whole texels.
struct SpriteRecord {
  Vec2 origin;  ///< Of the untrimmed frame's top left corner.
  Vec2 right;   ///< One texel to the right.
  Vec2 down;
  std::uint32_t look = 0;  ///< Twice the SpriteLook's position, plus 1 if any effect is active.
  std::uint32_t seed = 0;  ///< The two seed_steps.
};

/// What many sprites have in common. A pair of 16-bit numbers has the first in its low bits.
struct SpriteLook {
  enum Flag : std::uint32_t {
    rotated = 4,
    nearest = 8,
    straight = 16,
    srgb_format = 32,
    recolored = 64
  };

  std::uint32_t size = 0;
  std::uint32_t flags = 0;  ///< The page in the lowest two bits.
  float opacity = 1;
  std::uint32_t field_origin = 0;  ///< Of the untrimmed frame in the page's distance fields.
  Color tint;
  std::uint32_t rect_origin = 0;
  std::uint32_t rect_size = 0;
  std::uint32_t trim = 0;
  std::uint32_t unused = 0;
  std::uint32_t margin_left_top = 0;
  std::uint32_t margin_right_bottom = 0;
  std::uint32_t padding[2] = {};
};

static_assert(sizeof(SpriteRecord) == 2 * 16 && sizeof(SpriteLook) == 4 * 16);

/// Texels of distance field around each frame: enough for filtering at the full reach.
inline int field_padding(const MaterialData& material) { return material.reach + 2; }

/// Samplers: the data texture, the pages, then each page's distance fields if the material has a
/// reach.
Result<ProgramSource> make_sprite_program(const MaterialData& material,
                                          const SpriteVariant& variant, std::string_view view);

}  // namespace actorfx::detail
