#pragma once

#include <memory>
#include <vector>

#include "actorfx/gl/mesh_renderer.hpp"
#include "draw/mesh/mesh_geometry.hpp"
#include "gl/gl_object.hpp"

namespace actorfx::detail {

/// What a Mesh handle stands for.
class StoredMesh {
 public:
  explicit StoredMesh(const Model& model) : geometry(model), images_(model.images) {}

  /// Makes its GL objects, unless they exist. May rebind unit 0.
  Status upload(GlContext& context, StateGuard& state);
  /// The same for the texture of its piece places, which only meshes with pieces need.
  Status upload_places(GlContext& context, StateGuard& state);
  [[nodiscard]] GlName places() const { return places_.name(); }
  /// Binds a primitive's vertices, images and sampler.
  void bind(StateGuard& state, std::size_t primitive) const;
  /// Of the primitive's base image, or 1 by 1.
  [[nodiscard]] Size image_size(std::size_t primitive) const;

  const MeshGeometry geometry;

 private:
  struct PrimitiveObjects {
    GlObject vertex_array;
    GlObject vertices;
    GlObject indices;
    GlObject sampler;
  };

  std::vector<Image> images_;
  std::vector<GlObject> textures_;
  std::vector<PrimitiveObjects> primitives_;
  GlObject places_;
};

class MeshStore {
 public:
  Result<Mesh> add(GlContext& context, const Model& model);
  Status remove(Mesh mesh);
  /// Null for a stale handle.
  [[nodiscard]] StoredMesh* find(Mesh mesh) const {
    const bool valid =
        mesh.index < slots_.size() && slots_[mesh.index].generation == mesh.generation;
    return valid ? slots_[mesh.index].mesh.get() : nullptr;
  }

 private:
  struct MeshSlot {
    std::uint32_t generation = 1;
    std::unique_ptr<StoredMesh> mesh;
  };
  std::vector<MeshSlot> slots_;
  std::vector<std::uint32_t> unused_;
};

Error stale_mesh_error();

}  // namespace actorfx::detail
