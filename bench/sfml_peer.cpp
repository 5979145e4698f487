#include <sys/prctl.h>
#include <unistd.h>

#include <SFML/Graphics.hpp>
#include <array>
#include <cmath>
#include <csignal>
#include <future>

#include "core/definition/material_data.hpp"
#include "crowd.hpp"

namespace actorfx::bench {
namespace {

/// Flash and dissolve as a tutorial would have them, with all of a sprite's state in one uniform.
constexpr const char* tutorial_shader = R"(
uniform sampler2D art;
uniform sampler2D noise;
uniform vec4 state;  // Flash, dissolve, noise shift.
void main() {
  vec4 texel = texture2D(art, gl_TexCoord[0].xy);
  vec3 rgb = texel.rgb / max(texel.a, 0.0001);
  rgb = mix(pow((rgb + 0.055) / 1.055, vec3(2.4)), rgb / 12.92, step(rgb, vec3(0.04045)));
  float n = texture2D(noise, gl_TexCoord[0].xy + state.zw).r;
  float e = clamp((n - (state.y * 1.1 - 0.1)) / 0.1, 0.0, 1.0);
  rgb = mix(vec3(1.0, 0.21586, 0.0), mix(rgb, vec3(1.0), state.x), e);
  rgb = mix(1.055 * pow(rgb, vec3(1.0 / 2.4)) - 0.055, rgb * 12.92, step(rgb, vec3(0.0031308)));
  gl_FragColor = vec4(rgb, 1.0) * texel.a * e;
})";

/// The server lasts as long as the calling thread.
void ensure_display() {
  const char* display = std::getenv("DISPLAY");
  std::array<int, 2> ends{};
  if ((display != nullptr && *display != 0) || pipe(ends.data()) != 0) {
    return;
  }
  const std::string descriptor = std::to_string(ends[1]);
  if (fork() == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    execlp("Xvfb", "Xvfb", "-displayfd", descriptor.c_str(), "-nolisten", "tcp", nullptr);
    _exit(1);
  }
  close(ends[1]);
  std::string name = ":";
  for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) {
    name += digit;
  }
  if (name.size() == 1) {
    throw std::runtime_error("SFML needs a display, and Xvfb did not start. Install xvfb.");
  }
  setenv("DISPLAY", name.c_str(), 1);
}

/// The library's noise, in its format: SFML's own RGBA8 is filtered more slowly and more coarsely.
void load_noise(sf::Texture& texture) {
  constexpr int side = 256;
  std::vector<float> shares;
  for (const std::uint8_t level : must(detail::generate_noise({.cells = 4, .octaves = 3}))) {
    shares.push_back(static_cast<float>(level) / 255);
  }
  texture.create(side, side);
  sf::Texture::bind(&texture);
  const auto upload = reinterpret_cast<decltype(detail::GlApi::TexImage2D)>(
      sf::Context::getFunction("glTexImage2D"));
  upload(detail::glc::texture_2d, 0, detail::glc::r16f, side, side, 0, detail::glc::red,
         detail::glc::float32, shares.data());
  sf::Texture::bind(nullptr);
  texture.setSmooth(true);
  texture.setRepeated(true);
}

PeerResult measure_sfml(const CrowdScript& script, int frames) {
  sf::RenderTexture target;
  sf::Shader shader;
  if (!target.create(screen.width, screen.height) || !target.setActive(true) ||
      !shader.loadFromMemory(tutorial_shader, sf::Shader::Fragment)) {
    throw std::runtime_error("SFML could not make its target or its shader");
  }
  sf::Texture art;
  art.create(script.size, script.size);
  art.update(premultiplied(script.art).pixels.data());
  art.setSmooth(true);
  sf::Texture noise;
  load_noise(noise);
  shader.setUniform("art", sf::Shader::CurrentTexture);
  shader.setUniform("noise", noise);
  sf::RenderStates states(&shader);
  states.blendMode = {sf::BlendMode::One, sf::BlendMode::OneMinusSrcAlpha};
  const auto finish = reinterpret_cast<void (*)()>(sf::Context::getFunction("glFinish"));

  std::vector<sf::Sprite> sprites(script.actors, sf::Sprite(art));
  std::vector<sf::Glsl::Vec4> values(script.actors);
  const std::string uniform = "state";
  int frame = 0;
  // Not timed, although our side's time includes working out its values.
  const auto move = [&] {
    ++frame;
    for (int i = 0; i < script.actors; ++i) {
      const auto share = [&](double length) {
        return static_cast<float>(
            std::fmod(CrowdScript::head_start(i, length) + frame * frame_seconds, length) / length);
      };
      const Vec2 at = script.position(i, frame);
      const Vec2 shift = detail::seed_shift(i);
      sprites[i].setPosition(at.x, at.y);
      values[i] = {1 - share(flash_seconds), share(dissolve_seconds), shift.x, shift.y};
    }
  };
  const auto draw = [&] {
    target.clear(sf::Color::Transparent);
    for (int i = 0; i < script.actors; ++i) {
      shader.setUniform(uniform, values[i]);
      target.draw(sprites[i], states);
    }
    target.display();
    finish();
  };
  PeerResult result{median_ms({{draw, move}}, frames)[0]};
  move();
  draw();
  const sf::Image picture = target.getTexture().copyToImage();
  const std::uint8_t* pixels = picture.getPixelsPtr();
  result.picture = {screen.width,
                    screen.height,
                    {pixels, pixels + std::size_t{4} * screen.width * screen.height}};
  return result;
}

}  // namespace

PeerResult run_sfml_peer(const CrowdScript& script, int frames) {
  ensure_display();
  // A thread cannot have a GLX context current beside its EGL one.
  return std::async(std::launch::async, measure_sfml, std::cref(script), frames).get();
}

}  // namespace actorfx::bench
