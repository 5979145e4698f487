// An SFML game that keeps its own drawing and its own texture, and adds actors between its layers.
// Hold the left button on a slime to flash it; the right one burns it away.

#include <SFML/Graphics.hpp>
#include <actorfx/gl/sprite_renderer.hpp>
#include <actorfx/material/parse.hpp>
#include <array>
#include <cmath>
#include <iostream>

namespace {

int fail(const actorfx::Error& error) {
  std::cerr << error.message() << '\n';
  return 1;
}

void draw_meadow(sf::RenderWindow& window) {
  window.clear({120, 190, 240});
  sf::CircleShape hill(420, 120);
  hill.setFillColor({70, 140, 110});
  for (const float x : {-300.0F, 240.0F}) {
    hill.setPosition(x, 190);
    window.draw(hill);
  }
}

void draw_fence(sf::RenderWindow& window) {
  sf::RectangleShape plank({720, 18});
  plank.setFillColor({150, 100, 60});
  plank.setPosition(0, 290);
  window.draw(plank);
  plank.setSize({24, 110});
  for (int post = 0; post < 7; ++post) {
    plank.setPosition(18 + 110 * static_cast<float>(post), 270);
    window.draw(plank);
  }
}

}  // namespace

int main() {
  sf::RenderWindow window({720, 380}, "actorfx in SFML", sf::Style::Close,
                          sf::ContextSettings(0, 0, 0, 3, 3));
  window.setFramerateLimit(60);
  sf::Texture own;
  if (!own.loadFromFile(ART_DIR "/slime.png")) {
    return 1;
  }

  auto device = actorfx::Device::create({.get_proc_address = [](const char* name) {
    return reinterpret_cast<void*>(sf::Context::getFunction(name));
  }});
  if (!device) {
    return fail(device.error());
  }
  const sf::Vector2i size(own.getSize());
  const auto texture =
      device->wrap_texture({.name = own.getNativeHandle(), .size = {size.x, size.y}});
  const auto material = actorfx::parse_material(R"(use = ["hit", "die"])");
  if (!texture || !material) {
    return fail(texture ? material.error() : texture.error());
  }

  actorfx::SpriteRenderer sprites(*device);
  actorfx::World world;
  struct Slime {
    actorfx::Actor actor;
    actorfx::Vec2 position;
  };
  const std::array<Slime, 3> slimes{{{world.spawn(*material), {140, 240}},
                                     {world.spawn(*material), {360, 240}},
                                     {world.spawn(*material), {580, 240}}}};

  for (sf::Clock clock; window.isOpen();) {
    for (sf::Event event{}; window.pollEvent(event);) {
      if (event.type == sf::Event::Closed) {
        return 0;
      }
    }
    world.advance(clock.restart().asSeconds());
    for (const actorfx::Event& event : world.events()) {
      if (event.clip == "die") {
        world.set(event.actor, "dissolve.amount", 0);  // Back for more.
      }
    }
    const sf::Vector2f mouse(sf::Mouse::getPosition(window));
    for (const auto& [actor, position] : slimes) {
      const bool is_under = std::hypot(mouse.x - position.x, mouse.y - position.y) < 90;
      if (is_under && sf::Mouse::isButtonPressed(sf::Mouse::Left)) {
        world.play(actor, "hit");
      } else if (is_under && sf::Mouse::isButtonPressed(sf::Mouse::Right)) {
        world.play(actor, "die");
      }
    }

    draw_meadow(window);
    // No pushGLStates is needed: end() puts back all that SFML believes about the context.
    sprites.begin({.size = {720, 380}});
    for (const auto& [actor, position] : slimes) {
      sprites.draw(world, actor, {*texture}, {.position = position});
    }
    if (const actorfx::Status drawn = sprites.end(); !drawn) {
      return fail(drawn.error());
    }
    draw_fence(window);
    window.display();
  }
  return 0;
}
