// The files of tests/fixtures/format2 never change: every later release must open them like this.

#include "actorfx/io/load.hpp"
#include "io/disk.hpp"
#include "support/materials.hpp"

namespace actorfx::test {
namespace {

// It was saved 1 s after these calls, made when the world was 0.5 s old, just as a began ice
// backwards and b a hit-stop of 1 s:
//   a: user 11, glow in dark red, stopped with a fade of 4 s
//   b: user 22, in a group at half speed, flow.velocity (0.125, 0), flatten, arrive after 2 s
//   a third actor, despawned; and the empty group 9, paused
TEST(Format2, TheSavedStateCarriesOn) {
  const std::string folder = ACTORFX_SOURCE_DIR "/tests/fixtures/format2/";
  const Material material = must(load_material(folder + "hero.fx.toml"));
  const std::string saved = must(detail::Disk().bytes(folder + "world.state"));
  World world;
  must(world.restore(std::as_bytes(std::span(saved)), {&material, 1}));
  const Actor a{0, 1};
  const Actor b{1, 1};
  const Actor late = world.spawn(material, {.group = {9}});
  EXPECT_EQ(late, (Actor{2, 2}));
  std::string events;
  const auto advance = [&](double seconds) {
    must(world.advance(seconds));
    for (const Event& event : world.events()) {
      events += std::to_string(event.user) + " " + std::string(event.clip) + " " +
                std::string(event.kind == EventKind::marker ? event.marker : "ended") + ", ";
    }
  };

  advance(2);
  EXPECT_NEAR(shown(world, a, "tint.amount"), 0.5, 1e-6);
  EXPECT_NEAR(shown(world, a, "flash.amount"), 0.8 * 0.25, 1e-6);
  EXPECT_NEAR(shown(world, a, "flash.color"), 1 - 0.5 * 0.25, 1e-6);
  EXPECT_NEAR(shown(world, a, "flow.scroll"), 0.25 * 3, 1e-6);
  EXPECT_NEAR(shown(world, b, "flow.scroll"), 0.125 * (3 - 1) / 2, 1e-6);
  EXPECT_EQ(shown(world, b, "squash.amount"), 1);
  EXPECT_EQ(shown(world, late, "flow.scroll"), 0);

  advance(4);
  EXPECT_EQ(shown(world, b, "squash.amount"), 0);
  EXPECT_EQ(events, "11 ice solid, 11 ice crack, 11 ice drip, 11 ice ended, 22 arrive ended, ");
}

}  // namespace
}  // namespace actorfx::test
