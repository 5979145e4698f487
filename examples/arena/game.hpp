#pragma once

#include <actorfx/core/world.hpp>
#include <random>
#include <vector>

namespace arena {

using actorfx::Vec2;

inline constexpr actorfx::Size field{1120, 700};
/// The button that calls a horde.
inline constexpr actorfx::Rect horde_button{920, 624, 176, 56};

/// The knight or a slime. Positions are of the feet.
struct Fighter {
  actorfx::Actor actor;
  Vec2 position;
  Vec2 push;  ///< Pixels a second, dying away.
  float size = 0.6F;
  int health = 3;
  float stride = 0;  ///< How many hops it has made.
  bool faces_left = false;

  [[nodiscard]] Vec2 middle() const { return {position.x, position.y - 70 * size}; }
};

struct Particle {
  enum class Shape { spark, slash, ring, number };
  Shape shape = Shape::spark;
  Vec2 position;
  Vec2 velocity;
  float size = 1;
  float angle = 0;
  float life = 0.3F;  ///< Seconds.
  int number = 0;
  float age = 0;  ///< From 0 to 1.
};

/// The rules. All that they do for the look of a fighter is to play clips of arena.fx.toml.
class Game {
 public:
  explicit Game(actorfx::Material material);

  void click(Vec2 pointer);
  void update(float seconds, Vec2 pointer);
  void summon(int count);
  void call_horde();

  actorfx::World world;
  actorfx::Actor button;
  Fighter knight;
  std::vector<Fighter> slimes;
  std::vector<Particle> particles;
  bool started = false;
  bool paused = false;
  bool slow = false;
  int burnt = 0;
  int combo = 0;
  float shake = 0;  ///< Pixels.
  float clock = 0;  ///< Seconds of the fight.
  float swing = 0;  ///< 1 at a blow of the sword, dying away.

 private:
  float random(float low, float high) { return std::uniform_real_distribution(low, high)(dice_); }
  void add_slime(Vec2 position, float size, float hue);
  Fighter* slime_at(Vec2 pointer);
  void strike(Fighter& slime, Vec2 from);
  void move_slime(Fighter& slime, float seconds);

  actorfx::Material material_;
  std::mt19937 dice_;
  Vec2 dash_to_;
  float frozen_ = 0;  ///< Seconds of hit-stop left.
  float next_slime_ = 0;
};

}  // namespace arena
