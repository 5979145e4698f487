#include "actorfx/gl/sprite_renderer.hpp"

#include "core/try.hpp"
#include "gl/data_texture.hpp"
#include "gl/sprite_queue.hpp"

namespace actorfx {
namespace detail {

/// Draws a SpriteQueue's batches.
class SpriteRendererState {
 public:
  explicit SpriteRendererState(DeviceState& device) : queue(device), device_(device) {}

  Status prepare(const Material& material, const SpritePass& pass,
                 std::span<const SpriteFrame> frames) {
    if (device_.context.lost) {
      return {};
    }
    const MaterialData& data = Access::data(material);
    StateGuard state = device_.context.guard();
    for (int pages = 1; pages <= page_limit(device_.context, data); pages *= 2) {
      for (const auto& [atlas, bare] : {std::pair(false, true), {false, false}, {true, false}}) {
        for (const auto& [active, recolored] :
             {std::pair(true, true), {false, true}, {false, false}}) {
          const SpriteBatch batch{.material = material,
                                  .page_count = pages,
                                  .active = active || !pass.view.empty(),
                                  .recolored = recolored && !bare,
                                  .atlas = atlas,
                                  .bare = bare};
          ACTORFX_TRY(program_for(state, batch, pass));
        }
      }
    }
    for (const SpriteFrame& frame : frames) {
      ACTORFX_TAKE(const CheckedFrame checked, check_frame(device_, frame, data));
      device_.texture_of(state, *checked.page);
      checked.page->fields.upload(device_.context, state);
    }
    return {};
  }

  void begin(const SpritePass& pass) {
    pass_ = pass;
    is_open = true;
    Size size = pass.size;
    if (size == Size{} && !device_.context.lost) {
      std::array<int, 4> viewport{};
      device_.context.gl.GetIntegerv(glc::viewport, viewport.data());
      size = {viewport[2], viewport[3]};
    }
    half_viewport_ = {static_cast<float>(size.width) / 2, static_cast<float>(size.height) / 2, 0,
                      0};
    const float up = pass.y_up ? 1 : -1;
    matrix_ = pass.matrix.value_or(Mat4{1 / half_viewport_[0], 0, 0, 0, 0, up / half_viewport_[1],
                                        0, 0, 0, 0, 1, 0, -1, -up, 0, 1});
    const float area =
        (matrix_[0] * matrix_[5] - matrix_[1] * matrix_[4]) * half_viewport_[0] * half_viewport_[1];
    const float pixels_a_unit = pass.matrix ? std::sqrt(std::abs(area)) / std::abs(matrix_[15]) : 1;
    queue.reset(pass.y_up, !pass.view.empty(), std::isfinite(pixels_a_unit) ? pixels_a_unit : 1);
    if (size.width < 0 || size.height < 0) {
      queue.fail({"", 0, "the pass has a negative size", "Pass the framebuffer's size in pixels"});
      pass_.size = {};
    }
  }

  Status end() {
    if (!std::exchange(is_open, false)) {
      return Error{"", 0, "SpriteRenderer::end has no begin", "Call begin, then draw, then end"};
    }
    stats = {};
    if (!device_.context.lost && !queue.records().empty()) {
      StateGuard state = device_.context.guard();
      const Status drawn = draw_batches(state);
      if (!drawn) {
        queue.fail(drawn.error());
      }
    }
    queue.batches.clear();
    device_.programs.collect();
    return queue.status;
  }

  SpriteQueue queue;
  SpriteStats stats;
  bool is_open = false;

 private:
  static int compiled_pages(const SpriteBatch& batch) {
    return batch.page_count == 3 ? 4 : batch.page_count;
  }

  const Result<MaterialProgram>& program_for(StateGuard& state, const SpriteBatch& batch,
                                             const SpritePass& pass) {
    const Material& material = batch.active ? batch.material : plain_;
    const bool copy = !batch.active && !batch.recolored && pass.encoding == Encoding::srgb;
    const SpriteVariant variant{.pages = compiled_pages(batch),
                                .atlas = batch.atlas,
                                .copy = copy,
                                .bare = batch.bare,
                                .encoding = pass.encoding,
                                .hdr = pass.hdr && !copy,
                                .shared_as_varyings = device_.renderer.starts_with("llvmpipe")};
    return device_.programs.get(state, material, {Target::sprite, variant.key(), pass.view}, [&] {
      return make_sprite_program(Access::data(material), variant, pass.view);
    });
  }

