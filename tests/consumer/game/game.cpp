// Uses the runtime as a game does, through public headers and in a context of its own. It must
// keep compiling unchanged against every later release.

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

#include <actorfx/gl/sprite_renderer.hpp>
#include <actorfx/material/parse.hpp>
#include <array>
#include <cstdio>

namespace {

using Pixel = std::array<unsigned char, 4>;

bool open_context() {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  const std::array<EGLint, 3> version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
  eglInitialize(display, nullptr, nullptr);
  EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, nullptr, version.data());
  if (context == nullptr || eglMakeCurrent(display, nullptr, nullptr, context) == EGL_FALSE) {
    return false;
  }
  GLuint pixels = 0;
  GLuint framebuffer = 0;
  glGenRenderbuffers(1, &pixels);
  glBindRenderbuffer(GL_RENDERBUFFER, pixels);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 16, 8);
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels);
  return true;
}

bool shows(int x, Pixel expected) {
  Pixel found{};
  glReadPixels(x, 4, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, found.data());
  std::printf("pixel %d is %d %d %d %d\n", x, found[0], found[1], found[2], found[3]);
  return found == expected;
}

}  // namespace

int main() {
  if (!open_context()) {
    std::puts("No OpenGL ES 3.0 context.");
    return 1;
  }
  auto device = actorfx::Device::create({.get_proc_address = [](const char* name) {
    return reinterpret_cast<void*>(eglGetProcAddress(name));
  }});
  const auto material = actorfx::parse_material(R"(use = ["hit"])");
  if (!device || !material) {
    std::puts((device ? material.error() : device.error()).message().c_str());
    return 1;
  }

  actorfx::World world;
  const actorfx::Actor hit = world.spawn(*material);
  const actorfx::Actor bystander = world.spawn(*material);
  world.play(hit, "hit");
  world.advance(0.08);

  const actorfx::SpriteFrame square{.frame = {.rect = {0, 0, 8, 8}}};
  actorfx::SpriteRenderer sprites(*device);
  sprites.begin({.size = {16, 8}, .encoding = actorfx::Encoding::linear});
  sprites.draw(world, hit, square, {.position = {4, 4}, .tint = {0.08F, 0.22F, 0.72F}});
  sprites.draw(world, bystander, square, {.position = {12, 4}, .tint = {0.72F, 0.16F, 0.1F}});
  const bool drawn = sprites.end() && sprites.stats().draw_calls == 1;

  // 0.6 of the way from the tint to white, and the tint alone.
  const bool right = drawn && shows(4, {161, 175, 226, 255}) && shows(12, {184, 41, 26, 255});
  // A build without exceptions must report bad input too.
  const bool refuses = !actorfx::parse_material("[\n");
  return right && refuses ? 0 : 1;
}
