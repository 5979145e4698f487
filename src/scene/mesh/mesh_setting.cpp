#include "core/geometry/math3d.hpp"
#include "scene/mesh/mesh_scene.hpp"

namespace actorfx::detail {
namespace {

/// Its alpha falls from 1 at the inner radius to 0 at the outer.
Primitive ground_band(float inner, float outer, std::uint32_t steps, AlphaMode mode) {
  constexpr std::uint32_t spokes = 32;
  Primitive band{.surface = {.alpha_mode = mode}};
  for (std::uint32_t ring = 0; ring <= steps; ++ring) {
    const float across = static_cast<float>(ring) / static_cast<float>(steps);
    const float radius = inner + (outer - inner) * across;
    const float kept = 1 - across * across * (3 - 2 * across);
    for (std::uint32_t spoke = 0; spoke < spokes; ++spoke) {
      const float angle = static_cast<float>(spoke) * 360 / spokes * radians_per_degree;
      band.positions.push_back({radius * std::sin(angle), 0, radius * std::cos(angle)});
      band.normals.push_back({0, 1, 0});
      band.colors.push_back({1, 1, 1, kept * kept});
      if (ring > 0) {
        const std::uint32_t here = ring * spokes + spoke;
        const std::uint32_t next = ring * spokes + (spoke + 1) % spokes;
        band.indices.insert(band.indices.end(),
                            {here - spokes, here, next, here - spokes, next, next - spokes});
      }
    }
  }
  return band;
}

}  // namespace

Model make_ground() {
  // Apart, because a blended surface is drawn twice.
  return {.name = "ground",
          .primitives = {ground_band(0, 1, 1, AlphaMode::opaque),
                         ground_band(1, 3, 8, AlphaMode::blend)}};
}

void visit_posed_vertices(const Model& model, int animation,
                          const std::function<void(Vec3)>& visit) {
  const int steps = animation < 0 ? 0 : 24;
  std::vector<Mat4> pose;
  for (int step = 0; step <= steps; ++step) {
    sample_pose(model, animation,
                step == 0 ? 0 : model.animations[animation].duration * step / steps, pose);
    for (const Primitive& part : model.primitives) {
      if (step > 0 && part.joints.empty()) {
        continue;
      }
      for (std::size_t i = 0; i < part.positions.size(); ++i) {
        visit(transform_point(skin_matrix(part, i, pose), part.positions[i]));
      }
    }
  }
}

Perspective frame_model(const Model& model, int animation, float aspect, Vec2 fill,
                        const FramingRoom& room) {
  Perspective camera{.fov = 30, .aspect = aspect};
  const Vec3 back = normalize({0.6F, 0.36F, 0.85F});
  const Vec3 right = normalize(cross({0, 1, 0}, back));
  const Vec3 up = cross(back, right);
  const float slope = std::tan(camera.fov * radians_per_degree / 2);
  const Vec2 slopes{slope * aspect * fill.x, slope * fill.y};

  // Each side of the view is pushed in until it touches a vertex.
  const std::array<Vec3, 4> normals = {back * slopes.x - right, back * slopes.y + up,
                                       back * slopes.x + right, back * slopes.y - up};
  std::array<float, 4> sides{-largest_float, -largest_float, -largest_float, -largest_float};
  Bounds bounds = empty_bounds;
  visit_posed_vertices(model, animation, [&](Vec3 vertex) {
    include(bounds, vertex);
    for (std::size_t side = 0; side < 4; ++side) {
      sides[side] = std::max(sides[side], dot(vertex, normals[side]));
    }
  });
  const Vec3 size = bounds.max - bounds.min;
  for (std::size_t side = 0; side < 4; ++side) {
    sides[side] += room[side] * (side % 2 == 0 ? std::max(size.x, size.z) : size.y);
  }

  const float radius = std::max(length(size) / 2, 1e-6F);
  const float middle = dot(center_of(bounds), back);
  const float depth = std::max({(sides[0] + sides[2]) / (2 * slopes.x),
                                (sides[1] + sides[3]) / (2 * slopes.y), middle + 1.1F * radius});
  const Vec3 axis = right * ((sides[2] - sides[0]) / 2) + up * ((sides[1] - sides[3]) / 2);
  camera.position = axis + back * depth;
  camera.target = axis + back * middle;
  camera.near_plane = (depth - middle) / 20;
  camera.far_plane = (depth - middle) * 20;
  return camera;
}

}  // namespace actorfx::detail
