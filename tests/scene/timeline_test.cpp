#include "scene/timeline.hpp"

#include <gtest/gtest.h>

#include <map>

#include "scene/bake.hpp"
#include "scene/sheet.hpp"

namespace actorfx::detail {
namespace {

/// Plans a scene of one actor with these keys and a material of this text, from memory.
Result<Bake> plan_actor(const std::string& keys, const std::string& material, Pace pace = {}) {
  const std::map<std::string, std::string> texts{
      {"a.scene.toml", "size = [4, 4]\n[[actors]]\nrect = [4, 4]\nmaterial = 'a.fx.toml'\n" + keys},
      {"a.fx.toml", material}};
  const SceneFiles files{
      .reader = {.text = [&](const std::string& path) { return Result(texts.at(path)); }}};
  return Bake::plan({.input = "a.scene.toml", .pace = pace}, files);
}

int planned_frames(const std::string& keys, const std::string& material = "", Pace pace = {}) {
  const Result<Bake> bake = plan_actor(keys, material, pace);
  EXPECT_TRUE(bake) << bake.error().message();
  return bake ? bake->timeline().frames : 0;
}

std::string blink_clip(const std::string& name, double seconds, const std::string& options) {
  return "[clips." + name + "]\n" + options +
         "\nflash.amount = { from = 0, to = 1, duration = " + std::to_string(seconds) + " }\n";
}

TEST(Timeline, RunsUntilTheLastClipHasEndedAndShowsThatEnd) {
  EXPECT_EQ(planned_frames("play = ['hit', 'die']"), 61);
  EXPECT_EQ(planned_frames("play = { clip = 'hit', at = 0.01 }"), 8);
  EXPECT_EQ(planned_frames("play = 'die'\ntime_scale = 2\npause = [[0.5, 1.5], [9, 10]]"), 61);
  EXPECT_EQ(planned_frames("play = 'a'", blink_clip("a", 0.5, "loops = 3\nyoyo = true")), 91);
}

TEST(Timeline, AnIgnoredPlayAddsNoTime) {
  const std::string plays = "play = ['a', { clip = 'a', at = 0.5 }]";
  EXPECT_EQ(planned_frames(plays, blink_clip("a", 1, "")), 46);
  EXPECT_EQ(planned_frames(plays, blink_clip("a", 1, "retrigger = 'ignore'")), 31);
}

TEST(Timeline, ADurationIsRounded) {
  EXPECT_EQ(planned_frames("play = 'die'", "", {.fps = 24, .duration = 0.52}), 12);
  EXPECT_EQ(planned_frames("play = 'die'", "", {.fps = 10, .duration = 1000}), 10'000);
  EXPECT_FALSE(plan_actor("play = 'die'", "", {.fps = 10, .duration = 1000.1}));
}

TEST(Timeline, EndlessClipsLoopWhereTheyMeetOnceAllHaveBegun) {
  const auto bake = plan_actor("play = ['a', { clip = 'b', at = 1 }]",
                               blink_clip("a", 0.4, "loops = 'forever'") +
                                   blink_clip("b", 0.3, "loops = 'forever'\nyoyo = true"));
  ASSERT_TRUE(bake);
  EXPECT_TRUE(bake->timeline().loops);
  EXPECT_EQ(bake->timeline().frames, 36);
  EXPECT_EQ(bake->timeline().start, 1);
}

TEST(Timeline, OnlyAPhaseThatShowsIsMotion) {
  const std::string flow = "[effects.flow]\nvelocity = [0.5, 0]\n";
  EXPECT_TRUE(plan_actor("", flow)->timeline().still);
  EXPECT_EQ(planned_frames("set = { flow.amount = 1 }", flow), 60);
  EXPECT_EQ(planned_frames("set = { flow.amount = 1 }\ntime_scale = 4", flow), 15);
  EXPECT_EQ(planned_frames("set = { flow.amount = 1 }\npause = [[0.5, 1]]", flow), 90);
}

TEST(Timeline, MotionsThatNeverMeetAreReported) {
  std::vector<Error> warnings;
  const auto timeline = plan_timeline({.periods = {17, 19}}, {}, "a", warnings);
  EXPECT_EQ(timeline->frames, 19 * 30);
  EXPECT_EQ(warnings.size(), 1U);
}

TEST(Timeline, ALoopKeepsToTheFormatsRate) {
  std::vector<Error> warnings;
  const auto timeline =
      plan_timeline({.periods = {0.115}}, {.fps = 50, .max_fps = 50}, "a", warnings);
  EXPECT_EQ(timeline->frames, 5);
  EXPECT_DOUBLE_EQ(timeline->time(5), 0.115);
}

TEST(Sheet, IsAboutSquareAndUsesAllOfTheLimit) {
  const auto size_of = [](int frames, Size cell) {
    const auto sheet = lay_out_sheet({.frames = frames}, {cell}, "a.png");
    return sheet ? sheet->size : Size{};
  };
  EXPECT_EQ(size_of(60, {256, 256}), (Size{2048, 2048}));
  EXPECT_EQ(size_of(4, {10, 40}), (Size{40, 40}));
  EXPECT_EQ(size_of(4096, {256, 256}), (Size{16384, 16384}));
  EXPECT_EQ(size_of(4097, {256, 256}), Size{});
}

}  // namespace
}  // namespace actorfx::detail
