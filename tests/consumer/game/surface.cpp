// Names every public function and every field of the first release, in the order that designated
// initialisers need. It is compiled and linked against the installed package, and never run.

#include <actorfx/assets/gltf.hpp>
#include <actorfx/core/own_renderer.hpp>
#include <actorfx/gl/mesh_renderer.hpp>
#include <actorfx/gl/sprite_renderer.hpp>
#include <actorfx/io/load.hpp>
#include <actorfx/material/parse.hpp>

namespace surface {

using namespace actorfx;

template <class... Values>
void use(const Values&... /*values*/) {}

void values_and_errors(const Material& material, Status status, Result<int> result) {
  const Error error{.file = "a", .line = 1, .cause = "b", .cure = "c"};
  use(error.message(), static_cast<bool>(status), status.error(), *result, result.error());
  const Value value = Color{.r = 1, .g = 1, .b = 1, .a = 1};
  use(value.numbers, value.count, value[0], Value(1.0), Value(Vec2{.x = 0, .y = 0}),
      Value(Vec3{.x = 0, .y = 0, .z = 0}), parse_color("#fff")->r);
  constexpr Name name = "hit";
  use(name.text(), name.id(), material.name(), material.warnings(), material == Material());
}

void world_calls(World& world, const Material& material, std::span<float> values) {
  const Group group{.id = 1};
  const Actor actor = world.spawn(material, {.user = 1, .seed = 2, .group = group});
  use(actor.index, actor.generation, world.alive(actor), world.actor_count(), world.advance(0.1));
  for (const Event& event : world.events()) {
    use(event.kind == EventKind::ended, EventKind::looped, event.actor, event.user, event.clip,
        event.count);
  }
  use(world.play(actor, "hit", {.delay = 0, .speed = 1, .set = {{.parameter = "a.b", .value = 1}}}),
      world.stop(actor, "hit"), world.stop(actor), world.seek(actor, "hit", 0),
      world.playing(actor, "hit"), world.set(actor, "a.b", 1), world.get(actor, "a.b"),
      world.values(actor, values), world.despawn(actor));
  world.set_paused(true);
  world.set_paused(group, true);
  use(world.set_paused(actor, true), world.set_time_scale(1), world.set_time_scale(group, 1),
      world.set_time_scale(actor, 1), world.hit_stop(1), world.hit_stop(group, 1),
      world.hit_stop(actor, 1), world.set_flash_limit(FlashLimit{.strength = 1, .rate = 3}),
      world.set_flash_limit(std::nullopt), world.restore(world.save(), {&material, 1}));
  world.replace_material(material, material);
  const SpriteMargin margin = *sprite_margin(material, values, {8, 8}, 1);
  use(margin.left, margin.top, margin.right, margin.bottom, distance_image(material, {}, {}));
}

void readers() {
  use(parse_material("", "a", {.text = {}, .image = {}}),
      parse_gltf("", "a", {.file = {}, .decode = {}}), parse_atlas("", "a"),
      grid_atlas({8, 8}, {4, 4}, "a"), load_material("a"), load_image("a"), load_model("a"));
  const LoadedAtlas loaded = *load_atlas("a");
  const Atlas& atlas = loaded.atlas;
  const AtlasAnimation animation = *atlas.find_animation("a");
  const AtlasFrame& frame = atlas.frame_at(animation, atlas.length(animation));
  use(loaded.image, atlas.name, atlas.image, atlas.frames, atlas.animations, atlas.find_frame("a"),
      animation.name, animation.frames, animation.steps, frame.name, frame.frame, frame.duration,
      frame.aliases);
}

void sprites(const World& world, const Material& material) {
  Device device = *Device::create({.get_proc_address = {}, .restore_state = true});
  const Image image{.width = 1, .height = 1, .pixels = {0, 0, 0, 0}};
  const Texture texture = *device.create_texture(
      image, {.filter = Filter::nearest, .mipmaps = false, .precise = false});
  use(device.wrap_texture({.name = 1,
                           .size = {.width = 1, .height = 1},
                           .premultiplied = true,
                           .srgb_format = false,
                           .filter = Filter::linear,
                           .mipmaps = false,
                           .alpha = &image}),
      device.rewrap_texture(texture, 1), device.destroy_texture(texture), device.renderer());
  device.context_lost();
  const DeviceStats totals = device.stats();
  use(device.context_restored(), totals.draw_calls, totals.uploads, totals.uploaded_bytes,
      totals.programs_compiled);

  const SpriteFrame frame{.texture = texture,
                          .frame = {.rect = {.x = 0, .y = 0, .width = 1, .height = 1},
                                    .rotated = false,
                                    .trim_x = 0,
                                    .trim_y = 0,
                                    .size = {},
                                    .pivot = {}}};
  const SpritePass pass{.size = {},
                        .matrix = identity_matrix,
                        .y_up = true,
                        .encoding = Encoding::srgb,
                        .hdr = false,
                        .host_clipping = false,
                        .view = "uv"};
  const Sprite sprite{.actor = {},
                      .frame = &frame,
                      .placement = {.position = {},
                                    .scale = {},
                                    .rotation = 0,
                                    .flip_x = true,
                                    .flip_y = true,
                                    .pivot = Vec2{},
                                    .tint = {},
                                    .opacity = 1}};
  SpriteRenderer renderer(device);
  renderer.begin(pass);
  renderer.draw(world, sprite.actor, frame, sprite.placement);
  renderer.draw(world, {&sprite, 1});
  const SpriteStats stats = renderer.stats();
  use(renderer.end(), renderer.prepare(material, pass, {&frame, 1}), stats.sprites,
      stats.draw_calls, stats.material_breaks, stats.texture_breaks);
}

Model model() {
  const Surface surface{.color = {},
                        .emission = {},
                        .image = -1,
                        .emission_image = -1,
                        .filter = Filter::linear,
                        .wrap_u = Wrap::clamp,
                        .wrap_v = Wrap::mirror,
                        .alpha_mode = AlphaMode::mask,
                        .alpha_cutoff = 0,
                        .double_sided = true,
                        .unlit = true};
  const Transform rest{.position = {}, .rotation = {.x = 0, .y = 0, .z = 0, .w = 1}, .scale = {}};
  const AnimationChannel channel{.node = 0,
                                 .property = AnimatedProperty::position,
                                 .interpolation = Interpolation::linear,
                                 .times = {},
                                 .values = {}};
  use(Wrap::repeat, AlphaMode::opaque, AlphaMode::blend, AnimatedProperty::rotation,
      AnimatedProperty::scale, Interpolation::step, Interpolation::cubic, Shape::sphere,
      Shape::cylinder, Shape::torus, Shape::plane, make_shape(Shape::cube), to_matrix(rest),
      rotation_from_degrees({}));
  return {.name = "a",
          .primitives = {{.positions = {},
                          .normals = {},
                          .uvs = {},
                          .colors = {},
                          .joints = {},
                          .weights = {},
                          .indices = {},
                          .surface = surface}},
          .images = {},
          .nodes = {{.parent = -1, .rest = rest}},
          .joints = {{.node = 0, .inverse_bind = identity_matrix}},
          .animations = {{.name = "a", .duration = 1, .channels = {channel}}},
          .warnings = {}};
}

void meshes(Device& device, const World& world, const Material& material) {
  std::vector<Mat4> pose;
  sample_pose(model(), *find_animation(model(), "a"), 0, pose);
  const Bounds bounds = model_bounds(model(), pose);
  const Camera camera = make_camera({.position = bounds.max,
                                     .target = bounds.min,
                                     .fov = 40,
                                     .aspect = 1,
                                     .near_plane = 1,
                                     .far_plane = 9});
  const MeshPass pass{.size = {},
                      .pixel_ratio = 1,
                      .camera = {.view = camera.view, .projection = camera.projection},
                      .light = {.direction = {},
                                .color = {},
                                .ambient_above = {},
                                .ambient_below = {},
                                .shadows = true,
                                .softness = 0},
                      .shadow_map = HostShadowMap{.name = 1, .size = 1, .camera = camera},
                      .depth_only = false,
                      .encoding = Encoding::linear,
                      .hdr = true,
                      .host_clipping = true,
                      .view = "uv"};
  MeshRenderer renderer(device);
  const MeshInstance instance{
      .actor = {},
      .mesh = *renderer.create_mesh(model()),
      .placement = {.transform = {}, .pose = pose, .tint = {}, .opacity = 1, .casts_shadow = true}};
  renderer.begin(pass);
  renderer.draw(world, instance.actor, instance.mesh, instance.placement);
  renderer.draw(world, {&instance, 1});
  const MeshStats stats = renderer.stats();
  use(check_model(model()), renderer.end(), renderer.prepare(material, instance.mesh, pass),
      renderer.destroy_mesh(instance.mesh), renderer.warnings(), stats.actors, stats.draw_calls,
      stats.shadow_draws, stats.outline_draws, stats.translucent_draws);
}

}  // namespace surface
