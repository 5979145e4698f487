#pragma once

#include "actorfx/gl/sprite_renderer.hpp"
#include "harness.hpp"

namespace actorfx::bench {

/// The lengths of the presets hit and die, which every actor loops.
inline constexpr double flash_seconds = 0.2;
inline constexpr double dissolve_seconds = 2;

/// What every side draws: the same art at the same places, at the same point of each clip.
struct CrowdScript {
  explicit CrowdScript(const Options& options);

  /// The top left corner, in whole pixels.
  [[nodiscard]] Vec2 position(int actor, int frame) const;
  /// Seconds into a looping clip of that length at frame 0. No frame falls on a loop's very end.
  [[nodiscard]] static double head_start(int actor, double length);
  /// The share of that clip which has passed at a frame.
  [[nodiscard]] static float progress(int actor, int frame, double length);

  int actors;
  int size;
  Image art;
};

Image premultiplied(Image image);

/// The peers' own GLSL for the two effects, with the library's default colours and edge. `texel` is
/// premultiplied sRGB, `tint` linear, `n` the noise, and `amounts` the flash's and the dissolve's.
inline constexpr const char* flash_and_dissolve_glsl = R"(
vec4 flash_and_dissolve(vec4 texel, vec3 tint, float n, vec2 amounts) {
  vec3 rgb = texel.rgb / max(texel.a, 0.0001);
  rgb = tint * mix(pow((rgb + 0.055) / 1.055, vec3(2.4)), rgb / 12.92, step(rgb, vec3(0.04045)));
  float e = clamp((n - (amounts.y * 1.1 - 0.1)) / 0.1, 0.0, 1.0);
  rgb = mix(vec3(1.0, 0.21586, 0.0), mix(rgb, vec3(1.0), amounts.x), e);
  rgb = mix(1.055 * pow(rgb, vec3(1.0 / 2.4)) - 0.055, rgb * 12.92, step(rgb, vec3(0.0031308)));
  return vec4(rgb, 1.0) * texel.a * e;
}
)";
inline constexpr int noise_side = 256;
/// The library's Perlin noise of three octaves, from 0 to 1.
std::vector<float> noise_shares(int cells);

/// One frame of a game: advances the world, draws what `queue` gives the renderer, and waits.
void draw_frame(Gpu& gpu, World& world, SpriteRenderer& renderer,
                const std::function<void()>& queue);

/// A crowd drawn through the public API.
struct LibraryCrowd {
  LibraryCrowd(Gpu& on, const CrowdScript& to_follow, const Material& material,
               const SpriteFrame& art);
  /// On one actor in `every`.
  void play(Name clip, double length, int every = 1);
  void move();
  void draw();
  Contender contender() {
    return {[this] { draw(); }, [this] { move(); }};
  }

  Gpu& gpu;
  const CrowdScript& script;
  World world;
  SpriteRenderer renderer;
  std::vector<Sprite> sprites;
  int frame = 0;
};

/// The same quads, streamed through a vertex buffer to a shader that only reads the texture.
Contender textured_peer(Gpu& gpu, const CrowdScript& script);

struct PeerResult {
  double frame_ms = 0;
  Image picture;  ///< Of its last frame.
};
/// SFML, with one uniform update and one draw for each sprite.
PeerResult run_sfml_peer(const CrowdScript& script, int frames);

}  // namespace actorfx::bench
