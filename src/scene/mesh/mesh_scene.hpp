#pragma once

#include <optional>
#include <vector>

#include "actorfx/gl/mesh_renderer.hpp"
#include "scene/scene.hpp"

namespace actorfx::detail {

/// A model of an actor: its only one, or one of its `[[actors.parts]]`.
struct FigurePart {
  std::size_t model = 0;
  int animation = -1;
  bool once = false;
  MeshPlacement placement;  ///< Within the actor.
};

/// How one `[[actors]]` table of a 3D scene looks.
struct MeshFigure {
  std::vector<FigurePart> parts;
  std::size_t light = 0;
  bool prop = false;  ///< Scenery, which shows no effects.
  MeshPlacement placement;
};

/// The keys that only a 3D scene has. Each file is read once, however many actors show it.
struct MeshScene {
  Perspective camera;
  std::vector<Light> lights;  ///< `light`, then those of `[lights]`.
  std::optional<Color> ground;
  float bloom = 0;
  std::optional<int> samples;
  std::vector<Model> models;
  std::vector<MeshFigure> figures;
};

Result<MeshScene> read_mesh_scene(const Scene& scene, const SceneFiles& files,
                                  std::vector<Error>& warnings);

/// A white disc at y = 0 that is solid out to radius 1 and fades away by radius 3.
Model make_ground();

/// Calls `visit` with each vertex in poses spread over the animation (-1: the rest pose).
void visit_posed_vertices(const Model& model, int animation,
                          const std::function<void(Vec3)>& visit);

/// Room around a model, in shares of its own size: left, top, right, bottom.
using FramingRoom = std::array<float, 4>;
/// Looks from the front, a little from the side and above, and fits every pose of the animation
/// (-1: the rest pose) into `fill` of the picture's width and height.
Perspective frame_model(const Model& model, int animation, float aspect, Vec2 fill,
                        const FramingRoom& room = {});

}  // namespace actorfx::detail
