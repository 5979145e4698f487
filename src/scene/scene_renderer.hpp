#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "actorfx/gl/device.hpp"
#include "gl/target/render_target.hpp"
#include "scene/scene_world.hpp"

namespace actorfx::detail {

/// The picture that a SceneRenderer fills.
struct Canvas {
  Size size;
  Vec2 pivot{0.5F, 0.5F};  ///< Where a game should hold it, in shares of its size.
};

/// Asked between slow steps. An error, as after Ctrl-C, ends the work and is passed on.
using KeepGoing = std::function<Status()>;

/// How a scene's actors look and where they stand: sprites in 2D, or meshes in 3D. Its functions
/// are called in the order in which they are declared, and `draw` for every frame.
class SceneRenderer {
 public:
  SceneRenderer() = default;
  SceneRenderer(const SceneRenderer&) = delete;
  SceneRenderer& operator=(const SceneRenderer&) = delete;
  virtual ~SceneRenderer() = default;

  /// Adds its sprite or skeleton animations, through SceneWorld::add_animation.
  virtual void add_motion(const SceneWorld& actors, Motion& motion) const = 0;
  /// Settles the canvas, with no GL. It may move the actors in time.
  virtual Result<Canvas> lay_out(SceneWorld& actors, const Timeline& timeline,
                                 std::vector<Error>& warnings) = 0;
  /// Uploads. The device outlives the renderer.
  virtual Status prepare(Device& device) = 0;
  /// Draws a stand-in for this actor, which `draw` covers, so that its program is compiled.
  virtual Status try_out(const World& world, Actor actor) = 0;
  /// The actors as they stand now, with straight alpha.
  virtual Result<Image> draw(const SceneWorld& actors, const KeepGoing& keep_going) = 0;
};

/// These begin with expect_scene_keys, and keep no reference to `scene` or `files`.
Result<std::unique_ptr<SceneRenderer>> read_sprite_scene_renderer(const Scene& scene,
                                                                  const SceneFiles& files,
                                                                  std::vector<Error>& warnings);
Result<std::unique_ptr<SceneRenderer>> read_mesh_scene_renderer(const Scene& scene,
                                                                const SceneFiles& files,
                                                                std::vector<Error>& warnings);

/// Rounds to whole pixels, and refuses a side past the limit.
Result<Size> canvas_size(double width, double height, const std::string& file);
/// A colour as a target holds it: encoded, then premultiplied.
Color stored_color(const Color& color, Encoding encoding);
/// A float target in bytes with straight alpha. Light beyond a pixel's coverage, as of a glow over
/// nothing, raises its alpha. With a `part`, only that much of its lower left is read.
Result<Image> read_straight(const RenderTarget& target, std::optional<Size> part = {});

}  // namespace actorfx::detail
