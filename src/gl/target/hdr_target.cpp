#include "gl/target/hdr_target.hpp"

#include <algorithm>

#include "core/try.hpp"
#include "gl/device_state.hpp"

namespace actorfx::detail {
namespace {

/// The values of FX_STEP in hdr_target.glsl.
enum ResolveStep : std::size_t {
  resolve_gather,
  resolve_halve,
  resolve_spread,
  resolve_finish,
  resolve_step_count
};

ProgramSource resolve_program(std::size_t step, int samples) {
  ProgramSource source{.samplers = {"fx_source", "fx_glow"}, .uniforms = {"fx_resolve"}};
  source.vertex.add(
      "layout(location = 0) in vec2 fx_corner;\n"
      "void main() { gl_Position = vec4(2.0 * fx_corner - 1.0, 0.0, 1.0); }\n");
  source.fragment.add("#define FX_STEP " + std::to_string(step) + "\n#define FX_SAMPLES " +
                      std::to_string(samples) + "\n");
  source.fragment.add(body_file("srgb"));
  source.fragment.add(gl_shader_file("hdr_target"));
  return source;
}

}  // namespace

struct HdrTarget::State {
  DeviceState& device;
  Size picture;
  int samples;
  RenderTarget scene;
  std::vector<RenderTarget> glows;  ///< Each half the size of the one before.
  std::vector<LinkedProgram> programs;
  Status status;  ///< The first failure since the last resolve.

  /// Covers the bound target, which is of `size`.
  void run(StateGuard& state, ResolveStep step, const RenderTarget& source, Size size,
           const ResolveOptions& options) {
    const Color& behind = options.background;
    const std::array<float, 12> numbers = {behind.r,
                                           behind.g,
                                           behind.b,
                                           behind.a,
                                           1 / static_cast<float>(size.width),
                                           1 / static_cast<float>(size.height),
                                           options.bloom * 0.3F,
                                           options.encoding == Encoding::srgb ? 1.0F : 0.0F,
                                           options.added_light ? 1.0F : 0.0F};
    state.use_program(programs[step].object.name());
    state.gl.Uniform4fv(programs[step].locations[0], 3, numbers.data());
    state.bind_texture(0, source.texture(), device.sampler(Filter::linear, false));
    status = status ? device.quads.draw(device.context, state, 1) : status;
  }

  void make_glow(StateGuard& state) {
    const auto into = [&](const RenderTarget& target, ResolveStep step,
                          const RenderTarget& source) {
      target.bind();
      run(state, step, source, target.size(), {});
    };
    into(glows.front(), resolve_gather, scene);
    for (std::size_t level = 1; level < glows.size(); ++level) {
      into(glows[level], resolve_halve, glows[level - 1]);
    }
    state.blend(Blend::normal);
    for (std::size_t level = glows.size() - 1; level > 1; --level) {
      into(glows[level - 1], resolve_spread, glows[level]);
    }
    state.set_enabled(glc::blend, false);
    if (glows.size() > 1) {
      into(glows[0], resolve_spread, glows[1]);
    }
  }
};

Result<HdrTarget> HdrTarget::create(Device& device, Size size, int samples) {
  DeviceState& owner = Access::state(device);
  const int longest = std::max({size.width, size.height, 1});
  samples = std::max(std::min(samples, owner.context.max_texture_size / longest), 1);
  ACTORFX_TAKE(RenderTarget scene,
               RenderTarget::create(device, {size.width * samples, size.height * samples},
                                    TargetFormat::rgba16f, true));
  auto hdr = std::make_unique<State>(State{owner, size, samples, std::move(scene)});
  // Down to about a twelfth of the picture a texel, so that the glow is as wide at any size.
  Size level = size;
  do {
    ACTORFX_TAKE(RenderTarget glow, RenderTarget::create(device, level, TargetFormat::rgba16f));
    hdr->glows.push_back(std::move(glow));
    level = {(level.width + 1) / 2, (level.height + 1) / 2};
  } while (std::min(level.width, level.height) >= 12);
  StateGuard state = owner.context.guard();
  for (std::size_t step = 0; step < resolve_step_count; ++step) {
    ACTORFX_TAKE(hdr->programs.emplace_back(),
                 link_program(owner.context, state, resolve_program(step, samples)));
  }
  return HdrTarget(std::move(hdr));
}

int HdrTarget::best_samples(Size size) {
  const std::int64_t pixels = std::int64_t{size.width} * size.height;
  if (pixels <= 500'000) {
    return 3;
  }
  return pixels <= 9'000'000 ? 2 : 1;
}

HdrTarget::HdrTarget(std::unique_ptr<State> state) : state_(std::move(state)) {}
HdrTarget::HdrTarget(HdrTarget&&) noexcept = default;
HdrTarget& HdrTarget::operator=(HdrTarget&&) noexcept = default;
HdrTarget::~HdrTarget() = default;

void HdrTarget::clear() const { state_->scene.clear({0, 0, 0, 0}); }

Status HdrTarget::resolve(const ResolveOptions& options, const RenderTarget* target) const {
  StateGuard state = state_->device.context.guard();
  state.plain_rasterizing(false);
  for (const GlEnum capability : {glc::depth_test, glc::cull_face, glc::blend}) {
    state.set_enabled(capability, false);
  }
  state.color_mask(true);
  if (options.bloom > 0) {
    state_->make_glow(state);
  }
  if (target != nullptr) {
    target->bind();
  } else {
    state.gl.BindFramebuffer(glc::framebuffer, 0);
    state.gl.Viewport(0, 0, state_->picture.width, state_->picture.height);
  }
  state.bind_texture(1, state_->glows.front().texture(), 0);
  state_->run(state, resolve_finish, state_->scene, state_->picture, options);
  return std::exchange(state_->status, {});
}

Size HdrTarget::size() const { return state_->scene.size(); }

int HdrTarget::samples() const { return state_->samples; }

}  // namespace actorfx::detail
