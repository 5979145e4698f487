// Outline, glow and shadow: the effects that draw beyond the body.
#include <algorithm>
#include <cmath>

#include "effects/look.hpp"

namespace actorfx::test {
namespace {

const std::string red_outline = "[effects.outline]\namount = 1\ncolor = '#f00'\n";

bool holds(const Rect& area, int x, int y) {
  return x >= area.x && y >= area.y && x < area.x + area.width && y < area.y + area.height;
}

/// Rectangles over a clear square; the first lies on top.
Image boxes(int side, const std::vector<std::pair<Rect, Rgba>>& layers) {
  return image_of(side, side, [&](int x, int y) {
    const auto top = std::find_if(layers.begin(), layers.end(),
                                  [&](const auto& layer) { return holds(layer.first, x, y); });
    return top == layers.end() ? clear : top->second;
  });
}

TEST(Outline, OfTwoAroundSixteenCoversTwenty) {
  for (const Filter filter : {Filter::linear, Filter::nearest}) {
    const Shot shot{.padding = 4, .filter = filter};
    EXPECT_TRUE(near(look(red_outline + "width = 2\ncorners = 'square'", solid(16, 16, blue), shot),
                     boxes(24, {{{4, 4, 16, 16}, blue}, {{2, 2, 20, 20}, red}}), 0));
    const Image round = look(red_outline + "width = 2", solid(16, 16, blue), shot);
    EXPECT_EQ(covered_by(round), (Rect{2, 2, 20, 20}));
    EXPECT_EQ(count_of(crop(round, {4, 4, 16, 16}), blue), 256);
    EXPECT_LT(pixel_at(round, 2, 2)[3], 128);
  }
}

TEST(Outline, MarginsOfStackedEffectsAddUp) {
  const std::string two =
      red_outline + "width = 2\ncorners = 'square'\n" +
      "[effects.second]\neffect = 'outline'\namount = 1\nwidth = 3\ncorners = 'square'\n";
  EXPECT_TRUE(
      near(look(two, solid(16, 16, blue), {.padding = 8}),
           boxes(32, {{{8, 8, 16, 16}, blue}, {{6, 6, 20, 20}, red}, {{3, 3, 26, 26}, white}}), 0));
  EXPECT_EQ(covered_by(look(two + "[effects.glow]\namount = 1\nreach = 4\nfalloff = 1",
                            solid(16, 16, blue), {.padding = 12})),
            (Rect{3, 3, 34, 34}));
}

TEST(Outline, InnerOfOneOnEightByEightIs28Texels) {
  for (const Filter filter : {Filter::linear, Filter::nearest}) {
    const Image got = look(red_outline + "width = 1\nside = 'inner'", solid(8, 8, blue),
                           {.padding = 2, .filter = filter});
    EXPECT_EQ(count_of(got, red), 28);
    EXPECT_TRUE(near(got, boxes(12, {{{3, 3, 6, 6}, blue}, {{2, 2, 8, 8}, red}}), 0));
  }
}

TEST(Outline, OfOneIsExactlyTheFourOrEightNeighbours) {
  const Image art = image_of(
      13, 11, [](int x, int y) { return (x * x + 3 * y * y + x * y) % 11 == 0 ? blue : clear; });
  const Image room = padded(art, 3);
  for (const bool square : {false, true}) {
    const Image wanted = image_of(17 * 3, 15 * 3, [&](int x, int y) {
      const auto body = [&](int dx, int dy) {
        return pixel_at(room, x / 3 + 1 + dx, y / 3 + 1 + dy) == blue;
      };
      const bool beside = body(1, 0) || body(-1, 0) || body(0, 1) || body(0, -1);
      const bool diagonal = body(1, 1) || body(-1, 1) || body(1, -1) || body(-1, -1);
      const Rgba outside = beside || (square && diagonal) ? red : clear;
      return body(0, 0) ? blue : outside;
    });
    EXPECT_TRUE(near(look(red_outline + "width = 1\ncorners = " + (square ? "'square'" : "'round'"),
                          art, {.padding = 6, .scale = 3, .filter = Filter::nearest}),
                     wanted, 0));
  }
}

TEST(Outline, InScreenPixelsKeepsItsWidthAtAnyScale) {
  const Material material =
      material_of(red_outline + "width = 2\nunits = 'screen'\ncorners = 'square'");
  for (const int scale : {1, 4, 8}) {
    const int side = 4 * scale;
    EXPECT_TRUE(
        near(look(material, solid(4, 4, blue),
                  {.padding = 4, .scale = scale, .filter = Filter::nearest}),
             boxes(side + 8, {{{4, 4, side, side}, blue}, {{2, 2, side + 4, side + 4}, red}})))
        << scale;
  }
}

TEST(Outline, FollowsASmoothEdgeToAFractionOfATexel) {
  const auto disc = [](double radius) {
    return image_of(48, 48, [=](int x, int y) {
      const int alpha = level(std::clamp(radius - std::hypot(x - 23.3, y - 23.6) + 0.5, 0.0, 1.0));
      return Rgba{255, 0, 0, alpha};
    });
  };
  EXPECT_TRUE(near(look(red_outline + "width = 6", disc(14)), look("", disc(20)), 255 / 4));
}

TEST(Outline, DoesNotShowThroughATranslucentBody) {
  const Image got = look(red_outline, solid(12, 12, {0, 0, 255, 100}), {.padding = 2});
  EXPECT_TRUE(near(pixel_at(got, 8, 8), {0, 0, 100, 100}));
  EXPECT_EQ(pixel_at(got, 0, 8), red);
}

TEST(Outline, IsLimitedOnSmallArt) {
  EXPECT_EQ(covered_by(look(red_outline + "width = 8\nlimit = 0.125", solid(16, 16, blue),
                            {.padding = 8})),
            (Rect{6, 6, 20, 20}));
}

TEST(Glow, FallsOffOverItsReachAndPulses) {
  const Material material = material_of(
      "effects.glow = { amount = 1, color = '#f00', reach = 8, falloff = 2, inner = 0, pulse = "
      "0.5, speed = 2 }");
  for (const auto& [time, strength] : {std::pair(0.0, 1.0), {0.125, 0.75}, {0.25, 0.5}}) {
    const Image got = look(material, solid(20, 20, blue), {.padding = 10, .time = time});
    for (int x = 0; x < 10; ++x) {
      const int alpha = level(strength * std::pow(std::max(1 - (9.5 - x) / 8, 0.0), 2));
      EXPECT_TRUE(near(pixel_at(got, x, 20), {alpha, 0, 0, alpha})) << x << " at " << time;
    }
    EXPECT_EQ(count_of(got, blue), 400);
  }
}

TEST(Glow, InnerStaysWithinTheBody) {
  const Image got = look(
      "effects.glow = { amount = 1, color = '#f00', reach = 4, falloff = 1, inner = 1, outer = 0 }",
      solid(20, 20, black), {.padding = 2});
  EXPECT_EQ(covered_by(got), (Rect{2, 2, 20, 20}));
  for (int x = 0; x < 8; ++x) {
    EXPECT_TRUE(
        near(pixel_at(got, 2 + x, 12), lit(std::pow(std::max(1 - (x + 0.5) / 4, 0.0), 2), 0, 0)));
  }
}

TEST(Shadow, IsTheBodyMovedByItsOffset) {
  EXPECT_TRUE(near(look("effects.shadow = { amount = 1, color = '#ff000080', offset = [-3, 5] }",
                        solid(8, 8, blue), {.padding = 6}),
                   boxes(20, {{{6, 6, 8, 8}, blue}, {{3, 11, 8, 8}, {128, 0, 0, 128}}})));
}

TEST(Shadow, LeansAlongTheGroundOnEitherSide) {
  const Material material = material_of(
      "per_actor = ['shadow.height']\n"
      "effects.shadow = { amount = 1, color = '#f00', offset = [0, 0], skew = 1 }");
  for (const double height : {0.5, -0.5}) {
    const Image wanted = image_of(28, 28, [&](int x, int y) {
      const double up = (18 - (y + 0.5)) / height;
      const double across = x + 0.5 - 10 - up;
      const Rgba ground = up > 0 && up < 8 && across > 0 && across < 8 ? red : clear;
      return holds({10, 10, 8, 8}, x, y) ? blue : ground;
    });
    EXPECT_TRUE(
        near(look(material, solid(8, 8, blue), {.padding = 10, .set = {{"shadow.height", height}}}),
             wanted));
  }
}

TEST(Shadow, BlursBothWaysFromItsEdge) {
  const Image got =
      look("effects.shadow = { amount = 1, color = '#000', offset = [10, 0], softness = 4 }",
           solid(20, 20, blue), {.padding = 16});
  for (int x = 40; x < 52; ++x) {
    const double t = std::clamp((50 - (x + 0.5)) / 8, 0.0, 1.0);
    EXPECT_NEAR(pixel_at(got, x, 26)[3], level(t * t * (3 - 2 * t)), 1) << x;
  }
}

TEST(Behind, BurnsAwayWithTheBody) {
  const Files files{.images = {{"noise.png", image_of(16, 16, [](int x, int y) {
                                  return Rgba{16 * y + x, 0, 0, 255};
                                })}}};
  for (const std::string mode : {"soft", "cutout"}) {
    const Material material = material_of(
        "per_actor = ['dissolve.edge_width']\n" + red_outline +
            "[effects.glow]\namount = 1\n[effects.shadow]\namount = 1\noffset = [12, 12]\n"
            "[effects.dissolve]\nnoise = 'noise.png'\nmode = '" +
            mode + "'",
        files);
    for (const double width : {0.0, 0.05, 0.1, 0.3, 1.0}) {
      const auto at = [&](double amount) {
        return look(
            material, solid(16, 16, blue),
            {.padding = 20, .set = {{"dissolve.amount", amount}, {"dissolve.edge_width", width}}});
      };
      Image before = at(0);
      EXPECT_GT(covered_by(before).width, 16 + 12 + 2) << "Shadow, outline and glow all show";
      for (const double amount : {0.3, 0.7, 1.0}) {
        const Image after = at(amount);
        int risen = 0;
        for (std::size_t i = 3; i < after.pixels.size(); i += 4) {
          risen += after.pixels[i] > before.pixels[i] ? 1 : 0;
        }
        EXPECT_EQ(risen, 0);
        before = after;
      }
      EXPECT_EQ(count_of(before, clear), 56 * 56) << mode << ' ' << width;
    }
  }
}

}  // namespace
}  // namespace actorfx::test
