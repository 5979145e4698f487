// A game that draws with SDL_Renderer, and adds actors between its own layers.
// Hold the left button on a slime to flash it; the right one burns it away.

#include <SDL.h>

#include <actorfx/gl/sprite_renderer.hpp>
#include <actorfx/io/load.hpp>
#include <actorfx/material/parse.hpp>
#include <array>
#include <cmath>
#include <iostream>
#include <string>

namespace {

constexpr actorfx::Size screen{720, 380};

int fail(const actorfx::Error& error) {
  std::cerr << error.message() << '\n';
  return 1;
}

/// Only the game can tell which driver it has: beside the software one SDL may keep a GL context
/// current, into which actors would be drawn and never shown.
actorfx::Result<actorfx::Device> create_device(SDL_Renderer* renderer) {
  SDL_RendererInfo info{};
  SDL_GetRendererInfo(renderer, &info);
  const std::string driver = info.name;
  if (driver != "opengl" && driver != "opengles2") {
    return actorfx::Error{
        .cause = "actorfx draws with OpenGL, but SDL_Renderer's driver is \"" + driver + '"',
        .cure = R"(Set SDL_RENDER_DRIVER to "opengl" or "opengles2")"};
  }
  return actorfx::Device::create({.get_proc_address = SDL_GL_GetProcAddress});
}

void fill(SDL_Renderer* renderer, SDL_Rect area, SDL_Color color) {
  SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, 255);
  SDL_RenderFillRect(renderer, &area);
}

void draw_meadow(SDL_Renderer* renderer) {
  fill(renderer, {0, 0, screen.width, 220}, {120, 190, 240});
  fill(renderer, {0, 220, screen.width, 160}, {70, 140, 110});
}

void draw_fence(SDL_Renderer* renderer) {
  constexpr SDL_Color wood{150, 100, 60};
  fill(renderer, {0, 290, screen.width, 18}, wood);
  for (int post = 0; post < 7; ++post) {
    fill(renderer, {18 + 110 * post, 270, 24, 110}, wood);
  }
}

struct Slime {
  actorfx::Actor actor;
  actorfx::Vec2 position;
};

void follow_mouse(actorfx::World& world, const Slime& slime) {
  SDL_Point mouse{};
  const Uint32 buttons = SDL_GetMouseState(&mouse.x, &mouse.y);
  if (buttons != 0 && std::hypot(static_cast<float>(mouse.x) - slime.position.x,
                                 static_cast<float>(mouse.y) - slime.position.y) < 90) {
    world.play(slime.actor, (buttons & SDL_BUTTON_LMASK) != 0 ? "hit" : "die");
  }
}

int play(SDL_Renderer* renderer) {
  auto device = create_device(renderer);
  if (!device) {
    return fail(device.error());
  }
  const auto image = actorfx::load_image(ART_DIR "/slime.png");
  const auto texture = image ? device->create_texture(*image) : image.error();
  const auto material = actorfx::parse_material(R"(use = ["hit", "die"])");
  if (!texture || !material) {
    return fail(texture ? material.error() : texture.error());
  }

  actorfx::SpriteRenderer sprites(*device);
  actorfx::World world;
  const std::array<Slime, 3> slimes{{{world.spawn(*material), {140, 240}},
                                     {world.spawn(*material), {360, 240}},
                                     {world.spawn(*material), {580, 240}}}};

  for (Uint64 last = SDL_GetTicks64(); !SDL_QuitRequested(); SDL_Delay(10)) {
    SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
    const Uint64 now = SDL_GetTicks64();
    world.advance(static_cast<double>(now - last) / 1000);
    last = now;
    for (const actorfx::Event& event : world.events()) {
      if (event.clip == "die") {
        world.set(event.actor, "dissolve.amount", 0);  // Back for more.
      }
    }
    for (const Slime& slime : slimes) {
      follow_mouse(world, slime);
    }

    draw_meadow(renderer);
    SDL_RenderFlush(renderer);  // SDL queues its drawing, and the meadow must come first.
    sprites.begin({.size = screen});
    for (const auto& [actor, position] : slimes) {
      sprites.draw(world, actor, {*texture}, {.position = position});
    }
    if (const actorfx::Status drawn = sprites.end(); !drawn) {
      return fail(drawn.error());
    }
    draw_fence(renderer);
    SDL_RenderPresent(renderer);
  }
  return 0;
}

}  // namespace

int main(int /*argc*/, char** /*argv*/) {
  // SDL would choose Direct3D on Windows. Naming a driver turns batching off, so turn it back on.
  SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
  SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
  SDL_Window* window = nullptr;
  SDL_Renderer* renderer = nullptr;
  if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
      SDL_CreateWindowAndRenderer(screen.width, screen.height, 0, &window, &renderer) != 0) {
    return fail({.cause = SDL_GetError(), .cure = "Run it in a desktop session"});
  }
  SDL_SetWindowTitle(window, "actorfx in SDL_Renderer");
  const int status = play(renderer);
  SDL_DestroyRenderer(renderer);
  SDL_Quit();
  return status;
}
