#include "game.hpp"

#include <algorithm>
#include <cmath>

namespace arena {
namespace {

Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
Vec2 operator*(Vec2 a, float factor) { return {a.x * factor, a.y * factor}; }
float length(Vec2 a) { return std::hypot(a.x, a.y); }
Vec2 unit(Vec2 a) { return a * (1 / std::max(length(a), 0.001F)); }

bool is_on_button(Vec2 pointer) {
  const Vec2 inside = pointer - Vec2{horde_button.x, horde_button.y};
  return inside.x >= 0 && inside.x < horde_button.width && inside.y >= 0 &&
         inside.y < horde_button.height;
}

}  // namespace

Game::Game(actorfx::Material material) : material_(std::move(material)) {
  button = world.spawn(material_);
  knight = {.actor = world.spawn(material_), .position = {560, 440}, .size = 0.8F};
  dash_to_ = knight.position;
  add_slime({300, 400}, 0.7F, 0);
  add_slime({820, 400}, 0.7F, 0);
  add_slime({390, 580}, 0.55F, 100);
  add_slime({760, 600}, 0.55F, -150);
}

void Game::add_slime(Vec2 position, float size, float hue) {
  const actorfx::Actor actor = world.spawn(material_);
  world.set(actor, "adjust.amount", hue == 0 ? 0 : 1);
  world.set(actor, "adjust.hue", hue);
  world.play(actor, "appear");
  slimes.push_back({.actor = actor,
                    .position = position,
                    .size = size,
                    .health = static_cast<int>(size * 5),
                    .stride = random(0, 1),
                    .faces_left = position.x > knight.position.x});
}

void Game::summon(int count) {
  for (int i = 0; i < count; ++i) {
    const float angle = random(0, 6.283F);
    const Vec2 rim{560 + random(400, 520) * std::cos(angle), 450 + 210 * std::sin(angle)};
    const bool is_giant = count == 1 && random(0, 1) < 0.12F;
    add_slime(rim, is_giant ? 1.2F : random(0.35F, 0.7F), std::floor(random(-2, 3)) * 70);
  }
}

void Game::call_horde() {
  started = true;
  world.play(button, "press");
  summon(50);
}

Fighter* Game::slime_at(Vec2 pointer) {
  Fighter* front = nullptr;
  for (Fighter& slime : slimes) {
    const bool is_under =
        slime.health > 0 && length(pointer - slime.middle()) < 90 * slime.size + 12;
    if (is_under && (front == nullptr || slime.position.y > front->position.y)) {
      front = &slime;
    }
  }
  return front;
}

void Game::click(Vec2 pointer) {
  if (is_on_button(pointer)) {
    return call_horde();
  }
  const Fighter* target = slime_at(pointer);
  if (target == nullptr) {
    dash_to_ = {pointer.x, std::max(pointer.y, 200.0F)};
    knight.faces_left = pointer.x < knight.position.x;
    return;
  }
  started = true;
  const Vec2 aim = target->position;
  knight.faces_left = aim.x < knight.position.x;
  dash_to_ = aim + Vec2{(knight.faces_left ? 1.0F : -1.0F) * (80 + 80 * target->size), 6};
  world.play(knight.actor, "swing");
  swing = 1;
  particles.push_back({.shape = Particle::Shape::slash,
                       .position = target->middle(),
                       .size = 1.8F,
                       .angle = random(-50, 50),
                       .life = 0.2F});
  particles.push_back({.shape = Particle::Shape::number,
                       .position = aim - Vec2{0, 170 * target->size},
                       .velocity = {random(-120, 120), -300},
                       .life = 0.7F,
                       .number = ++combo});
  for (Fighter& slime : slimes) {
    if (slime.health > 0 && length(slime.position - aim) < 90) {
      strike(slime, dash_to_);
    }
  }
}

void Game::strike(Fighter& slime, Vec2 from) {
  const bool dies = --slime.health == 0;
  world.play(slime.actor, "hit");
  if (dies) {
    world.play(slime.actor, "die");
    particles.push_back({.shape = Particle::Shape::ring, .position = slime.middle(), .size = 2.4F});
  }
  slime.push = unit(slime.position - from) * (dies ? 600.0F : 200.0F);
  frozen_ = dies ? 0.1F : 0.04F;
  world.hit_stop(frozen_);
  shake = dies ? 10 : 4;
  for (int i = 0; i < (dies ? 16 : 7); ++i) {
    const Vec2 away = unit({random(-1, 1), random(-1, 0.6F)});
    particles.push_back({.position = slime.middle() + away * (80 * slime.size),
                         .velocity = away * random(300, 900),
                         .size = random(0.15F, 0.4F),
                         .life = random(0.3F, 0.7F)});
  }
}

void Game::move_slime(Fighter& slime, float seconds) {
  slime.position = slime.position + slime.push * seconds;
  slime.position = {std::clamp(slime.position.x, 40.0F, field.width - 40.0F),
                    std::clamp(slime.position.y, 200.0F, field.height - 30.0F)};
  slime.push = slime.push * std::exp(-7 * seconds);
  if (slime.health == 0 || !started) {
    return;
  }
  const Vec2 to_knight = knight.position - slime.position;
  const float stride = slime.stride + seconds / (0.5F + 0.5F * slime.size);
  if (std::floor(stride) > std::floor(slime.stride) && !world.playing(slime.actor, "hit")) {
    slime.push = unit(unit(to_knight) + Vec2{random(-1, 1), random(-1, 1)} * 0.6F) * 380;
    slime.faces_left = to_knight.x < 0;
    world.play(slime.actor, "hop");
  }
  slime.stride = stride;
  if (length(to_knight) < 30 + 50 * slime.size) {
    slime.push = unit(to_knight) * -700;
    if (!world.playing(knight.actor, "hurt")) {
      world.play(knight.actor, "hurt");
      combo = 0;
      shake = 8;
    }
  }
}

void Game::update(float seconds, Vec2 pointer) {
  const float scale = slow ? 0.2F : 1;
  world.set_paused(paused);
  world.set_time_scale(scale);
  world.advance(seconds);
  for (const actorfx::Event& event : world.events()) {
    if (event.clip == "die") {
      world.despawn(event.actor);
      ++burnt;
    }
  }
  std::erase_if(slimes, [&](const Fighter& slime) { return !world.alive(slime.actor); });

  // The game's own motion follows the same pause, hit-stop and scale as the clips.
  const float step = paused ? 0 : std::max(seconds - frozen_, 0.0F) * scale;
  frozen_ = std::max(frozen_ - seconds, 0.0F);
  shake *= std::exp(-12 * seconds);
  knight.position = dash_to_ + (knight.position - dash_to_) * std::exp(-30 * step);
  clock += step;
  swing *= std::exp(-9 * step);
  world.set(button, "outline.amount", is_on_button(pointer) ? 1 : 0);
  world.set(knight.actor, "outline.amount", length(pointer - knight.middle()) < 60 ? 1 : 0);
  const Fighter* hovered = is_on_button(pointer) ? nullptr : slime_at(pointer);
  for (Fighter& slime : slimes) {
    world.set(slime.actor, "outline.amount", &slime == hovered ? 1 : 0);
    move_slime(slime, step);
  }
  for (Particle& particle : particles) {
    particle.position = particle.position + particle.velocity * step;
    particle.velocity = particle.velocity * std::exp(-6 * step);
    particle.age += step / particle.life;
  }
  std::erase_if(particles, [](const Particle& particle) { return particle.age >= 1; });

  next_slime_ -= step;
  if (started && next_slime_ < 0 && slimes.size() < 40) {
    summon(1);
    next_slime_ = 0.25F + 30 / (25.0F + static_cast<float>(burnt));
  }
}

}  // namespace arena
