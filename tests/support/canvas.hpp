#pragma once

#include <span>
#include <vector>

#include "actorfx/gl/sprite_renderer.hpp"
#include "gl/target/render_target.hpp"
#include "io/headless_context.hpp"
#include "support/materials.hpp"
#include "support/pixels.hpp"

/// The host's own way to GL, apart from the library's table.
#define HOST(function) \
  reinterpret_cast<decltype(&(function))>(detail::HeadlessContext::get_proc_address(#function))

namespace actorfx::test {

/// A device in a context of that kind, which this makes current. Both last for the whole program,
/// so that tests share compiled programs.
Device& shared_device(detail::ContextApi api = detail::ContextApi::gles3);

/// Another, in the context that is current.
Device new_device(bool restore_state = true);

struct Drawn {
  Actor actor;
  SpriteFrame frame;
  Placement placement;
};

/// Places a frame's top left corner at (x, y).
inline Placement corner_at(float x, float y) { return {.position = {x, y}, .pivot = Vec2{}}; }
/// A white rectangle.
inline SpriteFrame blank(int width, int height) { return {.frame = {.size = {width, height}}}; }

/// A world, a sprite renderer and a target, on a real GL context.
class Canvas {
 public:
  explicit Canvas(Size size, detail::TargetFormat format = detail::TargetFormat::rgba8,
                  Device& on = shared_device());

  /// All of a new texture.
  SpriteFrame upload(const Image& image, const TextureOptions& options = {});
  /// Clears to `background` and draws. An error, also one of GL, ends the test.
  void draw(const std::vector<Drawn>& drawn);
  /// Draws, and reads an rgba8 target as stored: premultiplied.
  Image picture(const std::vector<Drawn>& drawn);
  /// The same, for whatever `queue` gives to `sprites`.
  Image picture_of(const std::function<void()>& queue);

  Device& device;
  World world;
  SpriteRenderer sprites;
  detail::RenderTarget target;
  SpritePass pass;
  Color background{0, 0, 0, 0};  ///< As stored.

 private:
  void draw_queue(const std::function<void()>& queue);
};

}  // namespace actorfx::test
