#pragma once

#include <memory>
#include <vector>

#include "actorfx/gl/device.hpp"
#include "gl/render_target.hpp"
#include "scene/cast.hpp"

namespace actorfx::detail {

/// The picture that a Stage fills.
struct Canvas {
  Size size;
  Vec2 pivot{0.5F, 0.5F};  ///< Where a game should hold it, in shares of its size.
};

/// How a scene's actors look and where they stand: sprites in 2D, or meshes in 3D. Its functions
/// are called in the order in which they are declared, and `draw` for every frame.
class Stage {
 public:
  Stage() = default;
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  virtual ~Stage() = default;

  /// Adds its sprite or skeleton animations, through Cast::add_animation.
  virtual void add_motion(const Cast& cast, Motion& motion) const = 0;
  /// Settles the canvas, with no GL. It may move the cast in time.
  virtual Result<Canvas> lay_out(Cast& cast, const Timeline& timeline,
                                 std::vector<Error>& warnings) = 0;
  /// Uploads and compiles. The device outlives the stage.
  virtual Status prepare(Device& device, const Cast& cast) = 0;
  /// The cast as it stands now, with straight alpha.
  virtual Result<Image> draw(const Cast& cast) = 0;
};

/// These begin with expect_scene_keys, and keep no reference to `scene` or `files`.
Result<std::unique_ptr<Stage>> read_sprite_stage(const Scene& scene, const SceneFiles& files,
                                                 std::vector<Error>& warnings);
Result<std::unique_ptr<Stage>> read_mesh_stage(const Scene& scene, const SceneFiles& files,
                                               std::vector<Error>& warnings);

/// Rounds to whole pixels, and refuses a side past the limit.
Result<Size> canvas_size(double width, double height, const std::string& file);
/// A colour as a target holds it: encoded, then premultiplied.
Color stored_color(const Color& color, Encoding encoding);
/// A float target in bytes with straight alpha. Light beyond a pixel's coverage, as of a glow over
/// nothing, raises its alpha.
Image read_straight(const RenderTarget& target);

}  // namespace actorfx::detail
