#include <memory>

#include "core/definition/material_data.hpp"
#include "game.hpp"
#include "streamed_quads.hpp"

namespace actorfx::bench {
namespace {

constexpr detail::GlEnum unsigned_short = 0x1403;

struct HandVertex {
  Vec2 position;
  Vec2 uv;                              ///< The page is the whole part of x.
  std::array<std::uint16_t, 4> effect;  ///< Half the place in the noise; the two amounts.
  std::array<std::uint8_t, 4> color;
};

struct HandSprite {
  Vec2 corner;
  int frame = 0;
  bool flipped = false;
  std::array<std::uint8_t, 4> color{};
  std::array<std::uint16_t, 2> noise_shift{};
  float hit_at = -1e9F;  ///< Seconds.
  float dies_at = 1e9F;
};

detail::ProgramSource hand_written_program() {
  detail::ProgramSource source{.samplers = {"page0", "page1", "page2", "page3", "noise"}};
  source.vertex.add(R"(
layout(location = 0) in vec4 corner;
layout(location = 1) in vec4 effect_in;
layout(location = 2) in vec4 color_in;
out vec2 uv;
out vec4 effect;
out vec4 color;
void main() {
  uv = corner.zw;
  effect = effect_in;
  color = color_in;
  gl_Position = vec4(corner.xy / vec2(640, -360) + vec2(-1, 1), 0, 1);
})");
  source.fragment.add(flash_and_dissolve_glsl);
  source.fragment.add(R"(
uniform sampler2D page0, page1, page2, page3, noise;
in vec2 uv;
in vec4 effect;
in vec4 color;
out vec4 result;
void main() {
  vec2 at = fract(uv);
  vec4 texel = uv.x < 1.0 ? textureLod(page0, at, 0.0) : uv.x < 2.0 ? textureLod(page1, at, 0.0)
             : uv.x < 3.0 ? textureLod(page2, at, 0.0) : textureLod(page3, at, 0.0);
  float n = texture(noise, 2.0 * effect.xy).r;
  result = flash_and_dissolve(texel, color.rgb, n, effect.zw) * color.a;
})");
  return source;
}

class HandWrittenBatch {
 public:
  HandWrittenBatch(Gpu& gpu, GameScript& script)
      : script_(script),
        sprites_(script.actors),
        vertices_(sprites_.size() * 4),
        quads_(gpu, hand_written_program(),
               {{}, {4, unsigned_short, 8}, {4, detail::glc::unsigned_byte, 4}}, script.actors) {
    const Image page = premultiplied(script.page);
    for (int i = 0; i < GameScript::pages; ++i) {
      quads_.add_texture({page.width, page.height}, detail::texels_rgba8, page.pixels.data());
    }
    quads_.add_texture({noise_side, noise_side}, detail::texels_r16f, noise_shares(5).data());
    const auto side = static_cast<float>(page.width);
    for (int frame = 0; frame < GameScript::frame_count; ++frame) {
      const Rect rect = script.rect_of(frame);
      frame_corners_.push_back(
          {static_cast<float>(frame % GameScript::pages) + static_cast<float>(rect.x) / side,
           static_cast<float>(rect.y) / side});
    }
  }

  void move() {
    ++frame_;
    auto sprite = sprites_.begin();
    for (const int i : script_.order(frame_)) {
      const auto shift = detail::seed_steps(i);
      *sprite = {
          script_.position(i, frame_),
          GameScript::frame_of(i, frame_),
          GameScript::is_flipped(i),
          GameScript::color_of(i),
          {static_cast<std::uint16_t>(shift[0] / 2), static_cast<std::uint16_t>(shift[1] / 2)}};
      if (i % GameScript::playing_every == 0) {
        const bool is_hit = i / GameScript::playing_every % 2 == 0;
        const int period = GameScript::period_of(is_hit ? flash_seconds : dissolve_seconds);
        (is_hit ? sprite->hit_at : sprite->dies_at) = static_cast<float>(
            (frame_ - 1 - GameScript::clip_frame(i, frame_, period)) * frame_seconds);
      }
      ++sprite;
    }
  }

  void draw() {
    const auto now = static_cast<float>(frame_ * frame_seconds);
    const auto size = static_cast<float>(script_.size);
    const float span = size / static_cast<float>(script_.page.width);
    const auto amount = [](float share) {
      return static_cast<std::uint16_t>(std::min(std::max(share, 0.0F), 1.0F) * 65535);
    };
    HandVertex* out = vertices_.data();
    for (const HandSprite& sprite : sprites_) {
      const std::uint16_t flash = amount(1 - (now - sprite.hit_at) * float{1 / flash_seconds});
      const std::uint16_t dissolve = amount((now - sprite.dies_at) * float{1 / dissolve_seconds});
      const Vec2 first = frame_corners_[sprite.frame];
      const auto corner = [&](int x, int y) {
        const int u = x ^ int { sprite.flipped };
        return HandVertex{
            {sprite.corner.x + static_cast<float>(x) * size,
             sprite.corner.y + static_cast<float>(y) * size},
            {first.x + static_cast<float>(u) * span, first.y + static_cast<float>(y) * span},
            {static_cast<std::uint16_t>(sprite.noise_shift[0] + u * 32767),
             static_cast<std::uint16_t>(sprite.noise_shift[1] + y * 32767), flash, dissolve},
            sprite.color};
      };
      *out++ = corner(0, 0);
      *out++ = corner(1, 0);
      *out++ = corner(0, 1);
      *out++ = corner(1, 1);
    }
    quads_.draw(std::as_bytes(std::span(vertices_)));
  }

 private:
  GameScript& script_;
  std::vector<HandSprite> sprites_;
  std::vector<HandVertex> vertices_;
  std::vector<Vec2> frame_corners_;
  int frame_ = 0;
  StreamedQuads quads_;
};

}  // namespace

Contender hand_written_peer(Gpu& gpu, GameScript& script) {
  const auto batch = std::make_shared<HandWrittenBatch>(gpu, script);
  return {[batch] { batch->draw(); }, [batch] { batch->move(); }};
}

}  // namespace actorfx::bench
