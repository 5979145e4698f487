#pragma once

#include <array>
#include <vector>

#include "actorfx/gl/sprite_renderer.hpp"
#include "core/world/value_reader.hpp"
#include "gl/device_state.hpp"
#include "shader/sprite_shell.hpp"

namespace actorfx::detail {

/// Consecutive sprites that are one draw call.
struct SpriteBatch {
  Material material;
  std::size_t first_word = 0;
  std::size_t record_words = 0;
  std::size_t count = 0;
  std::array<Texture, max_sprite_pages> pages;
  int page_count = 0;
  bool active = false;     ///< Some actor has an amount above 0.
  bool recolored = false;  ///< Some sprite is tinted, or GL decodes its texture.
  bool atlas = false;
  bool bare = true;  ///< As SpriteVariant::bare.
};

/// A frame whose defaults are filled in, and which lies inside its page.
struct CheckedFrame {
  Frame frame;
  Page* page = nullptr;
  Rect field;  ///< In the page's distance fields, if the material reads them.
};
Result<CheckedFrame> check_frame(DeviceState& device, const SpriteFrame& given,
                                 const MaterialData& material);

/// The most pages that leave a program of this material enough samplers.
int page_limit(const GlContext& context, const MaterialData& material);

/// Turns sprites into batches and into the bytes of the data texture, with no GL call.
class SpriteQueue {
 public:
  explicit SpriteQueue(DeviceState& device) : device_(device) {}

  /// `pixels_a_unit` sizes margins that are given in screen pixels.
  void reset(bool y_up, bool all_active, float pixels_a_unit);
  void add(const WorldState& world, std::span<const Sprite> sprites);
  void fail(const Error& error);

  [[nodiscard]] std::span<const std::byte> records() const {
    return std::as_bytes(std::span(words_.data(), used_words_));
  }
  [[nodiscard]] std::span<const std::byte> looks() const {
    return std::as_bytes(std::span(looks_));
  }

  std::vector<SpriteBatch> batches;
  Status status;  ///< The first failure since reset.

 private:
  /// A look with a margin, and what that margin depended on besides the frame.
  struct GrownLook {
    std::uint64_t active = 0;  ///< A bit for each instance.
    float area = -1;           ///< Square units a texel.
    std::uint32_t index = 0;
  };

  /// A look that was made for this batch, and what it was made from.
  struct RecentLook {
    const SpriteFrame* address = nullptr;
    std::uint64_t epoch = 0;  ///< While this is current, the address alone identifies the frame.
    std::size_t batch = 0;    ///< Counted from 1 over the queue's life.
    SpriteFrame frame;
    Color tint;
    float opacity = 1;
    std::uint32_t index = 0;
    Vec2 size;
    Vec2 pivot;       ///< In texels.
    GrownLook grown;  ///< The last one made from it.
  };

  void open_batch(const Material& material);
  std::size_t add_run(const WorldState& world, const MaterialData* of,
                      std::span<const Sprite> sprites);
  bool find_look(const Sprite& sprite, RecentLook& recent);
  Status make_look(const Sprite& sprite, RecentLook& recent);
  std::uint32_t look_with_margin(RecentLook& look, const Placement& placement, const float* values);

  DeviceState& device_;
  const Material plain_;
  std::vector<std::uint32_t> words_;  ///< Only grows; `used_words_` of them count.
  std::size_t used_words_ = 0;
  std::vector<SpriteLook> looks_;
  ValueReader values_;
  std::array<RecentLook, 64> recent_;
  std::uint64_t epoch_ = 1;
  std::size_t batch_serial_ = 0;
  int page_limit_ = max_sprite_pages;
  bool full_of_pages_ = false;
  float y_sign_ = 1;
  bool all_active_ = false;
  float pixels_a_unit_ = 1;
};

}  // namespace actorfx::detail
