#pragma once

#include <cstddef>

namespace actorfx::detail {

inline constexpr int max_image_side = 16384;
inline constexpr std::size_t max_text_bytes = std::size_t{64} << 20U;
inline constexpr std::size_t max_model_bytes = std::size_t{512} << 20U;
inline constexpr int max_nesting = 64;
inline constexpr std::size_t max_scene_actors = 1'000'000;
inline constexpr int max_render_frames = 10'000;
/// Effect instances in one material.
inline constexpr std::size_t max_effects = 64;
/// Texels that a distance field reaches beyond its frame.
inline constexpr int max_reach = 256;
/// Pieces of one effect on one actor.
inline constexpr int max_pieces = 16384;
/// Of one many-part actor.
inline constexpr std::size_t max_parts = 4096;
inline constexpr std::size_t max_part_triangles = 100'000;

}  // namespace actorfx::detail