  /// Four vertices a sprite and no attributes: the shader finds its record by gl_VertexID.
  void bind_indices(StateGuard& state, std::size_t sprites) {
    GlContext& context = device_.context;
    if (!vertex_array_) {
      vertex_array_ = GlObject(context, GlObject::Kind::vertex_array);
      indices_ = GlObject(context, GlObject::Kind::buffer);
      indexed_sprites_ = 0;
    }
    state.bind_vertex_array(vertex_array_.name());
    if (sprites > indexed_sprites_) {
      indexed_sprites_ = sprites + sprites / 2;
      std::vector<std::uint32_t> indices;
      indices.reserve(indexed_sprites_ * 6);
      for (std::uint32_t first = 0; first < indexed_sprites_ * 4; first += 4) {
        indices.insert(indices.end(),
                       {first, first + 1, first + 2, first + 2, first + 1, first + 3});
      }
      const auto bytes = std::as_bytes(std::span(indices));
      context.gl.BindBuffer(glc::element_array_buffer, indices_.name());
      context.gl.BufferData(glc::element_array_buffer, std::ssize(bytes), bytes.data(),
                            glc::static_draw);
      context.count_upload(bytes.size());
    }
  }

  Status bind_pages(StateGuard& state, const SpriteBatch& batch, const MaterialProgram& program) {
    const int pages = compiled_pages(batch);
    const bool has_fields = batch.active && Access::data(batch.material).reach > 0;
    std::array<float, std::size_t{4} * max_sprite_pages> scales{};
    for (int i = 0; i < pages; ++i) {
      Page* page = device_.find(batch.pages[std::min(i, batch.page_count - 1)]);
      if (page == nullptr) {
        return stale_texture_error();
      }
      state.bind_texture(1 + i, device_.texture_of(state, *page),
                         device_.sampler(page->options.filter, page->options.mipmaps));
      if (has_fields) {
        state.bind_texture(1 + pages + i, page->fields.upload(device_.context, state),
                           device_.sampler(Filter::linear, false));
      }
      float* scale = &scales[std::size_t{4} * i];
      for (const int side : {page->size.width, page->size.height, page->fields.size().width,
                             page->fields.size().height}) {
        *scale++ = 1 / static_cast<float>(std::max(side, 1));
      }
    }
    state.gl.Uniform4fv(program.location(sprite_page_scales), pages, scales.data());
    return {};
  }

  Status draw_batch(StateGuard& state, const SpriteBatch& batch) {
    const GlApi& gl = state.gl;
    const Result<MaterialProgram>& program = program_for(state, batch, pass_);
    ACTORFX_TRY(program);
    program->bind(state);
    ACTORFX_TRY(bind_pages(state, batch, *program));
    state.bind_texture(0, data_.name(), 0);
    bind_indices(state, batch.count);
    const std::array<int, 4> layout = {static_cast<int>(batch.first_word / 4),
                                       static_cast<int>(batch.record_words / 4),
                                       DataTexture::texels_after(queue.records().size()), 0};
    gl.UniformMatrix4fv(program->location(sprite_matrix), 1, 0, matrix_.data());
    gl.Uniform4fv(program->location(sprite_viewport), 1, half_viewport_.data());
    gl.Uniform4iv(program->location(sprite_batch), 1, layout.data());
    gl.DrawElements(glc::triangles, static_cast<int>(batch.count * 6), glc::unsigned_int, nullptr);
    ++device_.context.stats.draw_calls;
    return {};
  }

  Status draw_batches(StateGuard& state) {
    ACTORFX_TRY(data_.upload(device_.context, state, {queue.records(), queue.looks()}));
    if (pass_.size != Size{}) {
      state.viewport({0, 0, pass_.size.width, pass_.size.height});
    }
    state.plain_rasterizing(pass_.host_clipping);
    state.set_enabled(glc::depth_test, false);
    state.set_enabled(glc::cull_face, false);
    state.set_enabled(glc::blend, true);
    state.blend_premultiplied();
    state.color_mask(true);
    const SpriteBatch* previous = nullptr;
    for (const SpriteBatch& batch : queue.batches) {
      if (batch.count == 0) {
        continue;
      }
      if (const Status drawn = draw_batch(state, batch); !drawn) {
        queue.fail(drawn.error());
        continue;
      }
      if (previous != nullptr) {
        ++(previous->material == batch.material ? stats.texture_breaks : stats.material_breaks);
      }
      previous = &batch;
      stats.sprites += batch.count;
      ++stats.draw_calls;
    }
    return {};
  }

  DeviceState& device_;
  const Material plain_;
  SpritePass pass_;
  Mat4 matrix_{};
  std::array<float, 4> half_viewport_{};
  DataTexture data_;
  GlObject vertex_array_;
  GlObject indices_;
  std::size_t indexed_sprites_ = 0;
};

}  // namespace detail

SpriteRenderer::SpriteRenderer(Device& device)
    : state_(std::make_unique<detail::SpriteRendererState>(detail::Access::state(device))) {}
SpriteRenderer::SpriteRenderer(SpriteRenderer&&) noexcept = default;
SpriteRenderer& SpriteRenderer::operator=(SpriteRenderer&&) noexcept = default;
SpriteRenderer::~SpriteRenderer() = default;

Status SpriteRenderer::prepare(const Material& material, const SpritePass& pass,
                               std::span<const SpriteFrame> frames) {
  return state_->prepare(material, pass, frames);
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

Status SpriteRenderer::end() { return state_->end(); }

SpriteStats SpriteRenderer::stats() const { return state_->stats; }

}  // namespace actorfx
