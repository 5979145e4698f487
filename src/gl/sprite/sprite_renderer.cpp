#include "actorfx/gl/sprite_renderer.hpp"

#include <numeric>

#include "core/try.hpp"
#include "gl/sprite/queue_of.hpp"
#include "gl/sprite/sprite_painter.hpp"
#include "gl/sprite/sprite_prepare.hpp"

namespace actorfx {
namespace detail {
namespace {

Status check_sprite_pass(const SpritePass& pass) {
  if (pass.size.width < 0 || pass.size.height < 0) {
    return Error{"", 0, "the pass has a negative size", "Pass the framebuffer's size in pixels"};
  }
  const Mat4 matrix = pass.matrix.value_or(Mat4{});
  if (!std::isfinite(
          std::accumulate(matrix.begin(), matrix.end(), pass.alpha_cutoff.value_or(0)))) {
    return Error{"", 0, "the pass's matrix or alpha_cutoff holds NaN or infinity",
                 "Give finite numbers"};
  }
  return {};
}

}  // namespace

/// Takes a pass from begin to end: queues its sprites, uploads them and has them painted.
class SpriteRendererState {
 public:
  explicit SpriteRendererState(DeviceState& owner) : device(owner), queue(owner.sprites) {}

  void begin(const SpritePass& pass) {
    pass_ = pass;
    Size size = pass.size;
    if (size == Size{} && !device.context.lost) {
      std::array<int, 4> viewport{};
      device.context.gl.GetIntegerv(glc::viewport, viewport.data());
      size = {viewport[2], viewport[3]};
    }
    target_ = SpritePainter::target_of(pass_);
    const Vec2 half{static_cast<float>(size.width) / 2, static_cast<float>(size.height) / 2};
    const float up = pass.y_up ? 1 : -1;
    target_.half_viewport = half;
    const Mat4& matrix = target_.matrix = pass.matrix.value_or(
        Mat4{1 / half.x, 0, 0, 0, 0, up / half.y, 0, 0, 0, 0, 1, 0, -1, -up, 0, 1});
    const float area = (matrix[0] * matrix[5] - matrix[1] * matrix[4]) * half.x * half.y;
    const float pixels_a_unit = pass.matrix ? std::sqrt(std::abs(area)) / std::abs(matrix[15]) : 1;
    queue.begin({pass.y_up, !pass.view.empty(), std::isfinite(pixels_a_unit) ? pixels_a_unit : 1});
    if (std::exchange(is_open, true)) {
      queue.fail(begun_twice_error("SpriteRenderer"));
    }
    if (const Status checked = check_sprite_pass(pass); !checked) {
      queue.fail(checked.error());
      pass_.size = {};
    }
  }

  Status end() {
    if (!std::exchange(is_open, false)) {
      return no_begin_error("SpriteRenderer");
    }
    stats = {};
    if (!device.context.lost && queue.screen.records.size() > 0) {
      if (const Status drawn = draw_queue(); !drawn) {
        queue.fail(drawn.error());
        device.sprites.atlas.forget();  // Its newest fields were never made.
      }
    }
    queue.release();
    device.collect();
    return queue.status;
  }

  DeviceState& device;
  SpriteQueue queue;
  SpriteStats stats;
  bool is_open = false;

 private:
  void count(const SpriteBatch& batch) {
    if (stats.draw_calls++ > 0) {
      ++(batch.reason == BatchBreak::material ? stats.material_breaks
         : batch.reason == BatchBreak::blend  ? stats.blend_breaks
                                              : stats.texture_breaks);
    }
    ++device.context.stats.draw_calls;
  }

  Status draw_queue() {
    const OffscreenWork& work = queue.offscreen;
    if (work.precise && !device.offscreen.are_ready(device.sprites.atlas.size(), true)) {
      device.sprites.atlas.forget();
    }
    queue.finish();
    StateGuard state = device.context.guard();
    ACTORFX_TAKE(const DataTexture::Starts starts,
                 device.data.upload(device.context, state,
                                    {queue.screen.records.bytes(), queue.frames.texels.bytes(),
                                     queue.extras.bytes(), queue.quad_blocks.bytes(),
                                     work.parts.records.bytes(), work.fields.bytes()}));
    SpritePainter painter(device, state, starts);
    painter.start(pass_);
    auto round = work.rounds.begin();
    for (std::size_t index = 0; index < queue.screen.batches.size(); ++index) {
      if (round != work.rounds.end() && round->before_batch == index) {
        const auto parts =
            std::span(work.parts.batches).subspan(round->first_batch, round->batches);
        ACTORFX_TAKE(const std::size_t draws,
                     painter.draw_offscreen(*round++, parts, work.precise, queue.status));
        stats.offscreen_draws += draws;
        device.context.stats.offscreen_draws += draws;
      }
      const SpriteBatch& batch = queue.screen.batches[index];
      if (const Status drawn = painter.draw(batch, SpritePainter::records, target_, queue.status)) {
        count(batch);
      } else {
        queue.fail(drawn.error());
      }
    }
    stats.sprites = stats.draw_calls > 0 ? queue.sprite_count : 0;
    return {};
  }

  SpritePass pass_;
  SpriteTarget target_;
};

SpriteQueue& queue_of(SpriteRenderer& renderer) { return Access::state(renderer).queue; }

}  // namespace detail

SpriteRenderer::SpriteRenderer(Device& device)
    : state_(std::make_unique<detail::SpriteRendererState>(detail::Access::state(device))) {}
SpriteRenderer::SpriteRenderer(SpriteRenderer&&) noexcept = default;
SpriteRenderer& SpriteRenderer::operator=(SpriteRenderer&&) noexcept = default;
SpriteRenderer::~SpriteRenderer() = default;

Status SpriteRenderer::prepare(const Material& material, const SpritePass& pass,
                               std::span<const SpriteFrame> frames) {
  return detail::prepare_sprites(state_->device, material, pass, frames);
}

void SpriteRenderer::begin(const SpritePass& pass) { state_->begin(pass); }

void SpriteRenderer::draw(const World& world, Actor actor, const SpriteFrame& frame,
                          const Placement& placement) {
  const Sprite sprite{actor, &frame, placement};
  draw(world, {&sprite, 1});
}

void SpriteRenderer::draw(const World& world, std::span<const Sprite> sprites) {
  if (state_->is_open) {
    state_->queue.add(detail::Access::state(world), sprites);
  }
}

void SpriteRenderer::draw_parts(const World& world, Actor actor, Size size,
                                std::span<const Part> parts, const Placement& placement) {
  if (state_->is_open) {
    state_->queue.add_parts(detail::Access::state(world), actor, size, parts, placement);
  }
}

Status SpriteRenderer::end() { return state_->end(); }

SpriteStats SpriteRenderer::stats() const { return state_->stats; }

}  // namespace actorfx
