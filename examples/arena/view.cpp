#include "view.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace arena {
namespace {

// In sheet.png, below the letters.
constexpr actorfx::Rect shadow_cell{0, 236, 128, 40};
constexpr actorfx::Rect spark_cell{128, 192, 128, 128};
constexpr actorfx::Rect slash_cell{256, 192, 128, 128};
constexpr actorfx::Rect ring_cell{384, 192, 128, 128};
constexpr actorfx::Color gold{1, 0.6F, 0.1F};
constexpr actorfx::Color lilac{0.5F, 0.45F, 0.85F};

}  // namespace

actorfx::Status View::prepare(const actorfx::Material& material) {
  return sprites_.prepare(material);
}

void View::draw_cell(actorfx::Rect cell, const actorfx::Placement& placement) {
  sprites_.draw(game_.world, {}, {art_.sheet, {.rect = cell}}, placement);
}

void View::draw_text(std::string_view text, Vec2 centre, float size, actorfx::Color color) {
  figure_.clear();
  add_text(figure_, art_.sheet, text, centre, size, color);
  for (const actorfx::Part& letter : figure_.parts()) {
    sprites_.draw(game_.world, {}, *letter.frame, letter.placement);
  }
}

void View::draw_button() {
  constexpr int width = horde_button.width;
  constexpr int height = horde_button.height;
  figure_.clear();
  add_panel(figure_, art_.sheet, {width, height});
  add_text(figure_, art_.sheet, "HORDE", {width / 2.0F, height / 2.0F}, 0.62F, {});
  sprites_.draw_parts(game_.world, game_.button, {width, height}, figure_.parts(),
                      {.position = {horde_button.x, horde_button.y}, .pivot = Vec2{0, 0}});
}

void View::draw_fighter(const Fighter& fighter) {
  const bool is_knight = &fighter == &game_.knight;
  const bool hops = game_.world.playing(fighter.actor, "hop");
  const float hop = hops ? std::fmod(fighter.stride, 1.0F) * 2.5F : 0;
  const float height = std::max(110 * hop * (1 - hop), 0.0F);
  const actorfx::Placement placement{.position = {fighter.position.x, fighter.position.y - height},
                                     .scale = {fighter.size, fighter.size},
                                     .flip_x = fighter.faces_left == is_knight,
                                     .pivot = Vec2{0.5F, 0.95F}};
  if (!is_knight) {
    return sprites_.draw(game_.world, fighter.actor, {art_.slime}, placement);
  }
  figure_.clear();
  add_knight(figure_, art_.knight, game_.clock, game_.swing);
  sprites_.draw_parts(game_.world, fighter.actor, knight_size, figure_.parts(), placement);
}

void View::draw_particle(const Particle& particle) {
  const float left = 1 - particle.age;
  const float size = particle.size * (1 - 0.5F * left * left * left);
  actorfx::Placement placement{.position = particle.position,
                               .scale = {size, size},
                               .rotation = particle.angle,
                               .tint = {1, 0.1F + 0.7F * left * left, 0.15F * left * left},
                               .opacity = left};
  switch (particle.shape) {
    case Particle::Shape::spark:
      placement.scale = {particle.size * left, particle.size * left};
      placement.opacity = 1;
      return draw_cell(spark_cell, placement);
    case Particle::Shape::slash:
      return draw_cell(slash_cell, placement);
    case Particle::Shape::ring:
      return draw_cell(ring_cell, placement);
    case Particle::Shape::number:
      return draw_text("X" + std::to_string(particle.number), particle.position,
                       0.55F + 0.4F * std::pow(left, 6.0F),
                       {gold.r, gold.g, gold.b, std::min(3 * left, 1.0F)});
  }
}

void View::draw_labels() {
  draw_text(std::to_string(game_.burnt), {130, 56}, 1.1F, gold);
  draw_text("BURNT", {130, 108}, 0.45F);
  draw_text(std::to_string(stats_.draw_calls) + " DRAW", {990, 56}, 0.8F, gold);
  draw_text(std::to_string(stats_.sprites) + " SPRITES", {990, 108}, 0.45F);
  draw_text("SPACE PAUSE    S SLOW MOTION    H HORDE", {560, 676}, 0.4F, lilac);
  if (game_.paused || !game_.started) {
    draw_text(game_.paused ? "PAUSED" : "CLICK A SLIME", {560, 220}, 1);
  } else if (game_.slow) {
    draw_text("SLOW MOTION", {560, 220}, 0.6F, lilac);
  }
}

actorfx::Status View::draw(actorfx::Size pixels) {
  constexpr float width = field.width;
  constexpr float height = field.height;
  const auto jolt = static_cast<float>(++frame_) * 2.4F;
  const float left = -1 + game_.shake * std::cos(jolt) * 2 / width;
  const float top = 1 + game_.shake * std::sin(jolt) * 2 / height;
  const actorfx::SpritePass pass{.size = pixels,
                                 .matrix = actorfx::Mat4{2 / width, 0, 0, 0, 0, -2 / height, 0, 0,
                                                         0, 0, 1, 0, left, top, 0, 1}};

  sprites_.begin(pass);
  sprites_.draw(game_.world, {}, {art_.backdrop},
                {.position = {width / 2, height / 2}, .scale = {1.03F, 1.03F}});
  if (auto drawn = sprites_.end(); !drawn) {
    return drawn;
  }

  std::vector<const Fighter*> fighters{&game_.knight};
  for (const Fighter& slime : game_.slimes) {
    fighters.push_back(&slime);
  }
  std::stable_sort(fighters.begin(), fighters.end(), [](const Fighter* a, const Fighter* b) {
    return a->position.y < b->position.y;
  });

  sprites_.begin(pass);
  for (const Fighter* fighter : fighters) {
    const float size = fighter->size * (fighter == &game_.knight ? 1.2F : 1.9F);
    const float gone = (*game_.world.get(fighter->actor, "dissolve.amount"))[0];
    draw_cell(shadow_cell,
              {.position = fighter->position, .scale = {size, size}, .opacity = 1 - gone});
  }
  for (const Fighter* fighter : fighters) {
    draw_fighter(*fighter);
  }
  for (const Particle& particle : game_.particles) {
    draw_particle(particle);
  }
  draw_labels();
  draw_button();
  actorfx::Status drawn = sprites_.end();
  stats_ = sprites_.stats();
  return drawn;
}

}  // namespace arena
