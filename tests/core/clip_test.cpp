#include <cmath>
#include <numbers>

#include "core/time/ease.hpp"
#include "support/materials.hpp"

namespace actorfx::test {
namespace {

/// One actor under test, and a bystander that must never change.
class Clips : public testing::Test {
 protected:
  void start(std::string_view text) {
    const Material material = material_of("per_actor = ['flash.color']\n" + std::string(text));
    actor = world.spawn(material, {.user = 7});
    bystander = world.spawn(material);
  }
  float after(double seconds, Name parameter = "flash.amount") {
    must(world.advance(seconds));
    EXPECT_EQ(shown(world, bystander, "flash.amount"), 0);
    return shown(world, actor, parameter);
  }
  std::string events() {
    std::string text;
    for (const Event& event : world.events()) {
      EXPECT_EQ(event.actor, actor);
      EXPECT_EQ(event.user, 7U);
      text +=
          std::string(event.clip) +
          (event.kind == EventKind::ended ? " ended;" : " x" + std::to_string(event.count) + ";");
    }
    return text;
  }

  World world;
  Actor actor;
  Actor bystander;
};

constexpr float close = 1e-5F;
const std::string ramp_up = "flash.amount = { from = 0, to = 1, duration = 1 }\n";

TEST_F(Clips, DieEndsAfterExactly120StepsAndHolds) {
  start("use = ['die']");
  must(world.play(actor, "die"));
  for (int step = 1; step < 120; ++step) {
    ASSERT_NEAR(after(1.0 / 60, "dissolve.amount"), step / 120.0, close);
    ASSERT_EQ(events(), "");
  }
  EXPECT_EQ(after(1.0 / 60, "dissolve.amount"), 1);
  EXPECT_EQ(events(), "die ended;");
  EXPECT_FALSE(world.playing(actor, "die"));
  EXPECT_EQ(after(5, "dissolve.amount"), 1);
  EXPECT_EQ(events(), "");
}

TEST_F(Clips, TrackKeepsItsFirstAndLastValueUntilTheClipEnds) {
  start(
      "[clips.a]\nduration = 4\nflash.amount = { from = 0.2, to = 0.8, delay = 1, duration = 1 }");
  must(world.set(actor, "flash.amount", 0.1));
  must(world.play(actor, "a"));
  EXPECT_NEAR(after(0.5), 0.2, close);
  EXPECT_NEAR(after(1), 0.5, close);
  EXPECT_NEAR(after(2), 0.8, close);
  EXPECT_NEAR(after(0.5), 0.1, close);
}

TEST_F(Clips, AnEaseShapesTheSegmentThatArrivesAtItsKey) {
  start(
      "[clips.a]\nflash.amount = { keys = [[0, 0], [0.1, 0.6, 'out_quad'], [0.3, 1, 'step'], [0.7, "
      "0]] }");
  must(world.play(actor, "a"));
  EXPECT_NEAR(after(0.05), 0.6 * 0.75, close);
  EXPECT_NEAR(after(0.249), 0.6, close);
  EXPECT_NEAR(after(0.001), 1, close);
  EXPECT_NEAR(after(0.1), 0.75, close);
}

TEST_F(Clips, OvershootIsClamped) {
  start("[clips.a]\nflash.amount = { from = 0, to = 1, duration = 1, ease = 'in_out_back' }");
  must(world.play(actor, "a"));
  EXPECT_EQ(after(0.2), 0);
  EXPECT_EQ(after(0.6), 1);
}

TEST_F(Clips, LoopsInOneAdvanceAreOneEvent) {
  start("[clips.a]\nloops = 5\nyoyo = true\nhold = true\n" + ramp_up);
  must(world.set(actor, "flash.amount", 0.9));
  must(world.play(actor, "a"));
  EXPECT_NEAR(after(1.25), 0.75, close);
  EXPECT_NEAR(after(5), 0.25, close);
  EXPECT_EQ(events(), "a x3;");
  EXPECT_EQ(after(100), 0);
  EXPECT_EQ(events(), "a x1;a ended;");
}

TEST_F(Clips, TheMostLoopsAllowedAreAllCounted) {
  start("[clips.a]\nloops = 1000000000\nflash.amount = { from = 0, to = 1, duration = 0.25 }");
  must(world.play(actor, "a"));
  EXPECT_NEAR(after(249'999'999.875), 0.5, close);
  EXPECT_EQ(events(), "a x999999999;");
  EXPECT_EQ(after(0.25), 0);
  EXPECT_EQ(events(), "a ended;");
}

TEST_F(Clips, APlayHasItsOwnDelaySpeedAndValues) {
  start("[clips.a]\n" + ramp_up);
  must(world.play(actor, "a",
                  {.delay = 1, .speed = 4, .set = {{"flash.color", Color{0.5F, 0, 0}}}}));
  EXPECT_EQ(after(0.5, "flash.color"), 1);
  EXPECT_TRUE(world.playing(actor, "a"));
  EXPECT_NEAR(after(0.625), 0.5, close);
  EXPECT_EQ(shown(world, actor, "flash.color"), 0.5);
  EXPECT_EQ(shown(world, bystander, "flash.color"), 1);
  EXPECT_EQ(after(0.125, "flash.color"), 1);
  EXPECT_EQ(events(), "a ended;");
}

TEST_F(Clips, TheLaterStartWinsWhileItLasts) {
  start(
      "[clips.long]\nflash.amount = { from = 0, to = 1, duration = 10 }\n"
      "[clips.low]\nduration = 1\nflash.amount = 0.01\n[clips.high]\nduration = 0.5\nflash.amount "
      "= 0.99");
  must(world.play(actor, "low", {.delay = 2}));
  must(world.play(actor, "high", {.delay = 2}));
  must(world.play(actor, "long"));
  EXPECT_NEAR(after(1), 0.1, close);
  EXPECT_NEAR(after(1), 0.99, close);
  EXPECT_NEAR(after(0.5), 0.01, close);
  EXPECT_NEAR(after(1.5), 0.4, close);
  EXPECT_NEAR(after(1), 0.5, close);
}

TEST_F(Clips, RetriggerRestartsOrIsIgnored) {
  start("[clips.a]\n" + ramp_up + "[clips.b]\nretrigger = 'ignore'\n" + ramp_up);
  for (const auto& [clip, wanted] : {std::pair("a", 0.25), std::pair("b", 0.75)}) {
    must(world.play(actor, clip));
    must(world.play(actor, clip, {.delay = 0.5}));
    EXPECT_NEAR(after(0.25), 0.25, close);
    EXPECT_NEAR(after(0.5), wanted, close);
    EXPECT_EQ(after(1), 0);
    EXPECT_EQ(events(), clip + std::string(" ended;"));
  }
}

TEST_F(Clips, SeekMovesOneClipAndRaisesNoEvent) {
  start("use = ['die']\n[clips.a]\nloops = 3\n" + ramp_up);
  must(world.play(actor, "a", {.speed = 2}));
  must(world.play(actor, "die"));
  must(world.seek(actor, "a", 2.25));
  EXPECT_NEAR(after(0), 0.25, close);
  EXPECT_EQ(shown(world, actor, "dissolve.amount"), 0);
  must(world.seek(actor, "die", 99));
  EXPECT_EQ(after(0.125, "dissolve.amount"), 1);
  EXPECT_EQ(events(), "");
  EXPECT_EQ(after(0.25), 0);
  EXPECT_EQ(events(), "a ended;");
  EXPECT_TRUE(mentions(failure_of(world.seek(actor, "a", 0)), "not running"));
}

TEST_F(Clips, StopHoldsNothingAndRaisesNothing) {
  start("[clips.a]\nhold = true\n" + ramp_up);
  must(world.play(actor, "a"));
  must(world.play(actor, "a", {.delay = 2}));
  EXPECT_NEAR(after(0.5), 0.5, close);
  must(world.stop(actor, "a"));
  EXPECT_EQ(after(9), 0);
  EXPECT_EQ(events(), "");
}

TEST_F(Clips, AClipWithNoLengthEndsAtOnceOrLastsForever) {
  start(
      "[clips.on]\nhold = true\nflash.amount = 0.5\n[clips.stay]\nloops = 'forever'\nflash.amount "
      "= 0.75");
  must(world.play(actor, "on"));
  EXPECT_EQ(after(0), 0.5);
  EXPECT_EQ(events(), "on ended;");
  must(world.play(actor, "stay"));
  EXPECT_EQ(after(100), 0.75);
  EXPECT_EQ(events(), "");
  must(world.stop(actor));
  EXPECT_EQ(after(0), 0.5);
}

TEST_F(Clips, AFlashLimitCapsStrengthAndRateButNotTiming) {
  start(
      "use = ['hit']\n[clips.blink]\nloops = 'forever'\nflash.amount = { from = 0.4, to = 0, "
      "duration = 0.1 }");
  must(world.set_flash_limit(FlashLimit{.strength = 0.3F, .rate = 2}));
  int flashes = 0;
  for (int hit = 0; hit < 16; ++hit) {
    must(world.play(actor, "hit"));
    const float amount = shown(world, actor, "flash.amount");
    EXPECT_TRUE(amount == 0 || amount == 0.3F) << amount;
    flashes += amount > 0 ? 1 : 0;
    EXPECT_EQ(after(0.25), 0);
    EXPECT_EQ(events(), "hit ended;");
  }
  EXPECT_EQ(flashes, 8);
  must(world.play(actor, "blink"));
  for (int step = 0; step < 10; ++step) {
    EXPECT_NEAR(after(0.031), 0.2, 0.001);
  }
  must(world.set_flash_limit(std::nullopt));
  EXPECT_NEAR(after(0), 0.36, close);
}

TEST(Eases, MatchPennersFormulas) {
  using std::numbers::pi;
  const double t = 0.3;
  const double back = 1.70158;
  const std::map<std::string, double> wanted = {
      {"step", 0},
      {"smoothstep", 0.216},
      {"in_sine", 1 - std::cos(t * pi / 2)},
      {"out_sine", std::sin(t * pi / 2)},
      {"in_out_sine", (1 - std::cos(pi * t)) / 2},
      {"in_quad", 0.09},
      {"out_quad", 0.51},
      {"in_out_quad", 0.18},
      {"in_cubic", 0.027},
      {"out_cubic", 0.657},
      {"in_out_cubic", 0.108},
      {"in_quart", 0.0081},
      {"in_quint", 0.00243},
      {"in_expo", 1.0 / 128},
      {"out_expo", 0.875},
      {"in_out_expo", 1.0 / 32},
      {"in_circ", 1 - std::sqrt(0.91)},
      {"out_circ", std::sqrt(0.51)},
      {"in_back", (back + 1) * 0.027 - back * 0.09},
      {"in_out_back", 0.36 * ((back * 1.525 + 1) * 0.6 - back * 1.525) / 2},
      {"in_elastic", -std::sin((10 * t - 10.75) * 2 * pi / 3) / 128},
      {"out_elastic", std::sin((10 * t - 0.75) * 2 * pi / 3) / 8 + 1},
      {"in_out_elastic", -std::sin((20 * t - 11.125) * 2 * pi / 4.5) / 32},
      {"out_bounce", 7.5625 * 0.09}};
  const auto& names = detail::ease_names();
  ASSERT_EQ(names.size(), 33U);
  std::size_t compared = 0;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto ease = static_cast<detail::Ease>(i);
    EXPECT_EQ(detail::apply_ease(ease, 0), 0);
    EXPECT_EQ(detail::apply_ease(ease, 1), 1);
    if (names[i].starts_with("in_out")) {
      EXPECT_NEAR(detail::apply_ease(ease, 0.3F) + detail::apply_ease(ease, 0.7F), 1, close)
          << names[i];
    }
    if (wanted.contains(names[i])) {
      EXPECT_NEAR(detail::apply_ease(ease, 0.3F), wanted.at(names[i]), close) << names[i];
      ++compared;
    }
  }
  EXPECT_EQ(compared, wanted.size());
}

}  // namespace
}  // namespace actorfx::test
