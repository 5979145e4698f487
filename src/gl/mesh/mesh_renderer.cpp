#include "actorfx/gl/mesh_renderer.hpp"

#include <algorithm>

#include "core/geometry/math3d.hpp"
#include "core/try.hpp"
#include "gl/mesh/mesh_painter.hpp"
#include "gl/mesh/mesh_shadow.hpp"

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

Mat4 light_view(const MeshPass& pass) {
  return look_along({}, normalize(pass.light.direction, {0, -1, 0}));
}

bool needs_own_shadow_map(const MeshPass& pass) {
  return pass.light.shadows && !pass.shadow_map && !pass.depth_only && pass.view.empty();
}

bool shows_pieces(const MeshGroup& group, const MeshPass& pass) {
  return group.piece_runs.size() > 0 && !pass.depth_only && pass.view.empty();
}

}  // namespace

class MeshRendererState {
 public:
  explicit MeshRendererState(DeviceState& owner) : device(owner), batcher_(owner.mesh_plans) {}

  Status prepare(const Material& material, Mesh mesh, const MeshPass& pass) {
    const StoredMesh* stored = store.find(mesh);
    if (stored == nullptr) {
      return stale_mesh_error();
    }
    ACTORFX_TRY(check_mesh_pass(pass));
    const Result<EffectPlan>& plan = device.mesh_plans.of(material);
    ACTORFX_TRY(plan);
    note_skipped(material);
    if (device.context.lost) {
      return {};
    }
    // One actor for each program: idle, idle and translucent, and with each planned set active.
    std::vector<MeshGroup> groups(plan->programs.size() + 2);
    std::vector<MeshRun> runs;
    for (std::size_t i = 0; i < groups.size(); ++i) {
      const InstanceSet active = i < 2 ? 0 : plan->programs[i - 2];
      const bool blends = (active & plan->traits.blends) != 0 || stored->geometry.blends;
      const MeshCover cover = i == 1   ? MeshCover::veiled
                              : blends ? MeshCover::ragged
                                       : MeshCover::opaque;
      groups[i] = {mesh, &stored->geometry, material, cover, false, &*plan, active, true};
      groups[i].records.append();
      if ((active & plan->traits.has_pieces) != 0) {
        groups[i].piece_runs.append();
      }
      if (cover != MeshCover::opaque) {
        runs.push_back({i, 0, 1});
      }
    }
    StateGuard state = device.context.guard();
    ACTORFX_TRY(compile_programs(state, groups, pass));
    // Drivers finish a program at its first draw. Zeros are a mesh with no size, or no pieces.
    const std::array<std::byte, sizeof(MeshRecord)> zeros{};
    const GlApi& gl = device.context.gl;
    Status status;
    if (gl.CheckFramebufferStatus(glc::draw_framebuffer) == glc::framebuffer_complete) {
      MeshStats uncounted;
      ACTORFX_TRY(paint(state, pass, groups, runs, {zeros, zeros}, {}, uncounted, status));
      gl.Finish();
    }
    return status;
  }

  void begin(const MeshPass& pass) {
    pass_ = pass;
    status_ = check_mesh_pass(pass);
    is_usable_ = static_cast<bool>(status_);
    if (std::exchange(is_open, true)) {
      fail(begun_twice_error("MeshRenderer"));
    }
    const Mat4 light = light_view(pass);
    batcher_.begin(pass.camera, needs_own_shadow_map(pass) ? &light : nullptr, !pass.view.empty());
  }

  void forget_world() { batcher_.forget_world(); }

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

  void add_parts(const World& world, Actor actor, std::span<const MeshPart> parts,
                 const MeshPlacement& placement) {
    if (!is_open || !is_usable_) {
      return;
    }
    geometries_.clear();
    for (const MeshPart& part : parts) {
      const StoredMesh* stored = store.find(part.mesh);
      if (stored == nullptr) {
        fail(stale_mesh_error());
        return;
      }
      geometries_.push_back(&stored->geometry);
    }
    if (const Status added = batcher_.add_parts(world, actor, parts, geometries_, placement);
        !added) {
      fail(added.error());
    }
  }

