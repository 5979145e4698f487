#include <algorithm>
#include <cmath>
#include <random>

#include "support/canvas.hpp"

namespace {
bool counting_allocations = false;
int allocations = 0;
}  // namespace

// AddressSanitizer needs its own operator new, and offers a hook instead.
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define HAS_MALLOC_HOOK
#endif
#endif
#ifdef HAS_MALLOC_HOOK
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" void __sanitizer_malloc_hook(const volatile void*, std::size_t) {
  allocations += counting_allocations ? 1 : 0;
}
#else
[[gnu::noinline]] void* operator new(std::size_t size) {
  allocations += counting_allocations ? 1 : 0;
  return std::malloc(size);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
#endif

namespace actorfx::test {
namespace {

TEST(Batch, AHundredThousandActorsOnFourPagesAreOneDrawEachInItsOwnState) {
  constexpr int columns = 400;
  Canvas canvas({columns, 250});
  canvas.pass.encoding = Encoding::linear;
  const Material material = material_of("per_actor = ['flash.color']");
  std::vector<SpriteFrame> pages;
  for (const int alpha : {255, 204, 153, 102}) {
    pages.push_back(canvas.upload(solid(1, 1, {0, 0, 0, alpha})));
  }
  std::vector<Sprite> sprites;
  const Image wanted = image_of(columns, 250, [&](int x, int y) {
    const Actor actor = canvas.world.spawn(material);
    const Color color{static_cast<float>(x) / columns, static_cast<float>(y) / 250, 1};
    const double amount = (x + y) % 11 / 10.0;
    const int page = (x * 7 + y) % 4;
    must(canvas.world.set(actor, "flash.color", color));
    must(canvas.world.set(actor, "flash.amount", amount));
    sprites.push_back(
        {actor, &pages[page], corner_at(static_cast<float>(x), static_cast<float>(y))});
    const double alpha = 1 - 0.2 * page;
    return Rgba{level(color.r * amount * alpha), level(color.g * amount * alpha),
                level(amount * alpha), level(alpha)};
  });
  for (int order = 0; order < 2; ++order) {
    const std::uint64_t draws = canvas.device.stats().draw_calls;
    canvas.target.clear({0, 0, 0, 0});
    canvas.sprites.begin(canvas.pass);
    canvas.sprites.draw(canvas.world, sprites);
    must(canvas.sprites.end());
    EXPECT_TRUE(near(canvas.target.read_bytes(), wanted));
    EXPECT_EQ(canvas.device.stats().draw_calls - draws, 1U);
    EXPECT_EQ(canvas.sprites.stats().sprites, 100000U);
    std::shuffle(sprites.begin(), sprites.end(), std::mt19937(order));
  }
}

TEST(Batch, KeepsTheOrderAndSaysWhyItEnded) {
  Canvas canvas({8, 1});
  const Actor first = canvas.world.spawn(material_of("use = ['hit']"));
  const Actor second = canvas.world.spawn(material_of("use = ['hit', 'crit']"));
  // Too little to see, but enough for each to need its material.
  must(canvas.world.set(first, "flash.amount", 1e-6));
  must(canvas.world.set(second, "flash.amount", 1e-6));
  std::vector<Drawn> drawn;
  drawn.reserve(8);
  for (int x = 0; x < 8; ++x) {
    drawn.push_back({x == 6 ? second : first, canvas.upload(solid(8, 1, {x, 0, 0, 255})),
                     corner_at(static_cast<float>(x), 0)});
  }
  EXPECT_TRUE(near(canvas.picture(drawn),
                   image_of(8, 1,
                            [](int x, int) {
                              return Rgba{x, 0, 0, 255};
                            }),
                   0));
  const SpriteStats stats = canvas.sprites.stats();
  EXPECT_EQ(stats.draw_calls, 4U);
  EXPECT_EQ(stats.texture_breaks, 1U);
  EXPECT_EQ(stats.material_breaks, 2U);
}

TEST(Batch, PlacesByPositionPivotScaleRotationAndFlip) {
  const auto art = [](int x, int y) { return Rgba{40 * x + 10, 100 * y + 10, 0, 255}; };
  struct Case {
    Placement placement;
    bool y_up;
    std::function<std::pair<int, int>(int x, int y)> texel;
  };
  const Case cases[] = {
      {{.position = {4, 3}}, false, [](int x, int y) { return std::pair(x - 2, y - 2); }},
      {{.position = {4, 3}}, true, [](int x, int y) { return std::pair(x - 2, y - 4); }},
      {{.position = {4, 3}, .flip_x = true},
       false,
       [](int x, int y) { return std::pair(5 - x, y - 2); }},
      {{.position = {4, 3}, .flip_y = true},
       false,
       [](int x, int y) { return std::pair(x - 2, 3 - y); }},
      {{.position = {4, 4}, .rotation = 90},
       false,
       [](int x, int y) { return std::pair(y - 2, 4 - x); }},
      {{.position = {4, 4}, .rotation = 90},
       true,
       [](int x, int y) { return std::pair(y - 2, 4 - x); }},
      {{.position = {8, 6}, .scale = {2, 3}, .pivot = Vec2{1, 1}}, false, [](int x, int y) {
         return std::pair(x / 2, y / 3);
       }}};
  Canvas canvas({8, 8});
  const SpriteFrame frame = canvas.upload(image_of(4, 2, art), {.filter = Filter::nearest});
  for (const Case& item : cases) {
    canvas.pass.y_up = item.y_up;
    const Image wanted = image_of(8, 8, [&](int x, int y) {
      const auto [u, v] = item.texel(x, y);
      return u >= 0 && u < 4 && v >= 0 && v < 2 ? art(u, v) : Rgba{};
    });
    EXPECT_TRUE(near(canvas.picture({{{}, frame, item.placement}}), wanted, 0)) << &item - cases;
  }
  canvas.pass = {.matrix = Mat4{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, .y_up = true};
  EXPECT_TRUE(near(canvas.picture({{{}, frame, {.scale = {0.5F, 1}}}}),
                   image_of(8, 8, [&](int x, int y) { return art(x / 2, y / 4); }), 0));
}

TEST(Batch, ABadSpriteIsReportedAndTheRestAreDrawn) {
  Canvas canvas({1, 1});
  const Actor gone = canvas.world.spawn({});
  must(canvas.world.despawn(gone));
  const SpriteFrame red = canvas.upload(solid(2, 2, {255, 0, 0, 255}));
  const SpriteFrame destroyed = canvas.upload(solid(2, 2, {255, 0, 0, 255}));
  must(canvas.device.destroy_texture(destroyed.texture));
  const std::pair<Drawn, const char*> cases[] = {
      {{gone, red, {}}, "despawned"},
      {{{}, destroyed, {}}, "destroyed"},
      {{{}, {red.texture, {.rect = {1, 0, 2, 2}}}, {}}, "outside its texture"},
      {{{}, red, {.rotation = NAN}}, "NaN"},
      {{{}, red, {.opacity = INFINITY}}, "infinity"}};
  for (const auto& [bad, part] : cases) {
    canvas.target.clear({0, 0, 0, 0});
    canvas.sprites.begin(canvas.pass);
    canvas.sprites.draw(canvas.world, {}, blank(2, 2), {.opacity = 0.2F});
    canvas.sprites.draw(canvas.world, bad.actor, bad.frame, bad.placement);
    canvas.sprites.draw(canvas.world, {}, blank(2, 2), {.opacity = 0.25F});
    EXPECT_TRUE(mentions(failure_of(canvas.sprites.end()), part));
    EXPECT_TRUE(near(canvas.target.read_bytes(), solid(1, 1, {102, 102, 102, 102})));
  }
}

TEST(Batch, ATextureThatIsDestroyedBeforeEndTakesOnlyItsOwnSprites) {
  Canvas canvas({3, 1});
  const Actor actor = canvas.world.spawn(material_of("effects.outline.amount = 1"));
  const SpriteFrame kept = canvas.upload(solid(1, 1, {255, 0, 0, 255}));
  const SpriteFrame doomed = canvas.upload(solid(1, 1, {0, 255, 0, 255}));
  canvas.target.clear({0, 0, 0, 0});
  canvas.sprites.begin(canvas.pass);
  canvas.sprites.draw(canvas.world, {}, kept, corner_at(0, 0));
  canvas.sprites.draw(canvas.world, actor, doomed, corner_at(1, 0));
  canvas.sprites.draw(canvas.world, {}, kept, corner_at(2, 0));
  must(canvas.device.destroy_texture(doomed.texture));
  EXPECT_TRUE(mentions(failure_of(canvas.sprites.end()), "destroyed"));
  EXPECT_TRUE(near(canvas.target.read_bytes(), image_of(3, 1, [](int x, int) {
                     return x == 1 ? Rgba{} : Rgba{255, 0, 0, 255};
                   })));
}

TEST(Batch, BeginTwiceAndAMatrixOfNaNAreErrors) {
  Canvas canvas({1, 1});
  canvas.sprites.begin(canvas.pass);
  canvas.sprites.begin(canvas.pass);
  EXPECT_TRUE(mentions(failure_of(canvas.sprites.end()), "begin was called twice"));
  canvas.sprites.begin({.matrix = Mat4{NAN}});
  EXPECT_TRUE(mentions(failure_of(canvas.sprites.end()), "matrix"));
}

TEST(Batch, MaterialsThatDifferInARampShareAProgram) {
  Canvas canvas({1, 1});
  std::uint64_t compiled = 0;
  for (const int red : {0x11, 0x55, 0x99}) {
    const std::string color = "'#" + std::to_string(red % 16) + "00'";
    const Actor actor = canvas.world.spawn(
        material_of("effects.palette = { amount = 1, ramp = [" + color + ", " + color + "] }"));
    EXPECT_TRUE(near(canvas.picture({{actor, blank(2, 2), {}}}), solid(1, 1, {red, 0, 0, 255})));
    compiled = compiled == 0 ? canvas.device.stats().programs_compiled : compiled;
  }
  EXPECT_EQ(canvas.device.stats().programs_compiled, compiled);
}

TEST(Batch, ASteadyFrameAllocatesNothing) {
  Canvas canvas({8, 8});
  const Material material = material_of(
      "use = ['hit', 'die', 'select']\nper_actor = ['flash.color']\neffects.flow.velocity = [1, "
      "0]");
  std::vector<Actor> actors(60);
  const PlayOptions fast{.speed = 2, .set = {{"flash.color", Color{1, 0, 0}}}};
  const SpriteFrame frame = blank(4, 4);
  canvas.target.bind();
  for (std::size_t step = 0; step < 480; ++step) {
    counting_allocations = step >= 360;
    Actor& reborn = actors[step % 60];
    must(step < 60 ? Status() : canvas.world.despawn(reborn));
    reborn = canvas.world.spawn(material);
    must(canvas.world.play(reborn, "hit", fast));
    must(canvas.world.play(reborn, step % 2 == 0 ? "die" : "select"));
    must(canvas.world.hit_stop(reborn, 0.05));
    must(canvas.world.advance(1.0 / 60));
    canvas.sprites.begin(canvas.pass);
    for (const Actor actor : actors) {
      canvas.sprites.draw(canvas.world, actor, frame, corner_at(99, 0));
    }
#ifdef HAS_MALLOC_HOOK
    counting_allocations = false;  // The hook also sees the driver's malloc.
#endif
    must(canvas.sprites.end());
  }
  counting_allocations = false;
  EXPECT_EQ(allocations, 0);
}

}  // namespace
}  // namespace actorfx::test
