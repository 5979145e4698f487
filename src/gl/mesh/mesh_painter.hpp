#pragma once

#include "draw/mesh/mesh_batcher.hpp"
#include "gl/device_state.hpp"
#include "gl/mesh/mesh_program.hpp"
#include "gl/mesh/mesh_store.hpp"

namespace actorfx::detail {

/// The program for one primitive of a group under a pass.
Result<ProgramRequest> mesh_program(DeviceState& device, const MeshPass& pass,
                                    const MeshGroup& group, std::size_t primitive,
                                    MeshOutput output);

/// Issues the draw calls of one pass over the bound framebuffer, whose viewport is set.
class MeshPainter {
 public:
  struct Sources {
    DeviceState& device;
    const MeshStore& store;
    std::span<const MeshGroup> groups;
    std::span<const MeshRun> runs;
    DataTexture::Starts starts{};  ///< Of the records, and of the extras.
    GlName shadow_sampler = 0;
  };

  /// `pass` has its size, and a `shadow_map` exactly when there are shadows. The first error goes
  /// to `status`, and what it concerns is left out.
  MeshPainter(const Sources& sources, StateGuard& state, const MeshPass& pass, MeshStats& stats,
              Status& status);

  void paint();

 private:
  /// Some of a group's actors, and the alphas of theirs that are drawn.
  struct Layer {
    enum class Ink { opaque, blended, depth, depth_then_blended };
    std::size_t first = 0;
    std::size_t count = 0;
    Ink ink = Ink::opaque;
    float above = 0;
    float up_to = 2;
  };

  void paint_solid(const MeshGroup& group, MeshOutput output);
  void paint_run(const MeshRun& run, MeshOutput output);
  void paint_pieces(Layer::Ink ink);
  void submit_mesh(std::size_t indices, const Layer& layer, int records_uniform);
  void submit_pieces(const MeshGroup& group, const PrimitiveGeometry& shape, int records_uniform);
  void bind_shadow_map();
  void draw(const MeshGroup& group, std::size_t primitive, MeshOutput output, const Layer& layer);
  void set_faces(const MeshGroup& group, const Surface& surface, MeshOutput output);
  void use(const MaterialProgram& program);

  Sources sources_;
  StateGuard& state_;
  const MeshPass& pass_;
  MeshStats& stats_;
  Status& status_;
  Mat4 to_shadow_ = identity_matrix;
  std::array<Color, 4> light_;
  bool camera_mirrors_;
  const MaterialProgram* current_ = nullptr;
};

}  // namespace actorfx::detail
