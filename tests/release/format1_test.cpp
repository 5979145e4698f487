// The files of tests/fixtures/format1 never change: every later release must open them like this.

#include "actorfx/io/load.hpp"
#include "io/disk.hpp"
#include "scene/bake.hpp"
#include "support/canvas.hpp"

namespace actorfx::test {
namespace {

std::string fixture(const char* name) {
  return std::string(ACTORFX_SOURCE_DIR "/tests/fixtures/format1/") + name;
}

TEST(Format1, TheMaterialAndItsEffectDraw) {
  Canvas canvas({4, 4});
  const Actor actor = canvas.world.spawn(must(load_material(fixture("hero.fx.toml"))));
  must(canvas.world.play(actor, "fade_out"));
  must(canvas.world.play(actor, "paint"));
  must(canvas.world.advance(2));
  const Image wanted = image_of(4, 4, [](int x, int y) {
    const int unpainted = x < 2 ? 0 : 255;
    return y < 2 ? Rgba{} : Rgba{unpainted, unpainted, 255, 255};
  });
  EXPECT_TRUE(near(canvas.picture({{actor, blank(4, 4), corner_at(0, 0)}}), wanted));
}

TEST(Format1, TheSceneRenders) {
  detail::Disk disk;
  auto bake =
      must(detail::Bake::plan({.input = fixture("duel.scene.toml")}, {.reader = disk.reader()}));
  must(bake.prepare(shared_device()));
  // The second actor's clock stands at 0.05 s, a quarter of the way through its hit.
  const Image wanted = image_of(8, 4, [](int x, int) {
    const int red = x < 1 ? 0 : 255;
    return x < 4 ? Rgba{red, 0, 255 - red, 255} : Rgba{0, level(0.75), 0, level(0.8)};
  });
  EXPECT_TRUE(near(must(bake.draw_at(1)), wanted));
}

// It was saved 1.125 s after these calls, just as b began a hit-stop of 0.875 s:
//   a: user 11, fade_out, flow.velocity (0.125, 0)
//   b: user 22, in a group at half speed, pulse at speed 2 in dark red, fade_out after 1 s
//   a third actor, despawned
TEST(Format1, TheSavedStateCarriesOn) {
  const Material material = must(load_material(fixture("hero.fx.toml")));
  const std::string saved = must(detail::Disk().bytes(fixture("world.state")));
  World world;
  must(world.restore(std::as_bytes(std::span(saved)), {&material, 1}));
  const Actor a{0, 1};
  const Actor b{1, 1};
  EXPECT_EQ(world.actor_count(), 2U);
  EXPECT_NEAR(shown(world, a, "ash.amount"), 0.0625, 1e-6);
  EXPECT_NEAR(shown(world, a, "flow.scroll"), 0.125 * 1.125, 1e-6);
  EXPECT_NEAR(shown(world, b, "flash.amount"), 0.8 * 0.25, 1e-6);
  EXPECT_EQ(shown(world, b, "flash.color"), 0.5);

  must(world.advance(4.875));
  EXPECT_EQ(shown(world, a, "ash.amount"), 1);
  EXPECT_NEAR(shown(world, b, "ash.amount"), (5.125 / 2 - 2) / 2, 1e-6);
  std::string events;
  for (const Event& event : world.events()) {
    events += std::to_string(event.user) + " " + std::string(event.clip) +
              (event.kind == EventKind::ended ? " ended, " : " looped, ");
  }
  EXPECT_EQ(events, "22 pulse looped, 11 fade_out ended, 22 pulse ended, ");
  EXPECT_EQ(world.spawn(material), (Actor{2, 2}));
}

}  // namespace
}  // namespace actorfx::test
