#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <map>
#include <vector>

#include "actorfx/gl/mesh_renderer.hpp"
#include "support/canvas.hpp"

namespace actorfx::detail {

using test::must;
using test::near;
using test::pixel_at;
using test::Rgba;
using Mask = std::vector<bool>;

/// A 64x64 target seen along -z without perspective: a unit is 32 pixels, and the origin its
/// middle. The light is white and comes from the camera, so a face that it sees has its own colour.
class MeshFixture : public testing::Test {
 protected:
  static constexpr int side = 64;
  explicit MeshFixture(ContextApi api = ContextApi::gles3);

  Mesh upload(const Model& model) { return must(renderer.create_mesh(model)); }
  /// The same text gives the same material.
  Material material_of(const std::string& text);
  Actor spawn(const std::string& material, const std::vector<Assignment>& values = {});
  /// Into whatever is bound. An error, also one of GL, ends the test.
  void draw(const std::vector<MeshInstance>& instances);
  Image shoot(const std::vector<MeshInstance>& instances);
  /// Gives the materials of this test the file `name`.
  void add_file(const std::string& name, const std::string& text) { files_.texts[name] = text; }
  /// Where the depth buffer holds something now.
  Mask depth_written();

  Device& device;
  RenderTarget target;
  MeshRenderer renderer;
  World world;
  MeshPass pass;
  Mesh cube;
  Mesh sphere;

 private:
  std::map<std::string, Material> materials_;
  test::Files files_;
};

/// A user's effect: square pieces that lie where they start, moved by `shift`.
inline constexpr const char* dots_effect = R"(/* actorfx
targets = ["sprite", "mesh"]
[params]
count = { type = "number", default = 100, range = [0, 16384] }
size = { type = "number", default = 0.03125 }
shift = { type = "vec3", range = [-4, 4] }
tint = { type = "color" }
additive = { type = "number" }
shard = { type = "toggle" }
at_front = { type = "toggle" }
[pieces]
count = "target == \"mesh\" ? count : 0"
*/
void on_piece(inout Piece q) {
  q.position += shift;
  q.right = vec2(size, 0.0);
  q.down = vec2(0.0, size);
  q.color *= tint;
#if shard
  q.span = vec2(0.01);
#endif
#if at_front
  vec3 front = fx_front(fx_origin(q));
  q.right *= step(front.y, front.z);
#endif
}
void on_piece_pixel(Piece q, vec2 at, inout Pixel p) {
  fx_lighten(p, additive);
})";

Mask mask_of(const Image& image, const std::function<bool(const Rgba&)>& test);
/// Where alpha is above 0.
Mask covered(const Image& image);
int count_of(const Mask& mask);
int count_differences(const Mask& a, const Mask& b);
MeshPlacement placed(Vec3 position, float scale = 1, Vec3 degrees = {});
/// A cube whose right half follows joint 1 and whose left half follows joint 0.
Model two_joint_cube();
/// A unit square that faces the camera.
Model card(const Surface& surface = {});

}  // namespace actorfx::detail
