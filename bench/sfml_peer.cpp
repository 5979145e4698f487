#include "core/definition/material_data.hpp"
#include "sfml_canvas.hpp"

namespace actorfx::bench {
namespace {

/// Flash and dissolve as a tutorial would have them, with all of a sprite's state in one uniform.
constexpr const char* tutorial_shader = R"(
uniform sampler2D art;
uniform sampler2D noise;
uniform vec4 state;  // Flash, dissolve, noise shift.
void main() {
  float n = texture2D(noise, gl_TexCoord[0].xy + state.zw).r;
  gl_FragColor = flash_and_dissolve(texture2D(art, gl_TexCoord[0].xy), vec3(1.0), n, state.xy);
})";

PeerResult measure_sfml(const CrowdScript& script, int frames) {
  SfmlCanvas canvas(script.art, tutorial_shader, 4);
  std::vector<sf::Sprite> sprites(script.actors, sf::Sprite(canvas.art));
  std::vector<sf::Glsl::Vec4> values(script.actors);
  const std::string uniform = "state";
  int frame = 0;
  // Not timed, although our side's time includes working out its values.
  const auto move = [&] {
    ++frame;
    for (int i = 0; i < script.actors; ++i) {
      const auto share = [&](double length) { return CrowdScript::progress(i, frame, length); };
      const Vec2 at = script.position(i, frame);
      const Vec2 shift = detail::seed_shift(i);
      sprites[i].setPosition(at.x, at.y);
      values[i] = {1 - share(flash_seconds), share(dissolve_seconds), shift.x, shift.y};
    }
  };
  const auto draw = [&] {
    for (int i = 0; i < script.actors; ++i) {
      canvas.shader.setUniform(uniform, values[i]);
      canvas.target.draw(sprites[i], canvas.shaded);
    }
  };
  return canvas.measure({draw, move}, frames);
}

}  // namespace

PeerResult run_sfml_peer(const CrowdScript& script, int frames) {
  return with_sfml([&] { return measure_sfml(script, frames); });
}

}  // namespace actorfx::bench
