// Pieces on sprites: how they are drawn, and what the effects and presets that throw them give.
#include <algorithm>
#include <cmath>

#include "core/definition/material_data.hpp"
#include "effects/look.hpp"

namespace actorfx::test {
namespace {

const std::vector<std::string> piece_deaths = {"incinerate", "dust", "shatter"};

/// How many pixels `is_counted` holds for.
int count_where(const Image& image, const std::function<bool(int, int, const Rgba&)>& is_counted) {
  int count = 0;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      count += is_counted(x, y, pixel_at(image, x, y)) ? 1 : 0;
    }
  }
  return count;
}

int drawn_outside(const Image& image, const Rect& area) {
  return count_where(image, [&](int x, int y, const Rgba& pixel) {
    return pixel != clear &&
           (x < area.x || y < area.y || x >= area.x + area.width || y >= area.y + area.height);
  });
}

double length_of(const Material& material, const std::string& clip) {
  const detail::MaterialData& data = detail::Access::data(material);
  return detail::to_seconds(data.clips[data.find_clip(clip)].length);
}

/// A user's effect: piece i is a red square of 2 texels, 4 i texels right of the frame's top left
/// and in its first two rows. The first `behind` are blue.
Material beads() {
  return material_of("per_actor = ['beads.count', 'beads.behind']\neffects.beads.source = 'b.glsl'",
                     {.texts = {{"b.glsl", R"(/* actorfx
[params]
count = { type = "number", default = 3, range = [0, 999], help = "How many." }
behind = { type = "number", default = 0, range = [0, 999], help = "How many of them." }
[pieces]
count = "count"
behind = "behind"
*/
void on_piece(inout Piece q) {
  float texel = 1.0 / max(fx_size.x, fx_size.y);
  q.position.xy = vec2(4.0 * q.index + 1.0, 1.0) * texel;
  q.right = vec2(texel, 0.0);
  q.down = vec2(0.0, texel);
  q.color = q.index < behind ? vec4(0.0, 0.0, 1.0, 1.0) : vec4(1.0, 0.0, 0.0, 1.0);
})"}}});
}

TEST(Pieces, AUsersOwnLieWhereTheySayBehindAndBeforeTheBody) {
  const Image got =
      look(beads(), solid(6, 8, green),
           {.padding = 16, .set = {{"beads.amount", 1}, {"beads.count", 5}, {"beads.behind", 1}}});
  const Image wanted = image_of(38, 40, [](int x, int y) {
    const bool on_bead = y >= 16 && y < 18 && x >= 20 && x < 36 && x % 4 < 2;
    const bool on_body = x >= 16 && x < 22 && y >= 16 && y < 24;
    const Rgba beneath = on_body ? green : clear;
    return on_bead ? red : beneath;
  });
  EXPECT_TRUE(near(got, wanted, 0));
}

TEST(Pieces, ManyCountsBetweenPlainSpritesKeepTheirOrderInOneDraw) {
  const std::vector<int> counts = {1, 0, 31, 32, 2, 33, 70, 5, 64, 0, 97, 3};
  const int rows = static_cast<int>(counts.size());
  Canvas canvas({400, 4 * rows});
  const Material material = beads();
  const SpriteFrame body = canvas.upload(solid(6, 4, green));
  const SpriteFrame under = canvas.upload(solid(400, 4, black));
  const SpriteFrame over = canvas.upload(solid(400, 1, white));
  std::vector<Drawn> drawn;
  for (int row = 0; row < rows; ++row) {
    const Actor actor = canvas.world.spawn(material);
    must(canvas.world.set(actor, "beads.amount", 1));
    must(canvas.world.set(actor, "beads.count", counts[row]));
    must(canvas.world.set(actor, "beads.behind", row));
    const Placement place = corner_at(0, 4 * static_cast<float>(row));
    drawn.insert(drawn.end(), {{{}, under, place}, {actor, body, place}, {{}, over, place}});
  }
  const Image got = canvas.picture(drawn);
  EXPECT_EQ(canvas.sprites.stats().draw_calls, 1U);
  const Image wanted = image_of(400, 4 * rows, [&](int x, int y) {
    const bool on_bead = y % 4 == 1 && x % 4 < 2 && x / 4 < counts[y / 4];
    Rgba top = on_bead ? blue : black;
    top = x < 6 ? green : top;
    top = on_bead && x / 4 >= y / 4 ? red : top;
    return y % 4 == 0 ? white : top;
  });
  EXPECT_TRUE(near(got, wanted, 0));
}

TEST(Pieces, AWholeActorThrowsThoseOfItsFlattenedPicture) {
  const Image image = coordinates(24, 20);
  const Material material = material_of(use_line(piece_deaths));
  Canvas canvas({96, 96});
  const SpriteFrame whole = canvas.upload(image);
  const SpriteFrame left = canvas.upload(crop(image, {0, 0, 10, 20}));
  const SpriteFrame right = canvas.upload(crop(image, {10, 0, 14, 20}));
  const std::vector<Part> parts = {{&left, corner_at(0, 0)}, {&right, corner_at(10, 0)}};
  for (const std::string& name : piece_deaths) {
    const Actor actor = canvas.world.spawn(material);
    must(canvas.world.play(actor, name));
    must(canvas.world.advance(length_of(material, name) / 2));
    const Image wanted = canvas.picture({{actor, whole, corner_at(36, 38)}});
    canvas.target.clear(canvas.background);
    canvas.sprites.begin(canvas.pass);
    canvas.sprites.draw_parts(canvas.world, actor, {24, 20}, parts, corner_at(36, 38));
    must(canvas.sprites.end());
    EXPECT_TRUE(near(canvas.target.read_bytes(), wanted, 3)) << name;
    EXPECT_GT(drawn_outside(wanted, {36, 38, 24, 20}), 10) << name;
  }
}

TEST(Pieces, AStillIsThatFrameAtAnyRateAndAfterASeekOrARestore) {
  const Material material = material_of(use_line({"incinerate", "dust", "shatter", "venom"}));
  for (const std::string name : {"incinerate", "dust", "shatter", "venom"}) {
    SCOPED_TRACE(name);
    const Image still = look(material, figure(), {.padding = 24, .time = 0.75, .clip = name});
    for (const int steps : {3, 18, 45, 108}) {
      Canvas canvas({72, 68});
      const Actor actor = canvas.world.spawn(material, {.seed = 0});
      const std::vector<Drawn> drawn = {{actor, canvas.upload(figure()), corner_at(24, 24)}};
      must(canvas.world.play(actor, name));
      for (int step = 0; step < steps; ++step) {
        must(canvas.world.advance(0.75 / steps));
      }
      EXPECT_TRUE(near(canvas.picture(drawn), still, 0)) << steps << " steps";

      const std::vector<std::byte> saved = canvas.world.save();
      must(canvas.world.advance(0.3));
      EXPECT_FALSE(near(canvas.picture(drawn), still, 40));
      if (name != "venom") {  // Its bubbles run on the actor's clock, which a seek leaves alone.
        must(canvas.world.seek(actor, name, 0.75));
        EXPECT_TRUE(near(canvas.picture(drawn), still, 0));
        must(canvas.world.advance(0.1));
      }
      must(canvas.world.restore(saved));
      EXPECT_TRUE(near(canvas.picture(drawn), still, 0));
    }
  }
}

TEST(Pieces, DeathsStartPlainLeaveTheBodyAndEndEmptyUntilASpawn) {
  const Material material = material_of(use_line({"incinerate", "dust", "shatter", "spawn"}));
  Canvas canvas({192, 96});
  const SpriteFrame frame = canvas.upload(figure());
  const Actor bystander = canvas.world.spawn(material);
  const Image plain = look("", figure(), {.padding = 36});
  for (const std::string& name : piece_deaths) {
    SCOPED_TRACE(name);
    const Actor actor = canvas.world.spawn(material);
    const auto after = [&](double seconds) {
      must(canvas.world.advance(seconds));
      const Image both = canvas.picture(
          {{actor, frame, corner_at(36, 36)}, {bystander, frame, corner_at(132, 36)}});
      EXPECT_EQ(canvas.sprites.stats().draw_calls, 1U);
      EXPECT_TRUE(near(crop(both, {96, 0, 96, 92}), plain, 0));
      return crop(both, {0, 0, 96, 92});
    };
    must(canvas.world.play(actor, name));
    const double half = length_of(material, name) / 2;
    EXPECT_TRUE(near(after(0), plain, 1));
    EXPECT_GT(drawn_outside(after(half), covered_by(plain)), 10);
    EXPECT_EQ(covered_by(after(half)), Rect{});
    EXPECT_EQ(covered_by(after(5)), Rect{});
    must(canvas.world.play(actor, "spawn"));
    EXPECT_TRUE(near(after(2), plain, 0));
  }
}

TEST(Pieces, InPixelArtAllLieOnTheGridAndAreOpaque) {
  const Image shape = figure();
  const Image hard = image_of(shape.width, shape.height, [&](int x, int y) {
    return pixel_at(shape, x, y)[3] == 255 ? pixel_at(shape, x, y) : clear;
  });
  for (const std::string name :
       {"incinerate", "dust", "shatter", "strike", "dash", "venom", "poof", "celebrate"}) {
    const Material material = material_of("pixel_art = true\n" + use_line({name}));
    for (const double share : {0.15, 0.4, 0.65}) {
      const Image got = look(material, hard,
                             {.padding = 90,
                              .scale = 3,
                              .filter = Filter::nearest,
                              .time = share * length_of(material, name),
                              .clip = name});
      EXPECT_EQ(count_where(got,
                            [&](int x, int y, const Rgba& pixel) {
                              return pixel[3] % 255 != 0 ||
                                     pixel != pixel_at(got, x / 3 * 3, y / 3 * 3);
                            }),
                0)
          << name << " at " << share;
      EXPECT_NE(covered_by(got), Rect{});
    }
  }
}

TEST(Pieces, StayWithinTheTravelThatABakeLeavesForThem) {
  for (const std::string settings :
       {"embers = { start = 'body', count = 2000, angle = 200 }", "disintegrate = { angle = 130 }",
        "shatter = {}", "shatter = { ground = false, push = 0.4, gravity = 0.5, center = 0 }",
        "motes = { count = 200, outward = 0.4, sway = 0.1, spin = 1, shape = 'plus' }",
        "burst = { count = 400, spread = 360, progress = 0.6 }",
        "afterimage = { offset = [0.7, -1] }"}) {
    const std::string name = settings.substr(0, settings.find(' '));
    const Material material = material_of("effects." + settings);
    const detail::MaterialData& data = detail::Access::data(material);
    const std::vector<float> values(data.slots.size(), 1);
    const detail::Margin travel = data.travel(values.data(), {28, 36}, 1);
    const auto side = [&](int index) { return static_cast<int>(std::ceil(travel[index])); };
    const Rect room{100 - side(0), 100 - side(1), 28 + side(0) + side(2), 36 + side(1) + side(3)};
    int flown = 0;
    for (const double amount : {0.3, 0.45, 0.6, 0.75, 0.9}) {
      const Image got = look(material, solid(28, 36, green),
                             {.padding = 100, .time = amount, .set = {{name + ".amount", amount}}});
      EXPECT_EQ(drawn_outside(got, room), 0) << settings << " at " << amount;
      flown += drawn_outside(got, {100, 100, 28, 36});
    }
    EXPECT_GT(flown, 50) << settings;
  }
}

TEST(Embers, StartOnlyFromTexelsThatTheFrontHasReached) {
  // The front reaches column x at (x + 0.5) / 32, and the embers stay where they start.
  const Material material = material_of(R"(pixel_art = true
    per_actor = ["embers.after"]
    effects.dissolve = { shape = "linear", noise_weight = 0, edge_width = 0 }
    [effects.embers]
    amount = 1
    count = 4096
    flight = 0
    sway = 0
    scorch = 0
    flames = 0
    radius = 0.001
    life = 0.25)");
  const Image stripes = image_of(32, 32, [](int, int y) { return y % 4 < 2 ? blue : clear; });
  for (const double time : {0.0, 0.25, 0.75, 1.125, 1.25}) {
    const Image got = look(material, stripes,
                           {.filter = Filter::nearest,
                            .set = {{"dissolve.amount", std::min(time, 1.0)},
                                    {"embers.after", std::max(time - 1, 0.0)}}});
    const auto is_ember = [](int, int, const Rgba& pixel) {
      return pixel != clear && pixel != blue;
    };
    const int possible = count_where(got, [&](int x, int y, const Rgba& pixel) {
      const double age = time - (x + 0.5) / 32;
      return is_ember(x, y, pixel) && y % 4 < 2 && age > 0 && age < 0.25;
    });
    EXPECT_EQ(count_where(got, is_ember), possible) << "At " << time;
    EXPECT_EQ(possible > 10, time > 0 && time < 1.25) << "At " << time;
  }
}

TEST(Disintegrate, EachGrainIsItsOwnTexelAndWaitsForTheFront) {
  const Image numbered = coordinates(32, 32);
  const Image stripes =
      image_of(32, 32, [&](int x, int y) { return y % 4 < 2 ? pixel_at(numbered, x, y) : clear; });
  const Image got = crop(look(R"(pixel_art = true
    [effects.disintegrate]
    amount = 0.3
    color = "#ffffff00"
    angle = 0
    sway = 0
    noise_weight = 0
    flight = 1
    life = 0.4)",
                              stripes, {.padding = 40, .filter = Filter::nearest}),
                         {40, 40, 72, 32});
  const auto wrong = [&](int x, int y, const Rgba& pixel) -> bool {
    const auto run_of = [](int column) {
      const double front = std::clamp(0.5 - 1.45 * ((column + 0.5) / 32 - 0.5), 0.0, 1.0);
      return (0.3 - std::lerp(0.002, 0.6, front)) / 0.4;
    };
    if (x < 32 && run_of(x) < 0) {
      return !near(pixel, pixel_at(stripes, x, y));
    }
    const int home = (pixel[0] + 4) / 8;
    const double fastest = 32 * run_of(home) * (0.45 + 0.55 * run_of(home));
    return pixel != clear && (y % 4 >= 2 || (pixel[1] + 4) / 8 != y || run_of(home) < 0 ||
                              x - home > fastest + 0.5 || x - home < 0.6 * fastest - 0.5);
  };
  EXPECT_EQ(count_where(got, wrong), 0);
  EXPECT_GT(drawn_outside(got, {0, 0, 32, 32}), 40);
}

TEST(Shatter, ShardsTileTheColouredBodyAndAreCarriedByThePush) {
  const std::string still = R"(pixel_art = true
    effects.tint = { amount = 1, color = "#ff00ff" }
    [effects.shatter]
    amount = 0.3
    color = "#ffffff00"
    flight = 0
    gravity = 0
    spin = 0
    ground = false
    )";
  const Image body = coordinates(32, 24);
  const Shot shot{.padding = 32, .filter = Filter::nearest};
  const Image tinted = look("effects.tint = { amount = 1, color = '#ff00ff' }", body, shot);
  const Image got = look(still, body, shot);
  // Only the chips, one for each of the 6 by 2 cells, lie over the shards.
  EXPECT_LE(
      count_where(got, [&](int x, int y,
                           const Rgba& pixel) { return !near(pixel, pixel_at(tinted, x, y)); }),
      12 * 4);
  EXPECT_EQ(count_of(crop(got, {32, 32, 32, 24}), clear), 0);

  // By now they have gone 0.3 (1 - e^-2) + 0.7 * 0.125 * 1.875 = 0.42 of the push, times
  // 1 / (1 + 2 * their distance from the point), which is at least 0.4.
  const Rect pushed = covered_by(look(still + "push = 1\nangle = 90", body, shot));
  EXPECT_GE(pushed.y, 32 + std::floor(32 * 0.42 * 0.4));
  EXPECT_LE(pushed.y, 32 + std::ceil(32 * 0.42));
  EXPECT_NEAR(pushed.x, 32, 1);
}

TEST(Motes, AUsersImageShowsUprightAtItsPlaceAndSize) {
  const Image picture = image_of(2, 2, [](int x, int y) {
    return (y == 0 ? std::array{red, green} : std::array{blue, white}).at(x);
  });
  const Image got = look(R"([effects.motes]
    amount = 1
    image = { path = "p.png", filter = "nearest" }
    color = "#fff"
    mode = "once"
    count = 1
    radius = 0.25
    area = 0
    flight = 0
    center = [1.5, 0.5])",
                         solid(32, 32, black), {.padding = 32, .files = {{{"p.png", picture}}}});
  const Image beside = crop(got, {64, 32, 32, 32});
  const Rect mote = covered_by(beside);
  EXPECT_EQ(2 * mote.x + mote.width, 32);
  EXPECT_EQ(2 * mote.y + mote.height, 32);
  // The smallest have 0.55 of the radius.
  EXPECT_GE(mote.width, 8);
  EXPECT_LE(mote.width, 16);
  for (int corner = 0; corner < 4; ++corner) {
    EXPECT_EQ(pixel_at(beside, 14 + corner % 2 * 3, 14 + corner / 2 * 3),
              pixel_at(picture, corner % 2, corner / 2));
  }
}

