#include <cmath>

#include "actorfx/material/parse.hpp"
#include "benchmarks.hpp"
#include "core/definition/material_data.hpp"
#include "sfml_canvas.hpp"

namespace actorfx::bench {
namespace {

constexpr int parts_an_actor = 6;
constexpr int part_side = 16;
constexpr int actor_side = 48;
constexpr int outline_width = 2;
constexpr int burning_every = 10;

constexpr const char* burning_material = R"(
  effects.outline = { corners = "square" }
  [clips.burn]
  loops = "forever"
  outline.amount = 1
  dissolve.amount = { from = 0, to = 1, duration = 2 }
)";

/// A white line from eight more reads, and then the dissolve. The texture has room for the line.
constexpr const char* outline_and_dissolve_shader = R"(
uniform sampler2D art;
uniform sampler2D noise;
uniform vec4 state;  // Flash, dissolve, noise shift.
void main() {
  vec2 uv = gl_TexCoord[0].xy;
  float line = 0.0;
  for (float x = -2.0; x < 3.0; x += 2.0) {
    for (float y = -2.0; y < 3.0; y += 2.0) {
      line = max(line, texture2D(art, uv + vec2(x, y) / 52.0).a);
    }
  }
  vec4 texel = texture2D(art, uv);
  float n = texture2D(noise, (vec2(uv.x, 1.0 - uv.y) * 52.0 - 2.0) / 48.0 + state.zw).r;
  gl_FragColor = flash_and_dissolve(texel + line * (1.0 - texel.a), vec3(1.0), n, state.xy);
})";

/// A row of opaque squares.
Image parts_sheet() {
  Image sheet{parts_an_actor * part_side, part_side, {}};
  for (int y = 0; y < sheet.height; ++y) {
    for (int x = 0; x < sheet.width; ++x) {
      for (const int level : {40 + 2 * x, 60 + 10 * y, 220 - x / part_side * 30, 255}) {
        sheet.pixels.push_back(static_cast<std::uint8_t>(level));
      }
    }
  }
  return sheet;
}

/// Of its top left in the actor's frame: two columns of three, each swaying by whole texels.
Vec2 part_position(int actor, int part, int frame) {
  const int row = part / 2;
  return {static_cast<float>(5 + part % 2 * 14 + std::abs((frame + actor + part) % 12 - 6)),
          static_cast<float>(2 + row * 14)};
}

PeerResult measure_sfml_parts(const CrowdScript& script, int frames) {
  SfmlCanvas canvas(parts_sheet(), outline_and_dissolve_shader, 5);
  std::vector<sf::RenderTexture> flattened((script.actors + burning_every - 1) / burning_every);
  for (sf::RenderTexture& texture : flattened) {
    texture.create(actor_side + 2 * outline_width, actor_side + 2 * outline_width);
  }
  std::vector<sf::Sprite> parts;
  parts.reserve(static_cast<std::size_t>(script.actors) * parts_an_actor);
  for (int i = 0; i < script.actors * parts_an_actor; ++i) {
    parts.emplace_back(canvas.art,
                       sf::IntRect(i % parts_an_actor * part_side, 0, part_side, part_side));
  }
  int frame = 0;
  const auto move = [&] {
    ++frame;
    for (int i = 0; i < std::ssize(parts); ++i) {
      const int actor = i / parts_an_actor;
      const Vec2 origin = actor % burning_every == 0 ? Vec2{outline_width, outline_width}
                                                     : script.position(actor, frame);
      const Vec2 at = part_position(actor, i % parts_an_actor, frame);
      parts[i].setPosition(origin.x + at.x, origin.y + at.y);
    }
  };
  const std::string uniform = "state";
  const auto draw = [&] {
    for (int actor = 0; actor < script.actors; ++actor) {
      const bool burns = actor % burning_every == 0;
      sf::RenderTexture& target = burns ? flattened[actor / burning_every] : canvas.target;
      if (burns) {
        target.clear(sf::Color::Transparent);
      }
      for (int part = 0; part < parts_an_actor; ++part) {
        target.draw(parts[actor * parts_an_actor + part], canvas.plain);
      }
      if (burns) {
        target.display();
        const Vec2 at = script.position(actor, frame);
        const Vec2 shift = detail::seed_shift(actor);
        sf::Sprite whole(target.getTexture());
        whole.setPosition(at.x - outline_width, at.y - outline_width);
        canvas.shader.setUniform(
            uniform, sf::Glsl::Vec4(0, CrowdScript::progress(actor, frame, dissolve_seconds),
                                    shift.x, shift.y));
        canvas.target.draw(whole, canvas.shaded);
      }
    }
  };
  return canvas.measure({draw, move}, frames);
}

}  // namespace

Figures run_parts(const Options& options) {
  Gpu gpu;
  const CrowdScript script({options.actors, actor_side});
  const Texture sheet = must(gpu.device.create_texture(parts_sheet()));
  std::array<SpriteFrame, parts_an_actor> frames;
  for (int part = 0; part < parts_an_actor; ++part) {
    frames[part] = {sheet, {.rect = {part * part_side, 0, part_side, part_side}, .pivot = {}}};
  }
  LibraryCrowd crowd(gpu, script, must(parse_material(burning_material)), frames[0]);
  crowd.play("burn", dissolve_seconds, burning_every);
  std::vector<std::array<Part, parts_an_actor>> parts(options.actors);
  const auto move = [&] {
    crowd.move();
    for (int actor = 0; actor < options.actors; ++actor) {
      crowd.sprites[actor].placement.pivot = Vec2{};
      for (int part = 0; part < parts_an_actor; ++part) {
        parts[actor][part] = {&frames[part], {.position = part_position(actor, part, crowd.frame)}};
      }
    }
  };
  const auto queue = [&] {
    for (int actor = 0; actor < options.actors; ++actor) {
      const Sprite& sprite = crowd.sprites[actor];
      crowd.renderer.draw_parts(crowd.world, sprite.actor, {actor_side, actor_side}, parts[actor],
                                sprite.placement);
    }
  };
  const Contender ours{[&] { draw_frame(gpu, crowd.world, crowd.renderer, queue); }, move};
  const double ms = median_ms({ours}, options.frames)[0];
  const Image picture = picture_of(gpu, ours);
  const PeerResult sfml = with_sfml([&] { return measure_sfml_parts(script, options.frames); });
  Figures figures = {{"actors", options.actors},
                     {"frame_ms", ms},
                     {"sfml_ms", sfml.frame_ms},
                     {"draw_calls", crowd.renderer.stats().draw_calls},
                     {"offscreen_draws", crowd.renderer.stats().offscreen_draws},
                     {"times_faster_than_sfml", sfml.frame_ms / ms}};
  if (driver_draws()) {
    figures.emplace_back("difference_from_sfml",
                         expect_same_picture(picture, sfml.picture, "SFML"));
  }
  return figures;
}

}  // namespace actorfx::bench
