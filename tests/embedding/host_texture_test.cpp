#include <tuple>

#include "embedding/host.hpp"

namespace actorfx::test {
namespace {

enum class Storage { straight, premultiplied, srgb, etc2, etc2_srgb, astc, astc_srgb };
constexpr std::array storage_names{"straight",  "premultiplied", "srgb",     "etc2",
                                   "etc2_srgb", "astc",          "astc_srgb"};

/// Four coloured blocks of 4x4 in a clear 16x16. Each channel is 17n + 2, which ETC2 holds exactly.
/// The clear texels are green, so that it shows where they are read.
Rgba block_texel(int x, int y) {
  constexpr std::array<Rgba, 4> blocks{
      {{240, 19, 19, 255}, {19, 121, 240, 255}, {138, 138, 138, 255}, {240, 189, 36, 160}}};
  const bool inside = x >= 4 && x < 12 && y >= 4 && y < 12;
  return inside ? blocks.at((y / 4 - 1) * 2 + x / 4 - 1) : Rgba{2, 240, 2, 0};
}

/// EAC alpha with multiplier 0, then ETC2's individual mode with every texel on the modifier +2.
std::array<int, 16> etc2_block(Rgba c) {
  return {c[3], 0, 0, 0, 0, 0, 0, 0, c[0] - 2, c[1] - 2, c[2] - 2};
}

/// A void-extent block: one colour in 16 bits a channel.
std::array<int, 16> astc_block(Rgba c) {
  return {0xfc, 0xfd, 255, 255, 255, 255, 255, 255, c[0], c[0], c[1], c[1], c[2], c[2], c[3], c[3]};
}

void fill_blocks(GLenum format, std::array<int, 16> (*encode)(Rgba)) {
  std::vector<std::uint8_t> bytes;
  for (int block = 0; block < 16; ++block) {
    const auto encoded = encode(block_texel(block % 4 * 4, block / 4 * 4));
    bytes.insert(bytes.end(), encoded.begin(), encoded.end());
  }
  glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, 16, 16, 0, 256, bytes.data());
}

class HostTextures : public testing::TestWithParam<std::tuple<ContextApi, Storage>> {
 protected:
  void SetUp() override {
    constexpr GLenum astc_4x4 = 0x93b0;
    constexpr GLenum astc_4x4_srgb = 0x93d0;
    const Storage storage = std::get<1>(GetParam());
    wrapping_ = {.name = new_texture(GL_NEAREST, GL_REPEAT),
                 .size = {16, 16},
                 .premultiplied = storage == Storage::premultiplied,
                 .srgb_format = storage == Storage::srgb || storage == Storage::etc2_srgb ||
                                storage == Storage::astc_srgb,
                 .alpha = &image_};
    const bool srgb = wrapping_.srgb_format;
    if (storage >= Storage::astc) {
      fill_blocks(srgb ? astc_4x4_srgb : astc_4x4, astc_block);
    } else if (storage >= Storage::etc2) {
      fill_blocks(srgb ? GL_COMPRESSED_SRGB8_ALPHA8_ETC2_EAC : GL_COMPRESSED_RGBA8_ETC2_EAC,
                  etc2_block);
    } else {
      fill_texture(wrapping_.premultiplied ? premultiplied(image_) : image_,
                   srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8);
    }
    if (glGetError() == GL_INVALID_ENUM) {
      GTEST_SKIP() << "The driver lacks this format.";
    }
  }

  /// The actor with one effect on at the left, and an idle one at the right.
  Image draw(Texture texture, const std::string& effect, double amount, float scale = 1) {
    World world;
    const Actor actor = world.spawn(material_);
    EXPECT_TRUE(world.set(actor, effect + ".amount", amount));
    host_.clear();
    sprites_.begin({.size = {64, 32}});
    sprites_.draw(world, actor, {texture}, {.position = {16, 16}, .scale = {scale, scale}});
    sprites_.draw(world, world.spawn(material_), {texture}, {.position = {48, 16}});
    const Status drawn = sprites_.end();
    EXPECT_TRUE(drawn) << drawn.error().message();
    return host_.target.read_bytes();
  }

