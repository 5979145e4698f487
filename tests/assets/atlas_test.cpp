#include "actorfx/assets/atlas.hpp"

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "assets/atlas_lookup.hpp"

namespace actorfx {
namespace {

using Positions = std::vector<std::size_t>;

/// Aseprite's hash form, with frames of 100 ms in a row.
std::string aseprite_json(const std::vector<std::string>& names, const std::string& meta = "") {
  std::string frames;
  int x = 0;
  for (const std::string& name : names) {
    frames += (x == 0 ? "\"" : ",\"") + name + R"(": {"duration": 100, "frame": {"x": )" +
              std::to_string(x) + R"(, "y": 0, "w": 8, "h": 4}})";
    x += 8;
  }
  return R"({"frames": {)" + frames + R"(}, "meta": {)" + meta + "}}";
}

/// The frames that a tag over frames 1 to 3 shows in its first second.
Positions shown_by_tag(const std::string& keys) {
  const auto atlas = parse_atlas(aseprite_json(
      {"a", "b", "c", "d"}, R"("frameTags": [{"name": "t", "from": 1, "to": 3, )" + keys + "}]"));
  Positions shown;
  for (int step = 0; atlas && step < 10; ++step) {
    shown.push_back(&atlas->frame_at(atlas->animations[0], step * 0.1) - atlas->frames.data());
  }
  return shown;
}

std::string atlas_fault(const std::string& json) {
  const auto atlas = parse_atlas(json, "hero.json");
  return atlas ? "" : atlas.error().message();
}

TEST(Atlas, HashFormKeepsItsOrderAndRepeatedKeys) {
  const auto atlas = parse_atlas(aseprite_json({"man 10", "man 2", "man 2", "man 1"}));
  ASSERT_TRUE(atlas);
  ASSERT_EQ(atlas->frames.size(), 4U);
  EXPECT_EQ(atlas->frames[2].name, "man 2");
  EXPECT_EQ(atlas->frames[2].frame.rect, (Rect{16, 0, 8, 4}));
  EXPECT_EQ(*atlas->find_frame("man 2"), 1U);
  EXPECT_EQ(*atlas->find_frame("2"), 2U);
  EXPECT_FALSE(atlas->find_frame("4"));
}

TEST(Atlas, TagsRunInEveryDirection) {
  EXPECT_EQ(shown_by_tag(R"("direction": "forward")"), (Positions{1, 2, 3, 1, 2, 3, 1, 2, 3, 1}));
  EXPECT_EQ(shown_by_tag(R"("direction": "reverse")"), (Positions{3, 2, 1, 3, 2, 1, 3, 2, 1, 3}));
  EXPECT_EQ(shown_by_tag(R"("direction": "pingpong")"), (Positions{1, 2, 3, 2, 1, 2, 3, 2, 1, 2}));
  EXPECT_EQ(shown_by_tag(R"("direction": "pingpong_reverse")"),
            (Positions{3, 2, 1, 2, 3, 2, 1, 2, 3, 2}));
}

TEST(Atlas, ARepeatHoldsTheLastFrame) {
  EXPECT_EQ(shown_by_tag(R"("repeat": "2")"), (Positions{1, 2, 3, 1, 2, 3, 3, 3, 3, 3}));
  EXPECT_EQ(shown_by_tag(R"("repeat": 2, "direction": "pingpong")"),
            (Positions{1, 2, 3, 2, 1, 1, 1, 1, 1, 1}));
}

TEST(Atlas, LengthCountsRepeats) {
  const auto atlas = parse_atlas(aseprite_json({"a", "b"}));
  EXPECT_DOUBLE_EQ(atlas->length({.frames = {0, 1}}), 0.2);
  EXPECT_DOUBLE_EQ(atlas->length({.frames = {0, 1}, .steps = 5}), 0.5);
}

TEST(Atlas, ATagNameUsedTwiceIsNumbered) {
  const auto atlas = parse_atlas(aseprite_json({"a", "b"}, R"("frameTags": [
      {"name": "fall", "from": 0, "to": 0}, {"name": "fall", "from": 1, "to": 1}])"));
  EXPECT_EQ(atlas->find_animation("fall")->frames, Positions{0});
  EXPECT_EQ(atlas->find_animation("fall#2")->frames, Positions{1});
}

TEST(Atlas, ASliceGivesThePivotFromItsKeyOn) {
  const auto atlas = parse_atlas(aseprite_json({"a", "b", "c"}, R"("slices": [{"keys": [
      {"frame": 0, "bounds": {"x": 1, "y": 1}, "pivot": {"x": 1, "y": 3}},
      {"frame": 1, "bounds": {"x": 0, "y": 0}, "pivot": {"x": 6, "y": 2}}]}])"));
  EXPECT_EQ(atlas->frames[0].frame.pivot, (Vec2{0.25F, 1}));
  EXPECT_EQ(atlas->frames[2].frame.pivot, (Vec2{0.75F, 0.5F}));
}

TEST(Atlas, NumberedNamesFormAnAnimationInNumericOrder) {
  const std::string box = R"(.png", "frame": {"x": 0, "y": 0, "w": 1, "h": 1}})";
  const auto atlas = parse_atlas(R"({"frames": [{"filename": "run_10)" + box +
                                 R"(, {"filename": "idle)" + box + R"(, {"filename": "run_9)" +
                                 box + R"(], "animations": {"nod": ["idle.png", "run_9.png"]}})");
  ASSERT_TRUE(atlas);
  EXPECT_EQ(atlas->find_animation("run")->frames, (Positions{2, 0}));
  EXPECT_EQ(atlas->find_animation("nod")->frames, (Positions{1, 2}));
  EXPECT_EQ(*atlas->find_frame("idle"), 1U);
}

