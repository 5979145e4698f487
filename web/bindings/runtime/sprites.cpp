#include "runtime/sprites.hpp"

#include "actorfx/core/own_renderer.hpp"
#include "core/try.hpp"

// The exports behind web/src/sprite-renderer.ts and web/src/own-renderer.ts.

namespace actorfx::web {

SpriteFrame read_sprite_frame(Arguments& in) {
  return {in.handle<Texture>(),
          {.rect = {in.integer(), in.integer(), in.integer(), in.integer()},
           .rotated = in.flag(),
           .trim_x = in.integer(),
           .trim_y = in.integer(),
           .size = in.size(),
           .pivot = in.vec2()}};
}

std::vector<SpriteFrame> read_sprite_frames(Arguments& in) {
  std::vector<SpriteFrame> frames(in.unsigned_integer());
  for (SpriteFrame& frame : frames) {
    frame = read_sprite_frame(in);
  }
  return frames;
}

namespace {

Placement read_placement(Arguments& in) {
  Placement placement{.position = in.vec2(),
                      .scale = in.vec2(),
                      .rotation = in.real(),
                      .flip_x = in.flag(),
                      .flip_y = in.flag(),
                      .tint = in.color(),
                      .opacity = in.real(),
                      .blend = static_cast<Blend>(in.integer()),
                      .z = in.real()};
  in.optional(placement.pivot, &Arguments::vec2);
  return placement;
}

SpritePass read_sprite_pass(Arguments& in) {
  auto pass = in.pass<SpritePass>();
  pass.y_up = in.flag();
  in.optional(pass.matrix, &Arguments::mat4);
  pass.depth_test = static_cast<DepthTest>(in.integer());
  pass.depth_write = in.flag();
  in.optional(pass.alpha_cutoff, &Arguments::real);
  pass.host_blending = in.flag();
  pass.encoded_tints = in.flag();
  return pass;
}

/// Script has checked each array's length and each frame index and blend. An absent array is empty.
struct CrowdArrays {
  std::span<const double> actors;
  std::span<const std::uint16_t> frame_indices;
  std::span<const float> positions;
  std::span<const float> scales;
  std::span<const float> rotations;
  std::span<const std::uint8_t> flips;
  std::span<const float> tints;
  std::span<const float> opacities;
  std::span<const Blend> blends;
  std::span<const float> zs;

