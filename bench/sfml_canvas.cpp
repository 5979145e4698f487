#include "sfml_canvas.hpp"

#include <sys/prctl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <future>

namespace actorfx::bench {
namespace {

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

}  // namespace

SfmlCanvas::SfmlCanvas(const Image& picture, const std::string& fragment, int noise_cells) {
  if (!target.create(screen.width, screen.height) || !target.setActive(true) ||
      !shader.loadFromMemory(flash_and_dissolve_glsl + fragment, sf::Shader::Fragment)) {
    throw std::runtime_error("SFML could not make its target or its shader");
  }
  art.create(picture.width, picture.height);
  art.update(premultiplied(picture).pixels.data());
  art.setSmooth(true);
  // In the library's format: SFML's own RGBA8 is filtered more slowly and more coarsely.
  noise.create(noise_side, noise_side);
  sf::Texture::bind(&noise);
  const auto upload = reinterpret_cast<decltype(detail::GlApi::TexImage2D)>(
      sf::Context::getFunction("glTexImage2D"));
  upload(detail::glc::texture_2d, 0, detail::glc::r16f, noise_side, noise_side, 0, detail::glc::red,
         detail::glc::float32, noise_shares(noise_cells).data());
  sf::Texture::bind(nullptr);
  noise.setSmooth(true);
  noise.setRepeated(true);
  shader.setUniform("art", sf::Shader::CurrentTexture);
  shader.setUniform("noise", noise);
  shaded.shader = &shader;
}

PeerResult SfmlCanvas::measure(const Contender& side, int frames) {
  const auto finish = reinterpret_cast<void (*)()>(sf::Context::getFunction("glFinish"));
  const auto draw = [&] {
    target.clear(sf::Color::Transparent);
    side.timed();
    target.display();
    finish();
  };
  PeerResult result{median_ms({{draw, side.before}}, frames)[0]};
  side.before();
  draw();
  const sf::Image picture = target.getTexture().copyToImage();
  const std::uint8_t* pixels = picture.getPixelsPtr();
  result.picture = {screen.width,
                    screen.height,
                    {pixels, pixels + std::size_t{4} * screen.width * screen.height}};
  return result;
}

PeerResult with_sfml(const std::function<PeerResult()>& work) {
  ensure_display();
  // A thread cannot have a GLX context current beside its EGL one.
  return std::async(std::launch::async, work).get();
}

}  // namespace actorfx::bench
