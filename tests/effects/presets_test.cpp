#include "effects/look.hpp"

namespace actorfx::test {
namespace {

const Material& merged_presets() {
  static const Material merged = material_of(all_presets());
  return merged;
}

class EveryPreset : public testing::TestWithParam<std::string> {};

TEST_P(EveryPreset, LooksTheSameAloneAndMergedWithAll) {
  const Material alone = material_of("use = ['" + GetParam() + "']");
  EXPECT_TRUE(alone.warnings().empty());
  const Image plain = look("", figure(), {.padding = 14});
  bool shows = false;
  for (const double time : {0.1, 0.45, 0.8, 2.7}) {
    const Shot shot{.padding = 14, .time = time, .clip = GetParam()};
    const Image wanted = look(alone, figure(), shot);
    EXPECT_TRUE(near(look(merged_presets(), figure(), shot), wanted)) << "At " << time;
    shows = shows || !near(wanted, plain, 40);
  }
  EXPECT_TRUE(shows);
}

INSTANTIATE_TEST_SUITE_P(Builtin, EveryPreset, testing::ValuesIn(preset_names()),
                         [](const auto& test) { return test.param; });

TEST(Presets, AllPlayTogetherOnOneActor) {
  Canvas canvas({96, 48});
  const SpriteFrame frame = canvas.upload(figure());
  const Actor busy = canvas.world.spawn(merged_presets());
  const Actor idle = canvas.world.spawn(merged_presets());
  for (const std::string& name : preset_names()) {
    must(canvas.world.play(busy, name));
  }
  must(canvas.world.advance(0.4));
  const Image got =
      canvas.picture({{busy, frame, corner_at(12, 14)}, {idle, frame, corner_at(60, 14)}});
  EXPECT_EQ(canvas.sprites.stats().draw_calls, 1U);
  EXPECT_NE(covered_by(crop(got, {0, 0, 48, 48})), Rect{});
  EXPECT_TRUE(near(crop(got, {60, 14, 24, 20}), look("", figure()), 0));
}

TEST(Presets, ThoseThatStayAreUndoneByOneAmount) {
  Canvas canvas({24, 20});
  const SpriteFrame frame = canvas.upload(figure());
  const Image plain = canvas.picture({{{}, frame, corner_at(0, 0)}});
  for (const std::string name : {"burn", "digitize", "freeze", "petrify", "teleport"}) {
    const Actor actor = canvas.world.spawn(merged_presets());
    must(canvas.world.play(actor, name));
    must(canvas.world.advance(5));
    const bool stands = name == "freeze" || name == "petrify";
    const Image held = canvas.picture({{actor, frame, corner_at(0, 0)}});
    EXPECT_EQ(covered_by(held), stands ? figure_bounds : Rect{}) << name;
    EXPECT_FALSE(near(held, plain, 40)) << name;
    must(canvas.world.set(actor, name + ".amount", 0));
    EXPECT_TRUE(near(canvas.picture({{actor, frame, corner_at(0, 0)}}), plain, 0)) << name;
  }
}

}  // namespace
}  // namespace actorfx::test
