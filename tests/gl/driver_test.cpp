#include <GLES3/gl32.h>

#include <map>
#include <set>

#include "support/canvas.hpp"

// What real drivers need, seen through GL functions that note or alter their calls.

namespace actorfx::test {
namespace {

constexpr GLenum first_vertex_convention = 0x8E4D;
constexpr GLenum last_vertex_convention = 0x8E4E;

struct DriverLog {
  std::vector<GLint> written_data_textures;
  std::set<GLint> programs_drawn;
  int draws_without_attribute = 0;
  int draws_with_last_vertex = 0;
  int waits_for_a_link = 0;
  int links_after_a_wait = 0;
  GLenum provoking_vertex = last_vertex_convention;
  int allocations_left = 1 << 30;  ///< The next one after these fails.
  bool out_of_memory = false;
} driver;

GLint integer(GLenum key) {
  GLint value = 0;
  HOST(glGetIntegerv)(key, &value);
  return value;
}

bool allocation_fails() {
  const bool fails = driver.allocations_left-- == 0;
  driver.out_of_memory = driver.out_of_memory || fails;
  return fails;
}

void GL_APIENTRY tex_sub_image(GLenum target, GLint mip, GLint x, GLint y, GLsizei width,
                               GLsizei height, GLenum format, GLenum type, const void* texels) {
  if (format == GL_RGBA_INTEGER && y == 0) {
    driver.written_data_textures.push_back(integer(GL_TEXTURE_BINDING_2D));
  }
  HOST(glTexSubImage2D)(target, mip, x, y, width, height, format, type, texels);
}

void GL_APIENTRY tex_image(GLenum target, GLint mip, GLint internal, GLsizei width, GLsizei height,
                           GLint border, GLenum format, GLenum type, const void* texels) {
  if (!allocation_fails()) {
    HOST(glTexImage2D)(target, mip, internal, width, height, border, format, type, texels);
  }
}

void GL_APIENTRY buffer_data(GLenum target, GLsizeiptr size, const void* bytes, GLenum usage) {
  if (!allocation_fails()) {
    HOST(glBufferData)(target, size, bytes, usage);
  }
}

GLenum GL_APIENTRY get_error() {
  return std::exchange(driver.out_of_memory, false) ? GL_OUT_OF_MEMORY : HOST(glGetError)();
}

void GL_APIENTRY draw_elements(GLenum mode, GLsizei count, GLenum type, const void* indices) {
  GLint enabled = 0;
  HOST(glGetVertexAttribiv)(0, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &enabled);
  driver.draws_without_attribute += enabled == 0 ? 1 : 0;
  driver.draws_with_last_vertex += driver.provoking_vertex == last_vertex_convention ? 1 : 0;
  driver.programs_drawn.insert(integer(GL_CURRENT_PROGRAM));
  HOST(glDrawElements)(mode, count, type, indices);
}

void GL_APIENTRY link_program(GLuint program) {
  driver.links_after_a_wait += driver.waits_for_a_link > 0 ? 1 : 0;
  HOST(glLinkProgram)(program);
}

void GL_APIENTRY get_program(GLuint program, GLenum key, GLint* value) {
  ++driver.waits_for_a_link;
  HOST(glGetProgramiv)(program, key, value);
}

// These four are ANGLE's extension, which Mesa lacks.
const char* GL_APIENTRY get_extension(GLenum /*name*/, GLuint /*index*/) {
  return "GL_ANGLE_provoking_vertex";
}
const char* GL_APIENTRY get_string(GLenum name) {
  return name == GL_EXTENSIONS ? get_extension(name, 0)
                               : reinterpret_cast<const char*>(HOST(glGetString)(name));
}
void GL_APIENTRY set_provoking_vertex(GLenum mode) { driver.provoking_vertex = mode; }
void GL_APIENTRY get_integers(GLenum key, GLint* values) {
  constexpr GLenum provoking_vertex = 0x8E4F;
  if (key == provoking_vertex) {
    *values = static_cast<GLint>(driver.provoking_vertex);
  } else {
    HOST(glGetIntegerv)(key, values);
  }
}

void* watched_function(const char* name) {
  const auto address = [](auto* function) { return reinterpret_cast<void*>(function); };
  const std::map<std::string_view, void*> watched = {
      {"glTexSubImage2D", address(tex_sub_image)},
      {"glTexImage2D", address(tex_image)},
      {"glBufferData", address(buffer_data)},
      {"glGetError", address(get_error)},
      {"glDrawElements", address(draw_elements)},
      {"glLinkProgram", address(link_program)},
      {"glGetProgramiv", address(get_program)},
      {"glGetString", address(get_string)},
      {"glGetStringi", address(get_extension)},
      {"glGetIntegerv", address(get_integers)},
      {"glProvokingVertexANGLE", address(set_provoking_vertex)}};
  return watched.contains(name) ? watched.at(name)
                                : detail::HeadlessContext::get_proc_address(name);
}

class Driver : public testing::Test {
 protected:
  static Device watched_device() {
    shared_device();
    driver = {};
    return must(Device::create({watched_function}));
  }

