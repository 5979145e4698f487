#include "actorfx/io/load.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <numeric>

#include "assets/descriptor/descriptor.hpp"
#include "io/decode.hpp"
#include "io/disk.hpp"
#include "io/png.hpp"
#include "io/xml.hpp"

namespace actorfx {
namespace {

class SampleFiles : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::is_directory(folder_)) {
      GTEST_SKIP() << "the sample files are absent";
    }
  }
  const std::string folder_ = ACTORFX_SOURCE_DIR "/../shared/samples/";
};

TEST_F(SampleFiles, AsepriteHashFormIsOrderedByPosition) {
  const auto man = load_atlas(folder_ + "aseprite/peachy/man.json");
  ASSERT_TRUE(man);
  EXPECT_EQ(man->atlas.frames[2].name, "man 2.aseprite");
}

TEST_F(SampleFiles, APlistOffsetIsCentreToCentreWithYUp) {
  const auto loaded = load_atlas(folder_ + "texturepacker/plist2-moonwarriors/explosion.plist");
  ASSERT_TRUE(loaded);
  const Frame& frame = loaded->atlas.frames[*loaded->atlas.find_frame("explosion_01.png")].frame;
  EXPECT_EQ(frame, (Frame{{158, 348, 18, 24}, true, 57, 48, {128, 128}}));
  EXPECT_EQ(loaded->atlas.find_animation("explosion")->frames.size(), 35U);
}

TEST_F(SampleFiles, Format3PlistsReadWithoutTheirImages) {
  const std::string stem = folder_ + "texturepacker/plist3-descriptors-only/grossini-";
  detail::Disk disk;
  const auto generic = detail::read_descriptor(stem + "generic.plist", disk.sprite_files());
  ASSERT_TRUE(generic);
  EXPECT_EQ(generic->atlas.frames[2].frame, (Frame{{2, 236, 63, 109}, true, 5, 7, {85, 121}}));
  const auto aliases = detail::read_descriptor(stem + "aliases.plist", disk.sprite_files());
  EXPECT_EQ(*aliases->atlas.find_frame("dance_02"), 1U);
  EXPECT_NE(load_atlas(stem + "aliases.plist").error().message().find("grossini-aliases.png"),
            std::string::npos);
}

TEST(Load, AMaterialIsNamedAfterItsFile) {
  const std::string path = ACTORFX_SOURCE_DIR "/presets/hit.fx.toml";
  const auto material = load_material(path);
  ASSERT_TRUE(material);
  EXPECT_EQ(material->name(), path);
  EXPECT_EQ(load_material("missing.fx.toml").error().file, "missing.fx.toml");
}

TEST(Load, ATruncatedPngIsAnErrorOrWhole) {
  Image image{5, 3, std::vector<std::uint8_t>(60)};
  std::iota(image.pixels.begin(), image.pixels.end(), 0);
  const std::string png = *detail::encode_png(image);
  ASSERT_TRUE(detail::decode_image(png, "a.png"));
  for (std::size_t length = 0; length <= png.size(); ++length) {
    const auto decoded = detail::decode_image(png.substr(0, length), "a.png");
    EXPECT_TRUE(decoded ? decoded->pixels == image.pixels : decoded.error().file == "a.png")
        << length;
  }
}

TEST(Load, EveryTruncationOfAPlistIsAnError) {
  const std::string plist =
      "<plist><dict><key>a &amp; b</key><array><true/><real>1.5</real></array></dict></plist>";
  const auto tree =
      detail::plist_of_xml((*detail::parse_xml(plist, "a.plist"))["plist"], "a.plist");
  EXPECT_EQ((*tree)["a & b"].items.at(1).text, "1.5");
  for (std::size_t length = 0; length < plist.size(); ++length) {
    EXPECT_FALSE(detail::parse_xml(plist.substr(0, length), "a.plist")) << length;
  }
}

}  // namespace
}  // namespace actorfx
