#include "scene/scene_renderer.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/limits.hpp"
#include "core/srgb.hpp"
#include "core/text.hpp"

namespace actorfx::detail {
namespace {

/// Drivers may store a 16-bit float by cutting bits off, as Mesa's does, which would make one byte
/// in twenty too low. This gives the middle of the values that are stored as `half`.
float mid_step(float half) {
  constexpr std::uint32_t first_lost_bit = 1U << 12U;
  std::uint32_t bits = 0;
  std::memcpy(&bits, &half, sizeof bits);
  bits |= half != 0 && half < 1 ? first_lost_bit : 0;
  std::memcpy(&half, &bits, sizeof bits);
  return half;
}

}  // namespace

Result<Size> canvas_size(double width, double height, const std::string& file) {
  width = std::max(std::round(width), 1.0);
  height = std::max(std::round(height), 1.0);
  if (!(width <= max_image_side && height <= max_image_side)) {
    return Error{file, 0,
                 "the picture would be " + format_number(static_cast<float>(width)) + "x" +
                     format_number(static_cast<float>(height)) +
                     " pixels, and a side may have 16384",
                 "Lower --scale, --size or --padding"};
  }
  return Size{static_cast<int>(width), static_cast<int>(height)};
}

Color stored_color(const Color& color, Encoding encoding) {
  const float alpha = std::clamp(color.a, 0.0F, 1.0F);
  const auto store = [&](float linear) {
    linear = std::clamp(linear, 0.0F, 1.0F);
    return (encoding == Encoding::srgb ? linear_to_srgb(linear) : linear) * alpha;
  };
  return {store(color.r), store(color.g), store(color.b), alpha};
}

Result<Image> read_straight(const RenderTarget& target, std::optional<Size> part) {
  const Size size = part.value_or(target.size());
  const std::vector<float> stored = target.read_floats(size);
  ACTORFX_TRY(target.check());
  Image image{size.width, size.height, std::vector<std::uint8_t>(stored.size())};
  // In this order of arguments, the NaN of a faulty effect becomes 0.
  const auto unit = [](float value) { return std::min(1.0F, std::max(0.0F, mid_step(value))); };
  const auto byte = [](float value) { return static_cast<std::uint8_t>(std::lrint(value * 255)); };
  for (std::size_t at = 0; at < stored.size(); at += 4) {
    const float red = unit(stored[at]);
    const float green = unit(stored[at + 1]);
    const float blue = unit(stored[at + 2]);
    const float alpha = std::max(std::max(red, green), std::max(blue, unit(stored[at + 3])));
    if (alpha * 255 > 0.5F) {
      std::uint8_t* pixel = &image.pixels[at];
      pixel[0] = byte(red / alpha);
      pixel[1] = byte(green / alpha);
      pixel[2] = byte(blue / alpha);
      pixel[3] = byte(alpha);
    }
  }
  return image;
}

}  // namespace actorfx::detail