  Device device_ = watched_device();
  Canvas canvas_{{8, 8}, detail::TargetFormat::rgba8, device_};
};

TEST_F(Driver, APassNeverWritesTheDataThatTheLastFewFramesRead) {
  for (int pass = 0; pass < 24; ++pass) {
    canvas_.draw({{{}, blank(2, 2), {}}});
  }
  const std::vector<GLint>& names = driver.written_data_textures;
  EXPECT_EQ(std::set(names.begin(), names.end()).size(), 24U);
}

TEST_F(Driver, EveryDrawHasAnAttributeAndTheFirstVertexProvokes) {
  canvas_.draw({{canvas_.world.spawn(material_of("effects.outline.amount = 1")), blank(2, 2), {}}});
  EXPECT_GT(driver.programs_drawn.size(), 4U);
  EXPECT_EQ(driver.draws_without_attribute, 0);
  EXPECT_EQ(driver.draws_with_last_vertex, 0);
  EXPECT_NE(driver.provoking_vertex, first_vertex_convention);
}

TEST_F(Driver, PrepareStartsAllProgramsBeforeItWaitsForOne) {
  canvas_.target.bind();
  must(canvas_.sprites.prepare(material_of("use = ['hit', 'die']")));
  EXPECT_GT(driver.waits_for_a_link, 3);
  EXPECT_EQ(driver.links_after_a_wait, 0);
}

TEST_F(Driver, AfterPrepareNoBatchMeetsANewProgram) {
  const Material material = material_of("use = ['hit', 'die', 'select']");
  std::vector<SpriteFrame> pages;
  pages.reserve(4);
  for (int i = 0; i < 4; ++i) {
    pages.push_back(canvas_.upload(solid(2, 2, {i, 0, 0, 255})));
  }
  canvas_.target.clear({0, 1, 0, 1});
  must(canvas_.sprites.prepare(material, canvas_.pass, {pages.data(), 1}));
  EXPECT_TRUE(near(canvas_.target.read_bytes(), solid(8, 8, {0, 255, 0, 255}), 0));
  const std::set<GLint> warm = driver.programs_drawn;
  const std::uint64_t compiled = device_.stats().programs_compiled;

  const Actor actor = canvas_.world.spawn(material);
  const PartVertex corners[] = {{{0, 0}}, {{4, 0}}, {{0, 4}, {}, {1, 0, 0}}};
  const std::uint16_t indices[] = {0, 1, 2};
  const Part parts[] = {{&pages[1]}, {&pages[2], {}, {}, corners, indices}};
  for (unsigned mix = 0; mix < 64; ++mix) {
    const auto has = [mix](unsigned bit) { return (mix >> bit & 1U) != 0; };
    must(canvas_.world.set(actor, "flash.amount", has(0) ? 0.5 : 0));
    must(canvas_.world.set(actor, "dissolve.amount", has(1) ? 0.5 : 0));
    must(canvas_.world.set(actor, "select.amount", has(2) ? 0.5 : 0));
    canvas_.picture_of([&] {
      for (std::size_t page = 0; page < (has(3) ? 4 : 1); ++page) {
        canvas_.sprites.draw(canvas_.world, actor, pages[page], {.tint = {1, has(4) ? 0.5F : 1}});
      }
      canvas_.sprites.draw_parts(canvas_.world, actor, {4, 4}, {parts, has(5) ? 2U : 0U});
    });
  }
  EXPECT_EQ(device_.stats().programs_compiled, compiled);
  EXPECT_EQ(driver.programs_drawn, warm);
}

TEST_F(Driver, ABatchsProgramHasOnlyTheEffectsOfTheClipThatPlays) {
  for (const char* text : {"use = ['hit', 'die']", fifteen_presets}) {
    const Actor actor = canvas_.world.spawn(material_of(text));
    must(canvas_.world.play(actor, "hit"));
    const DeviceStats before = device_.stats();
    canvas_.draw({{actor, blank(2, 2), {}}});
    GLint uniforms = 0;
    HOST(glGetProgramiv)(*driver.programs_drawn.rbegin(), GL_ACTIVE_UNIFORMS, &uniforms);
    EXPECT_LE(uniforms, 6) << "the matrix, viewport, batch, pages, data and one page";
    if (text == fifteen_presets) {
      // A record, a frame, and a block of the set, the seed and one amount.
      EXPECT_EQ(device_.stats().uploaded_bytes - before.uploaded_bytes, 32U + 16 + 16);
    }
  }
}

TEST_F(Driver, EachFailedAllocationIsAnErrorAndTheNextTrySucceeds) {
  const Material material =
      material_of("effects.outline.amount = 1\neffects.dissolve.amount = 0.01");
  const Actor actor = canvas_.world.spawn(material, {.seed = 0});
  Canvas reference({8, 8});
  const Image wanted =
      reference.picture({{reference.world.spawn(material, {.seed = 0}),
                          reference.upload(solid(2, 2, {9, 9, 9, 255})), corner_at(3, 3)}});
  int failures = 0;
  for (bool failed = true; failed; ++failures) {
    Device device = must(Device::create({watched_function}));
    SpriteRenderer sprites(device);
    const auto draw = [&]() -> Status {
      const Result<Texture> texture = device.create_texture(solid(2, 2, {9, 9, 9, 255}));
      if (!texture) {
        return texture.error();
      }
      canvas_.target.clear({0, 0, 0, 0});
      sprites.begin(canvas_.pass);
      sprites.draw(canvas_.world, actor, {*texture}, corner_at(3, 3));
      return sprites.end();
    };
    driver.allocations_left = failures;
    const Status status = draw();
    failed = driver.allocations_left < 0;
    if (failed) {
      EXPECT_TRUE(mentions(failure_of(status), "the GPU has no memory")) << failures;
      must(draw());
    }
    EXPECT_TRUE(near(canvas_.target.read_bytes(), wanted, 0)) << failures;
  }
  EXPECT_GT(failures, 7);
}

TEST_F(Driver, TheOtherDrawBuffersKeepTheirBlendingAndMasks) {
  HOST(glEnablei)(GL_BLEND, 1);
  HOST(glBlendFunci)(1, GL_DST_ALPHA, GL_ZERO);
  canvas_.target.clear({0, 0, 0, 0});
  HOST(glColorMaski)(1, GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
  canvas_.sprites.begin(canvas_.pass);
  canvas_.sprites.draw(canvas_.world, {}, blank(2, 2));
  must(canvas_.sprites.end());
  std::array<GLint, 4> mask{};
  GLint factor = 0;
  HOST(glGetIntegeri_v)(GL_COLOR_WRITEMASK, 1, mask.data());
  HOST(glGetIntegeri_v)(GL_BLEND_SRC_RGB, 1, &factor);
  EXPECT_EQ(mask, (std::array{0, 1, 0, 1}));
  EXPECT_EQ(factor, GL_DST_ALPHA);
  EXPECT_TRUE(HOST(glIsEnabledi)(GL_BLEND, 1));
  EXPECT_FALSE(HOST(glIsEnabledi)(GL_BLEND, 0));
}

}  // namespace
}  // namespace actorfx::test
