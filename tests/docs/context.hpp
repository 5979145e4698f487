#pragma once

// What a block of C++ in the README or the docs may use without declaring it.

#include <cmath>
#include <iostream>
#include <vector>

#include "public_headers.inc"

extern actorfx::World world;
extern actorfx::Actor actor;
extern actorfx::Actor a;
extern actorfx::Actor b;
extern actorfx::Material material;
extern actorfx::Device device;
extern actorfx::SpriteRenderer sprites;
extern actorfx::SpriteFrame frame;
extern actorfx::Texture texture;
extern actorfx::Image image;
extern double seconds;
extern std::uint64_t enemy_id;
void* get_proc_address(const char* name);
