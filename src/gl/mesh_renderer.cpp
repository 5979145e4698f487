#include "actorfx/gl/mesh_renderer.hpp"

#include <algorithm>

#include "core/geometry/math3d.hpp"
#include "core/try.hpp"
#include "gl/data_texture.hpp"
#include "gl/mesh_painter.hpp"
#include "gl/mesh_shadow.hpp"

namespace actorfx {
namespace detail {
namespace {

Status check_mesh_pass(const MeshPass& pass) {
  if (pass.size.width < 0 || pass.size.height < 0 || !(pass.pixel_ratio > 0)) {
    return Error{"", 0, "the pass's size or pixel_ratio is out of range", "Give numbers above 0"};
  }
  if (pass.shadow_map && (pass.shadow_map->name == 0 || pass.shadow_map->size < 1)) {
    return Error{"", 0, "the HostShadowMap has no GL name or no size",
                 "Describe a square depth texture"};
  }
  float sum = pass.light.softness + length(pass.light.direction);
  for (std::size_t i = 0; i < 16; ++i) {
    sum += pass.camera.view[i] + pass.camera.projection[i];
  }
  if (!std::isfinite(sum)) {
    return Error{"", 0, "the pass's camera or light holds NaN or infinity", "Give finite numbers"};
  }
  return {};
}

bool needs_own_shadow_map(const MeshPass& pass) {
  return pass.light.shadows && !pass.shadow_map && !pass.depth_only && pass.view.empty();
}

}  // namespace

class MeshRendererState {
 public:
  explicit MeshRendererState(DeviceState& owner) : device(owner) {}

  Status prepare(const Material& material, Mesh mesh, MeshPass pass) {
    StoredMesh* stored = store.find(mesh);
    if (stored == nullptr) {
      return stale_mesh_error();
    }
    note_skipped(material);
    if (device.context.lost) {
      return {};
    }
    StateGuard state = device.context.guard();
    stored->upload(device.context, state);
    std::vector<MeshOutput> outputs{pass.depth_only ? MeshOutput::depth : MeshOutput::color};
    if (needs_own_shadow_map(pass)) {
      outputs.push_back(MeshOutput::depth);
      pass.shadow_map.emplace();
    }
    const bool outlines = !pass.depth_only && mesh_traits(Access::data(material)).hull != 0;
    for (const MeshPartGeometry& part : stored->geometry.parts) {
      for (const MeshOutput output : outputs) {
        ACTORFX_TRY(mesh_program(device, state, pass, material, part, output, true));
        if (pass.view.empty()) {
          ACTORFX_TRY(mesh_program(device, state, pass, plain_, part, output, true));
          ACTORFX_TRY(mesh_program(device, state, pass, plain_, part, output, false));
        }
      }
      if (outlines) {
        ACTORFX_TRY(mesh_program(device, state, pass, material, part, MeshOutput::hull, true));
      }
    }
    return {};
  }

  void begin(const MeshPass& pass) {
    pass_ = pass;
    is_open = true;
    status_ = check_mesh_pass(pass);
    is_usable_ = static_cast<bool>(status_);
    light_view_ = look_along({}, normalize(pass.light.direction, {0, -1, 0}));
    batcher_.begin(pass.camera, needs_own_shadow_map(pass) ? &light_view_ : nullptr);
  }

  void add(const World& world, Actor actor, Mesh mesh, const MeshPlacement& placement) {
    if (!is_open || !is_usable_) {
      return;
    }
    const StoredMesh* stored = store.find(mesh);
    if (stored == nullptr) {
      fail(stale_mesh_error());
    } else if (const Status added = batcher_.add(world, actor, mesh, stored->geometry, placement);
               !added) {
      fail(added.error());
    }
  }

  Status end() {
    if (!std::exchange(is_open, false)) {
      return Error{"", 0, "MeshRenderer::end has no begin", "Call begin, then draw, then end"};
    }
    stats = {};
    if (!device.context.lost && !batcher_.groups().empty()) {
      if (const Status drawn = draw_queue(); !drawn) {
        fail(drawn.error());
      }
    }
    batcher_.begin({}, nullptr);
    device.programs.collect();
    return status_;
  }

