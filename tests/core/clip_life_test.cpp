// Resetting, fading out, playing backwards, and bringing an actor back.

#include "core/definition/material_data.hpp"
#include "support/materials.hpp"

namespace actorfx::test {
namespace {

std::vector<float> all_values(const World& world, Actor actor) {
  std::vector<float> values(world.values(actor, {}));
  world.values(actor, values);
  return values;
}

class ClipLife : public testing::Test {
 protected:
  static constexpr float tolerance = 1e-5F;
  static constexpr const char* rise = "flash.amount = { from = 0, to = 1, duration = 1 }\n";

  void start(const std::string& text) {
    material = material_of(text);
    actor = world.spawn(material, {.user = 7, .seed = 3, .group = {2}});
  }
  float after(double seconds, Name parameter = "flash.amount") {
    must(world.advance(seconds));
    return shown(world, actor, parameter);
  }
  /// Whether all that shows is as on an actor that has played nothing.
  [[nodiscard]] bool is_whole() const {
    const std::size_t amounts = detail::Access::data(material).instances.size();
    const std::vector<float> values = all_values(world, actor);
    return std::count(values.data(), values.data() + amounts, 0.0F) == std::ptrdiff_t(amounts);
  }

  Material material;
  World world;
  Actor actor;
};

TEST_F(ClipLife, AfterAResetAnActorEqualsANewOne) {
  start(R"(use = ["die", "freeze", "poison", "hit"]
           per_actor = ["flash.color", "poison_sway.speed"]
           clips.now = { markers = [[0, "at once"]] })");
  must(world.set_time_scale(Group{2}, 0.5));
  must(world.set_flash_limit(FlashLimit{.rate = 0.01F}));
  for (const char* clip : {"die", "freeze", "poison", "hit"}) {
    must(world.play(actor, clip));
  }
  must(world.set(actor, "flash.color", Color{1, 0, 0}));
  must(world.set(actor, "poison_sway.speed", 3));
  must(world.advance(4.3));
  must(world.play(actor, "freeze", {.delay = 0.1}));
  must(world.play(actor, "now"));
  must(world.set_paused(actor, true));

  must(world.reset(actor));
  const Actor fresh = world.spawn(material, {.user = 7, .seed = 3, .group = {2}});
  EXPECT_TRUE(is_whole());
  for (const Actor each : {actor, fresh}) {
    must(world.play(each, "hit"));
    must(world.play(each, "poison"));
  }
  std::vector<std::string> events;
  for (int step = 0; step < 10; ++step) {
    ASSERT_EQ(all_values(world, actor), all_values(world, fresh));
    must(world.advance(0.11));
    for (const Event& event : world.events()) {
      EXPECT_EQ(event.user, 7U);
      events.push_back(std::to_string(event.actor.index) + std::string(event.clip));
    }
  }
  EXPECT_EQ(events, (std::vector<std::string>{"0hit", "1hit"}));
  must(world.despawn(actor));
  EXPECT_TRUE(mentions(failure_of(world.reset(actor)), "despawned"));
}

TEST_F(ClipLife, AFadeBlendsTheRunningClipIntoWhatLiesBeneath) {
  start(std::string("[clips.a]\nloops = 'forever'\nmarkers = [[0.9, 'late']]\n") + rise);
  must(world.set(actor, "flash.amount", 0.2));
  must(world.play(actor, "a"));
  must(world.play(actor, "a", {.delay = 1}));
  must(world.advance(0.5));
  must(world.stop(actor, "a", {.fade = 1}));
  EXPECT_FALSE(world.playing(actor, "a"));
  EXPECT_NEAR(after(0), 0.5, tolerance);
  EXPECT_NEAR(after(0.25), 0.2 + (0.75 - 0.2) * 0.75, tolerance);
  EXPECT_NEAR(after(0.5), 0.2 + (0.25 - 0.2) * 0.25, tolerance);
  EXPECT_TRUE(world.events().empty());
  EXPECT_EQ(after(0.25), 0.2F);
  EXPECT_EQ(after(0.25), 0.2F);
}

TEST_F(ClipLife, AClipThatEndsWithinItsFadeRestsAndHoldsNothing) {
  start(std::string("per_actor = ['flash.color']\n[clips.a]\nhold = true\n") + rise);
  must(world.play(actor, "a", {.set = {{"flash.color", Color{0, 0, 0}}}}));
  must(world.stop(actor, {.fade = 4}));
  EXPECT_NEAR(after(3), 0.25, tolerance);
  EXPECT_NEAR(shown(world, actor, "flash.color"), 0.75, tolerance);
  EXPECT_TRUE(world.events().empty());
  EXPECT_EQ(after(1), 0);
  EXPECT_EQ(shown(world, actor, "flash.color"), 1);
}

TEST_F(ClipLife, ALaterStopOnlyShortensAFadeAndAPlayEndsIt) {
  start("clips.a = { loops = 'forever', retrigger = 'ignore', flash.amount = 1 }");
  must(world.play(actor, "a"));
  must(world.stop(actor, "a", {.fade = 2}));
  EXPECT_NEAR(after(0.5), 0.75, tolerance);
  must(world.stop(actor, "a", {.fade = 2}));
  EXPECT_NEAR(after(0.5), 0.5, tolerance);
  must(world.stop(actor, "a", {.fade = 0.5}));
  EXPECT_NEAR(after(0), 0.5, tolerance);
  EXPECT_NEAR(after(0.25), 0.25, tolerance);
  must(world.set_paused(actor, true));
  EXPECT_NEAR(after(9), 0.25, tolerance);
  must(world.set_paused(actor, false));
  must(world.play(actor, "a"));
  EXPECT_EQ(after(9), 1);
  EXPECT_TRUE(mentions(failure_of(world.stop(actor, {.fade = -1})), "a fade"));
  must(world.stop(actor, {.fade = 0}));
  EXPECT_EQ(after(0), 0);
}

TEST_F(ClipLife, BackwardsAClipShowsWhatItShowedThatLongBeforeItsEnd) {
  start(R"(clips.a.flash.amount = { from = 0, to = 1, duration = 1, ease = "in_quad" }
           clips.a.tint.amount = { keys = [[0, 0], [0.5, 1], [0.75, 0.5]] })");
  must(world.play(world.spawn(material, {.group = {2}}), "a"));  // In the same lane, forwards.
  must(world.play(actor, "a", {.speed = 2, .reverse = true}));
  EXPECT_EQ(after(0), 1);
  EXPECT_NEAR(after(0.2), 0.6 * 0.6, tolerance);
  EXPECT_NEAR(shown(world, actor, "tint.amount"), 0.8, tolerance);
  EXPECT_NEAR(shown(world, {1, 1}, "flash.amount"), 0.2 * 0.2, tolerance);
  must(world.seek(actor, "a", 0.9));
  EXPECT_NEAR(after(0), 0.1 * 0.1, tolerance);
  must(world.advance(0.05));
  ASSERT_EQ(world.events().size(), 1U);
  EXPECT_EQ(world.events()[0].kind, EventKind::ended);
}

TEST_F(ClipLife, EveryPresetThatHoldsIsUndoneByPlayingItBackwards) {
  int holding = 0;
  for (const char* preset : {"burn", "die", "digitize", "freeze", "petrify", "teleport"}) {
    start("use = ['" + std::string(preset) + "']");
    must(world.play(actor, preset));
    must(world.advance(3));
    holding += is_whole() ? 0 : 1;
    must(world.play(actor, preset, {.reverse = true}));
    must(world.advance(3));
    EXPECT_TRUE(is_whole()) << preset;
  }
  EXPECT_EQ(holding, 6);
}

TEST_F(ClipLife, APlayTheOtherWayTurnsARunningClipRound) {
  start(std::string("[clips.a]\nloops = 3\nhold = true\nretrigger = 'ignore'\n") + rise);
  must(world.play(actor, "a"));
  must(world.play(actor, "a", {.delay = 1.5, .speed = 2, .reverse = true}));
  EXPECT_NEAR(after(1.6), 0.3, tolerance);
  EXPECT_NEAR(after(0.55), 0.2, tolerance);
  must(world.play(actor, "a"));
  EXPECT_NEAR(after(0.1), 0.3, tolerance);
  EXPECT_NEAR(after(2.6), 0.9, tolerance);
  EXPECT_EQ(after(0.2), 1);
  EXPECT_FALSE(world.playing(actor, "a"));
}

TEST_F(ClipLife, SpawnBringsBackAnActorThatAnyPresetTookAway) {
  for (const char* death : {"die", "teleport", "burn", "digitize"}) {
    for (const double delay : {0.3, 2.0, 5.0}) {
      start("use = ['spawn', '" + std::string(death) + "']");
      must(world.play(actor, death));
      must(world.play(actor, "spawn", {.delay = delay}));
      must(world.advance(7));
      EXPECT_TRUE(is_whole()) << death << " " << delay;
    }
  }
}

TEST_F(ClipLife, RevealingUndoesOnlyWhatHides) {
  start(R"(use = ["spawn", "freeze"]
           clips.team = { hold = true, tint.amount = 1 }
           clips.vanish = { hold = true, fade.amount = 1, flash.amount = 0.5, wave.amount = 1 }
           clips.flatten = { hold = true, hides = true, squash.amount = 1, squash.height = 0.1 }
           clips.banish = { hold = true, hides = false, wipe.amount = 1 }
           clips.ghost = { hold = true, hologram.amount = 1, dissolve.amount = 0.5 })");
  for (const char* clip : {"freeze", "team", "vanish", "flatten", "banish", "ghost"}) {
    must(world.play(actor, clip));
  }
  must(world.set(actor, "wave.amount", 0.25));
  must(world.play(actor, "spawn", {.delay = 2, .reverse = true}));
  EXPECT_EQ(after(4, "fade.amount"), 1);
  must(world.play(actor, "spawn"));
  const std::pair<const char*, float> wanted[] = {
      {"fade.amount", 0}, {"flash.amount", 0},    {"squash.amount", 0},
      {"tint.amount", 1}, {"freeze.amount", 1},   {"wave.amount", 0.25F},
      {"wipe.amount", 1}, {"hologram.amount", 1}, {"dissolve.amount", 0.5F}};
  for (const auto& [parameter, value] : wanted) {
    EXPECT_EQ(shown(world, actor, parameter), value) << parameter;
  }
}

TEST_F(ClipLife, ADeathThatStartsLaterThanSpawnStillHolds) {
  start("use = ['spawn', 'die']");
  must(world.play(actor, "die", {.delay = 0.5}));
  must(world.play(actor, "spawn"));
  EXPECT_EQ(after(3, "dissolve.amount"), 1);
}

TEST_F(ClipLife, FadesAndReversedPlaysSurviveAHotReload) {
  start(std::string("[clips.a]\nhold = true\n") + rise +
        "[clips.b]\nloops = 'forever'\ntint.amount = 1");
  must(world.play(actor, "a", {.reverse = true}));
  must(world.play(actor, "b"));
  must(world.stop(actor, "b", {.fade = 1}));
  must(world.advance(0.25));
  world.replace_material(material, material_of(R"(
    use = ["die"]
    clips.b = { loops = "forever", tint.amount = 0.5 }
    clips.a = { markers = [[0.25, "new"], [0.9, "passed"]], flash.amount = { from = 0, to = 0.5, duration = 1 } })"));
  EXPECT_NEAR(after(0.5), 0.125, tolerance);
  EXPECT_NEAR(shown(world, actor, "tint.amount"), 0.125, tolerance);
  ASSERT_EQ(world.events().size(), 1U);
  EXPECT_EQ(world.events()[0].marker, "new");
}

/// A program of the first release takes whatever is not `looped` for `ended`.
TEST(ReleasedPresets, HaveNoMarkers) {
  const Material material = material_of(fifteen_presets);
  ASSERT_EQ(detail::Access::data(material).clips.size(), 15U);
  for (const detail::Clip& clip : detail::Access::data(material).clips) {
    EXPECT_TRUE(clip.markers.empty()) << clip.name;
  }
}

}  // namespace
}  // namespace actorfx::test
