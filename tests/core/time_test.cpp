#include "support/materials.hpp"

namespace actorfx::test {
namespace {

Material timed_material() {
  return material_of(R"(
    per_actor = ["flow.velocity", "flow.tiling"]
    effects.flow.velocity = [0.123, 0]
    clips.melt.dissolve.amount = { from = 0, to = 1, duration = 1 }
    clips.menu = { clock = "real", flash.amount = { from = 0, to = 1, duration = 20 } }
    clips.beat = { loops = 7, flow.amount = { from = 0, to = 1, duration = 0.3, ease = "in_quad" } }
  )");
}

TEST(Time, APhaseIsStillExactAfterADay) {
  for (const auto& [seconds, wanted] :
       {std::pair(86400.25, 0.23075), {3599.99, 0.79877}, {3600.01, 0.80123}}) {
    World world;
    const Actor actor = world.spawn(timed_material());
    must(world.advance(seconds));
    EXPECT_NEAR(shown(world, actor, "flow.scroll"), wanted, 0.001);
  }
}

TEST(Time, AWeekOldWorldPlaysLikeANewOne) {
  const Material material = timed_material();
  World young;
  World old;
  must(old.advance(7 * 86400));
  const Actor a = young.spawn(material);
  const Actor b = old.spawn(material);
  must(young.play(a, "melt"));
  must(old.play(b, "melt"));
  for (int step = 0; step < 144; ++step) {
    must(young.advance(1.0 / 144));
    must(old.advance(1.0 / 144));
    ASSERT_EQ(shown(young, a, "dissolve.amount"), shown(old, b, "dissolve.amount"));
    ASSERT_NEAR(shown(old, b, "flow.scroll"), 0.123 * (step + 1) / 144, 1e-6);
    ASSERT_EQ(young.events().size(), old.events().size());
  }
}

TEST(Time, AnyFrameRateGivesTheSameValuesAndEvents) {
  const auto run = [](int steps) {
    World world;
    const Actor actor = world.spawn(timed_material());
    must(world.set_time_scale(actor, 0.7));
    must(world.hit_stop(0.11));
    for (const char* clip : {"beat", "melt", "menu"}) {
      must(world.play(actor, clip, {.delay = 0.013}));
    }
    std::map<std::string, std::uint32_t> counts;
    for (int step = 0; step < steps; ++step) {
      must(world.advance(2.0 / steps));
      for (const Event& event : world.events()) {
        counts[std::string(event.clip) + (event.kind == EventKind::ended ? " ended" : "")] +=
            event.count;
      }
    }
    std::vector<float> values(world.values(actor, {}));
    world.values(actor, values);
    return std::pair(values, counts);
  };
  const auto jump = run(1);
  EXPECT_EQ(jump.second, (std::map<std::string, std::uint32_t>{{"beat", 4}, {"melt ended", 1}}));
  for (const int rate : {30, 60, 144}) {
    EXPECT_EQ(run(2 * rate), jump) << rate;
  }
}

TEST(Time, PauseAndScaleWorkOnEachLevelAndRealClipsRunThrough) {
  for (int level = 0; level < 3; ++level) {
    World world;
    const Material material = timed_material();
    const Actor actor = world.spawn(material, {.group = {5}});
    const Actor other = world.spawn(material, {.group = {level == 2 ? 5U : 0U}});
    const auto control = [&](bool paused, double scale) {
      if (level == 0) {
        world.set_paused(paused);
        must(world.set_time_scale(scale));
      } else if (level == 1) {
        world.set_paused(Group{5}, paused);
        must(world.set_time_scale(Group{5}, scale));
      } else {
        must(world.set_paused(actor, paused));
        must(world.set_time_scale(actor, scale));
      }
    };
    must(world.play(actor, "melt"));
    must(world.play(actor, "menu"));
    must(world.advance(0.25));
    control(true, 1);
    must(world.advance(10));
    control(false, 0.5);
    must(world.advance(0.5));
    EXPECT_NEAR(shown(world, actor, "dissolve.amount"), 0.5, 1e-6);
    EXPECT_NEAR(shown(world, actor, "flash.amount"), 10.75 / 20, 1e-6);
    EXPECT_NEAR(shown(world, other, "flow.scroll"), level == 0 ? 0.123 * 0.5 : 0.123 * 10.75 - 1,
                1e-6);
  }
}

TEST(Time, HitStopsOverlapAndEndWithinAFrame) {
  World world;
  const Actor actor = world.spawn(timed_material());
  must(world.play(actor, "melt"));
  must(world.set_time_scale(0.5));
  must(world.set_time_scale(Group{}, 0.5));
  must(world.hit_stop(actor, 0.3));
  must(world.hit_stop(actor, 0.1));
  must(world.hit_stop(Group{}, 0.2));
  must(world.advance(0.25));
  EXPECT_EQ(shown(world, actor, "dissolve.amount"), 0);
  must(world.advance(0.45));
  EXPECT_NEAR(shown(world, actor, "dissolve.amount"), 0.4 * 0.25, 1e-6);
}

TEST(Time, ChangingARateOrATilingMakesNoJump) {
  World world;
  const Actor actor = world.spawn(timed_material());
  must(world.advance(2));
  must(world.set(actor, "flow.velocity", Vec2{-0.5F, 0}));
  must(world.set(actor, "flow.tiling", 1.5));
  EXPECT_NEAR(shown(world, actor, "flow.scroll"), 0.246, 1e-6);
  must(world.advance(1));
  EXPECT_NEAR(shown(world, actor, "flow.scroll"), 0.246 - 0.75 + 1, 1e-6);
  must(world.set(actor, "flow.scroll", Vec2{2.25F, 0}));
  EXPECT_EQ(shown(world, actor, "flow.scroll"), 0.25);
}

TEST(Time, ATilingThatFollowsAnotherMakesNoJumpEither) {
  World world;
  const Actor actor = world.spawn(material_of(R"(
    per_actor = ["flow.tiling"]
    effects.under = { effect = "flow", velocity = [0.1, 0], tiling = { follow = "flow.tiling" } })"));
  must(world.advance(2));
  must(world.set(actor, "flow.tiling", 3));
  must(world.advance(1));
  EXPECT_NEAR(shown(world, actor, "under.scroll"), 0.2 + 0.3, 1e-6);
}

TEST(Time, ALargeCrowdOfWaitingLoopingAndVerySlowPlaysFollowsTheFormula) {
  const Material material = material_of(
      "clips.rise = { loops = 'forever', flash.amount = { from = 0, to = 1, duration = 1 } }");
  constexpr int crowd = 1500;
  // No frame falls on the end of a loop. The slowest loops last for years.
  const auto delay = [](int i) { return i % 3 == 0 ? 0.0013 : i % 97 / 50.0 + 0.0013; };
  const auto speed = [](int i) { return i % 100 == 0 ? 1e-8 : 1 + i % 2; };
  World world;
  std::vector<Actor> actors;
  for (int i = 0; i < crowd; ++i) {
    actors.push_back(world.spawn(material));
    must(world.set(actors[i], "flash.amount", 0.25));
    must(world.play(actors[i], "rise", {.delay = delay(i), .speed = speed(i)}));
  }
  double now = 0;
  for (const double step : {0.1, 0.1, 0.4, 0.5, 0.7, 0.1, 4e7, 0.1}) {
    must(world.advance(step));
    now += step;
    for (int i = 0; i < crowd; ++i) {
      const double expected = now < delay(i) ? 0.25 : std::fmod((now - delay(i)) * speed(i), 1);
      ASSERT_NEAR(must(world.get(actors[i], "flash.amount"))[0], expected, 1e-5)
          << "actor " << i << " at " << now;
    }
  }
}

TEST(Time, EventsComeOldestFirst) {
  World world;
  const Material material = timed_material();
  for (std::uint64_t i = 0; i < 100; ++i) {
    const std::uint64_t rank = i * 37 % 100;
    must(world.play(world.spawn(material, {.user = rank}), "melt",
                    {.delay = 0.001 * static_cast<double>(rank)}));
  }
  must(world.advance(3));
  ASSERT_EQ(world.events().size(), 100U);
  std::uint64_t rank = 0;
  for (const Event& event : world.events()) {
    EXPECT_EQ(event.user, rank++);
    must(world.despawn(event.actor));
  }
  EXPECT_EQ(world.actor_count(), 0U);
}

}  // namespace
}  // namespace actorfx::test