  Status end() {
    if (!std::exchange(is_open, false)) {
      return no_begin_error("MeshRenderer");
    }
    stats = {};
    if (!device.context.lost && !batcher_.groups().empty()) {
      if (const Status drawn = draw_queue(); !drawn) {
        fail(drawn.error());
      }
    }
    batcher_.begin({}, nullptr, false);
    device.collect();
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

  /// All at once, so that a driver can work on them side by side.
  Status compile_programs(StateGuard& state, std::span<const MeshGroup> groups, MeshPass pass) {
    const bool casts = pass.depth_only || needs_own_shadow_map(pass);
    if (needs_own_shadow_map(pass)) {
      pass.shadow_map.emplace();
    }
    std::vector<ProgramRequest> requests;
    for (const MeshGroup& group : groups) {
      const bool outlined = (group.active & group.plan->traits.widens_hull) != 0;
      for (const auto& [output, wanted] : {std::pair(MeshOutput::color, !pass.depth_only),
                                           {MeshOutput::depth, casts},
                                           {MeshOutput::hull, !pass.depth_only && outlined},
                                           {MeshOutput::pieces, shows_pieces(group, pass)}}) {
        for (std::size_t primitive = 0; wanted && primitive < group.geometry->primitives.size();
             ++primitive) {
          ACTORFX_TAKE(requests.emplace_back(),
                       mesh_program(device, pass, group, primitive, output));
        }
      }
    }
    ACTORFX_TRY(device.programs.prepare(state, requests));
    return {};
  }

  Status draw_queue() {
    batcher_.finish();
    for (const MeshGroup& group : batcher_.groups()) {
      note_skipped(group.material);
      stats.actors += group.records.size();
    }
    stats.actors -= batcher_.further_parts();
    StateGuard state = device.context.guard();
    const Bounds& casters = batcher_.caster_bounds();
    Status painted = paint(state, pass_, batcher_.groups(), batcher_.runs(),
                           {batcher_.records(), batcher_.extras()},
                           is_empty(casters) ? Bounds{} : casters, stats, status_);
    device.context.stats.draw_calls += stats.draw_calls;
    return painted;
  }

  /// `status` gets the first error of a group, which alone is then left out.
  Status paint(StateGuard& state, MeshPass pass, std::span<const MeshGroup> groups,
               std::span<const MeshRun> runs,
               std::initializer_list<std::span<const std::byte>> data, const Bounds& casters,
               MeshStats& counts, Status& status) {
    GlContext& context = device.context;
    for (const MeshGroup& group : groups) {
      StoredMesh& mesh = *store.find(group.mesh);
      ACTORFX_TRY(mesh.upload(context, state));
      if (shows_pieces(group, pass)) {
        ACTORFX_TRY(mesh.upload_places(context, state));
      }
    }
    ACTORFX_TAKE(const DataTexture::Starts starts, device.data.upload(context, state, data));
    const MeshPainter::Sources sources{device, store,  groups,
                                       runs,   starts, shadow_map_.sampler(context)};
    if (needs_own_shadow_map(pass)) {
      // The host's framebuffer, viewport and clipping are needed again, whatever it has asked for.
      StateGuard own(context.gl, true);
      ACTORFX_TAKE(pass.shadow_map,
                   shadow_map_.open(context, own, light_view(pass), casters, pass.light.softness));
      const MeshPass from_light{.size = {pass.shadow_map->size, pass.shadow_map->size},
                                .camera = pass.shadow_map->camera,
                                .depth_only = true};
      MeshPainter(sources, own, from_light, counts, status).paint();
    }
    if (pass.size == Size{}) {
      std::array<int, 4> viewport{};
      context.gl.GetIntegerv(glc::viewport, viewport.data());
      pass.size = {viewport[2], viewport[3]};
    } else {
      state.viewport({0, 0, pass.size.width, pass.size.height});
    }
    state.plain_rasterizing(pass.host_clipping);
    if (!pass.depth_only) {
      state.set_enabled(glc::polygon_offset_fill, false);
    }
    MeshPainter(sources, state, pass, counts, status).paint();
    return {};
  }

  MeshPass pass_;
  Status status_;
  bool is_usable_ = false;
  MeshBatcher batcher_;
  std::vector<const MeshGeometry*> geometries_;  ///< Of the last parts; kept for its memory.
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
  state_->forget_world();
  state_->add(world, actor, mesh, placement);
}

void MeshRenderer::draw(const World& world, std::span<const MeshInstance> instances) {
  state_->forget_world();
  for (const MeshInstance& instance : instances) {
    state_->add(world, instance.actor, instance.mesh, instance.placement);
  }
}

void MeshRenderer::draw_parts(const World& world, Actor actor, std::span<const MeshPart> parts,
                              const MeshPlacement& placement) {
  state_->forget_world();
  state_->add_parts(world, actor, parts, placement);
}

Status MeshRenderer::end() { return state_->end(); }

MeshStats MeshRenderer::stats() const { return state_->stats; }

std::span<const Error> MeshRenderer::warnings() const { return state_->warnings; }

}  // namespace actorfx
