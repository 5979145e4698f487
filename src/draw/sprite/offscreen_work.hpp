#pragma once

#include "draw/sprite/offscreen_atlas.hpp"
#include "draw/sprite/sprite_batches.hpp"

namespace actorfx::detail {

/// A record that is drawn into the offscreen atlas, once its picture has a place there.
struct PendingPart {
  SpriteRecord record;  ///< In texels of the actor's frame.
  Texture texture;
  Blend blend = Blend::normal;
  std::uint32_t features = 0;
};

/// A picture to flatten into the atlas, and perhaps to make the distance field of.
struct OffscreenJob {
  Rect stored;                 ///< What it covers, in texels of its frame.
  std::size_t first_part = 0;  ///< Of OffscreenWork::pending.
  std::size_t end_part = 0;
  int padding = 0;              ///< Texels of field around `stored`; 0 for no field.
  int search = 0;               ///< Texels beyond which a distance is just "far".
  std::optional<FieldKey> key;  ///< If its field can be kept.
  Rect cell;                    ///< In the atlas, with its padding.
  std::size_t placed_in = 0;    ///< The try at packing, from 1, that gave it that cell.
};

/// A sprite that reads a job's result, and the words in which it must be told where that lies.
struct OffscreenUse {
  std::size_t job = 0;
  std::size_t record = 0;  ///< The sprite's first.
  std::optional<std::size_t> frame_texel;
  std::optional<std::size_t> field_word;
};

/// A field to make: its cell's two corners as pairs, and how far to search.
struct FieldTexel {
  std::uint32_t low = 0;
  std::uint32_t high = 0;
  std::uint32_t search = 0;
  std::uint32_t unused = 0;
};

/// One filling of the atlas. A pass has several only if it needs more than the largest atlas.
struct OffscreenRound {
  std::size_t before_batch = 0;  ///< It is drawn before this batch of the screen's.
  std::size_t first_batch = 0;   ///< Of OffscreenWork::parts.
  std::size_t batches = 0;
  std::size_t first_field = 0;
  std::size_t fields = 0;
};

/// What one pass needs drawn offscreen: whole actors that show an effect, and the distance fields
/// of whatever shows an edge effect.
class OffscreenWork {
 public:
  void clear();
  /// Gives every job a cell, tells the sprites in `frames` and `extras`, and cuts the batches of
  /// `screen` where a round ends. No cell is larger than `max_side`.
  void plan(OffscreenAtlas& atlas, int max_side, SpriteBatches& screen,
            GrowingArray<FrameTexel>& frames, GrowingArray<std::uint32_t>& extras);

  // What the queue asks for.
  std::vector<PendingPart> pending;
  std::vector<OffscreenJob> jobs;
  std::vector<OffscreenUse> uses;
  bool precise = false;  ///< Some whole actor has a part of 16-bit floats.

  // What a back end draws.
  std::vector<OffscreenRound> rounds;
  SpriteBatches parts;
  GrowingArray<FieldTexel> fields;

 private:
  std::size_t pack_from(std::size_t first_use, OffscreenAtlas& atlas);
  void add_round(std::size_t before_batch);

  std::vector<std::size_t> new_jobs_;  ///< Those that the last try placed, and did not find kept.
  std::size_t tries_ = 0;
};

}  // namespace actorfx::detail
