// What crowds and misuse cost, in bytes, or at sizes that quadratic work could not get through.

#include <malloc.h>

#include "core/world/value_reader.hpp"
#include "support/materials.hpp"

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define HAS_SANITIZER_HEAP
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" std::size_t __sanitizer_get_current_allocated_bytes();
#endif
#endif

namespace actorfx::test {
namespace {

/// All that is allocated, the spare room of arrays included.
double heap_bytes() {
#ifdef HAS_SANITIZER_HEAP
  return static_cast<double>(__sanitizer_get_current_allocated_bytes());
#else
  const auto heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
#endif
}

TEST(Load, AnIdleActorIsSmallWhateverItsMaterialHoldsAndItHasPlayed) {
  const Material material = material_of(fifteen_presets);
  for (const int count : {4097, 6000, 8193}) {
    std::vector<Actor> actors(count);
    World world;
    must(world.despawn(world.spawn(material)));
    const double before = heap_bytes();
    const auto bytes_each = [&] { return (heap_bytes() - before) / count; };
    for (Actor& actor : actors) {
      actor = world.spawn(material);
    }
    EXPECT_GE(bytes_each(), 32);
    EXPECT_LE(bytes_each(), 64);
    const PlayOptions options{.delay = 0.1, .speed = 2, .set = {{"select.color", Color{1, 0, 0}}}};
    for (const Actor actor : actors) {
      must(world.play(actor, "crit", options));
      must(world.play(actor, "teleport"));
      must(world.play(actor, "spawn", {.delay = 1}));
    }
    for (const double seconds : {0.2, 3.0, 0.01}) {
      must(world.advance(seconds));
    }
    EXPECT_LE(bytes_each(), 64);
    for (const Actor actor : actors) {
      must(world.set(actor, "select.color", Color{0, 1, 0}));
    }
    EXPECT_LE(bytes_each(), 96);
  }
}

TEST(Load, ASavedActorIsNoLargerForItsIdleEffects) {
  const auto bytes_an_actor = [](const char* text) {
    const Material material = material_of(text);
    World world;
    world.spawn(material);
    const std::size_t before = world.save().size();
    for (int i = 0; i < 100; ++i) {
      must(world.play(world.spawn(material), "hit"));
      must(world.advance(0.013));
    }
    must(world.restore(world.save()));
    return world.save().size() - before;
  };
  EXPECT_EQ(bytes_an_actor(fifteen_presets), bytes_an_actor("use = ['hit', 'die']"));
}

TEST(Load, ReadingAnIdleActorPutsNoValuesTogether) {
  World world;
  const Actor actor = world.spawn(material_of(fifteen_presets), {.seed = 5});
  const auto read = [&] {
    detail::ActorValues values;
    EXPECT_TRUE(detail::ValueReader().read(detail::Access::state(world), actor, values));
    EXPECT_EQ(values.seed, 5U);
    return values.values != nullptr;
  };
  EXPECT_FALSE(read());
  must(world.set(actor, "select.color", Color{1, 0, 0}));
  must(world.play(actor, "hit", {.delay = 1}));
  EXPECT_FALSE(read());
  must(world.advance(1.1));
  EXPECT_TRUE(read());
  must(world.advance(1));
  EXPECT_FALSE(read());
  must(world.set(actor, "flash.amount", 1));
  EXPECT_TRUE(read());
}

TEST(Load, AHundredThousandDelayedPlaysOnOneActorAllRunInOrder) {
  constexpr int plays = 100'000;
  World world;
  const Actor actor = world.spawn(material_of("use = ['hit', 'die']"));
  for (int i = 0; i < plays; ++i) {
    must(world.play(actor, "hit", {.delay = 1.0 + i * 7919 % plays}));
  }
  must(world.play(actor, "die", {.delay = 5}));
  must(world.stop(actor, "die"));
  must(world.restore(world.save()));
  must(world.advance(plays / 2.0 + 0.05));
  EXPECT_EQ(world.events().size(), plays / 2U - 1);
  EXPECT_NEAR(shown(world, actor, "flash.amount"), 0.75, 1e-6);
  must(world.advance(plays));
  EXPECT_EQ(world.events().size(), plays / 2U + 1);
  EXPECT_FALSE(world.playing(actor, "hit"));
}

TEST(Load, AGroupThatIsEmptyAndRunsNormallyCostsNothing) {
  const Material material = material_of("use = ['die']");
  World world;
  must(world.despawn(world.spawn(material)));
  world.set_paused(Group{1}, true);
  const std::size_t saved = world.save().size();
  const double before = heap_bytes();
  for (std::uint32_t id = 2; id < 100'000; ++id) {
    const Actor actor = world.spawn(material, {.group = {id}});
    must(id % 3 == 0 ? world.hit_stop(Group{id}, 0.03) : world.hit_stop(actor, 0.03));
    must(world.despawn(actor));
    world.set_paused(Group{id + 1'000'000}, false);
    must(world.advance(0.01));
  }
  must(world.advance(1));
  EXPECT_LT(heap_bytes() - before, 16'000);
  EXPECT_EQ(world.save().size(), saved);

  const Actor late = world.spawn(material, {.group = {1}});
  must(world.play(late, "die"));
  must(world.advance(1));
  EXPECT_EQ(shown(world, late, "dissolve.amount"), 0);
}

TEST(Load, AGroupsControlsReachItsOwnActorsAndVisitNoOthers) {
  constexpr std::uint32_t groups = 200'000;
  const Material material = material_of("use = ['die']");
  World world;
  for (std::uint32_t id = 1; id <= groups; ++id) {
    const Actor actor = world.spawn(material, {.group = {id}});
    must(world.set_time_scale(actor, 0.5));
    must(world.set_time_scale(Group{id}, 1 + id % 2));
  }
  for (const std::uint32_t index : {0U, groups - 1}) {
    must(world.play({index, 1}, "die"));
  }
  must(world.advance(1));
  EXPECT_NEAR(shown(world, {0, 1}, "dissolve.amount"), 0.5, 1e-6);
  EXPECT_NEAR(shown(world, {groups - 1, 1}, "dissolve.amount"), 0.25, 1e-6);
}

TEST(Misuse, ATimestampForAFramesTimeIsRefusedAndTheClockRunsOn) {
  World world;
  const Actor actor = world.spawn(material_of("use = ['die']"));
  must(world.play(actor, "die"));
  const auto before = world.save();
  for (const double seconds : {3.3e9, 1.7e12, 1e300}) {
    EXPECT_TRUE(mentions(failure_of(world.advance(seconds)), "not a timestamp"));
  }
  EXPECT_EQ(world.save(), before);
  must(world.advance(1));
  EXPECT_NEAR(shown(world, actor, "dissolve.amount"), 0.5, 1e-6);

  must(world.advance(1.7e9));
  EXPECT_TRUE(mentions(failure_of(world.advance(1.7e9)), "100 years"));
  must(world.set_time_scale(1000));
  EXPECT_TRUE(mentions(failure_of(world.advance(1.7e6)), "100 years"));
}

/// As the header says of Actor: that is what lets a handle outlast a restore into a new world.
TEST(Misuse, AHandleOfAnotherWorldIsRefusedOnlyWhereItNamesNoActor) {
  const Material material = material_of("use = ['hit']");
  World first;
  World second;
  const Actor twin = first.spawn(material);
  const Actor stranger = first.spawn(material);
  EXPECT_EQ(second.spawn(material), twin);
  EXPECT_TRUE(mentions(failure_of(second.play(stranger, "hit")), "not of this world"));
}

TEST(Reader, LeavesNothingOfOneActorForTheNext) {
  const Material material = material_of("use = ['hit', 'die', 'select']");
  const detail::MaterialData& data = detail::Access::data(material);
  World world;
  // Each mix of the three clips, as `hit` and `die` are read by a shorter way than `select`.
  std::array<Actor, 8> actors;
  for (std::size_t mix = 0; mix < actors.size(); ++mix) {
    actors[mix] = world.spawn(material);
    for (std::size_t clip = 0; clip < 3; ++clip) {
      must((mix >> clip & 1U) != 0 ? world.play(actors[mix], data.clips[clip].name) : Status());
    }
    must(world.advance(0.01));
  }
  detail::ValueReader reader;
  for (const Actor before : actors) {
    for (const Actor actor : std::span(actors).subspan(1)) {
      detail::ActorValues read;
      ASSERT_TRUE(reader.read(detail::Access::state(world), before, read));
      ASSERT_TRUE(reader.read(detail::Access::state(world), actor, read));
      std::vector<float> wanted(data.value_count + 2);
      world.values(actor, wanted);
      wanted.resize(data.value_count);
      EXPECT_EQ(read.active, data.active_instances(wanted.data()));
      EXPECT_EQ(std::vector(read.values, read.values + data.value_count), wanted);
    }
  }
}

}  // namespace
}  // namespace actorfx::test
