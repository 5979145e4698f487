#include "crowd.hpp"

#include <algorithm>
#include <cmath>

#include "actorfx/material/parse.hpp"
#include "benchmarks.hpp"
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

Image premultiplied(Image image) {
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    if (i % 4 != 3) {
      image.pixels[i] =
          static_cast<std::uint8_t>((image.pixels[i] * image.pixels[i | 3U] + 127) / 255);
    }
  }
  return image;
}

LibraryCrowd::LibraryCrowd(Gpu& on, const CrowdScript& to_follow, const Material& material,
                           const SpriteFrame& art)
    : gpu(on), script(to_follow), renderer(on.device) {
  sprites.reserve(script.actors);
  for (int i = 0; i < script.actors; ++i) {
    sprites.push_back({world.spawn(material), &art});
  }
}

void LibraryCrowd::play(Name clip, double length) {
  for (int i = 0; i < script.actors; ++i) {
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
  must(world.advance(frame_seconds));
  gpu.target.clear({0, 0, 0, 0});
  renderer.begin({.size = screen});
  renderer.draw(world, sprites);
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
  for (const Contender& side : sides) {
    side.before();
    side.timed();
    pictures.push_back(gpu.target.read_bytes());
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
    const std::string name(effect.name);
    LibraryCrowd crowd(gpu, script, must(parse_material("effects." + name + ".amount = 0.5")), art);
    const std::vector<double> ms =
        median_ms({crowd.contender(), plain.contender()}, options.frames);
    figures.emplace_back(name, ms[0] / ms[1]);
  }
  return figures;
}

Figures run_mixed(const Options& options) {
  Gpu gpu;
  const CrowdScript script(options);
  // Each page is the art twice, one above the other.
  Image sheet{options.size, 2 * options.size, script.art.pixels};
  sheet.pixels.insert(sheet.pixels.end(), script.art.pixels.begin(), script.art.pixels.end());
  std::vector<SpriteFrame> frames;
  for (int page = 0; page < 2; ++page) {
    const Texture texture = must(gpu.device.create_texture(sheet));
    for (const int y : {0, options.size}) {
      frames.push_back({texture, {.rect = {0, y, options.size, options.size}, .pivot = {}}});
    }
  }
  const Material material = must(parse_material("use = ['hit', 'die']\n[effects.outline]"));
  LibraryCrowd outlined(gpu, script, material, frames[0]);
  LibraryCrowd idle(gpu, script, material, frames[0]);
  for (int i = 0; i < options.actors; i += 100) {
    must(outlined.world.set(outlined.sprites[i].actor, "outline.amount", 1));
  }
  const auto sorted = [&](LibraryCrowd& crowd) -> Contender {
    return {[&crowd] { crowd.draw(); },
            [&] {
              ++crowd.frame;
              for (Sprite& sprite : crowd.sprites) {
                sprite.frame = &frames[sprite.actor.index % frames.size()];
                sprite.placement.position =
                    script.position(static_cast<int>(sprite.actor.index), crowd.frame);
              }
              std::sort(crowd.sprites.begin(), crowd.sprites.end(),
                        [](const Sprite& a, const Sprite& b) {
                          return a.placement.position.y < b.placement.position.y;
                        });
            }};
  };
  const std::vector<double> ms =
      median_ms({sorted(outlined), sorted(idle), textured_peer(gpu, script)}, options.frames);
  return {{"actors", options.actors},
          {"frame_ms", ms[0]},
          {"idle_ms", ms[1]},
          {"textured_ms", ms[2]},
          {"draw_calls", outlined.renderer.stats().draw_calls},
          {"frame_over_textured", ms[0] / ms[2]}};
}

}  // namespace actorfx::bench
