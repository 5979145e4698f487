#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "actorfx/core/image.hpp"

namespace actorfx::detail {

/// The atlas grows to this side as fields are kept, and to the next only for a pass that needs it.
inline constexpr int roomy_atlas_side = 2048;
inline constexpr int largest_atlas_side = 4096;

/// All that a kept distance field depends on: the texture and its revision, the stored texels in
/// it, and the padding.
using FieldKey = std::array<std::uint32_t, 7>;

/// Where flattened actors and distance fields lie in a device's offscreen textures, which all have
/// this one layout. Fields that are kept from pass to pass fill it from the top, and what lasts for
/// one round of drawing from the bottom. Nothing is freed alone: when it is full, all is forgotten.
class OffscreenAtlas {
 public:
  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] bool keeps_fields() const { return !fields_.empty(); }
  /// Null if it is not kept.
  [[nodiscard]] const Rect* find(const FieldKey& key) const;
  /// With a `key`, it is kept. Nothing if there is no room.
  std::optional<Rect> place(Size cell, const std::optional<FieldKey>& key);

  void start_round() { passing_.clear(); }
  void forget();
  /// Doubles a side, within `limit`, and forgets all. False if it is at that limit.
  bool grow(Size limit);
  /// Starts from nothing again if it is beyond `limit`.
  void keep_within(Size limit);

 private:
  /// A row of cells of about one height.
  struct Shelf {
    int y = 0;
    int height = 0;
    int used = 0;
  };
  static int height_of(const std::vector<Shelf>& shelves) {
    return shelves.empty() ? 0 : shelves.back().y + shelves.back().height;
  }

  Size size_;
  std::vector<Shelf> kept_;
  std::vector<Shelf> passing_;  ///< Measured from the bottom.
  std::map<FieldKey, Rect> fields_;
};

}  // namespace actorfx::detail
