#include "core/geometry/math3d.hpp"
#include "gl/device_state.hpp"
#include "mesh/mesh_fixture.hpp"

namespace actorfx::detail {
namespace {

/// Draws with every pass: a shadow, a textured and outlined actor that dissolves, and one that
/// fades.
class MeshGuest : public MeshFixture, public testing::WithParamInterface<ContextApi> {
 protected:
  MeshGuest() : MeshFixture(GetParam()) {
    pass.light = {.direction = {1, -0.5F, -1}, .shadows = true};
  }

  std::vector<MeshInstance> load_scene() {
    Model model = two_joint_cube();
    model.images = {test::image_of(3, 3, [](int x, int y) {
      return Rgba{x * 120, y * 120, 200, 255};
    })};
    model.primitives[0].surface.image = 0;
    MeshInstance wall{{}, upload(card()), placed({0, 0, -0.5F}, 2)};
    wall.placement.casts_shadow = false;
    return {{burning, upload(model), placed({-0.4F, 0.2F, 0.2F}, 0.6F, {20, 30, 0})},
            {fading, sphere, placed({0.2F, -0.3F, 0}, 0.5F)},
            wall};
  }

  /// `to_clip` ends the light's projection.
  Image shoot_with_host_map(const std::vector<MeshInstance>& scene,
                            const Mat4& to_clip = identity_matrix) {
    GlContext& context = Access::state(device).context;
    const RenderTarget map = must(RenderTarget::create(device, {256, 256}, TargetFormat::rgba8));
    StateGuard host(gl, true);
    const GlObject depth = must(make_texture(context, host, {256, 256}, texels_depth24, nullptr));
    map.bind();
    gl.FramebufferTexture2D(glc::framebuffer, glc::depth_attachment, glc::texture_2d, depth.name(),
                            0);
    const float farthest = 1;
    gl.ClearBufferfv(glc::depth, 0, &farthest);
    const Camera from_light{look_along({}, pass.light.direction),
                            multiply(to_clip, to_matrix({.scale = {0.5F, 0.5F, -0.25F}}))};
    const MeshPass lit =
        std::exchange(pass, {.size = {256, 256}, .camera = from_light, .depth_only = true});
    draw(scene);
    pass = lit;
    pass.shadow_map = {depth.name(), 256, from_light};
    Image picture = shoot(scene);
    pass = lit;
    return picture;
  }

  const GlApi& gl = Access::state(device).context.gl;
  Actor burning = spawn("effects.dissolve.amount = 0.4\neffects.outline.amount = 1");
  Actor fading = spawn("effects.fade.amount = 0.5");
};

constexpr std::array<GlEnum, 7> switched_on = {glc::blend,
                                               glc::cull_face,
                                               glc::scissor_test,
                                               glc::stencil_test,
                                               glc::rasterizer_discard,
                                               glc::polygon_offset_fill,
                                               glc::sample_alpha_to_coverage};

std::vector<int> query_state(const GlApi& gl) {
  std::vector<int> state;
  const auto query = [&](GlEnum key) {
    state.resize(state.size() + 4);
    gl.GetIntegerv(key, &state[state.size() - 4]);
  };
  for (const GlEnum key :
       {glc::active_texture, glc::current_program, glc::vertex_array_binding,
        glc::array_buffer_binding, glc::pixel_unpack_buffer_binding, glc::unpack_row_length,
        glc::draw_framebuffer_binding, glc::viewport, glc::color_writemask, glc::depth_writemask,
        glc::depth_func, glc::depth_test, glc::cull_face_mode, glc::front_face, glc::blend_src_rgb,
        glc::blend_dst_alpha}) {
    query(key);
  }
  for (const GlEnum capability : switched_on) {
    state.push_back(gl.IsEnabled(capability));
  }
  for (GlEnum unit = 0; unit < 8; ++unit) {
    gl.ActiveTexture(glc::texture0 + unit);
    query(glc::texture_binding_2d);
    query(glc::sampler_binding);
  }
  gl.ActiveTexture(state[0]);
  return state;
}

TEST_P(MeshGuest, DrawsRightInUnusualStateAndPutsItBack) {
  GlContext& context = Access::state(device).context;
  const GlObject buffer(context, GlObject::Kind::buffer);
  const GlObject texture(context, GlObject::Kind::texture);
  const GlObject sampler(context, GlObject::Kind::sampler);
  const GlObject array(context, GlObject::Kind::vertex_array);
  Image found;
  {
    StateGuard host(gl, true);
    target.clear({0, 0, 0, 0});
    host.plain_unpacking();
    gl.BindBuffer(glc::pixel_unpack_buffer, buffer.name());
    gl.PixelStorei(glc::unpack_row_length, 7);
    host.bind_vertex_array(array.name());
    host.bind_array_buffer(buffer.name());
    for (int unit = 0; unit < 7; ++unit) {
      host.bind_texture(unit, texture.name(), sampler.name());
    }
    for (const GlEnum capability : switched_on) {
      host.set_enabled(capability, true);
    }
    host.blend(Blend::normal);
    gl.BlendFuncSeparate(0, 1, 0, 1);
    host.viewport({3, 4, 5, 6});
    host.color_mask(false);
    host.depth_mask(false);
    host.depth_func(0x0200);  // Never.
    host.cull_face(glc::front_and_back);
    host.front_face(glc::cw);
    const std::vector<int> before = query_state(gl);
    draw(load_scene());
    EXPECT_EQ(query_state(gl), before);
    found = target.read_bytes();
  }
  EXPECT_EQ(count_of(covered(found)), side * side);
  EXPECT_TRUE(near(found, shoot(load_scene()), 0));
}

TEST_P(MeshGuest, ComesBackFromALostContextTwice) {
  const std::vector<MeshInstance> scene = load_scene();
  const Image before = shoot(scene);
  std::vector<HeadlessContext> contexts;
  for (int loss = 0; loss < 2; ++loss) {
    device.context_lost();
    renderer.begin(pass);
    renderer.draw(world, scene);
    EXPECT_TRUE(renderer.end());
    EXPECT_EQ(renderer.stats().draw_calls, 0U);
    contexts.push_back(must(HeadlessContext::create(GetParam())));
    must(device.context_restored());
    target = must(RenderTarget::create(device, {side, side}, TargetFormat::rgba8, true));
    EXPECT_TRUE(near(shoot(scene), before, 0));
  }
  device.context_lost();
  contexts.clear();
  must(test::shared_device(GetParam()).context_restored());
}

TEST_P(MeshGuest, PrepareLeavesThePictureAloneAndNoLaterFrameCompiles) {
  add_file("dots.glsl", dots_effect);
  // Of this test alone, so that no other has made its programs.
  const std::string text = R"(effects.outline.amount = 0
    effects.dots = { source = "dots.glsl", size = 0.031 }
    effects.fade.amount = 0
    clips.spark.dots.amount = 1)";
  const Image before = shoot(load_scene());
  must(renderer.prepare(material_of(text), cube, pass));
  EXPECT_TRUE(near(target.read_bytes(), before, 0));
  EXPECT_EQ(count_of(depth_written()), side * side);
  target.clear({0, 0, 0, 0});
  must(renderer.prepare(material_of(text), cube, pass));
  EXPECT_EQ(count_of(depth_written()), 0);

