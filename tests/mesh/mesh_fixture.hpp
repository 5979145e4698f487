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
};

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
