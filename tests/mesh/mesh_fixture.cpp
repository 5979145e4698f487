#include "mesh/mesh_fixture.hpp"

#include <algorithm>

#include "gl/device_state.hpp"

namespace actorfx::detail {

MeshFixture::MeshFixture(ContextApi api)
    : device(test::shared_device(api)),
      target(must(RenderTarget::create(device, {side, side}, TargetFormat::rgba8, true))),
      renderer(device),
      pass{.size = {side, side},
           .camera = {.projection = to_matrix({.scale = {1, 1, -0.125F}})},
           .light = {{0, 0, -1}, {}, {0, 0, 0}, {0, 0, 0}},
           .encoding = Encoding::linear},
      cube(upload(make_shape(Shape::cube))),
      sphere(upload(make_shape(Shape::sphere))) {}

Material MeshFixture::material_of(const std::string& text) {
  if (!materials_.contains(text)) {
    materials_[text] = test::material_of(text, files_);
  }
  return materials_[text];
}

Actor MeshFixture::spawn(const std::string& material, const std::vector<Assignment>& values) {
  const Actor actor = world.spawn(material_of(material));
  for (const Assignment& value : values) {
    must(world.set(actor, value.parameter, value.value));
  }
  return actor;
}

void MeshFixture::draw(const std::vector<MeshInstance>& instances) {
  renderer.begin(pass);
  renderer.draw(world, instances);
  must(renderer.end());
  if (const GlEnum error = Access::state(device).context.gl.GetError()) {
    throw std::runtime_error("GL error " + std::to_string(error));
  }
}

Image MeshFixture::shoot(const std::vector<MeshInstance>& instances) {
  target.clear({0, 0, 0, 0});
  draw(instances);
  return target.read_bytes();
}

Mask MeshFixture::depth_written() {
  // A wall behind everything shows only where nothing has written depth.
  const Mesh wall = upload(card({.color = {0, 0.2F, 1}, .unlit = true}));
  draw({{{}, wall, placed({0, 0, -7}, 4)}});
  return mask_of(target.read_bytes(), [](const Rgba& pixel) {
    return pixel != Rgba{0, 51, 255, 255};
  });
}

Mask mask_of(const Image& image, const std::function<bool(const Rgba&)>& test) {
  Mask mask;
  for (int at = 0; at < image.width * image.height; ++at) {
    mask.push_back(test(pixel_at(image, at % image.width, at / image.width)));
  }
  return mask;
}

Mask covered(const Image& image) {
  return mask_of(image, [](const Rgba& pixel) { return pixel[3] > 0; });
}

int count_of(const Mask& mask) {
  return static_cast<int>(std::count(mask.begin(), mask.end(), true));
}

int count_differences(const Mask& a, const Mask& b) {
  int count = 0;
  for (std::size_t at = 0; at < a.size(); ++at) {
    count += a[at] != b[at] ? 1 : 0;
  }
  return count;
}

MeshPlacement placed(Vec3 position, float scale, Vec3 degrees) {
  return {to_matrix({position, rotation_from_degrees(degrees), {scale, scale, scale}})};
}

Model two_joint_cube() {
  Model model = make_shape(Shape::cube);
  model.joints.resize(2);
  Primitive& part = model.primitives[0];
  for (const Vec3& position : part.positions) {
    part.joints.push_back({0, 1, 0, 0});
    part.weights.push_back({0.5F - position.x, 0.5F + position.x, 0, 0});
  }
  return model;
}

Model card(const Surface& surface) {
  return {
      .primitives = {
          {.positions = {{-0.5F, 0.5F, 0}, {-0.5F, -0.5F, 0}, {0.5F, -0.5F, 0}, {0.5F, 0.5F, 0}},
           .uvs = {{0, 0}, {0, 1}, {1, 1}, {1, 0}},
           .indices = {0, 1, 2, 0, 2, 3},
           .surface = surface}}};
}

}  // namespace actorfx::detail