  [[nodiscard]] Placement placement(std::size_t i) const {
    Placement result{.position = {positions[2 * i], positions[2 * i + 1]}};
    if (!scales.empty()) {
      result.scale = {scales[2 * i], scales[2 * i + 1]};
    }
    if (!rotations.empty()) {
      result.rotation = rotations[i];
    }
    if (!flips.empty()) {
      result.flip_x = (flips[i] & 1U) != 0;
      result.flip_y = (flips[i] & 2U) != 0;
    }
    if (!tints.empty()) {
      result.tint = {tints[4 * i], tints[4 * i + 1], tints[4 * i + 2], tints[4 * i + 3]};
    }
    if (!opacities.empty()) {
      result.opacity = opacities[i];
    }
    if (!blends.empty()) {
      result.blend = blends[i];
    }
    if (!zs.empty()) {
      result.z = zs[i];
    }
    return result;
  }
};

}  // namespace

ACTORFX_EXPORT(sprites_create) {
  return put_object(std::make_unique<WebSprites>(WebSprites{SpriteRenderer(in.object<Device>())}));
}

ACTORFX_EXPORT(sprites_destroy) { return in.destroy<WebSprites>(); }

ACTORFX_EXPORT(sprites_prepare) {
  auto& sprites = in.object<WebSprites>();
  const auto& material = in.object<Material>();
  const SpritePass pass = read_sprite_pass(in);
  return sprites.renderer.prepare(material, pass, read_sprite_frames(in));
}

ACTORFX_EXPORT(sprites_begin) {
  auto& sprites = in.object<WebSprites>();
  sprites.renderer.begin(read_sprite_pass(in));
  return {};
}

ACTORFX_EXPORT(sprites_draw) {
  auto& sprites = in.object<WebSprites>();
  const auto& world = in.object<World>();
  const auto actor = in.handle<Actor>();
  const SpriteFrame frame = read_sprite_frame(in);
  sprites.renderer.draw(world, actor, frame, read_placement(in));
  return {};
}

ACTORFX_EXPORT(sprites_draw_many) {
  auto& sprites = in.object<WebSprites>();
  const auto& world = in.object<World>();
  const std::vector<SpriteFrame> frames = read_sprite_frames(in);
  const CrowdArrays arrays{in.array<double>(), in.array<std::uint16_t>(), in.array<float>(),
                           in.array<float>(),  in.array<float>(),         in.array<std::uint8_t>(),
                           in.array<float>(),  in.array<float>(),         in.array<Blend>(),
                           in.array<float>()};
  sprites.crowd.clear();
  for (std::size_t i = 0; i < arrays.actors.size(); ++i) {
    const std::size_t frame = arrays.frame_indices.empty() ? 0 : arrays.frame_indices[i];
    sprites.crowd.push_back(
        {unpack_handle<Actor>(arrays.actors[i]), &frames[frame], arrays.placement(i)});
  }
  sprites.renderer.draw(world, sprites.crowd);
  return {};
}

ACTORFX_EXPORT(sprites_draw_parts) {
  static_assert(sizeof(PartVertex) == 8 * sizeof(float), "script lays vertices out so");
  auto& sprites = in.object<WebSprites>();
  const auto& world = in.object<World>();
  const auto actor = in.handle<Actor>();
  const Size size = in.size();
  const Placement placement = read_placement(in);
  sprites.part_frames.resize(in.unsigned_integer());
  sprites.parts.clear();
  for (SpriteFrame& frame : sprites.part_frames) {
    frame = read_sprite_frame(in);
    sprites.parts.push_back({&frame,
                             read_placement(in),
                             {in.vec2(), in.vec2(), in.vec2()},
                             in.array<PartVertex>(),
                             in.array<std::uint16_t>()});
  }
  sprites.renderer.draw_parts(world, actor, size, sprites.parts, placement);
  return {};
}

ACTORFX_EXPORT(sprites_end) { return in.object<WebSprites>().renderer.end(); }

ACTORFX_EXPORT(sprites_stats) {
  const SpriteStats stats = in.object<WebSprites>().renderer.stats();
  for (const std::size_t count :
       {stats.sprites, stats.draw_calls, stats.material_breaks, stats.texture_breaks,
        stats.blend_breaks, stats.offscreen_draws}) {
    put_number(static_cast<double>(count));
  }
  return {};
}

ACTORFX_EXPORT(margin_measure) {
  const auto& material = in.object<Material>();
  const auto values = in.array<float>();
  const Size frame = in.size();
  ACTORFX_TAKE(const SpriteMargin margin, sprite_margin(material, values, frame, in.real()));
  for (const float side : {margin.left, margin.top, margin.right, margin.bottom}) {
    put_number(side);
  }
  return {};
}

ACTORFX_EXPORT(values_localize) {
  const auto& material = in.object<Material>();
  const auto given = in.array<float>();
  std::vector<float> values(given.begin(), given.end());
  const Mat4 transform = in.mat4();
  ACTORFX_TRY(in.flag() ? localize_values(material, values, transform, Bounds{in.vec3(), in.vec3()})
                        : localize_values(material, values, transform, in.size()));
  for (const float value : values) {
    put_number(value);
  }
  return {};
}

ACTORFX_EXPORT(distances_make) {
  const auto& material = in.object<Material>();
  const Image image = in.image();
  ACTORFX_TAKE(const Image field, distance_image(material, image, read_sprite_frame(in).frame));
  put_image(field);
  return {};
}

}  // namespace actorfx::web
