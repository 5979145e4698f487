#pragma once

#include "actorfx/gl/mesh_renderer.hpp"
#include "harness.hpp"

namespace actorfx::bench {

/// Actors on a grid that flash and dissolve, each with a pose of its own if the model has joints.
/// Moving them is the game's work, and the same for every side.
struct MeshCrowd {
  MeshCrowd(Model of, Mesh mesh, int actors);
  void move();

  Model model;
  MeshPass pass;
  World world;
  std::vector<MeshInstance> instances;
  std::vector<std::vector<Mat4>> poses;
  int frame = 0;
};

/// The same picture from plain GL: one program and one vertex array, and for each actor its
/// uniforms and one draw.
Contender mesh_uniform_peer(Gpu& gpu, const MeshCrowd& crowd);

}  // namespace actorfx::bench
