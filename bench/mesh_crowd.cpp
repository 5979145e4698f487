#include "mesh_crowd.hpp"

#include <cmath>

#include "actorfx/io/load.hpp"
#include "actorfx/material/parse.hpp"
#include "benchmarks.hpp"

namespace actorfx::bench {
namespace {

/// With no noise in its front, so that the peer's shader can be short.
constexpr const char* mesh_crowd_material = R"(
  effects.dissolve = { shape = "linear", noise_weight = 0, edge_width = 0 }
  clips.flash = { loops = "forever", flash.amount = { from = 1, to = 0, duration = 0.2 } }
  clips.burn = { loops = "forever", dissolve.amount = { from = 0, to = 1, duration = 2 } }
)";

Figures run_mesh_crowd(const Model& model, const Options& options) {
  // The peer puts no GL state back, so neither do we.
  Gpu gpu(/*with_depth=*/true, /*restore_state=*/false);
  MeshRenderer renderer(gpu.device);
  MeshCrowd crowd(model, must(renderer.create_mesh(model)), options.actors);
  const auto draw_in_batches_of = [&](std::size_t count) {
    for (std::size_t first = 0; first < crowd.instances.size(); first += count) {
      renderer.begin(crowd.pass);
      renderer.draw(crowd.world, std::span(crowd.instances).subspan(first, count));
      must(renderer.end());
    }
    gpu.gl().Finish();
  };
  const auto clear = [&] { gpu.target.clear({0, 0, 0, 0}); };
  const Contender peer = mesh_uniform_peer(gpu, crowd);
  const std::vector<Contender> sides = {{[&] { draw_in_batches_of(crowd.instances.size()); },
                                         [&] {
                                           crowd.move();
                                           clear();
                                         }},
                                        {peer.timed, clear},
                                        {[&] { draw_in_batches_of(1); }, clear}};
  const std::vector<double> ms = median_ms(sides, options.frames);

  std::vector<Image> pictures;
  std::vector<std::uint64_t> draws;
  for (const Contender& side : sides) {
    side.before();
    const std::uint64_t before = gpu.device.stats().draw_calls;
    side.timed();
    draws.push_back(gpu.device.stats().draw_calls - before);
    pictures.push_back(gpu.target.read_bytes());
  }
  if (draws[0] != model.primitives.size()) {
    throw std::runtime_error("the crowd took " + std::to_string(draws[0]) + " draws");
  }
  Figures figures = {{"actors", options.actors},
                     {"draw_calls", draws[0]},
                     {"frame_ms", ms[0]},
                     {"uniforms_ms", ms[1]},
                     {"unbatched_ms", ms[2]},
                     {"times_faster_than_uniforms", ms[1] / ms[0]},
                     {"times_faster_than_unbatched", ms[2] / ms[0]}};
  if (driver_draws()) {
    figures.emplace_back("difference_from_uniforms",
                         expect_same_picture(pictures[0], pictures[1], "the uniform loop"));
    expect_same_picture(pictures[0], pictures[2], "the unbatched renderer");
  }
  return figures;
}

}  // namespace

MeshCrowd::MeshCrowd(Model of, Mesh mesh, int actors) : model(std::move(of)), poses(actors) {
  const auto columns = static_cast<int>(std::ceil(std::sqrt(actors * 2.0)));
  const float width = 2.0F * static_cast<float>(columns);
  pass = {.size = screen,
          .camera = make_camera({.position = {width / 2, width / 4, width * 0.9F},
                                 .target = {width / 2, width / 4, 0},
                                 .aspect = 16.0F / 9,
                                 .near_plane = width / 10}),
          .light = {.color = {0, 0, 0}, .ambient_above = {0.8F, 0.8F, 0.8F}},
          .encoding = Encoding::linear};
  const Material material = must(parse_material(mesh_crowd_material));
  for (int i = 0; i < actors; ++i) {
    const Actor actor = world.spawn(material);
    for (const auto& [clip, length] : {std::pair("flash", 0.2), std::pair("burn", 2.0)}) {
      must(world.play(actor, clip));
      must(world.seek(actor, clip, std::fmod(i * 0.618, length)));
    }
    const int row = i / columns;
    const Transform place{{static_cast<float>(i % columns * 2 + 1), static_cast<float>(row * 2), 0},
                          rotation_from_degrees({0, static_cast<float>(i % 90), 0})};
    instances.push_back({actor, mesh, {to_matrix(place)}});
  }
}

void MeshCrowd::move() {
  ++frame;
  must(world.advance(frame_seconds));
  for (std::size_t i = 0; i < poses.size() && !model.animations.empty(); ++i) {
    const double time = frame * frame_seconds + static_cast<double>(i) * 0.37;
    sample_pose(model, 0, std::fmod(time, model.animations[0].duration), poses[i]);
    instances[i].placement.pose = poses[i];
  }
}

Figures run_cubes(const Options& options) {
  return run_mesh_crowd(make_shape(Shape::cube), options);
}

Figures run_skinned(const Options& options) {
  return run_mesh_crowd(must(load_model(ACTORFX_SOURCE_DIR "/demo/art/toadstool.glb")), options);
}

}  // namespace actorfx::bench
