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

  int actors;
  int size;
  Image art;
};

Image premultiplied(Image image);

/// A crowd drawn through the public API.
struct LibraryCrowd {
  LibraryCrowd(Gpu& on, const CrowdScript& to_follow, const Material& material,
               const SpriteFrame& art);
  void play(Name clip, double length);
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
/// SFML, with one uniform update and one draw for each sprite. Starts Xvfb if there is no display.
PeerResult run_sfml_peer(const CrowdScript& script, int frames);

}  // namespace actorfx::bench
