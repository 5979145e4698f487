#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "actorfx/gl/sprite_renderer.hpp"
#include "scene/sprite/mip_sheet.hpp"
#include "scene/sprite/sprite_library.hpp"

namespace actorfx::detail {

/// How a sprite is read from its texture.
struct Sampling {
  Filter filter = Filter::linear;
  int mip_levels = 0;

  /// For a sprite drawn at `scale` pixels a texel.
  static Sampling at(Filter filter, Vec2 scale);
};

/// A SpriteLibrary's pictures on the GPU. Frames that are drawn small share one mipmapped sheet, so
/// that they stay one draw. The device and the library must outlive this.
class SpriteTextures {
 public:
  SpriteTextures(Device& device, const SpriteLibrary& library, bool precise)
      : device_(device), library_(library), precise_(precise) {}
  SpriteTextures(const SpriteTextures&) = delete;
  SpriteTextures& operator=(const SpriteTextures&) = delete;
  ~SpriteTextures();

  /// Comes before `picture` for that look, and outside a pass, as the sheet may be made anew.
  void expect(const SpriteLibrary::Look& look, Sampling sampling);
  /// Uploads what is missing.
  Result<SpriteFrame> picture(const SpriteLibrary::Look& look, Sampling sampling,
                              double actor_time);

 private:
  Status make_sheet();
  Result<Texture> page_texture(std::size_t position, Sampling sampling);

  Device& device_;
  const SpriteLibrary& library_;
  bool precise_;
  std::map<std::tuple<std::size_t, Filter, bool>, Texture> pages_;

  std::map<const Frame*, std::size_t> shrunk_positions_;
  std::vector<ShrunkFrame> shrunk_;
  std::vector<SpriteFrame> on_sheet_;  ///< One for each of `shrunk_`; none if they did not fit.
  bool sheet_is_stale_ = false;
};

}  // namespace actorfx::detail
