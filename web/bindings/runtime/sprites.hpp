#pragma once

#include <vector>

#include "actorfx/gl/sprite_renderer.hpp"
#include "bridge/call.hpp"

namespace actorfx::web {

struct WebSprites {
  SpriteRenderer renderer;
  // Kept between frames for their memory.
  std::vector<Sprite> crowd;
  std::vector<Part> parts;
  std::vector<SpriteFrame> part_frames;
  std::vector<PartVertex> part_vertices;
  std::vector<std::uint16_t> part_indices;
};

SpriteFrame read_sprite_frame(Arguments& in);
/// A count, and that many frames.
std::vector<SpriteFrame> read_sprite_frames(Arguments& in);

}  // namespace actorfx::web
