#include "gl/sprite/sprite_painter.hpp"

#include "core/try.hpp"
#include "gl/sprite/sprite_program.hpp"

namespace actorfx::detail {

Result<ProgramRequest> SpritePainter::request_for(DeviceState& device, const SpriteBatch& batch,
                                                  const SpriteTarget& target) {
  const BatchEffects& effects = batch.effects;
  ProgramRequest request{effects.material ? &*effects.material : &device.plain,
                         effects.plan,
                         {.kind = target.kind,
                          .view = target.view,
                          .features = batch.features | page_features(batch.page_count)},
                         make_sprite_program};
  if (effects.plan == nullptr) {
    const Result<EffectPlan>& plain = device.sprites.plans.of(device.plain);
    ACTORFX_TRY(plain);
    request.plan = &*plain;
  }
  request.key.instances = request.plan->program_for(batch.active);
  const bool decodes_anyway = batch.active != 0 || (target.kind & sprite_encodes) == 0;
  request.key.features |= decodes_anyway ? feature_recolored : 0U;
  return request;
}

SpriteTarget SpritePainter::target_of(const SpritePass& pass) {
  return {.kind = (pass.encoding == Encoding::srgb ? sprite_encodes : 0U) |
                  (pass.hdr ? sprite_hdr : 0U) |
                  (pass.alpha_cutoff || pass.depth_write ? sprite_discards : 0U) |
                  (pass.encoded_tints ? sprite_tints_encoded : 0U),
          .alpha_cutoff = pass.alpha_cutoff.value_or(0),
          .view = pass.view,
          .host_blending = pass.host_blending};
}

SpriteTarget SpritePainter::offscreen_target(bool encoded_tints) {
  return {.kind = sprite_encodes | sprite_flattens | (encoded_tints ? sprite_tints_encoded : 0U)};
}

void SpritePainter::start(const SpritePass& pass) {
  if (pass.size != Size{}) {
    state_.viewport({0, 0, pass.size.width, pass.size.height});
  }
  state_.plain_rasterizing(pass.host_clipping);
  state_.set_enabled(glc::cull_face, false);
  host_blending_ = pass.host_blending;
  encoded_tints_ = pass.encoded_tints;
  if (!host_blending_) {
    state_.color_mask(true);
  }
  const bool uses_depth = pass.depth_test != DepthTest::always || pass.depth_write;
  state_.set_enabled(glc::depth_test, uses_depth);
  if (uses_depth) {
    constexpr std::array functions = {glc::always, glc::lequal, glc::greater};
    state_.depth_func(functions[static_cast<std::size_t>(pass.depth_test)]);
    state_.depth_mask(pass.depth_write);
    state_.set_enabled(glc::polygon_offset_fill, false);
  }
}

Status SpritePainter::make_offscreen_ready(bool precise) {
  const Size wanted = device_.sprites.atlas.size();
  const Size size = wanted == Size{} ? Size{1, 1} : wanted;
  if (device_.offscreen.are_ready(size, precise)) {
    return {};
  }
  StateGuard own(state_.gl, true);
  return device_.offscreen.make(device_.context, own, size, precise);
}

Status SpritePainter::bind_pages(const SpriteBatch& batch, const MaterialProgram& program,
                                 Status& status) {
  std::array<std::array<float, 4>, max_sprite_pages + 1> described{};
  const auto per_texel = [](int side) { return 1 / static_cast<float>(side); };
  int unit = 1;
  for (std::uint32_t i = 0; i < pages_of_features(program.key.features); ++i) {
    // Spare places get the last page, as a driver may compile anew for another kind of texture.
    Texture texture = batch.pages[std::min(i, std::max(batch.page_count, 1U) - 1)];
    const bool is_gone = device_.sprites.pages.find(texture) == nullptr;
    if (is_gone) {
      texture = {};
      status = status ? stale_texture_error() : status;
    }
    const Page& page = *device_.sprites.pages.find(texture);
    ACTORFX_TAKE(const GlName name, device_.texture_of(state_, texture));
    // The white texel reads the same either way, and stands in for most textures in `prepare`.
    const Filter filter = texture == Texture{} ? Filter::linear : page.options.filter;
    state_.bind_texture(unit++, name, device_.sampler(filter, page.options.mipmaps));
    described[i] = {is_gone ? 0 : per_texel(page.size.width),
                    per_texel(page.upside_down ? -page.size.height : page.size.height),
                    page.options.filter == Filter::nearest ? 1.0F : 0.0F,
                    (page.straight ? 1.0F : 0.0F) + (page.srgb_format ? 2.0F : 0.0F)};
  }
  if (unit < program.first_texture_unit) {
    ACTORFX_TRY(make_offscreen_ready(false));
  }
  const OffscreenTextures& offscreen = device_.offscreen;
  if ((program.key.features & feature_flattened) != 0) {
    state_.bind_texture(unit++, offscreen.pictures(), device_.sampler(Filter::linear, false));
    described[flattened_page] = {per_texel(offscreen.size().width),
                                 per_texel(offscreen.size().height)};
  }
  if (unit < program.first_texture_unit) {
    state_.bind_texture(unit, offscreen.fields(), 0);
  }
  state_.gl.Uniform4fv(program.location(sprite_pages), described.size(), described[0].data());
  return {};
}

Status SpritePainter::draw(const SpriteBatch& batch, Run run, const SpriteTarget& target,
                           Status& status) {
  ACTORFX_TAKE(const ProgramRequest request, request_for(device_, batch, target));
  const Result<MaterialProgram>& program = device_.programs.get(state_, request);
  ACTORFX_TRY(program);
  program->bind(state_);
  ACTORFX_TRY(bind_pages(batch, *program, status));
  state_.bind_texture(0, device_.data.name(), 0);
  const std::array<int, 4> layout = {
      starts_[run] + 2 * static_cast<int>(batch.first), starts_[frames], starts_[extras],
      batch.first_block ? starts_[quad_blocks] + static_cast<int>(*batch.first_block) : -1};
  const std::array<float, 4> viewport = {target.half_viewport.x, target.half_viewport.y,
                                         target.alpha_cutoff};
  const GlApi& gl = state_.gl;
  gl.UniformMatrix4fv(program->location(sprite_matrix), 1, 0, target.matrix.data());
  gl.Uniform4fv(program->location(sprite_viewport), 1, viewport.data());
  gl.Uniform4iv(program->location(sprite_batch), 1, layout.data());
  if (!target.host_blending) {
    state_.blend(batch.blend);
  }
  return device_.quads.draw(device_.context, state_, batch.quads);
}

Result<std::size_t> SpritePainter::draw_offscreen(const OffscreenRound& round,
                                                  std::span<const SpriteBatch> parts, bool precise,
                                                  Status& status) {
  if (parts.empty()) {
    return 0;
  }
  ACTORFX_TRY(make_offscreen_ready(precise));
  OffscreenTextures& offscreen = device_.offscreen;
  // The host's framebuffer, viewport and clipping are needed again, whatever it has asked for.
  StateGuard own(state_.gl, true);
  if (host_blending_) {
    state_.keep_blend();
    own.keep_blend();
    own.color_mask(true);
  }
  offscreen.open_pictures(own);
  // Row 0 of the atlas is its top.
  const bool flips_y = device_.context.clip_control().flips_y;
  const float up = flips_y ? -1 : 1;
  const Vec2 half{static_cast<float>(offscreen.size().width) / 2,
                  static_cast<float>(offscreen.size().height) / 2};
  SpriteTarget target = offscreen_target(encoded_tints_);
  target.matrix = {1 / half.x, 0, 0, 0, 0, up / half.y, 0, 0, 0, 0, 1, 0, -1, -up, 0, 1};
  target.half_viewport = {half.x, -up * half.y};
  for (const SpriteBatch& batch : parts) {
    ACTORFX_TRY(draw(batch, part_records, target, status));
  }
  if (round.fields == 0) {
    return parts.size();
  }
  state_.set_enabled(glc::blend, false);
  ACTORFX_TRY(offscreen.make_fields(device_.context, own, device_.quads,
                                    starts_[fields] + static_cast<int>(round.first_field),
                                    round.fields, flips_y));
  return parts.size() + OffscreenTextures::field_passes;
}

}  // namespace actorfx::detail
