// A parameter that follows another.
#include "effects/look.hpp"

namespace actorfx::test {
namespace {

/// The flash paints the square; the tint only lends its colour.
const std::string following = R"(
  effects.flash = { amount = 1, color = { follow = "tint.color" } }
  effects.tint.color = "#0000ff"
)";

Rgba painted(const std::string& material, const Shot& shot = {}) {
  return pixel_at(look(material, solid(4, 4, white), shot), 2, 2);
}

TEST(Follow, TakesTheMaterialsTheActorsAndTheClipsValue) {
  const Color pure_green{0, 1, 0, 1};
  EXPECT_EQ(painted(following), blue);
  EXPECT_EQ(
      painted(following + "per_actor = ['tint.color']", {.set = {{"tint.color", pure_green}}}),
      green);
  EXPECT_EQ(painted(following + "clips.a = { duration = 1, tint.color = '#f00' }", {.clip = "a"}),
            red);
  EXPECT_EQ(painted(following + "per_actor = ['tint.color', 'flash.color']",
                    {.set = {{"tint.color", pure_green}}}),
            blue)
      << "With a value of its own it only starts as its leader";
}

TEST(Follow, RefusesWhatCannotFollow) {
  for (const auto& [setting, words] : {std::pair("color.follow = 'glow.colour'", "\"color\""),
                                       {"color.follow = 'glow.reach'", "another type"},
                                       {"pulse.follow = 'glow.reach'", "wider range"},
                                       {"color.follow = 'glow.color'", "follows a parameter too"},
                                       {"speed.follow = 'glow.pulse'", "a rate"},
                                       {"amount.follow = 'glow.pulse'", "an amount"}}) {
    const std::string failure =
        failure_of(parse_material(std::string("[effects.glow]\n") + setting));
    EXPECT_TRUE(mentions(failure, words));
    EXPECT_TRUE(mentions(failure, ":2:"));
  }
}

}  // namespace
}  // namespace actorfx::test
