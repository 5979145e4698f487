#include <GLES3/gl3.h>

#include "support/canvas.hpp"

namespace actorfx::test {
namespace {

constexpr std::array guest_apis = {detail::ContextApi::gles3, detail::ContextApi::gl33_core};
constexpr int host_units = 12;

/// Uses a noise, a distance field and a texture of its own, all made on first use.
struct GuestScene {
  explicit GuestScene(Device& device) : sprites(device) {
    const Image art = image_of(21, 21, [](int x, int y) {
      return Rgba{x * 12, y * 12, 99, x > y / 2 ? 255 : 0};
    });
    frame.texture = must(device.create_texture(art));
    actor = world.spawn(material);
  }
  void draw() {
    sprites.begin({.size = {32, 32}});
    sprites.draw(world, actor, frame, corner_at(5, 5));
    must(sprites.end());
  }
  Image picture(Device& device) {
    const auto target =
        must(detail::RenderTarget::create(device, {32, 32}, detail::TargetFormat::rgba8));
    target.clear({0, 0, 0, 0});
    draw();
    return target.read_bytes();
  }

  Material material = material_of("effects.dissolve.amount = 0.4\neffects.outline.amount = 1");
  World world;
  SpriteRenderer sprites;
  SpriteFrame frame;
  Actor actor;
};

void set_unusual_state(bool desktop) {
  const GLuint program = HOST(glCreateProgram)();
  for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
    const char* text = desktop ? "#version 330\nvoid main() {}" : "#version 300 es\nvoid main() {}";
    const GLuint shader = HOST(glCreateShader)(stage);
    HOST(glShaderSource)(shader, 1, &text, nullptr);
    HOST(glCompileShader)(shader);
    HOST(glAttachShader)(program, shader);
  }
  HOST(glLinkProgram)(program);
  HOST(glUseProgram)(program);
  GLuint name = 0;
  HOST(glGenVertexArrays)(1, &name);
  HOST(glBindVertexArray)(name);
  for (int unit = 0; unit < host_units; ++unit) {
    HOST(glActiveTexture)(GL_TEXTURE0 + unit);
    HOST(glGenTextures)(1, &name);
    HOST(glBindTexture)(GL_TEXTURE_2D, name);
    HOST(glGenSamplers)(1, &name);
    HOST(glBindSampler)(unit, name);
  }
  for (const GLenum target : {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_UNPACK_BUFFER}) {
    HOST(glGenBuffers)(1, &name);
    HOST(glBindBuffer)(target, name);
  }
  for (const GLenum key :
       {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS}) {
    HOST(glPixelStorei)(key, 8);
  }
  for (const GLenum capability :
       {GL_SCISSOR_TEST, GL_DEPTH_TEST, GL_STENCIL_TEST, GL_CULL_FACE, GL_RASTERIZER_DISCARD}) {
    HOST(glEnable)(capability);
  }
  HOST(glViewport)(1, 2, 3, 4);
  HOST(glScissor)(0, 0, 16, 32);
  HOST(glBlendFuncSeparate)(GL_DST_COLOR, GL_ONE, GL_ZERO, GL_SRC_ALPHA);
  HOST(glBlendEquationSeparate)(GL_MIN, GL_FUNC_SUBTRACT);
  HOST(glDepthFunc)(GL_NEVER);
  HOST(glStencilFunc)(GL_NEVER, 1, 3);
  HOST(glCullFace)(GL_FRONT_AND_BACK);
  HOST(glFrontFace)(GL_CW);
  HOST(glColorMask)(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
}

std::map<GLenum, std::array<GLint, 4>> query_state() {
  std::map<GLenum, std::array<GLint, 4>> state;
  for (const GLenum key : {GL_CURRENT_PROGRAM,
                           GL_VERTEX_ARRAY_BINDING,
                           GL_ARRAY_BUFFER_BINDING,
                           GL_ELEMENT_ARRAY_BUFFER_BINDING,
                           GL_PIXEL_UNPACK_BUFFER_BINDING,
                           GL_UNPACK_ALIGNMENT,
                           GL_UNPACK_ROW_LENGTH,
                           GL_UNPACK_SKIP_PIXELS,
                           GL_UNPACK_SKIP_ROWS,
                           GL_ACTIVE_TEXTURE,
                           GL_DRAW_FRAMEBUFFER_BINDING,
                           GL_READ_FRAMEBUFFER_BINDING,
                           GL_VIEWPORT,
                           GL_SCISSOR_BOX,
                           GL_SCISSOR_TEST,
                           GL_BLEND,
                           GL_BLEND_SRC_RGB,
                           GL_BLEND_DST_RGB,
                           GL_BLEND_SRC_ALPHA,
                           GL_BLEND_DST_ALPHA,
                           GL_BLEND_EQUATION_RGB,
                           GL_BLEND_EQUATION_ALPHA,
                           GL_DEPTH_TEST,
                           GL_DEPTH_FUNC,
                           GL_DEPTH_WRITEMASK,
                           GL_STENCIL_TEST,
                           GL_STENCIL_FUNC,
                           GL_CULL_FACE,
                           GL_CULL_FACE_MODE,
                           GL_FRONT_FACE,
                           GL_COLOR_WRITEMASK,
                           GL_DITHER,
                           GL_RASTERIZER_DISCARD}) {
    HOST(glGetIntegerv)(key, state[key].data());
  }
  for (int unit = 0; unit < host_units; ++unit) {
    HOST(glActiveTexture)(GL_TEXTURE0 + unit);
    HOST(glGetIntegerv)(GL_TEXTURE_BINDING_2D, state[unit].data());
    HOST(glGetIntegerv)(GL_SAMPLER_BINDING, &state[unit][1]);
  }
  HOST(glActiveTexture)(state[GL_ACTIVE_TEXTURE][0]);
  return state;
}

TEST(Guest, DrawsRightUnderUnusualStateAndPutsItBack) {
  const Image wanted = GuestScene(shared_device()).picture(shared_device());
  ASSERT_FALSE(near(wanted, solid(32, 32, {})));
  for (const auto api : guest_apis) {
    for (const bool restore : {true, false}) {
      const auto context = must(detail::HeadlessContext::create(api));
      Device device = new_device(restore);
      const auto target =
          must(detail::RenderTarget::create(device, {32, 32}, detail::TargetFormat::rgba8, true));
      target.clear({0, 0, 0, 0});
      set_unusual_state(api == detail::ContextApi::gl33_core);
      const auto before = query_state();
      GuestScene scene(device);
      scene.draw();
      EXPECT_EQ(query_state() == before, restore);
      EXPECT_EQ(HOST(glGetError)(), 0U);
      EXPECT_TRUE(near(target.read_bytes(), wanted, 0));
    }
  }
}

TEST(Guest, KeepsToTheHostsScissorWhenAsked) {
  Canvas canvas({4, 1});
  canvas.target.clear({0, 0, 0, 0});
  HOST(glEnable)(GL_SCISSOR_TEST);
  HOST(glScissor)(1, 0, 2, 1);
  canvas.sprites.begin({.size = {4, 1}, .host_clipping = true});
  canvas.sprites.draw(canvas.world, {}, blank(9, 9));
  must(canvas.sprites.end());
  EXPECT_TRUE(near(canvas.target.read_bytes(),
                   image_of(4, 1,
                            [](int x, int) {
                              return x % 3 == 0 ? Rgba{} : Rgba{255, 255, 255, 255};
                            }),
                   0));
}

TEST(Guest, SurvivesLosingItsContextTwice) {
  for (const auto api : guest_apis) {
    std::optional context = must(detail::HeadlessContext::create(api));
    Device device = new_device();
    GuestScene scene(device);
    const Image wanted = scene.picture(device);
    for (int loss = 0; loss < 2; ++loss) {
      context.reset();
      device.context_lost();
      scene.draw();
      EXPECT_EQ(scene.sprites.stats().draw_calls, 0U);
      context = must(detail::HeadlessContext::create(api));
      must(device.context_restored());
      EXPECT_TRUE(near(scene.picture(device), wanted, 0));
      EXPECT_EQ(HOST(glGetError)(), 0U);
    }
  }
}

TEST(Guest, AfterPrepareAFrameCompilesNothingAndUploadsOnlyItsSprites) {
  shared_device();
  Device device = new_device();
  GuestScene scene(device);
  must(scene.sprites.prepare(scene.material, {}, {&scene.frame, 1}));
  const DeviceStats before = device.stats();
  scene.picture(device);
  const DeviceStats after = device.stats();
  EXPECT_EQ(after.programs_compiled, before.programs_compiled);
  EXPECT_EQ(after.draw_calls - before.draw_calls, 1U);
  EXPECT_GT(after.uploads, before.uploads);
  EXPECT_LT(after.uploaded_bytes - before.uploaded_bytes, 256U);
}

TEST(Guest, TwoDevicesAndTwoWorldsShareAMaterial) {
  const Material material = material_of("effects.flash = { color = '#f00' }");
  Canvas first({1, 1});
  const Actor a = first.world.spawn(material);
  must(first.world.set(a, "flash.amount", 1));
  {
    Canvas second({1, 1}, detail::TargetFormat::rgba8,
                  shared_device(detail::ContextApi::gl33_core));
    const Actor b = second.world.spawn(material);
    must(second.world.set(b, "flash.amount", 0.5));
    EXPECT_TRUE(near(second.picture({{b, blank(2, 2), {}}}), solid(1, 1, {255, 188, 188, 255})));
  }
  shared_device();
  EXPECT_TRUE(near(first.picture({{a, blank(2, 2), {}}}), solid(1, 1, {255, 0, 0, 255})));
}

TEST(Guest, AReloadShowsAtOnceAndABrokenEditChangesNothing) {
  Canvas canvas({1, 1});
  Material material = material_of("use = ['hit']\neffects.flash.color = '#f00'");
  const Actor actor = canvas.world.spawn(material);
  must(canvas.world.play(actor, "hit"));
  const Files files{
      .texts = {
          {"bad.glsl", "/* actorfx\n*/\nvoid on_color(inout Pixel p) {\n  p.rgb = oops;\n}\n"}}};
  const auto reload = [&](const char* text) -> Status {
    const auto edited = parse_material(text, "a.fx.toml", files.reader());
    Status status = edited ? canvas.sprites.prepare(*edited) : edited.error();
    if (status) {
      canvas.world.replace_material(std::exchange(material, *edited), *edited);
    }
    return status;
  };
  const auto pixel = [&] { return pixel_at(canvas.picture({{actor, blank(2, 2), {}}}), 0, 0); };
  EXPECT_TRUE(mentions(failure_of(reload("use = ['hit'")), "a.fx.toml:1"));
  EXPECT_TRUE(mentions(failure_of(reload("effects.bad.source = 'bad.glsl'")), "bad.glsl:4: GLSL"));
  EXPECT_EQ(pixel(), (Rgba{255, 0, 0, 255}));
  must(reload("use = ['hit']\neffects.flash.color = '#0f0'"));
  const std::uint64_t compiled = canvas.device.stats().programs_compiled;
  must(reload("use = ['hit']\neffects.flash.color = '#00f'"));
  EXPECT_EQ(pixel(), (Rgba{0, 0, 255, 255}));
  EXPECT_EQ(canvas.device.stats().programs_compiled, compiled);
}

}  // namespace
}  // namespace actorfx::test
