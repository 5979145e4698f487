// A small SDL2 game: click the slimes. This file has the window and the loop, game.cpp plays the
// clips, view.cpp draws, and arena.fx.toml is the whole look.

#include <SDL.h>

#include <actorfx/io/load.hpp>
#include <algorithm>
#include <iostream>
#include <string>

#include "game.hpp"
#include "view.hpp"

namespace {

template <class Outcome>
Outcome checked(Outcome outcome) {
  if (!outcome) {
    std::cerr << outcome.error().message() << '\n';
    std::exit(1);
  }
  return outcome;
}

/// The point of the field under a point of the window.
actorfx::Vec2 on_field(SDL_Window* window, int x, int y) {
  actorfx::Size size;
  SDL_GetWindowSize(window, &size.width, &size.height);
  return {static_cast<float>(x * arena::field.width) / static_cast<float>(size.width),
          static_cast<float>(y * arena::field.height) / static_cast<float>(size.height)};
}

/// False when the player quits.
bool take_input(SDL_Window* window, arena::Game& game) {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    const bool is_key = event.type == SDL_KEYDOWN && event.key.repeat == 0;
    const SDL_Keycode key = is_key ? event.key.keysym.sym : SDLK_UNKNOWN;
    if (event.type == SDL_QUIT || key == SDLK_ESCAPE) {
      return false;
    }
    if (event.type == SDL_MOUSEBUTTONDOWN) {
      game.click(on_field(window, event.button.x, event.button.y));
    } else if (key == SDLK_SPACE) {
      game.paused = !game.paused;
    } else if (key == SDLK_s) {
      game.slow = !game.slow;
    } else if (key == SDLK_h) {
      game.call_horde();
    }
  }
  return true;
}

void play(SDL_Window* window) {
  auto device = *checked(actorfx::Device::create({.get_proc_address = SDL_GL_GetProcAddress}));
  const auto material = *checked(actorfx::load_material(EXAMPLE_DIR "/arena.fx.toml"));
  const auto texture = [&](const char* path) {
    return *checked(device.create_texture(*checked(actorfx::load_image(path)), {.mipmaps = true}));
  };
  arena::Game game(material);
  arena::View view(device, game,
                   {.backdrop = texture(EXAMPLE_DIR "/backdrop.png"),
                    .sheet = texture(EXAMPLE_DIR "/sheet.png"),
                    .knight = texture(ART_DIR "/knight-parts.png"),
                    .slime = texture(ART_DIR "/slime.png")});
  checked(view.prepare(material));

  for (Uint64 last = SDL_GetTicks64(); take_input(window, game);) {
    const Uint64 now = SDL_GetTicks64();
    SDL_Point mouse;
    SDL_GetMouseState(&mouse.x, &mouse.y);
    game.update(std::min(static_cast<float>(now - last) / 1000, 0.1F),
                on_field(window, mouse.x, mouse.y));
    last = now;

    actorfx::Size pixels;
    SDL_GL_GetDrawableSize(window, &pixels.width, &pixels.height);
    checked(view.draw(pixels));
    SDL_GL_SwapWindow(window);
    const std::string title = "actorfx arena: " + std::to_string(game.burnt) + " burnt, " +
                              std::to_string(view.stats().draw_calls) + " draw";
    SDL_SetWindowTitle(window, title.c_str());
  }
}

}  // namespace

int main(int /*argc*/, char** /*argv*/) {
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_Init(SDL_INIT_VIDEO);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_Window* window = SDL_CreateWindow(
      "actorfx arena", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, arena::field.width,
      arena::field.height, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (window == nullptr || SDL_GL_CreateContext(window) == nullptr) {
    std::cerr << "No OpenGL 3.3 window: " << SDL_GetError() << '\n';
    return 1;
  }
  SDL_GL_SetSwapInterval(1);
  play(window);
  SDL_Quit();
  return 0;
}
