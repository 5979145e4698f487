// Names every public function and field that the second release added, in the order that designated
// initialisers need. It is compiled and linked against the installed package, and never run.

#include <actorfx/assets/atlas.hpp>
#include <actorfx/assets/gltf.hpp>
#include <actorfx/core/own_renderer.hpp>
#include <actorfx/draw/mesh.hpp>
#include <actorfx/draw/sprite.hpp>
#include <actorfx/draw/texture.hpp>
#include <actorfx/gl/mesh_renderer.hpp>
#include <actorfx/gl/sprite_renderer.hpp>
#include <actorfx/io/load.hpp>
#include <array>

namespace additions {

using namespace actorfx;

template <class... Values>
void use(const Values&... /*values*/) {}

void world_calls(World& world, Actor actor, const Material& material, std::span<float> values) {
  const StopOptions gently{.fade = 0.3};
  use(world.play(actor, "hit", {.delay = 0, .speed = 1, .set = {}, .reverse = true}),
      world.stop(actor, "hit", gently), world.stop(actor, gently), world.stop(actor, {.fade = 1}),
      world.reset(actor));
  for (const Event& event : world.events()) {
    use(event.kind == EventKind::marker, event.marker == "loot");
  }
  use(localize_values(material, values, identity_matrix, Size{8, 8}),
      localize_values(material, values, identity_matrix, Bounds{}));
}

void readers() {
  const Grid grid{.cell = {8, 8}, .margin = 1, .spacing = 2};
  const Atlas atlas = load_grid("a", grid)->atlas;
  const FrameSchedule schedule(atlas, atlas.animations.front());
  use(atlas.warnings.front().message(), atlas.frames[schedule.frame_at(1)], FrameSchedule());

  const ModelPart part{
      .name = "a", .node = -1, .primitive = 0, .first_vertex = 0, .vertex_count = 0};
  Model model{.nodes = {{.parent = -1, .rest = {}, .name = "a"}}, .warnings = {}, .parts = {part}};
  use(hide_parts(model, {"a", "b*"}));
}

void textures(Device& device, Texture texture, const Image& image) {
  const DeviceStats totals = device.stats();
  use(device.update_texture(texture, image), device.update_texture(texture, image, 1, 2),
      device.wrap_texture({.name = 1, .alpha = &image, .upside_down = true, .redrawn = true}),
      totals.offscreen_draws, totals.offscreen_bytes);
}

void sprites(SpriteRenderer& renderer, const World& world, Actor actor, const SpriteFrame& frame) {
  const std::array vertices{PartVertex{.position = {}, .uv = {}, .color = {}}};
  const std::array<std::uint16_t, 3> indices{};
  const Affine bone{.right = {1, 0}, .down = {0, 1}, .origin = {}};
  const Placement placement{.opacity = 1, .blend = Blend::add, .z = 0.5F};
  const std::array parts{Part{.frame = &frame,
                              .placement = placement,
                              .transform = bone,
                              .vertices = vertices,
                              .indices = indices}};
  renderer.begin({.view = "uv",
                  .depth_test = DepthTest::in_front,
                  .depth_write = true,
                  .alpha_cutoff = 0.5F,
                  .host_blending = true,
                  .encoded_tints = true});
  renderer.draw_parts(world, actor, {8, 8}, parts);
  renderer.draw_parts(world, actor, {8, 8}, parts, placement);
  const SpriteStats stats = renderer.stats();
  use(bone == Affine{}, Blend::normal, Blend::multiply, Blend::screen, DepthTest::always,
      DepthTest::behind, stats.blend_breaks, stats.offscreen_draws);
}

void meshes(MeshRenderer& renderer, const World& world, Actor actor, Mesh mesh) {
  const std::array parts{MeshPart{.mesh = mesh, .placement = {}, .rest = identity_matrix}};
  renderer.draw_parts(world, actor, parts);
  renderer.draw_parts(world, actor, parts, {.opacity = 1});
  use(renderer.stats().piece_draws);
}

}  // namespace additions

int main() {}
