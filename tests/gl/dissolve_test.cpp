#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/definition/noise.hpp"
#include "support/canvas.hpp"

namespace actorfx::test {
namespace {

constexpr int burn_width = 48;
constexpr int burn_height = 32;

Rgba burn_body(int x, int y) { return {40 + 4 * x, 220 - 5 * y, 90, y < 4 ? 128 : 255}; }

Image wavy_noise(double turns_x, double turns_y) {
  return image_of(32, 32, [=](int x, int y) {
    const double turn = 2 * std::numbers::pi / 32;
    const int red =
        level(0.5 + 0.25 * std::sin(x * turns_x * turn) + 0.25 * std::cos(y * turns_y * turn));
    return Rgba{red, 255 - red, 0, 255};
  });
}

/// The red channel, filtered bilinearly and repeating.
double sample_red(const Image& image, double u, double v) {
  const double x = u * image.width - 0.5;
  const double y = v * image.height - 0.5;
  const auto texel = [&](int dx, int dy) {
    const auto wrap = [](double at, int size) {
      return (static_cast<int>(std::floor(at)) % size + size) % size;
    };
    return pixel_at(image, wrap(x + dx, image.width), wrap(y + dy, image.height))[0] / 255.0;
  };
  const auto row = [&](int dy) { return std::lerp(texel(0, dy), texel(1, dy), x - std::floor(x)); };
  return std::lerp(row(0), row(1), y - std::floor(y));
}

/// The documented formulas, in doubles.
struct Burn {
  std::string settings;
  std::function<double(double u, double v)> noise;
  std::function<double(double)> curve = [](double e) { return e; };
  double glow = 0;
  bool cutout = false;
  bool ramp = false;
  std::uint32_t seed = 0;
  int scale = 1;

  static constexpr double amount = 0.45;
  static constexpr double width = 0.3;

  [[nodiscard]] Rgba pixel(const Rgba& body, double n) const {
    const double e = curve(std::clamp((n - (amount * (1 + width) - width)) / width, 0.0, 1.0));
    std::array<double, 3> edge = {1, decode(128 / 255.0), 0};
    double cover = 1 - e;
    double kept = e;
    if (ramp) {  // Black, red, yellow.
      const double step = (1 - e) * 4;
      edge = {std::clamp(step - 1, 0.0, 1.0), std::clamp(step - 2, 0.0, 1.0), 0};
      cover = std::min(step, 1.0);
      kept = std::min(4 * e, 1.0);
    }
    const double alpha = body[3] / 255.0 * (cutout ? std::ceil(kept) : kept);
    Rgba out{0, 0, 0, level(alpha)};
    for (std::size_t i = 0; i < 3; ++i) {
      const double light =
          std::lerp(decode(body[i] / 255.0), edge[i], cover) + edge[i] * (1 - e) * glow;
      out[i] = level(encode(std::min(light, 1.0)) * alpha);
    }
    return out;
  }

