#pragma once

#include "harness.hpp"

namespace actorfx::bench {

inline constexpr const char* fifteen_presets =
    R"(use = ["burn", "crit", "die", "digitize", "freeze", "heal",
  "hit", "invincible", "petrify", "pickup", "poison", "select", "shield", "spawn", "teleport"])";
inline constexpr const char* two_presets = R"(use = ["hit", "die"])";

/// Moving sprites that flash and dissolve, beside the same sprites idle, with no effects, through a
/// plain textured shader, and in SFML.
Figures run_crowd(const Options& options);
/// World::advance beside a plain loop, and the world's memory.
Figures run_advance(const Options& options);
/// The world's memory, save, restore and reads with all released presets in one material, beside a
/// material of two.
Figures run_idle(const Options& options);
/// Each built-in effect's frame time, as a multiple of the time with none.
Figures run_effects(const Options& options);
/// A game's crowd (see GameScript) with fifteen presets, beside the same with two, with none, and
/// in a hand-written batch.
Figures run_game(const Options& options);
/// Actors of six parts, a tenth of them outlined and burning, beside SFML with render textures.
Figures run_parts(const Options& options);
/// Actors with 200 pieces each, beside twenty times as many plain sprites.
Figures run_pieces(const Options& options);
/// Meshes that flash and dissolve, beside plain GL with uniforms and a draw for each actor.
Figures run_cubes(const Options& options);
Figures run_skinned(const Options& options);
/// `actorfx bake` on a folder of characters, beside a run of `actorfx render` for each of their
/// clips.
Figures run_bake(const Options& options);

/// Runs each of the above in a process of its own and prints them beside their goals. With a
/// `plot` path, also writes an SVG.
void run_suite(const std::string& plot);

}  // namespace actorfx::bench