  Host host_{std::get<0>(GetParam()), {64, 32}};
  SpriteRenderer sprites_{host_.device};
  Image image_ = image_of(16, 16, block_texel);
  HostTexture wrapping_;
  Material material_ = must(parse_material(R"(
    [effects]
    flash = {}
    outline = { width = 2, color = "#ff00ff" }
    glow = {}
    shadow = { offset = [5, 5], softness = 1, color = "#000000" })"));
};

TEST_P(HostTextures, FlashInLinearLightBesideAnUntouchedNeighbour) {
  const Image drawn = draw(must(host_.device.wrap_texture(wrapping_)), "flash", 0.5);
  EXPECT_TRUE(near(drawn, image_of(64, 32, [](int x, int y) {
                     const Rgba texel = block_texel(x % 32 - 8, y - 8);
                     const auto lit = [&](int i) {
                       return x < 32 ? (light_of(texel[i]) + 1) / 2 : light_of(texel[i]);
                     };
                     return stored_as({lit(0), lit(1), lit(2)}, texel[3] / 255.0);
                   })));
}

TEST_P(HostTextures, TakeOutlineGlowAndShadowAsOurOwnDo) {
  const Texture wrapped = must(host_.device.wrap_texture(wrapping_));
  const Texture own = must(host_.device.create_texture(image_));
  for (const char* effect : {"outline", "glow", "shadow"}) {
    EXPECT_TRUE(near(draw(wrapped, effect, 1), draw(own, effect, 1))) << effect;
  }
  // The body covers 12 to 20 on both axes.
  const Image outlined = draw(wrapped, "outline", 1);
  EXPECT_TRUE(near(pixel_at(outlined, 10, 14), {255, 0, 255, 255}));
  EXPECT_TRUE(near(pixel_at(outlined, 9, 14), {0, 0, 0, 0}));
  EXPECT_TRUE(near(pixel_at(draw(wrapped, "shadow", 1), 22, 19), {0, 0, 0, 255}));
  EXPECT_GT(pixel_at(draw(wrapped, "glow", 1), 10, 14)[3], 20);
}

TEST_P(HostTextures, AreFilteredAsTheWrappingSays) {
  const Image drawn = draw(must(host_.device.wrap_texture(wrapping_)), "flash", 0, 2);
  // A quarter of the red block's edge texel and three quarters of a clear one, although the
  // texture's own filter is nearest. GL mixes the numbers that it stores or decodes.
  const auto mixed = [&](int i) {
    const int red = block_texel(4, 4).at(i);
    const int clear = wrapping_.premultiplied ? red : block_texel(3, 4).at(i);
    return wrapping_.srgb_format ? (light_of(red) + 3 * light_of(clear)) / 4
                                 : decode((red + 3 * clear) / 1020.0);
  };
  EXPECT_TRUE(near(pixel_at(drawn, 7, 11), stored_as({mixed(0), mixed(1), mixed(2)}, 0.25)));
}

TEST_P(HostTextures, KeepTheirParametersAndOutliveTheirHandle) {
  const Texture wrapped = must(host_.device.wrap_texture(wrapping_));
  draw(wrapped, "flash", 1);
  EXPECT_TRUE(host_.device.destroy_texture(wrapped));
  ASSERT_TRUE(glIsTexture(wrapping_.name));
  glBindTexture(GL_TEXTURE_2D, wrapping_.name);
  for (const auto& [parameter, value] :
       {std::pair{GL_TEXTURE_MAG_FILTER, GL_NEAREST}, std::pair{GL_TEXTURE_WRAP_S, GL_REPEAT}}) {
    GLint found = 0;
    glGetTexParameteriv(GL_TEXTURE_2D, parameter, &found);
    EXPECT_EQ(found, value);
  }
}

INSTANTIATE_TEST_SUITE_P(
    Formats, HostTextures,
    testing::Combine(testing::Values(ContextApi::gles3, ContextApi::gl33_core),
                     testing::Values(Storage::straight, Storage::premultiplied, Storage::srgb,
                                     Storage::etc2, Storage::etc2_srgb, Storage::astc,
                                     Storage::astc_srgb)),
    [](const auto& test) {
      return std::string(std::get<0>(test.param) == ContextApi::gles3 ? "es_" : "core_") +
             storage_names.at(static_cast<std::size_t>(std::get<1>(test.param)));
    });

}  // namespace
}  // namespace actorfx::test