  /// GL filters 8-bit textures with 8-bit weights, so the noise is known only to a level or so.
  [[nodiscard]] testing::AssertionResult matches(const Image& picture) const {
    int holes = 0;
    for (int y = 0; y < picture.height; ++y) {
      for (int x = 0; x < picture.width; ++x) {
        const double n = noise((x + 0.5) / picture.width, (y + 0.5) / picture.height);
        const Rgba got = pixel_at(picture, x, y);
        const Rgba body = burn_body(x / scale, y / scale);
        Rgba closest = pixel(body, n);
        // Finely, as a ramp through black has a sharp dip. Most pixels need no search.
        for (int step = -60; step <= 60 && !near(got, closest); ++step) {
          const Rgba other = pixel(body, n + step * (1.5 / 60) / 255);
          for (std::size_t i = 0; i < got.size(); ++i) {
            closest[i] =
                std::clamp(got[i], std::min(closest[i], other[i]), std::max(closest[i], other[i]));
          }
        }
        if (!near(got, closest)) {
          return near(got, pixel(body, n)) << " at " << x << ", " << y;
        }
        holes += got[3] < body[3] ? 1 : 0;
      }
    }
    return testing::AssertionResult(holes > 50 && holes < picture.width * picture.height - 50)
           << holes << " holes";
  }
};

TEST(Dissolve, EachOptionMatchesTheFormulas) {
  const Image one = wavy_noise(1, 2);
  const Image two = wavy_noise(3, 1);
  const auto bytes = must(detail::generate_noise({detail::NoiseKind::value, 64, 2, 1, 3}));
  const Image generated = image_of(64, 64, [&](int x, int y) {
    return Rgba{bytes[y * 64 + x], 0, 0, 255};
  });
  const auto first = [&](double u, double v) { return sample_red(one, u, v); };
  const auto second = [&](double u, double v) { return sample_red(two, 2 * u, v); };
  const std::string base = "noise = 'one.png'\n";
  const std::string both = base + "noise2 = 'two.png'\nnoise2_tiling = [2, 1]\n";
  const double seconds = 1.7;
  const std::vector<Burn> burns = {
      {base, first},
      {.settings = base + "mode = 'cutout'", .noise = first, .cutout = true},
      {.settings = base + "edge_glow = 1.5", .noise = first, .glow = 1.5},
      {.settings = base + "edge_ramp = ['#000', '#f00', '#ff0']\nedge_glow = 0.5",
       .noise = first,
       .glow = 0.5,
       .ramp = true},
      {base + "curve = 'smoothstep'", first, [](double e) { return e * e * (3 - 2 * e); }},
      {base + "curve = 'power'", first, [](double e) { return e * e; }},
      {base + "curve = 'power'\ncurve_power = 3.5", first,
       [](double e) { return std::pow(e, 3.5); }},
      {base + "tiling = [1.5, 0.75]", [&](double u, double v) { return first(1.5 * u, 0.75 * v); }},
      {"noise = { path = 'one.png', channel = 'g' }",
       [&](double u, double v) { return 1 - first(u, v); }},
      {"noise = { kind = 'value', size = 64, cells = 2, octaves = 1, seed = 3 }",
       [&](double u, double v) { return sample_red(generated, u, v * burn_height / burn_width); }},
      {both, [&](double u, double v) { return (first(u, v) + second(u, v)) / 2; }},
      {both + "noise_mix = 'multiply'",
       [&](double u, double v) { return first(u, v) * second(u, v); }},
      {both + "noise_mix = 'max'",
       [&](double u, double v) { return std::max(first(u, v), second(u, v)); }},
      {base + "distort = 0.1\ndistort_speed = 2",
       [&](double u, double v) {
         return first(u + 0.1 * std::sin(10 * seconds + 10 * v),
                      v + 0.1 * std::cos(6 * seconds + 8 * u));
       }},
      {base + "distort = 0.05\ndistort_noise = 'two.png'",
       [&](double u, double v) {
         return first(u + 0.05 * (2 * sample_red(two, u, v + seconds / 4) - 1),
                      v + 0.05 * (2 * sample_red(two, u + 0.5 + seconds / 4, v + 0.5) - 1));
       }},
      {base + "shape = 'linear'\nangle = 90",
       [&](double u, double v) { return std::lerp(v, first(u, v), 0.3); }},
      {base + "shape = 'linear'\nangle = 225\nnoise_weight = 0",
       [](double u, double v) {
         return 1 - (u * burn_width + v * burn_height) / (burn_width + burn_height);
       }},
      {base + "shape = 'radial'\ncenter = [0.25, 0]",
       [&](double u, double v) {
         const double reach = std::hypot((u - 0.25) * burn_width, v * burn_height) /
                              std::hypot(0.75 * burn_width, burn_height);
         return std::lerp(reach, first(u, v), 0.3);
       }},
      {.settings = base + "snap = true",
       .noise =
           [&](double u, double v) {
             return first((std::floor(u * burn_width) + 0.5) / burn_width,
                          (std::floor(v * burn_height) + 0.5) / burn_height);
           },
       .scale = 2},
      {.settings = base,
       .noise = [&](double u, double v) { return first(u + 0.75488, v + 0.56984); },
       .seed = 1}};

  const Files files{{{"one.png", one}, {"two.png", two}}};
  for (const Burn& burn : burns) {
    Canvas canvas({burn_width * burn.scale, burn_height * burn.scale});
    const Material material =
        material_of("[effects.dissolve]\namount = 0.45\nedge_width = 0.3\n" + burn.settings, files);
    const Actor actor = canvas.world.spawn(material, {.seed = burn.seed});
    must(canvas.world.advance(seconds));
    const SpriteFrame frame = canvas.upload(image_of(burn_width, burn_height, burn_body),
                                            {.filter = Filter::nearest, .precise = true});
    const auto scale = static_cast<float>(burn.scale);
    EXPECT_TRUE(
        burn.matches(canvas.picture({{actor, frame, {.scale = {scale, scale}, .pivot = Vec2{}}}})))
        << burn.settings;
  }
}

TEST(Dissolve, IsWholeAtZeroGoneAtOneAndNeverComesBack) {
  const Files files{{{"all.png", image_of(16, 16, [](int x, int y) {
                        return Rgba{y * 16 + x, 0, 0, 255};
                      })}}};
  Canvas canvas({16, 16});
  const SpriteFrame frame = canvas.upload(image_of(16, 16, [](int x, int y) {
    return Rgba{x * 16, y * 16, 7, 255};
  }));
  const Image plain = canvas.picture({{{}, frame, corner_at(0, 0)}});
  for (const std::string mode : {"soft", "cutout"}) {
    for (const double width : {0.0, 0.05, 0.1, 0.3, 1.0}) {
      const Material material = material_of("[effects.dissolve]\nnoise = 'all.png'\nmode = '" +
                                                mode + "'\nedge_width = " + std::to_string(width),
                                            files);
      const Actor actor = canvas.world.spawn(material, {.seed = 0});
      // An active actor off the canvas keeps the batch on the program with effects.
      const Drawn active{canvas.world.spawn(material), frame, corner_at(99, 0)};
      must(canvas.world.set(active.actor, "dissolve.amount", 0.5));
      Image before = plain;
      for (const double amount : {0.0, 0.001, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99, 1.0}) {
        must(canvas.world.set(actor, "dissolve.amount", amount));
        const Image picture = canvas.picture({{actor, frame, corner_at(0, 0)}, active});
        double left = 0;
        for (std::size_t i = 3; i < picture.pixels.size(); i += 4) {
          ASSERT_LE(picture.pixels[i], before.pixels[i]) << mode << width << " at " << amount;
          left += picture.pixels[i] / 255.0 / 256;
        }
        EXPECT_TRUE(amount != 0 || near(picture, plain, 0));
        EXPECT_TRUE(amount != 0.001 || left > 0.99) << left;
        EXPECT_TRUE(amount != 0.99 || width != 0.1 || (left > 0 && left < 0.02)) << left;
        EXPECT_TRUE(amount != 0.5 || width != 0 || left == 0.5) << left;
        before = picture;
      }
      EXPECT_TRUE(near(before, solid(16, 16, {}), 0));
    }
  }
}

TEST(Dissolve, AHardCutOfGeneratedNoiseRemovesItsAmount) {
  Canvas canvas({64, 64});
  for (const std::string kind : {"perlin", "simplex", "voronoi", "value"}) {
    const Actor actor = canvas.world.spawn(
        material_of(
            "[effects.dissolve]\namount = 0.4\nedge_width = 0\nnoise = { size = 64, kind = '" +
            kind + "' }"),
        {.seed = 0});
    const Image picture = canvas.picture({{actor, blank(64, 64), corner_at(0, 0)}});
    EXPECT_NEAR(static_cast<double>(std::count(picture.pixels.begin(), picture.pixels.end(), 0)) /
                    (4 * 64 * 64),
                0.4, 0.005);
  }
}

TEST(Dissolve, GlowExceedsOneOnlyOnAFloatTargetAndViewsShowItsNumbers) {
  const Files files{{{"half.png", solid(1, 1, {102, 0, 0, 255})}}};
  Canvas canvas({1, 1}, detail::TargetFormat::rgba16f);
  canvas.pass.encoding = Encoding::linear;
  const Actor actor = canvas.world.spawn(
      material_of("[effects.dissolve]\nnoise = 'half.png'\namount = 0.4\nedge_width = "
                  "0.2\nedge_glow = 5\nedge_color = [1, 0, 0, 0.5]",
                  files));
  const auto red = [&] {
    canvas.draw({{actor, blank(1, 1), corner_at(0, 0)}});
    return canvas.target.read_floats()[0];
  };
  const double e = 0.6;
  EXPECT_NEAR(red(), 1 * e, 0.002);
  canvas.pass.hdr = true;
  EXPECT_NEAR(red(), (1 + 0.5 * (1 - e) * 5) * e, 0.002);
  for (const auto& [view, wanted] :
       {std::pair("noise", 0.4), {"edge", e}, {"alpha", e}, {"uv", 0.5}}) {
    canvas.pass.view = view;
    EXPECT_NEAR(red(), wanted, 0.002) << view;
  }
}

}  // namespace
}  // namespace actorfx::test
