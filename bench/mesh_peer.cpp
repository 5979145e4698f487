#include <memory>

#include "gl/device_state.hpp"
#include "gl/mesh/mesh_store.hpp"
#include "mesh_crowd.hpp"

namespace actorfx::bench {
namespace {

constexpr const char* mesh_peer_vertex = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 3) in vec4 color;
layout(location = 4) in vec4 joints;
layout(location = 5) in vec4 weights;
layout(location = 6) in vec3 rest;
uniform mat4 view, projection, model;
#if JOINTS > 0
uniform mat4 pose[JOINTS];
#endif
out vec3 seen, facing;
out vec4 paint;
void main() {
  mat4 place = view * model;
#if JOINTS > 0
  ivec4 at = ivec4(joints);
  place *= pose[at.x] * weights.x + pose[at.y] * weights.y + pose[at.z] * weights.z + pose[at.w] * weights.w;
#endif
  seen = (place * vec4(position, 1.0)).xyz;
  facing = mat3(place) * normal;
  paint = vec4(color.rgb, rest.y);
  gl_Position = projection * vec4(seen, 1.0);
}
)";

constexpr const char* mesh_peer_fragment = R"(
uniform vec4 amounts;
in vec3 seen, facing;
in vec4 paint;
out vec4 result;
void main() {
  if (paint.a < amounts.x) discard;
  vec3 normal = normalize(gl_FrontFacing ? facing : -facing);
  vec3 light = mix(vec3(0.2, 0.17, 0.16), vec3(0.8), 0.5 + 0.5 * normal.y);
  light *= 0.7 + 0.3 * abs(dot(normal, normalize(seen)));
  light *= gl_FrontFacing ? 1.0 : 1.0 - 0.6 * min(8.0 * amounts.x, 1.0);
  result = vec4(mix(paint.rgb * light, vec3(1.0), amounts.y), 1.0);
}
)";

enum MeshPeerUniform : std::size_t {
  peer_view,
  peer_projection,
  peer_model,
  peer_pose,
  peer_amounts
};

struct MeshPeer {
  detail::StoredMesh mesh;
  detail::LinkedProgram program;
};

}  // namespace

Contender mesh_uniform_peer(Gpu& gpu, const MeshCrowd& crowd) {
  detail::GlContext& context = detail::Access::state(gpu.device).context;
  detail::ProgramSource source{.uniforms = {"view", "projection", "model", "pose", "amounts"}};
  source.vertex.add("#define JOINTS " + std::to_string(crowd.model.joints.size()) +
                    mesh_peer_vertex);
  source.fragment.add(mesh_peer_fragment);
  detail::StateGuard setup = context.guard();
  const std::shared_ptr<MeshPeer> peer(
      new MeshPeer{detail::StoredMesh(crowd.model), must(link_program(context, setup, source))});
  must(peer->mesh.upload(context, setup));

  const auto draw = [peer, &crowd, &context] {
    const detail::GlApi& gl = context.gl;
    const std::vector<int>& at = peer->program.locations;
    detail::StateGuard state(gl, false);
    state.use_program(peer->program.object.name());
    state.set_enabled(detail::glc::depth_test, true);
    state.depth_func(detail::glc::lequal);
    peer->mesh.bind(state, 0);
    gl.UniformMatrix4fv(at[peer_view], 1, 0, crowd.pass.camera.view.data());
    gl.UniformMatrix4fv(at[peer_projection], 1, 0, crowd.pass.camera.projection.data());
    const auto corners = static_cast<int>(peer->mesh.geometry.primitives[0].indices.size());
    for (std::size_t i = 0; i < crowd.instances.size(); ++i) {
      const MeshPlacement& placement = crowd.instances[i].placement;
      gl.UniformMatrix4fv(at[peer_model], 1, 0, placement.transform.data());
      if (!placement.pose.empty()) {
        gl.UniformMatrix4fv(at[peer_pose], static_cast<int>(placement.pose.size()), 0,
                            placement.pose[0].data());
      }
      std::array<float, 4> amounts{};  // Of the dissolve, then of the flash.
      crowd.world.values(crowd.instances[i].actor, amounts);
      gl.Uniform4fv(at[peer_amounts], 1, amounts.data());
      gl.DrawElements(detail::glc::triangles, corners, detail::glc::unsigned_int, nullptr);
    }
    gl.Finish();
  };
  return {draw};
}

}  // namespace actorfx::bench