TEST(Burst, FillsItsFanAsFarAsTheDragAllows) {
  const Image got = look(R"(pixel_art = true
    [effects.burst]
    amount = 1
    progress = 0.5
    center = [0.25, 0.75]
    angle = -90
    spread = 60
    count = 300
    radius = 0.001
    flight = 1
    gravity = 0.4
    streak = 0)",
                         solid(40, 40, clear), {.padding = 20, .filter = Filter::nearest});
  // They have gone 1 - 0.5^4 of their way, and fallen by 0.4 * 0.5^2 frames.
  const double furthest = 40 * 0.9375;
  const double apex = 20 + 30 + 4;
  EXPECT_EQ(count_where(got,
                        [&](int x, int y, const Rgba& pixel) {
                          const double aside = std::abs(x + 0.5 - 30);
                          const double up = apex - y - 0.5;
                          return pixel != clear && (aside > up / std::sqrt(3) + 1.5 ||
                                                    std::hypot(aside, up) > furthest + 1);
                        }),
            0);
  EXPECT_NEAR(covered_by(got).y, apex - furthest, 4);
  EXPECT_GT(covered_by(got).width, 15);
}

TEST(Afterimage, CopiesFadeEvenlyAlongTheOffsetBehindTheBody) {
  const Image body = coordinates(8, 8);
  const Image got = look(R"([effects.afterimage]
    amount = 1
    color = "#ffffff00"
    offset = [-3, 1.5]
    count = 3
    opacity = 0.9
    additive = 0)",
                         body, {.padding = 24});
  for (int copy = 0; copy <= 3; ++copy) {
    const double alpha = copy == 0 ? 1 : 0.9 * (4 - copy) / 3;
    const Image wanted = image_of(8, 8, [&](int x, int y) {
      return Rgba{level(alpha * 8 * x / 255), level(alpha * 8 * y / 255), 0, level(alpha)};
    });
    EXPECT_TRUE(near(crop(got, {24 - 8 * copy, 24 + 4 * copy, 8, 8}), wanted)) << copy;
  }
  EXPECT_EQ(covered_by(got), (Rect{0, 24, 32, 20}));
}

}  // namespace
}  // namespace actorfx::test
