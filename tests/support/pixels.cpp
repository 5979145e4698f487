#include "support/pixels.hpp"

#include <algorithm>
#include <cmath>

namespace actorfx::test {
namespace {

int widest_gap(const Rgba& a, const Rgba& b) {
  int gap = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    gap = std::max(gap, std::abs(a[i] - b[i]));
  }
  return gap;
}

}  // namespace

Image image_of(int width, int height, const std::function<Rgba(int x, int y)>& pixel) {
  Image image{width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height)};
  std::uint8_t* out = image.pixels.data();
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      for (const int channel : pixel(x, y)) {
        *out++ = static_cast<std::uint8_t>(channel);
      }
    }
  }
  return image;
}

Image solid(int width, int height, const Rgba& color) {
  return image_of(width, height, [&](int, int) { return color; });
}

Rgba pixel_at(const Image& image, int x, int y) {
  const std::uint8_t* pixel = &image.pixels.at((static_cast<std::size_t>(y) * image.width + x) * 4);
  return {pixel[0], pixel[1], pixel[2], pixel[3]};
}

Image crop(const Image& image, const Rect& area) {
  return image_of(area.width, area.height,
                  [&](int x, int y) { return pixel_at(image, area.x + x, area.y + y); });
}

testing::AssertionResult near(const Rgba& got, const Rgba& wanted, int tolerance) {
  return testing::AssertionResult(widest_gap(got, wanted) <= tolerance)
         << "got " << testing::PrintToString(got) << ", wanted " << testing::PrintToString(wanted);
}

testing::AssertionResult near(const Image& got, const Image& wanted, int tolerance) {
  if (got.width != wanted.width || got.height != wanted.height || got.pixels.empty()) {
    return testing::AssertionFailure() << "got " << got.width << "x" << got.height << ", wanted "
                                       << wanted.width << "x" << wanted.height;
  }
  int worst = -1;
  int at = 0;
  int wrong = 0;
  for (std::size_t i = 0; i < got.pixels.size(); ++i) {
    const int gap = std::abs(got.pixels[i] - wanted.pixels[i]);
    wrong += gap > tolerance ? 1 : 0;
    if (gap > worst) {
      worst = gap;
      at = static_cast<int>(i / 4);
    }
  }
  const int x = at % got.width;
  const int y = at / got.width;
  return near(pixel_at(got, x, y), pixel_at(wanted, x, y), tolerance)
         << " at (" << x << ", " << y << "); " << wrong << " channels are off";
}

double decode(double encoded) {
  return encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
}

double encode(double light) {
  return light <= 0.0031308 ? light * 12.92 : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
}

int level(double number) {
  return static_cast<int>(std::lround(std::clamp(number, 0.0, 1.0) * 255));
}

}  // namespace actorfx::test
