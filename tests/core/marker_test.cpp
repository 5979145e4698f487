#include "support/materials.hpp"

namespace actorfx::test {
namespace {

class Markers : public testing::Test {
 protected:
  void start(const std::string& options, const PlayOptions& play = {}) {
    world = World();
    actor = world.spawn(material_of("[clips.a]\n" + options), {.user = 7});
    must(world.play(actor, "a", play));
  }
  /// The events of one advance, as "crack, step x3, ended".
  std::string during(double seconds) {
    must(world.advance(seconds));
    std::string text;
    for (const Event& event : world.events()) {
      EXPECT_TRUE(event.actor == actor && event.user == 7 && event.clip == "a");
      EXPECT_EQ(event.marker.empty(), event.kind != EventKind::marker);
      text += text.empty() ? "" : ", ";
      text += event.kind == EventKind::marker  ? event.marker
              : event.kind == EventKind::ended ? "ended"
                                               : "looped";
      text += event.count == 1 ? "" : " x" + std::to_string(event.count);
    }
    return text;
  }

  World world;
  Actor actor;
};

constexpr const char* three_markers = "markers = [[0, 'first'], [0.25, 'crack'], [1, 'last']]\n";

TEST_F(Markers, EachIsRaisedOnceInTheFrameThatReachesIt) {
  for (const int rate : {24, 30, 60, 144}) {
    start(three_markers, {.delay = 0.5});
    const int crack = (3 * rate + 3) / 4;  // The first frame at or after 0.75 s.
    for (int frame = 1; frame <= 2 * rate; ++frame) {
      const char* wanted = frame == rate / 2       ? "first"
                           : frame == crack        ? "crack"
                           : frame == 3 * rate / 2 ? "last, ended"
                                                   : "";
      ASSERT_EQ(during(1.0 / rate), wanted) << frame << " at " << rate;
    }
  }
  start(three_markers);
  EXPECT_EQ(during(5), "first, crack, last, ended");
}

TEST_F(Markers, BackwardsTheyComeInTheOtherOrderAtTheSpeedOfThePlay) {
  start(three_markers, {.speed = 2, .reverse = true});
  EXPECT_EQ(during(0.374), "last");
  EXPECT_EQ(during(0.001), "crack");
  EXPECT_EQ(during(1), "first, ended");
}

TEST_F(Markers, ThePassesOfOneAdvanceAreOneEvent) {
  start("loops = 1000000000\nduration = 1\nmarkers = [[0.25, 'step']]");
  EXPECT_EQ(during(3.5), "looped x3, step x4");
  EXPECT_EQ(during(0.6), "looped");
  EXPECT_EQ(during(2e9), "looped x999999995, step x999999996, ended");
}

TEST_F(Markers, AYoyoPassesThemBothWaysAndItsEndsOnce) {
  start(std::string("yoyo = true\nloops = 2\n") + three_markers);
  EXPECT_EQ(during(1.5), "first, crack, last");
  EXPECT_EQ(during(0.25), "crack");
  EXPECT_EQ(during(9), "first, looped, last, crack x2, ended");
}

TEST_F(Markers, SeekingStoppingAndRestartingRaiseNoneThatWereNotPassed) {
  start(three_markers);
  EXPECT_EQ(during(0), "first");
  must(world.seek(actor, "a", 0.5));
  EXPECT_EQ(during(0.25), "");
  must(world.seek(actor, "a", 0.125));
  must(world.play(actor, "a", {.delay = 0.5}));
  EXPECT_EQ(during(0.625), "crack, first");
  must(world.stop(actor));
  EXPECT_EQ(during(9), "");
  start("markers = [[0.5, 'middle'], [1, 'last']]");
  must(world.seek(actor, "a", 1));
  EXPECT_EQ(during(9), "");
}

TEST_F(Markers, TurningRoundPassesThemAgain) {
  start(three_markers);
  EXPECT_EQ(during(0.5), "first, crack");
  must(world.play(actor, "a", {.reverse = true}));
  EXPECT_EQ(during(0.5), "crack, first, ended");
}

TEST_F(Markers, AClipWithNoLengthRaisesThemOnce) {
  start("loops = 'forever'\nmarkers = [[0, 'on']]");
  EXPECT_EQ(during(1), "on");
  EXPECT_EQ(during(1), "");
}

TEST_F(Markers, ARestoreNeitherLosesNorRepeatsOne) {
  start(three_markers);
  must(world.restore(world.save()));
  EXPECT_EQ(during(0.25), "first, crack");
  must(world.restore(world.save()));
  EXPECT_EQ(during(1), "last, ended");
}

TEST(MarkerFormat, MistakesAreNamedAndAnEffectMayStillBeCalledMarkers) {
  const std::pair<const char*, const char*> mistakes[] = {
      {"markers = [0.4, 'crack']", "[[0.4, \"name\"]]"},
      {"markers = [[0.4, '']]", "not a marker"},
      {"markers = [[-1, 'a']]", "a time cannot be -1"},
      {"markers = [[1, 'a'], [0.5, 'b']]", "in order of time"},
      {"markers = { crack = 0.4 }", "[[0.4, \"name\"]]"},
      {"marker = []", "Did you mean \"markers\""}};
  for (const auto& [line, part] : mistakes) {
    const std::string message =
        failure_of(parse_material("[clips.a]\n" + std::string(line), "a.fx.toml"));
    EXPECT_TRUE(mentions(message, "a.fx.toml:2"));
    EXPECT_TRUE(mentions(message, part));
  }
  World world;
  const Actor actor = world.spawn(material_of(
      "effects.markers.effect = 'flash'\nclips.a = { duration = 1, markers.amount = 0.5 }"));
  must(world.play(actor, "a"));
  EXPECT_EQ(shown(world, actor, "markers.amount"), 0.5);
}

}  // namespace
}  // namespace actorfx::test
