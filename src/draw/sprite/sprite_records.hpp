#pragma once

#include <cstdint>

#include "actorfx/draw/sprite.hpp"

// The bytes that a sprite's vertex shader reads, in texels of four 32-bit words. They come in runs:
// records, one for each quad; frames, each once a pass; and extras, for what few records need.

namespace actorfx::detail {

inline constexpr std::uint32_t max_sprite_pages = 4;
/// The page number of the offscreen atlas, which takes none of a batch's four places.
inline constexpr std::uint32_t flattened_page = max_sprite_pages;

/// The low bits of SpriteRecord::frame.
enum RecordFlag : std::uint32_t {
  record_page_bits = 7,
  record_rotated = 1U << 3U,
  record_additive = 1U << 4U,
  // Each of the next three adds to the record's extras, in this order.
  record_tinted = 1U << 5U,  ///< A TintTexel.
  record_has_z = 1U << 6U,   ///< A texel whose first float is z.
  record_active = 1U << 7U,  ///< A value block; see EffectPlan.
  /// The bits of `right` and `down.x` are the texels of three vertices in the extras, and `down.y`
  /// is z. A vertex is its position and uv, then a TintTexel. `origin` is added to each position.
  record_triangle = 1U << 8U,
  /// It stands for many quads, and its extras are a PiecesTexel.
  record_pieces = 1U << 9U,
  record_nearest = 1U << 10U  ///< Flattened from parts that have nearest filtering.
};
inline constexpr std::uint32_t record_flag_bits = 11;
inline constexpr std::size_t max_frames_a_pass = std::size_t{1} << (32 - record_flag_bits);

struct SpriteRecord {
  Affine place;             ///< From texels of the untrimmed frame to the pass's positions.
  std::uint32_t frame = 0;  ///< The FrameTexel's position, above the flags.
  std::uint32_t extra = 0;  ///< The first texel of its extras.
};

/// Two signed 16-bit numbers, the first in the low bits.
inline std::uint32_t pack_pair(int first, int second) {
  return (static_cast<std::uint32_t>(first) & 0xffffU) | static_cast<std::uint32_t>(second) << 16U;
}

/// Pairs, as Frame has them.
struct FrameTexel {
  std::uint32_t size = 0;
  std::uint32_t trim = 0;
  std::uint32_t rect_size = 0;
  std::uint32_t rect_origin = 0;
};

/// The shader limits the colour to its range.
struct TintTexel {
  float red = 1;
  float green = 1;
  float blue = 1;
  std::uint32_t alpha_and_opacity = 0;  ///< In 65,535ths.
};

struct PiecesTexel {
  std::uint32_t owner = 0;  ///< The instance.
  std::uint32_t first = 0;  ///< The index of the first piece.
  std::uint32_t extra = 0;  ///< That of the actor's body.
  std::uint32_t unused = 0;
};

/// In a batch with pieces, one of these for every 32 quads says which record each belongs to.
struct QuadBlock {
  std::uint32_t records_before = 0;  ///< That began in earlier blocks.
  std::uint32_t starts = 0;          ///< A bit for each quad that begins a record.
  std::uint32_t carried = 0;         ///< Quads that the last of those earlier records has had.
  std::uint32_t unused = 0;
};

static_assert(sizeof(SpriteRecord) == 32 && sizeof(FrameTexel) == 16 && sizeof(TintTexel) == 16 &&
              sizeof(PiecesTexel) == 16 && sizeof(QuadBlock) == 16);

/// What a batch asks of its program. One that has more features draws it the same, but slower.
enum SpriteFeature : std::uint32_t {
  feature_two_pages = 1,
  feature_four_pages = 2,
  feature_cropped = 4,     ///< Some frame is not a whole texture of the library's own.
  feature_recolored = 8,   ///< Some texel is changed in linear light, and so decoded.
  feature_flattened = 16,  ///< Some sprite is read from the offscreen atlas.
  feature_triangles = 32,
  feature_styled = 64,  ///< Some record has a TintTexel or a z.
  all_sprite_features = 127
};

inline std::uint32_t page_features(std::uint32_t pages) {
  return (pages > 1 ? feature_two_pages : 0U) | (pages > 2 ? feature_four_pages : 0U);
}
inline std::uint32_t pages_of_features(std::uint32_t features) {
  return (features & feature_four_pages) != 0 ? 4 : (features & feature_two_pages) != 0 ? 2 : 1;
}

}  // namespace actorfx::detail