  const auto compiled = device.stats().programs_compiled;
  const Actor actor = spawn(text);
  MeshPlacement faint;
  faint.opacity = 0.5F;
  shoot({{actor, cube}, {actor, cube, faint}});
  for (const char* amount : {"dots", "outline", "fade"}) {
    must(world.set(actor, std::string(amount) + ".amount", 0.5));
    shoot({{actor, cube}, {actor, cube, faint}});
    EXPECT_GT(renderer.stats().piece_draws, 0U);
    EXPECT_EQ(device.stats().programs_compiled, compiled) << amount;
  }
}

TEST_P(MeshGuest, BeginTwiceIsAnError) {
  renderer.begin(pass);
  renderer.begin(pass);
  EXPECT_TRUE(test::mentions(test::failure_of(renderer.end()), "begin"));
  renderer.begin(pass);
  EXPECT_TRUE(renderer.end());
}

TEST_P(MeshGuest, ShadowsAreTheSameUnderEveryClipControl) {
  if (GetParam() != ContextApi::gl33_core || !gl.has_clip_control) {
    GTEST_SKIP() << "This context has no glClipControl";
  }
  constexpr GlEnum lower_left = 0x8CA1;
  constexpr GlEnum negative_one_to_one = 0x935E;
  const auto clip_control = reinterpret_cast<void(ACTORFX_GL_CALL*)(GlEnum, GlEnum)>(
      HeadlessContext::get_proc_address("glClipControl"));
  // A map that is upside down would dither a pale shadow in another phase.
  must(world.set(fading, "fade.amount", 0));
  const std::vector<MeshInstance> scene = load_scene();
  const Image own = shoot(scene);
  const Image hosts = shoot_with_host_map(scene);
  const Mat4 projection = pass.camera.projection;
  for (const auto& [origin, depth] : {std::pair<GlEnum, GlEnum>(lower_left, glc::zero_to_one),
                                      {glc::upper_left, negative_one_to_one},
                                      {glc::upper_left, glc::zero_to_one}}) {
    Mat4 to_match = identity_matrix;
    to_match[5] = origin == lower_left ? 1 : -1;
    to_match[10] = depth == negative_one_to_one ? 1 : 0.5F;
    to_match[14] = 1 - to_match[10];
    pass.camera.projection = multiply(to_match, projection);
    clip_control(origin, depth);
    EXPECT_TRUE(near(shoot(scene), own, 2)) << origin << " " << depth;
    EXPECT_TRUE(near(shoot_with_host_map(scene, to_match), hosts, 2)) << origin << " " << depth;
  }
  clip_control(lower_left, negative_one_to_one);
}

TEST_P(MeshGuest, AHostsShadowMapThatItFillsShadesAsItsOwnDoes) {
  // The two maps would dither a pale shadow in different phases.
  must(world.set(fading, "fade.amount", 0));
  const std::vector<MeshInstance> scene = load_scene();
  pass.light.softness = 5 * 4.0F / 256;
  const Image own = shoot(scene);
  pass.light.shadows = false;
  const Image none = shoot(scene);

  EXPECT_TRUE(near(shoot_with_host_map(scene), own, 2));
  EXPECT_EQ(renderer.stats().shadow_draws, 0U);
  EXPECT_FALSE(near(none, own, 100));
}

INSTANTIATE_TEST_SUITE_P(, MeshGuest, testing::Values(ContextApi::gles3, ContextApi::gl33_core));

}  // namespace
}  // namespace actorfx::detail
