#include "gl/sprite/sprite_prepare.hpp"

#include "core/try.hpp"
#include "gl/sprite/sprite_painter.hpp"

namespace actorfx::detail {
namespace {

/// A batch of one quad that has the pages and the features of these frames. With none, it has all
/// that frames can have.
Result<SpriteBatch> batch_like(DeviceState& device, std::span<const SpriteFrame> frames) {
  SpriteBatch batch{.page_count = frames.empty() ? max_sprite_pages : 0,
                    .features = feature_styled | (frames.empty() ? feature_cropped : 0U),
                    .quads = 1};
  FrameTable table(device.sprites.pages);
  for (const SpriteFrame& frame : frames) {
    ACTORFX_TAKE(const KnownFrame* known, table.add(frame));
    batch.features |= known->features;
    const auto end = batch.pages.begin() + batch.page_count;
    if (end != batch.pages.end() && std::find(batch.pages.begin(), end, frame.texture) == end) {
      batch.pages[batch.page_count++] = frame.texture;
    }
  }
  return batch;
}

/// The same, with every feature.
SpriteBatch widened(SpriteBatch batch, std::uint32_t features) {
  std::fill(batch.pages.begin() + batch.page_count, batch.pages.end(),
            batch.pages[batch.page_count - 1]);
  batch.page_count = max_sprite_pages;
  batch.features = features & ~page_features(max_sprite_pages);
  return batch;
}

/// One batch for each program that the material gets on the screen.
std::vector<SpriteBatch> batches_to_prepare(const SpriteBatch& usual, const BatchEffects& effects,
                                            bool has_view, int max_samplers) {
  const EffectPlan& plan = *effects.plan;
  std::vector<SpriteBatch> batches;
  const auto add_active = [&](SpriteBatch batch, InstanceSet active) {
    batch.effects = effects;
    batch.active = active;
    batch.page_count = std::min(batch.page_count, effects.page_limit);
    batches.push_back(batch);
  };
  if (!has_view) {
    batches = {usual, usual, widened(usual, all_sprite_features)};
    batches[1].features |= feature_recolored;
    for (const InstanceSet set : plan.programs) {
      add_active(usual, set);
    }
  }
  if (has_view || !plan.programs.empty()) {
    const std::size_t samplers = plan.textures + (plan.traits.reads_distance != 0 ? 4 : 3);
    const bool can_flatten = samplers <= static_cast<std::size_t>(max_samplers);
    add_active(widened(usual, all_sprite_features & ~(can_flatten ? 0U : feature_flattened)),
               plan.traits.applies);
  }
  return batches;
}

}  // namespace

Status prepare_sprites(DeviceState& device, const Material& material, const SpritePass& pass,
                       std::span<const SpriteFrame> frames) {
  const Result<EffectPlan>& plan = device.sprites.plans.of(material);
  ACTORFX_TRY(plan);
  ACTORFX_TAKE(const SpriteBatch usual, batch_like(device, frames));
  GlContext& context = device.context;
  if (context.lost) {
    return {};
  }
  const SpriteTarget target = SpritePainter::target_of(pass);
  std::vector<SpriteBatch> batches =
      batches_to_prepare(usual, {material, &*plan, device.sprites.page_limit(*plan)},
                         !pass.view.empty(), context.max_samplers);
  const std::size_t on_screen = batches.size();
  batches.push_back(usual);
  batches.push_back(widened(usual, all_sprite_features & ~feature_flattened));
  std::vector<ProgramRequest> requests(batches.size());
  for (std::size_t i = 0; i < batches.size(); ++i) {
    ACTORFX_TAKE(requests[i],
                 SpritePainter::request_for(
                     device, batches[i],
                     i < on_screen ? target : SpritePainter::offscreen_target(pass.encoded_tints)));
  }
  StateGuard state = context.guard();
  ACTORFX_TAKE(const std::vector<std::size_t> fresh, device.programs.prepare(state, requests));

  // Drivers finish a program at its first draw, for that framebuffer and blending. So each draws a
  // record of zeros, which is a quad with no area.
  const std::array<std::byte, sizeof(SpriteRecord)> zeros{};
  ACTORFX_TRY(device.data.upload(context, state, {zeros}));
  SpritePainter painter(device, state, {});
  painter.start(pass);
  Status unused;
  const bool can_draw =
      context.gl.CheckFramebufferStatus(glc::draw_framebuffer) == glc::framebuffer_complete;
  for (const std::size_t index : fresh) {
    if (index < on_screen && can_draw) {
      ACTORFX_TRY(painter.draw(batches[index], SpritePainter::records, target, unused));
    }
  }
  ACTORFX_TRY(painter.draw_offscreen({.fields = plan->traits.reads_distance != 0 ? 1U : 0U},
                                     std::span(batches).subspan(on_screen), false, unused));
  context.gl.Finish();
  return {};
}

}  // namespace actorfx::detail
