#include "assets/inputs.hpp"

#include <gtest/gtest.h>

#include <map>

#include "assets/numbering.hpp"
#include "core/text.hpp"

namespace actorfx::detail {
namespace {

using Names = std::vector<std::string>;

/// One row of texels: a space is clear, and any other letter gives its own colour.
Image row_of(std::string_view letters) {
  Image image{static_cast<int>(letters.size()), 1};
  for (const char letter : letters) {
    const auto level = static_cast<std::uint8_t>(letter * 32);
    const std::uint8_t alpha = letter == ' ' ? 0 : 255;
    image.pixels.insert(image.pixels.end(), {level, 0, 0, alpha});
  }
  return image;
}

/// The files of the folder "art". An image's content goes through row_of.
struct MemoryFolder {
  std::map<std::string, std::string> contents;

  [[nodiscard]] SpriteFiles files() const {
    const auto text = [this](const std::string& path) -> Result<std::string> {
      return contents.at(path.substr(4));
    };
    return {text,
            text,
            [text](const std::string& path) -> Result<Pictures> {
              return Pictures{{row_of(*text(path))}};
            },
            {},
            [this](const std::string&) -> Result<Names> { return names(""); }};
  }
  [[nodiscard]] Names names(const std::string& folder) const {
    Names all;
    for (const auto& entry : contents) {
      all.push_back(folder + entry.first);
    }
    return all;
  }
  /// "NAME PATH COUNT" for each input.
  [[nodiscard]] Names sorted(bool join_numbered = true) const {
    Names found;
    for (const Input& input : sort_inputs(names("art/"), files(), join_numbered)) {
      found.push_back(input.name + " " + input.path + " " + std::to_string(input.files.size()));
    }
    return found;
  }
};

TEST(Inputs, ADescriptorOrAModelTakesItsImages) {
  const MemoryFolder folder{
      {{"hero.atlas.txt", "p1.png\na\nbounds:0,0,1,1\n\np2.png\nb\nbounds:0,0,1,1"},
       {"p1.png", "a"},
       {"p2.png", "a"},
       {"hero.json", R"({"bones": []})"},
       {"bat.json", R"({"frames": [{"frame": "0,0,1,1"}], "meta": {"image": "texture.png"}})"},
       {"bat.png", "a"},
       {"cut.json", "{"},
       {"cut.png", "a"},
       {"tree.gltf", R"({"images": [{"uri": "./the%20bark.png"}]})"},
       {"the bark.png", "a"},
       {"License.txt", "Free"},
       {"._rock.png", ""},
       {"rock.png", "a"}}};
  EXPECT_EQ(folder.sorted(),
            (Names{"bat art/bat.json 2", "cut art/cut.json 1", "hero art/hero.atlas.txt 3",
                   "rock art/rock.png 1", "tree art/tree.gltf 2"}));
}

TEST(Inputs, NumberedImagesAreOneIfNamedForAMotionOrAlike) {
  const MemoryFolder folder{{{"heroWalk1.png", "aa"},
                             {"heroWalk2.png", "bbb"},
                             {"bee_1.png", "ab "},
                             {"bee_2.png", " ab"},
                             {"troll1.png", "aa"},
                             {"troll2.png", "bb"},
                             {"copy1.png", "aa"},
                             {"copy2.png", "aa"}}};
  EXPECT_EQ(folder.sorted(), (Names{"bee art/bee_%d.png 2", "copy1 art/copy1.png 1",
                                    "copy2 art/copy2.png 1", "heroWalk art/heroWalk%d.png 2",
                                    "troll1 art/troll1.png 1", "troll2 art/troll2.png 1"}));
  EXPECT_EQ(folder.sorted(false).size(), 8U);
  EXPECT_EQ((MemoryFolder{{{"0001.png", "a"}, {"0002.png", "b"}}}.sorted()),
            Names{"art art/%d.png 2"});
}

TEST(Numbering, EveryUsualWayGivesARun) {
  const std::map<Names, std::string> labels = {
      {{"walk10.png", "walk9.png"}, "walk"},
      {{"Walk (10).png", "Walk (9).png"}, "Walk"},
      {{"walk.0010", "walk.0009"}, "walk"},
      {{"walk.0010.png", "walk.0009.png"}, "walk"},
      {{"hero/walk/10", "hero/walk/9"}, "hero/walk"},
      {{"10_walk.png", "09_walk.png"}, "walk"},
      {{"walk_10_left.png", "walk_09_left.png"}, "walk_left"},
      {{"p1_walk10@2x.png", "p1_walk09@2x.png"}, "p1_walk@2x"}};
  for (const auto& [names, label] : labels) {
    const std::vector<NumberedRun> runs = numbered_runs(names);
    ASSERT_EQ(runs.size(), 1U) << names[0];
    EXPECT_EQ(runs[0].label, label);
    EXPECT_EQ(runs[0].members, (std::vector<std::size_t>{1, 0})) << names[0];
  }
}

TEST(Grid, OnlyEmptyCellsThatEndARowAreSkipped) {
  const MemoryFolder folder{{{"a.png", "a b  "}}};
  const auto loaded = open_sprite({"art/a.png", Grid{{1, 1}}}, folder.files());
  EXPECT_EQ(names_of(loaded->atlas.frames), (Names{"0", "1", "2"}));
  EXPECT_EQ(loaded->atlas.find_animation("all")->frames, (std::vector<std::size_t>{0, 1, 2}));
  EXPECT_EQ(open_sprite({"art/a.png", Grid{{1, 1}}, true}, folder.files())->atlas.frames.size(),
            5U);
}

TEST(Pages, FramesThatNoImageHoldsAreRefusedUnread) {
  const MemoryFolder folder{
      {{"a.atlas", "gone.png\na\nbounds:0,0,9000,9000\n\ngone2.png\nb\nbounds:0,0,9000,9000"}}};
  EXPECT_EQ(open_sprite({"art/a.atlas"}, folder.files()).error().cause,
            "its frames together do not fit an image of 16384x16384");
}

}  // namespace
}  // namespace actorfx::detail
