#pragma once

#include <SFML/Graphics.hpp>

#include "crowd.hpp"

namespace actorfx::bench {

/// What the SFML peers share: a screen-sized target, the art, and a shader with the library's
/// noise.
struct SfmlCanvas {
  /// `fragment` may call flash_and_dissolve, and has the samplers `art` and `noise`.
  SfmlCanvas(const Image& picture, const std::string& fragment, int noise_cells);
  /// Times `side` between clearing the target and waiting for it, and then draws one more frame.
  PeerResult measure(const Contender& side, int frames);

  sf::RenderTexture target;
  sf::Texture art;
  sf::Texture noise;
  sf::Shader shader;
  sf::RenderStates plain{sf::BlendMode(sf::BlendMode::One, sf::BlendMode::OneMinusSrcAlpha)};
  sf::RenderStates shaded = plain;
};

/// Runs it where SFML can have a context. Starts Xvfb if there is no display.
PeerResult with_sfml(const std::function<PeerResult()>& work);

}  // namespace actorfx::bench
