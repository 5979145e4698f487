#include <cmath>

#include "support/materials.hpp"

namespace actorfx::test {
namespace {

TEST(World, AReusedSlotStartsCleanAndRefusesTheOldHandle) {
  World world;
  const Material material = material_of("use = ['hit', 'die']");
  const Actor old = world.spawn(material);
  must(world.play(old, "hit"));
  must(world.set(old, "dissolve.amount", 0.5));
  must(world.set_paused(old, true));
  must(world.despawn(old));
  const Actor fresh = world.spawn(material);
  ASSERT_EQ(fresh.index, old.index);
  EXPECT_FALSE(world.alive(old));
  EXPECT_FALSE(world.alive({}));
  for (const Status& status : {world.play(old, "hit"), world.set(old, "flash.amount", 1),
                               world.stop(old), world.despawn(old), world.hit_stop(old, 1),
                               world.seek(old, "hit", 0), world.stop(old, {.fade = 1})}) {
    EXPECT_TRUE(mentions(failure_of(status), "despawned"));
  }
  EXPECT_EQ(shown(world, fresh, "flash.amount"), 0);
  must(world.play(fresh, "die"));
  must(world.advance(0.5));
  EXPECT_NEAR(shown(world, fresh, "dissolve.amount"), 0.25, 1e-6);
}

TEST(World, BadCallsSayWhyAndChangeNothing) {
  World world;
  const Actor actor = world.spawn(material_of("use = ['hit']\nper_actor = ['flow.velocity']"));
  const auto before = world.save();
  const std::pair<Status, const char*> calls[] = {
      {world.play(actor, "hti"), "Did you mean \"hit\""},
      {world.set(actor, "flash.color", Color{}), "per_actor = [\"flash.color\"]"},
      {world.set(actor, "flash.amuont", 1), "Did you mean \"amount\""},
      {world.set(actor, "flow.blend", 1), "cannot be per actor"},
      {world.set(actor, "flash.amount", Color{}), "Pass a number"},
      {world.set(actor, "flash.amount", NAN), "NaN"},
      {world.play(actor, "hit", {.set = {{"flash.amount", INFINITY}}}), "NaN or infinity"},
      {world.play(actor, "hit", {.set = {{"flow.velocity", 1}}}), "is a rate"},
      {world.play(actor, "hit", {.speed = 0}), "above 0"},
      {world.play(actor, "hit", {.delay = NAN}), "finite"},
      {world.advance(-1), "0 or more"},
      {world.advance(NAN), "finite"},
      {world.set_time_scale(actor, NAN), "finite"},
      {world.hit_stop(INFINITY), "finite"},
      {world.set_flash_limit(FlashLimit{.strength = NAN}), "out of range"}};
  for (const auto& [status, part] : calls) {
    EXPECT_TRUE(mentions(failure_of(status), part));
  }
  EXPECT_EQ(world.save(), before);
}

TEST(World, ValuesAreAmountsThenOtherSlotsThenPhasesThenTheSeed) {
  World world;
  const Material material =
      material_of("per_actor = ['flash.color']\neffects.flow.velocity = [0.25, -0.25]");
  const Actor first = world.spawn(material);
  const Actor second = world.spawn(material);
  must(world.set(first, "flash.amount", 1.4));
  must(world.set(first, "flash.color", Vec3{2, -1, 0.5F}));
  must(world.advance(1));
  std::vector<float> values(world.values(first, {}));
  world.values(first, values);
  EXPECT_EQ(values, (std::vector<float>{0, 1, 2, 0, 0.5F, 1, 0.25F, 0.75F, 0, 0}));
  world.values(second, values);
  EXPECT_GT(values.back(), 0);
}

TEST(Reload, KeepsActorsClipsAndSetValues) {
  const Material before = material_of(R"(
    use = ["hit", "die"]
    per_actor = ["flash.color", "dissolve.edge_width"]
    effects.flow.velocity = [0.1, 0])");
  const Material after = material_of(R"(
    per_actor = ["flash.color", "dissolve.edge_width", "dissolve.edge_glow"]
    effects.dissolve.edge_width = 0.3
    effects.flow.velocity = [0.2, 0]
    clips.added.flash.amount = { from = 1, to = 0, duration = 1 }
    clips.die.dissolve.amount = { from = 0, to = 1, duration = 4 })");
  World world;
  const Actor actor = world.spawn(before, {.user = 9});
  const Actor other = world.spawn(material_of("use = ['die']"));
  must(world.play(other, "die"));
  must(world.play(actor, "die", {.speed = 2}));
  must(world.set(actor, "flash.color", Color{0.5F, 0, 0}));
  must(world.advance(0.5));
  must(world.play(actor, "hit"));
  world.replace_material(before, after);

  EXPECT_NEAR(shown(world, actor, "dissolve.amount"), 0.25, 1e-6);
  EXPECT_EQ(shown(world, actor, "flash.color"), 0.5);
  EXPECT_EQ(shown(world, actor, "dissolve.edge_width"), 0.3F);
  EXPECT_EQ(shown(world, actor, "flash.amount"), 0);
  must(world.play(actor, "added", {.delay = 9}));
  must(world.advance(1));
  EXPECT_NEAR(shown(world, actor, "flow.scroll"), 0.05 + 0.2, 1e-6);
  EXPECT_NEAR(shown(world, other, "dissolve.amount"), 0.75, 1e-6);
  must(world.stop(other));
  must(world.advance(0.5));
  ASSERT_EQ(world.events().size(), 1U);
  EXPECT_EQ(world.events()[0].clip, "die");
  EXPECT_EQ(world.events()[0].user, 9U);
}

TEST(SavedState, OpensInAnotherWorldThatHasTheMaterial) {
  const char* text = "use = ['die']\neffects.flow.velocity = [0.1, 0]";
  World world;
  const Actor actor = world.spawn(material_of(text));
  must(world.play(actor, "die"));
  must(world.advance(0.5));
  const auto saved = world.save();

  World other;
  EXPECT_TRUE(mentions(failure_of(other.restore(saved)),
                       "test.fx.toml: the saved state needs this material"));
  const Material renamed = must(parse_material(text, "moved/elsewhere.fx.toml"));
  const Material edited = material_of("use = ['hit', 'die']\neffects.flow.velocity = [0.1, 0]");
  for (const Material& material : {renamed, edited}) {
    World fresh;
    must(fresh.restore(saved, {&material, 1}));
    must(fresh.advance(0.5));
    EXPECT_NEAR(shown(fresh, actor, "dissolve.amount"), 0.5, 1e-6);
    EXPECT_NEAR(shown(fresh, actor, "flow.scroll"), 0.1, 1e-6);
  }
}

TEST(SavedState, DamageIsRefusedOrHarmless) {
  World world;
  const Material material = material_of(R"(
    use = ["hit", "die"]
    per_actor = ["flash.color", "flow.velocity"]
    clips.walk = { loops = "forever", yoyo = true, markers = [[0, "a"], [0.01, "b"], [0.02, "c"]] })");
  const Actor actor = world.spawn(material, {.group = {3}});
  must(world.set(actor, "flow.velocity", 1));
  must(world.play(actor, "die"));
  must(world.stop(actor, {.fade = 1}));
  must(world.play(actor, "walk"));
  must(world.play(actor, "walk", {.delay = 0.02, .reverse = true}));
  must(world.despawn(world.spawn(material)));
  must(world.play(actor, "hit", {.speed = 2, .set = {{"flash.color", Color{}}}}));
  must(world.hit_stop(actor, 1));
  const auto saved = world.save();
  for (std::size_t size = 0; size < saved.size(); ++size) {
    ASSERT_TRUE(mentions(failure_of(world.restore({saved.data(), size})), "damaged"));
  }
  EXPECT_EQ(world.save(), saved);
  for (std::size_t at = 0; at < saved.size(); ++at) {
    auto damaged = saved;
    damaged[at] ^= std::byte{0xff};
    World victim;
    if (victim.restore(damaged, {&material, 1}) && victim.advance(0.05) && victim.alive(actor)) {
      const float amount = shown(victim, actor, "flash.amount");
      ASSERT_TRUE(amount >= 0 && amount <= 1) << at;
      must(victim.despawn(actor));
      must(victim.restore(victim.save()));
    }
  }
}

}  // namespace
}  // namespace actorfx::test