  DeviceState& device;
  MeshStore store;
  MeshStats stats;
  std::vector<Error> warnings;
  bool is_open = false;

 private:
  void fail(const Error& error) {
    if (status_) {
      status_ = error;
    }
  }

  void note_skipped(const Material& material) {
    for (const Error& found : mesh_warnings(Access::data(material))) {
      if (std::none_of(warnings.begin(), warnings.end(), [&](const Error& known) {
            return known.file == found.file && known.cause == found.cause;
          })) {
        warnings.push_back(found);
      }
    }
  }

  Status draw_queue() {
    GlContext& context = device.context;
    batcher_.finish();
    StateGuard state = context.guard();
    for (const MeshGroup& group : batcher_.groups()) {
      store.find(group.mesh)->upload(context, state);
      note_skipped(group.material);
      stats.actors += group.count;
    }
    ACTORFX_TRY(data_.upload(
        context, state,
        {std::as_bytes(batcher_.texels()), std::as_bytes(batcher_.largest_group_texels())}));
    const MeshPainter::Sources sources{device, store,        batcher_,
                                       plain_, data_.name(), shadow_map_.sampler(context)};

    if (needs_own_shadow_map(pass_)) {
      // The host's framebuffer, viewport and clipping are needed again, whatever it has asked for.
      StateGuard own(context.gl, true);
      const Bounds& casters = batcher_.caster_bounds();
      pass_.shadow_map = shadow_map_.open(
          context, own, light_view_, is_empty(casters) ? Bounds{} : casters, pass_.light.softness);
      const MeshPass from_light{.size = {pass_.shadow_map->size, pass_.shadow_map->size},
                                .camera = pass_.shadow_map->camera,
                                .depth_only = true};
      MeshPainter(sources, own, from_light, stats, status_).paint();
    }

    if (pass_.size == Size{}) {
      std::array<int, 4> viewport{};
      context.gl.GetIntegerv(glc::viewport, viewport.data());
      pass_.size = {viewport[2], viewport[3]};
    } else {
      state.viewport({0, 0, pass_.size.width, pass_.size.height});
    }
    state.plain_rasterizing(pass_.host_clipping);
    if (!pass_.depth_only) {
      state.set_enabled(glc::polygon_offset_fill, false);
    }
    MeshPainter(sources, state, pass_, stats, status_).paint();
    return {};
  }

  const Material plain_;
  MeshPass pass_;
  Mat4 light_view_{};
  Status status_;
  bool is_usable_ = false;
  MeshBatcher batcher_;
  DataTexture data_;
  ShadowMap shadow_map_;
};

}  // namespace detail

MeshRenderer::MeshRenderer(Device& device)
    : state_(std::make_unique<detail::MeshRendererState>(detail::Access::state(device))) {}
MeshRenderer::MeshRenderer(MeshRenderer&&) noexcept = default;
MeshRenderer& MeshRenderer::operator=(MeshRenderer&&) noexcept = default;
MeshRenderer::~MeshRenderer() = default;

Result<Mesh> MeshRenderer::create_mesh(const Model& model) {
  return state_->store.add(state_->device.context, model);
}

Status MeshRenderer::destroy_mesh(Mesh mesh) {
  if (state_->is_open) {
    return Error{"", 0, "a mesh cannot be destroyed between begin and end", "Destroy it after end"};
  }
  return state_->store.remove(mesh);
}

Status MeshRenderer::prepare(const Material& material, Mesh mesh, const MeshPass& pass) {
  return state_->prepare(material, mesh, pass);
}

void MeshRenderer::begin(const MeshPass& pass) { state_->begin(pass); }

void MeshRenderer::draw(const World& world, Actor actor, Mesh mesh,
                        const MeshPlacement& placement) {
  state_->add(world, actor, mesh, placement);
}

void MeshRenderer::draw(const World& world, std::span<const MeshInstance> instances) {
  for (const MeshInstance& instance : instances) {
    state_->add(world, instance.actor, instance.mesh, instance.placement);
  }
}

Status MeshRenderer::end() { return state_->end(); }

MeshStats MeshRenderer::stats() const { return state_->stats; }

std::span<const Error> MeshRenderer::warnings() const { return state_->warnings; }

}  // namespace actorfx