TEST(Atlas, PlistFormat3TakesItsSizeFromSpriteSize) {
  const auto atlas = parse_atlas(R"({"metadata": {"format": 3}, "frames": {"a": {
      "textureRect": "{{2, 236}, {109, 63}}", "textureRotated": true, "spriteSize": "{63, 109}",
      "spriteSourceSize": "{85, 121}", "spriteOffset": "{-6, -1}", "aliases": ["dance"],
      "anchor": "{0.5, 0}"}}})");
  ASSERT_TRUE(atlas);
  EXPECT_EQ(atlas->frames[0].frame, (Frame{{2, 236, 63, 109}, true, 5, 7, {85, 121}, {0.5F, 1}}));
  EXPECT_TRUE(atlas->find_frame("dance"));
}

TEST(Atlas, AGridHasRows) {
  const auto atlas = grid_atlas({6, 4}, {2, 2});
  EXPECT_EQ(atlas->frames[4].frame.rect, (Rect{2, 2, 2, 2}));
  EXPECT_EQ(atlas->find_animation("row1")->frames, (Positions{3, 4, 5}));
  EXPECT_FALSE(grid_atlas({6, 4}, {4, 2}));
  EXPECT_FALSE(grid_atlas({6, 4}, {0, 2}));
  EXPECT_FALSE(grid_atlas({16384, 16384}, {1, 1}));
}

TEST(Atlas, FaultsNameTheFrameOrTag) {
  for (const char* box :
       {R"({"x": -1, "y": 0, "w": 1, "h": 1})", R"({"x": 0, "y": 0, "w": 1})",
        R"({"x": 0, "y": 0, "w": 1e30, "h": 1})", R"({"x": 0, "y": 0, "w": 0, "h": 1})", "7"}) {
    EXPECT_NE(
        atlas_fault(R"({"frames": {"leg": {"frame": )" + std::string(box) + "}}}").find("leg"),
        std::string::npos)
        << box;
  }
  for (const char* keys : {R"("from": -1, "to": 1)", R"("from": 1, "to": 0)",
                           R"("from": 0, "to": 1, "direction": "sideways")"}) {
    const std::string tags = R"("frameTags": [{"name": "walk", )" + std::string(keys) + "}]";
    EXPECT_NE(atlas_fault(aseprite_json({"a", "b"}, tags)).find("walk"), std::string::npos) << keys;
  }
}

TEST(Atlas, EveryTruncationIsAnErrorThatNamesTheFile) {
  const std::string json =
      aseprite_json({"a", "b"}, R"("frameTags": [{"name": "t", "from": 0, "to": 1}])");
  ASSERT_EQ(atlas_fault(json), "");
  for (std::size_t length = 0; length < json.size(); ++length) {
    EXPECT_TRUE(atlas_fault(json.substr(0, length)).starts_with("hero.json:1: ")) << length;
  }
}

TEST(Atlas, NestingMayReachTheLimit) {
  const auto nested = [](int depth) {
    return aseprite_json({"a"},
                         "\"x\": " + std::string(depth - 2, '[') + std::string(depth - 2, ']'));
  };
  EXPECT_EQ(atlas_fault(nested(64)), "");
  EXPECT_NE(atlas_fault(nested(65)), "");
}

/// Going through the frames for each question would take 10^11 steps.
TEST(AtlasLookup, HalfAMillionFramesAreEachFoundByNameAndByTime) {
  constexpr std::size_t count = 500'000;
  Atlas atlas;
  AtlasAnimation backwards;
  atlas.frames.resize(count);
  for (std::size_t i = 0; i < count; ++i) {
    atlas.frames[i].name = "f" + std::to_string(i) + ".png";
    atlas.frames[i].duration = i % 2 == 0 ? 0.75 : 0.25;
    backwards.frames.push_back(count - 1 - i);
  }
  const detail::AtlasNames names(atlas);
  const FrameSchedule schedule(atlas, backwards);
  std::size_t right = 0;
  for (std::size_t step = 0; step < count; ++step) {
    const std::size_t whole_seconds = (count + step) / 2;  // In the second cycle.
    const double start = static_cast<double>(whole_seconds) + (step % 2 == 0 ? 0 : 0.25);
    const std::string name = (step % 2 == 0 ? "f" : "") + std::to_string(count - 1 - step);
    right += schedule.frame_at(start) == count - 1 - step &&
             *names.find_frame(atlas, name) == count - 1 - step;
  }
  EXPECT_EQ(right, count);
}

TEST(AtlasLookup, TheQuickWaysAgreeWithTheAtlasItself) {
  const Atlas atlas{
      .frames = {{"1.png", {}, 0.1}, {"a.png", {}, 0.3, {"b"}}, {"a", {}, 0}, {"b.png", {}, 0.2}},
      .animations = {{"twice", {3, 2, 1}, 6}, {"endless", {0, 1, 0}}}};
  const detail::AtlasNames names(atlas);
  const std::pair<const char*, std::size_t> frames[] = {{"a", 2}, {"b", 1}, {"1", 0}, {"3", 3}};
  for (const auto& [name, position] : frames) {
    EXPECT_EQ(*atlas.find_frame(name), position);
    EXPECT_EQ(*names.find_frame(atlas, name), position);
  }
  EXPECT_EQ(names.find_frame(atlas, "c").error().cause, "there is no frame \"c\"");
  for (const char* name : {"twice", "endless"}) {
    const AtlasAnimation animation = *names.find_animation(atlas, name);
    const FrameSchedule schedule(atlas, animation);
    for (int step = -1; step < 40; ++step) {
      EXPECT_EQ(&atlas.frames[schedule.frame_at(step / 20.0)],
                &atlas.frame_at(animation, step / 20.0));
    }
  }
}

}  // namespace
}  // namespace actorfx
