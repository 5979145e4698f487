#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "core/definition/material_data.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "effects/look.hpp"
#include "material/builtin.hpp"

namespace actorfx::test {
namespace {

/// A material of twenty presets, among them this one.
const Material& merged_with(const std::string& preset) {
  static const std::map<std::string, Material> merged = [] {
    std::map<std::string, Material> by_preset;
    for (const std::vector<std::string>& group : preset_twenties()) {
      const Material material = material_of(use_line(group));
      for (const std::string& name : group) {
        by_preset.emplace(name, material);
      }
    }
    return by_preset;
  }();
  return merged.at(preset);
}

detail::PresetHeader header_of_preset(const std::string& name) {
  const auto presets = detail::builtin_presets();
  return detail::header_of(presets[detail::index_of(presets, name)]);
}

/// One preset, with its colour per actor and a margin to widen. Tests share it, to compile less.
Material adjustable(const std::string& preset) {
  const std::string color(header_of_preset(preset).color);
  return material_of(use_line({preset}) + (color.empty() ? "" : "per_actor = ['" + color + "']\n") +
                         std::string(wider_margin),
                     wider_margin_files());
}

/// Those that an eye would see change. A pixel on a hard edge may flip by rounding alone.
int changed_pixels(const Image& before, const Image& after) {
  return count_of(image_of(before.width, before.height,
                           [&](int x, int y) {
                             return near(pixel_at(before, x, y), pixel_at(after, x, y), 16) ? clear
                                                                                            : red;
                           }),
                  red);
}

class EveryPreset : public testing::TestWithParam<std::string> {};

TEST_P(EveryPreset, LooksTheSameAloneAndAmongTwenty) {
  const Material alone = adjustable(GetParam());
  EXPECT_TRUE(alone.warnings().empty());
  const Image plain = look("", figure(), {.padding = 14});
  bool shows = false;
  for (const double time : {0.1, 0.45, 0.8, 2.7}) {
    const Shot shot{.padding = 14, .time = time, .clip = GetParam()};
    const Image wanted = look(alone, figure(), shot);
    EXPECT_TRUE(near(look(merged_with(GetParam()), figure(), shot), wanted)) << "At " << time;
    shows = shows || !near(wanted, plain, 40);
  }
  EXPECT_TRUE(shows);
}

TEST_P(EveryPreset, HasAFamilyAndIsRecolouredByTheParameterItNames) {
  const detail::PresetHeader header = header_of_preset(GetParam());
  EXPECT_EQ(std::ranges::count(detail::preset_families, header.family), 1);
  // These take their colours from a ramp, a clip or several effects.
  const std::set<std::string> many_colored = {"burn",       "digitize", "freeze", "heal",
                                              "invincible", "petrify",  "pickup", "poison",
                                              "select",     "shield",   "spawn",  "teleport"};
  ASSERT_EQ(header.color.empty(), many_colored.contains(GetParam()));
  if (header.color.empty()) {
    return;
  }
  // On grey art, swapping the colour's red and blue swaps the picture's, so no other hue is left.
  const std::string color(header.color);
  const Material material = adjustable(GetParam());
  const Image shape = figure();
  const Image grey = image_of(shape.width, shape.height, [&](int x, int y) {
    const int value = 60 + 6 * x;
    return Rgba{value, value, value, pixel_at(shape, x, y)[3]};
  });
  bool shows = false;
  for (const double time : {0.05, 0.3, 0.6}) {
    const auto in = [&](const Color& value) {
      return look(material, grey,
                  {.padding = 14, .time = time, .clip = GetParam(), .set = {{color, value}}});
    };
    const Image warm = in({1, 0.2F, 0.02F, 1});
    const Image cool = in({0.02F, 0.2F, 1, 1});
    const Image swapped = image_of(cool.width, cool.height, [&](int x, int y) {
      const Rgba pixel = pixel_at(cool, x, y);
      return Rgba{pixel[2], pixel[1], pixel[0], pixel[3]};
    });
    EXPECT_TRUE(near(swapped, warm, 2)) << "At " << time;
    shows = shows || !near(warm, cool, 30);
  }
  EXPECT_TRUE(shows);
}

TEST_P(EveryPreset, KeepsWithinItsMarginsAndEndsWithoutAJump) {
  const Material material = adjustable(GetParam());
  const detail::MaterialData& data = detail::Access::data(material);
  const detail::Clip& clip = data.clips[data.find_clip(GetParam())];
  const auto at = [&](double share, double widened) {
    return look(material, solid(24, 32, green),
                {.padding = 44,
                 .time = share * detail::to_seconds(clip.length),
                 .clip = GetParam(),
                 .set = {{"wider.amount", widened}}});
  };
  for (const double share : {0.07, 0.31, 0.59, 0.83}) {
    EXPECT_LE(changed_pixels(at(share, 0), at(share, 1)), 2) << "At " << share;
  }
  if (clip.loops != detail::loops_forever) {
    EXPECT_LE(changed_pixels(at(0.9999, 0), at(1.0001, 0)), 2);
  }
}

INSTANTIATE_TEST_SUITE_P(Builtin, EveryPreset, testing::ValuesIn(preset_names()),
                         [](const auto& test) { return test.param; });

TEST(Presets, AnyTwentyFitOneMaterial) {
  std::vector<std::size_t> instances;
  std::set<std::uint64_t> textures;
  for (const std::string& name : preset_names()) {
    const Material material = material_of(use_line({name}));
    const detail::MaterialData& data = detail::Access::data(material);
    instances.push_back(data.instances.size());
    for (const detail::Instance& instance : data.instances) {
      for (const detail::Setting& setting : instance.settings) {
        if (setting.texture) {
          textures.insert(setting.texture->hash);
        }
      }
    }
  }
  std::ranges::sort(instances, std::greater());
  instances.resize(20);
  EXPECT_LE(std::reduce(instances.begin(), instances.end()), detail::max_effects);
  EXPECT_LE(textures.size(), 9U);
}

TEST(Presets, TwentyPlayTogetherOnOneActor) {
  const std::vector<std::string> group = preset_twenties()[0];
  Canvas canvas({320, 48});
  const SpriteFrame frame = canvas.upload(figure());
  const Actor busy = canvas.world.spawn(merged_with(group[0]));
  const Actor idle = canvas.world.spawn(merged_with(group[0]));
  for (const std::string& name : group) {
    must(canvas.world.play(busy, name));
  }
  must(canvas.world.advance(0.25));
  const Image got =
      canvas.picture({{busy, frame, corner_at(12, 14)}, {idle, frame, corner_at(284, 14)}});
  EXPECT_EQ(canvas.sprites.stats().draw_calls, 1U);
  EXPECT_NE(covered_by(crop(got, {0, 0, 48, 48})), Rect{});
  EXPECT_TRUE(near(crop(got, {284, 14, 24, 20}), look("", figure()), 0));
}

TEST(Presets, EveryArrivalBringsAnActorBackFromEveryDeath) {
  std::map<std::string, std::vector<std::string>> families;
  for (const std::string& name : preset_names()) {
    families[std::string(header_of_preset(name).family)].push_back(name);
  }
  ASSERT_GT(families["arrivals"].size(), 3U);
  ASSERT_GT(families["deaths"].size(), 3U);
  for (const std::string& death : families["deaths"]) {
    std::vector<std::string> used = families["arrivals"];
    used.push_back(death);
    const Material material = material_of(use_line(used));
    World world;
    for (const std::string& arrival : families["arrivals"]) {
      const Actor actor = world.spawn(material);
      for (const std::string& clip : {death, arrival}) {
        must(world.play(actor, clip));
        must(world.advance(5));
      }
      for (const detail::Instance& instance : detail::Access::data(material).instances) {
        EXPECT_EQ(shown(world, actor, instance.name + ".amount"), 0) << death << ", " << arrival;
      }
    }
  }
}

TEST(Presets, ThoseThatStayAreUndoneByOneAmount) {
  Canvas canvas({24, 20});
  const SpriteFrame frame = canvas.upload(figure());
  const Image plain = canvas.picture({{{}, frame, corner_at(0, 0)}});
  for (const std::string& name : preset_names()) {
    const Material& material = merged_with(name);
    const detail::MaterialData& data = detail::Access::data(material);
    if (!data.clips[data.find_clip(name)].hold) {
      continue;
    }
    const Actor actor = canvas.world.spawn(material);
    must(canvas.world.play(actor, name));
    must(canvas.world.advance(5));
    const Image held = canvas.picture({{actor, frame, corner_at(0, 0)}});
    const bool is_gone = header_of_preset(name).family == "deaths" || name == "collect";
    EXPECT_EQ(covered_by(held) == Rect{}, is_gone) << name;
    EXPECT_FALSE(near(held, plain, 40)) << name;
    must(canvas.world.set(actor, (name == "die" ? "dissolve" : name) + ".amount", 0));
    EXPECT_TRUE(near(canvas.picture({{actor, frame, corner_at(0, 0)}}), plain, 0)) << name;
  }
}

}  // namespace
}  // namespace actorfx::test
