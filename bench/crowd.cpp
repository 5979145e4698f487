#include "crowd.hpp"

#include <algorithm>
#include <cmath>

#include "actorfx/material/parse.hpp"
#include "benchmarks.hpp"
#include "core/definition/noise.hpp"
#include "material/builtin.hpp"

namespace actorfx::bench {
namespace {

double fraction(double number) { return number - std::floor(number); }

constexpr const char* crowd_material = R"(
  effects.dissolve.noise = { kind = "perlin", cells = 4, octaves = 3 }
  clips.flash = { loops = "forever", flash.amount = { from = 1, to = 0, duration = 0.2 } }
  clips.burn = { loops = "forever", dissolve.amount = { from = 0, to = 1, duration = 2 } }
)";

}  // namespace

CrowdScript::CrowdScript(const Options& options)
    : actors(options.actors), size(options.size), art{size, size, {}} {
  const double radius = size / 2.0;
  for (int y = 0; y < size; ++y) {
    for (int x = 0; x < size; ++x) {
      const double cover =
          std::clamp(radius - std::hypot(x + 0.5 - radius, y + 0.5 - radius), 0.0, 1.0);
      for (const int level :
           {x * 255 / size, 200 - y * 150 / size, 120, static_cast<int>(cover * 255)}) {
        art.pixels.push_back(static_cast<std::uint8_t>(level));
      }
    }
  }
}

Vec2 CrowdScript::position(int actor, int frame) const {
  const auto along = [&](double step, int speed, int length) {
    const int room = std::max(length - size, 1);
    return static_cast<float>((static_cast<int>(fraction(actor * step) * room) + frame * speed) %
                              room);
  };
  return {along(0.7548776662, 1 + actor % 3, screen.width),
          along(0.5698402910, 1 + actor % 2, screen.height)};
}

double CrowdScript::head_start(int actor, double length) {
  constexpr double step = frame_seconds / 1000;
  return (std::floor(fraction(actor * 0.6180339887 / length) * length / step) + 0.5) * step;
}

float CrowdScript::progress(int actor, int frame, double length) {
  return static_cast<float>(std::fmod(head_start(actor, length) + frame * frame_seconds, length) /
                            length);
}

Image premultiplied(Image image) {
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    if (i % 4 != 3) {
      image.pixels[i] =
          static_cast<std::uint8_t>((image.pixels[i] * image.pixels[i | 3U] + 127) / 255);
    }
  }
  return image;
}

std::vector<float> noise_shares(int cells) {
  std::vector<float> shares;
  for (const std::uint8_t level : must(detail::generate_noise({.cells = cells, .octaves = 3}))) {
    shares.push_back(static_cast<float>(level) / 255);
  }
  return shares;
}

LibraryCrowd::LibraryCrowd(Gpu& on, const CrowdScript& to_follow, const Material& material,
                           const SpriteFrame& art)
    : gpu(on), script(to_follow), renderer(on.device) {
  sprites.reserve(script.actors);
  for (int i = 0; i < script.actors; ++i) {
    sprites.push_back({world.spawn(material), &art});
  }
}

void LibraryCrowd::play(Name clip, double length, int every) {
  for (int i = 0; i < script.actors; i += every) {
    must(world.play(sprites[i].actor, clip));
    must(world.seek(sprites[i].actor, clip, CrowdScript::head_start(i, length)));
  }
}

void LibraryCrowd::move() {
  ++frame;
  for (int i = 0; i < script.actors; ++i) {
    sprites[i].placement.position = script.position(i, frame);
  }
}

void LibraryCrowd::draw() {
  draw_frame(gpu, world, renderer, [this] { renderer.draw(world, sprites); });
}

void draw_frame(Gpu& gpu, World& world, SpriteRenderer& renderer,
                const std::function<void()>& queue) {
  must(world.advance(frame_seconds));
  gpu.target.clear({0, 0, 0, 0});
  renderer.begin({.size = screen});
  queue();
  must(renderer.end());
  gpu.gl().Finish();
}

Figures run_crowd(const Options& options) {
  Gpu gpu;
  const CrowdScript script(options);
  const SpriteFrame art{must(gpu.device.create_texture(script.art)), {.pivot = {}}};
  const Material material = must(parse_material(crowd_material));
  LibraryCrowd playing(gpu, script, material, art);
  LibraryCrowd idle(gpu, script, material, art);
  LibraryCrowd plain(gpu, script, {}, art);
  playing.play("flash", flash_seconds);
  playing.play("burn", dissolve_seconds);
  const std::vector<Contender> sides = {playing.contender(), idle.contender(), plain.contender(),
                                        textured_peer(gpu, script)};
  const std::vector<double> ms = median_ms(sides, options.frames);
  std::vector<Image> pictures;
  pictures.reserve(sides.size());
  for (const Contender& side : sides) {
    pictures.push_back(picture_of(gpu, side));
  }
  const PeerResult sfml = run_sfml_peer(script, options.frames);

  Figures figures = {{"actors", options.actors},
                     {"size", options.size},
                     {"frame_ms", ms[0]},
                     {"idle_ms", ms[1]},
                     {"plain_ms", ms[2]},
                     {"textured_ms", ms[3]},
                     {"sfml_ms", sfml.frame_ms},
                     {"draw_calls", playing.renderer.stats().draw_calls},
                     {"times_faster_than_sfml", sfml.frame_ms / ms[0]},
                     {"frame_over_textured", ms[0] / ms[3]},
                     {"idle_over_textured", ms[1] / ms[3]}};
  if (driver_draws()) {
    figures.emplace_back("difference_from_sfml",
                         expect_same_picture(pictures[0], sfml.picture, "SFML"));
    figures.emplace_back("difference_from_textured",
                         expect_same_picture(pictures[1], pictures[3], "the textured shader"));
  }
  return figures;
}

Figures run_effects(const Options& options) {
  Gpu gpu;
  const CrowdScript script(options);
  const SpriteFrame art{must(gpu.device.create_texture(script.art)), {.pivot = {}}};
  LibraryCrowd plain(gpu, script, {}, art);
  Figures figures;
  for (const detail::BuiltinFile& effect : detail::builtin_effects()) {
    if (effect.text.find("[pieces]") != std::string_view::npos) {
      continue;  // Their cost is that of their count, which run_pieces measures.
    }
    const std::string name(effect.name);
    LibraryCrowd crowd(gpu, script, must(parse_material("effects." + name + ".amount = 0.5")), art);
    const std::vector<double> ms =
        median_ms({crowd.contender(), plain.contender()}, options.frames);
    figures.emplace_back(name, ms[0] / ms[1]);
  }
  return figures;
}

Figures run_pieces(const Options& options) {
  Gpu gpu;
  constexpr int sprites_an_actor = 20;
  const CrowdScript script(options);
  const CrowdScript plain_script({options.actors * sprites_an_actor, options.size});
  const SpriteFrame art{must(gpu.device.create_texture(script.art)), {.pivot = {}}};
  LibraryCrowd crowd(gpu, script,
                     must(parse_material("effects.motes = { amount = 1, count = 200 }")), art);
  LibraryCrowd plain(gpu, plain_script, {}, art);
  const std::vector<double> ms = median_ms({crowd.contender(), plain.contender()}, options.frames);
  return {{"actors", options.actors},
          {"frame_ms", ms[0]},
          {"plain_ms", ms[1]},
          {"draw_calls", crowd.renderer.stats().draw_calls},
          {"over_plain", ms[0] / ms[1]}};
}

}  // namespace actorfx::bench
