#pragma once

#include <gtest/gtest.h>

#include <array>
#include <functional>

#include "actorfx/core/image.hpp"

namespace actorfx::test {

using Rgba = std::array<int, 4>;

Image image_of(int width, int height, const std::function<Rgba(int x, int y)>& pixel);
Image solid(int width, int height, const Rgba& color);
Rgba pixel_at(const Image& image, int x, int y);
Image crop(const Image& image, const Rect& area);

/// No channel differs by more than `tolerance`.
testing::AssertionResult near(const Rgba& got, const Rgba& wanted, int tolerance = 1);
/// The same for every pixel. A failure names the worst one.
testing::AssertionResult near(const Image& got, const Image& wanted, int tolerance = 1);

/// The sRGB curves as the standard gives them, from 0 to 1. Not the library's own.
double decode(double encoded);
double encode(double light);
/// A number from 0 to 1 as the nearest 8-bit level.
int level(double number);

}  // namespace actorfx::test
